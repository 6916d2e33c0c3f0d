"""A widget for each kind of item in a pane. Built for one item, it can show others like it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QHBoxLayout

from dealer_assist.text import _
from dealer_assist.ui.felt.canvas import Canvas, Shape
from dealer_assist.ui.felt.chips import ChipFace
from dealer_assist.ui.felt.faces import Ground, Lettering
from dealer_assist.ui.felt.pen import CENTRE, LEFT, RIGHT, text_width
from dealer_assist.ui.felt.touch import TouchButton
from dealer_assist.ui.table.console.scaling import FittedLabel, scale_of
from dealer_assist.ui.table.screen import PRIMARY, BoxSentences, Button, PaneTable, PaneText
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, lay_out
from dealer_assist.ui.widgets.theme import set_role

_KEY_SIGNS = {"Back": "⌫", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "-": "−", ".": "Del"}
_KEYS_SHOWN = 2
_TABLE_TEXT, _TABLE_MARGIN, _PANE_ROW = 15, 14, 52


class PaneButton(TouchButton):
    """Its label, a note beneath that, and the keys that press it."""

    def __init__(self, button: Button) -> None:
        super().__init__()
        self.button = button
        self._keys = [Label(_KEY_SIGNS.get(key, key), "key") for key in button.keys[:_KEYS_SHOWN]]
        self._chip = Canvas(30, 30, _("Chip")) if button.chip else None
        big = button.cells == PRIMARY
        beside_keys = bool(button.keys) and not big
        size, align = (15, LEFT) if beside_keys else (23 if big else 19, CENTRE)
        self._label = FittedLabel(size, "label", align, bold=True, wrap=beside_keys)
        # A note is often an amount, so it has the whole width, and wraps before it is cut.
        self._note = FittedLabel(13, "note", align, wrap=True)
        self._line = QHBoxLayout()
        self._inside = lay_out(self, (self._line, 5), (self._note, 4), gap=0)
        if self._chip:
            self._line.addWidget(self._chip, 2)
        self._line.addWidget(self._label, 9)
        for key in self._keys:
            key.setAlignment(CENTRE)
            key.setIndent(0)
            (self._inside if big else self._line).addWidget(key, 0, CENTRE)
        for part in (self._label, self._note, self._chip, *self._keys):
            if part:
                part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._fill()

    def show_item(self, button: Button) -> None:
        before, self.button = self.button, button
        if before._replace(action=button.action) != button:
            self._fill()

    def show_chip(self, colour: str) -> None:
        assert self._chip
        face = ChipFace(colour)
        self._chip.show_shapes(lambda width, height: [Shape((0, 0, width, height), face)])

    def _fill(self) -> None:
        button = self.button
        self.setAccessibleName(button.name or button.label)
        self.setAccessibleDescription(_("Chosen") if button.chosen else button.note)
        self.setEnabled(button.enabled)
        self._label.say(button.label)
        self._note.say(button.note)
        self._note.setVisible(bool(button.note))
        filled = button.chosen or button.cells == PRIMARY
        if filled != self.property("filled"):
            self.setProperty("filled", filled)
            # Qt does not notice by itself that a style sheet's condition has changed.
            for part in (self, self._label, self._note, *self._keys):
                part.style().unpolish(part)
                part.style().polish(part)

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = scale_of(self)
        margins = (10, 12, 10, 12) if self.button.cells == PRIMARY else (8, 5, 6, 5)
        if not self._keys:
            margins = (10, 6, 6, 6) if self._chip else (6, 6, 6, 6)
        self._inside.setContentsMargins(*(round(margin * scale) for margin in margins))
        self._line.setSpacing(round(2 * scale))


class TextPanel(FittedLabel):
    def __init__(self, item: PaneText) -> None:
        align = CENTRE if item.is_amount else LEFT
        super().__init__(item.size, "", align, bold=item.is_amount, wrap=True)

    def show_item(self, item: PaneText) -> None:
        self.say(item.text)


class TablePanel(Canvas):
    """Painted, since a label for each cell takes several times as long to show."""

    def __init__(self, item: PaneTable) -> None:
        super().__init__(1, 1)
        self._item: PaneTable | None = None

    def show_item(self, item: PaneTable) -> None:
        if item != self._item:
            self._item = item
            wanted = sum(_column_widths(item)) + 2 * _TABLE_MARGIN
            self.least_size = wanted, max(len(item.rows) * 20 + 8, item.cells[3] * _PANE_ROW)
            self.show_shapes(partial(_table_shapes, item))


def _column_widths(item: PaneTable) -> list[float]:
    columns = zip(*item.rows, strict=True)
    return [max(text_width(text, _TABLE_TEXT, True) for text in texts) + 8 for texts in columns]


def _table_shapes(item: PaneTable, width: float, height: float) -> Iterator[Shape]:
    yield Shape((2, 2, width - 4, height - 4), Ground("panel"))
    widths, line = _column_widths(item), (height - 8) / len(item.rows)
    spare = (width - 2 * _TABLE_MARGIN - sum(widths)) / len(widths)
    for row, texts in enumerate(item.rows):
        left = float(_TABLE_MARGIN)
        for column, (text, room) in enumerate(zip(texts, widths, strict=True)):
            is_value = column >= item.label_columns
            colour, align = "text" if row else "muted", RIGHT if is_value else LEFT
            face = Lettering(text, _TABLE_TEXT, colour, align, bold=is_value and row > 0)
            yield Shape((left, 4 + row * line, room + spare, line), face)
            left += room + spare


class SentencesPanel(QFrame):
    def __init__(self, item: BoxSentences) -> None:
        super().__init__()
        self.setAccessibleName(_("Why each box has its result"))
        size = 15 if len(item.rows) < 6 else 12
        self._rows = [
            (QFrame(), Label("", "box"), FittedLabel(size, wrap=True)) for _row in item.rows
        ]
        for frame, number, sentence in self._rows:
            set_role(frame, "sentence")
            number.setAlignment(CENTRE)
            lay_out(frame, number, (sentence, 1), gap=0, across=True)
        # A few rows keep the height of a button, and leave the rest of the pane empty.
        spare = [STRETCH] * (item.cells[3] - len(item.rows))
        lay_out(self, *((frame, 1) for frame, *_labels in self._rows), *spare, gap=0)

    def show_item(self, item: BoxSentences) -> None:
        for (frame, number, sentence), (box, text) in zip(self._rows, item.rows, strict=True):
            frame.setAccessibleName(_("Box {box}").format(box=box))
            number.say(str(box))
            sentence.say(text)
