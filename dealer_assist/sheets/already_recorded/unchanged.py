"""Finding a round that is recorded just as the sheet tells it."""

import re
from collections.abc import Iterator, Sequence
from itertools import chain

from dealer_assist.journal.calendar import Calendar
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.rounds import begun_around, finished_round, with_digest
from dealer_assist.sheets.already_recorded.comparing import (
    SAME_MINUTE_MS,
    PaperRound,
    RecordedRound,
    is_untimed,
)

_EXPORTED_NUMBER = re.compile(r"(?:.* #)?(\d{1,15})")
_Found = Iterator[RecordedRound]


def find_unchanged(
    tables: Sequence[Journal], here: str, calendar: Calendar, paper: PaperRound
) -> RecordedRound | None:
    """`here` names the table that the sheet is going into."""
    is_telling = paper.has_cards or bool(paper.round.exported_from)
    tables = [table for table in tables if is_telling or table.name == here]
    searches = (
        *(_imported_before(table, calendar, paper) for table in tables),
        *(_exported(table, paper) for table in tables),
        *(_dealt_then(table, paper) for table in tables if is_telling),
    )
    return next(chain.from_iterable(searches), None)


def _imported_before(table: Journal, calendar: Calendar, paper: PaperRound) -> _Found:
    is_undated = paper.moment.day is None
    for row in with_digest(table, paper.digest):
        found = RecordedRound(table, row)
        was_undated = is_untimed(row) and row.day == str(calendar.gaming_day(row.began_ms))
        if found.has_time_of(paper) or (is_undated and was_undated):
            if paper.has_cards or not found.names_another_player(paper):
                yield found
        # Practice sheets repeat their hands, so there another time makes another round.
        elif paper.has_cards and (not table.identity.training or is_undated or was_undated):
            yield found


def _exported(table: Journal, paper: PaperRound) -> _Found:
    """An export labels each round with its number."""
    number, began_ms = _EXPORTED_NUMBER.fullmatch(paper.round.label), paper.moment.began_ms
    if not number or not (paper.round.exported_from or began_ms):
        return
    if row := finished_round(table, int(number[1])):
        found = RecordedRound(table, row)
        # A round that was corrected since its export is still that round.
        certain = paper.round.exported_from == table.name and _same_second(found, paper)
        if found.has_time_of(paper) and (certain or found.has_facts_of(paper)):
            yield found


def _dealt_then(table: Journal, paper: PaperRound) -> _Found:
    """The same cards in the same minute, under any label: a paper copy of a recorded round."""
    for row in begun_around(table, paper.moment.began_ms, SAME_MINUTE_MS):
        found = RecordedRound(table, row)
        could_be = paper.has_cards or _same_second(found, paper)
        if could_be and (paper.round.exported_from or not row.digest) and found.has_facts_of(paper):
            yield found


def _same_second(found: RecordedRound, paper: PaperRound) -> bool:
    return found.row.began_ms // 1000 * 1000 == paper.moment.began_ms
