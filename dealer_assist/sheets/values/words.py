"""Cells that hold words, small numbers and names."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

from dealer_assist.game.box import Decision
from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets.findings import quoted

_NOTHING = frozenset({"", "-", "--", "–", "—", "none", "n/a", "na", "null", "no"})
_YES = frozenset({"yes", "y", "true", "1", "1.0", "x", "✓", "✔", "blind"})
_NO = _NOTHING | {"n", "false", "0", "0.0", "open"}
_NOT_SHOWN = _NOTHING | {"not shown", "unseen", "not seen"}
_UNPLAYED = {"x", "empty", "vacant", "closed", "not played", "unplayed", "no play", "no bet"}
_UNWRITTEN = {"mucked": "mucked", "muck": "mucked", "lost": "lost"}
_DECISIONS = {
    **dict.fromkeys(("bet", "bets", "b", "play", "raise", "call", "close", "closed"), Decision.BET),
    **dict.fromkeys(("fold", "folds", "folded", "f", "pass", "passes", "passed"), Decision.FOLD),
}
_VOID = frozenset({"void", "voided", "misdeal"})
_PURCHASE = re.compile(r"(?:buy|buys|bought|exchanged?)\b ?(\d)?(?: cards?)?\W*(?:then |and )?(.*)")
_COUNT = re.compile(r"(?:box ?|#)?(-?\d{1,6})(?:[.,]0+)?(?:e\+?0+)?(?: cards?)?", re.ASCII)
_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\xa0\u2028\u2029\u202f\ufeff]+")
# A spreadsheet set to semicolons begins a cell inside ours, whatever the quotation marks say.
_CELL_START, _FORMULA = r"(^|[;\t\n])", r"(?='* *[=+\-@＝＋－＠])"
_LIVE_FORMULA = re.compile(_CELL_START + _FORMULA)
_DEFUSED_FORMULA = re.compile(f"{_CELL_START}'{_FORMULA}")


class WrittenDecision(NamedTuple):
    decision: Decision | None = None
    void: bool = False
    blind: bool = False
    bought: int | None = None


@lru_cache(maxsize=1024)
def _word(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split()).removesuffix(".")


def is_nothing(text: str) -> bool:
    return not text or _word(text) in _NOTHING


def is_unplayed(text: str) -> bool:
    return (word := _word(text).strip("0.,-/_€$£ ")) in _NOTHING or word in _UNPLAYED


def is_not_shown(text: str) -> bool:
    return _word(text) in _NOT_SHOWN


def unwritten_hand(text: str) -> str | None:
    """The word that stands for a hand that was seen and not written down: mucked or lost."""
    return _UNWRITTEN.get(_word(text)) if len(text) < 9 else None


@lru_cache(maxsize=256)
def read_yes(text: str) -> bool:
    if _word(text) not in _YES and _word(text) not in _NO:
        raise Refusal("bad_word", f"{quoted(text)} is not yes or no.")
    return _word(text) in _YES


@lru_cache(maxsize=256)
def read_count(text: str) -> int:
    found = _COUNT.fullmatch(_word(text))
    if not found:
        raise Refusal("bad_number", f"{quoted(text)} is not a whole number.")
    return int(found[1])


@lru_cache(maxsize=256)
def read_decision(text: str) -> WrittenDecision:
    """Also the house sheet's words: "pass", "close", "buy 2, bet"."""
    word, bought = _word(text), None
    if purchase := _PURCHASE.fullmatch(word):
        word, bought = purchase[2], int(purchase[1]) if purchase[1] else -1
    if word in _VOID:
        return WrittenDecision(void=True, bought=bought)
    if word == "blind":
        return WrittenDecision(Decision.BET, blind=bought is None, bought=bought)
    if word and word not in _DECISIONS:
        raise Refusal("bad_word", f"{quoted(text)} is not bet, fold or void.")
    return WrittenDecision(_DECISIONS.get(word), bought=bought)


def is_decision(text: str) -> bool:
    try:
        return len(text) < 40 and read_decision(text) != WrittenDecision()
    except Refusal:
        return False


def read_name(text: str) -> str:
    """A player or a round's label, as typed, on one line."""
    text = restored(text)
    if text.isascii() and text.isprintable():
        return str(text)
    return unicodedata.normalize("NFC", _UNPRINTABLE.sub(" ", text)).strip()


@lru_cache(maxsize=1024)
def defused(text: str) -> str:
    """Text that a spreadsheet will not run as a formula, and that `restored` gives back."""
    return _LIVE_FORMULA.sub(r"\1'", text)


def restored(text: str) -> str:
    return _DEFUSED_FORMULA.sub(r"\1", text) if "'" in text else text
