"""At the desk: collecting tables' records, accepting their keys, and reviewing findings."""

from collections.abc import Sequence

from dealer_assist.floor.collecting import CollectResult, collect, count_accepted
from dealer_assist.floor.findings import FloorFinding, all_findings
from dealer_assist.floor.server.address import Place
from dealer_assist.floor.sources import find_source
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.copies import other_currency
from dealer_assist.journal.events.floor import FindingReviewed, KeyPinned
from dealer_assist.journal.house import House
from dealer_assist.journal.lineage import pinned_keys
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.records import Records
from dealer_assist.queries.table_histories import (
    FloorTable,
    HistoryState,
    floor_desks,
    floor_tables,
)
from dealer_assist.services.opening import is_made_up_name
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.services.typed_text import LONGEST_NOTE, required
from dealer_assist.text import _
from dealer_assist.text.language import ENGLISH, speaking


def collect_from(
    station: Station, paths: Sequence[Place], progress: Progress = no_progress
) -> CollectResult:
    """It does not use the station's journal, so it may run on another thread."""
    station.require(Permission.RECORD)
    return collect(station.folder, [find_source(path) for path in paths], progress)


def accept_table(station: Station, table: FloorTable, who: Credentials | None = None) -> None:
    """Pin its key. `count_accepted`, which can take a while, then brings it into the totals."""
    manager = station.require(Permission.MANAGE, who)
    key = table.identity.public_key
    pinned = pinned_keys(station.journal).get(table.id)
    if not table.acceptable or pinned not in (None, key):
        text = _("{table} already has a history that is counted.")
        raise Refusal("not_waiting", text.format(table=table.name))
    with Journal.read(table.path) as journal:
        theirs, ours = House.load(journal).rules.currency, station.house.rules.currency
    if theirs != ours:
        raise other_currency(table.name, theirs, ours)
    if pinned is None:
        # What a desk is called depends on the language.
        with speaking(ENGLISH):
            pin = KeyPinned(table.id, table.name, key)
        station.record(pin, by=manager)


def accept_waiting(station: Station) -> tuple[list[FloorTable], list[Refusal]]:
    """Accept every new table or desk whose name is not taken. Return them, and any refusals."""
    station.require(Permission.MANAGE)
    accepted: list[FloorTable] = []
    refusals: list[Refusal] = []
    tried: set[str] = set()
    while True:
        # Accepting one table can make the next a namesake.
        with Records(station.folder) as records:
            waiting = [
                t for t in (*floor_tables(records), *floor_desks(records)) if _is_plainly_new(t)
            ]
        table = next((table for table in waiting if table.id not in tried), None)
        if table is None:
            return accepted, refusals
        tried.add(table.id)
        try:
            accept_table(station, table)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            accepted.append(table)
            count_accepted(station.folder)


def _is_plainly_new(table: FloorTable) -> bool:
    # Nobody chose the name of a one-click training table, so sharing it means nothing.
    unnamed = table.identity.training and is_made_up_name(table.name)
    return table.state is HistoryState.WAITING or (unnamed and table.state is HistoryState.NAMESAKE)


def review_finding(
    station: Station, finding: FloorFinding, note: str, who: Credentials | None = None
) -> None:
    """It stays on the Floor page with the note, and no longer asks for attention."""
    note = required(note, _("Enter what was found."), LONGEST_NOTE)
    manager = station.require(Permission.MANAGE, who)
    with speaking(ENGLISH), Records(station.folder) as records:
        english = {found.key: found.text for found in all_findings(records, station.clock())}
    station.record(FindingReviewed(finding.key, english.get(finding.key, ""), note), by=manager)
