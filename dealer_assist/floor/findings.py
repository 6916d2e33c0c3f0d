"""What is wrong on the floor: lost journals, gaps, silent tables, and two histories."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from enum import StrEnum
from pathlib import Path

from dealer_assist.floor.left_out import load_left_out
from dealer_assist.floor.server.reservations import UNFINISHED_RESERVATION, overdue_reservations
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.missing import STRAY_KEY, missing_journals, stray_keys
from dealer_assist.journal.calendar import HOUR_MS, system_clock
from dealer_assist.journal.chain import MALFORMED
from dealer_assist.journal.events.floor import CarriedOn, KeyPinned, review_key
from dealer_assist.journal.lineage import forebears, holds
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.authority import ruling_desk
from dealer_assist.queries.records import Records
from dealer_assist.queries.rounds import finished_round, rounds_after
from dealer_assist.queries.ruling_faults import RulingFaultKind, all_ruling_faults
from dealer_assist.queries.table_histories import (
    TWO_HISTORIES,
    FloorTable,
    HistoryState,
    all_second_histories,
    floor_desks,
    floor_tables,
    hash_in,
    review_notes,
    second_histories,
)
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.dates import sortable_moment_text
from dealer_assist.text.phrases import hand_place

SILENT_IN_SHIFT_MS = HOUR_MS
SILENT_BETWEEN_SHIFTS_MS = 72 * HOUR_MS


class FloorFindingKind(StrEnum):
    """Gravest first. Each value begins the key under which a review is stored."""

    MISSING = "missing"
    TWO_HISTORIES = TWO_HISTORIES
    REFUSED = "refused"
    FORGED_RULING = RulingFaultKind.FORGED
    LOST_RULING = RulingFaultKind.LOST
    ASTRAY_RULING = RulingFaultKind.ASTRAY
    PAID_TWICE = RulingFaultKind.TWICE
    UNFINISHED_RESERVATION = UNFINISHED_RESERVATION
    UNCOUNTED_DESK = "uncounted_desk"
    GAP = "gap"
    UNREADABLE = "unreadable"
    STRAY_KEY = STRAY_KEY
    FUTURE = "future"
    UNFINISHED = "unfinished"
    WAITING = "waiting"
    KEY_NOT_ACCEPTED = "key_not_accepted"
    SILENT = "silent"


@dataclass(frozen=True, slots=True)
class FloorFinding:
    kind: FloorFindingKind
    subject: str
    """Changes when the matter does, so that an old review does not cover a new fault."""
    text: str
    table: str = ""
    """Empty if it could concern any."""
    review: str | None = None
    """A manager's note, once one has looked into it."""

    @property
    def key(self) -> str:
        return review_key(self.kind, self.subject)


def floor_findings(records: Records, now_ms: int) -> list[FloorFinding]:
    """Those that no manager has reviewed, gravest first."""
    return [finding for finding in all_findings(records, now_ms) if finding.review is None]


def all_findings(records: Records, now_ms: int) -> list[FloorFinding]:
    tables, desks = floor_tables(records), floor_desks(records)
    found = [
        *_lost(records),
        *_histories(records, tables),
        *_left_out(records, [*tables, *desks]),
        *_uncounted(desks),
        *_unfinished_reservations(records, tables),
        *_silent(records, tables, now_ms),
        *_dated_ahead(records, now_ms),
    ]
    for path, refusal in records.unreadable.items():
        text = _("{file} is left out. {reason}").format(file=path.name, reason=refusal)
        found.append(FloorFinding(FloorFindingKind.UNREADABLE, path.name, text))
    for fault in all_ruling_faults(records):
        kind = FloorFindingKind(fault.kind)
        found.append(FloorFinding(kind, fault.subject, fault.text, fault.table))
    with suppress(Refusal):
        found += _following_another(records, tables)
    reviews = review_notes(records)
    found = [replace(finding, review=reviews.get(finding.key)) for finding in found]
    return sorted(found, key=lambda f: (f.review is not None, list(FloorFindingKind).index(f.kind)))


def verify_notes(folder: Path) -> list[str]:
    """What `verify` mentions without failing: records that are not counted yet."""
    kinds = (
        *(FloorFindingKind.GAP, FloorFindingKind.REFUSED),
        *(FloorFindingKind.WAITING, FloorFindingKind.UNCOUNTED_DESK, FloorFindingKind.FUTURE),
    )
    # Whatever makes this fail is damage, which the journals' own checks find.
    with suppress(Refusal, *MALFORMED), Records(folder) as records:
        found = floor_findings(records, system_clock())
        return [finding.text for finding in found if finding.kind in kinds]
    return []


def _lost(records: Records) -> Iterator[FloorFinding]:
    kinds = {FloorFindingKind.MISSING: missing_journals, FloorFindingKind.STRAY_KEY: stray_keys}
    for kind, find in kinds.items():
        for lost in find(records.folder, records.journals):
            yield FloorFinding(kind, lost.id, lost.text, lost.table)


def _histories(records: Records, tables: list[FloorTable]) -> Iterator[FloorFinding]:
    for subject, name, text, of_desk in all_second_histories(records, tables):
        yield FloorFinding(FloorFindingKind.TWO_HISTORIES, subject, text, "" if of_desk else name)
    for table in tables:
        if table.state is HistoryState.WAITING:
            text = (
                _(
                    "{table} has a new key after a restore, and is not counted until a manager "
                    "accepts key {key}."
                )
                if table.identity.continues
                else _("{table} is new, and is not counted until a manager accepts key {key}.")
            ).format(table=table.name, key=table.fingerprint)
            yield FloorFinding(FloorFindingKind.WAITING, table.id, text, table.name)
        elif table.counted:
            with suppress(Refusal):
                yield from _left_by_restore(records, table, tables)


def _left_out(records: Records, tables: list[FloorTable]) -> Iterator[FloorFinding]:
    for entries in load_left_out(records.folder):
        histories = [table for table in tables if table.id == entries.journal]
        name = histories[0].name if histories else entries.name
        name = name or _("table {id}").format(id=entries.journal[:8])
        if why := entries.why_refused:
            text = _("Records offered for {table} were refused. {cause}").format(
                table=name, cause=why
            )
            yield FloorFinding(FloorFindingKind.REFUSED, f"{entries.key}:{entries.tip}", text, name)
        elif not any(_holds(table, entries.last_seq, entries.tip) for table in histories):
            reached = max((table.last_seq for table in histories), default=0)
            if reached < entries.last_seq:
                gap = ngettext(
                    "{table} has a gap: the desk has {count} entry, "
                    "and the table has written {last}.",
                    "{table} has a gap: the desk has {count} entries, "
                    "and the table has written {last}.",
                    reached,
                )
            else:
                gap = _("{table} has a gap: entries {first} to {last} fit no history held here.")
            gap = gap.format(
                table=name, count=reached, first=entries.first_seq, last=entries.last_seq
            )
            text = " ".join((gap, _("Let the table publish again, then collect.")))
            yield FloorFinding(FloorFindingKind.GAP, f"{entries.journal}:{reached}", text, name)


def _holds(table: FloorTable, seq: int, tip: str) -> bool:
    with suppress(Refusal), Journal.read(table.path) as journal:
        return holds(journal, seq, tip)
    return False


def _silent(records: Records, tables: list[FloorTable], now_ms: int) -> Iterator[FloorFinding]:
    for table in tables:
        limit_ms = SILENT_IN_SHIFT_MS if table.shift_open else SILENT_BETWEEN_SHIFTS_MS
        if table.state is HistoryState.ACCEPTED and now_ms - table.last_ms > limit_ms:
            since = sortable_moment_text(records.house.calendar.local(table.last_ms))
            text = (
                _("{table} has been silent since {when}, with a shift open.")
                if table.shift_open
                else _("{table} has been silent since {when}.")
            ).format(table=table.name, when=since)
            yield FloorFinding(
                FloorFindingKind.SILENT, f"{table.id}:{table.last_seq}", text, table.name
            )


def _dated_ahead(records: Records, now_ms: int) -> Iterator[FloorFinding]:
    # Around the hour at which a gaming day starts, two good clocks may disagree about the day.
    today = records.house.calendar.gaming_day(now_ms + HOUR_MS)
    for table in records.tables:
        with suppress(Refusal):
            if ahead := rounds_after(table, today):
                text = ngettext(
                    "{table} has {count} round dated in the future, from round {first} on "
                    "{day}. A clock is or was wrong. Only a report that names its day counts it.",
                    "{table} has {count} rounds dated in the future, from round {first} on "
                    "{day}. A clock is or was wrong. Only a report that names the day counts them.",
                    ahead.rounds,
                ).format(
                    table=table.name,
                    count=count_text(ahead.rounds),
                    first=ahead.first,
                    day=ahead.day,
                )
                subject = f"{table.id}:{ahead.last}"
                yield FloorFinding(FloorFindingKind.FUTURE, subject, text, table.name)


def uncounted_rulings(records: Records) -> list[str]:
    """What to say of desks whose disputes and rulings are here, neither counted nor reviewed."""
    desks = floor_desks(records)
    if not any(desk.has_uncounted_cases for desk in desks):
        return []
    reviews = review_notes(records)
    waiting = [finding.text for finding in _uncounted(desks) if finding.key not in reviews]
    return waiting + [second.text for second in second_histories(records) if second.of_desk]


def _uncounted(desks: list[FloorTable]) -> Iterator[FloorFinding]:
    """A desk that has only ever read needs nobody's attention."""
    text = _(
        "{desk} holds disputes or rulings, which are not counted until a manager accepts key {key}."
    )
    for desk in desks:
        if desk.acceptable and desk.has_uncounted_cases:
            said = text.format(desk=desk.name, key=desk.fingerprint)
            subject = f"{desk.id}:{desk.last_case_seq}"
            yield FloorFinding(FloorFindingKind.UNCOUNTED_DESK, subject, said)


def _unfinished_reservations(records: Records, tables: list[FloorTable]) -> Iterator[FloorFinding]:
    text = _(
        "{hand}: {desk} began to decide this hand, and its record of that is not here. Open that "
        "desk. If it is lost, find out whether chips moved before you review this."
    )
    names = {table.id: table.name for table in tables}
    for reservation in overdue_reservations(records):
        name = names.get(reservation.journal, "")
        place = hand_place(name or reservation.journal[:8], reservation.round, reservation.box)
        said = text.format(hand=place, desk=reservation.terminal)
        yield FloorFinding(FloorFindingKind.UNFINISHED_RESERVATION, reservation.subject, said, name)


def _following_another(records: Records, tables: list[FloorTable]) -> Iterator[FloorFinding]:
    """After this desk was restored, or was given the role of another."""
    desk = records.own[-1]
    if not desk.is_desk:
        return
    replaced, ruling = forebears(desk.id, records.journals)[1:], ruling_desk(records)
    was_chosen = ruling.term > 0
    if was_chosen and ruling.desk != desk.id:
        return
    text = _(
        "{table} has not yet accepted this desk's key, so it hears of no rulings or changes from "
        "here. A manager accepts it under Floor in the table's menu."
    )
    for table in tables:
        pin = (
            records.journal(table.id).last(KeyPinned)
            if table.state is HistoryState.ACCEPTED
            else None
        )
        if pin and pin.journal != desk.id and (was_chosen or pin.journal in replaced):
            subject, said = f"{table.id}:{desk.id}", text.format(table=table.name)
            yield FloorFinding(FloorFindingKind.KEY_NOT_ACCEPTED, subject, said, table.name)


def _left_by_restore(
    records: Records, table: FloorTable, tables: list[FloorTable]
) -> Iterator[FloorFinding]:
    before, name = table.identity.continues, table.name
    if before is None:
        return
    if not any(t.id == before.journal and t.last_seq >= before.seq for t in tables):
        text = _("{name} has a gap: some records from before it was restored are missing.").format(
            name=name
        )
        yield FloorFinding(FloorFindingKind.GAP, table.id, text, name)
    elif hash_in(records, before.journal, before.seq) == before.hash:
        carried = records.journal(table.id).last(CarriedOn)
        number = carried and carried.unfinished_round
        if number and not finished_round(records.journal(before.journal), number):
            text = _(
                "Round {number} at {name} was unfinished when the terminal was restored. If "
                "it was played out, enter it from a hand sheet."
            ).format(number=number, name=name)
            yield FloorFinding(FloorFindingKind.UNFINISHED, table.id, text, name)
