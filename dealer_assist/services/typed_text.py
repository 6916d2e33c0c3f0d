"""Checks on text that people type into the record."""

from dealer_assist.game.refusal import Refusal

LONGEST_NAME = 80
LONGEST_NOTE = 20_000


def required(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    if not text.strip():
        raise Refusal("missing_text", f"Enter {what}.")
    return optional(text, what, longest)


def optional(text: str, what: str, longest: int = LONGEST_NAME) -> str:
    if len(text.strip()) > longest:
        raise Refusal("long_text", f"Shorten {what} to {longest:,} characters or fewer.")
    return text.strip()
