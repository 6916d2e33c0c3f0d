"""Checking the file around the entries, and reading rows that may hold anything."""

from typing import Any

from dealer_assist.integrity.findings import MOST_FINDINGS, Findings, Kind
from dealer_assist.journal.chain import Row
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.faults import Unreadable
from dealer_assist.journal.reader import ROW_COLUMNS, Journal, Parameters
from dealer_assist.journal.schema import definitions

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


def raw_rows(journal: Journal, where: str, parameters: Parameters, order: str = "seq") -> list[Row]:
    sql = f"SELECT {ROW_COLUMNS} FROM entries WHERE {where} ORDER BY {order}"
    return list(map(Row._make, raw_query(journal, sql, parameters)))


def check_definitions(journal: Journal, findings: Findings) -> bool:
    """Check the tables and append-only triggers. Say whether the search tables can be compared."""
    stored = {name: (kind, sql) for name, kind, sql in raw_query(journal, _DEFINITIONS)}
    as_made = {
        name: (kind, sql)
        for name, (kind, _, sql) in definitions(journal.format).items()
        if kind != "index"
    }
    altered = [name for name, made in as_made.items() if stored.get(name) != made]
    if guards := [name for name in altered if as_made[name][0] == "trigger"]:
        names = ", ".join(guards)
        findings.add(Kind.FILE, f"The append-only triggers were removed or changed: {names}.")
    for name, (kind, _) in stored.items():
        if kind == "trigger" and name not in as_made:
            findings.add(Kind.FILE, f"A trigger was added: {name!r:.40}.")
    if "entries" not in stored:
        findings.add(Kind.FILE, "The table 'entries' was replaced.")
    tables = [name for name in _SEARCH_TABLES if name in altered]
    for name in tables:
        findings.add(Kind.SEARCH, f"The search table '{name}' is missing or was redefined.")
    return not tables


def check_pages(journal: Journal, search_tables: bool) -> Findings:
    """What only a pass over the whole file shows. A false index could hide a correction."""
    findings = Findings()
    try:
        with journal.snapshot():
            [(verdict,), *_] = raw_query(journal, "PRAGMA integrity_check(1)")
            if verdict != "ok":
                cause = ascii(verdict.splitlines()[-1])[1:-1]
                findings.add(Kind.FILE, f"SQLite finds the file damaged: {cause:.120}.")
            for table in _SEARCH_TABLES if search_tables else ():
                _check_for_extra_rows(journal, table, findings)
    except Unreadable as unreadable:
        findings.add(Kind.FILE, f"The file is damaged: {unreadable.cause}.")
    return findings


def _check_for_extra_rows(journal: Journal, table: str, findings: Findings) -> None:
    sql = (
        f"SELECT round FROM (SELECT DISTINCT round FROM {table}) AS listed WHERE NOT EXISTS "
        f"(SELECT 1 FROM entries WHERE entries.round = listed.round) LIMIT {MOST_FINDINGS}"
    )
    for (number,) in raw_query(journal, sql):
        message = (
            f"The search table '{table}' lists a round that has no entries: "
            "the row was added, or the entries were removed."
        )
        findings.add(Kind.SEARCH, message, None, number)
