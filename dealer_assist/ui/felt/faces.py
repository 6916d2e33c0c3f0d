"""The things that lie on the felt: cards, stakes and results."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush

from dealer_assist.game.cards import SUIT_SYMBOLS, Card, card_label, rank_label
from dealer_assist.text import _
from dealer_assist.ui.felt.pen import (
    CENTRE,
    LEFT,
    SMALLEST_TEXT,
    Pen,
    fitted_size,
    text_width,
    tint,
)

MARKED_CARD = "#ffe9a6"
_CARD_BACK, _CARD_EDGE = "#8c1d2c", "#7c8580"


def ink_of(card: str, pen: Pen) -> str:
    return pen.colours.card_red if card[1] in "hd" else pen.colours.card_black


class CardFace(NamedTuple):
    card: str
    marked: bool = False

    @property
    def text(self) -> str:
        return card_label(Card(self.card))

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours, ink = pen.colours, ink_of(self.card, pen)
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


class NoCards(NamedTuple):
    """Says why a box has no cards, in their place."""

    text: str
    colour: str = "bad"

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colour = getattr(pen.colours, self.colour)
        pen.box((0, 0, width, height), None, tint(colour), 5)
        pen.paragraph((4, 0, width - 8, height), self.text, 14, colour, bold=True)


class Ground(NamedTuple):
    """For a canvas that does not lie on the felt."""

    colour: str = "felt"
    text: str = ""

    def paint(self, pen: Pen, width: float, height: float) -> None:
        pen.box((0, 0, width, height), tint(getattr(pen.colours, self.colour)))


class Plate(NamedTuple):
    """The ground of one box. It fades once the dealer has no more to do there."""

    in_play: bool
    focused: bool
    done: bool = False
    text: str = ""

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours = pen.colours
        fill = tint(colours.panel, 0.55 if self.done else 1 if self.in_play else 0.2)
        edge = tint(colours.accent) if self.focused else tint(colours.on_felt, 0.22)
        pen.box((0, 0, width, height), fill, edge, 10, 3.5 if self.focused else 1)


class BoxTitle(NamedTuple):
    number: int
    player: str
    blind: bool
    focused: bool
    disputed: bool

    @property
    def text(self) -> str:
        box = _("Box {box}").format(box=self.number)
        parts = (box, self.player, self.blind and _("BLIND"), self.disputed and _("DISPUTED"))
        return ", ".join(part for part in parts if part)

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours = pen.colours
        fill, ink = (
            (colours.accent, colours.on_accent) if self.focused else (colours.raised, colours.text)
        )
        pen.box((0, 0, height, height), tint(fill), None, height / 2)
        pen.text((0, 0, height, height), str(self.number), 16, ink, bold=True)
        tag = _("DISPUTED") if self.disputed else _("BLIND") if self.blind else ""
        used = text_width(tag, 11, True) + 6 if tag else 0
        name = (height + 5, 0, width - height - 6 - used, height)
        pen.text(name, self.player, 14, colours.text, LEFT)
        if tag:
            area = (width - used, 3, used, height - 6)
            if self.disputed:
                pen.box(area, tint(colours.bad), None, 4)
            pen.text(area, tag, 11, colours.window if self.disputed else colours.warning, bold=True)


class Lettering(NamedTuple):
    text: str
    size: int
    colour: str
    """The name of one of the palette's colours, as in every face."""
    align: Qt.AlignmentFlag = CENTRE
    bold: bool = False
    wraps: bool = False

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colour, write = getattr(pen.colours, self.colour), pen.paragraph if self.wraps else pen.text
        write((0, 0, width, height), self.text, self.size, colour, self.align, self.bold)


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
        pen.figure((3, 0, width - 6, height), self.text, self.size, ink, align=CENTRE)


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
        pen.text((6, 3, width - 9, 16), self._caption, 12, colours.muted, LEFT)
        ink, room = colours.text if fresh else colours.muted, height - 19
        pen.figure((8, 16, width - 16, room), self.amount or "–", int(room * 0.8), ink, fresh)


class RecentStake(NamedTuple):
    amount: str
    chosen: bool

    @property
    def text(self) -> str:
        return _("Recent Ante {amount}").format(amount=self.amount)

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours = pen.colours
        edge, ink = (colours.accent,) * 2 if self.chosen else (colours.border, colours.text)
        pen.box((1, 1, width - 2, height - 2), tint(colours.raised), tint(edge), 6, 1 + self.chosen)
        pen.figure((4, 0, width - 8, height), self.amount, 20, ink, align=CENTRE)


class NamedAmount(NamedTuple):
    """A name at the left and an amount at the right, as large as their line allows."""

    name: str
    amount: str
    colour: str = "text"

    @property
    def text(self) -> str:
        return f"{self.name} {self.amount}"

    def paint(self, pen: Pen, width: float, height: float) -> None:
        size = min(int(height * 0.82), 20)
        small = min(size, 14)
        # The name gives way first, and neither is ever cut.
        wanted = text_width(self.amount, min(size, 13), True)
        small = max(fitted_size(self.name, small, False, width - wanted - 6), SMALLEST_TEXT)
        least = text_width(self.amount, SMALLEST_TEXT + 1, True)
        used = min(text_width(self.name, small) + 4, max(width - least, width / 3))
        pen.figure((0, 0, used - 2, height), self.name, small, pen.colours.muted, False, LEFT)
        ink = getattr(pen.colours, self.colour)
        pen.figure((used, 0, width - used, height), self.amount, size, ink)


class Order(NamedTuple):
    """The one large figure of a box, under the word that says what to do with it."""

    word: str
    amount: str
    colour: str
    longest: str = ""
    """The figure is no larger than this one would be."""

    @property
    def text(self) -> str:
        return f"{self.word} {self.amount}"

    def paint(self, pen: Pen, width: float, height: float) -> None:
        ink, top = pen.colours.window, height * 0.36
        pen.box((-3, 0, width + 6, height - 2), tint(getattr(pen.colours, self.colour)))
        pen.text((0, 1, width, top), self.word, int(top * 0.8), ink, bold=True)
        size = fitted_size(self.longest, int(height * 0.64), True, width)
        pen.figure((0, top - 2, width, height - top), self.amount, size, ink, align=CENTRE)
