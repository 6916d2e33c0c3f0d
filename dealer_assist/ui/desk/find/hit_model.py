"""Search results as a Qt model, which asks for the next page as it is scrolled."""

import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal

from dealer_assist.game.cards import Card, cards_label
from dealer_assist.game.ranking import Hand
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.index import Flag
from dealer_assist.progress import Cancelled, Progress
from dealer_assist.queries.records import Records
from dealer_assist.queries.search.finding import Page, Search
from dealer_assist.queries.search.query import FLAG_LABELS, Hit, Match
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.jobs import Job
from dealer_assist.ui.widgets.record_table import ROOT, Column, Index, Rows

PATIENCE_SECONDS = 0.05
"""A search that takes longer moves to the background, so that typing is never held up."""
_YEAR_OBVIOUS_MS = 180 * 24 * 60 * 60_000


class HitModel(Rows[Hit]):
    settled = Signal()
    """A page has come, or is now being waited for."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        super().__init__(self._columns())
        self._rest: Search | None = None
        self._job: Job[Page] | None = None
        self._searched_ms = 0
        self.trouble = ""

    @property
    def searching(self) -> bool:
        return self._job is not None

    def start(self, search: Search, *, keep_rows: bool = False) -> None:
        """With `keep_rows`, the old results stay on screen until the new ones are in."""
        if self._job:
            self._job.cancel()
        self._job = self._rest = None
        self._searched_ms = self._desk.station.clock()
        self._fetch(search, self._first_page, clear=not keep_rows)

    def canFetchMore(self, parent: Index = ROOT) -> bool:
        # A view asks on a timer, which may fire after the window has closed.
        return self._rest is not None and not self.searching and not self._desk.closed

    def fetchMore(self, parent: Index = ROOT) -> None:
        if self._rest and self.canFetchMore():
            self._fetch(self._rest, self._next_page, clear=False)

    def _fetch(self, search: Search, take: Callable[[list[Hit]], None], *, clear: bool) -> None:
        deadline, folder = time.monotonic() + PATIENCE_SECONDS, self._desk.records.folder

        def until_deadline(done: int, total: int) -> None:
            if time.monotonic() > deadline:
                raise Cancelled

        def in_background(progress: Progress) -> Page:
            with Records(folder, salvage=True) as records:
                return search.page(records, progress)

        try:
            self._arrived(take, search.page(self._desk.records, until_deadline))
        except Cancelled:
            self._job = Job(self, in_background, partial(self._arrived, take), self._failed)
            if clear:
                self.set_rows([])
            self.settled.emit()

    def _arrived(self, take: Callable[[list[Hit]], None], page: Page) -> None:
        self._job, self._rest = None, page.rest
        self.trouble = " ".join(
            f"{name} is left out. {why}" for name, why in page.unreadable.items()
        )
        take(page.hits)
        self.settled.emit()

    def _failed(self, refusal: Refusal) -> None:
        self._job, self._rest, self.trouble = None, None, refusal.message
        self.settled.emit()

    def _first_page(self, hits: list[Hit]) -> None:
        self.set_rows(hits)

    def _next_page(self, hits: list[Hit]) -> None:
        if hits:
            self.beginInsertRows(ROOT, len(self.rows), len(self.rows) + len(hits) - 1)
            self.rows += hits
            self.endInsertRows()

    def _columns(self) -> list[Column[Hit]]:
        name_of = self._desk.records.name_of
        plain = partial(Column[Hit], colour=lambda hit: "" if hit.match is Match.EXACT else "muted")
        return [
            plain("Began", 132, self._began),
            plain("Table", 72, lambda hit: hit.table),
            plain("Round", 66, lambda hit: str(hit.round.round), right=True),
            plain("Box", 44, lambda hit: str(hit.box.box) if hit.box else "", right=True),
            plain("Player", 116, lambda hit: hit.box.player if hit.box else ""),
            _cards_column("Cards", lambda hit: hit.box.cards if hit.box else "", _no_cards),
            plain("Hand", 112, _hand),
            _cards_column("Dealer's cards", lambda hit: hit.round.dealer_cards, lambda hit: ""),
            plain("Net paid", 86, _net, right=True),
            plain("Dealer", 104, lambda hit: name_of(hit.round.dealer)),
            Column("Notes", 0, self._notes, colour=lambda hit: "warning"),
        ]

    def _began(self, hit: Hit) -> str:
        moment = self._desk.records.house.calendar.local(hit.round.began_ms)
        recent = self._searched_ms - hit.round.began_ms < _YEAR_OBVIOUS_MS
        return f"{moment:%d %b %H:%M:%S}" if recent else f"{moment:%Y-%m-%d %H:%M}"

    def _notes(self, hit: Hit) -> str:
        flags = hit.box.flags | hit.round.flags & Flag.ENTERED_LATER if hit.box else hit.round.flags
        notes = []
        if hit.box:
            hand = HandRef(hit.journal, hit.round.round, hit.box.box)
            notes = [f"Dispute {d.number}" for d in self._desk.cases.disputes_of(hand)]
        if not notes and hit.round.flags & Flag.DISPUTED:
            notes = ["Flagged" if flags & Flag.DISPUTED else "Round flagged"]
        shown = flags & ~(Flag.DISPUTED | Flag.APPROVED)
        return ", ".join([*notes, *(name for flag, name in FLAG_LABELS.items() if shown & flag)])


def _cards_column(
    title: str, cards: Callable[[Hit], str], otherwise: Callable[[Hit], str]
) -> Column[Hit]:
    def text(hit: Hit) -> str:
        return cards_label(map(Card, cards(hit).split())) or otherwise(hit)

    return Column(title, 150, text, colour=lambda hit: "muted", cards=cards)


def _no_cards(hit: Hit) -> str:
    return "not shown" if hit.box else ""


def _hand(hit: Hit) -> str:
    if hit.box is None:
        return "In play" if hit.round.status == "open" else "Void"
    if hit.box.outcome == Outcome.FOLD:
        return "Folded"
    return Hand(hit.box.hand).label if hit.box.hand else Outcome(hit.box.outcome).label


def _net(hit: Hit) -> str:
    return hit.currency.column(hit.box.paid, signed=True) if hit.box else ""
