"""What a blank hand sheet holds. The workbook and the printed page are both made from this."""

from collections.abc import Iterable
from typing import NamedTuple

from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import CHOSEN_WAGERS, SIDE_WAGERS
from dealer_assist.sheets.columns import unused_columns
from dealer_assist.sheets.values.words import decision_words
from dealer_assist.sheets.vocabulary import (
    Word,
    written_heading,
    written_word,
)
from dealer_assist.text import _
from dealer_assist.text.amounts import decimal_point

# Not translated: cards are the same in any language.
_FLUSH, _QUEENS = "2h 5h 10h Jh Kh", "Qs Qd 8c 6d 3s"


class FormColumn(NamedTuple):
    name: str
    width: int
    """In characters."""
    guidance: str
    example: tuple[str, str]
    """Its cells in a round of two boxes."""
    choices: tuple[str, ...] = ()

    @property
    def heading(self) -> str:
        return written_heading(self.name)


def form_columns(rules: Rules) -> list[FormColumn]:
    """Only those that the rules have a use for."""
    allowed = {"blind": rules.blind_boxes, "exchange": rules.exchange_counts}
    unused = unused_columns(rules) | {name for name in allowed if not allowed[name]}
    return [column for column in _columns(rules) if column.name not in unused]


def _columns(rules: Rules) -> list[FormColumn]:
    def example(amount: int) -> str:
        return rules.currency.plain(amount).replace(".", decimal_point())

    ante = example(rules.min_ante)
    yes, decisions = written_word(Word.YES), decision_words()
    return [
        FormColumn(
            "date",
            12,
            _("Write year-month-day on the first row, and beside the first time after midnight."),
            ("2026-03-14", ""),
        ),
        FormColumn(
            "time",
            7,
            _("Write when the round began, by the 24-hour clock, on its first row."),
            ("21:05", ""),
        ),
        FormColumn(
            "round",
            7,
            _("Number the rounds. Each box that played has its own row, with its round's number."),
            ("1", "1"),
        ),
        FormColumn(
            "box",
            5,
            _("Write the number of the box. Leave out boxes that did not play."),
            ("1", "2"),
            _numbers(range(1, rules.boxes + 1)),
        ),
        FormColumn(
            "player",
            17,
            _("Write the player's name, if it is known."),
            (_("Example"), _("Example")),
        ),
        FormColumn("ante", 9, _("Write the Ante, with no mark between thousands."), (ante, ante)),
        *(
            FormColumn(
                wager.value,
                9,
                _("Write the stake on this wager, if there was one."),
                (example(rules.limits[wager][0]), ""),
            )
            for wager in SIDE_WAGERS
            if wager in CHOSEN_WAGERS
        ),
        FormColumn(
            "jackpot",
            8,
            _("Write {yes} if the box staked on it.").format(yes=yes),
            ("", ""),
            (yes,),
        ),
        FormColumn(
            "blind", 6, _("Write {yes} if the box played blind.").format(yes=yes), ("", ""), (yes,)
        ),
        FormColumn(
            "exchange",
            10,
            _("Write how many cards were exchanged, if any were."),
            ("", ""),
            _numbers(rules.exchange_counts),
        ),
        FormColumn(
            "first_cards",
            23,
            _("Write the five cards as dealt, if they were shown and paid before an exchange."),
            ("", ""),
        ),
        FormColumn(
            "decision",
            10,
            _("Write {bet}, {fold} or {void}.").format(**decisions),
            (decisions["bet"], decisions["fold"]),
            tuple(decisions.values()),
        ),
        FormColumn(
            "cards",
            23,
            _(
                "Write the box's final five cards, if they were shown. Ranks are 2 to 10, J, Q, K "
                "and A. Suits are s ♠, h ♥, d ♦ and c ♣. For a hand that lost and won no bonus, "
                "you may write {lost}."
            ).format(lost=written_word(Word.LOST)),
            (_FLUSH, ""),
        ),
        FormColumn(
            "dealer",
            23,
            _("Write the dealer's five cards on the round's first row, with the up card last."),
            (_QUEENS, ""),
        ),
        FormColumn(
            "meter",
            11,
            _("Write the jackpot meter's reading, if the box won a share of it."),
            ("", ""),
        ),
        FormColumn(
            "paid",
            9,
            _(
                "To have a payment checked, write what the box won or lost in all, fees included. "
                "A loss has a minus."
            ),
            ("", f"-{ante}"),
        ),
    ]


def _numbers(numbers: Iterable[int]) -> tuple[str, ...]:
    return tuple(map(str, numbers))
