"""Everything in the dealer's window, from the header down to the panes."""

from pathlib import Path
from string import Template

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QStackedLayout, QWidget

from dealer_assist.text import _
from dealer_assist.text.language import current_language
from dealer_assist.ui.felt.card_grid import CardGrid
from dealer_assist.ui.felt.pen import CENTRE
from dealer_assist.ui.felt.view import FELT_HEIGHT, RoundView
from dealer_assist.ui.table.console.header import TableHeader
from dealer_assist.ui.table.console.pane import Pane
from dealer_assist.ui.table.console.scaling import (
    FittedLabel,
    fill_its_place,
    is_upright,
    restyle,
    scale_of,
)
from dealer_assist.ui.table.screen import LEFT_COLUMNS, RIGHT_COLUMNS, Screen
from dealer_assist.ui.widgets.layout import STRETCH, column, lay_out

_STYLE = Template(Path(__file__).with_name("style.qss").read_text(encoding="utf-8"))
# The heights of the header, felt, prompt and panes at the usual size; then the two panes' shares.
_WIDE_SHARES = (38, FELT_HEIGHT, 56, 208), (59, 41)
_UPRIGHT_SHARES = (76, 700, 60, 444), (1, 1)


class TableConsole(QWidget):
    """Its parts keep the words that they were built with, so each language needs a new one."""

    def __init__(self) -> None:
        super().__init__()
        fill_its_place(self)
        self.language = current_language()
        self.setAccessibleName(_("Dealer's console"))
        self.header, self.felt, self.grid = TableHeader(), RoundView(empty_boxes=True), CardGrid()
        self.prompt, self.remark = FittedLabel(22, bold=True), FittedLabel(15, "muted")
        self.left = Pane(_("Left pane"), LEFT_COLUMNS)
        self.right = Pane(_("Right pane"), RIGHT_COLUMNS)
        self.left.addWidget(self.grid)
        self._stop_title = FittedLabel(42, "stopped", CENTRE, bold=True)
        self._stop_message = FittedLabel(26, "", CENTRE, wrap=True)
        self.cover = column(
            STRETCH, (self._stop_title, 2), (self._stop_message, 4), STRETCH, margins=(60, 0)
        )
        self.cover.setAccessibleName(_("Why play is stopped"))
        words = column((self.prompt, 32), (self.remark, 24), margins=(10, 0), gap=0)
        words.setAccessibleName(_("Prompt"))
        self._felt_or_cover = QStackedLayout()
        self._felt_or_cover.addWidget(self.felt)
        self._felt_or_cover.addWidget(self.cover)
        self._panes = QHBoxLayout()
        self._panes.setContentsMargins(6, 0, 6, 0)
        self._panes.setSpacing(6)
        self._panes.addWidget(self.left)
        self._panes.addWidget(self.right)
        for part in (self.felt, self.cover, words):
            fill_its_place(part)
        self._parts = lay_out(self, self.header, self._felt_or_cover, words, self._panes, gap=0)

    def show_screen(self, screen: Screen) -> None:
        # The theme may have changed.
        restyle(self, _STYLE, scale_of(self))
        self.prompt.say(screen.prompt)
        if screen.felt:
            self.felt.show_round(*screen.felt)
        if screen.cover:
            self._stop_title.say(screen.cover[0])
            self._stop_message.say(screen.cover[1])
        self._felt_or_cover.setCurrentWidget(self.cover if screen.cover else self.felt)
        if screen.barred is None:
            self.left.show_items(screen.left, self.felt.chip_colours)
        else:
            self.grid.set_barred(screen.barred, screen.rank)
            self.left.setCurrentWidget(self.grid)
        self.right.show_items(screen.right, self.felt.chip_colours)

    def show_remark(self, text: str, role: str) -> None:
        """`role` is "muted" for a mere hint, or else "good", "warning" or "error"."""
        self.remark.text_size, self.remark.bold = (15, False) if role == "muted" else (16, True)
        # The sign is for those who cannot tell the colours apart.
        self.remark.say(f"✕ {text}" if role == "error" else text, role)

    def resizeEvent(self, event: QResizeEvent) -> None:
        upright, way = is_upright(self), QBoxLayout.Direction
        self._panes.setDirection(way.TopToBottom if upright else way.LeftToRight)
        self.header.use_two_lines(upright)
        heights, panes = _UPRIGHT_SHARES if upright else _WIDE_SHARES
        for layout, shares in ((self._parts, heights), (self._panes, panes)):
            for place, share in enumerate(shares):
                layout.setStretch(place, share)
        restyle(self, _STYLE, scale_of(self))
