"""Rule files, which name only what differs from the house sheet."""

import codecs
from functools import cache
from pathlib import Path

from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_text import parse_rules
from dealer_assist.game.rules import Rules
from dealer_assist_seeds import HOUSE_RULES

LARGEST_RULE_FILE_BYTES = 64 * 1024


@cache
def _house_text() -> str:
    return HOUSE_RULES.read_text(encoding="utf-8")


@cache
def house_rules() -> Rules:
    return parse_rules(_house_text())


def rules_from_text(text: str) -> Rules:
    return parse_rules(text, base=_house_text())


def read_rules(path: Path | None) -> Rules:
    """The rules in `path`, or the house sheet if there is none."""
    if path is None:
        return house_rules()
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_RULE_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal("bad_rules", f"Cannot read {path}: {error.strerror}.") from error
    if len(content) > LARGEST_RULE_FILE_BYTES:
        raise Refusal("bad_rules", f"{path} is over 64 KB, too large to be a rule file.")
    try:
        return rules_from_text(_decode(content))
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{path}: {refusal}") from refusal


def _decode(content: bytes) -> str:
    # Notepad offers UTF-16 and a BOM. Code pages cannot be told apart in so short a file.
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        text = content.decode("utf-16" if wide else "utf-8-sig")
    except UnicodeDecodeError as error:
        raise Refusal("bad_rules", "This is not UTF-8 text. Save it as UTF-8.") from error
    return text.replace("\r\n", "\n").replace("\r", "\n")
