"""One box of the replayed round: why it came out as it did, and what can be done about it."""

from collections.abc import Collection, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton

from dealer_assist.game.rules import MOST_BOXES
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.statements.hand_account import HandAccount, account_of
from dealer_assist.text import _
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.figures import ThreeAmounts
from dealer_assist.ui.desk.page_parts import UNVERIFIED
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.inputs import reading_area
from dealer_assist.ui.widgets.labels import ElidedLabel, Label
from dealer_assist.ui.widgets.layout import STRETCH, Panel, row


class BoxPanel(Panel):
    box_chosen = Signal(int)

    def __init__(self, desk: Desk, actions: Sequence[QPushButton]) -> None:
        super().__init__()
        self._desk = desk
        self.boxes = {
            number: button(
                str(number),
                partial(self.box_chosen.emit, number),
                "small",
                name=_("Box {box}").format(box=number),
            )
            for number in range(1, MOST_BOXES + 1)
        }
        for choice in self.boxes.values():
            choice.setCheckable(True)
        self.player, self.amounts = ElidedLabel(role="heading"), ThreeAmounts()
        self.story = reading_area(_("Why the box came out as it did"), role="prose")
        self.story.setMinimumHeight(40)
        chooser = row((self.player, 1), Label("Box ", "muted"), *self.boxes.values(), gap=4)
        self.fill(chooser, (self.story, 1), self.amounts, row(*actions, STRETCH, gap=6))

    def show_box(self, log: RoundLog, hand: HandRef | None) -> HandAccount | None:
        state = log.state
        self._offer([box.number for box in state.boxes], hand)
        if hand is None:
            self.player.say("No box chosen" if state.boxes else "No stakes")
            self.story.setPlainText("Choose the player's box." if state.boxes else "")
            self.amounts.show_amounts(state.rules.currency, None, None, None)
            return None
        account = account_of(self._desk.cases, hand, state)
        self.player.say(state.box(hand.box).player or f"Box {hand.box}")
        story = "\n".join([*account.remarks, account.explanation])
        if story != self.story.toPlainText():
            self.story.setPlainText(story)
        self.amounts.show_amounts(state.rules.currency, *account.amounts)
        return account

    def show_unverified(self, log: RoundLog | None, hand: HandRef | None) -> None:
        """Every box is offered, since the player's may be what was lost."""
        rules = log.state.rules if log else self._desk.station.house.rules
        self._offer(range(1, rules.boxes + 1), hand)
        amounts: tuple[int | None, ...] = (None, None, None)
        name = f"Box {hand.box}" if hand else "No box chosen"
        if log and hand and (box := log.state.find_box(hand.box)):
            amounts = account_of(self._desk.cases, hand, log.state).amounts
            name = box.player or name
        self.player.say(name)
        self.story.setPlainText(UNVERIFIED if hand else "Choose the player's box.")
        self.amounts.show_amounts(rules.currency, *amounts, sound=False)

    def _offer(self, numbers: Collection[int], hand: HandRef | None) -> None:
        for number, choice in self.boxes.items():
            choice.setVisible(number in numbers)
            choice.setChecked(hand is not None and number == hand.box)
