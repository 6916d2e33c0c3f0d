"""Finding a hand from whatever the player remembers."""

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from dealer_assist.game.facts import LONGEST_PLAYER_NAME
from dealer_assist.game.refusal import Refusal
from dealer_assist.queries.search.filters import HandFilters
from dealer_assist.queries.search.hands import HandSearch
from dealer_assist.text import _
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.find.columns import columns_to_hide
from dealer_assist.ui.desk.find.filter_panel import FilterPanel
from dealer_assist.ui.desk.find.hit_model import HitModel
from dealer_assist.ui.desk.find.wording import how_it_was_read, how_many, why_none
from dealer_assist.ui.desk.page_parts import PAGE_MARGINS
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.inputs import TextField
from dealer_assist.ui.widgets.labels import ElidedLabel, Label
from dealer_assist.ui.widgets.layout import lay_out, row
from dealer_assist.ui.widgets.records import RecordTable
from dealer_assist.ui.widgets.theme import set_role

_SCROLL_BAR_WIDTH = 18


class FindPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._filters = HandFilters()
        self._chosen_key: object = None
        self._is_behind = False
        self.text = TextField(
            example=_("A name, a round or dispute number, or cards"),
            name=_("Name, number or cards"),
        )
        self.text.setMaxLength(LONGEST_PLAYER_NAME)
        set_role(self.text, "search")
        self.reading, self.summary = Label(wrap=True), ElidedLabel()
        self.filters, self.model = FilterPanel(desk), HitModel(desk)
        self.view = RecordTable(_("Hands found"), self.model)
        self.open = button(_("Replay this hand"), self.view.open_current, "primary")
        lay_out(
            self,
            row(Label(_("Find"), "title"), (self.text, 1), button(_("Clear"), self.clear), gap=14),
            self.filters,
            self.reading,
            (self.view, 1),
            row((self.summary, 1), self.open),
            margins=PAGE_MARGINS,
        )
        self.setFocusProxy(self.text)
        self.text.textChanged.connect(self.search)
        self.filters.changed.connect(self.search)
        self.model.settled.connect(self._show_outcome)
        self.view.opened.connect(lambda hit: desk.hand_wanted.emit(*hit.key))
        self.view.verticalScrollBar().valueChanged.connect(self._scrolled)
        self.search()

    def clear(self) -> None:
        with QSignalBlocker(self.text):
            self.text.clear()
        self.filters.clear()
        self.search()
        self.text.setFocus()

    def search(self) -> None:
        self._chosen_key, self._is_behind = None, False
        self.model.clear()
        self._run()

    def refresh(self) -> None:
        """Take in new hands, unless that would pull the list from under someone reading it."""
        self.filters.refresh()
        self._is_behind = self.view.verticalScrollBar().value() > 0 or self.model.searching
        if not self._is_behind:
            self._chosen_key = self.view.current.key if self.view.current else None
            self._run()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Up and Down choose a hand and Enter opens it, without leaving the field in use."""
        steps = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 1}
        if event.key() in steps:
            self.view.choose(self.view.currentIndex().row() + steps[event.key()])
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.view.open_current()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_columns()

    def _fit_columns(self) -> None:
        model, width = self.model, self.view.width() - _SCROLL_BAR_WIDTH
        one_table = len(self._desk.records.tables) == 1
        hidden = columns_to_hide(self.view.widths, width, model.meanings, one_table=one_table)
        for place in range(model.columnCount()):
            self.view.setColumnHidden(place, place in hidden)

    def _run(self) -> None:
        try:
            self._filters = self.filters.with_text(self.text.text())
        except Refusal as refusal:
            self._say(refusal.message, "error")
            self.summary.say("")
            self.view.say_when_empty("")
            self.open.setEnabled(False)
        else:
            disputes = {n: dispute.hand for n, dispute in self._desk.cases.disputes.items()}
            self.model.start(HandSearch(self._filters, disputes))

    def _scrolled(self, position: int) -> None:
        if self._is_behind and not position:
            self.refresh()

    def _show_outcome(self) -> None:
        model, meanings = self.model, self.model.meanings
        if self.view.current is None:
            keys = [hit.key for hit in model.rows]
            self.view.choose(keys.index(self._chosen_key) if self._chosen_key in keys else 0)
        self.open.setEnabled(bool(model.rows))
        self._fit_columns()
        reading = how_it_was_read(meanings) if meanings else ""
        self._say(reading, "warning" if meanings and meanings.is_nothing else "")
        if model.searching:
            self.summary.say(_("Searching…"), "muted")
            self.view.say_when_empty(_("Searching…"))
        else:
            count = how_many(model.rows, more=model.canFetchMore())
            self.summary.say(model.trouble or count, "error" if model.trouble else "muted")
            self.view.say_when_empty(why_none(self._filters, meanings))

    def _say(self, text: str, role: str) -> None:
        self.reading.say(text, role)
        self.reading.setVisible(bool(text))
