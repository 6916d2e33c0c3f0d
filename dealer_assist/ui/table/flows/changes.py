"""Flows that put a round right, before payment or after it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from dealer_assist.game import commands as do
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import DECK, HAND_SIZE, Card, card_label, cards_label
from dealer_assist.game.deck import already_out, places
from dealer_assist.game.events import VoidCause
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round, Stage, Step, barred_cards
from dealer_assist.game.routine import may_claim, shortage_of
from dealer_assist.game.settlement import paid_early, wins_jackpot
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.services.corrections import Correction
from dealer_assist.services.table import refusal_of
from dealer_assist.text import _, pgettext
from dealer_assist.ui.felt.marks import CardAt, Marks
from dealer_assist.ui.table import wording
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.flows.approvals import record
from dealer_assist.ui.table.flows.exchanges import ask_first_cards
from dealer_assist.ui.table.flows.jackpot import ask_meter, reading_text
from dealer_assist.ui.table.flows.paid_boxes import ask_if_paid, record_in_play
from dealer_assist.ui.table.input.entry import card_keys
from dealer_assist.ui.table.questions import AskAmount, AskCards, Choose, Confirm, Option
from dealer_assist.ui.table.screen import (
    RIGHT_COLUMNS,
    UNDO_KEYS,
    Button,
    Felt,
    Flow,
    PaneItem,
    Screen,
)
from dealer_assist.ui.table.stakes import edit_stakes


def _decisions() -> list[Option]:
    return [Option(decision.label, decision) for decision in (Decision.BET, Decision.FOLD)]


def felt_of(log: RoundLog, marks: Marks | None = None) -> Felt:
    banner = _("REPLAY · ROUND {round}").format(round=log.number) if log.state.closed else ""
    return Felt(log.state, marks or Marks(), banner)


def choose_box(log: RoundLog, prompt: str, fits: Callable[[Box], object] = bool) -> Flow[Box]:
    boxes = {n: log.state.find_box(n) for n in range(1, log.state.rules.boxes + 1)}
    options = [
        Option(
            _("Box {box}").format(box=n), box, box.player if box else "", bool(box and fits(box))
        )
        for n, box in boxes.items()
    ]
    if not any(option.enabled for option in options):
        raise Refusal(
            "no_such_box", _("That applies to no box of round {round}.").format(round=log.number)
        )
    box: Box = yield Choose(prompt, options, felt=felt_of(log))
    return box


def _pick_card(log: RoundLog, prompt: str, marks: Marks | None = None) -> Flow[CardAt]:
    out = {card: box for card, box, _place in places(log.state.boxes, log.state.dealer_cards)}
    if not out:
        raise Refusal("not_in_hand", _("No card has been entered yet."))
    absent = Refusal("not_in_hand", _("That card is not on the table."))
    barred = {card: absent for card in DECK if card not in out}
    [card] = yield AskCards(prompt, 1, barred, felt_of(log, marks))
    return CardAt(out[card], card)


def pick_and_replace_card(controller: TableController, log: RoundLog) -> Flow[None]:
    box, old = yield from _pick_card(log, _("Which card is wrong?"))
    yield from replace_card(controller, log, box, old)


def swap_cards(controller: TableController, log: RoundLog) -> Flow[None]:
    box, first = yield from _pick_card(log, _("Which card is in the wrong place?"))
    prompt = _("Which card belongs where {card} is?").format(card=card_label(first))
    _box, second = yield from _pick_card(log, prompt, Marks(box, replacing=first))
    what = _("{first} and {second} change places.").format(
        first=card_label(first), second=card_label(second)
    )
    yield from _change(controller, log, do.SwapCards(first, second), what, what)


class _AskReplacement(AskCards):
    """A card on the felt is narrower than a finger, so its hand is offered again, in large."""

    def __init__(self, log: RoundLog, box: int | None, old: Card) -> None:
        out = list(places(log.state.boxes, log.state.dealer_cards))
        barred = {card: already_out(card, place) for card, _box, place in out}
        prompt = (
            _("Replace box {box}'s {card}: enter the right card")
            if box
            else _("Replace the dealer's {card}: enter the right card")
        ).format(box=box, card=card_label(old))
        super().__init__(prompt, 1, barred, felt_of(log, Marks(box, replacing=old)))
        hand = [card for card, holder, _place in out if holder == box]
        wide = RIGHT_COLUMNS // max(len(hand), HAND_SIZE)
        self._hand = [
            Button(
                (place * wide, 2, wide, 1),
                card_label(card),
                partial(self.card_tapped, box, card),
                chosen=card == old,
            )
            for place, card in enumerate(hand)
        ]

    def screen(self) -> Screen:
        undo = Button((12, 3, 8, 1), _("Undo"), self._undo, UNDO_KEYS)
        right: list[PaneItem] = [
            *card_keys(),
            *self._hand,
            self.cancel_button(cells=(0, 3, 12, 1)),
            undo,
        ]
        hint = _("If another card is the wrong one, tap that at the right.")
        return super().screen()._replace(hint=hint, right=right)

    def card_tapped(self, box: int | None, card: Card) -> None:
        self.answer(CardAt(box, card))


def replace_card(
    controller: TableController, log: RoundLog, box: int | None, old: Card
) -> Flow[None]:
    while isinstance(answer := (yield _AskReplacement(log, box, old)), CardAt):
        box, old = answer
    [new] = answer
    what = (
        _("Box {box}'s {old} becomes {new}.") if box else _("The dealer's {old} becomes {new}.")
    ).format(box=box, old=card_label(old), new=card_label(new))
    yield from _change(controller, log, do.ReplaceCard(box, old, new), what, what)


def change_stakes(controller: TableController, log: RoundLog) -> Flow[None]:
    stakes = yield from edit_stakes(controller.table, log.state, log.number)
    yield from _change(controller, log, do.PlaceStakes(stakes), _("The stakes are changed."))


def change_decision(controller: TableController, log: RoundLog) -> Flow[None]:
    # A paid round takes no decisions, so the game is asked about a copy that is still open.
    state = Correction(log.state).draft

    def refusal(box: Box, count: int, decision: Decision) -> Refusal | None:
        return refusal_of(state, do.AmendDecision(box.number, count, decision))

    def may_change(box: Box) -> bool:
        return any(not refusal(box, 0, decision) for decision in Decision)

    box = yield from choose_box(log, _("Whose decision?"), may_change)
    count, decision, exchanged = 0, Decision.BET, _("Exchanged {count}")
    if counts := [Option(exchanged.format(count=n), n) for n in state.rules.exchange_counts]:
        prompt = _("How many cards did box {box} exchange?").format(box=box.number)
        count = yield Choose(prompt, [*counts, Option(pgettext("cards", "None"), 0)])
    if not (folding := refusal(box, count, Decision.FOLD)) or folding.code != "must_bet":
        decision = yield Choose(
            _("Did box {box} then bet or fold?").format(box=box.number), _decisions()
        )
    command = do.AmendDecision(box.number, count, decision)
    what = {
        (True, Decision.BET): _("Box {box} exchanges {count} and bets."),
        (True, Decision.FOLD): _("Box {box} exchanges {count} and folds."),
        (False, Decision.BET): _("Box {box} exchanges nothing and bets."),
        (False, Decision.FOLD): _("Box {box} exchanges nothing and folds."),
    }[count > 0, decision].format(box=box.number, count=count)
    yield from _change(controller, log, command, what, what)


def change_claim(controller: TableController, log: RoundLog) -> Flow[None]:
    """The five that a box showed before its exchange: entered late, wrongly, or by mistake."""
    state = log.state
    box = yield from choose_box(
        log, _("Whose claim?"), lambda box: box.exchange and not box.void and may_claim(state, box)
    )
    no_claim = _("No claim") if box.first_cards else ""
    cards = yield from ask_first_cards(state, box, felt_of(log), no_claim)
    what = (
        _("Box {box} showed {cards} before its exchange.")
        if cards
        else _("Box {box} made no claim before its exchange.")
    ).format(box=box.number, cards=cards_label(cards))
    yield from _change(controller, log, do.AmendClaim(box.number, cards), what, what)


def change_meter(controller: TableController, log: RoundLog) -> Flow[None]:
    def was_read(box: Box) -> object:
        return box.meter and wins_jackpot(log.state.rules, box)

    box = yield from choose_box(log, _("Whose jackpot?"), was_read)
    command = yield from ask_meter(log.state, box.number)
    what = reading_text(log.state, command)
    yield from _change(controller, log, command, what, what)


def show_hand(controller: TableController, log: RoundLog) -> Flow[None]:
    """A hand that the result did not need, or that was mucked by mistake."""
    box = yield from choose_box(log, _("Whose hand?"), lambda b: not b.cards and not b.void)
    step = Step(Stage.SHOWDOWN, box.number, HAND_SIZE)
    felt = felt_of(log, Marks(box.number, step.stage))
    prompt = _("Box {box}: enter its five cards").format(box=box.number)
    cards = yield AskCards(prompt, HAND_SIZE, barred_cards(log.state, step), felt)
    yield from _change(controller, log, do.ShowHand(box.number, cards), _("The hand is recorded."))


def paid_differently(
    controller: TableController, log: RoundLog, number: int | None = None
) -> Flow[None]:
    if number:
        box = log.state.box(number)
    else:
        prompt = _("Which box was paid a different amount?")
        box = yield from choose_box(log, prompt, lambda box: box.number in log.state.computed)
    currency, net = log.state.rules.currency, log.state.settlement(box.number).net
    note = _("The computed net for box {box} is {net}.").format(
        box=box.number, net=currency.text(net, signed=True)
    )
    ways = [
        Option(_("Player got too much"), 1, _("overpaid, or not taken")),
        Option(_("Player got too little"), -1, _("underpaid, or over-taken")),
        Option(
            _("As computed after all"), 0, enabled=log.state.paid(box.number) not in (None, net)
        ),
    ]
    sign = yield Choose(_("What happened at box {box}?").format(box=box.number), ways, note)
    amount = (yield AskAmount(_("By how much?"), currency, note)) if sign else 0
    paid = net + sign * amount
    yield from record(controller.table, do.RecordPayment(box.number, paid), log.number)
    controller.differences.recount()
    done = _("Box {box} was really paid {amount} net.")
    done = done.format(box=box.number, amount=currency.text(paid, signed=True))
    if sign:
        done = " ".join((done, _("Move no more chips there."), _where_resolved(controller, log)))
    controller.tell(done, "warning")


def short_deck(controller: TableController, state: Round, command: do.Exchange) -> Flow[bool]:
    """Whether the exchange goes ahead."""
    note = f"{shortage_of(state, command.count)} " + _("A supervisor decides.")
    ways = [Option(_("Refuse the exchange"), False), Option(_("Reshuffle the discards"), True)]
    reshuffle: bool = yield Choose(_("Too few cards left: take no fee yet"), ways, note)
    if reshuffle:
        yield from record(controller.table, replace(command, reshuffle=True))
    else:
        yield from record(controller.table, do.RefuseExchange(command.box, command.count))
        controller.tell(
            _("Box {box}'s exchange is refused, and no fee is due.").format(box=command.box),
            "warning",
        )
    return reshuffle


def void_round(controller: TableController, log: RoundLog, cause: VoidCause) -> Flow[None]:
    is_fouled = cause is VoidCause.FOULED_DECK
    done = _("The round is void. Change the deck.") if is_fouled else _("The round is void.")
    yield from _change(controller, log, do.VoidRound(cause), done)


def void_box(controller: TableController, log: RoundLog, cause: VoidCause) -> Flow[None]:
    def may_void(box: Box) -> bool:
        return not refusal_of(log.state, do.VoidBox(box.number, cause))

    box = yield from choose_box(log, _("Which box is void?"), may_void)
    command = do.VoidBox(box.number, cause)
    log = yield from _before_change(controller, log, command)
    if log.state.paid(box.number) is not None:
        done = _("Box {box} is void.")
    elif paid_early(log.state.rules, box):
        done = _("Box {box} is void. At the end of the round, TAKE back what it was paid.")
    else:
        done = _("Box {box} is void. RETURN its stakes once, at the end of the round.")
    yield from _record_change(controller, log, command, done.format(box=box.number))


def reinstate(controller: TableController, log: RoundLog) -> Flow[None]:
    if not log.state.closed:
        raise Refusal(
            "out_of_turn", _("Before payment, Undo takes a void back. After it, come here.")
        )
    correction, what = Correction(log.state), _("The round is not void after all.")
    if log.state.void_cause:
        correction.reinstate_round(log.entries)
    else:
        box = yield from choose_box(log, _("Which box was voided by mistake?"), lambda b: b.void)
        correction.reinstate({box.number})
        what = _("Box {box} is not void after all.").format(box=box.number)
    command = yield from _completed(log, correction)
    yield from _change(controller, log, command, what, what)


def abandon(controller: TableController, log: RoundLog) -> Flow[None]:
    note = _("No card was entered, so no supervisor is needed. Any stakes go back to the players.")
    yield Confirm(_("Close round {round} undealt?").format(round=log.number), note, _("Close it"))
    yield from record(controller.table, do.Abandon())
    controller.tell(
        _("Round {round} is closed undealt. RETURN any stakes.").format(round=log.number), "warning"
    )


def _change(
    controller: TableController, log: RoundLog, command: do.Command, done: str, what: str = ""
) -> Flow[None]:
    log = yield from _before_change(controller, log, command)
    yield from _record_change(controller, log, command, done, what)


def _before_change(
    controller: TableController, log: RoundLog, command: do.Command
) -> Flow[RoundLog]:
    if log.state.closed:
        return log
    yield from ask_if_paid(controller.table, command)
    return controller.table.log or log


def _record_change(
    controller: TableController, log: RoundLog, command: do.Command, done: str, what: str = ""
) -> Flow[None]:
    if log.state.closed:
        if not controller.table.can(command, log.number):
            correction = Correction(log.state)
            correction.apply(command)
            command = yield from _completed(log, correction)
        done = " ".join((done, _("No chips have moved."), _where_resolved(controller, log)))
        what = " ".join((_("Round {round} is already paid.").format(round=log.number), what))
        yield from record(controller.table, command, log.number, what)
        controller.differences.recount()
    else:
        put_right = yield from record_in_play(controller.table, command, what)
        chips = wording.chips_to_move(log.state, (controller.table.log or log).state)
        done = " ".join(filter(None, (done, put_right, chips)))
    controller.tell(done, "warning")


def _where_resolved(controller: TableController, log: RoundLog) -> str:
    if controller.table.is_left_to_desk(log.number):
        return _("The desk has dealt with this round, so tell the manager.")
    return _("Any difference stays open until it is resolved.")


def _completed(log: RoundLog, correction: Correction) -> Flow[do.Command]:
    """Ask for whatever else the changed round needs, such as hands that now have to be seen."""
    while step := correction.step:
        state, box = correction.draft, step.box or 0
        felt = Felt(state, Marks(step.box), _("CORRECTING ROUND {round}").format(round=log.number))
        if step.stage is Stage.METER:
            correction.apply((yield from ask_meter(state, box)))
            continue
        if not step.cards_wanted:
            decision = yield Choose(
                _("Did box {box} bet or fold?").format(box=box), _decisions(), felt=felt
            )
            correction.apply(do.Decide(box, decision))
            continue
        skip = wording.instead_of_cards(state, step)
        prompt = wording.card_prompt(state, step, may_skip=bool(skip))[0]
        if not refusal_of(state, sweep := do.Sweep(box)):
            skip = _("Lost, cards not recorded"), sweep
        cards = yield AskCards(
            prompt,
            step.cards_wanted,
            barred_cards(state, step),
            felt._replace(marks=Marks(step.box, step.stage)),
            skip[0] if skip else "",
        )
        correction.apply(skip[1] if skip and not cards else do.EnterCards(cards))
    return correction.command
