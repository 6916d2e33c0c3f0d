"""Checking the file around the entries, and reading rows that may hold anything."""

from collections.abc import Iterator
from typing import Any

from dealer_assist.integrity.result import MOST_FINDINGS, Finding, Kind
from dealer_assist.journal.chain import Row
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.faults import Unreadable
from dealer_assist.journal.reader import ROW_COLUMNS, Journal, Parameters
from dealer_assist.journal.schema import definitions
from dealer_assist.text import _

_SEARCH_TABLES = ("rounds", "boxes")
_DEFINITIONS = "SELECT name, type, sql FROM sqlite_master WHERE type IN ('table', 'trigger')"


def raw_query(journal: Journal, sql: str, parameters: Parameters = ()) -> list[Any]:
    """Text that is not UTF-8 comes back with lone surrogates, which no hash accepts."""
    try:
        return journal.connection.execute(sql, parameters).fetchall()
    except (sqlite3.DatabaseError, UnicodeDecodeError, MemoryError):
        journal.connection.text_factory = lambda data: data.decode(errors="surrogateescape")
    try:
        return list(journal.query(sql, parameters))
    finally:
        journal.connection.text_factory = str


def raw_values(journal: Journal, sql: str, parameters: Parameters = ()) -> list[Any]:
    return [row[0] for row in raw_query(journal, sql, parameters)]


def raw_value(journal: Journal, sql: str, parameters: Parameters = ()) -> Any:
    return next(iter(raw_values(journal, sql, parameters)), None)


def raw_rows(journal: Journal, where: str, parameters: Parameters, order: str = "seq") -> list[Row]:
    sql = f"SELECT {ROW_COLUMNS} FROM entries WHERE {where} ORDER BY {order}"
    return list(map(Row._make, raw_query(journal, sql, parameters)))


def head_of(journal: Journal) -> Row:
    rows = raw_rows(journal, "1", (), "seq DESC LIMIT 1")
    if not rows or type(rows[0].seq) is not int:
        raise Unreadable(
            _("The last entry of {file} cannot be found.").format(file=journal.path.name)
        )
    return rows[0]


def damaged_file(cause: str) -> Finding:
    return Finding(Kind.FILE, _("The file is damaged. {cause}").format(cause=cause))


def altered_definitions(journal: Journal) -> Iterator[Finding]:
    """Of the tables and the append-only triggers."""
    stored = {name: (kind, sql) for name, kind, sql in raw_query(journal, _DEFINITIONS)}
    as_made = {
        name: (kind, sql) for name, (kind, _table, sql) in definitions(journal.format).items()
    }
    altered = {name: made[0] for name, made in as_made.items() if stored.get(name) != made}
    if guards := ", ".join(name for name, kind in altered.items() if kind == "trigger"):
        yield Finding(
            Kind.FILE,
            _("The append-only triggers were removed or changed: {guards}.").format(guards=guards),
        )
    for name, (kind, _sql) in stored.items():
        if kind == "trigger" and name not in as_made:
            yield Finding(Kind.FILE, _("A trigger was added: {name}.").format(name=f"{name!r:.40}"))
    if "entries" not in stored:
        yield Finding(Kind.FILE, _("The table 'entries' was replaced."))
    for name in _SEARCH_TABLES:
        if name in altered:
            yield Finding(
                Kind.SEARCH,
                _("The search table '{name}' is missing or was redefined.").format(name=name),
            )


def damaged_pages(journal: Journal, search_tables: bool) -> list[Finding]:
    """What only a pass over the whole file shows. A false index could hide a correction."""
    found = []
    try:
        with journal.snapshot():
            if (verdict := raw_value(journal, "PRAGMA integrity_check(1)")) != "ok":
                cause = ascii(verdict.splitlines()[-1])[1:-1]
                found.append(
                    Finding(
                        Kind.FILE,
                        _("SQLite finds the file damaged: {cause}.").format(cause=f"{cause:.120}"),
                    )
                )
            for table in _SEARCH_TABLES if search_tables else ():
                found += _extra_rows(journal, table)
    except Unreadable as unreadable:
        found.append(damaged_file(unreadable.cause))
    return found


def _extra_rows(journal: Journal, table: str) -> list[Finding]:
    sql = (
        f"SELECT round FROM (SELECT DISTINCT round FROM {table}) AS listed WHERE NOT EXISTS "
        f"(SELECT 1 FROM entries WHERE entries.round = listed.round) LIMIT {MOST_FINDINGS}"
    )
    message = _(
        "The search table '{table}' lists a round that has no entries: the row was "
        "added, or the entries were removed."
    ).format(table=table)
    return [Finding(Kind.SEARCH, message, None, number) for number in raw_values(journal, sql)]
