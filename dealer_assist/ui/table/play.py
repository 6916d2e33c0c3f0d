"""Routine play: what each stage of a round shows, and what its inputs do."""

from collections.abc import Callable
from functools import partial

from dealer_assist.game import commands as do
from dealer_assist.game import events as ev
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import Card, Cards
from dealer_assist.game.payment import box_to_put_right, unapproved_wins
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round, Stage, Step, barred_cards, next_step
from dealer_assist.game.routine import shortage_of
from dealer_assist.game.settlement import needs_cards, staked
from dealer_assist.game.wagers import Wager
from dealer_assist.journal.events.camera import CardSource
from dealer_assist.services.table import refusal_of
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.ui.felt.marks import Marks
from dealer_assist.ui.table import orders, wording
from dealer_assist.ui.table.camera import TableCamera
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.flows import changes, jackpot, shift
from dealer_assist.ui.table.flows.approvals import record
from dealer_assist.ui.table.flows.exchanges import exchange_buttons
from dealer_assist.ui.table.flows.menu import TableMenu
from dealer_assist.ui.table.flows.paid_boxes import (
    end_round,
    put_right,
    record_in_play,
    warning_of_second_claim,
)
from dealer_assist.ui.table.input.entry import (
    RANK_KEYS,
    SUIT_KEYS,
    CardEntry,
    card_keys,
    card_keys_in_one_row,
)
from dealer_assist.ui.table.input.keys import Key, Named
from dealer_assist.ui.table.next_stakes import NextStakes
from dealer_assist.ui.table.screen import (
    NEXT_KEYS,
    PREVIOUS_KEYS,
    UNDO_KEYS,
    WHOLE_LEFT,
    Button,
    Felt,
    Flow,
    Mode,
    PaneText,
    Screen,
    primary,
)
from dealer_assist.ui.table.suggestions import Suggestions

_STAGE_OF_ENTRY: dict[type, Stage] = {
    ev.HandDealt: Stage.DEAL,
    ev.Discarded: Stage.DISCARDS,
    ev.Drawn: Stage.DRAW,
    ev.DealerOpened: Stage.DEALER,
    ev.HandShown: Stage.SHOWDOWN,
}


class RoutinePlay(Mode):
    def __init__(self, controller: TableController, menu: TableMenu, camera: TableCamera) -> None:
        self._controller, self._menu = controller, menu
        table = self._table = controller.table
        rules = table.log.state.rules if table.log and table.in_round else table.station.house.rules
        self._stakes = NextStakes(controller)
        self._state = Round(rules)
        self._step = Step(Stage.STAKES)
        self._entry = CardEntry({})
        self._scanned: set[Card] = set()
        self._suggestions = Suggestions(controller, camera)
        self._chosen: tuple[Stage, int | None] | None = None
        """A box taken out of turn. It holds only for the stage in which it was chosen."""
        self._preparation: shift.Preparation | None = None

    @property
    def subject(self) -> object:
        return self._state, self._step

    def screen(self) -> Screen:
        """The stage's own screen, with the four buttons that every stage has."""
        screen = self._stage_screen()
        shown = (screen.felt and screen.felt.state) or self._state
        menu = self._running(lambda: self._menu.main(screen))
        dispute = self._running(partial(self._menu.dispute, box=orders.box_in_hand(shown)))
        always = [
            Button((0, 2, 6, 1), _("Undo"), self._undo, UNDO_KEYS),
            Button((6, 2, 6, 1), _("Dispute"), dispute, ("X",)),
            Button((0, 3, 6, 1), _("Last hands"), self._running(self._menu.last_hands), ("R",)),
            Button((6, 3, 6, 1), _("Menu"), menu, ("M", "+")),
        ]
        return screen._replace(right=[*screen.right, *always])

    def key(self, key: Key) -> bool:
        if self._preparation:
            return False
        if self._step.stage is Stage.STAKES:
            return self._stakes.key(key)
        if self._step.stage is Stage.SHOWDOWN and key.name in (Named.LEFT, Named.RIGHT):
            self._move(-1 if key.name == Named.LEFT else 1)
            return True
        if not self._step.cards_wanted:
            if key.name.isalpha() and key.name in (*RANK_KEYS, *SUIT_KEYS):
                raise self._no_cards_wanted()
            return False
        if unapproved_wins(self._state) and key.name in (*RANK_KEYS, *SUIT_KEYS):
            raise _large_win_first()
        return self._entry.key(key, self.card)

    def card(self, card: Card) -> None:
        if not self._step.cards_wanted or self._preparation:
            return super().card(card)
        if unapproved_wins(self._state):
            raise _large_win_first()
        self._entry.add(card)
        if len(cards := self._entry.cards) < self._step.cards_wanted:
            return self._hand_begun()
        # If the hand is refused as a whole, the dealer need retype only its last card.
        self._entry.remove(card)
        showing = self._step.box if self._step.stage is Stage.SHOWDOWN else None
        source = CardSource.SCANNED if self._scanned.issuperset(cards) else CardSource.TYPED
        return self._record(
            do.ShowHand(showing, cards) if showing else do.EnterCards(cards), source
        )

    def scanned(self, card: Card) -> None:
        self._scanned.add(card)
        self.card(card)

    def _no_cards_wanted(self) -> Refusal:
        """A card's rank may be a digit, which has just been taken for a decision."""
        if self._step.stage is Stage.DECISIONS:
            message = _("A box has yet to decide. If you typed a card, check the last decision.")
        else:
            message = _("No cards are wanted now.")
        return Refusal("out_of_turn", message)

    def _hand_begun(self) -> None:
        """A dealer turns over the next hand only once the boxes in hand are paid."""
        if self._step.stage is Stage.SHOWDOWN and self._state.in_hand:
            self._record(do.PayBoxes())

    def card_tapped(self, box: int | None, card: Card) -> None:
        if self._suggestions.strike(card) or card in self._entry.cards:
            self._entry.remove(card)
        elif self._step.stage is Stage.DISCARDS and box == self._step.box:
            self.card(card)
        elif self._table.log:
            self._controller.run(changes.replace_card(self._controller, self._table.log, box, card))

    def box_tapped(self, box: int, wager: Wager | None) -> None:
        if self._step.stage is Stage.STAKES:
            self._stakes.select(box, wager)
        elif self._may_choose(box):
            self._chosen = (self._step.stage, box)

    def recent_tapped(self, box: int, ante: int) -> None:
        self._stakes.use_ante(box, ante)

    def _running(self, flow: Callable[[], Flow[None]]) -> Callable[[], None]:
        """A button's action."""
        return lambda: self._controller.run(flow())

    def _record(self, command: do.Command, source: CardSource = CardSource.TYPED) -> None:
        self._controller.run(self._recording(command, source=source))

    def _recording(
        self, command: do.Command, what: str = "", source: CardSource = CardSource.TYPED
    ) -> Flow[None]:
        reading = self._suggestions.reading(source)
        if remark := (yield from record_in_play(self._table, command, what, reading)):
            self._controller.tell(remark, "warning")

    def _stage_screen(self) -> Screen:
        self._stakes.follow()
        self._follow_journal()
        self._suggestions.follow(self._step, self._entry.cards)
        self._preparation = shift.next_preparation(self._controller)
        if self._preparation:
            return self._preparation_screen(self._preparation)
        if self._step.stage is Stage.STAKES:
            return self._stakes.screen()
        if self._step.stage is Stage.METER:
            return self._meter_screen(self._step.box or 0)
        if unapproved_wins(self._state):
            return self._payment_screen()
        if self._step.stage is Stage.SHOWDOWN:
            return self._suggestions.added_to(self._showdown_screen())
        if self._step.cards_wanted:
            return self._suggestions.added_to(self._cards_screen())
        if self._step.stage is Stage.DECISIONS:
            return self._decision_screen()
        return self._payment_screen()

    def _follow_journal(self) -> None:
        """A half-entered hand is kept for as long as it is still wanted."""
        log, before = self._table.log, self._state
        if log is None or log.state.closed:
            rules = self._table.station.house.rules
            self._state, self._step = Round(rules), Step(Stage.STAKES)
            self._entry, self._chosen = CardEntry({}), None
            return
        state = self._state = log.state
        step = next_step(state)
        stage, number = self._chosen or (None, None)
        if stage is step.stage and number and self._may_choose(number):
            step = step._replace(box=number)
        if step != self._step:
            self._scanned.clear()
        if state is not before or step != self._step:
            typed = self._entry.cards if step == self._step else ()
            self._entry = CardEntry(barred_cards(state, step) if step.cards_wanted else {}, typed)
        self._step = step

    def _may_choose(self, number: int) -> bool:
        """Whether the box can be taken out of turn."""
        state, stage = self._state, next_step(self._state).stage
        if stage is Stage.DECISIONS:
            return any(not refusal_of(state, do.Decide(number, choice)) for choice in Decision)
        box, dealer = state.find_box(number), state.dealer
        return stage is Stage.SHOWDOWN and bool(box and dealer and needs_cards(box, dealer))

    def _move(self, step: int) -> None:
        numbers = [box.number for box in self._state.boxes if self._may_choose(box.number)]
        place = (numbers.index(self._step.box or 0) + step) % len(numbers)
        self._chosen = (self._step.stage, numbers[place])

    def _preparation_screen(self, preparation: shift.Preparation) -> Screen:
        left = [PaneText(WHOLE_LEFT, preparation.note, 19)]
        right = [primary(preparation.label, self._running(preparation.flow))]
        return Screen(preparation.prompt, "", left, right, Felt(self._state))

    def _cards_screen(self) -> Screen:
        state, step, entry = self._state, self._step, self._entry
        if skip := wording.instead_of_cards(state, step):
            big = primary(skip[0], partial(self._record, skip[1]))
        else:
            big = primary(pgettext("button", "Paid"), lambda: None, enabled=False)
        prompt, hint = wording.card_prompt(state, step, may_skip=bool(skip))
        felt = Felt(state, Marks(step.box, step.stage, entry.cards, entry.rank))
        return Screen(prompt, hint, (), [*card_keys(), big], felt, entry.unavailable, entry.rank)

    def _showdown_screen(self) -> Screen:
        """The box in hand is paid while the next hand waits to be entered."""
        screen, state, number = self._cards_screen(), self._state, self._step.box or 0
        skip = wording.instead_of_cards(state, self._step)
        if orders.boxes_to_settle(state):
            prompt, hint = orders.showdown_prompt(state, number, may_muck=bool(skip))
            screen = screen._replace(prompt=prompt, hint=hint)
        elif state.is_paid(number):
            screen = screen._replace(
                hint=_("It is already paid, and the correction needs its cards.")
            )
        big = screen.right[-1]
        if state.in_hand and not skip:
            paid = partial(self._record, do.PayBoxes())
            big = primary(
                pgettext("button", "Paid"), paid, _("or start the next hand"), moves_chips=True
            )
        reminder = wording.bonus_reminder(state, number)
        lost = Button(
            (10, 0, 10, 1),
            _("Lost, cards not recorded"),
            self._running(partial(self._sweep, number, reminder)),
            ("L",),
            wording.lost_note(state, number),
            enabled=not refusal_of(state, do.Sweep(number)),
        )
        return screen._replace(right=[self._payment_button(), lost, *card_keys_in_one_row(1), big])

    def _sweep(self, number: int, reminder: str) -> Flow[None]:
        yield from self._recording(do.Sweep(number), reminder)
        if reminder and not self._controller.remark:
            advice = _("If box {box} had one, press Undo.").format(box=number)
            self._controller.tell(f"{reminder} {advice}", "warning")

    def _put_right(self, number: int) -> Flow[None]:
        self._controller.tell((yield from put_right(self._table, number)), "warning")

    def _payment_button(self) -> Button:
        controller, state, log = self._controller, self._state, self._table.log
        assert log is not None
        if owed := box_to_put_right(state):
            label, mend = _("Put box {box} right").format(box=owed), partial(self._put_right, owed)
            return Button((0, 0, 10, 1), label, self._running(mend), ("P",))
        flow = partial(changes.paid_differently, controller, log, orders.box_in_hand(state))
        label, shown = _("Paid a different amount"), bool(state.computed)
        return Button((0, 0, 10, 1), label, self._running(flow), ("P",), enabled=shown)

    def _decision_screen(self) -> Screen:
        state, box = self._state, self._state.box(self._step.box or 0)
        money = state.rules.currency.text

        def deciding(command: do.Decide) -> Callable[[], None]:
            return self._running(partial(self._decide, command))

        fold, bet = (deciding(do.Decide(box.number, d)) for d in (Decision.FOLD, Decision.BET))
        bet_amount = money(staked(state.rules, box._replace(decision=Decision.BET))[Wager.BET])
        waiting = [other.number for other in state.boxes if other.is_undecided]
        rest = wording.with_boxes(ngettext("Box {boxes}", "Boxes {boxes}", len(waiting)), waiting)
        right = [
            *exchange_buttons(state, box, self._decide, self._controller.run),
            Button((0, 1, 4, 1), pgettext("box", "Prev."), partial(self._move, -1), PREVIOUS_KEYS),
            Button((4, 1, 6, 1), Decision.FOLD.label, fold, ("F", "0")),
            Button((10, 1, 6, 1), Decision.BET.label, bet, ("B", "9"), bet_amount),
            Button(
                (16, 1, 4, 1),
                pgettext("box", "Next"),
                partial(self._move, 1),
                (*NEXT_KEYS, Named.TAB),
            ),
            primary(_("The rest bet"), partial(self._record, do.RestBet()), rest),
        ]
        prompt, hint = wording.decision_prompt(state, box)
        felt = Felt(state, Marks(box.number))
        return Screen(prompt, hint, wording.pay_tables(state.rules), right, felt)

    def _decide(self, command: do.Decide | do.Exchange) -> Flow[None]:
        before = self._state
        if isinstance(command, do.Exchange) and shortage_of(before, command.count):
            if not (yield from changes.short_deck(self._controller, before, command)):
                return
        else:
            yield from record(self._table, command)
        self._follow_journal()
        remark = wording.decision_remark(before, self._state, command.box)
        if isinstance(command, do.Exchange):
            remark = f"{remark} {warning_of_second_claim(self._table, command.box)}".strip()
        self._controller.tell(remark, "warning")
        # A box that exchanged is passed over until the others have had their turn.
        later = (b.number for b in self._state.boxes if b.is_undecided and b.number > command.box)
        self._chosen = (Stage.DECISIONS, next(later, None))

    def _meter_screen(self, number: int) -> Screen:
        state = self._state

        def reading() -> Flow[None]:
            remark = yield from jackpot.read_meter(self._table, state, number)
            self._controller.tell(remark, "warning")

        right = [primary(_("Read the meter"), self._running(reading))]
        left, felt = wording.pay_tables(state.rules), Felt(state, Marks(number))
        return Screen(*orders.jackpot_prompt([number]), left, right, felt)

    def _payment_screen(self) -> Screen:
        controller, state, log = self._controller, self._state, self._table.log
        assert log is not None
        if unapproved_wins(state):
            prompt, hint = orders.large_win_prompt(state)
            big = primary(_("Approve"), partial(self._record, do.ApproveWins()))
        else:
            prompt, hint = orders.last_prompt(state)
            label = (
                pgettext("button", "Returned")
                if all(box.void for box in state.boxes)
                else pgettext("button", "Paid")
            )
            big = primary(label, self._running(partial(end_round, controller)), moves_chips=True)
        another = self._running(partial(changes.show_hand, controller, log))
        is_last = self._step.stage is Stage.PAYMENT
        right = [
            self._payment_button(),
            Button((10, 0, 10, 1), _("Enter another hand"), another, ("E",), enabled=is_last),
            big,
        ]
        return Screen(prompt, hint, [wording.explanations(state)], right, Felt(state))

    def _undo(self) -> None:
        if self._step.stage is Stage.STAKES:
            self._stakes.undo()
        elif not (self._entry.take_back() or self._suggestions.take_back()):
            self._controller.run(self._undo_entry())

    def _undo_entry(self) -> Flow[None]:
        before = self._state
        try:
            outcome = yield from record_in_play(self._table, do.Undo())
        except Refusal as refusal:
            if refusal.code != "box_paid":
                raise
            advice = _("Call a supervisor, and tap the wrong card or use Menu, Change an entry.")
            raise Refusal(refusal.code, f"{refusal.message} {advice}") from refusal
        assert self._table.log is not None
        entries = self._table.log.entries
        undo = next(e.event for e in reversed(entries) if isinstance(e.event, ev.Undone))
        event = next(entry.event for entry in entries if entry.seq in undo.entries)
        self._chosen = (next_step(self._table.log.state).stage, getattr(event, "box", None))
        self._follow_journal()
        # Undo takes back one card, not the whole hand.
        if _STAGE_OF_ENTRY.get(type(event)) is self._step.stage:
            cards: Cards = getattr(event, "cards", ())
            self._entry.cards = cards[: self._step.cards_wanted - 1]
        if outcome:
            outcome = f"{outcome} {wording.chips_to_move(before, self._state)}".strip()
        self._controller.tell(outcome or wording.undo_remark(before, self._state), "warning")


def _large_win_first() -> Refusal:
    return Refusal("large_win", _("The large win must be approved before the next hand."))
