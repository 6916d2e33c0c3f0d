"""The whole pack as 13 × 4 targets. A card is always in the same place."""

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from dealer_assist.game.cards import DECK, RANKS, SUIT_SYMBOLS, SUITS, rank_label
from dealer_assist.ui.felt.faces import ink_of
from dealer_assist.ui.felt.tiled import Layout, Tiled
from dealer_assist.ui.felt.tiles import Pen, Tile, tint

_SUITS = [frozenset(card for card in DECK if card[1] == suit) for suit in SUITS]
_Looks = list[tuple[str, list[list[Tile]]]]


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
def _every_tile(width: float, height: float) -> _Looks:
    """Each card's tile, by whether it is barred and whether it is lit."""
    across, down = width / len(RANKS), height / len(SUITS)
    tiles: _Looks = []
    for place, card in enumerate(DECK):
        row, column = divmod(place, len(RANKS))
        area = (column * across, row * down, across, down)
        usable = [Tile(area, GridCard(card, False, lit), card) for lit in (False, True)]
        tiles.append((card, [usable, [Tile(area, GridCard(card, True, False), card)] * 2]))
    return tiles


def _looks(cards: _Looks, barred: frozenset[str], rank: str) -> list[Tile]:
    return [looks[card in barred][card[0] == rank] for card, looks in cards]


class CardGrid(Tiled):
    KEPT_LAYOUTS = 120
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

    def layouts(self, width: float, height: float) -> Iterator[Layout]:
        every, rank = _every_tile(width, height), self._rank
        for row, suit in enumerate(_SUITS):
            barred, cards = self._barred & suit, every[row * len(RANKS) : (row + 1) * len(RANKS)]
            tiles = partial(_looks, cards, barred, rank)
            yield Layout((row, barred, rank), tiles, recurs=len(barred) + len(rank) <= 1)

    def likely_tiles(self, width: float, height: float) -> list[Tile]:
        return [tile for _, looks in _every_tile(width, height) for look in looks for tile in look]

    def tapped(self, target: Hashable) -> None:
        (self.refused if target in self._barred else self.picked).emit(target)
