"""Recognising a recorded round in a sheet that tells it a little differently.

People mend a typo and import the sheet again, and paper overlaps what the table recorded. Five
particular cards come once in 2,598,960 deals, so a hand in common and one more sign is enough.
"""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from functools import lru_cache

from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.journal.reader import Journal
from dealer_assist.sheets.duplicates import (
    Recorded,
    boxes_of,
    is_untimed,
    label_key,
    recorded_label,
    rounds_where,
)
from dealer_assist.sheets.moments import WATCH_ERROR_MS, Moment
from dealer_assist.sheets.rounds import SheetRound

_DEALER = 0
_MOST_MISTYPED = 2
_DAYS_HELD = 4
_Hands = dict[int, frozenset[str]]
"""By box, or `_DEALER`: those whose five cards are known."""
_Day = dict[tuple[int, frozenset[str]], list[Recorded]]


class Lookalikes:
    """`tables` are the journals of the table that the sheet is going into."""

    def __init__(self, tables: Sequence[Journal], today: date, *, training: bool) -> None:
        self._tables, self._today, self._training = tables, today, training
        self._day = lru_cache(maxsize=_DAYS_HELD)(self._read_day)

    def find(self, sheet_round: SheetRound, moment: Moment) -> Recorded | None:
        if self._training and moment.began_ms is None:
            return None
        day = self._day(moment.day or self._today)
        hands = _sheet_hands(sheet_round)
        candidates = (found for hand in hands.items() for found in day.get(hand, ()))
        return next((c for c in candidates if self._is_it(c, sheet_round, moment)), None)

    def _is_it(self, found: Recorded, sheet_round: SheetRound, moment: Moment) -> bool:
        near = (
            moment.began_ms is not None
            and not is_untimed(found.row)
            and abs(found.row.began_ms - moment.began_ms) <= WATCH_ERROR_MS
        )
        if self._training:
            # Practice sheets repeat their hands, so cards prove little there.
            return near and _same_label(found, sheet_round)
        if hands_conflict(found, sheet_round):
            return False
        return near or len(_mistyped(found, sheet_round)) > 1 or _same_label(found, sheet_round)

    def _read_day(self, day: date) -> _Day:
        by_hand: _Day = defaultdict(list)
        for table in self._tables:
            for row in list(rounds_where(table, "day = ? AND status != 'open'", str(day))):
                found = Recorded(table, row, boxes_of(table, row.round))
                for hand in _recorded_hands(found).items():
                    by_hand[hand].append(found)
        return by_hand


def hands_conflict(found: Recorded, sheet_round: SheetRound) -> bool:
    return any(count > _MOST_MISTYPED for count in _mistyped(found, sheet_round))


def _mistyped(found: Recorded, sheet_round: SheetRound) -> list[int]:
    """How many cards differ, for each hand that both know."""
    hands, recorded = _sheet_hands(sheet_round), _recorded_hands(found)
    return [len(hands[n] - recorded[n]) for n in hands.keys() & recorded.keys()]


def _same_label(found: Recorded, sheet_round: SheetRound) -> bool:
    return recorded_label(found.table, found.row) == label_key(sheet_round.label)


def _sheet_hands(sheet_round: SheetRound) -> _Hands:
    shown = {box.number: box.cards or () for _, box, _ in sheet_round.boxes}
    return _whole_hands({_DEALER: sheet_round.dealer_cards, **shown})


def _recorded_hands(found: Recorded) -> _Hands:
    shown = {box.box: box.cards.split() for box in found.boxes}
    return _whole_hands({_DEALER: found.row.dealer_cards.split(), **shown})


def _whole_hands(cards: dict[int, Sequence[str]]) -> _Hands:
    return {number: frozenset(held) for number, held in cards.items() if len(held) == HAND_SIZE}
