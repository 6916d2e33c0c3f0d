"""One box of the replayed round: why it came out as it did, and what can be done about it."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QHBoxLayout, QPlainTextEdit

from dealer_assist.game.rules import MOST_BOXES
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.statements.hand_account import HandAccount, account_of
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.fault_notice import UNVERIFIED
from dealer_assist.ui.widgets.desk_parts import Line, ThreeAmounts, column
from dealer_assist.ui.widgets.parts import button, label
from dealer_assist.ui.widgets.theme import set_role


class BoxPanel(QFrame):
    box_chosen = Signal(int)

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        set_role(self, "panel")
        self.boxes = {
            number: button(str(number), partial(self.box_chosen.emit, number), "small")
            for number in range(1, MOST_BOXES + 1)
        }
        self.player, self.amounts, self.story = Line("heading"), ThreeAmounts(), QPlainTextEdit()
        self.story.setReadOnly(True)
        self.story.setMinimumHeight(40)
        set_role(self.story, "prose")
        chooser = QHBoxLayout()
        chooser.setSpacing(4)
        chooser.addWidget(self.player, 1)
        chooser.addWidget(label("Box ", "muted"))
        for choice in self.boxes.values():
            choice.setCheckable(True)
            chooser.addWidget(choice)
        self.actions_row = QHBoxLayout()
        layout = column(self, margins=(12, 10), gap=8)
        layout.addLayout(chooser)
        layout.addWidget(self.story, 1)
        layout.addWidget(self.amounts)
        layout.addLayout(self.actions_row)

    def show_box(self, log: RoundLog, hand: HandRef | None) -> HandAccount | None:
        state = log.state
        self._offer([box.number for box in state.boxes], hand)
        if hand is None:
            self.player.say("No box chosen" if state.boxes else "No stakes")
            self.story.setPlainText("Choose the player's box." if state.boxes else "")
            self.amounts.show_amounts(state.rules.currency, None, None, None)
            return None
        standing = account_of(self._desk.cases, hand, state)
        self.player.say(state.box(hand.box).player or f"Box {hand.box}")
        story = "\n".join([*standing.remarks, standing.explanation])
        if story != self.story.toPlainText():
            self.story.setPlainText(story)
        self.amounts.show_amounts(state.rules.currency, *standing.amounts)
        return standing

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
