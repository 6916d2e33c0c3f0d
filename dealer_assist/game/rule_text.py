"""Rule sets as TOML text, which is how files and the journal hold them."""

import hashlib
import re
import tomllib
from collections.abc import Collection
from dataclasses import MISSING, fields
from decimal import Decimal
from difflib import get_close_matches
from typing import Any

from dealer_assist.game.ranking import HANDS
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_keys import LONGEST_ODDS as LONGEST_ODDS
from dealer_assist.game.rule_keys import RULE_KEYS, bad_rules, quoted, read_currency
from dealer_assist.game.rules import LIMIT_KEYS, Rules
from dealer_assist.text import _, ngettext

LARGEST_RULE_FILE_BYTES = 64 * 1024
KEYS = ("currency", "decimals", *RULE_KEYS)
AMENDED = ", amended"
"""Ends the name of a changed rule set. It is stored, so it is the same in any language."""
_PAYING_HANDS = [hand.value for hand in HANDS[1:]]
_SHEET_WORDS = {
    "street": "straight",
    "street_flush": "straight_flush",
    "one_pair": "pair",
}
_PASTED = re.compile("[\u00a0\u2009\u200b\u202f“”„]")
# The parser's memory grows as the square of the parts in a dotted key, and a key is on one line.
_MOST_DOTS_IN_A_LINE = 200
_CHIPS = re.compile(r"""^[ \t]*["']?chips["']?[ \t]*=[ \t]*\[([^\]]*)""", re.MULTILINE)
_LONE_PAIR = re.compile(r"(?<![\d,.])\d+,\d+(?!,?\d)")
_GROUPED_NUMBER = re.compile(r"\d[,'’ ]\d|\.\d{3}\.\d")

_Table = dict[str, Any]


class UnknownRule(Refusal):
    """A slip in a rule file. In a journal it means that a newer program wrote the text."""

    key = ""


def parse_rules(text: str, base: str = "") -> Rules:
    """Read `text`, taking from `base` whatever it does not name."""
    values, changes = _load(base), _load(text)
    if base and "name" not in changes and changes:
        changes["name"] = values["name"] + AMENDED
    for key, value in changes.items():
        values[key] = values.get(key, {}) | value if key in _sections() else value
    defaults = _defaults()
    if missing := [key for key in KEYS if key not in values and key not in defaults]:
        raise bad_rules(_("The rule set lacks {keys}.").format(keys=", ".join(missing)))
    currency = read_currency(values.pop("currency"), values.pop("decimals"))
    read: _Table = {key: RULE_KEYS[key].read(value, key, currency) for key, value in values.items()}
    rules = Rules(currency=currency, **read)
    for low, high in LIMIT_KEYS.values():
        if (least := getattr(rules, low)) > (most := getattr(rules, high)):
            message, plain = _("{low} ({least}) is above {high} ({most})."), currency.plain
            raise bad_rules(
                message.format(low=low, least=plain(least), high=high, most=plain(most))
            )
    if (wanted := max(rules.exchange_counts, default=0)) > len(rules.exchange_fees):
        message = _(
            "exchange_fees must list five fees, for one to five cards, or as many as "
            "exchange_counts needs, which is {count}."
        )
        raise bad_rules(message.format(count=wanted))
    return rules


def rules_text(rules: Rules) -> str:
    """A rule at its default is left out, so a new key changes no older set's fingerprint."""
    currency, defaults, lines, sections = rules.currency, _defaults(), [], []
    for key, kind in RULE_KEYS.items():
        value = getattr(rules, key)
        if value == defaults.get(key, MISSING):
            continue
        if kind.is_section:
            sections += ["", f"[{key}]", kind.write(value, currency)]
        else:
            lines.append(f"{key} = {kind.write(value, currency)}")
    lines[1:1] = [f"currency = {quoted(currency.code)}", f"decimals = {currency.decimals}"]
    return "\n".join([*lines, *sections, ""])


def rule_values(rules: Rules) -> dict[str, str]:
    """Every rule that has a value, even its default. Odds have keys such as `bet_odds.flush`."""
    currency = rules.currency
    values = {"name": rules.name, "currency": currency.code, "decimals": str(currency.decimals)}
    for key, kind in RULE_KEYS.items():
        if (value := getattr(rules, key)) is None:
            continue
        if kind.lines:
            values |= {f"{key}.{name}": text for name, text in kind.lines(value, currency).items()}
        else:
            values[key] = str(value) if isinstance(value, str) else kind.write(value, currency)
    return values


def fingerprint(text: str) -> str:
    """Name a rule set by its text: the first 128 bits of its SHA-256."""
    return hashlib.sha256(text.encode()).hexdigest()[:32]


def _defaults() -> _Table:
    return {field.name: field.default for field in fields(Rules) if field.default is not MISSING}


def _sections() -> list[str]:
    return [key for key, kind in RULE_KEYS.items() if kind.is_section]


def _toml(text: str) -> _Table:
    if len(text) > LARGEST_RULE_FILE_BYTES:
        raise bad_rules(_("The rules are over 64 KB, too large to be a rule set."))
    for number, line in enumerate(text.split("\n"), start=1):
        if line.count(".") > _MOST_DOTS_IN_A_LINE:
            message = ngettext(
                "Line {line} of the rules has over {most} dot, more than any rule needs.",
                "Line {line} of the rules has over {most} dots, more than any rule needs.",
                _MOST_DOTS_IN_A_LINE,
            )
            raise bad_rules(message.format(line=number, most=_MOST_DOTS_IN_A_LINE))
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, RecursionError, ArithmeticError) as error:
        message = _("The rules are not valid TOML: {cause}.").format(cause=str(error)[:200])
        raise bad_rules(f"{message} {_hint(text, str(error))}".strip()) from error


def _hint(text: str, error: str) -> str:
    if _PASTED.search(text):
        return _(
            "The text has no-break spaces or curly quotation marks, as pasted text often does: "
            "type that line again."
        )
    place = re.search(r"at line (\d+), column \d+\)$", error)
    line = text.split("\n")[int(place[1]) - 1 if place else -1]
    key, _equals, value = line.partition("#")[0].partition("=")
    if letter := next((c for c in key if c.isalpha() and not c.isascii()), None):
        return _("The letter {letter} in that line is not Latin.").format(letter=letter)
    if "%" in value and '"' not in value:
        return _('Put a share of the meter in quotes: "10%".')
    if _GROUPED_NUMBER.search(value):
        return _("Write a number with a decimal point and no thousands separator: 2500.50.")
    return _("That line reads {line!r}.").format(line=line[:60]) if place else ""


def _check_chip_commas(text: str) -> None:
    """In [2,500, 100] the spacing suggests two chips, and TOML reads three."""
    listed = _CHIPS.search(re.sub("#.*", "", text))
    if listed and re.search(r",\s+\d", listed[1]) and (pair := _LONE_PAIR.search(listed[1])):
        message = _(
            "chips: {pair} could be one chip or two. Put a space after each comma between chips, "
            "and write amounts with a decimal point and no thousands separator."
        )
        raise bad_rules(message.format(pair=pair[0][:24]))


def _load(text: str) -> _Table:
    values = _toml(text)
    _check_keys(values, KEYS)
    _check_chip_commas(text)
    for key in _sections():
        table = values.get(key)
        if table is None:
            continue
        if not isinstance(table, dict):
            message = _("{key} must be a table: write [{key}], then lines such as flush = 5.")
            raise bad_rules(message.format(key=key))
        values[key] = {_SHEET_WORDS.get(hand, hand): odds for hand, odds in table.items()}
        if len(values[key]) < len(table):
            raise bad_rules(_("[{key}] gives one hand twice, under two names.").format(key=key))
        _check_keys(values[key], RULE_KEYS[key].line_names, key)
    return values


def _check_keys(values: _Table, known: Collection[str], section: str = "") -> None:
    for key in values:
        if key in known:
            continue
        if key in KEYS:
            message = _("{key} is in [{section}]: move it above the first [section].")
            raise bad_rules(message.format(key=key, section=section))
        if key in _PAYING_HANDS:
            raise bad_rules(_("{key} belongs under [bet_odds] or [bonus_odds].").format(key=key))
        nearest = get_close_matches(key[:40].lower(), known, n=1, cutoff=0)[0]
        message = (
            _("Unknown key {key!r} in [{section}]. Did you mean {nearest!r}?")
            if section
            else _("Unknown key {key!r}. Did you mean {nearest!r}?")
        ).format(key=key[:40], section=section, nearest=nearest)
        unknown = UnknownRule("bad_rules", message)
        unknown.key = key
        raise unknown
