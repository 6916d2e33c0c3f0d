"""A widget for each kind of item in a pane. Built for one item, it can show others like it."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QGridLayout, QHBoxLayout

from dealer_assist.text import _
from dealer_assist.ui.felt.canvas import Canvas, Shape
from dealer_assist.ui.felt.chips import ChipFace
from dealer_assist.ui.felt.pen import CENTRE, LEFT, RIGHT
from dealer_assist.ui.felt.touch import TouchButton
from dealer_assist.ui.table.console.scaling import FittedLabel, scale_of
from dealer_assist.ui.table.screen import PRIMARY, BoxSentences, Button, PaneTable, PaneText
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, lay_out
from dealer_assist.ui.widgets.theme import set_role

_KEY_SIGNS = {"Back": "⌫", "Left": "←", "Right": "→", "Up": "↑", "Down": "↓", "-": "−", ".": "Del"}
_KEYS_SHOWN = 2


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


class TablePanel(QFrame):
    def __init__(self, item: PaneTable) -> None:
        super().__init__()
        self._cells: list[Label] = []
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(0)
        for row, texts in enumerate(item.rows):
            for column in range(len(texts)):
                cell = Label(
                    "", "head" if not row else "cell" if column >= item.label_columns else ""
                )
                cell.setAlignment(RIGHT if column >= item.label_columns else LEFT)
                grid.addWidget(cell, row, column)
                self._cells.append(cell)

    def show_item(self, item: PaneTable) -> None:
        self.setAccessibleName(" ".join(item.rows[0]))
        texts = (text for row in item.rows for text in row)
        for cell, text in zip(self._cells, texts, strict=True):
            cell.say(text)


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
