"""The desk's staff, rules, settings and decided hands, as a signed file in the share."""

import re
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import msgspec

from dealer_assist.files import write_whole
from dealer_assist.floor.publishing import line_of
from dealer_assist.floor.segment import Unsound, check_identity, inflate, pack, parse
from dealer_assist.floor.share import DESKS, check_present, names_in, read_file
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.codec import decode, encode
from dealer_assist.journal.events.cases import DifferenceResolved, DisputeRuled, HandRef
from dealer_assist.journal.events.house import (
    JournalKind,
    JournalOpened,
    SharedEvent,
)
from dealer_assist.journal.house import House
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.schema import current_format
from dealer_assist.journal.seals import SigningKey, is_signed, key_fingerprint
from dealer_assist.queries.cases import Cases

NOTICED = (*House.KINDS, DisputeRuled, DifferenceResolved)
"""The kinds of entry that call for a new notice."""
_SIGNED_AS = b"dealer-assist notice 1\0"
_FILE = re.compile(r"[0-9]{12}\.json\.gz")


class Notice(NamedTuple):
    desk: JournalOpened
    house: House
    decided: tuple[HandRef, ...] = ()

    @property
    def fingerprint(self) -> str:
        return key_fingerprint(self.desk.public_key)


@dataclass(frozen=True, slots=True)
class _Body:
    format: int
    desk: JournalOpened
    events: list[tuple[str, int, str]]
    """The type, version and payload of each."""
    decided: tuple[HandRef, ...] = ()


@dataclass(frozen=True, slots=True)
class _Envelope:
    format: int
    body: str
    signature: bytes


def post_notice(share: Path, desk: Journal, key: SigningKey) -> None:
    """Does nothing if the share already has the desk's latest."""
    with ExitStack() as stack:
        # A restored desk answers for the disputes and rulings of the journals before it.
        line = [stack.enter_context(journal) for journal in line_of(desk.path)]
        with line[-1].snapshot():
            entries, decided = line[-1].entries(*NOTICED), tuple(Cases(line).decided)
    house = House(entry.event for entry in entries if isinstance(entry.event, SharedEvent))
    events = [(name, version, data.decode()) for name, version, data in map(encode, house.events)]
    body = msgspec.json.encode(_Body(current_format(), desk.identity, events, decided))
    content = pack(_Envelope(current_format(), body.decode(), key.sign(_SIGNED_AS + body)))
    path = share / DESKS / desk.id / f"{entries[-1].seq:012}.json.gz"
    check_present(share)
    if not path.exists() or read_file(path) != content:
        write_whole(path, content)
    # Earlier notices hold old PIN hashes, and no table needs them.
    for name in notice_names(share, desk.id):
        if name < path.name:
            with suppress(OSError):
                path.with_name(name).unlink()


def notice_names(share: Path, desk_id: str) -> list[str]:
    """Newest first."""
    return sorted(filter(_FILE.fullmatch, names_in(share / DESKS / desk_id)), reverse=True)


def read_notice(share: Path, desk_id: str, pinned_key: str | None = None) -> Notice | None:
    """The newest that is whole and signed: by `pinned_key`, or else by the key that it names."""
    for name in notice_names(share, desk_id):
        with suppress(Refusal):
            notice = unpack_notice(read_file(share / DESKS / desk_id / name))
            if notice.desk.journal == desk_id and pinned_key in (None, notice.desk.public_key):
                return notice
    return None


def unpack_notice(packed: bytes) -> Notice:
    envelope = parse(inflate(packed), _Envelope)
    signed = envelope.body.encode()
    body = parse(signed, _Body)
    check_identity(body.desk)
    if not is_signed(body.desk.public_key, _SIGNED_AS + signed, envelope.signature):
        raise Unsound("a notice is not signed with the desk's key")
    events = [decode(kind, version, payload.encode()) for kind, version, payload in body.events]
    shared = [event for event in events if isinstance(event, SharedEvent)]
    if body.desk.kind is not JournalKind.DESK or len(shared) < len(events):
        raise Unsound("a notice holds more than a desk's staff, rules and settings")
    house = House(shared)
    # A table that adopted rules or a time zone it cannot use would stop.
    _ = house.rules, house.calendar
    return Notice(body.desk, house, body.decided)
