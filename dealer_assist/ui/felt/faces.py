"""The things that lie on the felt: cards, chips, stakes and results."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPen

from dealer_assist.game.cards import SUIT_SYMBOLS, rank_label
from dealer_assist.ui.felt.tiles import LEFT, RIGHT, Pen, text_width, tint

_CARD_BACK = "#8c1d2c"
# The usual colours, by the chip's value. The value is always written beside the chip.
_CHIP_COLOURS = {
    **{"1": "#f2f2ee", "5": "#d3323f", "10": "#2f74d0", "25": "#27a35a", "50": "#ef8a2b"},
    **{"100": "#22262b", "500": "#8a4fc7", "1,000": "#f0cb3c", "5,000": "#8d5a35"},
}
_OTHER_CHIP = "#8996a0"


def ink_of(card: str, pen: Pen) -> str:
    return pen.colours.card_red if card[1] in "hd" else pen.colours.card_black


class CardFace(NamedTuple):
    card: str
    marked: bool = False

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours, ink = pen.colours, ink_of(self.card, pen)
        fill, edge = ("#ffe9a6", colours.accent) if self.marked else (colours.card, "#7c8580")
        pen.box((0, 0, width, height), tint(fill), tint(edge), 5, 3 if self.marked else 1)
        rank, suit = rank_label(self.card[0]), SUIT_SYMBOLS[self.card[1]]
        pen.text((2, 2, width - 4, height * 0.46), rank, int(height * 0.38), ink, bold=True)
        pen.text((1, height * 0.42, width - 2, height * 0.54), suit, int(height * 0.5), ink)


class CardBack(NamedTuple):
    def paint(self, pen: Pen, width: float, height: float) -> None:
        pen.box((0, 0, width, height), tint(pen.colours.card), tint("#7c8580"), 5)
        pen.box((2.5, 2.5, width - 5, height - 5), tint(_CARD_BACK), None, 3)
        lattice = QBrush(tint("#ffffff", 0.2), Qt.BrushStyle.DiagCrossPattern)
        pen.painter.fillRect(QRectF(6, 6, width - 12, height - 12), lattice)
        pen.box((5, 5, width - 10, height - 10), None, tint("#ffffff", 0.5), 2)


class CardSlot(NamedTuple):
    """Where a card is awaited. `rank` is one that still lacks its suit."""

    is_next: bool = False
    rank: str = ""

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours = pen.colours
        edge = tint(colours.accent) if self.is_next else tint(colours.on_felt, 0.35)
        pen.box((0, 0, width, height), tint(colours.felt_edge), edge, 5, 2.5 if self.is_next else 1)
        if self.rank:
            area = (2, 2, width - 4, height * 0.46)
            pen.text(area, rank_label(self.rank), int(height * 0.38), colours.on_felt, bold=True)


class Plate(NamedTuple):
    """The ground of one box."""

    in_play: bool
    focused: bool

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours = pen.colours
        fill = tint(colours.panel, 1 if self.in_play else 0.2)
        edge = tint(colours.accent) if self.focused else tint(colours.on_felt, 0.22)
        pen.box((0, 0, width, height), fill, edge, 10, 3.5 if self.focused else 1)


class BoxTitle(NamedTuple):
    number: int
    player: str
    blind: bool
    focused: bool

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours = pen.colours
        fill, ink = (
            (colours.accent, colours.on_accent) if self.focused else (colours.raised, colours.text)
        )
        pen.box((0, 0, height, height), tint(fill), None, height / 2)
        pen.text((0, 0, height, height), str(self.number), 16, ink, bold=True)
        room = width - height - 6 - (44 if self.blind else 0)
        pen.text((height + 6, 0, room, height), self.player, 14, colours.text, LEFT)
        if self.blind:
            pen.text((0, 0, width, height), "BLIND", 11, colours.warning, RIGHT, bold=True)


class Badge(NamedTuple):
    text: str
    colour: str
    size: int = 15
    filled: bool = True

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colour = getattr(pen.colours, self.colour)
        pen.box((0, 0, width, height), tint(colour) if self.filled else None, tint(colour), 5, 1.5)
        ink = pen.colours.window if self.filled else colour
        pen.text((3, 0, width - 6, height), self.text, self.size, ink, bold=True)


class Figure(NamedTuple):
    """A name at the left and an amount at the right."""

    name: str
    amount: str
    size: int = 20
    colour: str = "text"
    framed: bool = False
    focused: bool = False

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours, margin = pen.colours, 9 if self.framed else 2
        if self.framed:
            edge = tint(colours.accent if self.focused else colours.border)
            pen.box((0, 1, width, height - 2), tint(colours.window), edge, 7, 1 + 2 * self.focused)
        crowded = text_width(self.name, 14) + text_width(self.amount, 17, True) > width - 3 * margin
        size = 10 if crowded else 14
        used = margin + text_width(self.name, size) + 4
        pen.text((margin, 0, width, height), self.name, size, colours.muted, LEFT)
        area = (used, 0, width - used - margin, height)
        pen.figure(area, self.amount, self.size, getattr(colours, self.colour))


class Chips(NamedTuple):
    stacks: tuple[tuple[str, int], ...]
    """(value, count), largest first."""
    left_over: str = ""

    def paint(self, pen: Pen, width: float, height: float) -> None:
        labels = [f"{count}×{value}" for value, count in self.stacks]
        rest = f"+{self.left_over}" if self.left_over else ""
        widths = [text_width(label, 13) + 21 for label in labels]
        wanted = sum(widths) + text_width(rest, 13)
        if wanted > width:
            plain = " ".join([*labels, rest]).strip()
            pen.figure((0, 0, width, height), plain, 13, pen.colours.text, bold=False)
            return
        left = width - wanted
        for (value, _), label, room in zip(self.stacks, labels, widths, strict=True):
            paint_chip(pen, left + 4, (height - 15) / 2, 15, value)
            pen.text((left + 20, 0, room, height), label, 13, pen.colours.text, LEFT)
            left += room
        if rest:
            pen.text((0, 0, width, height), rest, 13, pen.colours.warning, RIGHT)


class BettingSpot(NamedTuple):
    """A stake as it might lie on the layout, so that an empty box is plain at a glance."""

    chips: tuple[str, ...]

    def paint(self, pen: Pen, width: float, height: float) -> None:
        ring = tint(pen.colours.accent, 0.45)
        pen.box(((width - height) / 2, 0, height, height), None, ring, height / 2, 1.5)
        size, rise = height * 0.66, 3
        for place, value in enumerate(self.chips):
            shift = rise * ((len(self.chips) - 1) / 2 - place)
            paint_chip(pen, (width - size) / 2 - shift, (height - size) / 2 + shift, size, value)


def paint_chip(pen: Pen, left: float, top: float, size: float, value: str) -> None:
    fill = tint(_CHIP_COLOURS.get(value, _OTHER_CHIP))
    pen.box((left, top, size, size), fill, tint(pen.colours.muted), size / 2, 0.8)
    spots = QPen(tint("#2f74d0" if value == "1" else "#ffffff"), size / 7)
    spots.setCapStyle(Qt.PenCapStyle.FlatCap)
    spots.setDashPattern([1.3, 1.32])
    pen.painter.setPen(spots)
    inset = size / 7
    pen.painter.drawEllipse(QRectF(left + inset, top + inset, size - 2 * inset, size - 2 * inset))
