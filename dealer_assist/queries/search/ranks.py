"""Hands named by their ranks: "three kings", "pair of fives", "aces and eights", "king high"."""

import re
from typing import NamedTuple

from dealer_assist.game.ranking import Hand
from dealer_assist.queries.search.query import RANK_NAMES, RANK_PLURALS, fold
from dealer_assist.queries.search.time import Words

_RANK_OF = {
    **{name: rank for names in (RANK_NAMES, RANK_PLURALS) for rank, name in names.items()},
    **{"deuces": "2", "10": "T"},
}
_PLURAL = "|".join([*RANK_PLURALS.values(), "deuces"])
_COUNTS = {
    2: "pair of|two|2",
    3: "three|3|trips?|set of",
    4: "four|4|quads?",
}
_COUNT = "|".join(_COUNTS.values())
# Alone, "5s" is the five of spades.
_GROUP = rf"(?:({_COUNT}) (?:({_PLURAL})|(10|[2-9])['’]?s)|({_PLURAL}))"
_JOINED = r"(?: full of| over| and| &|,)? (?:a )?"
_RUN = rf"{_GROUP}(?:{_JOINED}{_GROUP})?(?: full(?! ?house))?"
_HIGH = rf"(?<!ace[ -])({'|'.join(RANK_NAMES.values())})[ -]high(?! card)"
_HAND_OF = {
    (2,): Hand.PAIR,
    (3,): Hand.THREE_OF_A_KIND,
    (4,): Hand.FOUR_OF_A_KIND,
    (2, 2): Hand.TWO_PAIR,
    (3, 2): Hand.FULL_HOUSE,
}


class Held(NamedTuple):
    ranks: str = ""
    hand: Hand | None = None
    """None if the words leave it open: "aces" may be part of two pair."""


def take_ranks(words: Words, after: str) -> Held:
    """`after` is a pattern for the words before them, which stay in the line."""
    found = words.take(rf"{after}(?P<run>{_RUN})") or words.take(rf"{after}(?P<run>{_HIGH})")
    if found is None:
        return Held()
    words.text = f"{found.string[: found.start('run')]} | {found.string[found.end() :]}"
    said = fold(found["run"])
    if high := re.fullmatch(_HIGH, said):
        return Held(_RANK_OF[high[1]])
    counts: dict[str, int] = {}
    is_exact = "full" in said
    for count, *names in re.findall(_GROUP, said):
        unsaid = 3 if "full" in said and not counts else 2
        number = next((n for n, words in _COUNTS.items() if re.fullmatch(words, count)), unsaid)
        counts.setdefault(_RANK_OF.get(name := "".join(names), name), number)
        is_exact |= number > 2 or count == "pair of"
    shape = (3, 2) if "full" in said else tuple(sorted(counts.values(), reverse=True))
    ranks = "".join(rank * number for rank, number in counts.items())
    return Held(ranks, _HAND_OF.get(shape) if is_exact else None)
