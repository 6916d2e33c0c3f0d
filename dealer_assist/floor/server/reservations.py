"""A desk reserves its turn at a hand on the server, before it writes anything about that hand.

A desk may take the next turn only when its own records show what came of every earlier one. So a
desk that dies between the two commits keeps the others off that hand, and nothing is paid twice.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from dealer_assist.data_folder import RESERVATIONS
from dealer_assist.files import write_whole
from dealer_assist.floor.server.connection import ServerConnection
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.chain import Row
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.events.floor import review_key
from dealer_assist.journal.lineage import holds, tip_of
from dealer_assist.queries.records import Records
from dealer_assist.queries.table_histories import review_notes

OVERDUE_SECONDS = 60
UNFINISHED_RESERVATION = "unfinished_reservation"
"""Begins the key under which a manager's review of one is stored."""
# Not translated: SQL.
_COLUMNS = "journal, round, box, turn, desk, seq, tip, state, dispute, terminal"
_TURN = "%s::text, %s::bigint, %s::integer, %s::integer"


class Reservation(NamedTuple):
    """A row of `floor.reservations`, which `schema.sql` explains."""

    journal: str
    round: int
    box: int
    turn: int
    desk: str
    seq: int
    tip: str
    state: str
    dispute: int | None
    terminal: str

    @property
    def subject(self) -> str:
        return f"{self.journal}:{self.round}:{self.box}:{self.desk}:{self.seq}"


def made_on(server: ServerConnection, hand: HandRef) -> list[Reservation]:
    where = "(journal, round, box) = (%s, %s, %s) ORDER BY turn"
    return _select(server, where, hand.journal, hand.round, hand.box)


def reserve(
    server: ServerConnection, hand: HandRef, turn: int, desk: str, head: Row, last: int | None
) -> Reservation | None:
    """None if another desk got there first. Given the `last` dispute, it numbers the next."""
    sql = f"SELECT {_COLUMNS} FROM floor.reserve({_TURN}, %s, %s, %s, %s)"
    values = [hand.journal, hand.round, hand.box, turn, desk, head.seq, tip_of(head.hash), last]
    return next((Reservation(*row) for row in server.rows(sql, values)), None)


def end_reservation(server: ServerConnection, reservation: Reservation, head: Row) -> None:
    """`head` is the desk's last entry, which shows whether it wrote anything."""
    written = (head.seq, tip_of(head.hash)) if head.seq > reservation.seq else (None, None)
    server.rows(f"SELECT floor.end_reservation({_TURN}, %s, %s)", [*reservation[:4], *written])


def unaccounted(reservations: Sequence[Reservation], records: Records) -> list[Reservation]:
    """Those whose outcome is not in these records, and that no manager has reviewed."""
    unknown = _without_outcome(reservations, records)
    reviewed = review_notes(records) if unknown else {}
    return [
        made for made in unknown if review_key(UNFINISHED_RESERVATION, made.subject) not in reviewed
    ]


def _without_outcome(reservations: Sequence[Reservation], records: Records) -> list[Reservation]:
    return [made for made in reservations if not _outcome_is_held(made, records)]


def _outcome_is_held(made: Reservation, records: Records) -> bool:
    if made.state == "withdrawn":
        return True
    desk = next((journal for journal in records.journals if journal.id == made.desk), None)
    if desk is None or not holds(desk, made.seq, made.tip):
        return False
    # Whatever a desk wrote after reserving is either the decision, or proof that it made none.
    return made.state == "written" or desk in records.own or desk.head().seq > made.seq


def note_overdue(server: ServerConnection, folder: Path) -> bool:
    """Remember the old reservations whose outcome has not arrived, and say whether that is news."""
    old = _select(server, "made <= now() - %s * interval '1 second' ORDER BY made", OVERDUE_SECONDS)
    with Records(folder) as records:
        overdue = _without_outcome(old, records)
    if is_news := overdue != _noted(folder):
        write_whole(folder / RESERVATIONS, msgspec.json.encode(overdue))
    return is_news


def overdue_reservations(records: Records) -> list[Reservation]:
    """As last noted, less those whose outcome has arrived since."""
    with suppress(Refusal):
        return _without_outcome(_noted(records.folder), records)
    return []


def _select(server: ServerConnection, where: str, *values: object) -> list[Reservation]:
    sql = f"SELECT {_COLUMNS} FROM floor.reservations WHERE {where}"
    return [Reservation(*row) for row in server.rows(sql, values)]


def _noted(folder: Path) -> list[Reservation]:
    # Collecting again writes a lost file afresh.
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode((folder / RESERVATIONS).read_bytes(), type=list[Reservation])
    return []
