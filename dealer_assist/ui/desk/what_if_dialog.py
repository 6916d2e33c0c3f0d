"""One box as recorded, beside the same box with other cards or another decision."""

from collections.abc import Hashable, Iterator

from PySide6.QtCore import QRect, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QDialog, QFrame, QGridLayout, QHBoxLayout, QLineEdit, QWidget

from dealer_assist.analysis.what_if import Slots, WhatIf
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import HAND_SIZE, Card, parse_cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.settlement import Wager
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.felt.card_grid import CardGrid
from dealer_assist.ui.felt.faces import CardFace, CardSlot
from dealer_assist.ui.felt.tiled import Tiled
from dealer_assist.ui.felt.tiles import LEFT, Tile, Words, tint
from dealer_assist.ui.widgets.desk_parts import Choice, Figure, Line, column
from dealer_assist.ui.widgets.fields import row
from dealer_assist.ui.widgets.parts import button, label, training_badge
from dealer_assist.ui.widgets.theme import palette, set_role

_PLAYS = [("Bets", Decision.BET), ("Folds", Decision.FOLD), ("Is void", None)]
_EXCHANGES = [("No exchange", 0), *((f"Exchanges {n}", n) for n in range(1, HAND_SIZE + 1))]


class TwoHands(Tiled):
    OPAQUE = False
    slot_tapped = Signal(int)

    def __init__(self, box: int) -> None:
        super().__init__()
        self._box = box
        self._slots: Slots = ()
        self._chosen: int | None = None
        self.setFixedHeight(108)

    def show_slots(self, slots: Slots, chosen: int | None) -> None:
        self._slots, self._chosen = slots, chosen
        self.refresh()

    def design_size(self) -> tuple[float, float]:
        return 520, 108

    def paint_background(self, painter: QPainter, rect: QRect) -> None:
        painter.fillRect(rect, tint(palette().felt))

    def tiles(self, width: float, height: float) -> Iterator[Tile]:
        lefts = (12, width - 12 - 238)
        for left, name in zip(lefts, (f"Box {self._box}", "Dealer"), strict=True):
            yield Tile((left, 4, 200, 22), Words(name, 14, "on_felt", LEFT))
        for slot, card in enumerate(self._slots):
            hand, place = divmod(slot, HAND_SIZE)
            chosen = slot == self._chosen
            face = CardFace(card, chosen) if card else CardSlot(chosen)
            yield Tile((lefts[hand] + place * 48, 28, 46, 71), face, slot)

    def tapped(self, target: Hashable) -> None:
        self.slot_tapped.emit(target)


class Side(QFrame):
    def __init__(self, title: str, box: int, play: QWidget) -> None:
        super().__init__()
        set_role(self, "panel")
        self.hands, self.verdict = TwoHands(box), label(wrap=True)
        self.verdict.setFixedHeight(40)
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        names = [*(wager.label for wager in Wager), "Net"]
        self.figures = {name: Figure(name, small=True) for name in names}
        top, amounts = QHBoxLayout(), QHBoxLayout()
        top.addWidget(label(title, "heading"), 1)
        top.addWidget(play)
        play.setFixedHeight(34)
        amounts.setSpacing(4)
        for name, figure in self.figures.items():
            amounts.addWidget(figure, 5 if name == "Net" else 4)
            set_role(figure.value, "heading" if name == "Net" else "")
        layout = column(self, margins=(12, 10), gap=8)
        layout.addLayout(top)
        layout.addWidget(self.hands)
        layout.addWidget(self.verdict)
        layout.addLayout(amounts)

    def show_facts(self, facts: WhatIf, chosen: int | None = None) -> int | None:
        """Return the net, if these facts can be settled."""
        self.hands.show_slots(facts.slots, chosen)
        amounts: dict[str, int] = {}
        try:
            settlement, verdict = facts.settled()
            amounts = {line.wager.label: line.amount for line in settlement.lines}
            amounts["Net"] = settlement.net
        except Refusal as refusal:
            verdict = refusal.message
        self.verdict.setText(verdict)
        set_role(self.verdict, "" if amounts else "warning")
        money = facts.recorded.rules.currency.text
        for name, figure in self.figures.items():
            figure.show_figure(money(amounts[name], signed=True) if name in amounts else "—")
        return amounts.get("Net")


class WhatIfDialog(QDialog):
    def __init__(self, parent: QWidget, desk: Desk, log: RoundLog, box: int) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("What if")
        self._recorded = self.supposed = WhatIf.of(log.state, box)
        self._slot = 0
        self.play, self.exchange = Choice("", _PLAYS), Choice("", _EXCHANGES)
        self.exchange.setMinimumWidth(150)
        self.play.setMinimumWidth(100)
        self._was = label("", "muted")
        self.left = Side("As recorded", box, self._was)
        self.right = Side("What if", box, row(self.exchange, self.play))
        self.grid, self.typed = CardGrid(), QLineEdit()
        self.difference, self.clashes = label("", "heading", wrap=True), Line("warning")
        self._lay_out(f"What if · round {log.number}, box {box}", desk.station.training)
        self.right.hands.slot_tapped.connect(self.choose_slot)
        self.left.hands.slot_tapped.connect(self.choose_slot)
        self.grid.picked.connect(self._put)
        self.typed.textEdited.connect(self._take_typed)
        for choice in (self.play, self.exchange):
            choice.currentIndexChanged.connect(self._change_play)
        self.reset()
        self._was.setText(f"{self.exchange.currentText()} · {self.play.currentText().lower()}")
        self.typed.setFocus()

    def _lay_out(self, title: str, training: bool) -> None:
        self.typed.setPlaceholderText("or type cards: Ah 10h")
        self.grid.setFixedHeight(4 * 46)
        tools = QWidget()
        beside = column(tools, margins=(0, 0), gap=8)
        hint = "Choose a card above, then its replacement in the grid."
        beside.addWidget(label(hint, "muted", wrap=True))
        beside.addWidget(self.typed)
        beside.addWidget(self.difference, 1)
        beside.addWidget(row(button("Start again", self.reset), button("Close", self.reject)))
        body = QGridLayout()
        body.setSpacing(12)
        body.addWidget(self.left, 0, 0, 1, 3)
        body.addWidget(self.right, 0, 3, 1, 3)
        body.addWidget(self.grid, 1, 0, 1, 4)
        body.addWidget(tools, 1, 4, 1, 2)
        for place in range(6):
            body.setColumnStretch(place, 1)
        badge = [training_badge()] if training else []
        layout = column(self)
        layout.addWidget(
            row(label(title, "title"), None, label("Nothing is stored", "muted"), *badge)
        )
        layout.addLayout(body)
        layout.addWidget(self.clashes)
        self.setMinimumWidth(1140)

    def reset(self) -> None:
        box = self._recorded.box
        with QSignalBlocker(self.play), QSignalBlocker(self.exchange):
            self.play.setCurrentIndex(2 if box.void else int(box.decision is Decision.FOLD))
            self.exchange.setCurrentIndex(box.exchange)
        self.supposed, self._slot = self._recorded, 0
        self._change_play()

    def choose_slot(self, slot: int) -> None:
        self._slot = slot
        self._show()

    def _put(self, card: str) -> None:
        self.supposed = self.supposed.with_card(self._slot, Card(card))
        self.choose_slot((self._slot + 1) % len(self.supposed.slots))

    def _take_typed(self, text: str) -> None:
        try:
            cards = parse_cards(text)
        except Refusal:
            # Half a card: wait for the rest.
            return
        self.typed.clear()
        for card in cards:
            self._put(card)

    def _change_play(self) -> None:
        self.supposed = self.supposed.with_play(self.play.value, self.exchange.value)
        self._show()

    def _show(self) -> None:
        before = self.left.show_facts(self._recorded)
        after = self.right.show_facts(self.supposed, self._slot)
        self.clashes.say(" ".join(self.supposed.clashes()))
        currency, change = self._recorded.recorded.rules.currency, ""
        if before is not None and after is not None:
            money = f"{currency.text(abs(after - before))} {currency.code}"
            change = f"The player would be {money} {'better' if after > before else 'worse'} off."
            change = "The result is the same." if after == before else change
        self.difference.setText(change)
