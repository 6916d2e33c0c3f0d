"""How a restored terminal carries on.

The old terminal may have written more than the backup holds, so adding to the restored journal
could fork it. It is kept as it is, and a new journal with a new key continues from it.
"""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

from dealer_assist.background.threads import in_thread
from dealer_assist.data_folder import collected_path, restored_marker
from dealer_assist.files import sync_folder
from dealer_assist.floor.segment import check_identity
from dealer_assist.floor.share import share_of
from dealer_assist.floor.sources import runs_after
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal import copies
from dealer_assist.journal.calendar import Clock
from dealer_assist.journal.chain import Row
from dealer_assist.journal.codec import Event
from dealer_assist.journal.connection import sqlite3, take_lock, write_failure
from dealer_assist.journal.events.floor import CarriedOn, DeskRulesSeen, FindingReviewed, KeyPinned
from dealer_assist.journal.events.house import (
    CardCodesLoaded,
    Predecessor,
    TerminalSaved,
)
from dealer_assist.journal.flaws import Unsound
from dealer_assist.journal.house import House
from dealer_assist.journal.lineage import sealed_upto
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.writer import create_journal
from dealer_assist.progress import Progress
from dealer_assist.queries.rounds import last_open_round
from dealer_assist.queries.shifts import last_shift

SHARE_PATIENCE_SECONDS = 10.0


def carry_on_if_restored(path: Path, clock: Clock) -> None:
    """If this is cut short at any point, calling it again finishes the work."""
    if not restored_marker(path).exists():
        return
    with closing(take_lock(path)):
        try:
            # The machine's other window may have got there first.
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
                _catch_up(old, path.parent)
                copies.remove_database(draft)
                _create_successor(draft, old, clock)
        copies.overwrite(path, draft)
    copies.remove_database(draft)
    draft.with_suffix(".lock").unlink(missing_ok=True)


def _catch_up(old: Journal, folder: Path) -> None:
    terminal, head = old.last(TerminalSaved), old.head()
    if terminal and (share := share_of(terminal, folder)):
        published = share.journal(old.id)
        with suppress(Unsound):
            for rows in _unless_hung(runs_after(published, old.identity, head.seq, head.hash)):
                copies.extend_copy(old, rows, None)


def _unless_hung(runs: Iterator[list[Row]]) -> Iterator[list[Row]]:
    """A table must open even if its share does not answer."""

    def read_next(progress: Progress) -> list[Row]:
        with suppress(OSError, Refusal):
            return next(runs, [])
        return []

    while (reading := in_thread(read_next)).wait(SHARE_PATIENCE_SECONDS) and reading.result():
        yield reading.result()


def _create_successor(path: Path, old: Journal, clock: Clock) -> None:
    house, identity, sealed = House.load(old), old.identity, sealed_upto(old)
    unfinished = last_open_round(old)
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
