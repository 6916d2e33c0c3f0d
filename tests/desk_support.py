"""A desk beside a table, for the desk's tests."""

from contextlib import closing, contextmanager
from typing import NamedTuple

from dealer_assist.data_folder import COLLECTED
from dealer_assist.game import commands as do
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.progress import no_progress
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.services import disputes, opening
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.services.table import Table
from tests.support import deal, login


class DeskSide(NamedTuple):
    table: Table
    station: Station
    records: Records

    def hand(self, number=1, box=1):
        return HandRef(self.table.station.journal.id, number, box)

    def cases(self):
        return Cases(self.records.journals)

    def dispute(self, number=1, box=1, **details):
        details = {"player": "Ann", "claim": "I had a flush", **details}
        return disputes.open_dispute(self.station, self.records, self.hand(number, box), **details)

    def attach(self, number, path, progress=no_progress):
        attaching = disputes.Attaching(self.station, self.records, number, path)
        attaching.record(attaching.copy(progress))

    def become(self, name):
        self.station.sign_in(login(name), Permission.READ)

    def pay_wrongly(self, net, **options):
        """A flush, worth +110.00, for which `net` was paid."""
        deal(self.table, **options)
        self.table.do(do.RecordPayment(1, net))
        return self.table.do(do.Pay())


@contextmanager
def desk_beside(table):
    folder, clock = table.station.folder, table.station.clock
    with opening.open_desk_station(folder, clock) as station, Records(folder) as records:
        if station.training:
            station.sign_in_to_training(Permission.MANAGE)
        else:
            station.sign_in(login("Mara"), Permission.READ)
        yield DeskSide(table, station, records)


def collect(table, folder):
    """Give the desk a copy of the table's journal as it now stands."""
    journal = table.station.journal
    (folder / COLLECTED).mkdir(exist_ok=True)
    with closing(sqlite3.connect(folder / COLLECTED / f"{journal.id}.db")) as copy:
        journal.connection.backup(copy)
