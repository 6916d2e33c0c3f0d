"""Reading a search line such as "box 4, about twenty minutes ago, I had a flush"."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from dealer_assist.game.cards import Card, Cards, parse_cards
from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import Hand
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.index import Flag
from dealer_assist.queries.search.finding import Finder
from dealer_assist.queries.search.people import (
    is_everyday,
    take_introduced,
    take_numbered_name,
    take_the_rest,
    take_whole_names,
)
from dealer_assist.queries.search.query import RANK_NAMES, Mispaid, Query, fold
from dealer_assist.queries.search.ranks import take_ranks
from dealer_assist.queries.search.time import NUMBER_WORDS, Words, take_when

LONGEST_LINE = 300

# Longer names come before the names within them.
_HANDS = {
    Hand.ROYAL_FLUSH: "royal(?: flush)?",
    Hand.STRAIGHT_FLUSH: "(?:straight|street) flush",
    Hand.FOUR_OF_A_KIND: "(?:four|4) of a kind|quads",
    Hand.THREE_OF_A_KIND: "(?:three|3) of a kind|trips",
    Hand.FULL_HOUSE: "full ?house",
    Hand.FLUSH: "flush",
    Hand.STRAIGHT: "straight|street",
    Hand.TWO_PAIR: "(?:two|2) pairs?",
    Hand.PAIR: "pair",
    Hand.ACE_KING: "(?:ace[ -]king|a-?k)(?:[ -]high)?",
    Hand.HIGH_CARD: "high card",
}
_FLAGS = {
    Flag.DISPUTED: "disputed?s?|flagged",
    Flag.VOID: "void(?:ed|s)?|misdeals?",
    Flag.PAID_DIFFERENTLY: "paid (?:differently|wrongly)|wrong payments?",
    Flag.CORRECTED: "corrected|corrections?",
    Flag.LATE_EDIT: "late edits?",
    Flag.OUTSIDE_LIMITS: "outside (?:the )?limits",
    Flag.LARGE_WIN: "(?:large|big) wins?",
    Flag.ENTERED_LATER: "entered later|imported",
    Flag.SHORT_DECK: "short deck",
    Flag.APPROVED: "approved|overrides?",
}
_OUTCOMES = {
    Outcome.FOLD: "fold(?:ed)?|pass(?:ed)?",
    Outcome.NO_GAME: "no game|(?:did ?n['’o]?t|not) qualif(?:y|ied)",
    Outcome.STANDOFF: "stand-?off|tied?",
    Outcome.WIN: "won",
    Outcome.LOSE: "lost",
}
_MISPAID = {
    Mispaid.UNDER: "under[ -]?(?:paid|payments?)|short[ -]?paid|paid (?:short|too little)",
    Mispaid.OVER: "over[ -]?(?:paid|payments?)|paid too much",
}
_RANK_OF = {name: rank for rank, name in RANK_NAMES.items()}
_CARD = "(?:10|[2-9TJQKA])[shdc♠♥♦♣]"
_CARDS = rf"{_CARD}(?:[ ,]*{_CARD})*"
_DEALER_HELD = "dealer(?:'s| had| has| held| with)? (?:an? )?"
_NUMBER = rf"(\d{{1,12}}|{'|'.join(NUMBER_WORDS)})"


class Reading(NamedTuple):
    query: Query
    not_understood: list[str]


def read_words(text: str, finder: Finder, now_ms: int) -> Reading:
    house = finder.records.house
    words = Words(text[:LONGEST_LINE].encode(errors="ignore").decode().replace("\ufe0f", ""))
    found: dict[str, Any] = {}
    _take_place(words, found, finder)
    take_whole_names(words, found, finder)
    found.update(take_when(words, house.calendar, now_ms)._asdict())
    _take_holdings(words, found)
    found["mispaid"] = next((way for way, said in _MISPAID.items() if words.take(said)), None)
    found["flag"] = next((flag for flag, said in _FLAGS.items() if words.take(said)), None)
    found["outcome"] = next(
        (result for result, said in _OUTCOMES.items() if words.take(said)), None
    )
    take_numbered_name(words, found, finder)
    take_introduced(words, found, finder)
    found["amount"] = _take_amount(words, house.rules.currency)
    take_the_rest(words, found, finder)
    return Reading(Query(**found), words.not_understood)


def _take_place(words: Words, found: dict[str, Any], finder: Finder) -> None:
    if quoted := words.take(r"""(?:(dealer|table|deck|player) )?["“]([^"”]+)["”]?"""):
        found[fold(quoted[1] or "player")] = quoted[2].strip()
    for key, said in (("box", "(?:box|seat) ?"), ("round", "(?:round #?|#)")):
        if number := words.take(said + _NUMBER):
            found[key] = NUMBER_WORDS.get(fold(number[1])) or int(number[1])
    if deck := _take_label(words, "(?<!short )deck", finder.decks_like):
        found["deck"] = deck
    for name in sorted({table.name for table in finder.records.tables}, key=len, reverse=True):
        # A table called "4" must not swallow every 4.
        if not name.isdigit() and words.take(f"(?:table )?{re.escape(name)}"):
            found["table"] = name
            return
    if name := _take_label(words, "table", lambda word: [t.name for t in finder.tables_like(word)]):
        found["table"] = str(NUMBER_WORDS.get(fold(name), name))


def _take_label(words: Words, kind: str, like: Callable[[str], list[str]]) -> str:
    """In "the deck was short", the deck is not called "was"."""
    before = words.text
    named = words.take(rf"{kind} ([^\s,|]+)")
    if named is None:
        return ""
    word = fold(named[1])
    is_known = word in NUMBER_WORDS or any(word in fold(name).split() for name in like(word))
    if is_everyday(named[1]) and not is_known:
        words.text = before
        return ""
    return named[1]


def _take_holdings(words: Words, found: dict[str, Any]) -> None:
    spelled = f"({'|'.join(_RANK_OF)}|10|[2-9]) of (spades|hearts|diamonds|clubs)"
    while card := words.take(spelled, "\0"):
        rank = _RANK_OF.get(fold(card[1]), card[1])
        words.text = words.text.replace("\0", rank + fold(card[2])[0])
    for prefix, whose in (("dealer_", _DEALER_HELD), ("", "")):
        after = rf"{whose}(?:(?:{'|'.join(_HANDS.values())})(?:,| of)? )??" if whose else ""
        found[prefix + "ranks"], implied = take_ranks(words, after)
        for hand, said in _HANDS.items():
            if words.take(f"{whose}(?:{said})"):
                found.setdefault(prefix + "hand", hand)
        found.setdefault(prefix + "hand", implied)
        cards: list[Card] = []
        while held := words.take(f"{whose}({_CARDS})"):
            cards += _cards(held[1])
        found[prefix + "cards"] = tuple(dict.fromkeys(cards))


def _cards(text: str) -> Cards:
    return parse_cards(fold(text))


def _take_amount(words: Words, currency: Currency) -> int | None:
    code = re.escape(currency.code)
    typed = words.take(rf"[€$£]?[+−-]?(\d[\d.,]*\d|\d)(?: ?(?:[€$£]|{code}))?")
    if typed is None:
        return None
    # As the desk itself shows them: 1,250 and 1,250.50.
    grouped = re.fullmatch(r"\d{1,3}(,\d{3})+(\.\d+)?", typed[1])
    with suppress(Refusal):
        return currency.parse(typed[1].replace(",", "") if grouped else typed[1])
    words.not_understood.append(typed[0])
    return None
