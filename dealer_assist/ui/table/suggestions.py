"""The camera's part in routine play: its cards on the screen, and the tap that confirms them."""

from collections.abc import Callable
from functools import reduce

from dealer_assist.camera.offers import HandOffer, Hindrance
from dealer_assist.game import commands as do
from dealer_assist.game.cards import Card, Cards, card_label
from dealer_assist.game.decide import decide
from dealer_assist.game.events import BoxSettled
from dealer_assist.game.evolve import evolve
from dealer_assist.game.payment import box_to_put_right, unapproved_wins
from dealer_assist.game.round import Round, Stage, Step, next_step
from dealer_assist.journal.events.camera import CardSource
from dealer_assist.services.readings import Reading
from dealer_assist.services.table import refusal_of
from dealer_assist.text import _
from dealer_assist.ui.felt.marks import Marks
from dealer_assist.ui.table import orders
from dealer_assist.ui.table.camera import TableCamera
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.flows import changes
from dealer_assist.ui.table.flows.paid_boxes import end_round, record_in_play
from dealer_assist.ui.table.input.entry import card_keys_in_one_row
from dealer_assist.ui.table.input.keys import Named
from dealer_assist.ui.table.questions import Choose, Option
from dealer_assist.ui.table.screen import PRIMARY, Button, Felt, Flow, PaneItem, Screen, primary


class Suggestions:
    def __init__(self, controller: TableController, camera: TableCamera) -> None:
        self._controller, self._table, self._camera = controller, controller.table, camera
        self._state = Round(controller.table.station.house.rules)
        self._step = Step(Stage.STAKES)

    def follow(self, step: Step, typed: Cards) -> None:
        """Call before every screen of routine play."""
        log, tracker = self._table.log, self._camera.tracker
        if log and self._camera.is_on:
            self._state, self._step = log.state, step
            tracker.follow(log.number, log.state, step)
            if tracker.hand:
                tracker.hand.typed = typed if self._camera.suggests else ()

    def reading(self, source: CardSource) -> Reading:
        """What to record with the cards of the present step."""
        hand, suggests = self._camera.tracker.hand, self._camera.suggests
        if hand is None:
            return Reading(source)
        offer = hand.for_record if suggests else hand.fullest
        known = self._state.dealer_cards if self._step.stage is Stage.DEALER else ()
        offered = (*offer.cards, *known) if offer.cards else ()
        return Reading(source, offered, not suggests, offer.seen.picture or None)

    def strike(self, card: Card) -> bool:
        """Blank one of the camera's cards, and say whether it was one."""
        offer = self._offer
        if offer is None or card not in offer.cards:
            return False
        offer.strike(card)
        return True

    def take_back(self) -> bool:
        """Take the camera's cards off the screen, and say whether there were any."""
        offer = self._offer
        if offer is None or not offer.cards:
            return False
        offer.dismiss()
        return True

    def added_to(self, screen: Screen) -> Screen:
        """`screen` asks for the step's cards to be typed, and they still can be."""
        offer = self._offer
        if not (offer and screen.felt and offer.has_news):
            return screen
        buttons: list[PaneItem] = [item for item in screen.right if isinstance(item, Button)]
        legend = [] if self._step.stage is Stage.SHOWDOWN else card_keys_in_one_row(0)
        screen = screen._replace(
            felt=screen.felt._replace(marks=screen.felt.marks._replace(cards=offer.hand)),
            right=[*legend, *self._buttons(offer), *buttons],
        )
        if offer.can_confirm:
            return self._to_confirm(screen, offer.hand)
        prompt, hint = _words(offer, self._step)
        return screen._replace(prompt=prompt or screen.prompt, hint=hint)

    @property
    def _offer(self) -> HandOffer | None:
        """The order at a box in hand is never pushed off the screen by the next hand's."""
        may_show = self._camera.suggests and not self._state.in_hand
        return self._camera.tracker.hand if may_show else None

    def _running(self, flow: Callable[..., Flow[None]], *arguments: object) -> Callable[[], None]:
        return lambda: self._controller.run(flow(*arguments))

    def _buttons(self, offer: HandOffer) -> list[Button]:
        change, is_changed = (
            self._running(self._change, offer),
            offer.hindrance is Hindrance.CHANGED,
        )
        return [
            Button((0, 1, 7, 1), _("Change a card"), change, ("W",), enabled=bool(offer.cards)),
            Button(
                (7, 1, 7, 1), _("Read again"), offer.read_again, ("G",), "", offer.can_read_again
            ),
            Button((14, 1, 6, 1), _("Keep these"), offer.keep, ("Y",), enabled=is_changed),
        ]

    def _change(self, offer: HandOffer) -> Flow[None]:
        options = [Option(card_label(card), card) for card in offer.cards]
        felt = Felt(self._state, Marks(self._step.box, self._step.stage, offer.cards))
        offer.strike((yield Choose(_("Which card did the camera get wrong?"), options, felt=felt)))

    def _to_confirm(self, screen: Screen, cards: Cards) -> Screen:
        """The felt shows the round as it will be, though nothing is recorded yet."""
        state, (stage, box, _wanted) = self._state, self._step
        command = (
            do.ShowHand(box, cards) if box and stage is Stage.SHOWDOWN else do.EnterCards(cards)
        )
        if refusal := refusal_of(state, command):
            return screen._replace(hint=refusal.message)
        events = decide(state, command).events
        # No box is paid on the dealer's hand before that is confirmed.
        shown = (e for e in events if stage is Stage.SHOWDOWN or not isinstance(e, BoxSettled))
        after = reduce(evolve, shown, state)
        payment = _payment_after(after) if box in after.in_hand else None
        confirm = self._running(self._confirm, command, payment)
        if payment:
            prompt = orders.last_prompt(after)[0]
            big = primary(_("Confirm, paid"), confirm, _("the cards are right"), moves_chips=True)
        else:
            prompt = _prompt_to_check(self._step, after)
            big = primary(_("Confirm"), confirm, _("the cards are right"))

        def as_offered(item: PaneItem) -> PaneItem:
            if not isinstance(item, Button) or item.keys[0] not in (Named.ENTER, "P", "L"):
                return item
            if item.cells == PRIMARY:
                return big
            if item.keys == ("P",) and payment:
                flow = self._running(self._paid_differently, command, box)
                return item._replace(action=flow, enabled=True)
            return item._replace(enabled=False)

        return screen._replace(
            prompt=prompt,
            hint=_("Check the camera's cards against the table. If one is wrong, tap it."),
            right=[*map(as_offered, screen.right)],
            felt=Felt(after, Marks(box), _("CAMERA: CHECK THE CARDS")),
            offered=cards,
        )

    def _confirm(self, command: do.Command, payment: do.Command | None) -> Flow[None]:
        box, reading = self._step.box, self.reading(CardSource.CAMERA)
        remark = yield from record_in_play(self._table, command, reading=reading)
        if payment and box:
            if isinstance(payment, do.Pay):
                yield from end_round(self._controller)
            else:
                yield from record_in_play(self._table, payment)
            assert self._table.log is not None
            state = self._table.log.state
            net = state.rules.currency.text(state.paid(box) or 0, signed=True)
            paid = _("Box {box} is recorded as paid, {net} net.").format(box=box, net=net)
            self._controller.tell(" ".join([paid, *(self._controller.remark or ())[:1]]))
        if remark:
            self._controller.tell(remark, "warning")

    def _paid_differently(self, command: do.Command, box: int) -> Flow[None]:
        yield from self._confirm(command, None)
        assert self._table.log is not None
        yield from changes.paid_differently(self._controller, self._table.log, box)


def _payment_after(state: Round) -> do.Command | None:
    """What marks the boxes in hand as paid, unless something else must come first."""
    command = do.Pay() if next_step(state).stage is Stage.PAYMENT else do.PayBoxes()
    waits = box_to_put_right(state) or refusal_of(state, command) or decide(state, command).needs
    return None if waits else command


def _prompt_to_check(step: Step, after: Round) -> str:
    if step.stage is Stage.UP_CARD:
        return _("Check the dealer's up card, then confirm")
    if step.box is None:
        return _("Check the dealer's cards, then confirm")
    if unapproved_wins(after) or next_step(after).stage is Stage.METER:
        prompt = _("Box {box} needs a supervisor. Pay nothing yet. Check the cards, then confirm")
    else:
        prompt = _("Box {box}: check the cards, then confirm")
    return prompt.format(box=step.box)


def _words(offer: HandOffer, step: Step) -> tuple[str, str]:
    """A prompt, if the usual one will not do, and a hint."""
    prompt = ""
    if offer.hindrance is Hindrance.TOO_MANY:
        prompt = _("The camera sees too many cards in the dealer's hand")
        if step.box:
            prompt = _("Box {box}: the camera sees too many cards").format(box=step.box)
        hint = _("Count them. Take a stray card away, or enter the cards yourself.")
    elif offer.hindrance is Hindrance.CHANGED:
        prompt = _("The cards have changed since the camera read them")
        hint = _("Keep the cards on the screen if they were this hand's, or read again.")
    elif offer.is_dismissed:
        hint = _("The camera's cards are set aside. Enter the cards yourself, or read again.")
    elif offer.hindrance is Hindrance.LEFT_OVER:
        hint = _("The camera may be seeing an earlier hand. Clear it away, or enter the cards.")
    elif offer.hindrance is Hindrance.TOO_SMALL:
        hint = _("The cards look too small for the camera. Enter them, and tell a manager.")
    elif not set(offer.cards) <= set(offer.hand):
        hint = _("The camera read other cards. Enter the rest, or change the one it got wrong.")
    elif offer.hindrance is Hindrance.ALREADY_OUT:
        hint = _("The camera sees a card that is already out, and has left it blank.")
    else:
        hint = _("Enter the cards that the camera has left blank.")
    return prompt, hint
