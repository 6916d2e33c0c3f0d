"""How two rule sets differ, in a manager's words."""

from dataclasses import replace
from typing import NamedTuple

from dealer_assist.game.ranking import HANDS
from dealer_assist.game.rules import AnteOnWin, Rules
from dealer_assist.rule_files import house_rules

RULE_NAMES = {
    "name": "Name of the rule set",
    "currency": "Currency",
    "decimals": "Decimal places",
    "chips": "Chips",
    "boxes": "Boxes",
    "open_boxes": "Open boxes per player",
    "min_ante": "Minimum Ante",
    "max_ante": "Maximum Ante",
    "min_bonus": "Minimum bonus",
    "max_bonus": "Maximum bonus",
    "large_win": "Second person above",
    "bet_multiple": "Bet, in Antes",
    "ante_on_win": "Ante on a win",
    "exchange_fees": "Exchange fees",
    "max_bet_payout": "Maximum Bet payout",
    "max_bonus_payout": "Maximum bonus payout",
}
"""By the keys of a rule file."""
AMOUNT_KEYS = ("min_ante", "max_ante", "min_bonus", "max_bonus", "large_win")
CAP_KEYS = ("max_bet_payout", "max_bonus_payout")
ANTE_ON_WIN = {AnteOnWin.PAID: "Paid 1:1", AnteOnWin.PUSH: "Returned unpaid"}


class RuleChange(NamedTuple):
    what: str
    before: str
    after: str


def rule_changes(before: Rules, after: Rules) -> list[RuleChange]:
    old, new = _described(before), _described(after)
    return [RuleChange(what, old[what], new[what]) for what in old if old[what] != new[what]]


def honestly_named(rules: Rules) -> Rules:
    """Reports print the name, so only the house sheet itself may be called that."""
    sheet = house_rules()
    if rules.name == sheet.name and rules != sheet:
        return replace(rules, name=f"{sheet.name}, amended")
    return rules


def _described(rules: Rules) -> dict[str, str]:
    text = rules.currency.text
    values = {
        "name": rules.name,
        "currency": rules.currency.code,
        "decimals": str(rules.currency.decimals),
        "chips": " · ".join(map(text, rules.chips)),
        "ante_on_win": ANTE_ON_WIN[rules.ante_on_win],
        "exchange_fees": " · ".join(f"{fee.normalize():f}" for fee in rules.exchange_fees),
        **{key: str(getattr(rules, key)) for key in ("boxes", "open_boxes", "bet_multiple")},
    }
    for key in (*AMOUNT_KEYS, *CAP_KEYS):
        amount = getattr(rules, key)
        values[key] = "none" if amount is None else text(amount)
    described = {name: values[key] for key, name in RULE_NAMES.items()}
    for wager, odds in (("Bet", rules.bet_odds), ("bonus", rules.bonus_odds)):
        for hand in HANDS[1:]:
            described[f"{hand.label}, {wager}"] = f"{odds[hand]}:1" if hand in odds else "loses"
    # Last, since it often only follows from the other changes.
    described[RULE_NAMES["name"]] = described.pop(RULE_NAMES["name"])
    return described
