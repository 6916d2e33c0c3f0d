"""Rulings that are lost, doubled or out of place, although every journal by itself is sound."""

from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.chain import MALFORMED
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.events.cases import DisputeRuled, HandRef, Ruling
from dealer_assist.journal.events.floor import review_key
from dealer_assist.journal.events.house import TerminalSaved
from dealer_assist.journal.lineage import forebears
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.authority import ruling_desk
from dealer_assist.queries.cases import Cases, HandDecision
from dealer_assist.queries.records import Records
from dealer_assist.queries.table_histories import review_notes, second_histories_in
from dealer_assist.text import _
from dealer_assist.text.phrases import desk_name, hand_place


class RulingFaultKind(StrEnum):
    """Each value begins the key under which a review is stored."""

    LOST = "lost_ruling"
    ASTRAY = "astray_ruling"
    FORGED = "forged_ruling"
    TWICE = "paid_twice"


class RulingFault(NamedTuple):
    kind: RulingFaultKind
    subject: str
    """Changes when the matter does, so that an old review does not cover a new fault."""
    text: str
    table: str
    hand: HandRef | None = None


def ruling_faults(records: Records) -> list[RulingFault]:
    """Those that no manager has reviewed. Each is a fault in `verify` until one has."""
    found = all_ruling_faults(records)
    reviewed = review_notes(records) if found else {}
    return [fault for fault in found if review_key(fault.kind, fault.subject) not in reviewed]


def ruling_faults_in(folder: Path, *, only_reader: bool = False) -> list[RulingFault]:
    with suppress(Refusal, *MALFORMED), Records(folder, only_reader=only_reader) as records:
        return ruling_faults(records)
    return []


def unreviewed_in(folder: Path) -> list[str]:
    """What keeps undamaged records from verifying."""
    forks = [second.text for second in second_histories_in(folder)]
    return [*forks, *(fault.text for fault in ruling_faults_in(folder))]


def all_ruling_faults(records: Records) -> list[RulingFault]:
    # Whatever makes this fail is damage, which the journals' own checks find.
    with suppress(Refusal, *MALFORMED):
        cases = Cases(records.journals)
        finders = (_lost, _astray, _forged, _twice)
        return [fault for find in finders for fault in find(records, cases)]
    return []


def doubt_about(records: Records, hand: HandRef, *, reviewed: bool = False) -> RulingFault | None:
    """Why it is not known what the hand's player has had, if so."""
    faults = all_ruling_faults(records) if reviewed else ruling_faults(records)
    kinds = (RulingFaultKind.LOST, RulingFaultKind.ASTRAY)
    return next((fault for fault in faults if fault.hand == hand and fault.kind in kinds), None)


def _lost(records: Records, cases: Cases) -> Iterator[RulingFault]:
    """A table was told of a decision that no journal here holds."""
    if not cases.unheld_decisions or not records.own[-1].is_desk:
        return
    home, rules_here = _at_home(records), _may_rule(records)
    text = _(
        "{hand}: the table was told that {desk} ruled on it or put it right, and that record is "
        "not here. Collect it before any chips move."
    )
    for (hand, desk), count in cases.unheld_decisions.items():
        # A desk that only reads may simply be behind.
        if rules_here or desk in home:
            subject = f"{desk}:{count}"
            yield _about(records, RulingFaultKind.LOST, hand, subject, text, desk=desk_name(desk))


def _may_rule(records: Records) -> bool:
    """On a server any desk may, but the one beside a table usually has the table's login."""
    desk, *others = reversed(records.own)
    terminal = desk.last(TerminalSaved)
    return bool(terminal and terminal.server and not others) or ruling_desk(records).desk == desk.id


def _astray(records: Records, cases: Cases) -> Iterator[RulingFault]:
    """The table's journal has gone back to before the hand, and may have used its number again."""
    home, tables = _at_home(records), {table.id: table for table in records.tables}
    text = _(
        "{hand}: the hand that was disputed or put right is not the one in the table's journal. "
        "An older copy of the journal may have been put back."
    )
    cited = {*cases.decided, *(dispute.hand for dispute in cases.disputes.values())}
    # A collected copy may simply be behind.
    cut = (h for h in cited if h.journal in home and _is_cut(tables.get(h.journal), h, cases))
    for hand in sorted({*cases.astray, *cut}, key=lambda h: (h.journal, h.round, h.box)):
        yield _about(records, RulingFaultKind.ASTRAY, hand, "", text)


def _is_cut(table: Journal | None, hand: HandRef, cases: Cases) -> bool:
    if table is None or table.damage:
        return False
    seen = (decision.event.seen for decision in cases.decisions_on(hand))
    return hand.round > table.last_round() or any(s and s.seq > table.head().seq for s in seen)


def _forged(records: Records, cases: Cases) -> Iterator[RulingFault]:
    text = _(
        "Entry {seq} of {table} is a {type}, which only a desk may write. It is not counted. "
        "Find out who has used this table's key."
    )
    for table, entry in cases.forged:
        said = text.format(seq=entry.seq, table=table.name, type=TYPE_NAMES[type(entry.event)])
        yield RulingFault(RulingFaultKind.FORGED, f"{table.id}:{entry.seq}", said, table.name)


def _twice(records: Records, cases: Cases) -> Iterator[RulingFault]:
    """Someone decided a hand without knowing that someone else had."""
    text = _(
        "{hand} was ruled on or put right twice, by terminals that did not know of each other: "
        "{decisions}. Check whether chips moved twice."
    )
    for hand in cases.decided:
        decisions = cases.decisions_on(hand)
        weighty = [d for d in decisions if d.event.adjustment or isinstance(d.event, DisputeRuled)]
        blind = sum(
            bool(d.event.seen and d.event.seen.decisions < at) for at, d in enumerate(decisions)
        )
        unmarked = (decision for decision in weighty if decision.event.seen is None)
        blind += sum(_were_apart(records, *pair) for pair in combinations(unmarked, 2))
        if blind and len(weighty) > 1:
            listed = ", ".join(_where_and_how_much(records, decision) for decision in weighty)
            subject = str(blind) if blind > 1 else ""
            yield _about(records, RulingFaultKind.TWICE, hand, subject, text, decisions=listed)


def _were_apart(records: Records, earlier: HandDecision, later: HandDecision) -> bool:
    """For format 1, whose decisions do not say what was known."""
    one, other = earlier.journal, later.journal
    if one.id == other.id:
        return False
    if one.is_desk and other.is_desk:
        return not _restored_with(records, later, earlier) and not _restored_with(
            records, earlier, later
        )
    if {one.id, other.id} <= _at_home(records):
        return False
    # A table that had heard from the desk would have refused.
    is_goodwill = isinstance(later.event, DisputeRuled) and later.event.ruling is Ruling.GOODWILL
    return one.is_desk or (earlier.event.adjustment == later.event.adjustment and not is_goodwill)


def _restored_with(records: Records, heir: HandDecision, inherited: HandDecision) -> bool:
    line = forebears(heir.journal.id, records.journals)
    links = (journal.identity.continues for journal in records.journals if journal.id in line)
    return any(
        link and link.journal == inherited.journal.id and inherited.seq <= link.seq
        for link in links
    )


def _where_and_how_much(records: Records, decision: HandDecision) -> str:
    journal, currency = decision.journal, records.house.rules.currency
    return _("{amount} at {terminal}").format(
        amount=currency.column(decision.event.adjustment, signed=True),
        terminal=desk_name(journal.id) if journal.is_desk else journal.name,
    )


def _at_home(records: Records) -> set[str]:
    return {known for own in records.own for known in forebears(own.id, records.journals)}


def _about(
    records: Records, kind: RulingFaultKind, hand: HandRef, more: str, text: str, **blanks: str
) -> RulingFault:
    name = next((table.name for table in records.tables if table.id == hand.journal), "")
    place = hand_place(name or hand.journal[:8], hand.round, hand.box)
    subject = ":".join(filter(None, (hand.journal, str(hand.round), str(hand.box), more)))
    return RulingFault(kind, subject, text.format(hand=place, **blanks), name, hand)
