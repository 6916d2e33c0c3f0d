"""Rules as a manager types and reads them, and how two sets differ.

Every key in `RULE_KEYS` gets a field and is compared. One with no line in `_lines` goes by its
key, and is typed as in a rule file.
"""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from decimal import Decimal
from enum import Enum, auto
from typing import Any, NamedTuple

from dealer_assist.game.jackpot import Jackpot, MeterShare, prize_text
from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import HANDS
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_keys import RULE_KEYS, bad_rules, read_currency
from dealer_assist.game.rule_text import AMENDED, parse_rules, rules_text
from dealer_assist.game.rules import AnteOnWin, BonusOnExchange, BonusOnLoss, Rules
from dealer_assist.game.wagers import Wager
from dealer_assist.rule_files import house_rules, ready_rules, rules_name
from dealer_assist.services.typed_text import read_field, typed_amount, whole_number
from dealer_assist.text import _

PAYING_HANDS = HANDS[1:]
JACKPOT_STAKE = "jackpot.stake"
"""The field that turns the jackpot on."""


class RuleGroup(Enum):
    TABLE = auto()
    LIMITS = auto()
    PLAY = auto()
    PAY_TABLES = auto()
    JACKPOT = auto()


class Notation(NamedTuple):
    """How a kind of value is typed in a field, read back, and shown in a list of changes."""

    typed: Callable[[Any, Currency], str]
    read: Callable[[str, Currency], object]
    shown: Callable[[Any, Currency], str] | None = None
    options: Mapping[str, str] | None = None
    """For a value that is chosen from a list, the text of each."""
    may_be_empty: bool = False


class RuleLine(NamedTuple):
    name: str
    group: RuleGroup
    notation: Notation
    hint: str = ""


def _fee(text: str) -> Decimal:
    if not re.fullmatch(r"[0-9]{1,3}([.,][0-9]{1,4})?", text):
        message = _("{text!r} is not a number of Antes, such as 1 or 1.5.")
        raise bad_rules(message.format(text=text[:24]))
    return Decimal(text.replace(",", "."))


def _prize(text: str, currency: Currency) -> int | MeterShare:
    if "%" not in text:
        return currency.parse(text)
    if not (found := re.fullmatch(r"([0-9]{1,3}([.,][0-9]{1,2})?)\s*%", text)):
        raise bad_rules(_("Type an amount, or a share of the meter such as 10%."))
    return MeterShare(Decimal(found[1].replace(",", ".")))


def _several(each: Notation, *, may_be_empty: bool = False) -> Notation:
    def read(text: str, currency: Currency) -> tuple[object, ...]:
        # A comma may be a decimal mark, but not in a count.
        words = re.sub("[;,]" if each is _COUNT else ";", " ", text).split()
        return tuple(each.read(word.rstrip(","), currency) for word in words)

    return Notation(
        lambda values, currency: " ".join(each.typed(value, currency) for value in values),
        read,
        lambda values, currency: " · ".join(_shown(each, value, currency) for value in values),
        may_be_empty=may_be_empty,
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
            # Not translated: it is TOML.
            value = tomllib.loads(f"value = {text}", parse_float=Decimal)["value"]
        except ValueError as error:
            raise bad_rules(_("Type this as it would stand in a rule file.")) from error
        return RULE_KEYS[key].read(value, key, currency)

    return Notation(RULE_KEYS[key].write, read)


_TEXT = Notation(lambda text, currency: text, lambda text, currency: text)
_NAME = _TEXT._replace(shown=lambda name, currency: rules_name(name))
_COUNT = Notation(lambda count, currency: str(count), lambda text, currency: whole_number(text))
_ODDS = _COUNT._replace(shown=lambda odds, currency: f"{odds}:1")
_FEE = Notation(lambda fee, currency: f"{fee.normalize():f}", lambda text, currency: _fee(text))
_AMOUNT = Notation(
    typed_amount,
    lambda text, currency: currency.parse(text),
    lambda amount, currency: currency.text(amount),
)
_PRIZE = Notation(
    lambda prize, currency: typed_amount(prize, currency) if isinstance(prize, int) else str(prize),
    _prize,
    prize_text,
)
_TABLE, _LIMITS, _PLAY, _PAY_TABLES, _JACKPOT = RuleGroup


def _lines() -> dict[str, RuleLine]:
    counts = _several(_COUNT, may_be_empty=True)
    on_win = {AnteOnWin.PAID: _("Paid 1:1"), AnteOnWin.PUSH: _("Returned unpaid")}
    on_exchange = {
        BonusOnExchange.FORFEITED: _("Forfeited"),
        BonusOnExchange.PAID_FIRST: _("Paid first"),
    }
    on_loss = {BonusOnLoss.PAID: _("Still paid"), BonusOnLoss.LOST: _("Lost")}
    return {
        "name": RuleLine(_("Name of the rule set"), _TABLE, _NAME),
        "currency": RuleLine(_("Currency"), _TABLE, _TEXT),
        "decimals": RuleLine(_("Decimal places"), _TABLE, _COUNT),
        "chips": RuleLine(
            _("Chips"), _TABLE, _several(_AMOUNT), _("Denominations, with spaces between.")
        ),
        "boxes": RuleLine(_("Boxes"), _TABLE, _COUNT),
        "open_boxes": RuleLine(_("Open boxes per player"), _TABLE, _COUNT),
        "blind_boxes": RuleLine(
            _("Blind boxes"), _TABLE, _one_of({True: _("Allowed"), False: _("Not allowed")})
        ),
        "min_ante": RuleLine(_("Minimum Ante"), _LIMITS, _AMOUNT),
        "max_ante": RuleLine(_("Maximum Ante"), _LIMITS, _AMOUNT),
        "min_bonus": RuleLine(_("Minimum bonus"), _LIMITS, _AMOUNT),
        "max_bonus": RuleLine(_("Maximum bonus"), _LIMITS, _AMOUNT),
        "large_win": RuleLine(
            _("Second person above"),
            _LIMITS,
            _AMOUNT,
            _("A box that wins more is approved before it is paid."),
        ),
        "bet_multiple": RuleLine(_("Bet, in Antes"), _PLAY, _COUNT),
        "ante_on_win": RuleLine(_("Ante on a win"), _PLAY, _one_of(on_win)),
        "exchange_counts": RuleLine(
            _("Exchanges allowed"), _PLAY, counts, _("Numbers of cards, with spaces between.")
        ),
        "exchange_fees": RuleLine(
            _("Exchange fees"),
            _PLAY,
            _several(_FEE, may_be_empty=True),
            _("In Antes, for one card, two cards and so on."),
        ),
        "forced_bet_after": RuleLine(
            _("Must bet after"), _PLAY, counts, _("A box that exchanges this many cannot fold.")
        ),
        "bonus_on_exchange": RuleLine(_("Bonus on exchange"), _PLAY, _one_of(on_exchange)),
        "bonus_on_loss": RuleLine(_("Bonus on a loss"), _PLAY, _one_of(on_loss)),
        JACKPOT_STAKE: RuleLine(_("Jackpot stake"), _JACKPOT, _AMOUNT),
        "max_bet_payout": RuleLine(_("Maximum Bet payout"), _LIMITS, _AMOUNT),
        "max_bonus_payout": RuleLine(_("Maximum bonus payout"), _LIMITS, _AMOUNT),
        "bet_odds": RuleLine(Wager.BET.label, _PAY_TABLES, _ODDS),
        "bonus_odds": RuleLine(Wager.BONUS.label.lower(), _PAY_TABLES, _ODDS),
        "jackpot": RuleLine(Wager.JACKPOT.label.lower(), _PAY_TABLES, _PRIZE),
    }


def rule_lines() -> dict[str, RuleLine]:
    """By the keys of a rule file."""
    lines = _lines()
    return lines | {
        key: RuleLine(key, _PAY_TABLES, _ODDS)
        if kind.is_section
        else RuleLine(key, _PLAY, _as_in_a_file(key))
        for key, kind in RULE_KEYS.items()
        if key not in lines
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
    optional = (field.name for field in fields(Rules) if field.default is None)
    return key in (JACKPOT_STAKE, *optional)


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
            r"\b[\w.]+_[\w.]*\w|^[\w.]*\w",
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
    """Reports print the name, so a ready set keeps its own only while its game is unchanged.

    The house sheet states its limits too.
    """
    ready = ready_rules().get(rules.name)
    if ready in (None, rules) or (ready != house_rules() and ready_name(rules) == rules.name):
        return rules
    # Not translated: the name is part of the rule set's text, and so of its fingerprint.
    return replace(rules, name=rules.name + AMENDED)


def typed_game(rules: Rules) -> dict[str, str]:
    """The fields that a ready set fills in. A house keeps its own money, limits and boxes."""
    lines, own = rule_fields(), ("name", "currency", "decimals", "chips", "boxes")
    return {
        key: text
        for key, text in typed_rules(rules).items()
        if key not in own and lines[key].group is not _LIMITS
    }


def ready_name(rules: Rules) -> str | None:
    """The ready set that deals the same game, if one does."""
    game = typed_game(rules)
    return next((name for name, ready in ready_rules().items() if typed_game(ready) == game), None)


def _values(rules: Rules) -> dict[str, Any]:
    """By field. None is a rule that is left out, or a hand that loses."""
    values = {"currency": rules.currency.code, "decimals": rules.currency.decimals}
    for key, kind in RULE_KEYS.items():
        value = getattr(rules, key)
        if key == "jackpot":
            values[JACKPOT_STAKE], value = value or (None, None)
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
        if values[key] in (None, ()):
            described[key] = _("loses") if line.group is _PAY_TABLES else _("none")
        else:
            described[key] = _shown(line.notation, values[key], rules.currency)
    return described


def _unchecked(base: Rules, texts: Mapping[str, str]) -> Rules:
    lines = rule_fields()

    def read(key: str, currency: Currency) -> Any:
        line = lines[key]
        if line.notation.may_be_empty and not texts[key].strip():
            return ()
        return read_field(line.name, lambda text: line.notation.read(text, currency), texts[key])

    currency = read_currency(read("currency", base.currency), read("decimals", base.currency))
    values: dict[str, Any] = {}
    if not texts[JACKPOT_STAKE].strip():
        # Its prizes are then out of sight, so a slip in one could not be mended.
        texts = {key: "" if key.startswith("jackpot.") else text for key, text in texts.items()}
    for key, kind in RULE_KEYS.items():
        if kind.is_section:
            paying = [hand for hand in PAYING_HANDS if texts[f"{key}.{hand}"].strip()]
            odds = {hand: read(f"{key}.{hand}", currency) for hand in paying}
            values[key] = odds if odds or not may_be_left_out(key) else None
        elif texts[key].strip() or not may_be_left_out(key):
            values[key] = read(key, currency)
        else:
            values[key] = None
    prizes, values["jackpot"] = values["jackpot"], None
    if texts[JACKPOT_STAKE].strip():
        if not any((prizes or {}).values()):
            raise bad_rules(_("Give the jackpot at least one prize."))
        values["jackpot"] = Jackpot(read(JACKPOT_STAKE, currency), prizes)
    return replace(base, currency=currency, **values)
