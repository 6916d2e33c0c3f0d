"""The missing-card check for the deck now on a table. It cannot wait for someone to ask."""

from datetime import date

from dealer_assist.analysis.protection.findings import ProtectionFinding
from dealer_assist.analysis.protection.observed import deck_of
from dealer_assist.analysis.protection.reading import seen_rounds
from dealer_assist.analysis.protection.short_deck import DeckWatch
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.rounds import last_round_with_a_deck
from dealer_assist.queries.table_rounds import TableRounds

# Enough to show a missing card even heads-up, and few enough to read at every refresh.
_RECENT_ROUNDS = 300


def missing_now(table: Journal, day: date) -> list[ProtectionFinding]:
    """Nothing, unless the table's last deck was in use on `day`."""
    last = last_round_with_a_deck(table)
    if last is None or last.day != day.isoformat():
        return []
    rounds = TableRounds.of_deck(table, last.deck, after_round=last.round - _RECENT_ROUNDS)
    watch, dealt = DeckWatch(), list(seen_rounds([rounds], str))
    for seen in dealt:
        watch.add(seen)
    return watch.findings(deck_of(dealt[-1])) if dealt else []
