"""Search results as a Qt model, which asks for the next page as it is scrolled."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Cancelled, Progress
from dealer_assist.queries.records import Records
from dealer_assist.queries.search.hands import HandSearch, Hit, HitPage
from dealer_assist.queries.search.meanings import Meanings
from dealer_assist.text import _
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.find.columns import hit_columns
from dealer_assist.ui.jobs import Job
from dealer_assist.ui.widgets.records import ROOT, Index, RecordModel

PATIENCE_SECONDS = 0.05
"""A search that takes longer moves to the background, so that typing is never held up."""


class HitModel(RecordModel[Hit]):
    settled = Signal()
    """A page has come, or is being waited for."""

    def __init__(self, desk: Desk) -> None:
        super().__init__(hit_columns(desk))
        self._desk = desk
        self._rest: HandSearch | None = None
        self._job: Job[HitPage] | None = None
        self.meanings: Meanings | None = None
        self.trouble = ""

    @property
    def searching(self) -> bool:
        return self._job is not None

    def clear(self) -> None:
        self._stop()
        self.meanings, self.trouble = None, ""
        self.set_rows([])

    def start(self, search: HandSearch) -> None:
        """The old rows stay until the new ones are in."""
        self._stop()
        self._fetch(search, self.set_rows)

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        # A view asks on a timer, which may fire after the window has closed.
        return self._rest is not None and not self.searching and not self._desk.closed

    def fetchMore(self, parent: Index = ROOT) -> None:
        if self._rest and self.canFetchMore():
            self._fetch(self._rest, self._append)

    def _stop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self._rest = None

    def _fetch(self, search: HandSearch, take: Callable[[list[Hit]], None]) -> None:
        deadline, folder = time.monotonic() + PATIENCE_SECONDS, self._desk.records.folder

        def until_deadline(done: int, total: int) -> None:
            if time.monotonic() > deadline:
                raise Cancelled

        def in_background(progress: Progress) -> HitPage:
            with Records(folder, salvage=True) as records:
                return search.page(records, progress)

        try:
            self._arrived(take, search.page(self._desk.records, until_deadline))
        except Cancelled:
            self._job = Job(self, in_background, partial(self._arrived, take), self._failed)
            self.settled.emit()

    def _arrived(self, take: Callable[[list[Hit]], None], page: HitPage) -> None:
        self._job, self._rest, self.meanings = None, page.rest, page.meanings
        self.trouble = " ".join(
            _("{table} is left out. {reason}").format(table=table, reason=refusal.message)
            for table, refusal in page.unreadable.items()
        )
        take(page.hits)
        self.settled.emit()

    def _failed(self, refusal: Refusal) -> None:
        self._job, self._rest, self.trouble = None, None, refusal.message
        self.settled.emit()

    def _append(self, hits: list[Hit]) -> None:
        if hits:
            self.beginInsertRows(ROOT, len(self.rows), len(self.rows) + len(hits) - 1)
            self.rows += hits
            self.endInsertRows()
