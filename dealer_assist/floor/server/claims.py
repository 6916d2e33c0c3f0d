"""A desk's turn at a hand. It is committed on the server before the desk writes anything.

A desk may take the next turn only when its own records show what came of every earlier one. So a
desk that dies between the two commits keeps the others off that hand, and nothing is paid twice.
"""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from dealer_assist.data_folder import CLAIMS
from dealer_assist.files import write_whole
from dealer_assist.floor.server.connection import ServerConnection
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.chain import Row
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.lineage import holds, tip_of
from dealer_assist.queries.records import Records
from dealer_assist.queries.table_histories import review_notes

OVERDUE_SECONDS = 60
UNFINISHED_CLAIM = "unfinished_claim"
"""Begins the key under which a manager's review of one is stored."""
_COLUMNS = "journal, round, box, turn, desk, seq, tip, state, dispute, terminal"
_TURN = "%s::text, %s::bigint, %s::integer, %s::integer"


class Claim(NamedTuple):
    """A row of `floor.claims`, which `schema.sql` explains."""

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


def claims_on(server: ServerConnection, hand: HandRef) -> list[Claim]:
    sql = f"SELECT {_COLUMNS} FROM floor.claims WHERE (journal, round, box) = (%s, %s, %s)"
    found = server.rows(f"{sql} ORDER BY turn", [hand.journal, hand.round, hand.box])
    return [Claim(*row) for row in found]


def make_claim(
    server: ServerConnection, hand: HandRef, turn: int, desk: str, head: Row, last: int | None
) -> Claim | None:
    """None if another desk got there first. Given the `last` dispute, it numbers the next."""
    sql = f"SELECT {_COLUMNS} FROM floor.claim({_TURN}, %s, %s, %s, %s)"
    values = [hand.journal, hand.round, hand.box, turn, desk, head.seq, tip_of(head.hash), last]
    return next((Claim(*row) for row in server.rows(sql, values)), None)


def end_claim(server: ServerConnection, claim: Claim, head: Row) -> None:
    """`head` is the desk's last entry, which shows whether it wrote anything."""
    written = (head.seq, tip_of(head.hash)) if head.seq > claim.seq else (None, None)
    server.rows(f"SELECT floor.end_claim({_TURN}, %s, %s)", [*claim[:4], *written])


def unaccounted(claims: Sequence[Claim], records: Records) -> list[Claim]:
    """Those whose outcome is not in these records, and that no manager has reviewed."""
    unknown = [claim for claim in claims if not _outcome_is_held(claim, records)]
    reviewed = review_notes(records) if unknown else {}
    return [claim for claim in unknown if f"{UNFINISHED_CLAIM}:{claim.subject}" not in reviewed]


def _outcome_is_held(claim: Claim, records: Records) -> bool:
    if claim.state == "withdrawn":
        return True
    desk = next((journal for journal in records.journals if journal.id == claim.desk), None)
    if desk is None or not holds(desk, claim.seq, claim.tip):
        return False
    # Whatever a desk wrote after claiming is either the decision, or proof that it made none.
    return claim.state == "written" or desk in records.own or desk.head().seq > claim.seq


def note_overdue(server: ServerConnection, folder: Path) -> bool:
    """Remember the old claims whose outcome has not arrived, and say whether that is news."""
    sql = f"SELECT {_COLUMNS} FROM floor.claims WHERE made <= now() - %s * interval '1 second'"
    claims = [Claim(*row) for row in server.rows(f"{sql} ORDER BY made", [OVERDUE_SECONDS])]
    with Records(folder) as records:
        overdue = [claim for claim in claims if not _outcome_is_held(claim, records)]
    if is_news := overdue != _noted(folder):
        write_whole(folder / CLAIMS, msgspec.json.encode(overdue))
    return is_news


def overdue_claims(records: Records) -> list[Claim]:
    """As last noted, less those whose outcome has arrived since."""
    with suppress(Refusal):
        return [claim for claim in _noted(records.folder) if not _outcome_is_held(claim, records)]
    return []


def _noted(folder: Path) -> list[Claim]:
    # Collecting again writes a lost file afresh.
    with suppress(OSError, ValueError, msgspec.DecodeError):
        return msgspec.json.decode((folder / CLAIMS).read_bytes(), type=list[Claim])
    return []
