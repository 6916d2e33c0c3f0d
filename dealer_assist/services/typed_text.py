"""Checking and reading what people type into a form."""

import re
from collections.abc import Callable
from typing import TypeVar

from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.phrases import shortened

LONGEST_NAME = 80
LONGEST_NOTE = 20_000
_Value = TypeVar("_Value")


def required(text: str, if_empty: str, longest: int = LONGEST_NAME) -> str:
    """`if_empty` is the sentence that asks for it, such as "Enter the reason."."""
    if not text.strip():
        raise Refusal("missing_text", if_empty)
    return optional(text, longest)


def optional(text: str, longest: int = LONGEST_NAME) -> str:
    text = text.strip()
    if len(text) > longest:
        message = ngettext(
            "Shorten “{start}” to {count} character or fewer.",
            "Shorten “{start}” to {count} characters or fewer.",
            longest,
        )
        start = shortened(" ".join(text[:60].split()), 24)
        raise Refusal("long_text", message.format(start=start, count=count_text(longest)))
    return text


def read_field(name: str, read: Callable[[str], _Value], text: str) -> _Value:
    """A refusal says which field is wrong."""
    if not text.strip():
        raise Refusal("missing_text", _("{field}: fill this in.").format(field=name))
    try:
        return read(text.strip())
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{name}: {refusal}") from refusal


def whole_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise Refusal("bad_number", _("{text!r} is not a whole number.").format(text=text[:24]))
    return int(text)


def typed_amount(amount: int, currency: Currency) -> str:
    """As a person would type it, and as `Currency.parse` reads it back."""
    return currency.plain(amount).removesuffix("." + "0" * currency.decimals)
