"""What every report says about itself."""

from dataclasses import dataclass

from dealer_assist.game.money import Currency
from dealer_assist.integrity.wording import Verdict
from dealer_assist.text import _


def house_side() -> str:
    return _("From the house's side: + is won by the house")


def player_side() -> str:
    return _("From the player's side: + is won by the player")


@dataclass(frozen=True, slots=True)
class Heading:
    title: str
    casino: str
    table: str
    period: str
    time_zone: str
    currency: Currency
    author: str
    printed: str
    rule_sets: str
    side: str
    training: bool
    verdict: Verdict

    @property
    def no_play(self) -> str:
        """That there was none can be said only of a whole record."""
        if self.verdict.is_whole:
            return _("There was no play in this period.")
        return _("The records here hold no play in this period.")

    @property
    def marks(self) -> list[str]:
        """Warnings for the top of every page."""
        marks = (
            (_("TRAINING: NOT A RECORD OF REAL PLAY"), self.training),
            (_("DAMAGED OR INCOMPLETE RECORD: SEE THE FINDINGS ON PAGE 1"), not self.verdict.sound),
        )
        return [mark for mark, applies in marks if applies]
