"""What the dealer is told to pay or take, one box at a time."""

from dealer_assist.game.box import Decision
from dealer_assist.game.payment import box_to_put_right, unapproved_wins
from dealer_assist.game.round import Round
from dealer_assist.game.settlement import Action, wins_jackpot
from dealer_assist.game.wagers import Wager
from dealer_assist.text import _, ngettext
from dealer_assist.ui.table.wording import with_boxes


def boxes_to_settle(state: Round) -> list[int]:
    """The boxes in hand at which the dealer still has something to do."""
    return [
        number
        for number in state.in_hand
        if number not in state.paid_differently
        and (state.box(number).decision is not Decision.FOLD or state.box(number).void)
    ]


def box_in_hand(state: Round) -> int | None:
    """The one box whose result the dealer is dealing with, unless there are several or none."""
    boxes = [number for number in state.in_hand if state.box(number).decision is Decision.BET]
    return boxes[0] if len(boxes) == 1 else None


def large_win_prompt(state: Round) -> tuple[str, str]:
    boxes = unapproved_wins(state)
    if jackpots := [number for number in boxes if wins_jackpot(state.rules, state.box(number))]:
        return jackpot_prompt(jackpots)
    prompt = ngettext(
        "Large win on box {boxes}: call a supervisor",
        "Large win on boxes {boxes}: call a supervisor",
        len(boxes),
    )
    return with_boxes(prompt, boxes), _("A second person checks a large win before it is paid.")


def jackpot_prompt(boxes: list[int]) -> tuple[str, str]:
    prompt = ngettext(
        "Jackpot win on box {boxes}: call a supervisor",
        "Jackpot wins on boxes {boxes}: call a supervisor",
        len(boxes),
    )
    return with_boxes(prompt, boxes), _("Leave the cards on the table, and move no chips yet.")


def showdown_prompt(state: Round, following: int, *, may_muck: bool) -> tuple[str, str]:
    """What to do at the boxes in hand, and whose hand comes next."""
    boxes = boxes_to_settle(state)
    if may_muck and state.box(following).jackpot:
        then = _("Then enter box {box}'s cards, or say it has no bonus or jackpot hand")
    elif may_muck:
        then = _("Then enter box {box}'s cards, or say it has no bonus hand")
    else:
        then = _("Then enter box {box}'s cards")
    hint = ngettext(
        "Starting the next hand marks box {boxes} as paid. Until then, Undo mends a typo.",
        "Starting the next hand marks boxes {boxes} as paid. Until then, Undo mends a typo.",
        len(boxes),
    )
    return f"{_orders(state)} {then.format(box=following)}", with_boxes(hint, boxes)


def last_prompt(state: Round) -> tuple[str, str]:
    boxes = boxes_to_settle(state)
    done = [box.number for box in state.boxes if state.paid(box.number) is not None]
    hint = ngettext(
        "Already paid: move no more chips at box {boxes}.",
        "Already paid: move no more chips at boxes {boxes}.",
        len(done),
    )
    hint = with_boxes(hint, done) if done else ""
    if owed := box_to_put_right(state):
        hint = _("Unless box {box} is put right first, it becomes an open difference.")
        hint = hint.format(box=owed)
    if not boxes:
        return _("Confirm to end the round"), hint or _("No chips are left to move.")
    if all(box.void for box in state.boxes) and not done and _only_returns(state, boxes):
        prompt = _("RETURN every stake and fee shown, then confirm")
        return prompt, _("Stakes already taken go back too.")
    prompt = " ".join((_orders(state), _("Then confirm")))
    return prompt, hint or _when_taken(state)


def _when_taken(state: Round) -> str:
    lines = (line for number in state.in_hand for line in state.settlement(number).lines)
    taken = {line.wager for line in lines if line.action is Action.TAKEN}
    if Wager.JACKPOT not in taken:
        return _("TAKEN was collected at the fold or the exchange.") if taken else ""
    if len(taken) == 1:
        return _("A TAKEN jackpot stake was collected before the deal.")
    return _("TAKEN was collected before the deal, or at the fold or the exchange.")


def _orders(state: Round) -> str:
    boxes = boxes_to_settle(state)
    if len(boxes) == 1:
        orders = _one_order(state, boxes[0])
    elif _only_returns(state, boxes):
        orders = with_boxes(_("Boxes {boxes}: RETURN what is shown."), boxes)
    else:
        orders = with_boxes(_("Boxes {boxes}: take and pay as shown."), boxes)
    approved = [n for n in boxes if state.approved_wins.get(n) == state.winnings(n)]
    news = ngettext("The large win is approved.", "The large wins are approved.", len(approved))
    if any(wins_jackpot(state.rules, state.box(number)) for number in approved):
        news = _("The jackpot win is approved.")
    return f"{news} {orders}" if approved else orders


def _only_returns(state: Round, boxes: list[int]) -> bool:
    """A void also takes back whatever was paid before an exchange."""
    return all(set(state.settlement(number).chips_due) == {Action.RETURN} for number in boxes)


def _one_order(state: Round, number: int) -> str:
    due = dict.fromkeys(Action, 0) | state.settlement(number).chips_due
    if due[Action.RETURN] and due[Action.TAKE]:
        order = _("Box {box}: TAKE back {take} and RETURN {back}.")
    elif due[Action.RETURN]:
        order = _("Box {box}: RETURN {back}.")
    elif due[Action.PAY] and due[Action.TAKE]:
        order = _("Box {box}: PAY {pay} and TAKE {take}.")
    elif due[Action.PAY]:
        order = _("Box {box}: PAY {pay}.")
    elif due[Action.TAKE]:
        order = _("Box {box}: TAKE {take}.")
    else:
        order = _("Box {box}: PUSH.")
    money = state.rules.currency.text
    pay, take, back = (money(due[action]) for action in (Action.PAY, Action.TAKE, Action.RETURN))
    return order.format(box=number, pay=pay, take=take, back=back)
