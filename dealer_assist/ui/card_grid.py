"""The whole pack as 13 × 4 targets. A card is always in the same place."""

from collections.abc import Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from dealer_assist.game.cards import DECK, RANKS, SUIT_SYMBOLS, SUITS, rank_label
from dealer_assist.ui.felt_faces import ink_of
from dealer_assist.ui.tiles import Pen, Tile, Tiled, tint


class GridCard(NamedTuple):
    card: str
    barred: bool
    lit: bool

    def paint(self, pen: Pen, width: float, height: float) -> None:
        colours, area = pen.colours, (2, 2, width - 4, height - 4)
        if self.barred:
            pen.box(area, None, tint(colours.raised))
        else:
            edge = tint(colours.accent if self.lit else colours.border)
            pen.box(area, tint("#ffe9a6" if self.lit else colours.card), edge, 6, 1 + 2 * self.lit)
        ink = colours.border if self.barred else ink_of(self.card, pen)
        label = rank_label(self.card[0]) + SUIT_SYMBOLS[self.card[1]]
        pen.text((4, 0, width - 8, height), label, 21, ink, bold=True)


@lru_cache(maxsize=4)
def _every_tile(width: float, height: float) -> list[tuple[str, list[list[Tile]]]]:
    """Each card's tile, by whether it is barred and whether it is lit."""
    across, down = width / len(RANKS), height / len(SUITS)
    tiles: list[tuple[str, list[list[Tile]]]] = []
    for place, card in enumerate(DECK):
        row, column = divmod(place, len(RANKS))
        area = (column * across, row * down, across, down)
        usable = [Tile(area, GridCard(card, False, lit), card) for lit in (False, True)]
        tiles.append((card, [usable, [Tile(area, GridCard(card, True, False), card)] * 2]))
    return tiles


class CardGrid(Tiled):
    picked = Signal(str)
    """A card that is not barred."""
    refused = Signal(str)
    """A barred card, so that its owner can say where it is."""

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self._barred: frozenset[str] = frozenset()
        self._rank = ""

    def set_barred(self, cards: Iterable[str], lit_rank: str = "") -> None:
        barred = frozenset(cards)
        if (barred, lit_rank) != (self._barred, self._rank):
            self._barred, self._rank = barred, lit_rank
            self.refresh()

    def sizeHint(self) -> QSize:
        return QSize(13 * 56, 4 * 50)

    def minimumSizeHint(self) -> QSize:
        return QSize(13 * 36, 4 * 34)

    def design_size(self) -> tuple[float, float]:
        return 13 * 56, 4 * 52

    def tiles(self, width: float, height: float) -> list[Tile]:
        barred, rank = self._barred, self._rank
        return [
            looks[card in barred][card[0] == rank] for card, looks in _every_tile(width, height)
        ]

    def tapped(self, target: Hashable) -> None:
        (self.refused if target in self._barred else self.picked).emit(target)
