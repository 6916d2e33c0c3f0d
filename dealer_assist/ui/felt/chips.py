"""Chips, in the house's colours. A chip's value is always written beside it."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPen

from dealer_assist.game.rules import Rules
from dealer_assist.ui.felt.pen import LEFT, Pen, fitted_size, text_width, tint
from dealer_assist.ui.widgets.theme import ink_on

ChipColours = Mapping[int, str]
_USUAL = {
    **{1: "#f2f2ee", 5: "#d3323f", 10: "#2f74d0", 25: "#27a35a", 50: "#ef8a2b"},
    **{100: "#22262b", 500: "#8a4fc7", 1000: "#f0cb3c", 5000: "#8d5a35"},
}
_SPARE = ("#8996a0", "#e878b4", "#35bfc4")
_LETTERS, _DISC, _GAP = 13, 15, 5


def chip_colours(rules: Rules, chosen: Iterable[tuple[int, str]] = ()) -> dict[int, str]:
    """The house's choice, or else the value's usual colour, or else one that no chip has."""
    usual = {value * rules.currency.unit: colour for value, colour in _USUAL.items()}
    known = {chip: colour for chip, colour in (*usual.items(), *chosen) if chip in rules.chips}
    spare = (colour for colour in (*_SPARE, *_USUAL.values()) if colour not in known.values())
    return {chip: known.get(chip) or next(spare, _SPARE[0]) for chip in sorted(rules.chips)}


class ChipStack(NamedTuple):
    label: str
    """Such as 3×25."""
    colour: str = ""
    """None is drawn for what no chips can make."""

    @property
    def width(self) -> float:
        return text_width(self.label, _LETTERS) + (_DISC + 2 if self.colour else 0)


class ChipStacks(NamedTuple):
    """One line of stacks."""

    stacks: tuple[ChipStack, ...]

    @property
    def text(self) -> str:
        return " ".join(stack.label for stack in self.stacks)

    @property
    def width(self) -> float:
        return sum(stack.width + _GAP for stack in self.stacks) - _GAP

    def paint(self, pen: Pen, width: float, height: float) -> None:
        scale = min(height / (_DISC + 2), width / self.width)
        left, disc = (width - self.width * scale) / 2, _DISC * scale
        for stack in self.stacks:
            indent = disc + 2 if stack.colour else 0
            if stack.colour:
                _paint_chip(pen, left, (height - disc) / 2, disc, stack.colour)
            size = fitted_size(stack.label, round(_LETTERS * scale), False, width - left - indent)
            ink = pen.colours.text if stack.colour else pen.colours.warning
            pen.text((left + indent, 0, width, height), stack.label, size, ink, LEFT)
            left += (stack.width + _GAP) * scale


def in_lines(stacks: Iterable[ChipStack], width: float) -> list[ChipStacks]:
    """Large chips take more lines, and not smaller figures."""
    lines: list[ChipStacks] = []
    for stack in stacks:
        if lines and (longer := ChipStacks((*lines[-1].stacks, stack))).width <= width:
            lines[-1] = longer
        else:
            lines.append(ChipStacks((stack,)))
    return lines


class BettingSpot(NamedTuple):
    """A stake as it might lie on the layout, so that an empty box is plain at a glance."""

    colours: tuple[str, ...]
    text: str = ""

    def paint(self, pen: Pen, width: float, height: float) -> None:
        ring = tint(pen.colours.accent, 0.45)
        pen.box(((width - height) / 2, 0, height, height), None, ring, height / 2, 1.5)
        size, rise = height * 0.66, 3
        for place, colour in enumerate(self.colours):
            shift = rise * ((len(self.colours) - 1) / 2 - place)
            left, top = (width - size) / 2 - shift, (height - size) / 2 + shift
            _paint_chip(pen, left, top, size, colour, covered=place < len(self.colours) - 1)


class ChipFace(NamedTuple):
    colour: str
    text: str = ""

    def paint(self, pen: Pen, width: float, height: float) -> None:
        size = min(width, height)
        _paint_chip(pen, 0, (height - size) / 2, size, self.colour)


def _paint_chip(
    pen: Pen, left: float, top: float, size: float, colour: str, covered: bool = False
) -> None:
    pen.box((left, top, size, size), tint(colour), tint(pen.colours.muted), size / 2, 0.8)
    if covered:
        return
    spots = QPen(tint(ink_on(colour)), size / 7)
    spots.setCapStyle(Qt.PenCapStyle.FlatCap)
    spots.setDashPattern([1.3, 1.32])
    pen.painter.setPen(spots)
    pen.painter.setBrush(Qt.BrushStyle.NoBrush)
    inset = size / 7
    pen.painter.drawEllipse(QRectF(left + inset, top + inset, size - 2 * inset, size - 2 * inset))
