"""Reading a search line such as "box 4, about twenty minutes ago, I had a flush"."""

import re
from contextlib import suppress
from typing import Any, NamedTuple

from dealer_assist.audit.search import Finder
from dealer_assist.audit.search_query import Query, fold
from dealer_assist.audit.search_time import NUMBER_WORDS, Words, take_when
from dealer_assist.game.cards import RANKS, Card, Cards, parse_cards
from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import Hand
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.index import Flag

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
    Hand.ACE_KING: "ace[ -]king|a-?k",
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
    Outcome.NO_GAME: "no game",
    Outcome.STANDOFF: "stand-?off|tied?",
    Outcome.WIN: "won",
    Outcome.LOSE: "lost",
}
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANK_OF = dict(zip(_RANK_WORDS.split(), RANKS, strict=True))
_CARD = "(?:10|[2-9TJQKA])[shdc♠♥♦♣]"
_CARDS = rf"{_CARD}(?:[ ,]*{_CARD})*"
_DEALER_HELD = "dealer(?:'s| had| has| held| with)? (?:an? )?"
_NUMBER = rf"(\d{{1,12}}|{'|'.join(NUMBER_WORDS)})"
_FILLER = (
    "a about ago an and approximately around at but by dealer deck for from had hand has have he "
    "her his i in is it maybe me my net of on or paid player roughly said says she so the they "
    "table to was were with box round amount ante bet"
)


class Reading(NamedTuple):
    query: Query
    not_understood: list[str]


def read_words(text: str, finder: Finder, now_ms: int) -> Reading:
    house = finder.records.house
    words = Words(text[:LONGEST_LINE].encode(errors="ignore").decode().replace("\ufe0f", ""))
    found: dict[str, Any] = {}
    _take_place(words, found, finder)
    found.update(take_when(words, house.calendar, now_ms)._asdict())
    _take_holdings(words, found)
    _take_names(words, found)
    found["flag"] = next((flag for flag, said in _FLAGS.items() if words.take(said)), None)
    found["outcome"] = next(
        (result for result, said in _OUTCOMES.items() if words.take(said)), None
    )
    found["amount"] = _take_amount(words, house.rules.currency)
    _take_the_rest(words, found, finder)
    return Reading(Query(**found), words.not_understood)


def _take_place(words: Words, found: dict[str, Any], finder: Finder) -> None:
    if quoted := words.take(r"""(?:(dealer|table|deck|player) )?["“]([^"”]+)["”]?"""):
        found[fold(quoted[1] or "player")] = quoted[2].strip()
    for key, said in (("box", "(?:box|seat) ?"), ("round", "(?:round #?|#)")):
        if number := words.take(said + _NUMBER):
            found[key] = NUMBER_WORDS.get(fold(number[1])) or int(number[1])
    for name in sorted({table.name for table in finder.records.tables}, key=len, reverse=True):
        # A table called "4" must not swallow every 4.
        if not name.isdigit() and words.take(f"(?:table )?{re.escape(name)}"):
            found["table"] = name
            return
    if named := words.take(r"table ([^\s,|]+)"):
        found["table"] = str(NUMBER_WORDS.get(fold(named[1]), named[1]))
    if named := words.take(r"deck ([^\s,|]+)"):
        found["deck"] = named[1]


def _take_holdings(words: Words, found: dict[str, Any]) -> None:
    spelled = f"({'|'.join(_RANK_OF)}|10|[2-9]) of (spades|hearts|diamonds|clubs)"
    while card := words.take(spelled, "\0"):
        rank = _RANK_OF.get(fold(card[1]), card[1])
        words.text = words.text.replace("\0", rank + fold(card[2])[0])
    for prefix, whose in (("dealer_", _DEALER_HELD), ("", "")):
        for hand, said in _HANDS.items():
            if words.take(f"{whose}(?:{said})"):
                found.setdefault(prefix + "hand", hand)
        cards: list[Card] = []
        while held := words.take(f"{whose}({_CARDS})"):
            cards += _cards(held[1])
        found[prefix + "cards"] = tuple(dict.fromkeys(cards))


def _cards(text: str) -> Cards:
    return parse_cards(fold(text))


def _take_names(words: Words, found: dict[str, Any]) -> None:
    for key, said in (("dealer", "dealer|dealt by"), ("player", "player"), ("deck", "deck")):
        if named := words.take(rf"(?:{said}) (?!(?:{_FILLER.replace(' ', '|')}) )([^\s,|]+)"):
            found[key] = named[1]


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


def _take_the_rest(words: Words, found: dict[str, Any], finder: Finder) -> None:
    """Any other word is part of a name, if some name has it."""
    left = [word for part in re.split(r"[\s,;|]+", words.text) if (word := part.strip(".!?:"))]
    alone = not any(found.values())
    meant = [word for word in left if fold(word) not in _FILLER.split()]
    for word in meant or (left if alone and finder.knows_player(" ".join(left)) else []):
        player, dealer = (f"{found.get(key, '')} {word}".strip() for key in ("player", "dealer"))
        if found.get("dealer") and finder.staff.matching(dealer):
            found["dealer"] = dealer
        elif finder.knows_player(player):
            found["player"] = player
        elif finder.staff.matching(dealer):
            found["dealer"] = dealer
        elif len(word) > 2 and not found.get("deck") and finder.knows_deck(word):
            found["deck"] = word
        elif alone:
            # Better to find nothing than to list every hand as if it were this player's.
            found["player"] = player
        else:
            words.not_understood.append(word)
