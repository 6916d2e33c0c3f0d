"""Setting up a terminal from a floor that already exists, so that nothing is typed twice."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path

from dealer_assist.floor.notices import DeskNotice, read_notice, without_replaced
from dealer_assist.floor.server.address import Place, ServerAddress
from dealer_assist.floor.sources import RecordSource, find_source, published_tables, runs_after
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import Clock, system_clock
from dealer_assist.journal.chain import entry_of
from dealer_assist.journal.codec import Event
from dealer_assist.journal.events.floor import DeskRulesSeen, KeyPinned
from dealer_assist.journal.events.house import (
    JournalKind,
    JournalOpened,
    Person,
    RulesSaved,
    SharedEvent,
    TerminalSaved,
)
from dealer_assist.journal.house import House
from dealer_assist.journal.reader import Journal, title_of
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.services.floor.wrong_pins import WrongPins
from dealer_assist.services.opening import begin_journal, check_unused
from dealer_assist.services.permissions import Permission, those_who_may
from dealer_assist.services.station import Credentials
from dealer_assist.services.typed_text import required
from dealer_assist.text import _


@dataclass(frozen=True, slots=True)
class FloorOffer:
    """Staff and rules as a desk has signed them or, where there is no desk yet, a table."""

    origin: JournalOpened
    house: House
    share: Place | None
    tables: list[str]

    @property
    def casino(self) -> str:
        return self.house.settings.casino

    @property
    def training(self) -> bool:
        return self.origin.training

    @property
    def managers(self) -> list[Person]:
        return those_who_may(self.house.people.values(), Permission.MANAGE)

    @property
    def free_name(self) -> str:
        names = (_("Table {number}").format(number=number) for number in count(1))
        return next(name for name in names if not self.has_table(name))

    def has_table(self, name: str) -> bool:
        return name.casefold().split() in (table.casefold().split() for table in self.tables)

    @property
    def signer(self) -> str:
        return title_of(self.origin)

    @property
    def fingerprint(self) -> str:
        return key_fingerprint(self.origin.public_key)


def read_floor(share: Place) -> FloorOffer:
    source = find_source(share)
    offers = [(notice.desk, notice.house) for notice in _notices(source)]
    offers = offers or list(islice(_tables(source), 1))
    # Of several desks, the one that changed something last is the one in use.
    chosen = max(offers, key=lambda offer: offer[1].next_revision(0), default=None)
    if chosen is None:
        text = _("{share} holds no staff and rules that can be read yet.")
        raise Refusal("no_source", text.format(share=share))
    place = source.path.absolute() if isinstance(source.path, Path) else source.path
    shared = place if source.share else None
    return FloorOffer(*chosen, shared, sorted(set(_table_names(source))))


def join_floor(
    folder: Path,
    offer: FloorOffer,
    table: str | None,
    who: Credentials,
    clock: Clock = system_clock,
    *,
    backup_folder: str = "",
) -> None:
    """Begin a table's journal or, if `table` is None, a desk's."""
    check_unused(folder)
    name = None if table is None else required(table, _("Enter the table's name."))
    if name and offer.has_table(name):
        text = _(
            "The floor already has a table called {name}. Choose another name or, to replace "
            "its terminal, restore it from the share folder."
        )
        raise Refusal("name_taken", text.format(name=name))
    manager, wrong_pins = _find_manager(offer, who), WrongPins(folder)
    if not offer.training:
        wrong_pins.check(manager, who.pin, clock())
    sign_ins = wrong_pins.events(offer.house, manager)
    _begin(folder, offer, name, manager.id, clock, backup_folder, sign_ins)
    wrong_pins.forget()


def begin_desk(folder: Path, offer: FloorOffer, clock: Clock = system_clock) -> None:
    """A desk that watches no share. It holds only staff and rules until someone signs in."""
    check_unused(folder)
    _begin(folder, replace(offer, share=None), None, "", clock)


def _begin(
    folder: Path,
    offer: FloorOffer,
    table: str | None,
    actor: str,
    clock: Clock,
    backup_folder: str = "",
    sign_ins: Sequence[Event] = (),
) -> None:
    house, origin, now_ms = offer.house, offer.origin, clock()
    terminal = TerminalSaved(backup_folder=backup_folder, revision=now_ms)
    if isinstance(offer.share, ServerAddress):
        offer.share.keep_login(folder)
        terminal = replace(terminal, server=str(offer.share))
    elif offer.share:
        terminal = replace(terminal, share_folder=str(offer.share))
    events: list[Event] = [*house.events, terminal]
    if table is not None and origin.kind is JournalKind.DESK:
        events.append(KeyPinned(origin.journal, origin.name, origin.public_key))
        events += [DeskRulesSeen(e.text, e.revision) for e in house.events if type(e) is RulesSaved]
    events += sign_ins
    begin_journal(folder, table, events, now_ms, training=offer.training, actor=actor)


def _find_manager(offer: FloorOffer, who: Credentials) -> Person:
    wanted = who.person.strip().casefold()
    manager = next((p for p in offer.managers if wanted in (p.id, p.name.casefold())), None)
    if manager is None:
        text = _("{casino} has no manager called {name!r}.")
        raise Refusal("not_allowed", text.format(casino=offer.casino, name=who.person))
    return manager


def _table_names(source: RecordSource) -> Iterator[str]:
    yield from (identity.name for _published, identity in published_tables(source))
    yield from (notice.own_table for notice in _notices(source) if notice.own_table)
    for path in source.journals:
        with suppress(Refusal), Journal.read(path) as journal:
            if journal.is_table:
                yield journal.name


def _notices(source: RecordSource) -> list[DeskNotice]:
    share = source.share
    found = [read_notice(share, desk) for desk in share.desk_ids()] if share else []
    return without_replaced([notice for notice in found if notice])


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
