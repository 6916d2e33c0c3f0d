"""What a floor that already exists offers a new terminal, so that nothing is typed twice."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from dealer_assist.floor.notices import read_notice, without_replaced
from dealer_assist.floor.sources import RecordSource, find_source, published_tables, runs_after
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.chain import entry_of
from dealer_assist.journal.events.house import (
    JournalOpened,
    SharedEvent,
)
from dealer_assist.journal.house import House
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import key_fingerprint


@dataclass(frozen=True, slots=True)
class FloorOffer:
    """Staff and rules as a desk has signed them or, where there is no desk yet, a table."""

    origin: JournalOpened
    house: House
    share: Path | None
    tables: list[str]

    @property
    def casino(self) -> str:
        return self.house.settings.casino

    @property
    def training(self) -> bool:
        return self.origin.training

    @property
    def signer(self) -> str:
        return self.origin.name

    @property
    def fingerprint(self) -> str:
        return key_fingerprint(self.origin.public_key)


def read_floor(share: Path) -> FloorOffer:
    source = find_source(share)
    offers = list(_desks(source)) or list(islice(_tables(source), 1))
    # Of several desks, the one that changed something last is the one in use.
    chosen = max(offers, key=lambda offer: offer[1].next_revision(0), default=None)
    if chosen is None:
        raise Refusal("no_source", f"{share} holds no staff and rules that can be read yet.")
    names = sorted({identity.name for _published, identity in published_tables(source)})
    return FloorOffer(*chosen, source.path.absolute() if source.share else None, names)


def _desks(source: RecordSource) -> Iterator[tuple[JournalOpened, House]]:
    if source.share:
        found = (read_notice(source.share, desk) for desk in source.share.desk_ids())
        for notice in without_replaced([notice for notice in found if notice]):
            yield notice.desk, notice.house


def _tables(source: RecordSource) -> Iterator[tuple[JournalOpened, House]]:
    for path in source.journals:
        with Journal.read(path) as journal:
            offer = journal.identity, House.load(journal)
        yield offer
    for published, identity in published_tables(source):
        with suppress(Refusal):
            rows = (row for run in runs_after(published, identity) for row in run)
            events = (entry_of(row).event for row in rows if row.round is None)
            yield identity, House(event for event in events if isinstance(event, SharedEvent))
