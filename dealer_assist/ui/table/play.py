"""Routine play: what each stage of a round shows, and what its inputs do."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from dealer_assist.game import commands as do
from dealer_assist.game import events as ev
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import DECK, HAND_SIZE, Card, Cards
from dealer_assist.game.evolve import evolve
from dealer_assist.game.round import Round, Stage, Step, barred_cards, next_step
from dealer_assist.game.routine import shortage_of
from dealer_assist.game.settlement import Wager, needs_cards
from dealer_assist.ui.felt.box import Marks
from dealer_assist.ui.table import changes, shift_flows, wording
from dealer_assist.ui.table.approvals import record
from dealer_assist.ui.table.console import Note
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.entry import CARD_KEYS, CardEntry
from dealer_assist.ui.table.keys import Key
from dealer_assist.ui.table.screen import (
    NEXT_KEYS,
    PREVIOUS_KEYS,
    UNDO_KEYS,
    Button,
    Felt,
    Flow,
    Item,
    Mode,
    Notice,
    Screen,
    primary,
)
from dealer_assist.ui.table.stakes import StakesDraft

_ASKED_AT: dict[type, Stage] = {
    **{ev.HandDealt: Stage.DEAL, ev.Discarded: Stage.DISCARDS, ev.Drawn: Stage.DRAW},
    **{ev.DealerOpened: Stage.DEALER, ev.HandShown: Stage.SHOWDOWN},
}


class Doors(NamedTuple):
    """The ways out of routine play."""

    dispute: Callable[[], Flow[None]]
    recall: Callable[[], Flow[None]]
    menu: Callable[[], Flow[None]]


class Play(Mode):
    def __init__(self, controller: TableController, doors: Doors) -> None:
        self._controller, self._table = controller, controller.table
        self._always = [
            Button((0, 2, 3, 1), "Undo", self._undo, UNDO_KEYS),
            Button((3, 2, 3, 1), "Dispute", lambda: controller.run(doors.dispute()), ("X",)),
            Button((0, 3, 3, 1), "Last hands", lambda: controller.run(doors.recall()), ("R",)),
            Button((3, 3, 3, 1), "Menu", lambda: controller.run(doors.menu()), ("M", "+")),
        ]
        table = controller.table
        rules = table.log.state.rules if table.log and table.in_round else table.station.house.rules
        self._draft = StakesDraft(rules, table.last_stakes())
        self._state = Round(self._draft.rules)
        self._step = Step(Stage.STAKES)
        self._entry = CardEntry({})
        self._chosen: tuple[Stage, int | None] | None = None
        """A box taken out of turn. It holds only for the stage in which it was chosen."""
        self._explanations = wording.Explanations()
        self._waiting: shift_flows.Preparation | None = None

    def screen(self) -> Screen:
        rules = self._draft.rules
        self._catch_up()
        if self._draft.rules is not rules and self._draft.rules != rules:
            self._controller.tell(wording.NEW_RULES, "warning")
        self._waiting = shift_flows.next_preparation(self._controller)
        if self._waiting:
            return self._waiting_screen(self._waiting)
        if self._step.stage is Stage.STAKES:
            return self._stakes_screen()
        if self._step.cards_wanted:
            return self._cards_screen()
        if self._step.stage is Stage.DECISIONS:
            return self._decision_screen()
        return self._payment_screen()

    def key(self, key: Key) -> bool:
        if self._waiting:
            return False
        if self._step.stage is Stage.STAKES:
            return self._draft.key(key)
        if self._step.stage is Stage.SHOWDOWN and key.name in ("Left", "Right"):
            self._move(-1 if key.name == "Left" else 1)
            return True
        return bool(self._step.cards_wanted) and self._entry.key(key, self.card)

    def card(self, card: Card) -> None:
        if not self._step.cards_wanted or self._waiting:
            return super().card(card)
        self._entry.add(card)
        if len(cards := self._entry.cards) == self._step.cards_wanted:
            # If the hand is refused as a whole, the dealer need retype only its last card.
            self._entry.remove(card)
            showing = self._step.box if self._step.stage is Stage.SHOWDOWN else None
            self._do(do.ShowHand(showing, cards) if showing else do.EnterCards(cards))
        return None

    def card_tapped(self, box: int | None, card: Card) -> None:
        if card in self._entry.cards:
            self._entry.remove(card)
        elif self._step.stage is Stage.DISCARDS and box == self._step.box:
            self.card(card)
        elif self._table.log:
            self._controller.run(changes.replace_card(self._controller, self._table.log, box, card))

    def box_tapped(self, box: int, wager: Wager | None) -> None:
        if self._step.stage is Stage.STAKES:
            self._draft.select(box, wager)
        elif box in self._choosable_boxes():
            self._chosen = (self._step.stage, box)

    def _catch_up(self) -> None:
        """Follow the journal, keeping a half-entered hand for as long as it is still wanted."""
        log, before = self._table.log, self._state
        if log is None or log.state.closed:
            rules = self._table.station.house.rules
            self._state, self._step = Round(rules), Step(Stage.STAKES)
            self._draft.rules, self._entry, self._chosen = rules, CardEntry({}), None
            return
        state = self._state = log.state
        if state is not before and state.boxes:
            self._draft.start_from(state)
        step = next_step(state)
        stage, number = self._chosen or (None, None)
        if stage is step.stage and number in self._choosable_boxes():
            step = step._replace(box=number)
        if state is not before or step != self._step:
            typed = self._entry.cards if step == self._step else ()
            self._entry = CardEntry(barred_cards(state, step) if step.cards_wanted else {}, typed)
        self._step = step

    def _choosable_boxes(self) -> list[int]:
        state, stage = self._state, next_step(self._state).stage
        if stage is Stage.DECISIONS:
            return [box.number for box in state.boxes if not box.blind and not box.void]
        if stage is Stage.SHOWDOWN and state.dealer:
            return [box.number for box in state.boxes if needs_cards(box, state.dealer)]
        return []

    def _move(self, step: int) -> None:
        numbers = self._choosable_boxes()
        place = (numbers.index(self._step.box or 0) + step) % len(numbers)
        self._chosen = (self._step.stage, numbers[place])

    def _do(self, command: do.Command) -> None:
        self._controller.run(record(self._table, command))

    def _waiting_screen(self, waiting: shift_flows.Preparation) -> Screen:
        begin = primary(waiting.label, lambda: self._controller.run(waiting.flow()))
        left = [Notice((0, 0, 13, 4), Note(waiting.note, 19))]
        return Screen(waiting.prompt, "", left, [*self._always, begin], Felt(self._state))

    def _stakes_screen(self) -> Screen:
        controller, draft = self._controller, self._draft
        stakes = draft.stakes
        boxes = "1 box" if len(stakes) == 1 else f"{len(stakes)} boxes"
        deal = primary("Deal", lambda: self._do(do.PlaceStakes(stakes)), boxes)
        right = [*draft.right(lambda: controller.run(self._name_player())), *self._always, deal]
        if stakes:
            prompt = "Check the stakes, then deal"
            hint = f"{wording.CUT} A blind box places its Bet before the deal."
        else:
            prompt, hint = "Enter the stakes", "Choose a box, then type its Ante or tap chips."
        return Screen(prompt, hint, draft.left(), right, draft.felt)

    def _name_player(self) -> Flow[None]:
        if (yield from self._draft.name_player(self._table)):
            box, most = self._draft.box, self._draft.rules.open_boxes
            remark = f"{box.player} already has {most} open, so box {box.number} is blind."
            self._controller.tell(remark, "warning")

    def _cards_screen(self) -> Screen:
        state, step, entry = self._state, self._step, self._entry
        if wording.may_muck(state, step):
            action = primary("No bonus hand", partial(self._do, do.Muck(step.box or 0)))
        else:
            unseen = partial(self._do, do.EnterCards(()))
            face_up = step.stage in wording.FACE_UP
            action = primary("Not shown" if face_up else "Paid", unseen, enabled=face_up)
        felt = Felt(state, Marks(step.box, step.stage, entry.cards, entry.rank))
        right: list[Item] = [CARD_KEYS, *self._always, action]
        prompt, hint = wording.card_prompt(state, step)
        showing = step.stage is Stage.SHOWDOWN
        # Hidden behind the grid, but drawn in mid-hand, when there is no write to wait for.
        left = self._explanations.of(self._likely_state()) if showing and entry.cards else ()
        return Screen(prompt, hint, left, right, felt, entry.unavailable, entry.rank)

    def _likely_state(self) -> Round:
        """The last card's suit seldom changes a hand's sentence, so that can be drawn early."""
        state, step, entry = self._state, self._step, self._entry
        if step.stage is Stage.SHOWDOWN and len(entry.cards) == HAND_SIZE - 1:
            for card in DECK:
                if card[0] == entry.rank and card not in entry.unavailable:
                    return evolve(state, ev.HandShown(step.box or 0, (*entry.cards, card)))
        return state

    def _decision_screen(self) -> Screen:
        state, box = self._state, self._state.box(self._step.box or 0)
        rules, text = state.rules, state.rules.currency.text

        def decision(left: float, choice: Decision, *keys: str) -> Button:
            action = partial(self._decide, do.Decide(box.number, choice))
            note = text(box.ante * rules.bet_multiple) if choice is Decision.BET else ""
            return Button((left, 1, 3, 1), choice.capitalize(), action, keys, note)

        def exchange(count: int) -> Button:
            fee = (
                "short deck"
                if shortage_of(state, count)
                else f"fee {text(rules.fee(box.ante, count))}"
            )
            action = partial(self._decide, do.Exchange(box.number, count))
            cells = (2 * count - 2, 0, 2, 1)
            return Button(cells, f"Buy {count}", action, (str(count),), fee, not box.exchange)

        waiting = ", ".join(str(other.number) for other in state.boxes if other.is_undecided)
        right = [
            *map(exchange, range(1, HAND_SIZE + 1)),
            Button((0, 1, 2, 1), "Prev.", partial(self._move, -1), PREVIOUS_KEYS),
            decision(2, Decision.FOLD, "F", "0"),
            decision(5, Decision.BET, "B", "9"),
            Button((8, 1, 2, 1), "Next", partial(self._move, 1), (*NEXT_KEYS, "Tab")),
            *self._always,
            primary(
                "The rest bet",
                partial(self._do, do.RestBet()),
                f"{'Boxes' if ',' in waiting else 'Box'} {waiting}",
            ),
        ]
        prompt, hint = wording.decision_prompt(state, box)
        return Screen(
            prompt,
            hint,
            self._explanations.pay_tables(rules),
            right,
            Felt(state, Marks(box.number)),
        )

    def _decide(self, command: do.Decide | do.Exchange) -> None:
        self._controller.run(self._decided(command))

    def _decided(self, command: do.Decide | do.Exchange) -> Flow[None]:
        before = self._state
        if isinstance(command, do.Exchange) and shortage_of(self._state, command.count):
            if not (yield from changes.short_deck(self._controller, self._state, command)):
                return
        else:
            yield from record(self._table, command)
        self._catch_up()
        state, box = self._state, self._state.box(command.box)
        if before.box(box.number).decision is Decision.FOLD:
            self._controller.tell(wording.unfold_remark(before, state, box), "warning")
        elif isinstance(command, do.Exchange):
            self._controller.tell(wording.exchange_remark(state, box), "warning")
        elif command.decision is Decision.FOLD:
            self._controller.tell(wording.fold_remark(state, box), "warning")
        # A box that exchanged is passed over until the others have had their turn.
        later = (b.number for b in state.boxes if b.is_undecided and b.number > box.number)
        self._chosen = (Stage.DECISIONS, next(later, None))

    def _payment_screen(self) -> Screen:
        controller, state, log = self._controller, self._state, self._table.log
        assert log is not None
        differently = partial(changes.paid_differently, controller, log)
        show = partial(changes.show_hand, controller, log)
        prompt, hint, label = wording.payment_prompt(state)
        if label == wording.APPROVE:
            finish = primary(label, partial(self._do, do.ApproveWins()))
        else:
            finish = primary(label, lambda: controller.run(self._pay()), moves_chips=True)
        right = [
            Button(
                (0, 0, 5, 1),
                "Paid a different amount",
                lambda: controller.run(differently()),
                ("P",),
            ),
            Button((5, 0, 5, 1), "Enter another hand", lambda: controller.run(show()), ("E",)),
            *self._always,
            finish,
        ]
        return Screen(prompt, hint, self._explanations.of(state), right, Felt(state))

    def _pay(self) -> Flow[None]:
        state = self._state
        yield from record(self._table, do.Pay())
        if state.paid_differently:
            self._controller.count_differences()
        self._controller.tell(f"The last round is recorded. {wording.CUT}")

    def _undo(self) -> None:
        if self._step.stage is Stage.STAKES:
            self._draft.undo()
        elif not self._entry.take_back():
            self._controller.run(self._undone())

    def _undone(self) -> Flow[None]:
        before = self._state
        yield from record(self._table, do.Undo())
        assert self._table.log is not None
        entries = self._table.log.entries
        undo = next(e.event for e in reversed(entries) if isinstance(e.event, ev.Undone))
        event = next(entry.event for entry in entries if entry.seq in undo.entries)
        self._chosen = (next_step(self._table.log.state).stage, getattr(event, "box", None))
        self._catch_up()
        # Undo takes back one card, not the whole hand.
        if _ASKED_AT.get(type(event)) is self._step.stage:
            cards: Cards = getattr(event, "cards", ())
            self._entry.cards = cards[: self._step.cards_wanted - 1]
        self._controller.tell(wording.undo_remark(before, self._state), "warning")
