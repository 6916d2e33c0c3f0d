"""Every journal in a data folder, open for reading."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Self

from dealer_assist.data_folder import MANIFEST, collected_journals, own_journals, restored_marker
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.house import House
from dealer_assist.journal.reader import Journal
from dealer_assist.text import _


def no_records(folder: Path) -> Refusal:
    advice = _("Name the data folder with --data.")
    if backups := sorted(path.parent for path in folder.glob(f"backup-*/{MANIFEST}")):
        advice = _("It holds backups. Name one with --data, such as the newest, {path}.").format(
            path=backups[-1]
        )
    return Refusal(
        "no_journal",
        _("There are no records in {folder}. {advice}").format(folder=folder, advice=advice),
    )


def journal_among(journals: Iterable[Journal], journal_id: str) -> Journal:
    for journal in journals:
        if journal.id == journal_id:
            return journal
    raise Refusal("no_such_table", _("That table's records are not in this folder."))


class Records:
    """Use one from one thread at a time: work in the background opens its own."""

    def __init__(self, folder: Path, *, salvage: bool = False, only_reader: bool = False) -> None:
        """With `salvage`, a damaged journal gives its sound part, and its `damage` says so."""
        self.folder = folder
        self._salvage, self.only_reader = salvage, only_reader
        self._restored: list[Journal] = []
        self.own: list[Journal] = []
        self.journals: list[Journal] = []
        self.unreadable: dict[Path, Refusal] = {}
        """Journals that would not open. Whatever shows figures must say that these are missing."""
        self.refresh()

    def refresh(self) -> None:
        """Take in newly collected tables, and changes of staff and rules."""
        self._drop_succeeded()
        own, known = own_journals(self.folder), {journal.path for journal in self.journals}
        if not own:
            raise no_records(self.folder)
        self.unreadable = {}
        for path in (*own, *collected_journals(self.folder)):
            if path not in known:
                self._open(path, is_own=path in own)
        if not self.own:
            self.close()
            raise self.unreadable[own[0]]
        self.house = House.load(*self.own)
        """For names use `name_of`, which also knows people added at other tables."""
        self._everyone: House | None = None

    def _open(self, path: Path, *, is_own: bool) -> None:
        try:
            journal = Journal.read(path, salvage=self._salvage, only_reader=self.only_reader)
        except Refusal as refusal:
            self.unreadable[path] = refusal
            return
        if self.own and journal.identity.training != self.training:
            journal.close()
            self.unreadable[path] = Refusal("mixed", _("Training and live records never mix."))
            return
        if any(other.id == journal.id for other in self.journals):
            # A restored journal is in both places for a moment, and must count once.
            journal.close()
            return
        self.journals.append(journal)
        if is_own:
            self.own.append(journal)
            self.own.sort(key=lambda own: own.is_desk)
            if restored_marker(path).exists():
                self._restored.append(journal)

    def _drop_succeeded(self) -> None:
        """A restored journal's file becomes its successor's, and must then be opened afresh."""
        for journal in [j for j in self._restored if not restored_marker(j.path).exists()]:
            for group in (self._restored, self.own, self.journals):
                group.remove(journal)
            journal.close()

    def close(self) -> None:
        for journal in self.journals:
            journal.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        with ExitStack() as stack:
            for journal in self.journals:
                stack.enter_context(journal.snapshot())
            yield

    @property
    def training(self) -> bool:
        return self.own[0].identity.training

    @property
    def tables(self) -> list[Journal]:
        """A table whose terminal was replaced has several journals, all with its name."""
        tables = [j for j in self.journals if j.is_table]
        return sorted(tables, key=lambda table: (table.name, table.identity.first_round))

    @property
    def people(self) -> dict[str, str]:
        """Names by id, of everyone whom any journal knows."""
        if self._everyone is None:
            self._everyone = House.load(*self.journals)
        return {person.id: person.name for person in self._everyone.people.values()}

    def name_of(self, person_id: str) -> str:
        if person_id in self.house.people or not person_id:
            return self.house.name_of(person_id)
        return self.people.get(person_id, person_id)

    def journal(self, journal_id: str) -> Journal:
        return journal_among(self.journals, journal_id)

    def tables_named(self, name: str | None) -> list[Journal]:
        """The journals of one table, by its name or a journal's id; or all of them."""
        if name is None:
            return self.tables
        wanted = name.strip().casefold()
        found = [t for t in self.tables if wanted in (t.name.casefold(), t.id, t.id[:8])]
        if not found:
            names = ", ".join(dict.fromkeys(table.name for table in self.tables))
            text = (
                _("There is no table {name}. The tables are: {names}.")
                if names
                else _("There is no table {name}. No table's records have been collected.")
            )
            raise Refusal("no_such_table", text.format(name=repr(name), names=names))
        return found

    def table_of_round(self, number: int, name: str | None = None) -> Journal:
        """With no name: this machine's own table, or else the only one."""
        own = next((table for table in self.tables if table in self.own), None)
        tables = self.tables_named(own.name if name is None and own else name)
        names = list(dict.fromkeys(table.name for table in tables))
        if not names:
            raise Refusal("which_table", _("No table's records have been collected."))
        if len(names) > 1:
            text = _("Name the table with --table: {names}.")
            raise Refusal("which_table", text.format(names=", ".join(names)))
        holders = [t for t in tables if t.identity.first_round <= number <= t.last_round()]
        if name is None and own and own in holders:
            return own
        if len(holders) > 1:
            ids = ", ".join(holder.id[:8] for holder in holders)
            raise Refusal(
                "which_table",
                _(
                    "{table} has more than one round {number}. Find the hand at the desk, or give"
                    " one of these to --table: {ids}."
                ).format(table=names[0], number=number, ids=ids),
            )
        return (holders or tables)[-1]
