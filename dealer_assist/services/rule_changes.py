"""Rules as a manager types and reads them, and how two sets differ.

Every key in `RULE_KEYS` gets a field and is compared. One with no line in `_LINES` goes by its
key, and is typed as in a rule file.
"""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from decimal import Decimal
from enum import Enum, auto
from typing import Any, NamedTuple

from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import HANDS
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_keys import RULE_KEYS, bad_rules, read_currency
from dealer_assist.game.rule_text import parse_rules, rules_text
from dealer_assist.game.rules import AnteOnWin, Rules
from dealer_assist.rule_files import house_rules
from dealer_assist.services.typed_text import read_field, typed_amount, whole_number
from dealer_assist.text import _

PAYING_HANDS = HANDS[1:]
_TYPED_KEYS = {key: kind for key, kind in RULE_KEYS.items() if key != "jackpot"}


class RuleGroup(Enum):
    TABLE = auto()
    LIMITS = auto()
    PLAY = auto()
    PAY_TABLES = auto()


class Notation(NamedTuple):
    """How a kind of value is typed in a field, read back, and shown in a list of changes."""

    typed: Callable[[Any, Currency], str]
    read: Callable[[str, Currency], object]
    shown: Callable[[Any, Currency], str] | None = None
    options: Mapping[str, str] | None = None
    """For a value that is chosen from a list, the text of each."""


class RuleLine(NamedTuple):
    name: str
    group: RuleGroup
    notation: Notation
    hint: str = ""


def _fee(text: str) -> Decimal:
    if not re.fullmatch(r"[0-9]{1,3}([.,][0-9]{1,4})?", text):
        raise bad_rules(f"{text[:24]!r} is not a number of Antes, such as 1 or 1.5.")
    return Decimal(text.replace(",", "."))


def _several(each: Notation) -> Notation:
    def read(text: str, currency: Currency) -> tuple[object, ...]:
        words = text.replace(";", " ").split()
        return tuple(each.read(word.rstrip(","), currency) for word in words)

    return Notation(
        lambda values, currency: " ".join(each.typed(value, currency) for value in values),
        read,
        lambda values, currency: " · ".join(_shown(each, value, currency) for value in values),
    )


def _one_of(options: Mapping[Any, str]) -> Notation:
    values = {str(value): value for value in options}
    return Notation(
        lambda value, currency: str(value),
        lambda text, currency: values[text],
        lambda value, currency: options[value],
        {str(value): text for value, text in options.items()},
    )


def _as_in_a_file(key: str) -> Notation:
    def read(text: str, currency: Currency) -> object:
        try:
            value = tomllib.loads(f"value = {text}", parse_float=Decimal)["value"]
        except ValueError as error:
            raise bad_rules(_("Type this as it would stand in a rule file.")) from error
        return RULE_KEYS[key].read(value, key, currency)

    return Notation(RULE_KEYS[key].write, read)


_TEXT = Notation(lambda text, currency: text, lambda text, currency: text)
_COUNT = Notation(lambda count, currency: str(count), lambda text, currency: whole_number(text))
_ODDS = _COUNT._replace(shown=lambda odds, currency: f"{odds}:1")
_FEE = Notation(lambda fee, currency: f"{fee.normalize():f}", lambda text, currency: _fee(text))
_AMOUNT = Notation(
    typed_amount,
    lambda text, currency: currency.parse(text),
    lambda amount, currency: currency.text(amount),
)
_ANTE_ON_WIN = _one_of({AnteOnWin.PAID: "Paid 1:1", AnteOnWin.PUSH: "Returned unpaid"})
_TABLE, _LIMITS, _PLAY, _PAY_TABLES = RuleGroup

_LINES = {
    "name": RuleLine("Name of the rule set", _TABLE, _TEXT),
    "currency": RuleLine("Currency", _TABLE, _TEXT),
    "decimals": RuleLine("Decimal places", _TABLE, _COUNT),
    "chips": RuleLine("Chips", _TABLE, _several(_AMOUNT), "Denominations, with spaces between."),
    "boxes": RuleLine("Boxes", _TABLE, _COUNT),
    "open_boxes": RuleLine("Open boxes per player", _TABLE, _COUNT),
    "min_ante": RuleLine("Minimum Ante", _LIMITS, _AMOUNT),
    "max_ante": RuleLine("Maximum Ante", _LIMITS, _AMOUNT),
    "min_bonus": RuleLine("Minimum bonus", _LIMITS, _AMOUNT),
    "max_bonus": RuleLine("Maximum bonus", _LIMITS, _AMOUNT),
    "large_win": RuleLine(
        "Second person above",
        _LIMITS,
        _AMOUNT,
        "A box that wins more is approved before it is paid.",
    ),
    "bet_multiple": RuleLine("Bet, in Antes", _PLAY, _COUNT),
    "ante_on_win": RuleLine("Ante on a win", _PLAY, _ANTE_ON_WIN),
    "exchange_fees": RuleLine(
        "Exchange fees",
        _PLAY,
        _several(_FEE),
        "In Antes, for one to five cards, with spaces between.",
    ),
    "max_bet_payout": RuleLine("Maximum Bet payout", _LIMITS, _AMOUNT),
    "max_bonus_payout": RuleLine("Maximum bonus payout", _LIMITS, _AMOUNT),
    "bet_odds": RuleLine("Bet", _PAY_TABLES, _ODDS),
    "bonus_odds": RuleLine("bonus", _PAY_TABLES, _ODDS),
}


def rule_lines() -> dict[str, RuleLine]:
    """By the keys of a rule file."""
    return _LINES | {
        key: RuleLine(key, _PAY_TABLES, _ODDS)
        if kind.is_section
        else RuleLine(key, _PLAY, _as_in_a_file(key))
        for key, kind in _TYPED_KEYS.items()
        if key not in _LINES
    }


def rule_fields() -> dict[str, RuleLine]:
    """As `rule_lines`, but a pay table has a field for each hand, such as `bet_odds.flush`."""
    found = {}
    for key, line in rule_lines().items():
        if line.group is _PAY_TABLES:
            for hand in PAYING_HANDS:
                found[f"{key}.{hand}"] = line._replace(name=f"{hand.label}, {line.name}")
        else:
            found[key] = line
    return found


def may_be_left_out(key: str) -> bool:
    return any(field.name == key and field.default is None for field in fields(Rules))


def typed_rules(rules: Rules) -> dict[str, str]:
    """What stands in each field."""
    values = _values(rules)
    return {
        key: "" if values[key] is None else line.notation.typed(values[key], rules.currency)
        for key, line in rule_fields().items()
    }


def read_typed_rules(base: Rules, texts: Mapping[str, str]) -> Rules:
    """`base` with what was typed, checked as a rule file would be. A refusal names the field."""
    lines = rule_fields()
    try:
        return honestly_named(parse_rules(rules_text(_unchecked(base, texts))))
    except Refusal as refusal:
        # The checks speak of a rule file's keys, which a manager never sees.
        named = re.sub(
            r"\b\w+_[\w.]*\w|^\w+",
            lambda word: lines[word[0]].name if word[0] in lines else word[0],
            refusal.message,
        )
        raise Refusal(refusal.code, named) from refusal


def rule_changes(before: Rules, after: Rules) -> list[tuple[str, str, str]]:
    """The name of each rule that differs, with its old value and its new one."""
    old, new = _described(before), _described(after)
    # The name goes last, since it often only follows from the other changes.
    lines = sorted(rule_fields().items(), key=lambda item: item[0] == "name")
    return [(line.name, old[key], new[key]) for key, line in lines if old[key] != new[key]]


def honestly_named(rules: Rules) -> Rules:
    """Reports print the name, so only the house sheet itself may be called that."""
    sheet = house_rules()
    if rules.name == sheet.name and rules != sheet:
        return replace(rules, name=f"{sheet.name}, amended")
    return rules


def _values(rules: Rules) -> dict[str, Any]:
    """By field. None is a rule that is left out, or a hand that loses."""
    values = {"currency": rules.currency.code, "decimals": rules.currency.decimals}
    for key, kind in _TYPED_KEYS.items():
        value = getattr(rules, key)
        if kind.is_section:
            values |= {f"{key}.{hand}": (value or {}).get(hand) for hand in PAYING_HANDS}
        else:
            values[key] = value
    return values


def _shown(notation: Notation, value: object, currency: Currency) -> str:
    return (notation.shown or notation.typed)(value, currency)


def _described(rules: Rules) -> dict[str, str]:
    values, described = _values(rules), {}
    for key, line in rule_fields().items():
        if values[key] is None:
            described[key] = "loses" if line.group is _PAY_TABLES else "none"
        else:
            described[key] = _shown(line.notation, values[key], rules.currency)
    return described


def _unchecked(base: Rules, texts: Mapping[str, str]) -> Rules:
    lines = rule_fields()

    def read(key: str, currency: Currency) -> Any:
        line = lines[key]
        return read_field(line.name, lambda text: line.notation.read(text, currency), texts[key])

    currency = read_currency(read("currency", base.currency), read("decimals", base.currency))
    values: dict[str, Any] = {}
    for key, kind in _TYPED_KEYS.items():
        if kind.is_section:
            paying = [hand for hand in PAYING_HANDS if texts[f"{key}.{hand}"].strip()]
            odds = {hand: read(f"{key}.{hand}", currency) for hand in paying}
            values[key] = odds if odds or not may_be_left_out(key) else None
        elif texts[key].strip() or not may_be_left_out(key):
            values[key] = read(key, currency)
        else:
            values[key] = None
    return replace(base, currency=currency, **values)
