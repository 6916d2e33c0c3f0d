"""The words in an export's cells: codes in English, which programs rely on, and else labels."""

from functools import cache

from dealer_assist.game.box import Decision
from dealer_assist.game.ranking import Hand
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.index import Flag
from dealer_assist.sheets.vocabulary import Word, written_word
from dealer_assist.statements.flags import flag_labels
from dealer_assist.text import _, pgettext
from dealer_assist.text.language import ENGLISH, speaking


class ExportWords:
    """Each table is keyed by what the search tables hold, which may be None."""

    def __init__(self, language: str) -> None:
        self.language = language
        self.of = {word: written_word(word, language) for word in Word}
        self.decisions: dict[str | None, str] = {
            None: "",
            Decision.BET: self.of[Word.BET],
            Decision.FOLD: self.of[Word.FOLD],
        }
        with speaking(language):
            self.title, self.training_title = pgettext("worksheet", "Hands"), _("TRAINING")
            self.outcomes, self.ranks = self._named(Outcome), self._named(Hand)
            self._flag_labels = flag_labels()
        self.flags = cache(self._flags)

    def yes(self, value: object) -> str:
        return self.of[Word.YES] if value else ""

    def _named(self, kind: type[Outcome] | type[Hand]) -> dict[str | None, str]:
        is_english = self.language == ENGLISH
        return {None: "", **{each: each.value if is_english else each.label for each in kind}}

    def _flags(self, flags: int) -> str:
        raised = [flag for flag in Flag if flag & flags]
        if self.language == ENGLISH:
            return " ".join(str(flag.name).lower() for flag in raised)
        return ", ".join(self._flag_labels[flag] for flag in raised)
