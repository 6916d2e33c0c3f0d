"""A small floor for tests: tables and a desk in one temporary folder, joined by a share."""

import shutil
from contextlib import ExitStack, closing
from dataclasses import replace
from hashlib import sha256

import pytest

from dealer_assist.floor.collecting import collect
from dealer_assist.floor.findings import floor_findings
from dealer_assist.floor.notices import post_notice, read_notice
from dealer_assist.floor.publishing import Publisher
from dealer_assist.floor.share import share_at
from dealer_assist.floor.sources import find_source
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.records import Records
from dealer_assist.rule_files import house_rules
from dealer_assist.services import configure, opening
from dealer_assist.services.floor.tables import accept_waiting
from dealer_assist.services.permissions import Permission
from dealer_assist.services.table import Table
from tests.support import PINS, SETTINGS, live_table, login, play


class Floor:
    """All live. Mara is the manager everywhere, and is signed in at the desk."""

    def __init__(self, root, clock, stack):
        self.root, self.clock, self._stack = root, clock, stack
        self.share = root / "share"
        self.share.mkdir()
        answers = opening.SetUp(SETTINGS, house_rules(), None, "Mara", PINS["Mara"])
        opening.set_up(root / "desk", answers, clock)
        self.desk = self.closing(opening.open_desk_station(root / "desk", clock))
        self.desk.sign_in(login("Mara"), Permission.MANAGE)

    def closing(self, thing):
        return self._stack.enter_context(closing(thing))

    def table(self, name="Table 1", rounds=0, folder=None):
        table = live_table(self.root / (folder or name), self.clock, name)
        self.closing(table.station)
        for _ in range(rounds):
            play(table)
        return table

    def reopen(self, folder):
        table = Table(self.closing(opening.open_table_station(folder, self.clock)))
        table.change_dealer(login("Dana"))
        return table

    def twin(self, table, folder="twin"):
        """The whole data folder copied, key and all: the way to fork a history."""
        copy = self.root / folder
        shutil.copytree(table.station.folder / "keys", copy / "keys")
        with closing(sqlite3.connect(copy / "journal.db")) as connection:
            table.station.journal.connection.backup(connection)
        return self.reopen(copy)

    def use_share(self, station):
        terminal = replace(station.terminal, share_folder=str(self.share))
        configure.save_terminal(station, terminal, login("Mara"))

    def publish(self, table, share=None):
        with closing(
            Publisher(table.station.journal.path, share_at(share or self.share))
        ) as publisher:
            return publisher.poll()

    def play_and_publish(self, table, rounds=1):
        """One file for each round."""
        for _ in range(rounds):
            play(table)
            self.publish(table)

    def collect(self, *paths, accept=True):
        result = collect(self.desk.folder, [find_source(path) for path in paths or [self.share]])
        if accept:
            accept_waiting(self.desk)
        return result

    def notice(self):
        post_notice(share_at(self.share), self.desk.journal, self.desk.journal.key)
        return read_notice(share_at(self.share), self.desk.journal.id)

    def findings(self):
        with Records(self.desk.folder) as records:
            return floor_findings(records, self.clock())

    def troubles(self):
        return [finding.kind.value for finding in self.findings()]

    def counted(self):
        return counted_rounds(self.desk.folder)

    def files(self, share=None):
        return sorted((share or self.share).glob("tables/*/*/*.gz"))

    def copy_of(self, table):
        return self.desk.folder / "floor" / f"{table.station.journal.id}.db"


@pytest.fixture(name="floor")
def floor_fixture(tmp_path, clock):
    with ExitStack() as stack:
        yield Floor(tmp_path, clock, stack)


def counted_rounds(folder):
    """The finished rounds that totals would count, as (table, number)."""
    sql = "SELECT round FROM rounds WHERE status != 'open' ORDER BY round"
    with Records(folder) as records:
        return [(table.name, number) for table in records.tables for (number,) in table.query(sql)]


def numbered(name, last, first=1):
    return [(name, number) for number in range(first, last + 1)]


def contents(path):
    """Every row of a journal, search tables included."""
    with Journal.read(path) as journal:
        names = ("entries", "rounds", "boxes")
        return [list(journal.query(f"SELECT * FROM {name} ORDER BY 1, 2")) for name in names]


def fingerprints(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {str(p.relative_to(folder)): sha256(p.read_bytes()).hexdigest() for p in files}


def edit_payload(path):
    """Change a stake, as someone with the file and an SQL prompt could."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("DROP TRIGGER entries_never_change")
        last = "(SELECT max(seq) FROM entries WHERE type = 'box_staked')"
        change = "payload = replace(payload, '1000', '2000')"
        connection.execute(f"UPDATE entries SET {change} WHERE seq = {last}")
