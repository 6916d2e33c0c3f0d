"""Checking and reading what people type into a form."""

import re
from collections.abc import Callable
from typing import TypeVar

from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal

LONGEST_NAME = 80
LONGEST_NOTE = 20_000
_Value = TypeVar("_Value")


def required(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    if not text.strip():
        raise Refusal("missing_text", f"Enter {what}.")
    return optional(text, what, longest)


def optional(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    if len(text.strip()) > longest:
        raise Refusal("long_text", f"Shorten {what} to {longest:,} characters or fewer.")
    return text.strip()


def read_field(name: str, read: Callable[[str], _Value], text: str) -> _Value:
    """A refusal says which field is wrong."""
    if not text.strip():
        raise Refusal("missing_text", f"{name}: fill this in.")
    try:
        return read(text.strip())
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{name}: {refusal}") from refusal


def whole_number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,9}", text):
        raise Refusal("bad_number", f"{text[:24]!r} is not a whole number.")
    return int(text)


def typed_amount(amount: int, currency: Currency) -> str:
    """As a person would type it, and as `Currency.parse` reads it back."""
    return currency.plain(amount).removesuffix("." + "0" * currency.decimals)
