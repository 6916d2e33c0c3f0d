"""The desk's staff, rules, settings and decided hands, as a signed file in the share."""

from contextlib import ExitStack, suppress
from dataclasses import dataclass
from typing import NamedTuple

import msgspec

from dealer_assist.data_folder import TABLE_JOURNAL
from dealer_assist.floor.publishing import with_predecessors
from dealer_assist.floor.segment import check_identity, inflate, pack, parse
from dealer_assist.floor.share import Share
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.codec import decode, encode
from dealer_assist.journal.events.cases import (
    DecidedAtDesk,
    DifferenceResolved,
    DisputeRuled,
    HandRef,
)
from dealer_assist.journal.events.floor import RulingDeskChosen, TableRulesSet
from dealer_assist.journal.events.house import (
    JournalKind,
    JournalOpened,
    LanguageChosen,
    SharedEvent,
)
from dealer_assist.journal.flaws import FlawKind, Unsound
from dealer_assist.journal.house import House
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import SigningKey, is_signed, key_fingerprint
from dealer_assist.queries.authority import ruling_desk
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.queries.table_rules import set_for_tables

NOTICED = (*House.KINDS, TableRulesSet, RulingDeskChosen, DisputeRuled, DifferenceResolved)
"""The kinds of entry that call for a new notice."""
_SIGNED_AS = b"dealer-assist notice 1\0"
_FORMAT = 1
"""Release 1 reads no later one, and passes over the fields that it does not know."""


class DeskNotice(NamedTuple):
    desk: JournalOpened
    house: House
    decided: tuple[DecidedAtDesk, ...] = ()
    table_rules: tuple[TableRulesSet, ...] = ()
    own_table: str = ""
    """The name of the table on the desk's machine, which may not have published yet."""
    only_reads: bool = False

    @property
    def fingerprint(self) -> str:
        return key_fingerprint(self.desk.public_key)

    @property
    def replaces(self) -> str | None:
        """The id of the journal that a restored desk carries on from."""
        return self.desk.continues.journal if self.desk.continues else None


@dataclass(frozen=True, slots=True)
class _Body:
    format: int
    desk: JournalOpened
    events: list[tuple[str, int, str]]
    """The type, version and payload of each."""
    decided: tuple[HandRef, ...] = ()
    """By this desk. Release 1 writes and reads these, and not `decisions`."""
    table_rules: tuple[TableRulesSet, ...] = ()
    own_table: str = ""
    decisions: tuple[DecidedAtDesk, ...] = ()
    """By any desk that this one has accepted, too."""
    only_reads: bool = False
    languages: tuple[LanguageChosen, ...] = ()
    """Not among `events`, where release 1 would refuse a type that it does not know."""


@dataclass(frozen=True, slots=True)
class _Envelope:
    format: int
    body: str
    signature: bytes


def post_notice(share: Share, desk: Journal, key: SigningKey) -> None:
    """Does nothing if the share already has the desk's latest."""
    with ExitStack() as stack:
        # A restored desk answers for the disputes and rulings of the journals before it.
        line = [stack.enter_context(journal) for journal in with_predecessors(desk.path)]
        own = {journal.id for journal in line}
        records = stack.enter_context(Records(desk.path.parent))
        others = [journal for journal in records.journals if journal.id not in own]
        only_reads = not share.server and ruling_desk(records).desk != desk.id
        # A desk that has handed over its role keeps its tables informed until they leave it.
        if only_reads and not share.notice_numbers(desk.id):
            return
        with line[-1].snapshot():
            entries = line[-1].entries(*NOTICED)
            notes = Cases([*others, *line]).notes_for_tables()
            table_rules = tuple(set_for_tables(line).values())
    house = House(entry.event for entry in entries if isinstance(entry.event, SharedEvent))
    languages = tuple(event for event in house.events if isinstance(event, LanguageChosen))
    encoded = (encode(event) for event in house.events if event not in languages)
    events = [(name, version, data.decode()) for name, version, data in encoded]
    decided = tuple(dict.fromkeys(note.hand for note in notes if note.desk in own))
    own_table = ""
    with suppress(Refusal), Journal.read(desk.path.with_name(TABLE_JOURNAL)) as table:
        own_table = table.name
    told = _Body(
        _FORMAT,
        desk.identity,
        events,
        decided,
        table_rules,
        own_table,
        tuple(notes),
        only_reads,
        languages,
    )
    body = msgspec.json.encode(told)
    content = pack(_Envelope(_FORMAT, body.decode(), key.sign(_SIGNED_AS + body)))
    # Tables look for a new number, and another desk's decision adds no entry here.
    relayed = sum(note.decisions for note in notes if note.desk not in own)
    share.write_notice(desk.id, entries[-1].seq + relayed, content)


def read_notice(share: Share, desk_id: str, pinned_key: str | None = None) -> DeskNotice | None:
    """The newest that is whole and signed: by `pinned_key`, or else by the key that it names."""
    for number in share.notice_numbers(desk_id):
        with suppress(Refusal):
            notice = unpack_notice(share.read_notice(desk_id, number))
            if notice.desk.journal == desk_id and pinned_key in (None, notice.desk.public_key):
                return notice
    return None


def without_replaced(notices: list[DeskNotice]) -> list[DeskNotice]:
    """Those that a table may begin to follow. A restore or a hand-over replaces a desk."""
    ruling = [notice for notice in notices if not notice.only_reads]
    replaced = {notice.replaces for notice in ruling}
    return [notice for notice in ruling if notice.desk.journal not in replaced]


def unpack_notice(packed: bytes) -> DeskNotice:
    envelope = parse(inflate(packed), _Envelope)
    signed = envelope.body.encode()
    body = parse(signed, _Body)
    check_identity(body.desk)
    if not is_signed(body.desk.public_key, _SIGNED_AS + signed, envelope.signature):
        raise Unsound(FlawKind.UNSIGNED_NOTICE)
    events = [decode(kind, version, payload.encode()) for kind, version, payload in body.events]
    shared = [event for event in events if isinstance(event, SharedEvent)]
    if body.desk.kind is not JournalKind.DESK or len(shared) < len(events):
        raise Unsound(FlawKind.OVERFULL_NOTICE)
    house = House([*shared, *body.languages])
    # A table that adopted rules or a time zone it cannot use would stop.
    _ = house.rules, house.calendar
    decided = body.decisions or tuple(DecidedAtDesk(h, body.desk.journal) for h in body.decided)
    return DeskNotice(body.desk, house, decided, body.table_rules, body.own_table, body.only_reads)
