"""Finding a recorded round that the sheet tells a little differently.

People mend a typo and import the sheet again, and paper overlaps what the table recorded.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import lru_cache
from itertools import chain

from dealer_assist.journal.reader import Journal
from dealer_assist.queries.rounds import begun_around, finished_on, finished_round
from dealer_assist.sheets.already_recorded.comparing import (
    SAME_MINUTE_MS,
    PaperRound,
    RecordedRound,
)
from dealer_assist.sheets.moments import WATCH_ERROR_MS

_MOST_MISTYPED = 2
_DAYS_HELD = 4
_Rounds = Iterable[RecordedRound]


class MendedRounds:
    """`tables` are the journals of the table that the sheet is going into.

    `index` is a round's place in the sheet. Every `claim` comes before the first `by_label`.
    """

    def __init__(self, tables: Sequence[Journal], today: date, *, training: bool) -> None:
        self._tables, self._today, self._training = tables, today, training
        self._hands_of_day = lru_cache(_DAYS_HELD)(self._read_hands)
        self._labels_of_day = lru_cache(_DAYS_HELD)(self._read_labels)
        self._claimed: set[tuple[Journal, int]] = set()
        self._landmarks: list[tuple[int, Journal, int]] = []
        """The index, journal and number of each round that its cards or its time identified."""

    def by_hand(self, paper: PaperRound) -> RecordedRound | None:
        """Five cards come once in 2,598,960 deals, so a hand and one more sign are enough."""
        if self._training and paper.moment.began_ms is None:
            return None
        day = self._hands_of_day(paper.moment.day or self._today)
        for found in (found for hand in paper.facts.hands.items() for found in day.get(hand, ())):
            near = found.began_within(WATCH_ERROR_MS, paper)
            if self._training:
                # Practice sheets repeat their hands, so cards prove little there.
                if near and found.label == paper.label:
                    return found
            elif _hands_agree(found, paper):
                hands_in_common = found.facts.hands.keys() & paper.facts.hands.keys()
                if near or len(hands_in_common) > 1 or found.label == paper.label:
                    return found
        return None

    def claim(self, index: int, paper: PaperRound, found: RecordedRound) -> None:
        """A recorded round that one of the sheet's accounts for cannot also be another."""
        self._claimed.add((found.table, found.row.round))
        if found.table in self._tables and (paper.has_cards or paper.moment.began_ms):
            self._landmarks.append((index, found.table, found.row.round))

    def by_label(self, index: int, paper: PaperRound) -> RecordedRound | None:
        """Sheets begin again at 1, so it also takes the minute or the place, and the boxes."""
        labelled = self._labelled(paper) if paper.moment.began_ms else ()
        candidates: _Rounds = (r for r in labelled if r.began_within(SAME_MINUTE_MS, paper))
        # Practice sheets repeat their hands, so there a place among them proves little.
        if not (self._training and paper.has_cards):
            candidates = chain(candidates, self._in_its_place(index, paper))
        if found := next(self._fitting(candidates, paper), None):
            self._claimed.add((found.table, found.row.round))
        return found

    def possible_twin(self, paper: PaperRound) -> RecordedRound | None:
        """Too weak a likeness to leave a round out: the same boxes, and a label or a minute."""
        untimed = (found for found in self._labelled(paper) if not found.is_timed_like(paper))
        fitting = self._fitting(chain(untimed, self._in_its_minute(paper)), paper)
        boxes = paper.facts.players.keys()
        return next((found for found in fitting if found.facts.players.keys() == boxes), None)

    def _fitting(self, candidates: _Rounds, paper: PaperRound) -> Iterator[RecordedRound]:
        for found in candidates:
            is_free = (found.table, found.row.round) not in self._claimed
            if is_free and _same_company(found, paper) and _hands_agree(found, paper):
                yield found

    def _labelled(self, paper: PaperRound) -> _Rounds:
        return self._labels_of_day(paper.moment.day or self._today).get(paper.label, ())

    def _in_its_place(self, index: int, paper: PaperRound) -> _Rounds:
        """An import numbers rounds in the sheet's order, so the neighbours say where to look."""
        after = bisect(self._landmarks, index, key=lambda landmark: landmark[0])
        for known, table, number in self._landmarks[max(after - 1, 0) : after + 1]:
            if row := finished_round(table, number + index - known):
                found = RecordedRound(table, row)
                # Losing a round is worse than doubling one, so time and facts cannot both differ.
                near = paper.moment.day is None or found.has_time_of(paper, WATCH_ERROR_MS)
                if (
                    row.digest
                    and found.label == paper.label
                    and (near or found.has_facts_of(paper))
                ):
                    yield found

    def _in_its_minute(self, paper: PaperRound) -> _Rounds:
        for table in self._tables:
            for row in begun_around(table, paper.moment.began_ms, SAME_MINUTE_MS):
                if (found := RecordedRound(table, row)).is_timed_like(paper):
                    yield found

    def _read_day(self, day: date) -> _Rounds:
        for table in self._tables:
            yield from (RecordedRound(table, row) for row in finished_on(table, day))

    def _read_hands(self, day: date) -> dict[tuple[int, frozenset[str]], list[RecordedRound]]:
        by_hand = defaultdict(list)
        for found in self._read_day(day):
            for hand in found.facts.hands.items():
                by_hand[hand].append(found)
        return by_hand

    def _read_labels(self, day: date) -> dict[str, list[RecordedRound]]:
        by_label = defaultdict(list)
        for found in self._read_day(day):
            by_label[found.label].append(found)
        return by_label


def _hands_agree(found: RecordedRound, paper: PaperRound) -> bool:
    """Those that both know differ by no more than a slip."""
    ours, theirs = paper.facts.hands, found.facts.hands
    return all(len(ours[n] - theirs[n]) <= _MOST_MISTYPED for n in ours.keys() & theirs.keys())


def _same_company(found: RecordedRound, paper: PaperRound) -> bool:
    """A player in common, or nothing mended but the names. Without names, a box in common."""
    recorded, told = (set(filter(None, each.facts.players.values())) for each in (found, paper))
    if recorded and told:
        return bool(recorded & told) or found.has_facts_of(paper)
    return bool(found.facts.players.keys() & paper.facts.players.keys())
