"""The texts and tables of a pane. Built for one item, a widget can show others like it."""

from collections.abc import Iterator
from functools import partial

from PySide6.QtWidgets import QFrame

from dealer_assist.text import _
from dealer_assist.ui.felt.canvas import Canvas, Shape
from dealer_assist.ui.felt.faces import Ground, Lettering
from dealer_assist.ui.felt.pen import CENTRE, LEFT, RIGHT, text_width
from dealer_assist.ui.table.console.scaling import FittedLabel
from dealer_assist.ui.table.screen import BoxSentences, PaneTable, PaneText
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, lay_out
from dealer_assist.ui.widgets.theme import set_role

_TABLE_TEXT, _TABLE_MARGIN, _PANE_ROW = 15, 14, 52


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
    return [max(text_width(text, _TABLE_TEXT, True) for text in texts) + 14 for texts in columns]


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
