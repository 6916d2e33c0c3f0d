"""The missing-card check for the deck now on a table. It cannot wait for someone to ask."""

from datetime import date

from dealer_assist.analysis.protection.findings import Finding
from dealer_assist.analysis.protection.observed import Subject, deck_of
from dealer_assist.analysis.protection.reading import seen_rounds
from dealer_assist.analysis.protection.short_deck import DeckWatch
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.table_rounds import TableRounds

# Enough to show a missing card even heads-up, and few enough to read at every refresh.
_RECENT_ROUNDS = 300


def missing_now(table: Journal, day: date) -> list[Finding]:
    """Nothing, unless the table's last deck was in use on `day`."""
    last = "SELECT {} FROM rounds WHERE deck != '' ORDER BY round DESC LIMIT 1"
    if table.value(last.format("day")) != day.isoformat():
        return []
    since = table.value(last.format("round")) - _RECENT_ROUNDS
    rounds = TableRounds(table, f"deck = ({last.format('deck')}) AND round > {since:d}")
    watch = DeckWatch()
    deck: Subject | None = None
    for seen in seen_rounds([rounds], str):
        watch.add(seen)
        deck = deck_of(seen)
    return watch.findings(deck) if deck else []
