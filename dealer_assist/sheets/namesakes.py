"""Recognising a mended round that has no whole hand in common with its record.

A label alone proves little, since sheets begin again at 1. Nor does a minute, which can hold two
rounds where all fold. So it takes the label, the minute or the place in the sheet, and the boxes.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import chain

from dealer_assist.journal.index import RoundRow
from dealer_assist.journal.reader import Journal
from dealer_assist.sheets.duplicates import (
    SAME_TIME_MS,
    Recorded,
    boxes_of,
    facts_of,
    has_cards,
    is_untimed,
    label_key,
    recorded_label,
    rounds_where,
)
from dealer_assist.sheets.lookalikes import hands_conflict
from dealer_assist.sheets.moments import WATCH_ERROR_MS, Moment
from dealer_assist.sheets.rounds import SheetRound

_DAYS_HELD = 4
_MOST_IN_A_MINUTE = 50
_Rows = Iterable[tuple[Journal, RoundRow]]


class Namesakes:
    """`tables` are the journals of the table that the sheet is going into.

    `index` is a round's place in the sheet. Every `claim` comes before the first `find`.
    """

    def __init__(self, tables: Sequence[Journal], today: date, *, training: bool) -> None:
        self._tables, self._today, self._training = tables, today, training
        self._day = lru_cache(maxsize=_DAYS_HELD)(self._read_day)
        self._claimed: set[tuple[Journal, int]] = set()
        self._landmarks: list[tuple[int, Journal, int]] = []
        """The index, journal and number of each round that its cards or its time identified."""

    def claim(self, index: int, sheet_round: SheetRound, moment: Moment, found: Recorded) -> None:
        """A recorded round that one of the sheet's accounts for cannot also be another."""
        self._claimed.add((found.table, found.row.round))
        if found.table in self._tables and (has_cards(sheet_round) or moment.began_ms):
            self._landmarks.append((index, found.table, found.row.round))

    def find(self, index: int, sheet_round: SheetRound, moment: Moment) -> Recorded | None:
        labelled = self._labelled(sheet_round, moment) if moment.began_ms else ()
        candidates: _Rows = ((t, row) for t, row in labelled if _same_minute(row, moment))
        # Practice sheets repeat their hands, so there a place among them proves little.
        if not (self._training and has_cards(sheet_round)):
            candidates = chain(candidates, self._in_its_place(index, sheet_round, moment))
        found = next(self._fitting(candidates, sheet_round), None)
        if found:
            self._claimed.add((found.table, found.row.round))
        return found

    def possible_twin(self, sheet_round: SheetRound, moment: Moment) -> Recorded | None:
        """Too weak a likeness to leave a round out: the same boxes, and a label or a minute."""
        untimed = (
            (table, row)
            for table, row in self._labelled(sheet_round, moment)
            if moment.began_ms is None or is_untimed(row)
        )
        numbers = {box.number for _, box, _ in sheet_round.boxes}
        fitting = self._fitting(chain(untimed, self._in_its_minute(moment)), sheet_round)
        return next((found for found in fitting if {b.box for b in found.boxes} == numbers), None)

    def _fitting(self, candidates: _Rows, sheet_round: SheetRound) -> Iterator[Recorded]:
        for table, row in candidates:
            if (table, row.round) not in self._claimed:
                found = Recorded(table, row, boxes_of(table, row.round))
                if _same_company(found, sheet_round) and not hands_conflict(found, sheet_round):
                    yield found

    def _labelled(self, sheet_round: SheetRound, moment: Moment) -> _Rows:
        return self._day(moment.day or self._today).get(label_key(sheet_round.label), ())

    def _in_its_place(self, index: int, sheet_round: SheetRound, moment: Moment) -> _Rows:
        """An import numbers rounds in the sheet's order, so the neighbours say where to look."""
        after = bisect(self._landmarks, index, key=lambda landmark: landmark[0])
        for known, table, number in self._landmarks[max(after - 1, 0) : after + 1]:
            where = "round = ? AND digest IS NOT NULL"
            for row in list(rounds_where(table, where, number + index - known)):
                if recorded_label(table, row) != label_key(sheet_round.label):
                    continue
                # Losing a round is worse than doubling one, so time and facts cannot both differ.
                facts = Recorded(table, row, boxes_of(table, row.round)).facts
                if not _far_apart(row, moment) or facts == facts_of(sheet_round):
                    yield table, row

    def _in_its_minute(self, moment: Moment) -> _Rows:
        if moment.began_ms is None:
            return
        span = (moment.began_ms - SAME_TIME_MS, moment.began_ms + SAME_TIME_MS)
        where = f"began_ms BETWEEN ? AND ? AND status != 'open' LIMIT {_MOST_IN_A_MINUTE}"
        for table in self._tables:
            rows = list(rounds_where(table, where, *span))
            yield from ((table, row) for row in rows if _same_minute(row, moment))

    def _read_day(self, day: date) -> dict[str, list[tuple[Journal, RoundRow]]]:
        by_label = defaultdict(list)
        for table in self._tables:
            for row in list(rounds_where(table, "day = ? AND status != 'open'", str(day))):
                by_label[recorded_label(table, row)].append((table, row))
        return by_label


def _same_minute(row: RoundRow, moment: Moment) -> bool:
    if moment.began_ms is None or is_untimed(row):
        return False
    return abs(row.began_ms - moment.began_ms) <= SAME_TIME_MS


def _far_apart(row: RoundRow, moment: Moment) -> bool:
    if moment.began_ms is not None and not is_untimed(row):
        return abs(row.began_ms - moment.began_ms) > WATCH_ERROR_MS
    return moment.day is not None and row.day != str(moment.day)


def _same_company(found: Recorded, sheet_round: SheetRound) -> bool:
    """A player in common, or nothing mended but the names. Without names, a box in common."""
    recorded = {tuple(box.player.casefold().split()) for box in found.boxes if box.player}
    told = {tuple(box.player.casefold().split()) for _, box, _ in sheet_round.boxes if box.player}
    if recorded and told:
        return bool(recorded & told) or found.facts == facts_of(sheet_round)
    numbers = {box.box for box in found.boxes}
    return any(box.number in numbers for _, box, _ in sheet_round.boxes)
