"""The prompts and reminders of routine play."""

from collections import Counter
from collections.abc import Sequence

from dealer_assist.game.box import Box
from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.game.commands import Pay
from dealer_assist.game.deck import cards_left
from dealer_assist.game.explanation import explain
from dealer_assist.game.ranking import HANDS, Hand, qualifies
from dealer_assist.game.round import Round, Stage, Step
from dealer_assist.game.routine import pay
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import taken_early
from dealer_assist.ui.felt.box import result_of
from dealer_assist.ui.table.console import Legend, Sentence, sentences
from dealer_assist.ui.table.screen import Notice

APPROVE = "Approve"
CUT = "Cut at least five cards."
NEW_RULES = "The rules or limits have changed. Menu, Reports, Table sign shows those in force."
FACE_UP = (Stage.DEAL, Stage.DISCARDS, Stage.DRAW)


def card_prompt(state: Round, step: Step) -> tuple[str, str]:
    """What to enter, and a reminder."""
    count = "the card" if step.cards_wanted == 1 else f"the {step.cards_wanted} cards"
    if step.stage is Stage.SHOWDOWN and may_muck(state, step):
        hint = "No game: only hands with a live bonus are opened."
        return f"Box {step.box}: enter its cards, or say it has no bonus hand", hint
    return {
        Stage.DEAL: (f"Box {step.box}: enter the five cards as dealt", CUT),
        Stage.UP_CARD: ("Enter the dealer's up card", f"{CUT} Show only the dealer's last card."),
        Stage.DISCARDS: (f"Box {step.box}: enter {count} discarded", ""),
        Stage.DRAW: (f"Box {step.box}: enter {count} drawn", ""),
        Stage.DEALER: ("Open the dealer's other four cards", "All boxes are closed."),
        Stage.SHOWDOWN: (f"Box {step.box}: enter its five cards", "Tap a card to replace it."),
    }[step.stage]


def may_muck(state: Round, step: Step) -> bool:
    return step.stage is Stage.SHOWDOWN and state.dealer is not None and not qualifies(state.dealer)


def decision_prompt(state: Round, box: Box) -> tuple[str, str]:
    choices = "bet or fold" if box.exchange else "fold, bet or exchange"
    prompt = f"Box {box.number}: {choices}?"
    later = (b for b in state.boxes if b.number > box.number and b.is_undecided)
    second = next((b for b in later if b.player.casefold() == box.player.casefold() != ""), None)
    if second:
        hint = f"{box.player} decides box {box.number} before looking at box {second.number}."
    else:
        hint = "A player with two boxes decides the first before looking at the second."
    return prompt, f"{hint} {max(cards_left(state.boxes), 0)} cards are left in the deck."


def exchange_remark(state: Round, box: Box) -> str:
    text = state.rules.currency.text
    fee = text(state.rules.fee(box.ante, box.exchange))
    bonus = f" and its bonus stake of {text(box.bonus)}" if box.bonus else ""
    bet = " It must bet." if box.decision else ""
    return f"Box {box.number} exchanges {box.exchange}: TAKE a fee of {fee}{bonus}.{bet}"


def unfold_remark(before: Round, state: Round, box: Box) -> str:
    fee = state.rules.currency.text(state.rules.fee(box.ante, box.exchange))
    does = [f"exchanges {box.exchange} for {fee}"] if box.exchange else []
    does += ["must bet" if box.exchange == HAND_SIZE else "bets"] if box.decision else []
    return (
        f"Box {box.number} {' and '.join(does)} after all. {chips_to_move(before, state)}".strip()
    )


def undo_remark(before: Round, state: Round) -> str:
    if before.approved_wins != state.approved_wins:
        return "The approval of the large win is withdrawn."
    return f"Undone. {chips_to_move(before, state)}".strip()


def fold_remark(state: Round, box: Box) -> str:
    text = state.rules.currency.text
    bonus = f" and its bonus stake of {text(box.bonus)}" if box.bonus and not box.exchange else ""
    return f"Box {box.number} folds: TAKE its Ante of {text(box.ante)}{bonus}."


def chips_to_move(before: Round, after: Round) -> str:
    """What a changed entry means for the chips that were taken at a fold or an exchange."""
    owed: Counter[int] = Counter()
    for sign, state in ((-1, before), (1, after)):
        for box in state.boxes:
            if box.number not in after.paid_differently:
                owed[box.number] += sign * sum(taken_early(state.rules, box).values())
    text = after.rules.currency.text
    orders = [
        f"{'TAKE' if amount > 0 else 'RETURN'} {text(abs(amount))} at box {number}"
        for number, amount in sorted(owed.items())
        if amount
    ]
    return f"{', '.join(orders)}, unless the chips were already right." if orders else ""


def payment_prompt(state: Round) -> tuple[str, str, str]:
    """The prompt, a reminder, and the word on the button."""
    if large := [need.box for need in pay(state, Pay()).needs]:
        hint = "A second person checks a large win before it is paid."
        return f"Large win on {_boxes(large)}: call a supervisor", hint, APPROVE
    paid = sorted(state.paid_differently)
    hint = f"Already paid: move no more chips at {_boxes(paid)}." if paid else ""
    if all(box.void for box in state.boxes):
        hint = hint or "Stakes already taken go back too."
        return "RETURN every stake and fee shown, then confirm", hint, "Returned"
    prompt, wins = "Take and pay as shown, then confirm", state.approved_wins.items()
    if approved := sorted(n for n, won in wins if state.find_box(n) and state.winnings(n) == won):
        prompt = f"Large win approved on {_boxes(approved)}. {prompt}"
    return prompt, hint or "TAKEN was collected at the fold or the exchange.", "Paid"


def _boxes(numbers: Sequence[object]) -> str:
    return f"box{'es' if numbers[1:] else ''} {', '.join(map(str, numbers))}"


class Explanations:
    """One row a box, in a fixed place. A row is blank until the box has a result."""

    def __init__(self) -> None:
        self._known: dict[int, tuple[object, Sentence]] = {}
        self._tables: tuple[Rules, list[Notice]] | None = None

    def pay_tables(self, rules: Rules) -> list[Notice]:
        if self._tables is None or self._tables[0] is not rules:
            self._tables = (rules, _pay_tables(rules))
        return self._tables[1]

    def of(self, state: Round) -> list[Notice]:
        for box in state.boxes:
            facts, known = (state.rules, box, state.dealer), self._known.get(box.number)
            if known is None or known[0] != facts:
                text = explain(*facts) if result_of(state, box) else ""
                self._known[box.number] = (facts, Sentence(box.number, text))
        return sentences([self._known[box.number][1] for box in state.boxes])


def _pay_tables(rules: Rules) -> list[Notice]:
    def rows(hands: tuple[Hand, ...]) -> Legend:
        def odds(to_one: int | None) -> str:
            return "–" if to_one is None else f"{to_one}:1"

        body = [
            (h.label, odds(rules.bet_odds.get(h)), odds(rules.bonus_odds.get(h))) for h in hands
        ]
        return Legend((("Pays", "Bet", "Bonus"), *body))

    return [Notice((0, 0, 6.5, 4), rows(HANDS[1:6])), Notice((6.5, 0, 6.5, 4), rows(HANDS[6:]))]
