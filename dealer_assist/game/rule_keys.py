"""Each key of a rule set: how its value is checked, and how it is written.

A new rule is a field of `Rules` with a default, and one more line in `RULE_KEYS`.
"""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from decimal import Decimal
from enum import StrEnum
from typing import Any, NamedTuple

from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.game.jackpot import Jackpot, MeterShare
from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import HANDS, Hand
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import MOST_BOXES, AnteOnWin, BonusOnExchange, BonusOnLoss
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.phrases import listed

LONGEST_ODDS = 100_000


class RuleKey(NamedTuple):
    read: Callable[[Any, str, Currency], object]
    """Takes the value in the file and the key's name. Refuses a bad value."""
    write: Callable[[Any, Currency], str]
    lines: Callable[[Any, Currency], dict[str, str]] | None = None
    """For a key that is a [section], the text of each of its lines."""
    line_names: tuple[str, ...] = ()

    @property
    def is_section(self) -> bool:
        return self.lines is not None


def bad_rules(message: str) -> Refusal:
    return Refusal("bad_rules", message)


def read_currency(code: object, decimals: object) -> Currency:
    name = _text(code, "currency", 8)
    # Records in "eur" could never be added to records in "EUR".
    name = name.upper() if re.fullmatch("[A-Za-z]{3}", name) else name
    return Currency(name, _whole(decimals, "decimals", 0, 3))


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def whole_number(low: int, high: int) -> RuleKey:
    return RuleKey(lambda value, key, _: _whole(value, key, low, high), lambda n, _: str(n))


def one_of(choices: type[StrEnum]) -> RuleKey:
    def read(value: object, key: str, currency: Currency) -> StrEnum:
        if not isinstance(value, str) or value.lower() not in list(choices):
            allowed = listed(map(quoted, choices), "or")
            raise bad_rules(_("{key} must be {choices}.").format(key=key, choices=allowed))
        return choices(value.lower())

    return RuleKey(read, lambda choice, _: quoted(choice))


def money(*, is_cap: bool = False) -> RuleKey:
    return RuleKey(
        lambda value, key, currency: _amount(value, key, currency, is_cap=is_cap),
        lambda amount, currency: currency.plain(amount),
    )


def pay_table(lowest: int) -> RuleKey:
    """Holds only the hands that win."""

    def read(table: Mapping[str, object], key: str, _: Currency) -> dict[Hand, int]:
        return {
            hand: odds
            for hand in HANDS[1:]
            if (odds := _whole(table.get(hand, 0), f"{key}.{hand}", lowest, LONGEST_ODDS))
        }

    def lines(odds: Mapping[Hand, int], _: Currency) -> dict[str, str]:
        return {hand: str(odds.get(hand, 0)) for hand in HANDS[1:]}

    return _section(read, lines, HANDS[1:])


def _section(
    read: Callable[[Any, str, Currency], object],
    lines: Callable[[Any, Currency], dict[str, str]],
    names: Iterable[str],
) -> RuleKey:
    def write(value: object, currency: Currency) -> str:
        return "\n".join(f"{name} = {text}" for name, text in lines(value, currency).items())

    return RuleKey(read, write, lines, tuple(map(str, names)))


def _jackpot(table: Mapping[str, object], key: str, currency: Currency) -> Jackpot:
    prizes = {
        hand: _prize(table[hand], f"{key}.{hand}", currency)
        for hand in HANDS[1:]
        if table.get(hand, 0) != 0
    }
    if "stake" not in table or not prizes:
        message = _("[jackpot] needs a stake and at least one prize, such as flush = 50.")
        raise bad_rules(message)
    return Jackpot(_amount(table["stake"], f"{key}.stake", currency), prizes)


def _prize(value: object, key: str, currency: Currency) -> int | MeterShare:
    if not isinstance(value, str):
        return _amount(value, key, currency)
    found = re.fullmatch(r"\s*([0-9]{1,3}([.,][0-9]{1,2})?)\s*%\s*", value)
    if not found or not 0 < (percent := Decimal(found[1].replace(",", "."))) <= 100:
        message = _('{key} must be an amount, such as 500, or a share of the meter up to "100%".')
        raise bad_rules(message.format(key=key))
    return MeterShare(percent)


def _jackpot_lines(jackpot: Jackpot, currency: Currency) -> dict[str, str]:
    return {"stake": currency.plain(jackpot.stake)} | {
        hand: quoted(str(prize)) if isinstance(prize, MeterShare) else currency.plain(prize)
        for hand in reversed(HANDS)
        if (prize := jackpot.prizes.get(hand))
    }


def _text(value: object, key: str, longest: int) -> str:
    if not isinstance(value, str) or not value.strip() or re.search(r"[\x00-\x1f\x7f]", value):
        raise bad_rules(_("{key} must be one line of text, in quotes.").format(key=key))
    if len(value) > longest:
        message = ngettext(
            "{key} can have at most {count} character.",
            "{key} can have at most {count} characters.",
            longest,
        )
        raise bad_rules(message.format(key=key, count=longest))
    return value.strip()


def _number(value: object, key: str) -> Decimal:
    if isinstance(value, bool) or not isinstance(value, int | Decimal):
        raise bad_rules(_("{key} must be a number, without quotes.").format(key=key))
    if not Decimal(value).is_finite():
        raise bad_rules(_("{key} must be a finite number.").format(key=key))
    return Decimal(value)


def _refuse_thousands(number: Decimal, key: str) -> None:
    """Much of the world writes five thousand as 5.000."""
    if number >= 1 and number.as_tuple().exponent == -3:
        message = _(
            "{key}: {number} has too many decimals, and could mean {small} or {large}. "
            "Write it with no thousands separator."
        )
        small, large = (f"{reading.normalize():f}"[:24] for reading in (number, number * 1000))
        raise bad_rules(message.format(key=key, number=str(number)[:24], small=small, large=large))


def _whole(value: object, key: str, low: int, high: int) -> int:
    number = _number(value, key)
    if number <= high // 1000:
        _refuse_thousands(number, key)
    if not low <= number <= high or number != int(number):
        message = _("{key} must be a whole number from {low} to {high}, not {number}.")
        raise bad_rules(
            message.format(key=key, low=low, high=count_text(high), number=str(number)[:24])
        )
    return int(number)


def _amount(value: object, key: str, currency: Currency, *, is_cap: bool = False) -> int:
    number = _number(value, key)
    if number <= 0:
        message = (
            _("{key} must be above zero; leave it out for no maximum.")
            if is_cap
            else _("{key} must be above zero.")
        )
        raise bad_rules(message.format(key=key))
    if currency.decimals < 3:
        _refuse_thousands(number, key)
    try:
        return currency.minor(number)
    except Refusal as refusal:
        raise bad_rules(f"{key}: {refusal}") from refusal


def _items(values: list[object], key: str) -> list[tuple[str, object]]:
    """Each, with what a refusal calls it."""
    name = _("Item {number} of {key}")
    return [(name.format(number=n, key=key), value) for n, value in enumerate(values, start=1)]


def _fees(value: object, key: str, currency: Currency) -> tuple[Decimal, ...]:
    if not isinstance(value, list) or len(value) > HAND_SIZE:
        message = _("{key} must list five fees, for one to five cards: [1, 2, 3, 2, 1].")
        raise bad_rules(message.format(key=key))
    fees = tuple(_number(fee, name) for name, fee in _items(value, key))
    if any(not 0 <= fee <= 100 or fee != round(fee, 4) for fee in fees):
        message = _("Each of {key} must be 0 to 100 Antes, with at most four decimals.")
        raise bad_rules(message.format(key=key))
    return tuple(abs(fee) for fee in fees)


def _counts(value: object, key: str, currency: Currency) -> tuple[int, ...]:
    if not isinstance(value, list):
        message = _("{key} must list numbers of cards, such as [1, 2]. Write [] for none.")
        raise bad_rules(message.format(key=key))
    return tuple(sorted({_whole(count, name, 1, HAND_SIZE) for name, count in _items(value, key)}))


def _yes_or_no(value: object, key: str, currency: Currency) -> bool:
    if not isinstance(value, bool):
        raise bad_rules(_("{key} must be true or false, without quotes.").format(key=key))
    return value


def _chips(value: object, key: str, currency: Currency) -> tuple[int, ...]:
    if not isinstance(value, list) or not 1 <= len(value) <= 12:
        message = _("{key} must list one to twelve denominations: [100, 25, 5, 1].")
        raise bad_rules(message.format(key=key))
    chips = {_amount(chip, name, currency) for name, chip in _items(value, key)}
    return tuple(sorted(chips, reverse=True))


_CAP = money(is_cap=True)
_COUNTS = RuleKey(_counts, lambda counts, _: json.dumps(counts))

RULE_KEYS = {
    "name": RuleKey(lambda value, key, _: _text(value, key, 80), lambda name, _: quoted(name)),
    "boxes": whole_number(1, MOST_BOXES),
    "open_boxes": whole_number(1, MOST_BOXES),
    "bet_multiple": whole_number(1, 10),
    "ante_on_win": one_of(AnteOnWin),
    "exchange_fees": RuleKey(
        _fees, lambda fees, _: f"[{', '.join(f'{fee.normalize():f}' for fee in fees)}]"
    ),
    "chips": RuleKey(_chips, lambda chips, currency: f"[{', '.join(map(currency.plain, chips))}]"),
    "min_ante": money(),
    "max_ante": money(),
    "min_bonus": money(),
    "max_bonus": money(),
    "large_win": money(),
    "max_bet_payout": _CAP,
    "max_bonus_payout": _CAP,
    "exchange_counts": _COUNTS,
    "forced_bet_after": _COUNTS,
    "blind_boxes": RuleKey(_yes_or_no, lambda allowed, _: json.dumps(allowed)),
    "bonus_on_exchange": one_of(BonusOnExchange),
    "bonus_on_loss": one_of(BonusOnLoss),
    "bet_odds": pay_table(lowest=1),
    "bonus_odds": pay_table(lowest=0),
    "jackpot": _section(_jackpot, _jackpot_lines, ("stake", *HANDS[1:])),
}
"""In the order of the stored text, which a fingerprint depends on. `currency` and `decimals` are
read first, since amounts need them."""
