"""What the header says."""

from dealer_assist.services.table import Table
from dealer_assist.ui.table.console import Status
from dealer_assist.ui.table.outside import Outside


class StatusBoard:
    def __init__(self, table: Table, outside: Outside) -> None:
        self._table, self._outside = table, outside
        self._shift_and_deck: tuple[str, ...] = ()
        self._next_round = 0
        self.read_journal()

    def read_journal(self) -> None:
        """None of this can change within a round, so routine keys need not wait for it."""
        shift, deck = self._table.shifts.current, self._table.shifts.deck
        self._next_round = self._table.next_number
        self._shift_and_deck = (
            f"Shift {shift.shift}" if shift else "No shift open",
            f"Deck {deck.deck}" if deck else "No deck",
        )

    def status(self) -> Status:
        table, station, link = self._table, self._table.station, self._outside.link
        number = table.log.number if table.log and table.in_round else self._next_round
        dealer = station.user.name if station.user else "Nobody signed in"
        facts = (dealer, *self._shift_and_deck)
        floor = (link.status, link.healthy) if link else ("", True)
        count = len(self._outside.differences)
        return Status(station.journal.name, station.training, number, facts, count, *floor)
