"""All that a desk holds under one journal id: normally one history, and more after a fork."""

import shutil
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Self

from dealer_assist.data_folder import (
    APART,
    DESK_JOURNAL,
    TABLE_JOURNAL,
    apart_journals,
    collected_path,
)
from dealer_assist.floor.segment import Segment, segments_of, sound_part
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal import copies
from dealer_assist.journal.chain import FIRST_PREVIOUS_HASH, Row
from dealer_assist.journal.events.house import JournalKind, JournalOpened
from dealer_assist.journal.flaws import Unsound
from dealer_assist.journal.house import House
from dealer_assist.journal.lineage import holds, last_common_seq, pinned_keys, tip_of
from dealer_assist.journal.reader import Journal, title_of
from dealer_assist.text import _
from dealer_assist.text.phrases import desk_name


@dataclass(frozen=True, slots=True)
class CollectingDesk:
    """What decides whether records are taken, and where they go."""

    folder: Path
    training: bool
    currency: Currency
    pinned: dict[str, str]
    """Public keys by journal id, of the terminals whose entries count."""
    own: dict[str, Path]
    """By id, this machine's journals, which need no copy."""

    @staticmethod
    def load(folder: Path) -> "CollectingDesk":
        own, pinned = {}, {}
        with suppress(Refusal), Journal.read(folder / TABLE_JOURNAL) as table:
            # A manager accepted the desk that this machine's table follows.
            own, pinned = {table.id: table.path}, pinned_keys(table)
        with Journal.read(folder / DESK_JOURNAL) as desk:
            own[desk.id], pinned = desk.path, pinned | pinned_keys(desk)
            currency = House.load(desk).rules.currency
            return CollectingDesk(folder, desk.identity.training, currency, pinned, own)

    def check_alike(self, table: JournalOpened) -> None:
        if table.training != self.training:
            text = {
                (JournalKind.TABLE, True): _("{name} is a training table and this desk is live."),
                (JournalKind.TABLE, False): _("{name} is a live table and this desk is training."),
                (JournalKind.DESK, True): _("{name} is a training desk and this desk is live."),
                (JournalKind.DESK, False): _("{name} is a live desk and this desk is training."),
            }[table.kind, table.training].format(name=title_of(table))
            raise Refusal("mixed", " ".join((text, _("The two never mix."))))


class HeldHistories:
    def __init__(self, desk: CollectingDesk, journal_id: str) -> None:
        self._desk, self._id = desk, journal_id
        self._is_own = journal_id in desk.own
        self._lock_path = collected_path(desk.folder, journal_id)
        self._counted_path = desk.own.get(journal_id, self._lock_path)
        self._open: dict[Path, Journal] = {}
        self._writable: dict[Path, Journal] = {}
        self.added = 0
        """Entries taken since this was opened."""

    def __enter__(self) -> Self:
        try:
            self._open_new()
        except Refusal:
            self._close()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._close()

    @property
    def reach(self) -> int:
        """The last entry of the longest history."""
        return max((journal.head().seq for journal in self._open.values()), default=0)

    @property
    def name(self) -> str:
        names = (desk_name(j.id) if j.is_desk else j.name for j in self._open.values())
        return next(names, _("table {id}").format(id=self._id[:8]))

    @property
    def given_name(self) -> str:
        """Unlike `name`, it is the same in any language. Empty if nothing is held."""
        return next((journal.name for journal in self._open.values()), "")

    @property
    def of_desk(self) -> bool:
        return any(journal.is_desk for journal in self._open.values())

    @property
    def keys(self) -> set[str]:
        return {journal.identity.public_key for journal in self._open.values()}

    def hold(self, seq: int, tip: str) -> bool:
        return any(holds(journal, seq, tip) for journal in self._open.values())

    def common_with(self, other: Journal) -> int:
        return max((last_common_seq(journal, other) for journal in self._open.values()), default=0)

    def take(self, segment: Segment) -> bool:
        """False if it follows nothing held here. If it is `Unsound`, its sound start is kept."""
        self._desk.check_alike(segment.table)
        with copies.turn_to_write(self._lock_path):
            self._open_new()
            base, shared = self._best_fit(segment)
            if base is None and (segment.first_seq, segment.previous) != (1, FIRST_PREVIOUS_HASH):
                return False
            identity = base.identity if base else segment.table
            rows, flaw = sound_part(segment, identity)
            if rows[shared:]:
                self._store(base, identity, rows, shared)
                self.added += len(rows) - shared
        if flaw:
            raise Unsound(*flaw)
        return True

    def count_if_pinned(self) -> bool:
        """Bring a table that a manager has since accepted into the totals."""
        if self._is_own or all(path == self._counted_path for path in self._open):
            return False
        with copies.turn_to_write(self._lock_path):
            self._open_new()
            for path, journal in list(self._open.items()):
                if path != self._counted_path and self._is_pinned(journal.identity):
                    return self._count(path, journal)
        return False

    def _count(self, path: Path, journal: Journal) -> bool:
        counted = self._open.get(self._counted_path)
        if counted is None:
            copies.clone(path, self._counted_path)
        elif last_common_seq(counted, journal) < journal.head().seq:
            return False
        self._close()
        # Windows keeps a file that is open elsewhere; the next collection tries again.
        shutil.rmtree(path.parent, ignore_errors=True)
        self._open_new()
        return counted is None

    def _is_pinned(self, identity: JournalOpened) -> bool:
        return self._desk.pinned.get(self._id) == identity.public_key

    def _best_fit(self, segment: Segment) -> tuple[Journal | None, int]:
        """The history that it follows, and how many of its entries that history already has."""
        fits = []
        for journal in self._open.values():
            if journal.hash_at(segment.first_seq - 1) == segment.previous:
                shared = 0
                for row in segment.rows:
                    if journal.hash_at(segment.first_seq + shared) != row.hash:
                        break
                    shared += 1
                # Every journal starts from the same hash, so that alone is no fit.
                if shared or segment.first_seq > 1:
                    at_its_end = journal.head().seq == segment.first_seq + shared - 1
                    fits.append((journal, shared, at_its_end and self._may_extend(journal)))
        best = max(fits, key=lambda fit: fit[1:], default=(None, 0, False))
        return best[0], best[1]

    def _may_extend(self, journal: Journal) -> bool:
        return not (self._is_own and journal.path == self._counted_path)

    def _store(
        self, base: Journal | None, identity: JournalOpened, rows: list[Row], shared: int
    ) -> None:
        first_new, currency = rows[shared], self._desk.currency
        if base and self._may_extend(base) and base.head().seq == first_new.seq - 1:
            if base.path not in self._writable:
                self._writable[base.path] = copies.open_copy(base.path)
            copies.extend_copy(self._writable[base.path], rows[shared:], currency)
            return
        if self._is_pinned(identity) and not self._counted_path.exists() and base is None:
            path = self._counted_path
        else:
            label = f"{self._id}-{first_new.seq:09}-{tip_of(first_new.hash)[:8]}"
            path = self._desk.folder / APART / label / TABLE_JOURNAL
        earlier = (part.rows for part in segments_of(base, 0, rows[0].seq - 1)) if base else ()
        copies.create_copy(path, chain(earlier, [rows]), currency)
        self._open_new()

    def _open_new(self) -> None:
        """Another collector may have added a history, or counted one, since the last look."""
        paths = (self._counted_path, *apart_journals(self._desk.folder, self._id))
        present = [path for path in paths if path.exists()]
        if present != list(self._open):
            self._close()
            for path in present:
                self._open[path] = Journal.read(path)

    def _close(self) -> None:
        # Writers go last, so that they can fold their logs away.
        for journal in (*self._open.values(), *self._writable.values()):
            journal.close()
        self._open, self._writable = {}, {}
