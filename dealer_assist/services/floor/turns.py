"""The server's side of the gate in `authority`: catch up, reserve the hand, then publish."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from dealer_assist.background.threads import Task, in_thread
from dealer_assist.floor.backlog import catch_up
from dealer_assist.floor.histories import CollectingDesk
from dealer_assist.floor.publishing import send_rest
from dealer_assist.floor.server import reservations
from dealer_assist.floor.server.store import ServerStore
from dealer_assist.floor.share import Share
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.queries.records import Records
from dealer_assist.services.station import Station
from dealer_assist.text import _

PATIENCE_SECONDS = 5.0
_Result = TypeVar("_Result")


class Turn:
    """One decision on one hand. All its waits for the server share `PATIENCE_SECONDS`."""

    def __init__(self, station: Station, server: ServerStore, hand: HandRef) -> None:
        self._station, self._hand = station, hand
        self._share, self._server = Share(server), server.connection
        self._patience = PATIENCE_SECONDS
        self._earlier: list[reservations.Reservation] = []
        self._reservation: reservations.Reservation | None = None
        self._last_task: Task[Any] | None = None

    def catch_up(self) -> None:
        """Collect the other desks and the hand's table. The records are opened after this."""
        self._earlier = self._wait_for(self._catch_up)

    def reserve(self, records: Records, next_number: int) -> int:
        """Given the dispute number that this desk would choose, or 0, return the one to use."""
        for other in reservations.unaccounted(self._earlier, records):
            text = _(
                "{desk} is dealing with this hand, and its record has not arrived. Move no chips. "
                "If this lasts a minute, look under Floor."
            )
            raise Refusal("other_desk", text.format(desk=other.terminal))
        turn = self._earlier[-1].turn + 1 if self._earlier else 1
        desk, head = self._station.journal.id, self._station.journal.head()
        last = next_number - 1 if next_number else None

        def make() -> None:
            self._reservation = reservations.reserve(
                self._server, self._hand, turn, desk, head, last
            )

        self._wait_for(make)
        if self._reservation is None:
            text = _("Another desk has just begun on this hand. Move no chips, and look again.")
            raise Refusal("other_desk", text)
        return self._reservation.dispute or 0

    def close(self) -> None:
        """Send the decision. If that fails it still stands, and its reservation guards the hand."""
        head, earlier = self._station.journal.head(), self._last_task

        def finish() -> None:
            # Work that was given up on still has the connection, and may yet make its reservation.
            if earlier:
                earlier.wait()
            try:
                if self._reservation:
                    reservations.end_reservation(self._server, self._reservation, head)
                    send_rest(self._station.journal.path, self._share)
            finally:
                self._share.close()

        with suppress(Refusal):
            self._wait_for(finish)

    def _catch_up(self) -> list[reservations.Reservation]:
        self._share.check_present()
        if not send_rest(self._station.journal.path, self._share):
            text = _(
                "The server holds entries of this desk that are not here, so it cannot rule. "
                "Restore the desk from the server into an empty folder."
            )
            raise Refusal("only_reads", text)
        earlier = reservations.made_on(self._server, self._hand)
        desk = CollectingDesk.load(self._station.folder)
        desks = {*self._share.desk_ids(), *(reservation.desk for reservation in earlier)}
        for journal_id in {*desks, self._hand.journal} - desk.own.keys():
            catch_up(desk, self._share.journal(journal_id))
        return earlier

    def _wait_for(self, work: Callable[[], _Result]) -> _Result:
        began, task = time.monotonic(), in_thread(lambda report: work())
        self._last_task = task
        answered = task.wait(max(self._patience, 0))
        self._patience -= time.monotonic() - began
        if not answered:
            text = _("The server is not answering. Nothing was recorded, so move no chips.")
            raise Refusal("no_share", text)
        try:
            return task.result()
        except Refusal as refusal:
            if refusal.code != "no_share":
                raise
            text = _("{trouble} Nothing was recorded, so move no chips.")
            raise Refusal("no_share", text.format(trouble=refusal.message)) from refusal
