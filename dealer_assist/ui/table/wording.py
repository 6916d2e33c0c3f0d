"""The prompts, reminders and explanations of routine play."""

from collections.abc import Iterator, Mapping, Sequence

from dealer_assist.game import commands as do
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.deck import cards_left
from dealer_assist.game.explanation import explain, mucked_label
from dealer_assist.game.payment import change_in_paid_first, change_in_taken
from dealer_assist.game.ranking import HANDS, Hand
from dealer_assist.game.round import Round, Stage, Step
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import (
    needs_meter,
    paid_early,
    staked,
    taken_early,
    wins_jackpot,
)
from dealer_assist.game.wagers import Wager
from dealer_assist.services.table import refusal_of
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.phrases import listed
from dealer_assist.ui.table.screen import WHOLE_LEFT, BoxSentences, PaneTable


def cut_reminder() -> str:
    return _("Cut at least five cards.")


def jackpot_reminder() -> str:
    return _("Collect the jackpot stakes.")


def instead_of_cards(state: Round, step: Step) -> tuple[str, do.Command] | None:
    """The button that skips the cards of `step`, if the game allows one."""
    if step.stage is Stage.SHOWDOWN and not refusal_of(state, muck := do.Muck(step.box or 0)):
        return mucked_label(state.box(muck.box)), muck
    return None if refusal_of(state, unseen := do.EnterCards(())) else (_("Not shown"), unseen)


def bonus_reminder(state: Round, number: int) -> str:
    """For a hand about to be recorded as lost."""
    return {
        (): "",
        (Wager.BONUS,): _("A bonus hand is paid even when it loses, so it needs its cards."),
        (Wager.JACKPOT,): _("A jackpot hand is paid even when it loses, so it needs its cards."),
        (Wager.BONUS, Wager.JACKPOT): _(
            "A bonus or jackpot hand is paid even when it loses, so it needs its cards."
        ),
    }[_paid_when_beaten(state, number)]


def lost_note(state: Round, number: int) -> str:
    notes = {
        (): _("Box {box}"),
        (Wager.BONUS,): _("Box {box}: a bonus hand needs its cards"),
        (Wager.JACKPOT,): _("Box {box}: a jackpot hand needs its cards"),
        (Wager.BONUS, Wager.JACKPOT): _("Box {box}: a bonus or jackpot hand needs its cards"),
    }
    return notes[_paid_when_beaten(state, number)].format(box=number)


def _paid_when_beaten(state: Round, number: int) -> tuple[Wager, ...]:
    return tuple(filter(state.rules.pays_when_beaten, state.box(number).live_side_wagers))


def card_prompt(state: Round, step: Step, *, may_skip: bool) -> tuple[str, str]:
    """What to enter, and a reminder."""
    count, hint = step.cards_wanted, ""
    match step.stage:
        case Stage.DEAL:
            prompt, hint = _("Box {box}: enter the five cards as dealt"), cut_reminder()
        case Stage.UP_CARD:
            prompt = _("Enter the dealer's up card")
            hint = " ".join((cut_reminder(), _("Show only the dealer's last card.")))
        case Stage.DISCARDS:
            prompt = ngettext(
                "Box {box}: enter the card discarded",
                "Box {box}: enter the {count} cards discarded",
                count,
            )
        case Stage.DRAW:
            prompt = ngettext(
                "Box {box}: enter the card drawn", "Box {box}: enter the {count} cards drawn", count
            )
        case Stage.DEALER:
            prompt, hint = _("Open the dealer's other four cards"), _("All boxes are closed.")
        case Stage.SHOWDOWN if may_skip and state.box(step.box or 0).jackpot:
            prompt = _("Box {box}: enter its cards, or say it has no bonus or jackpot hand")
            hint = _("No game: only hands with a live bonus or jackpot stake are opened.")
        case Stage.SHOWDOWN if may_skip:
            prompt = _("Box {box}: enter its cards, or say it has no bonus hand")
            hint = _("No game: only hands with a live bonus are opened.")
        case _:
            prompt, hint = _("Box {box}: enter its five cards"), _("Tap a card to replace it.")
    return prompt.format(box=step.box, count=count), hint


def decision_prompt(state: Round, box: Box) -> tuple[str, str]:
    rules, hints = state.rules, []
    prompt = _("Box {box}: bet or fold?")
    if rules.exchange_counts and not box.exchange:
        prompt = _("Box {box}: fold, bet or exchange?")
    later = (b for b in state.boxes if b.number > box.number and b.is_undecided)
    second = next((b for b in later if b.player.casefold() == box.player.casefold() != ""), None)
    if second:
        hint = _("{player} decides box {first} before looking at box {second}.")
        hints.append(hint.format(player=box.player, first=box.number, second=second.number))
    elif rules.open_boxes > 1:
        hints.append(_("A player with two boxes decides the first before looking at the second."))
    if rules.exchange_counts:
        left = max(cards_left(state.boxes), 0)
        deck = ngettext(
            "{count} card is left in the deck.", "{count} cards are left in the deck.", left
        )
        hints.append(deck.format(count=left))
    return prompt.format(box=box.number), " ".join(hints)


def decision_remark(before: Round, after: Round, number: int) -> str:
    """What to take or return now that the box has decided. A plain bet needs no remark."""
    was, box, rules = before.box(number), after.box(number), after.rules
    must_bet = box.decision is Decision.BET and refusal_of(after, do.Decide(number, Decision.FOLD))
    if was.decision is Decision.FOLD:
        if not box.exchange:
            remark = _("Box {box} bets after all.")
        elif must_bet:
            remark = _("Box {box} exchanges {count} for {fee} and must bet after all.")
        elif box.decision:
            remark = _("Box {box} exchanges {count} for {fee} and bets after all.")
        else:
            remark = _("Box {box} exchanges {count} for {fee} after all.")
        fee = rules.currency.text(staked(rules, box)[Wager.FEE])
        remark = remark.format(box=number, count=box.exchange, fee=fee)
        return f"{remark} {chips_to_move(before, after)}".strip()
    if box.exchange != was.exchange:
        return _exchange_remark(after, number)
    if box.decision is Decision.FOLD:
        stakes = _stakes_in_words(rules, _newly_taken(rules, was, box))
        return _("Box {box} folds: TAKE {stakes}.").format(box=number, stakes=stakes)
    return ""


def _exchange_remark(state: Round, number: int) -> str:
    rules, box = state.rules, state.box(number)
    due = _newly_taken(rules, box._replace(exchange=0, decision=None), box)
    # The fee comes first, and is named even when it is nothing.
    stakes = _stakes_in_words(rules, {Wager.FEE: 0, **due})
    remark = _("Box {box} exchanges {count}: TAKE {stakes}.")
    parts = (
        remark.format(box=number, count=box.exchange, stakes=stakes),
        _("Pay nothing yet.") if needs_meter(rules, box) else _first_payment(rules, box),
        _("It must bet.") if rules.forces_bet(box.exchange) else "",
    )
    return " ".join(filter(None, parts))


def _newly_taken(rules: Rules, was: Box, box: Box) -> dict[Wager, int]:
    already = taken_early(rules, was)
    return {wager: n for wager, n in taken_early(rules, box).items() if wager not in already}


def _first_payment(rules: Rules, box: Box) -> str:
    orders = {
        Wager.BONUS: _("PAY {amount} on its bonus now."),
        Wager.JACKPOT: _("PAY {amount} on its jackpot now."),
    }
    paid, money = paid_early(rules, box).items(), rules.currency.text
    return " ".join(orders[wager].format(amount=money(amount)) for wager, amount in paid)


def _stakes_in_words(rules: Rules, stakes: Mapping[Wager, int]) -> str:
    named = {
        Wager.ANTE: pgettext("to take", "its Ante of {amount}"),
        Wager.BET: pgettext("to take", "its bet stake of {amount}"),
        Wager.BONUS: pgettext("to take", "its bonus stake of {amount}"),
        Wager.FEE: pgettext("to take", "a fee of {amount}"),
        Wager.JACKPOT: pgettext("to take", "its jackpot stake of {amount}"),
    }
    money = rules.currency.text
    return listed(named[wager].format(amount=money(amount)) for wager, amount in stakes.items())


def undo_remark(before: Round, after: Round) -> str:
    if before.approved_wins != after.approved_wins:
        if any(wins_jackpot(before.rules, before.box(n)) for n in before.in_hand):
            return _("The approval of the jackpot win is withdrawn.")
        return _("The approval of the large win is withdrawn.")
    for box in after.boxes:
        paid = after.paid(box.number)
        if paid is not None and paid != before.paid(box.number):
            remark = _("Undone. Box {box} stands as paid {amount} net.")
            return remark.format(
                box=box.number, amount=after.rules.currency.text(paid, signed=True)
            )
    return " ".join((_("Undone."), chips_to_move(before, after))).strip()


def chips_to_move(before: Round, after: Round) -> str:
    """What a changed entry means for the chips that moved at a fold or an exchange."""
    orders = ", ".join(_early_orders(before, after))
    return orders and _("{orders}, unless the chips were already right.").format(orders=orders)


def meter_remark(before: Round, after: Round) -> str:
    """What a claim is paid, once its share of the jackpot is known."""
    orders = ", ".join(_early_orders(before, after))
    return orders and _("The jackpot win is approved: {orders}.").format(orders=orders)


def _early_orders(before: Round, after: Round) -> Iterator[str]:
    """Nothing is netted: a prize is taken back whole, and a fee is returned whole."""
    for change, more, less in (
        (
            change_in_paid_first,
            _("PAY {amount} at box {box}"),
            _("TAKE back {amount} at box {box}"),
        ),
        (change_in_taken, _("TAKE {amount} at box {box}"), _("RETURN {amount} at box {box}")),
    ):
        for number, amount in change(before, after).items():
            chips = after.rules.currency.text(abs(amount))
            yield (more if amount > 0 else less).format(amount=chips, box=number)


def with_boxes(text: str, numbers: Sequence[int | None]) -> str:
    return text.format(boxes=", ".join(map(str, numbers)))


def explanations(state: Round) -> BoxSentences:
    def why(box: Box) -> str:
        if box.number not in state.computed:
            return ""
        if box.void and not state.closed and state.paid(box.number) is not None:
            return _("The hand is void. It was paid before that, so its stakes do not move again.")
        return explain(state.rules, box, state.dealer)

    return BoxSentences(WHOLE_LEFT, tuple((box.number, why(box)) for box in state.boxes))


def pay_tables(rules: Rules) -> list[PaneTable]:
    tables = rules.pay_tables("{}:1".format)
    heading = (pgettext("pay table", "Pays"), *(wager.label for wager in tables))

    def row(hand: Hand) -> tuple[str, ...]:
        return hand.label, *(table.get(hand, "–") for table in tables.values())

    halves = ((0, HANDS[1:6]), (6, HANDS[6:]))
    return [PaneTable((left, 0, 6, 4), (heading, *map(row, hands))) for left, hands in halves]
