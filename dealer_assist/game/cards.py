"""Cards, and the ways people write them."""

import re
from collections.abc import Iterable
from typing import NewType

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _

Card = NewType("Card", str)
"""Rank then suit, always spelled like "As" or "Th", so that the journal reads as it is."""

Cards = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "shdc"
HAND_SIZE = 5
DECK: Cards = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
SUIT_SYMBOLS = {"s": "♠", "h": "♥", "d": "♦", "c": "♣"}

_SUIT_SPELLINGS = {
    spelling: suit
    for suit, spellings in {"s": "sS♠♤", "h": "hH♥♡", "d": "dD♦♢", "c": "cC♣♧"}.items()
    for spelling in spellings
}
_CANONICAL = {card: card for card in map(str, DECK)}
# Phones add a variation selector to a suit symbol.
_SEPARATORS = re.compile(r"[\s,;/|\-\ufe0e\ufe0f\u200b]+")
_SPACE_BEFORE_SYMBOL = re.compile(r"(?<=\w) (?=[♠-♧])")
_ONE_CARD = re.compile(f"(10|[2-9TJQKAtjqka])([{''.join(_SUIT_SPELLINGS)}])")


def parse_cards(text: str) -> Cards:
    """Read cards separated by spaces, commas or nothing. Repeats are left to the caller."""
    cards: list[Card] = []
    for word in _SEPARATORS.split(text if text.isascii() else _SPACE_BEFORE_SYMBOL.sub("", text)):
        if word in _CANONICAL:
            cards.append(Card(_CANONICAL[word]))
        elif word:
            cards.extend(_parse_run(word))
    return tuple(cards)


def _parse_run(word: str) -> list[Card]:
    cards, position = [], 0
    while position < len(word):
        found = _ONE_CARD.match(word, position)
        if not found:
            message = _("{text!r} is not a card: write rank then suit, such as As, 10h or Q♦.")
            raise Refusal("not_a_card", message.format(text=word[position : position + 12]))
        rank = "T" if found[1] == "10" else found[1].upper()
        cards.append(Card(rank + _SUIT_SPELLINGS[found[2]]))
        position = found.end()
    return cards


def rank_label(rank: str) -> str:
    return "10" if rank == "T" else rank


def card_label(card: Card) -> str:
    return rank_label(card[0]) + SUIT_SYMBOLS[card[1]]


def cards_label(cards: Iterable[Card]) -> str:
    return " ".join(map(card_label, cards))
