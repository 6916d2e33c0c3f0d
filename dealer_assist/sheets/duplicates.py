"""Recognising a sheet's round among those already recorded.

Rounds are compared by what happened in them, never by how a file spelt it.
"""

import hashlib
import re
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.journal.calendar import Calendar
from dealer_assist.journal.index import BoxRow, RoundRow
from dealer_assist.journal.reader import Journal
from dealer_assist.sheets.moments import Moment
from dealer_assist.sheets.rounds import SheetRound

# Spreadsheets drop the seconds when they save a time again.
SAME_TIME_MS = 59_999
_MOST_ROUNDS_AT_ONCE = 50
_EXPORTED_NUMBER = re.compile(r"(?:.* #)?(\d{1,15})")
_ROUNDS = f"SELECT {', '.join(RoundRow._fields)} FROM rounds WHERE"
_BOXES = f"SELECT {', '.join(BoxRow._fields)} FROM boxes WHERE round = ? ORDER BY box"


class Recorded(NamedTuple):
    table: Journal
    row: RoundRow
    boxes: list[BoxRow]

    @property
    def facts(self) -> str:
        boxes = (
            (b.box, b.ante, b.bonus, b.blind, b.exchange, b.cards.split(), b.decision, b.outcome)
            for b in self.boxes
        )
        return _facts_text(
            self.row.dealer_cards.split(),
            [_box_text(*box, "void" if outcome == "void" else did) for *box, did, outcome in boxes],
        )


def is_untimed(row: RoundRow) -> bool:
    """Entered later with no time of day, so that it begins at the moment of its entry."""
    return row.digest is not None and row.began_ms == row.paid_ms


def facts_of(sheet_round: SheetRound) -> str:
    boxes = [
        _box_text(
            *(box.number, box.ante, box.bonus, int(box.blind), box.exchange, box.cards or ()),
            "void" if box.void else box.decision,
        )
        for _, box, _ in sheet_round.boxes
    ]
    return _facts_text(sheet_round.dealer_cards, boxes)


def label_key(label: str) -> str:
    """Spreadsheets turn the label 007 into 7."""
    return label.lstrip("0") if label.isdigit() else label.casefold()


def recorded_label(table: Journal, row: RoundRow) -> str:
    """As `label_key` gives it. A round dealt at the table goes by its number."""
    late = table.round(row.round).start.late if row.digest else None
    return label_key(late.label if late else str(row.round))


def digest_of(sheet_round: SheetRound) -> str:
    """Journals store this, so it must never change."""
    text = f"{label_key(sheet_round.label)}\n{facts_of(sheet_round)}"
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]


def has_cards(sheet_round: SheetRound) -> bool:
    """A whole hand is a fingerprint. Two rounds in which all fold can be alike by chance."""
    return bool(sheet_round.dealer) or any(box.cards for _, box, _ in sheet_round.boxes)


def find_recorded(
    tables: Sequence[Journal],
    here: str,
    calendar: Calendar,
    sheet_round: SheetRound,
    moment: Moment,
) -> Recorded | None:
    """`here` names the table that the sheet is going into."""
    is_telling = has_cards(sheet_round) or bool(sheet_round.exported_from)
    tables = [table for table in tables if is_telling or table.name == here]
    searches = (
        *(_imported_before(table, calendar, sheet_round, moment) for table in tables),
        *(_exported(table, sheet_round, moment) for table in tables),
        *(_dealt_then(table, sheet_round, moment) for table in tables),
    )
    return next(chain.from_iterable(searches), None)


def difference(found: Recorded, sheet_round: SheetRound, moment: Moment) -> str | None:
    """What the record says otherwise, so that a correction on paper is not lost unnoticed."""
    if found.facts != facts_of(sheet_round):
        return "other stakes, decisions or cards"
    paid = {box.box: box.paid for box in found.boxes}
    if any(net not in (None, paid[box.number]) for _, box, net in sheet_round.boxes):
        return "another amount paid"
    if moment.day and found.row.day != str(moment.day) and not _same_time(found.row, moment):
        return f"the gaming day {found.row.day}"
    return "another player" if _players_differ(found, sheet_round) else None


def _imported_before(
    table: Journal, calendar: Calendar, sheet_round: SheetRound, moment: Moment
) -> Iterator[Recorded]:
    for row in _rounds(table, "digest = ?", digest_of(sheet_round)):
        was_undated = is_untimed(row) and row.day == str(calendar.gaming_day(row.began_ms))
        if has_cards(sheet_round):
            # Practice sheets repeat their hands, so there another time makes another round.
            is_live = not table.identity.training
            if is_live or _same_time(row, moment) or moment.day is None or was_undated:
                yield _recorded(table, row)
        elif _same_time(row, moment) or (moment.day is None and was_undated):
            found = _recorded(table, row)
            if not _players_differ(found, sheet_round):
                yield found


def _exported(table: Journal, sheet_round: SheetRound, moment: Moment) -> Iterator[Recorded]:
    """An export labels each round with its number."""
    number = _EXPORTED_NUMBER.fullmatch(sheet_round.label)
    if not number or not (sheet_round.exported_from or moment.began_ms):
        return
    for row in _rounds(table, "round = ? AND status != 'open'", int(number[1])):
        if _same_time(row, moment):
            found = _recorded(table, row)
            # A round that was corrected since its export is still that round.
            certain = sheet_round.exported_from == table.name and moment.began_ms is not None
            certain = certain and moment.began_ms == row.began_ms // 1000 * 1000
            if certain or found.facts == facts_of(sheet_round):
                yield found


def _dealt_then(table: Journal, sheet_round: SheetRound, moment: Moment) -> Iterator[Recorded]:
    """The same cards in the same minute, under any label: a paper copy of a recorded round."""
    if moment.began_ms is None or not (has_cards(sheet_round) or sheet_round.exported_from):
        return
    span = (moment.began_ms - SAME_TIME_MS, moment.began_ms + SAME_TIME_MS)
    for row in _rounds(table, f"began_ms BETWEEN ? AND ? LIMIT {_MOST_ROUNDS_AT_ONCE}", *span):
        if row.status != "open" and (row.digest is None or sheet_round.exported_from):
            found = _recorded(table, row)
            same_start = row.began_ms // 1000 == moment.began_ms // 1000
            if found.facts == facts_of(sheet_round) and (has_cards(sheet_round) or same_start):
                yield found


def _players_differ(found: Recorded, sheet_round: SheetRound) -> bool:
    """Where both name a box's player."""
    named = {box.box: box.player.casefold().split() for box in found.boxes if box.player}
    return any(
        box.player and box.number in named and named[box.number] != box.player.casefold().split()
        for _, box, _ in sheet_round.boxes
    )


def _same_time(row: RoundRow, moment: Moment) -> bool:
    if moment.began_ms is None or is_untimed(row):
        return row.day == str(moment.day)
    return abs(row.began_ms - moment.began_ms) <= SAME_TIME_MS


def rounds_where(table: Journal, where: str, *parameters: object) -> Iterator[RoundRow]:
    return map(RoundRow._make, table.query(f"{_ROUNDS} {where}", parameters))


def boxes_of(table: Journal, number: int) -> list[BoxRow]:
    return list(map(BoxRow._make, table.query(_BOXES, [number])))


def _rounds(table: Journal, where: str, *parameters: object) -> list[RoundRow]:
    return list(rounds_where(table, where, *parameters))


def _recorded(table: Journal, row: RoundRow) -> Recorded:
    return Recorded(table, row, boxes_of(table, row.round))


def _box_text(*facts: object) -> str:
    return ",".join(
        "".join(sorted(fact)) if isinstance(fact, list | tuple) else str(fact) for fact in facts
    )


def _facts_text(dealer: Sequence[str], boxes: list[str]) -> str:
    return ";".join(["".join(sorted(dealer)) if len(dealer) == HAND_SIZE else "", *sorted(boxes)])
