"""One round's entries, with the state that they add up to."""

from collections.abc import Sequence
from typing import NamedTuple

from dealer_assist.game.events import RoundPaid, RoundStarted, Undone
from dealer_assist.game.evolve import evolve
from dealer_assist.game.history import replay
from dealer_assist.game.round import Round
from dealer_assist.journal.chain import Entry
from dealer_assist.journal.events.shifts import DealerChanged


class RoundLog(NamedTuple):
    number: int
    entries: tuple[Entry, ...]
    """Undone entries and later corrections included."""
    state: Round

    @property
    def start(self) -> RoundStarted:
        event = self.entries[0].event
        assert isinstance(event, RoundStarted)
        return event

    @property
    def began_ms(self) -> int:
        """For a round entered later, the time on its sheet if it gave one."""
        late = self.start.late
        return self.entries[0].at_ms if late is None or late.began_ms is None else late.began_ms

    @property
    def payment(self) -> Entry | None:
        return next((e for e in reversed(self.entries) if type(e.event) is RoundPaid), None)

    @property
    def dealers(self) -> tuple[str, ...]:
        """Everyone who dealt or entered it up to payment, in order."""
        people: dict[str, None] = {}
        for entry in self.entries:
            if type(entry.event) is DealerChanged:
                people[entry.event.incoming] = None
            else:
                people[entry.actor] = None
            if type(entry.event) is RoundPaid:
                break
        return tuple(people)

    def extended(self, entries: Sequence[Entry]) -> "RoundLog":
        everything = (*self.entries, *entries)
        state = self.state
        for entry in entries:
            if type(entry.event) is Undone:
                return RoundLog(self.number, everything, replay(state.rules, everything))
            state = evolve(state, entry.event)
        return RoundLog(self.number, everything, state)
