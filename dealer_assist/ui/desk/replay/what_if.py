"""One box as recorded, beside the same box with other cards or another decision."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from math import ceil

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QWidget

from dealer_assist.analysis.what_if import Slots, WhatIf
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import HAND_SIZE, Card
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.typed_cards import UNCLEAR_RANK, parse_typed_cards
from dealer_assist.game.wagers import Wager
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.services.typed_text import typed_amount
from dealer_assist.text import _
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.page_parts import FigureCard
from dealer_assist.ui.felt.canvas import Canvas, Shape
from dealer_assist.ui.felt.card_grid import CardGrid
from dealer_assist.ui.felt.faces import CardFace, CardSlot, Ground, Lettering
from dealer_assist.ui.felt.pen import LEFT
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import Dialog
from dealer_assist.ui.widgets.inputs import Choice, TextField
from dealer_assist.ui.widgets.labels import ElidedLabel, Label
from dealer_assist.ui.widgets.layout import Panel, column, row
from dealer_assist.ui.widgets.theme import set_role

_MOST_ACROSS = 5


class TwoHands(Canvas):
    slot_tapped = Signal(int)

    def __init__(self, box: int) -> None:
        super().__init__(520, 108)
        self._box = box
        self.setFixedHeight(108)
        self.tapped.connect(lambda slot: self.slot_tapped.emit(slot))

    def show_slots(self, slots: Slots, chosen: int | None) -> None:
        self.show_shapes(partial(self._hands, slots, chosen))

    def _hands(
        self, slots: Slots, chosen: int | None, width: float, height: float
    ) -> Iterator[Shape]:
        yield Shape((0, 0, width, height), Ground())
        names = (_("Box {box}").format(box=self._box), _("Dealer"))
        for hand, (name, left) in enumerate(zip(names, (12, width - 12 - 238), strict=True)):
            yield Shape((left, 4, 200, 22), Lettering(name, 14, "on_felt", LEFT))
            for place in range(HAND_SIZE):
                slot = hand * HAND_SIZE + place
                card, marked = slots[slot], slot == chosen
                face = CardFace(card, marked) if card else CardSlot(marked)
                yield Shape((left + place * 48, 28, 46, 71), face, slot)


class OutcomePanel(Panel):
    def __init__(self, title: str, box: int, wagers: Iterable[Wager], play: QWidget) -> None:
        super().__init__()
        self.hands, self.verdict = TwoHands(box), Label(wrap=True)
        self.hands.setAccessibleName(title)
        self.verdict.setMinimumHeight(40)
        self.verdict.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.wagers = {wager: FigureCard(wager.label, small=True) for wager in wagers}
        self.net = FigureCard(_("Net"), small=True)
        for figure in self.wagers.values():
            set_role(figure.value, "")
        play.setFixedHeight(34)
        figures = [*((figure, 4) for figure in self.wagers.values()), (self.net, 5)]
        each = len(figures) if len(figures) <= _MOST_ACROSS else ceil(len(figures) / 2)
        amounts = [row(*figures[at : at + each], gap=4) for at in range(0, len(figures), each)]
        self.fill(row((Label(title, "heading"), 1), play), self.hands, (self.verdict, 1), *amounts)

    def show_facts(self, facts: WhatIf, chosen: int | None = None) -> None:
        self.hands.show_slots(facts.slots, chosen)
        for figure in (*self.wagers.values(), self.net):
            figure.show_figure("—")
        try:
            settlement, verdict = facts.settled()
        except Refusal as refusal:
            self.verdict.say(refusal.message, "warning")
            return
        self.verdict.say(verdict, "")
        money = facts.recorded.rules.currency.text
        for line in settlement.lines:
            self.wagers[line.wager].show_figure(money(line.amount, signed=True))
        self.net.show_figure(money(settlement.net, signed=True))


class WhatIfDialog(Dialog):
    def __init__(self, parent: QWidget, desk: Desk, log: RoundLog, box: int) -> None:
        title = _("What if · round {round}, box {box}").format(round=log.number, box=box)
        super().__init__(parent, title, training=desk.station.training)
        self._recorded = self.supposed = WhatIf.of(log.state, box)
        self._slot, self._currency = 0, log.state.rules.currency
        plays = {Decision.BET: _("Bets"), Decision.FOLD: _("Folds"), None: _("Is void")}
        self.play = Choice(plays, name=_("Decision"))
        counts = log.state.rules.exchange_counts
        exchanges = {0: _("No exchange")} | {
            n: _("Exchanges {count}").format(count=n) for n in counts
        }
        self.exchange = Choice(exchanges, name=_("Exchange"))
        for choice in (self.play, self.exchange):
            choice.fit_options()
        self.exchange.setEnabled(bool(counts))
        was = f"{exchanges[self._recorded.box.exchange]} · {plays[self._decision].lower()}"
        self.left = OutcomePanel(_("As recorded"), box, log.state.rules.wagers, Label(was, "muted"))
        self.right = OutcomePanel(
            _("What if"), box, log.state.rules.wagers, row(self.exchange, self.play)
        )
        self.grid = CardGrid()
        self.grid.setFixedHeight(4 * 46)
        self.typed = TextField(example=_("or type cards: Ah 10h"), name=_("Replacement cards"))
        self.meter = TextField(name=_("Jackpot meter"))
        self.difference, self.clashes = Label("", "heading", wrap=True), ElidedLabel(role="warning")
        hint = _("Choose a card above, then its replacement in the grid. Nothing is stored.")
        actions = row(button(_("Start again"), self.reset), button(_("Close"), self.reject))
        has_stake = self._recorded.box.jackpot
        meter = [row(Label(_("Jackpot meter")), self.meter)] if has_stake else []
        tools = column(
            Label(hint, "muted", wrap=True), self.typed, *meter, (self.difference, 1), actions
        )
        sides = row((self.left, 1), (self.right, 1))
        self.fill(sides, row((self.grid, 2), (tools, 1)), self.clashes)
        self.resize(min(1140, parent.window().width()), 0)
        for side in (self.left, self.right):
            side.hands.slot_tapped.connect(self.choose_slot)
        for choice in (self.play, self.exchange):
            choice.currentIndexChanged.connect(self._change_play)
        self.grid.picked.connect(self._put)
        self.typed.textEdited.connect(self._take_typed)
        self.meter.textEdited.connect(self._take_meter)
        self.reset()
        self.typed.setFocus()

    @property
    def _decision(self) -> Decision | None:
        """As recorded. A box that has yet to decide is taken to bet."""
        box = self._recorded.box
        return None if box.void else box.decision or Decision.BET

    def reset(self) -> None:
        with QSignalBlocker(self.play), QSignalBlocker(self.exchange):
            self.play.choose(self._decision)
            self.exchange.choose(self._recorded.box.exchange)
        self.supposed, self._slot = self._recorded, 0
        meter = self._recorded.box.meter
        self.meter.setText(typed_amount(meter, self._currency) if meter else "")
        self._change_play()

    def choose_slot(self, slot: int) -> None:
        self._slot = slot
        self._show()

    def _put(self, card: str) -> None:
        self.supposed = self.supposed.with_card(self._slot, Card(card))
        self.choose_slot((self._slot + 1) % len(self.supposed.slots))

    def _take_typed(self, text: str) -> None:
        try:
            cards = parse_typed_cards(text)
        except Refusal as refusal:
            # Anything else is half a card: wait for the rest.
            if refusal.code == UNCLEAR_RANK:
                self.clashes.say(refusal.message)
            return
        self.typed.clear()
        for card in cards:
            self._put(card)

    def _take_meter(self, text: str) -> None:
        meter = None
        # Without a reading that makes sense, the result asks for one.
        with suppress(Refusal):
            meter = self._currency.parse(text)
        self.supposed = self.supposed.with_meter(meter)
        self._show()

    def _change_play(self) -> None:
        self.supposed = self.supposed.with_play(self.play.value, self.exchange.chosen)
        self._show()

    def _show(self) -> None:
        self.left.show_facts(self._recorded)
        self.right.show_facts(self.supposed, self._slot)
        self.clashes.say(" ".join(self.supposed.clashes()))
        gain = self.supposed.gain_over(self._recorded)
        self.difference.say("" if gain is None else _gain_text(gain, self._currency))


def _gain_text(gain: int, currency: Currency) -> str:
    if not gain:
        return _("The result is the same.")
    if gain > 0:
        said = _("The player would be {amount} {currency} better off.")
    else:
        said = _("The player would be {amount} {currency} worse off.")
    return said.format(amount=currency.text(abs(gain)), currency=currency.code)
