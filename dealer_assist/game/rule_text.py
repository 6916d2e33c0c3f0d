"""Rule sets as TOML text, which is how files and the journal hold them."""

import hashlib
import json
import re
import tomllib
from collections.abc import Collection
from decimal import Decimal
from typing import Any

from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import HANDS, Hand
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import MOST_BOXES, AnteOnWin, Rules

LONGEST_ODDS = 100_000
_AMOUNT_KEYS = ("min_ante", "max_ante", "min_bonus", "max_bonus", "large_win")
_CAP_KEYS = ("max_bet_payout", "max_bonus_payout")
_ODDS_KEYS = ("bet_odds", "bonus_odds")
KEYS = (
    *("name", "currency", "decimals", "boxes", "open_boxes", "bet_multiple", "ante_on_win"),
    *("exchange_fees", "chips", *_AMOUNT_KEYS, *_CAP_KEYS, *_ODDS_KEYS),
)
_PAYING_HANDS = [hand.value for hand in HANDS[1:]]
_SHEET_WORDS = {
    "street": "straight",
    "street_flush": "straight_flush",
    "one_pair": "pair",
}
_PASTED = re.compile("[\u00a0\u2009\u200b\u202f“”„]")
_PASTED_HINT = (
    " The text has no-break spaces or curly quotation marks, as pasted text often does: "
    "type that line again."
)

_Table = dict[str, Any]


def parse_rules(text: str, base: str = "") -> Rules:
    """Read `text`, taking from `base` whatever it does not name."""
    values, changes = _load(base), _load(text)
    if base and "name" not in changes and changes:
        changes["name"] = f"{values['name']}, amended"
    for key, value in changes.items():
        values[key] = values.get(key, {}) | value if key in _ODDS_KEYS else value
    if missing := [key for key in KEYS if key not in values and key not in _CAP_KEYS]:
        raise _bad(f"The rule set lacks {', '.join(missing)}.")
    return _build(values)


def rules_text(rules: Rules) -> str:
    """Spell out every rule, so that the text means the same whatever the defaults become."""
    plain = rules.currency.plain
    amounts = {key: getattr(rules, key) for key in (*_AMOUNT_KEYS, *_CAP_KEYS)}
    lines = [
        f"name = {json.dumps(rules.name, ensure_ascii=False)}",
        f"currency = {json.dumps(rules.currency.code, ensure_ascii=False)}",
        f"decimals = {rules.currency.decimals}",
        f"boxes = {rules.boxes}",
        f"open_boxes = {rules.open_boxes}",
        f"bet_multiple = {rules.bet_multiple}",
        f'ante_on_win = "{rules.ante_on_win}"',
        f"exchange_fees = [{', '.join(f'{fee.normalize():f}' for fee in rules.exchange_fees)}]",
        f"chips = [{', '.join(map(plain, rules.chips))}]",
        *(f"{key} = {plain(amount)}" for key, amount in amounts.items() if amount is not None),
    ]
    for key, odds in zip(_ODDS_KEYS, (rules.bet_odds, rules.bonus_odds), strict=True):
        lines += ["", f"[{key}]", *(f"{hand} = {odds.get(hand, 0)}" for hand in HANDS[1:])]
    return "\n".join(lines) + "\n"


def fingerprint(text: str) -> str:
    """Name a rule set by its text: the first 128 bits of its SHA-256."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _bad(message: str) -> Refusal:
    return Refusal("bad_rules", message)


def _load(text: str) -> _Table:
    try:
        values = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError, ArithmeticError) as error:
        hint = _PASTED_HINT if _PASTED.search(text) else ""
        raise _bad(f"The rules are not valid TOML: {str(error)[:200]}.{hint}") from error
    _check_keys(values, KEYS, "")
    for key in _ODDS_KEYS:
        table = values.get(key)
        if table is None:
            continue
        if not isinstance(table, dict):
            raise _bad(f"{key} must be a table: write [{key}], then lines such as flush = 5.")
        values[key] = {_SHEET_WORDS.get(hand, hand): odds for hand, odds in table.items()}
        if len(values[key]) < len(table):
            raise _bad(f"[{key}] gives one hand twice, under two names.")
        _check_keys(values[key], _PAYING_HANDS, f" in [{key}]")
    return values


def _check_keys(values: _Table, known: Collection[str], where: str) -> None:
    for key in values:
        if key in known:
            continue
        if key in KEYS:
            raise _bad(f"{key} is{where}: move it above the first [section].")
        if key in _PAYING_HANDS:
            raise _bad(f"{key} belongs under [bet_odds] or [bonus_odds].")
        from difflib import get_close_matches

        nearest = get_close_matches(key[:40].lower(), known, n=1, cutoff=0)[0]
        raise _bad(f"Unknown key {key[:40]!r}{where}. Did you mean {nearest!r}?")


def _build(values: _Table) -> Rules:
    code = _text(values, "currency", 8)
    # Records in "eur" could never be added to records in "EUR".
    code = code.upper() if re.fullmatch("[A-Za-z]{3}", code) else code
    currency = Currency(code, _whole(values["decimals"], "decimals", 0, 3))
    amounts = {
        key: _amount(values[key], key, currency)
        for key in (*_AMOUNT_KEYS, *_CAP_KEYS)
        if key in values
    }
    for low, high in (("min_ante", "max_ante"), ("min_bonus", "max_bonus")):
        if amounts[low] > amounts[high]:
            raise _bad(f"{low} ({values[low]}) is above {high} ({values[high]}).")
    ante_on_win = str(values["ante_on_win"]).lower()
    if ante_on_win not in list(AnteOnWin):
        raise _bad('ante_on_win must be "paid" or "push".')
    bet_odds, bonus_odds = _odds(values, "bet_odds", 1), _odds(values, "bonus_odds", 0)
    return Rules(
        name=_text(values, "name", 80),
        currency=currency,
        boxes=_whole(values["boxes"], "boxes", 1, MOST_BOXES),
        open_boxes=_whole(values["open_boxes"], "open_boxes", 1, MOST_BOXES),
        min_ante=amounts["min_ante"],
        max_ante=amounts["max_ante"],
        min_bonus=amounts["min_bonus"],
        max_bonus=amounts["max_bonus"],
        bet_multiple=_whole(values["bet_multiple"], "bet_multiple", 1, 10),
        ante_on_win=AnteOnWin(ante_on_win),
        exchange_fees=_fees(values["exchange_fees"]),
        max_bet_payout=amounts.get("max_bet_payout"),
        max_bonus_payout=amounts.get("max_bonus_payout"),
        large_win=amounts["large_win"],
        chips=_chips(values["chips"], currency),
        bet_odds=bet_odds,
        bonus_odds={hand: odds for hand, odds in bonus_odds.items() if odds},
    )


def _text(values: _Table, key: str, longest: int) -> str:
    value = values[key]
    if not isinstance(value, str) or not value.strip() or re.search(r"[\x00-\x1f\x7f]", value):
        raise _bad(f"{key} must be one line of text, in quotes.")
    if len(value) > longest:
        raise _bad(f"{key} may have at most {longest} characters.")
    return value.strip()


def _number(value: object, key: str) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise _bad(f"{key} must be a number, without quotes.")
    if not Decimal(value).is_finite():
        raise _bad(f"{key} must be a finite number.")
    return Decimal(value)


def _whole(value: object, key: str, low: int, high: int) -> int:
    number = _number(value, key)
    if not low <= number <= high or number != int(number):
        raise _bad(f"{key} must be a whole number from {low} to {high:,}, not {str(number)[:24]}.")
    return int(number)


def _amount(value: object, key: str, currency: Currency) -> int:
    number = _number(value, key)
    if number <= 0:
        hint = "; leave it out for no maximum" if key in _CAP_KEYS else ""
        raise _bad(f"{key} must be above zero{hint}.")
    try:
        return currency.minor(number)
    except Refusal as refusal:
        raise _bad(f"{key}: {refusal}") from refusal


def _fees(value: object) -> tuple[Decimal, ...]:
    if not isinstance(value, list) or len(value) != HAND_SIZE:
        raise _bad("exchange_fees must list five fees, for one to five cards: [1, 2, 3, 2, 1].")
    fees = tuple(_number(fee, "Each of exchange_fees") for fee in value)
    if any(not 0 <= fee <= 100 or fee != round(fee, 4) for fee in fees):
        raise _bad("Each of exchange_fees must be 0 to 100 Antes, with at most four decimals.")
    return tuple(abs(fee) for fee in fees)


def _chips(value: object, currency: Currency) -> tuple[int, ...]:
    if not isinstance(value, list) or not 1 <= len(value) <= 12:
        raise _bad("chips must list one to twelve denominations: [100, 25, 5, 1].")
    return tuple(sorted({_amount(chip, "Each of chips", currency) for chip in value}, reverse=True))


def _odds(values: _Table, key: str, lowest: int) -> dict[Hand, int]:
    return {
        hand: _whole(values[key].get(hand, 0), f"{key}.{hand}", lowest, LONGEST_ODDS)
        for hand in HANDS[1:]
    }
