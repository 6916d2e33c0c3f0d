"""The things that lie on the felt: cards, chips, stakes and results."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPen

from dealer_assist.game.cards import SUIT_SYMBOLS, Card, card_label, rank_label
from dealer_assist.text import _
from dealer_assist.ui.felt.pen import CENTRE, LEFT, RIGHT, Pen, text_width, tint

MARKED_CARD = "#ffe9a6"
_CARD_BACK, _CARD_EDGE = "#8c1d2c", "#7c8580"
# The usual colours, by the chip's value. The value is always written beside the chip.
_CHIP_COLOURS = {
    **{"1": "#f2f2ee", "5": "#d3323f", "10": "#2f74d0", "25": "#27a35a", "50": "#ef8a2b"},
    **{"100": "#22262b", "500": "#8a4fc7", "1,000": "#f0cb3c", "5,000": "#8d5a35"},
}
_OTHER_CHIP = "#8996a0"


def is_red(card: str) -> bool:
    return card[1] in "hd"


def _ink_of(card: str, pen: Pen) -> str:
    return pen.colours.card_red if is_red(card) else pen.colours.card_black


class CardFace(NamedTuple):
    card: str
    marked: bool = False

    @property
    def text(self) -> str:
        return card_label(Card(self.card))

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours, ink = pen.colours, _ink_of(self.card, pen)
        fill, edge = (MARKED_CARD, colours.accent) if self.marked else (colours.card, _CARD_EDGE)
        pen.box((0, 0, width, height), tint(fill), tint(edge), 5, 3 if self.marked else 1)
        rank, suit = rank_label(self.card[0]), SUIT_SYMBOLS[self.card[1]]
        pen.text((2, 2, width - 4, height * 0.46), rank, int(height * 0.38), ink, bold=True)
        pen.text((1, height * 0.42, width - 2, height * 0.54), suit, int(height * 0.5), ink)


class CardBack(NamedTuple):
    text: str = ""

    def paint(self, pen: Pen, width: float, height: float) -> None:
        pen.box((0, 0, width, height), tint(_CARD_BACK), tint(pen.colours.card), 4, 2.5)
        lattice = QBrush(tint("#ffffff", 0.2), Qt.BrushStyle.DiagCrossPattern)
        pen.painter.fillRect(QRectF(5, 5, width - 10, height - 10), lattice)


class CardSlot(NamedTuple):
    """Where a card is awaited. `rank` is one that still lacks its suit."""

    is_next: bool = False
    rank: str = ""

    @property
    def text(self) -> str:
        return rank_label(self.rank) if self.rank else ""

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours = pen.colours
        edge = tint(colours.accent) if self.is_next else tint(colours.on_felt, 0.35)
        pen.box((0, 0, width, height), tint(colours.felt_edge), edge, 5, 2.5 if self.is_next else 1)
        if self.rank:
            area = (2, 2, width - 4, height * 0.46)
            pen.text(area, rank_label(self.rank), int(height * 0.38), colours.on_felt, bold=True)


class Cloth(NamedTuple):
    """For a canvas that does not lie on the felt."""

    text: str = ""

    def paint(self, pen: Pen, width: float, height: float) -> None:
        pen.box((0, 0, width, height), tint(pen.colours.felt))


class Plate(NamedTuple):
    """The ground of one box."""

    in_play: bool
    focused: bool
    text: str = ""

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

    @property
    def text(self) -> str:
        parts = (_("Box {box}").format(box=self.number), self.player, self.blind and _("BLIND"))
        return ", ".join(part for part in parts if part)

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
            pen.text((0, 0, width, height), _("BLIND"), 11, colours.warning, RIGHT, bold=True)


class Lettering(NamedTuple):
    text: str
    size: int
    colour: str
    """The name of one of the palette's colours, as in every face."""
    align: Qt.AlignmentFlag = CENTRE
    bold: bool = False

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colour = getattr(pen.colours, self.colour)
        pen.text((0, 0, width, height), self.text, self.size, colour, self.align, self.bold)


class Stamp(NamedTuple):
    """A word or two in a frame, such as PAY."""

    text: str
    colour: str
    size: int = 15
    filled: bool = True

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colour = getattr(pen.colours, self.colour)
        pen.box((0, 0, width, height), tint(colour) if self.filled else None, tint(colour), 5, 1.5)
        ink = pen.colours.window if self.filled else colour
        pen.text((3, 0, width - 6, height), self.text, self.size, ink, bold=True)


class StakeField(NamedTuple):
    """A fresh stake is bright on a solid ground. A kept one is dim, and says so."""

    name: str
    amount: str
    kept: bool
    focused: bool

    @property
    def text(self) -> str:
        return f"{self._caption} {self.amount or '–'}"

    @property
    def _caption(self) -> str:
        return _("{wager} kept").format(wager=self.name) if self.kept else self.name

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours, fresh = pen.colours, bool(self.amount) and not self.kept
        edge = colours.accent if self.focused else colours.text if fresh else colours.border
        fill = tint(colours.raised if fresh else colours.window)
        pen.box((0, 0, width, height), fill, tint(edge), 7, 3 if self.focused else 1)
        pen.text((8, 3, width - 16, 16), self._caption, 12, colours.muted, LEFT)
        ink, room = colours.text if fresh else colours.muted, height - 19
        pen.figure((8, 16, width - 16, room), self.amount or "–", int(room * 0.8), ink, fresh)


class RecentStake(NamedTuple):
    amount: str

    @property
    def text(self) -> str:
        return _("Recent Ante {amount}").format(amount=self.amount)

    def paint(self, pen: Pen, width: float, height: float) -> None:
        pen.box((1, 1, width - 2, height - 2), tint(pen.colours.raised), tint(pen.colours.border))
        pen.figure((4, 0, width - 8, height), self.amount, 20, pen.colours.text, align=CENTRE)


class NamedAmount(NamedTuple):
    """A name at the left and an amount at the right."""

    name: str
    amount: str
    size: int = 20
    colour: str = "text"

    @property
    def text(self) -> str:
        return f"{self.name} {self.amount}"

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours, margin = pen.colours, 2
        crowded = text_width(self.name, 14) + text_width(self.amount, 17, True) > width - 3 * margin
        size = 10 if crowded else 14
        used = margin + text_width(self.name, size) + 4
        pen.text((margin, 0, width, height), self.name, size, colours.muted, LEFT)
        area = (used, 0, width - used - margin, height)
        pen.figure(area, self.amount, self.size, getattr(colours, self.colour))


class ChipStacks(NamedTuple):
    stacks: tuple[tuple[str, int], ...]
    """(value, count), largest first."""
    left_over: str = ""

    @property
    def text(self) -> str:
        return " ".join([*self._labels, self._rest]).strip()

    @property
    def _labels(self) -> list[str]:
        return [f"{count}×{value}" for value, count in self.stacks]

    @property
    def _rest(self) -> str:
        return f"+{self.left_over}" if self.left_over else ""

    def paint(self, pen: Pen, width: float, height: float) -> None:
        labels, rest = self._labels, self._rest
        widths = [text_width(label, 13) + 21 for label in labels]
        wanted = sum(widths) + text_width(rest, 13)
        if wanted > width:
            pen.figure((0, 0, width, height), self.text, 13, pen.colours.text, bold=False)
            return
        left = width - wanted
        for (value, _count), label, room in zip(self.stacks, labels, widths, strict=True):
            _paint_chip(pen, left + 4, (height - 15) / 2, 15, value)
            pen.text((left + 20, 0, room, height), label, 13, pen.colours.text, LEFT)
            left += room
        if rest:
            pen.text((0, 0, width, height), rest, 13, pen.colours.warning, RIGHT)


class BettingSpot(NamedTuple):
    """A stake as it might lie on the layout, so that an empty box is plain at a glance."""

    chips: tuple[str, ...]
    text: str = ""

    def paint(self, pen: Pen, width: float, height: float) -> None:
        ring = tint(pen.colours.accent, 0.45)
        pen.box(((width - height) / 2, 0, height, height), None, ring, height / 2, 1.5)
        size, rise = height * 0.66, 3
        for place, value in enumerate(self.chips):
            shift = rise * ((len(self.chips) - 1) / 2 - place)
            left, top = (width - size) / 2 - shift, (height - size) / 2 + shift
            _paint_chip(pen, left, top, size, value, covered=place < len(self.chips) - 1)


class ChipFace(NamedTuple):
    text: str
    """Its value."""

    def paint(self, pen: Pen, width: float, height: float) -> None:
        _paint_chip(pen, 0, (height - width) / 2, width, self.text)


def _paint_chip(
    pen: Pen, left: float, top: float, size: float, value: str, covered: bool = False
) -> None:
    fill = tint(_CHIP_COLOURS.get(value, _OTHER_CHIP))
    pen.box((left, top, size, size), fill, tint(pen.colours.muted), size / 2, 0.8)
    if covered:
        return
    spots = QPen(tint("#2f74d0" if value == "1" else "#ffffff"), size / 7)
    spots.setCapStyle(Qt.PenCapStyle.FlatCap)
    spots.setDashPattern([1.3, 1.32])
    pen.painter.setPen(spots)
    pen.painter.setBrush(Qt.BrushStyle.NoBrush)
    inset = size / 7
    pen.painter.drawEllipse(QRectF(left + inset, top + inset, size - 2 * inset, size - 2 * inset))
