"""A button in a pane. It paints its own words, since labels inside it are slow to show."""

from PySide6.QtGui import QPainter, QPaintEvent

from dealer_assist.text import _
from dealer_assist.ui.felt.chips import ChipFace
from dealer_assist.ui.felt.pen import CENTRE, LEFT, Pen, text_width, tint
from dealer_assist.ui.felt.touch import TouchButton
from dealer_assist.ui.table.console.scaling import scale_of
from dealer_assist.ui.table.input.keys import Named
from dealer_assist.ui.table.screen import PRIMARY, ROWS, Button

# Not translated: they are what is printed on the keys.
_KEY_SIGNS = {
    Named.BACK: "⌫",
    Named.LEFT: "←",
    Named.RIGHT: "→",
    Named.UP: "↑",
    Named.DOWN: "↓",
    "-": "−",
    ".": "Del",
}
_KEYS_SHOWN = 2
_MARGIN, _KEY_TEXT, _KEY_HEIGHT, _CHIP = 9, 11, 19, 30


class PaneButton(TouchButton):
    """Its label, a note beneath that, and the keys that press it."""

    def __init__(self, button: Button) -> None:
        super().__init__()
        self.button, self._chip_colour = button, ""
        self._keys = [_KEY_SIGNS.get(key, key) for key in button.keys[:_KEYS_SHOWN]]
        self._describe()

    def show_item(self, button: Button) -> None:
        before, self.button = self.button, button
        if before._replace(action=button.action) != button:
            self._describe()
            self.update()

    def show_chip(self, colour: str) -> None:
        if colour != self._chip_colour:
            self._chip_colour = colour
            self.update()

    def _describe(self) -> None:
        button = self.button
        self.setAccessibleName(button.name or button.label)
        self.setAccessibleDescription(_("Chosen") if button.chosen else button.note)
        self.setEnabled(button.enabled)

    def paintEvent(self, event: QPaintEvent) -> None:
        scale, button = scale_of(self), self.button
        width, height = self.width() / scale, self.height() / scale
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(scale, scale)
            pen = Pen(painter)
            colours = pen.colours
            if not button.enabled:
                fill, ink, faint = colours.window, colours.border, colours.border
            elif button.chosen or button.cells == PRIMARY:
                fill, ink, faint = colours.accent, colours.on_accent, colours.on_accent
            else:
                fill, ink, faint = colours.raised, colours.text, colours.muted
            edge = colours.border if button.enabled else colours.raised
            pen.box((2, 2, width - 4, height - 4), tint(fill), tint(edge), 7)
            is_big = button.cells == PRIMARY or button.cells[3] == ROWS
            paint = self._paint_big if is_big else self._paint_small
            paint(pen, width, height, ink, faint)

    def _paint_big(self, pen: Pen, width: float, height: float, ink: str, faint: str) -> None:
        label, note, room = self.button.label, self.button.note, width - 2 * _MARGIN
        foot = height - _KEY_HEIGHT - _MARGIN
        lower = foot - (20 if note else 0)
        pen.paragraph((_MARGIN, 6, room, lower - 6), label, 23, ink, bold=True)
        pen.text((_MARGIN, lower - 2, room, 20), note, 13, faint)
        self._paint_keys(pen, (width - self._keys_width) / 2, foot, faint)

    def _paint_small(self, pen: Pen, width: float, height: float, ink: str, faint: str) -> None:
        button, left = self.button, _MARGIN
        size, align = (15, LEFT) if self._keys else (19, CENTRE)
        line = (height - 8) * (0.55 if button.note else 1)
        if button.chip:
            pen.painter.translate(left, 0)
            ChipFace(self._chip_colour).paint(pen, _CHIP, height)
            pen.painter.translate(-left, 0)
            left += _CHIP
        keys_at = width - self._keys_width - 5
        pen.paragraph((left, 4, keys_at - left - 2, line), button.label, size, ink, align, True)
        self._paint_keys(pen, keys_at, 4 + (line - _KEY_HEIGHT) / 2, faint)
        if button.note:
            # It is often an amount, so it has the whole width.
            area = (left, 1 + line, width - left - 5, height - line - 4)
            pen.paragraph(area, button.note, 13, faint, align)

    @property
    def _keys_width(self) -> float:
        return sum(_key_width(key) + 2 for key in self._keys)

    def _paint_keys(self, pen: Pen, left: float, top: float, ink: str) -> None:
        for key in self._keys:
            area = (left, top, _key_width(key), _KEY_HEIGHT)
            pen.box(area, tint("#000000", 0.12), radius=4)
            pen.text(area, key, _KEY_TEXT, ink)
            left += _key_width(key) + 2


def _key_width(key: str) -> float:
    return max(text_width(key, _KEY_TEXT), 10) + 6
