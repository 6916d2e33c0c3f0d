"""Rule files, which name only what differs from the house sheet."""

import io
import re
import unicodedata
from collections.abc import Callable
from functools import cache
from pathlib import Path

from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rule_text import AMENDED, LARGEST_RULE_FILE_BYTES, parse_rules
from dealer_assist.game.rules import Rules
from dealer_assist.text import _, pgettext
from dealer_assist.text.decoding import Encoding, encoding_of
from dealer_assist_seeds import HOUSE_RULES, READY_RULES


@cache
def _house_text() -> str:
    return HOUSE_RULES.read_text(encoding="utf-8")


@cache
def house_rules() -> Rules:
    return parse_rules(_house_text())


@cache
def ready_rules() -> dict[str, Rules]:
    """The rule sets that come with the program, by name."""
    return {rules.name: rules for rules in map(read_rules, READY_RULES)}


def rules_name(stored: str) -> str:
    """A ready set's name in the reader's language. One that a house typed stays as typed.

    The name is part of the text that a fingerprint covers, so what is stored is never translated.
    """
    if stored.endswith(AMENDED):
        return _("{name}, amended").format(name=rules_name(stored.removesuffix(AMENDED)))
    # Not translated: the keys are the names in the files.
    return {
        "House sheet": pgettext("rule set", "House sheet"),
        "One card": pgettext("rule set", "One card"),
        "One or two cards": pgettext("rule set", "One or two cards"),
        "No exchange": pgettext("rule set", "No exchange"),
        "French": pgettext("rule set", "French"),
        "Progressive jackpot": pgettext("rule set", "Progressive jackpot"),
    }.get(stored, stored)


def rules_from_text(text: str) -> Rules:
    rules = parse_rules(text, base=_house_text())
    _check_currency(rules.currency.code)
    return rules


def _check_currency(code: str) -> None:
    """Records in a code that only looks like EUR could never be added to records in EUR."""
    scripts = {unicodedata.name(c, "").partition(" ")[0] for c in code if c.isalpha()}
    mixed = "LATIN" in scripts and len(scripts) > 1
    if mixed or "FULLWIDTH" in scripts or re.fullmatch(r"[A-Z]{3}[.,]", code):
        message = _(
            "currency: {code!r} only looks like a currency's code, since it has a letter from "
            "another alphabet or a mark after it. Type it again in plain Latin letters."
        )
        raise Refusal("bad_rules", message.format(code=code))


def read_rules(
    path: Path | None, tell: Callable[[str], object] | None = None, code_page: str | None = None
) -> Rules:
    """The rules in `path`, or the house sheet if there is none.

    A file that is not Unicode is read in `code_page`, or else by a guess of which `tell` is told.
    """
    if path is None:
        return house_rules()
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_RULE_FILE_BYTES + 1)
    except OSError as error:
        message = _("Cannot read {path}: {cause}.").format(path=path, cause=error.strerror)
        raise Refusal("bad_rules", message) from error
    if len(content) > LARGEST_RULE_FILE_BYTES:
        message = _("{path} is over 64 KB, too large to be a rule file.")
        raise Refusal("bad_rules", message.format(path=path))
    if tell and not content.strip():
        tell(_("{path} is empty, so the house sheet applies.").format(path=path))
    encoding = encoding_of(io.BytesIO(content), path.name)
    if encoding.note and code_page:
        encoding = Encoding(code_page)
    elif encoding.note and tell:
        tell(encoding.note)
    try:
        return rules_from_text(io.TextIOWrapper(io.BytesIO(content), encoding.name).read())
    except UnicodeError as error:
        cause = _("{path} is not {encoding} text. Save it as UTF-8.")
        raise Refusal("bad_rules", cause.format(path=path, encoding=encoding.name)) from error
    except Refusal as refusal:
        raise Refusal(refusal.code, f"{path}: {refusal}") from refusal
