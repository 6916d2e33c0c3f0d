"""The rules of each table, as far as the desk knows them."""

from collections.abc import Iterable
from typing import NamedTuple

from dealer_assist.game.rules import Rules
from dealer_assist.journal.events.floor import DeskRulesSeen, TableRulesSet
from dealer_assist.journal.house import House
from dealer_assist.journal.reader import Journal, stored_rules
from dealer_assist.queries.records import Records


class TableRules(NamedTuple):
    rules: Rules
    on_their_way: bool
    """The desk set them, and has not heard that the table took them."""


def set_for_tables(journals: Iterable[Journal]) -> dict[str, TableRulesSet]:
    """The latest for each table, by its name."""
    desks = (journal for journal in journals if journal.is_desk)
    found = (event for desk in desks for event in desk.events(TableRulesSet))
    return {event.table: event for event in sorted(found, key=lambda event: event.revision)}


def tables_apart(records: Records) -> dict[str, Journal]:
    """Each table's newest journal. A table on the desk's own machine shares the desk's rules."""
    newest = {table.name: table for table in records.tables}
    return {name: table for name, table in newest.items() if table not in records.own}


def table_rules(records: Records, name: str) -> TableRules:
    journal, sent = tables_apart(records)[name], set_for_tables(records.journals).get(name)
    seen = journal.last(DeskRulesSeen)
    if sent and sent.revision > (seen.table_revision if seen else 0):
        return TableRules(stored_rules(sent.text), on_their_way=True)
    return TableRules(House.load(journal).rules, on_their_way=False)
