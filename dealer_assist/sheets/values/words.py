"""Cells that hold words, small numbers and names."""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

from dealer_assist.game.box import Decision
from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets.findings import quoted
from dealer_assist.sheets.vocabulary import (
    Word,
    word_spellings,
    written_word,
)
from dealer_assist.text import _
from dealer_assist.text.language import languages

SIGNS = {
    Word.NO: ["", "-", "--", "–", "—"],
    Word.YES: ["1", "1.0", "x", "✓", "✔"],
    Word.FALSE: ["0", "0.0"],
}
"""They mean the same in any language."""
# These also mean yes and bet. They are a box that nobody played only if no other cell shows play.
_UNPLAYED_TOO = ("x", "closed")
_DECISIONS = {Word.BET: Decision.BET, Word.FOLD: Decision.FOLD}
_PURCHASE = r"<BUY>\b ?([0-9])?(?: <CARDS>)?\W*(?:<THEN> )?(.*)"
_COUNT = r"(?a)(?:<BOX> ?|#)?(-?\d{1,6})(?:[.,]0+)?(?:e\+?0+)?(?: <CARDS>)?"
_DIGIT = re.compile(r"\d")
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


def undotted(text: str) -> str:
    """People leave out the two dots over a letter, as in ё."""
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKD", text).replace("\u0308", ""))


@lru_cache(maxsize=1024)
def _word(text: str) -> str:
    return " ".join(undotted(text).casefold().split()).removesuffix(".")


@cache
def known_words() -> dict[str, Word]:
    """Those of every shipped language. A test makes sure that none has two meanings."""
    tables = (*map(word_spellings, reversed(languages())), SIGNS)
    return {_word(text): word for table in tables for word in table for text in table[word]}


def word_in(text: str) -> Word | None:
    return known_words().get(_word(text))


@cache
def with_words(pattern: str) -> re.Pattern[str]:
    """A regular expression in which <BUY> stands for any spelling of that word."""

    def any_spelling(name: re.Match[str]) -> str:
        listed = {text for code in languages() for text in word_spellings(code)[Word[name[1]]]}
        longest_first = sorted({*listed, *map(undotted, listed)}, key=len, reverse=True)
        return f"(?iu:{'|'.join(map(re.escape, longest_first))})"

    return re.compile(re.sub("<([A-Z]+)>", any_spelling, pattern))


def is_nothing(text: str) -> bool:
    return not text or word_in(text) is Word.NO


def is_yes(text: str) -> bool:
    return word_in(text) in (Word.YES, Word.BLIND)


def is_unplayed(text: str) -> bool:
    word = _word(text).strip("0.,-/_€$£ ")
    return known_words().get(word) in (Word.NO, Word.UNPLAYED) or word in _UNPLAYED_TOO


def is_not_shown(text: str) -> bool:
    return word_in(text) in (Word.NO, Word.NOT_SHOWN)


def unwritten_hand(text: str) -> Word | None:
    """The word that stands for a hand that was seen and not written down: mucked or lost."""
    word = None if _DIGIT.search(text) else word_in(text)
    return word if word in (Word.MUCKED, Word.LOST) else None


def decision_words() -> dict[str, str]:
    """For the blanks {bet}, {fold} and {void} of a sentence."""
    return {word.name.lower(): written_word(word) for word in (Word.BET, Word.FOLD, Word.VOID)}


@lru_cache(maxsize=256)
def read_yes(text: str) -> bool:
    if not is_yes(text) and word_in(text) not in (Word.NO, Word.FALSE):
        yes, no = written_word(Word.YES), written_word(Word.NO)
        cause = _("{text} is not {yes} or {no}.").format(text=quoted(text), yes=yes, no=no)
        raise Refusal("bad_word", cause)
    return is_yes(text)


@lru_cache(maxsize=256)
def read_count(text: str) -> int:
    found = with_words(_COUNT).fullmatch(_word(text))
    if not found:
        raise Refusal("bad_number", _("{text} is not a whole number.").format(text=quoted(text)))
    return int(found[1])


@lru_cache(maxsize=256)
def read_decision(text: str) -> WrittenDecision:
    """Also the house sheet's words: "pass", "close", "buy 2, bet"."""
    rest, bought = _word(text), None
    if purchase := with_words(_PURCHASE).fullmatch(rest):
        rest, bought = purchase[2], int(purchase[1]) if purchase[1] else -1
    word = known_words().get(rest)
    if word is Word.VOID:
        return WrittenDecision(void=True, bought=bought)
    if word is Word.BLIND:
        return WrittenDecision(Decision.BET, blind=bought is None, bought=bought)
    if word in _DECISIONS:
        return WrittenDecision(_DECISIONS[word], bought=bought)
    if rest:
        cause = _("{text} is not {bet}, {fold} or {void}.")
        raise Refusal("bad_word", cause.format(text=quoted(text), **decision_words()))
    return WrittenDecision(bought=bought)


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
