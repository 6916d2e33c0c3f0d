"""Finding a hand from whatever the player remembers."""

from collections import Counter
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QLabel, QLineEdit, QSizePolicy, QWidget

from dealer_assist.queries.search.finding import Finder
from dealer_assist.queries.search.query import Hit, Match, Query, Window
from dealer_assist.queries.search.words import LONGEST_LINE, read_words
from dealer_assist.statements.overview import last_play_ms
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.find.filters import Filters
from dealer_assist.ui.desk.find.hit_model import HitModel
from dealer_assist.ui.widgets.desk_parts import Line, column
from dealer_assist.ui.widgets.fields import row
from dealer_assist.ui.widgets.parts import button, label
from dealer_assist.ui.widgets.record_table import RowsView
from dealer_assist.ui.widgets.theme import set_role

EXAMPLE = "box 4, twenty minutes ago, flush"
_LONGEST_CHIP = 46
_STALE_TRAINING_MS = 60 * 60_000


class FindPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._finder = desk, Finder(desk.records)
        self._query = Query()
        self._wanted: object = None
        self._behind = False
        self._chips: list[QLabel] = []
        self._chip_row = QHBoxLayout()
        self.line, self.filters = QLineEdit(), Filters(desk)
        self.unshown = QCheckBox("Include hands that were not shown")
        self.model = HitModel(desk)
        self.view = RowsView(self.model, "Hands found")
        self.summary = Line("muted")
        self.open = button("Replay this hand", self.view.open_current, "primary")
        self._lay_out()
        self.setFocusProxy(self.line)
        for signal in (self.line.textChanged, self.filters.changed, self.unshown.toggled):
            signal.connect(self.search)
        self.line.returnPressed.connect(self.view.open_current)
        self.model.settled.connect(self._settled)
        self.view.opened.connect(lambda hit: desk.hand_wanted.emit(*hit.key))
        self.view.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.search()

    def _lay_out(self) -> None:
        set_role(self.line, "search")
        self.line.setPlaceholderText(f"Type what you know, such as: {EXAMPLE}")
        self.line.setAccessibleName("Search")
        self.line.setMaxLength(LONGEST_LINE)
        reading = QWidget()
        reading.setLayout(self._chip_row)
        reading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        reading.setFixedHeight(26)
        self._chip_row.setContentsMargins(0, 0, 0, 0)
        self._chip_row.addWidget(label("Looking for", "muted"))
        self._chip_row.addStretch()
        top, foot = QHBoxLayout(), QHBoxLayout()
        top.setSpacing(14)
        top.addWidget(label("Find", "title"))
        top.addWidget(self.line, 1)
        top.addWidget(button("Clear", self.clear))
        foot.addWidget(self.summary, 1)
        foot.addWidget(row(self.unshown, self.open))
        layout = column(self)
        layout.addLayout(top)
        layout.addWidget(self.filters)
        layout.addWidget(reading)
        layout.addWidget(self.view, 1)
        layout.addLayout(foot)

    @property
    def reading(self) -> list[str]:
        return [chip.text() for chip in self._chips if not chip.isHidden()]

    def clear(self) -> None:
        with QSignalBlocker(self.line):
            self.line.clear()
        self.filters.clear()
        self.search()
        self.line.setFocus()

    def search(self) -> None:
        now_ms, remarks = self._desk.station.clock(), []
        last_ms = last_play_ms(self._desk.records) if self._desk.records.training else None
        # In last week's demo, "twenty minutes ago" would never find anything.
        stale = last_ms is not None and now_ms - last_ms > _STALE_TRAINING_MS
        now_ms = last_ms if last_ms and stale else now_ms
        query, unread = read_words(self.line.text(), self._finder, now_ms)
        query, unread_too = self.filters.applied_to(query, now_ms)
        self._query = replace(query, unshown=self.unshown.isChecked())
        if stale and (query.window or query.day):
            remarks.append("Counted from the last training round")
        if unread or unread_too:
            remarks.append(f"Not understood: {' '.join([*unread, *unread_too])}")
        words = query.in_words(self._desk.records.house.calendar, self._desk.currency)
        self._show_reading(words or ["Every hand, the newest first"], remarks)
        self.unshown.setVisible(bool(query.hand or query.cards or query.ranks) and not query.window)
        self._wanted = None
        self._run(keep_rows=False)

    def refresh(self) -> None:
        """Take in new hands, unless that would pull the list from under someone reading it."""
        self._finder.catch_up()
        self.filters.refresh()
        self._behind = self.view.verticalScrollBar().value() > 0 or self.model.searching
        if self._behind:
            return
        window, current = self._query.window, self.view.current
        if window and window.around_ms == window.last_ms:
            now_ms = max(self._desk.station.clock(), window.last_ms)
            self._query = replace(self._query, window=Window(window.first_ms, now_ms, now_ms))
        self._wanted = current.key if current else None
        self._run(keep_rows=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down choose a hand without leaving the search line."""
        steps = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}
        if event.key() in steps:
            self.view.choose(self.view.currentIndex().row() + steps[event.key()])
        else:
            super().keyPressEvent(event)

    def _run(self, *, keep_rows: bool) -> None:
        self._behind = False
        disputes = self._desk.cases.disputes.values() if self._query.flag else ()
        search = self._finder.search(self._query, [dispute.hand for dispute in disputes])
        self.model.start(search, keep_rows=keep_rows)

    def _scrolled(self, position: int) -> None:
        if self._behind and not position:
            self.refresh()

    def _settled(self) -> None:
        model = self.model
        if self.view.current is None:
            keys = [hit.key for hit in model.rows] if self._wanted else []
            self.view.choose(keys.index(self._wanted) if self._wanted in keys else 0)
        self.open.setEnabled(bool(model.rows))
        self.view.say_when_empty("Searching…" if model.searching else self._nothing_found())
        trouble = model.trouble
        self.summary.say(trouble or ("Searching…" if model.searching else self._count(model.rows)))
        if self.summary.property("role") != (role := "error" if trouble else "muted"):
            set_role(self.summary, role)

    def _nothing_found(self) -> str:
        if self._query == Query():
            return "No hand has been recorded yet."
        if not self.unshown.isHidden() and not self._query.unshown:
            return (
                "No hand matches. Folded hands are seldom seen: add a time, or tick the box below."
            )
        return "No hand matches. Try a wider time, or fewer words."

    def _count(self, hits: list[Hit]) -> str:
        if self._query.window is None:
            more = ", and more as you scroll" if self.model.canFetchMore() else ""
            return f"{len(hits):,} {'hand' if len(hits) == 1 else 'hands'}{more}."
        counts = Counter(hit.match for hit in hits)
        others = [
            f"{counts[match]:,} {words}"
            for match, words in (
                (Match.POSSIBLE, "where the record does not say"),
                (Match.OTHERWISE, "recorded otherwise"),
            )
            if counts[match]
        ]
        greyed = f" Then, in grey: {' and '.join(others)}." if others else ""
        exact = counts[Match.EXACT]
        if others and not exact:
            return f"None is recorded just so. In grey, the nearest first: {' and '.join(others)}."
        return (
            f"{exact:,} {'match' if exact == 1 else 'matches'}, the nearest in time first.{greyed}"
        )

    def _show_reading(self, understood: list[str], remarks: list[str]) -> None:
        wanted = [*((text, "chip") for text in understood), *((r, "odd_chip") for r in remarks)]
        while len(self._chips) < len(wanted):
            self._chips.append(label("", "chip"))
            self._chip_row.insertWidget(len(self._chips), self._chips[-1])
        for chip, (text, role) in zip(self._chips, wanted, strict=False):
            chip.setText(text if len(text) <= _LONGEST_CHIP else text[:_LONGEST_CHIP] + "…")
            chip.show()
            if chip.property("role") != role:
                set_role(chip, role)
        for chip in self._chips[len(wanted) :]:
            chip.hide()
