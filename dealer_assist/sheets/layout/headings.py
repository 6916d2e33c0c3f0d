"""The ways people head a column. A heading is read only where its meaning is beyond doubt."""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from typing import NamedTuple

from dealer_assist.sheets.columns import AMOUNTS, EXPORTED, READ, STAKES
from dealer_assist.sheets.values.currency_signs import is_currency, plain_text
from dealer_assist.sheets.values.words import undotted, with_words, word_in
from dealer_assist.sheets.vocabulary import (
    Word,
    heading_spellings,
    written_heading,
)
from dealer_assist.text.language import ENGLISH, languages

MONEY_COLUMNS = (*STAKES, "exchange", "blind", "paid", "first_cards", "meter")
"""Those that change an amount."""


def _joined(firsts: str, seconds: str) -> str:
    return " ".join(first + second for first in firsts.split() for second in seconds.split())


# Not translated: English is matched here, and other languages list theirs in `vocabulary`.
def _stake(names: str) -> str:
    return f"{names} {_joined(names, 'bet stake wager amount amt staked wagered betamount')}"


# Not translated: as above.
_EXCHANGED_CARDS = (
    f"{_joined('cards', 'exchanged exch bought drawn swapped changed')} "
    f"{_joined('exchanged exchange exch bought drawn swapped changed', 'cards')}"
)
# Best first. "Exchanged cards" beside "exchange count" names the cards, so it comes later.
# Not translated: as above.
_SPELLINGS = {
    "round": "round roundno roundnr roundnumber roundid roundlabel handno handnumber game gameno",
    "box": "box boxno boxnr boxnumber seat seatno spot position",
    **{stake: _stake(stake.replace("_", "")) for stake in STAKES},
    "bonus": _stake("bonus sidebet"),
    "jackpot": _stake("jackpot progressive"),
    "meter": "meter jackpotmeter meterreading",
    "player": "player playername playersname guest patron",
    "blind": "blind blindbox playedblind",
    "exchange": f"exchange {_joined('exchange exchanged exch buy', 'count qty quantity')} "
    f"{_joined('no noof nr nrof num number numberof of', f'exchanged {_EXCHANGED_CARDS}')} "
    f"exchanged exchanges exch buy bought {_EXCHANGED_CARDS}",
    "discards": "discards discard discarded discardedcards",
    "first_cards": "firstcards firstfive firstfivecards first5 cardsdealt dealtcards",
    "decision": "decision playerdecision playersdecision action",
    "cards": "cards playercards playerscards boxcards finalcards finalhand playerhand "
    "playershand hand",
    "dealer": "dealercards dealerscards dealer dealerhand dealershand",
    "paid": "paid netpaid paidnet amountpaid paidamount actuallypaid reallypaid",
    "time": "time datetime dateandtime timestamp starttime started began",
    "day": "gamingday gamingdate businessday businessdate day",
    "table": "table tableno tablenr tablenumber tablename",
}
_MEANINGS = {
    spelling: (column, rank)
    for column, spellings in _SPELLINGS.items()
    for rank, spelling in enumerate(spellings.split())
} | {column.replace("_", ""): (column, 0) for column in READ if column not in _SPELLINGS}
_ASIDE = re.compile(r"\(.*\)|\[.*\]")
# "Bonus (won)" and "Bonus +/-" are what a stake came to, and "Exchange (fee)" is no count.
_RESULT = r"\b(<RESULT>|<LOST>|{nets}|loss|paid|pays?|odds|fees?|cost)\b|\+/?[-−]|[±%]"
_FILLERS = ("in", "or", "and", "amount", "total", "player", "house")
_HARMLESS = (Word.REMARK, Word.IN, Word.CARDS, Word.YES, Word.NO)
_AFTER_ENGLISH = 1000
_WORD = re.compile(r"[^\W_]+\$?|[$€£¥֏฿₠-₿]")


class ColumnMeaning(NamedTuple):
    column: str
    rank: tuple[int, bool]
    """Of two headings for one column, the lower is the likelier."""
    currency: str


@cache
def translated_headings() -> dict[str, tuple[str, int]]:
    """The column and rank of each in the catalogues. A test makes sure that none has two."""
    return {
        _key_and_currency(plain_text(spelling))[0]: (column, _AFTER_ENGLISH + rank)
        for language in languages()
        if language != ENGLISH
        for column, spellings in heading_spellings(language).items()
        for rank, spelling in enumerate(spellings)
    }


def exported_column(title: str) -> str | None:
    """The column of an export that has this heading, in any language."""
    if title.lower() in EXPORTED:
        return title.lower()
    return translated_headings().get(_key_and_currency(plain_text(title))[0], (None,))[0]


@lru_cache(maxsize=256)
def meaning_of(title: str) -> ColumnMeaning | None:
    plain = plain_text(title)
    key, currency = _key_and_currency(plain)
    column, rank = _MEANINGS.get(key) or translated_headings().get(key, ("", 0))
    if column not in READ or (key not in _MEANINGS and not _is_aside_harmless(plain)):
        return None
    if column in (*STAKES, "exchange") and _names_a_result(plain):
        return None
    if currency and column not in (*STAKES, *AMOUNTS):
        return None
    return ColumnMeaning(column, (rank, bool(currency or _ASIDE.search(plain))), currency)


def _names_a_result(plain: str) -> bool:
    """An aside that says more, such as "(pays 100:1)", only describes the wager."""
    nets = (name for language in languages() for name in heading_spellings(language)["net"])
    result = with_words(_RESULT.format(nets="|".join(map(re.escape, nets))))
    others = _WORD.findall(result.sub(" ", " ".join(_ASIDE.findall(plain))))
    describes = any(word not in _FILLERS and not is_currency(word) for word in others)
    return bool(result.search(_ASIDE.sub(" ", plain) if describes else plain))


def _is_aside_harmless(plain: str) -> bool:
    """No catalogue could list every word that makes "Bonus (winnings)" another column."""
    words = _WORD.findall(" ".join(_ASIDE.findall(plain)))
    return all(word.isdigit() or is_currency(word) or word_in(word) in _HARMLESS for word in words)


def misspelt(title: str, columns: Sequence[str]) -> str | None:
    """The heading of one of `columns`, in any language, that `title` may have been meant for."""
    names = {column: column for column in columns if column in _SPELLINGS}
    for language in languages()[1:]:
        for name in (written_heading(column, language) for column in columns):
            names.setdefault(_key_and_currency(plain_text(name))[0], name)
    key = _key_and_currency(plain_text(title))[0]
    return next((names[near] for near in get_close_matches(key, names, 1, 0.78)), None)


def _key_and_currency(plain: str) -> tuple[str, str]:
    """For "bonus bet, in sek", they are "bonusbet" and "sek"."""
    words = _WORD.findall(_ASIDE.sub(" ", plain))
    asides = _WORD.findall(" ".join(_ASIDE.findall(plain)))
    currency = next(filter(is_currency, (*words, *asides)), "")
    kept = (w for w in words if not currency or (w != currency and word_in(w) is not Word.IN))
    key = undotted("".join(kept))
    # "Ante$" is one word.
    return key.rstrip("$"), currency or "$" * key.endswith("$")
