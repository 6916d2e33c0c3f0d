"""How a restored terminal carries on.

The old terminal may have written more than the backup holds, so adding to the restored journal
could fork it. It is kept as it is, and a new journal with a new key continues from it.
"""

import queue
import threading
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from dealer_assist.data_folder import collected_path, restored_marker
from dealer_assist.files import sync_folder
from dealer_assist.floor import copies
from dealer_assist.floor.segment import Unsound, check_identity
from dealer_assist.floor.share import ShareFolder
from dealer_assist.floor.sources import runs_after
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import Clock
from dealer_assist.journal.chain import Row
from dealer_assist.journal.codec import Event
from dealer_assist.journal.connection import connect_to_write, sqlite3, take_lock, write_failure
from dealer_assist.journal.events.floor import CarriedOn, DeskRulesSeen, FindingReviewed, KeyPinned
from dealer_assist.journal.events.house import (
    CardCodesLoaded,
    JournalKind,
    Predecessor,
    TerminalSaved,
)
from dealer_assist.journal.house import House
from dealer_assist.journal.lineage import last_shift, sealed_upto
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.writer import create_journal

SHARE_PATIENCE_SECONDS = 10.0
_BUSY, _LOCKED = 5, 6


def begin_successor(path: Path, clock: Clock) -> None:
    """If this is cut short at any point, calling it again finishes the work."""
    with closing(take_lock(path)):
        try:
            if restored_marker(path).exists():
                _succeed(path, clock)
                restored_marker(path).unlink()
                sync_folder(path.parent)
        except (OSError, sqlite3.Error) as error:
            raise write_failure(error) from error


def _succeed(path: Path, clock: Clock) -> None:
    with Journal.read(path) as journal:
        identity = journal.identity
    draft = path.with_name(f".next-{path.name}")
    if restored_marker(path).read_bytes() == identity.journal.encode():
        check_identity(identity)
        kept = collected_path(path.parent, identity.journal)
        with copies.turn_to_write(kept):
            if not kept.exists():
                copies.clone(path, kept)
            with copies.open_copy(kept) as old:
                _catch_up(old)
                copies.remove_database(draft)
                _create_successor(draft, old, clock)
        # One transaction, which unlike a rename is safe while another program reads the journal.
        with closing(connect_to_write(draft)) as new, closing(connect_to_write(path)) as current:
            new.backup(current, progress=_refuse_if_locked)
    copies.remove_database(draft)
    draft.with_suffix(".lock").unlink(missing_ok=True)


def _refuse_if_locked(status: int, left: int, total: int) -> None:
    """Left to itself, SQLite's backup waits for a lock for ever."""
    if status in (_BUSY, _LOCKED):
        raise sqlite3.OperationalError("database is locked")


def _catch_up(old: Journal) -> None:
    terminal, head = old.last(TerminalSaved), old.head()
    if terminal and terminal.share_folder and old.identity.kind is JournalKind.TABLE:
        shelf = ShareFolder(Path(terminal.share_folder), old.id)
        with suppress(Unsound):
            for rows in _unless_hung(runs_after(shelf, old.identity, head.seq, head.hash)):
                copies.extend_copy(old, rows, None)


def _unless_hung(runs: Iterator[list[Row]]) -> Iterator[list[Row]]:
    """A table must open even if its share does not answer."""
    handed: queue.Queue[list[Row] | None] = queue.Queue(maxsize=4)

    def read() -> None:
        with suppress(queue.Full):
            with suppress(OSError, Refusal):
                for rows in runs:
                    handed.put(rows, timeout=6 * SHARE_PATIENCE_SECONDS)
            handed.put(None, timeout=6 * SHARE_PATIENCE_SECONDS)

    threading.Thread(target=read, daemon=True).start()
    with suppress(queue.Empty):
        while rows := handed.get(timeout=SHARE_PATIENCE_SECONDS):
            yield rows


def _create_successor(path: Path, old: Journal, clock: Clock) -> None:
    house, identity, sealed = House.load(old), old.identity, sealed_upto(old)
    unfinished = old.value("SELECT max(round) FROM rounds WHERE status = 'open'")
    latest = (old.last(TerminalSaved), old.last(CardCodesLoaded), old.last(DeskRulesSeen))
    events: list[Event] = [
        CarriedOn(last_shift(old), unfinished),
        *house.events,
        *(event for event in latest if event),
        *old.events(KeyPinned),
        *old.events(FindingReviewed),
    ]
    create_journal(
        path,
        identity.kind,
        identity.name,
        events,
        training=identity.training,
        moment=house.calendar.moment(clock()),
        first_round=old.last_round() + 1,
        # Only what is sealed reaches the desk, which must be able to check the join.
        continues=Predecessor(old.id, sealed, (old.hash_at(sealed) or b"").hex()),
    )
