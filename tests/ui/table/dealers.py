"""Dealers who work the real window with one input method each, and count what they do."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QAccessible, QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPushButton

from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import card_label
from dealer_assist.game.round import Stage, next_step
from dealer_assist.ui.felt.chips import ChipStacks
from dealer_assist.ui.felt.faces import NamedAmount, Order, StakeField, Stamp
from dealer_assist.ui.felt.marks import BoxAt, CardAt, RecentAt
from dealer_assist.ui.table.window import TableWindow
from tests.support import PINS

K, MODIFIER = Qt.Key, Qt.KeyboardModifier
NAMED_KEYS = {
    **{"Enter": K.Key_Return, "Back": K.Key_Backspace, "Esc": K.Key_Escape, "Tab": K.Key_Tab},
    **{f"F{number}": K[f"Key_F{number}"] for number in range(1, 8)},
    **{"Left": K.Key_Left, "Right": K.Key_Right, "Up": K.Key_Up, "Down": K.Key_Down},
}
CYRILLIC = dict(zip("qwertyuiopasdfghjklzxcvbnm", "йцукенгшщзфывапролдячсмить", strict=True))
PAD_KEYS = {*"0123456789/*-+.", "Enter"}

# The dealer qualifies with queens. No card is in two hands.
UP_CARD, HIDDEN = "3s", "Qs Qd 8c 6d"
HANDS = (
    *("2h 5h 9h Jh Kh", "As Ad 2c 3c 4d", "7s 7d 7c Td 9s", "Ts Tc 5s 4s 2d"),
    *("Ks Kd Js Jd 3h", "Qh Qc 8d 6c 3d", "Ah Kc 9d 6s 4c"),
)
REFERENCE = (2, "Bet", "Fold", 1, "Bet", "Fold", 3)
"""For each box: what it does, or how many cards it exchanges before it bets."""
BUSY = (1, "Fold", "Bet", 1, "Fold", "Bet")
BUSY_CARDS = (UP_CARD, HIDDEN, HANDS[0], "", HANDS[3], HANDS[1], "", HANDS[6])
"""Boxes 1 and 4 win, and boxes 3 and 6 lose."""
EARLIER_ANTES = (5, 50, 15, 25, 10)
BUSY_ANTES = {1: 25, 3: 5, 4: 50, 6: 15}


def accessible_name(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def accessible_parts(widget):
    """All that a screen reader finds on screen within a widget."""

    def within(part):
        for child in map(part.child, range(part.childCount())):
            if not child.state().invisible:
                yield child
                yield from within(child)

    return list(within(QAccessible.queryAccessibleInterface(widget)))


class Stopwatch:
    def __init__(self):
        self.seconds = 100.0

    def __call__(self):
        return self.seconds


class Dealer:
    pause = 0.6
    """Seconds before each input."""

    def __init__(self, table):
        self.table, self.stopwatch, self.inputs = table, Stopwatch(), 0
        self.window = TableWindow(table, self.stopwatch)
        self.window.show()

    @property
    def console(self):
        return self.window.console

    @property
    def state(self):
        return self.table.log.state

    @property
    def prompt(self):
        return accessible_name(self.console.prompt)

    @property
    def remark(self):
        return accessible_name(self.console.remark).removeprefix("✕ ")

    def words(self, box):
        """The stamps, amounts and chips on one box of the felt, in order."""
        said = {
            Stamp: lambda face: face.text,
            NamedAmount: lambda face: face.text,
            Order: lambda face: face.text,
            StakeField: lambda face: face.text,
            ChipStacks: lambda face: f"({face.text})",
        }
        faces = [shape.face for shape in self.console.felt.boxes[box].shapes]
        return " ".join(said[type(face)](face) for face in faces if type(face) in said)

    def text_on(self, widget):
        assert widget.isVisible()
        return " | ".join(part.text(QAccessible.Text.Name) for part in accessible_parts(widget))

    def buttons_on(self, widget):
        """The real buttons by name, each with its place in the window."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        return {
            accessible_name(button): QRect(button.mapTo(self.window, QPoint()), button.size())
            for button in widget.findChildren(QPushButton)
            if button.isVisible()
        }

    def felt_targets(self):
        """What can be tapped on the felt, each with its place in the window."""
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
        felt = self.console.felt
        return {
            shape.target: part.rect_of(shape).toRect().translated(part.mapTo(self.window, QPoint()))
            for part in (felt.dealer, *felt.boxes.values())
            for shape in part.shapes
            if shape.target and part.isVisible()
        }

    def button(self, label):
        buttons = self.window.showing.buttons
        found = [button for button in buttons if button.label == label]
        assert found, f"No {label!r} at {self.prompt!r} ({self.remark}): {[b[1] for b in buttons]}"
        return found[-1]

    def act(self, send):
        self.stopwatch.seconds += self.pause
        self.inputs += 1
        send()

    def send_key(self, code, text="", modifiers=MODIFIER.NoModifier, repeated=False, scan=0):
        event = QKeyEvent(QEvent.Type.KeyPress, code, modifiers, scan, 0, 0, text, repeated)
        self.act(lambda: QApplication.sendEvent(self.window.focusWidget() or self.window, event))

    def key(self, name):
        if name in NAMED_KEYS:
            self.send_key(NAMED_KEYS[name])
        else:
            self.send_key(ord(name.upper()), name.lower())

    def press(self, *labels):
        for label in labels:
            self.press_button(self.button(label))

    def cards(self, text):
        for card in text.split():
            self.card(card)

    def select_box(self, number):
        while (box := self.window.showing.felt.marks.box) != number:
            self.press("Next box")
            assert self.window.showing.felt.marks.box != box

    def stake(self, box, ante, bonus=None):
        self.select_box(box)
        self.amount(ante)
        if bonus:
            self.press("To the Bonus")
            self.amount(bonus)

    def deal(self, boxes=1, ante="10", bonus=None):
        """From the stakes to the decisions."""
        for box in range(1, boxes + 1):
            self.stake(box, ante, bonus)
        self.press("Deal")
        self.cards(UP_CARD)

    def to_payment(self, hands=HANDS[:1], hidden=HIDDEN, **stakes):
        self.deal(len(hands), **stakes)
        self.press("The rest bet")
        self.cards(hidden)
        self.show_hands(hands)

    def show_hands(self, hands):
        """Of these hands, in table order, enter each that the window asks for."""
        while next_step(self.state).stage is Stage.SHOWDOWN and self.window.showing.takes_cards:
            box = self.window.showing.felt.marks.box
            self.cards(hands[box - 1])
            assert self.state.box(box).cards, self.remark

    def decide(self, plan):
        """A box's choice may also be a pair: how many it exchanges, and what it then does."""
        turns = {}
        for box, choice in enumerate(plan, start=1):
            count, then = (choice, "Bet") if isinstance(choice, int) else (0, choice)
            count, then = choice if isinstance(choice, tuple) else (count, then)
            turns[box] = [*[f"Buy {count}"] * bool(count), then]
        while any(turn != "Bet" for left in turns.values() for turn in left):
            self.press(turns[self.window.showing.felt.marks.box].pop(0))
        if any(turns.values()):
            self.press("The rest bet")

    def reference_round(self, plan=REFERENCE, cards=(UP_CARD, HIDDEN, *HANDS), pay=True):
        """With the stakes as they stand. Returns the number of inputs."""
        before = self.inputs
        up_card, hidden, *hands = cards
        self.press("Deal")
        self.cards(up_card)
        self.decide(plan)
        self.cards(hidden)
        self.show_hands(hands)
        if pay:
            self.press("Paid")
        return self.inputs - before

    def recent_antes(self, box):
        recent = self.window.showing.felt.marks.recent.get(box, ())
        return [int(self.table.station.house.rules.currency.text(ante)) for ante in recent]

    def restake(self, box, ante):
        """Change a box's Ante in the quickest way that this dealer has."""
        self.stake(box, str(ante))

    def before_busy_round(self):
        """Five rounds, which leave each of six boxes five different Antes to choose from."""
        for ante in EARLIER_ANTES:
            stakes = tuple(do.Stake(box, ante * 100) for box in range(1, len(BUSY) + 1))
            self.table.do(do.PlaceStakes(stakes))
            self.table.do(do.EnterCards((UP_CARD,)))
            self.press("Menu", "Back")
            for stake in stakes:
                self.table.do(do.Decide(stake.box, Decision.FOLD))
            self.table.do(do.Pay())
        self.press("Menu", "Back")

    def busy_round(self):
        """Returns the number of inputs."""
        before = self.inputs
        for box, ante in BUSY_ANTES.items():
            self.restake(box, ante)
        self.reference_round(BUSY, BUSY_CARDS)
        return self.inputs - before

    def approve(self, reason=None, who="Sven"):
        if reason:
            self.press(reason)
        self.sign(who)

    @property
    def names(self):
        return [person.name for person in self.window.controller.question.people]


class Keyboard(Dealer):
    next_name = "Down"

    def press_button(self, button):
        self.key(button.keys[0])

    def card(self, card):
        self.key(card[0])
        self.key(card[1])

    def amount(self, text):
        for character in text:
            self.key(character)

    def write(self, text):
        for character in text:
            self.send_key(ord(character.upper()), character)
        self.press("Done")

    def restake(self, box, ante):
        recent, felt = self.recent_antes(box), self.window.showing.felt
        kept = felt.state.box(box).ante // 100
        typing = (box - felt.marks.box) % felt.state.rules.boxes + len(str(ante))
        if (
            ante in recent
            and (steps := (recent.index(ante) - recent.index(kept)) % len(recent)) < typing
        ):
            for _ in range(steps):
                self.key(f"F{box}")
        else:
            super().restake(box, ante)

    def replace(self, box, old, new):
        self.press("Menu", "Change an entry", "Replace a card")
        self.cards(f"{old} {new}")

    def sign(self, name, pin=None):
        assert name in self.names
        while self.window.controller.question.person.name != name:
            self.key(self.next_name)
        self.amount(pin or PINS.get(name, ""))
        self.key("Enter")


class CapsLock(Keyboard):
    def send_key(self, code, text="", *rest, **options):
        typing = self.window.controller.question and self.window.controller.question.wants_text
        super().send_key(code, text if typing else text.upper(), *rest, **options)


class Cyrillic(Keyboard):
    def key(self, name):
        super().key(CYRILLIC.get(name.lower(), name))


class NumericPad(Keyboard):
    next_name = "+"
    restake = Dealer.restake

    def key(self, name):
        assert name in PAD_KEYS
        code, text = (K.Key_Enter, "\r") if name == "Enter" else (ord(name), name)
        self.send_key(code, text, MODIFIER.KeypadModifier)

    def press_button(self, button):
        if keys := [key for key in button.keys if key in PAD_KEYS]:
            self.key(keys[0])
            return
        self.key("+")
        labels = [other.label for other in self.window.showing.buttons]
        label = "Flag a dispute" if button.label == "Dispute" else button.label
        self.press(*([] if label in labels else ["This step"]), label)

    def card(self, card):
        self.key({"T": "0", "J": "/", "Q": "*", "K": "-", "A": "1"}.get(card[0], card[0]))
        self.key(str("shdc".index(card[1]) + 1))

    def write(self, text):
        self.amount(text)
        self.press("Done")


class PadWithoutNumLock(NumericPad):
    CODES = (
        *(K.Key_Insert, K.Key_End, K.Key_Down, K.Key_PageDown, K.Key_Left, K.Key_Clear),
        *(K.Key_Right, K.Key_Home, K.Key_Up, K.Key_PageUp, K.Key_Delete),
    )

    def key(self, name):
        if name in "0123456789.":
            self.send_key(self.CODES["0123456789.".index(name)], "", MODIFIER.KeypadModifier)
        else:
            super().key(name)


class Touch(Dealer):
    def tap_at(self, point):
        """On the window itself, so that Qt finds the widget as it would for a finger."""
        handle = self.window.windowHandle()
        self.act(lambda: QTest.mouseClick(handle, Qt.MouseButton.LeftButton, pos=point))

    def tap_felt(self, target):
        rect = self.felt_targets()[target]
        point = rect.center()
        if target == BoxAt(target.box):
            point.setY(rect.top() + 15)
        self.tap_at(point)

    def press_button(self, button):
        pane = self.console.left if button in self.window.showing.left else self.console.right
        self.tap_at(self.buttons_on(pane)[button.name or button.label].center())

    def card(self, card):
        self.tap_at(self.buttons_on(self.console.grid)[card_label(card)].center())

    def select_box(self, number):
        self.tap_felt(BoxAt(number))

    def restake(self, box, ante):
        if ante in self.recent_antes(box):
            self.tap_felt(RecentAt(box, ante * 100))
        else:
            super().restake(box, ante)

    def amount(self, text):
        self.press(*text)

    def write(self, text):
        for character in text:
            labels = [button.label for button in self.window.showing.buttons]
            if character != " " and character not in labels:
                self.press("Shift")
            self.press("Space" if character == " " else character)
        self.press("Done")

    def replace(self, box, old, new):
        self.tap_felt(CardAt(box, old))
        self.card(new)

    def sign(self, name, pin=None):
        self.press(name)
        if not self.table.station.training:
            self.amount(pin or PINS[name])
        self.press("OK")


METHODS = (Touch, Keyboard, PadWithoutNumLock)
