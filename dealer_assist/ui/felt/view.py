"""The felt: a round as the table, the replay and the desk all show it."""

from collections.abc import Hashable, Iterator
from functools import partial

from PySide6.QtCore import QPoint, QRect, QSize, Signal
from PySide6.QtGui import QPainter, QPixmap, QRadialGradient
from PySide6.QtWidgets import QSizePolicy, QWidget

from dealer_assist.game.box import Decision
from dealer_assist.game.cards import DECK, HAND_SIZE, RANKS
from dealer_assist.game.explanation import describe
from dealer_assist.game.ranking import qualifies
from dealer_assist.game.round import Round, Stage
from dealer_assist.game.settlement import needs_cards
from dealer_assist.ui.felt.box import (
    BOX_HEIGHT,
    BoxAt,
    BoxLayout,
    CardAt,
    Marks,
    card_faces,
    card_size,
    card_tile,
)
from dealer_assist.ui.felt.faces import Badge, CardBack, CardFace, CardSlot
from dealer_assist.ui.felt.tiled import Layout, Tiled
from dealer_assist.ui.felt.tiles import LEFT, Area, Face, Tile, Words, tint
from dealer_assist.ui.widgets.theme import palette

FELT_HEIGHT = 384
_NARROWEST_BOX, _WIDEST_BOX = 168, 230
_DEALER_CARD = (54.0, 75.0)
_NO_MARKS = Marks()


class RoundView(Tiled):
    OPAQUE = False
    KEPT_LAYOUTS = 300
    card_tapped = Signal(object, str)
    """The box, or None for the dealer, and the card."""
    box_tapped = Signal(int, object)
    """The box, and the `Wager` if the tap was on a stake being edited."""

    def __init__(self, parent: QWidget | None = None, *, empty_boxes: bool = False) -> None:
        super().__init__(parent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self._empty_boxes = empty_boxes
        self.state: Round | None = None
        self._marks = _NO_MARKS
        self._banner = ""
        self._felt: tuple[Hashable, QPixmap] | None = None

    def show_round(self, state: Round | None, marks: Marks = _NO_MARKS, banner: str = "") -> None:
        if (state, marks, banner) != (self.state, self._marks, self._banner):
            if not state or not self.state or state.rules != self.state.rules:
                self._forget_layouts()
            self.state, self._marks, self._banner = state, marks, banner
            self.refresh()

    def sizeHint(self) -> QSize:
        return QSize(1100, FELT_HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return QSize(480, 220)

    def design_size(self) -> tuple[float, float]:
        return max(len(self._numbers()) * _NARROWEST_BOX + 12, 860), FELT_HEIGHT

    def tapped(self, target: Hashable) -> None:
        if isinstance(target, CardAt):
            self.card_tapped.emit(target.box, target.card)
        elif isinstance(target, BoxAt):
            self.box_tapped.emit(target.box, target.wager)

    def layouts(self, width: float, height: float) -> Iterator[Layout]:
        state, numbers = self.state, self._numbers()
        if state is None:
            return
        spare = (height - FELT_HEIGHT) / 3
        marks = self._marks if self._marks.box is None else _NO_MARKS
        facts: Hashable = ("dealer", state.dealer_cards, state.was_dealt, marks)
        dealer = partial(self._dealer, state, marks, width / 2, 8 + spare)
        yield Layout(facts, dealer, recurs=not state.dealer_cards)
        facts = ("notices", state.void_cause, state.disputed, self._banner)
        yield Layout(facts, partial(self._notices, state, width / 2 - 170, 8 + spare))
        pitch = self._pitch(width)
        left, top = (width - pitch * len(numbers)) / 2 + 3, 90 + 2 * spare
        rest = Marks(editing=self._marks.editing)
        for place, number in enumerate(numbers):
            area = (left + place * pitch, top, pitch - 6, BOX_HEIGHT)
            yield self._box(state, number, self._marks if self._marks.box == number else rest, area)

    def likely_tiles(self, width: float, height: float) -> Iterator[Tile]:
        faces: list[Face] = [*map(CardFace, DECK), *(CardSlot(True, rank) for rank in RANKS)]
        for wide, high in (_DEALER_CARD, card_size(self._pitch(width) - 6)):
            yield from (Tile((0, 0, wide, high), face) for face in faces)

    def _pitch(self, width: float) -> float:
        return min((width - 12) / max(len(self._numbers()), 1), _WIDEST_BOX)

    def paint_background(self, painter: QPainter, rect: QRect) -> None:
        colours, ratio = palette(), self.devicePixelRatioF()
        look = (colours, self.width(), self.height(), ratio)
        if self._felt is None or self._felt[0] != look:
            felt = QPixmap(self.size() * ratio)
            light = QRadialGradient(felt.width() / 2, 0, felt.width() * 0.62)
            light.setColorAt(0.25, tint(colours.felt))
            light.setColorAt(1, tint(colours.felt_edge))
            with QPainter(felt) as cloth:
                cloth.fillRect(felt.rect(), light)
            felt.setDevicePixelRatio(ratio)
            self._felt = (look, felt)
        painter.drawPixmap(QPoint(), self._felt[1])

    def _numbers(self) -> list[int]:
        if self.state is None:
            return []
        if self._empty_boxes:
            return list(range(1, self.state.rules.boxes + 1))
        return [box.number for box in self.state.boxes]

    def _box(self, state: Round, number: int, marks: Marks, area: Area) -> Layout:
        box, dealer = state.find_box(number), state.dealer
        if box and dealer and (box.decision is Decision.FOLD or needs_cards(box, dealer)):
            dealer = None
        # All that the box's layout depends on, so that a key lays out only the box it changed.
        facts = (
            *(number, area, marks, box, dealer, state.up_card is None, state.was_dealt),
            *(state.paid(number), state.approved_wins.get(number)),
            state.closed and (state.computed.get(number), state.computed_at_payment.get(number)),
        )
        cards_seen = marks.cards or marks.rank or (box and (box.shown or box.dealt))
        return Layout(facts, lambda: BoxLayout(state, number, marks, area).tiles(), not cards_seen)

    def _dealer(self, state: Round, marks: Marks, middle: float, top: float) -> Iterator[Tile]:
        known: list[Face] = [CardFace(c, c == marks.replacing) for c in state.dealer_cards]
        hidden: Face = CardBack() if state.was_dealt else CardSlot()
        if marks.entering is Stage.UP_CARD:
            hand = [*[CardBack()] * (HAND_SIZE - 1), *card_faces((), marks, 1)]
        elif marks.entering is Stage.DEALER:
            hand = [*card_faces((), marks, HAND_SIZE - 1), *known]
        else:
            hand = [*[hidden] * (HAND_SIZE - len(known)), *known]
        for place, face in enumerate(hand):
            left = middle - 150 + place * 59 + (10 if place == HAND_SIZE - 1 else 0)
            yield card_tile((left, top, *_DEALER_CARD), face, None)
        left = middle + 170
        if state.dealer is None:
            words = "Dealer qualifies with\nAce-King or better"
            yield Tile((left, top, 200, 75), Words(words, 14, "on_felt", LEFT, wrap=True))
            return
        game = qualifies(state.dealer)
        badge = Badge("QUALIFIES" if game else "NO GAME", "on_felt" if game else "warning", 24)
        yield Tile((left, top + 4, 180, 38), badge)
        name = describe(state.dealer)
        words = f"Dealer: {name}"
        yield Tile((left, top + 46, middle - 180, 26), Words(words, 17, "on_felt", LEFT, True))

    def _notices(self, state: Round, right: float, top: float) -> Iterator[Tile]:
        void = f"VOID: {state.void_cause.label.upper()}" if state.void_cause else ""
        flags = " · ".join(filter(None, (void, "DISPUTED" if state.disputed else "")))
        width = min(right - 10, 340)
        notices = [Badge(text, "warning", 18) for text in (self._banner, flags) if text]
        for place, notice in enumerate(notices):
            yield Tile((right - width, top + 2 + place * 38, width, 33), notice)
        if not notices and self._empty_boxes:
            rules, text = state.rules, state.rules.currency.text
            limits = (
                f"Ante {text(rules.min_ante)}–{text(rules.max_ante)} · "
                f"Bonus {text(rules.min_bonus)}–{text(rules.max_bonus)} {rules.currency.code}"
            )
            title = Words("O A S I S   P O K E R", 22, "accent", bold=True)
            yield Tile((right - width, top + 10, width, 30), title)
            yield Tile((right - width, top + 42, width, 22), Words(limits, 14, "on_felt"))
