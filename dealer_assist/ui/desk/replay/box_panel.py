"""One box of the replayed round: why it came out as it did, and what can be done about it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QPushButton

from dealer_assist.game.rules import MOST_BOXES
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.statements.hand_account import HandAccount, account_of
from dealer_assist.text import _
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.page_parts import UNVERIFIED, ThreeAmounts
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
        chooser = row((self.player, 1), Label(_("Box"), "muted"), 4, *self.boxes.values(), gap=4)
        self.fill(chooser, (self.story, 1), self.amounts, row(*actions, STRETCH, gap=6))

    def show_box(
        self, log: RoundLog | None, hand: HandRef | None, *, sound: bool
    ) -> HandAccount | None:
        """A record that is not `sound` offers every box, and gives no account to act on."""
        rules = log.state.rules if log else self._desk.station.house.rules
        staked = {box.number: box for box in log.state.boxes} if log else {}
        offered = staked if sound else range(1, rules.boxes + 1)
        for number, choice in self.boxes.items():
            choice.setVisible(number in offered)
            choice.setChecked(hand is not None and number == hand.box)
        account = None
        if hand is None:
            name, story = (
                (_("No box chosen"), _("Choose the player's box."))
                if offered
                else (_("No stakes"), "")
            )
        else:
            name, story = _("Box {box}").format(box=hand.box), _(UNVERIFIED)
            if log and hand.box in staked:
                account = account_of(self._desk.cases, hand, log.state)
                name = staked[hand.box].player or name
                if sound:
                    story = "\n".join([*account.remarks, account.explanation])
        self.player.say(name)
        if story != self.story.toPlainText():
            self.story.setPlainText(story)
        amounts = account.amounts if account else (None, None, None)
        self.amounts.show_amounts(rules.currency, *amounts, sound=sound)
        return account if sound else None
