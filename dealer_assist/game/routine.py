"""Planning the commands of an ordinary round, from the stakes to the showdown."""

from dealer_assist.game import commands as do
from dealer_assist.game import events as ev
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import HAND_SIZE, Cards
from dealer_assist.game.deck import (
    ENTRY,
    cards_left,
    check_count,
)
from dealer_assist.game.events import ApprovalKind, RoundEvent
from dealer_assist.game.explanation import swept_text
from dealer_assist.game.facts import check_exchange, check_facts, surplus_open_boxes
from dealer_assist.game.payment import approve_wins as approve_wins
from dealer_assist.game.payment import pay as pay
from dealer_assist.game.payment import paying
from dealer_assist.game.payment import unapproved_win as unapproved_win
from dealer_assist.game.plan import Need, Plan
from dealer_assist.game.ranking import qualifies
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.round import Round, Stage, Step, barred_cards, next_step
from dealer_assist.game.settlement import needs_cards
from dealer_assist.game.wagers import PLACED_WAGERS
from dealer_assist.text import _

_MAY_BE_UNSEEN = (Stage.DEAL, Stage.DISCARDS, Stage.DRAW)


def stakes_of(state: Round) -> tuple[do.Stake, ...]:
    return tuple(map(do.Stake.of, state.boxes))


def place_stakes(state: Round, command: do.PlaceStakes) -> Plan:
    if not command.stakes:
        raise Refusal("no_stakes", _("Put an Ante on at least one box."))
    rules = state.rules
    boxes = sorted(Box(stake.box, **stake.facts) for stake in command.stakes)
    check_facts(rules, boxes, ())
    # Once the cards are out a third open box is a fact, which a supervisor may record.
    if not state.was_dealt and (surplus := surplus_open_boxes(rules, boxes)):
        message = (
            _(
                "{player} already has the most open boxes allowed ({most}). "
                "Box {box} must be played blind."
            )
            if rules.blind_boxes
            else _(
                "{player} already has the most boxes allowed ({most}), so cannot play box {box}."
            )
        )
        player, number = surplus[0].player, surplus[0].number
        raise Refusal(
            "too_many_open", message.format(player=player, most=rules.open_boxes, box=number)
        )
    before = stakes_of(state)
    changed = sorted((s for s in command.stakes if s not in before), key=lambda s: s.box)
    kept = {stake.box for stake in command.stakes}
    cleared = [ev.BoxCleared(stake.box) for stake in before if stake.box not in kept]
    if paid := [event.box for event in cleared if state.paid(event.box) is not None]:
        message = _("Box {box} has a recorded payment, so it cannot be removed. Void it.")
        raise Refusal("box_paid", message.format(box=paid[0]))
    events: tuple[ev.BoxCleared | ev.BoxStaked, ...] = (*cleared, *changed)
    if not events:
        raise Refusal("no_change", _("The stakes are unchanged."))
    detail = _("Box {box}: {sentence}")
    needs = [
        Need(ApprovalKind.OUTSIDE_LIMITS, detail.format(box=stake.box, sentence=breach), stake.box)
        for stake in changed
        if (breach := rules.limits_breach(stake.stakes))
    ]
    if state.was_dealt:
        needs += [
            Need(ApprovalKind.LATE_STAKES, _late_stakes_text(state, event), event.box)
            for event in events
        ]
    return Plan(events, tuple(needs))


def _late_stakes_text(state: Round, event: ev.BoxCleared | ev.BoxStaked) -> str:
    """The approver must see the old amounts, which the felt has replaced by then."""
    box, money = state.find_box(event.box), state.rules.currency.text
    old = box.stakes if box else {}
    new = event.stakes if isinstance(event, ev.BoxStaked) else {}
    text = _("Box {box}: the {wager} changes from {old} to {new}.")
    changes = [
        text.format(box=event.box, wager=wager.label, old=money(was), new=money(now))
        for wager in PLACED_WAGERS
        if (was := old.get(wager, 0)) != (now := new.get(wager, 0))
    ]
    return " ".join(changes) or _("Box {box} changes after the deal.").format(box=event.box)


def enter_cards(state: Round, command: do.EnterCards) -> Plan:
    step, cards = next_step(state), command.cards
    if not step.cards_wanted:
        raise Refusal("out_of_turn", _("No cards are wanted now."))
    if cards or step.stage not in _MAY_BE_UNSEEN:
        _check_entry(state, step, cards)
    if step.box is None:
        if step.stage is Stage.UP_CARD:
            return Plan((ev.UpCardShown(cards[0]),))
        return Plan((ev.DealerOpened((*cards, *state.dealer_cards)),))
    event: RoundEvent
    if step.stage is Stage.DEAL:
        event = ev.HandDealt(step.box, cards)
    elif step.stage is Stage.DISCARDS:
        event = ev.Discarded(step.box, cards)
    elif step.stage is Stage.DRAW:
        event = ev.Drawn(step.box, cards)
    else:
        return _opening(state, ev.HandShown(step.box, cards))
    return Plan((event,))


def _check_entry(state: Round, step: Step, cards: Cards) -> None:
    check_count(cards, step.cards_wanted, ENTRY)
    barred = barred_cards(state, step)
    for card in cards:
        if card in barred:
            raise barred[card]


def show_hand(state: Round, command: do.ShowHand) -> Plan:
    if next_step(state).stage not in (Stage.SHOWDOWN, Stage.PAYMENT):
        raise Refusal("out_of_turn", _("Hands are shown after the dealer opens."))
    if state.box(command.box).cards:
        message = _("Box {box}'s cards are already entered.")
        raise Refusal("already_shown", message.format(box=command.box))
    _check_entry(state, Step(Stage.SHOWDOWN, command.box, HAND_SIZE), command.cards)
    return _opening(state, ev.HandShown(command.box, command.cards))


def muck(state: Round, command: do.Muck) -> Plan:
    box = state.box(command.box)
    if state.dealer is None:
        raise Refusal("out_of_turn", _("Hands are shown after the dealer opens."))
    if qualifies(state.dealer):
        message = _("The dealer qualifies: enter box {box}'s cards.")
        raise Refusal("cards_missing", message.format(box=box.number))
    if box.cards or box.is_opened or box.void or not box.live_side_wagers:
        message = _("Box {box} has no bonus hand left to check.")
        raise Refusal("no_change", message.format(box=box.number))
    return _opening(state, ev.HandMucked(box.number))


def sweep(state: Round, command: do.Sweep) -> Plan:
    box, dealer = state.box(command.box), state.dealer
    if (
        dealer is None
        or next_step(state).stage is not Stage.SHOWDOWN
        or not needs_cards(box, dealer)
    ):
        message = _("Box {box} has no hand waiting to be entered.")
        raise Refusal("out_of_turn", message.format(box=box.number))
    if not qualifies(dealer):
        raise Refusal("no_game", _("The dealer has no game, so no hand loses."))
    events, needs = _opening(state, ev.HandSwept(box.number))
    if not state.lost_without_supervisor:
        detail = swept_text(box.number)
        needs += (Need(ApprovalKind.CARDS_NOT_RECORDED, detail, box.number),)
    return Plan(events, needs)


def _opening(state: Round, event: ev.HandShown | ev.HandMucked | ev.HandSwept) -> Plan:
    """A dealer pays one box before turning over the next that needs its cards."""
    is_next = state.dealer and needs_cards(state.box(event.box), state.dealer)
    paid, needs = paying(state) if is_next else Plan(())
    return Plan((*paid, event), needs)


def open_box(state: Round, number: int) -> Box:
    """The box, if it is one that can take a decision now."""
    box = state.box(number)
    if not (state.up_card or box.decision) or next_step(state).stage in _MAY_BE_UNSEEN:
        raise Refusal("out_of_turn", _("Enter the cards that are asked for first."))
    if box.void:
        raise Refusal("box_void", _("Box {box} is void.").format(box=number))
    if box.blind:
        message = _("Box {box} is blind: its Bet is already closed.")
        raise Refusal("blind_box", message.format(box=number))
    return box


def late_decision(state: Round, *numbers: int) -> tuple[Need, ...]:
    if not state.was_opened:
        return ()
    detail = _("Box {box} decides after the dealer has opened.")
    return tuple(Need(ApprovalKind.LATE_DECISION, detail.format(box=n), n) for n in numbers)


def decide_box(state: Round, command: do.Decide) -> Plan:
    box = open_box(state, command.box)
    if box.decision is command.decision:
        message = (
            _("Box {box} has already chosen to bet.")
            if box.decision is Decision.BET
            else _("Box {box} has already chosen to fold.")
        )
        raise Refusal("no_change", message.format(box=box.number))
    return Plan((ev.Decided(box.number, command.decision),), late_decision(state, box.number))


def rest_bet(state: Round, command: do.RestBet) -> Plan:
    if next_step(state).stage is not Stage.DECISIONS:
        raise Refusal("out_of_turn", _("No box is waiting to decide."))
    numbers = [box.number for box in state.boxes if box.is_undecided]
    events = tuple(ev.Decided(number, Decision.BET) for number in numbers)
    return Plan(events, late_decision(state, *numbers))


def exchange(state: Round, command: do.Exchange) -> Plan:
    box, count = open_box(state, command.box), command.count
    if box.exchange:
        message = _("Box {box} has already exchanged: one per box.")
        raise Refusal("one_exchange", message.format(box=box.number))
    if not 1 <= count <= HAND_SIZE:
        raise Refusal("bad_exchange", _("An exchange is of one to five cards."))
    check_exchange(state.rules, box.number, count)
    events: list[RoundEvent] = [ev.Exchanged(box.number, count)]
    if command.first_cards:
        events.append(claimed(state, box, command.first_cards))
    needs = late_decision(state, box.number)
    shortage = shortage_of(state, count)
    if command.reshuffle and not shortage:
        raise Refusal("no_change", _("There are enough cards left: no reshuffle is needed."))
    if shortage and not command.reshuffle:
        advice = _("Take no fee: a supervisor refuses it or has the discards reshuffled.")
        raise Refusal("short_deck", f"{shortage} {advice}")
    if shortage:
        events.insert(0, ev.Reshuffled())
        advice = _("Reshuffle the discards.")
        needs += (Need(ApprovalKind.SHORT_DECK, f"{shortage} {advice}", box.number),)
    if state.rules.forces_bet(count):
        events.append(ev.Decided(box.number, Decision.BET))
    return Plan(tuple(events), needs)


def may_claim(state: Round, box: Box) -> bool:
    """Whether the box could show its first five, to be paid on them before it exchanges."""
    return state.rules.pays_first and box.has_side_wager and not box.dealt


def claimed(state: Round, box: Box, cards: Cards) -> ev.HandClaimed:
    if not may_claim(state, box):
        message = _("Box {box} has nothing to claim before an exchange.")
        raise Refusal("no_claim", message.format(box=box.number))
    return ev.HandClaimed(box.number, cards)


def shortage_of(state: Round, count: int) -> str | None:
    left = max(cards_left(state.boxes), 0)
    if count <= left:
        return None
    return _("The deck has {left} left, too few to exchange {count}.").format(
        left=left, count=count
    )
