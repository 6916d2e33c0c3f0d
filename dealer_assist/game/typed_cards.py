"""Cyrillic letters as cards and as keys. Hand sheets and the table's keyboard ask here too."""

import re

from dealer_assist.game.cards import Cards, parse_cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _

UNCLEAR_RANK = "unclear_rank"
LATIN_KEYS = dict(
    zip("ЙЦУКЕНГШЩЗХФЫІВАПРОЛДЖЭЯЧСМИТЬБЮ", "QWERTYUIOP[ASSDFGHJKL;'ZXCVBNM,.", strict=True)
)
"""For each Cyrillic letter, what its key gives under a Latin layout."""
RUSSIAN_RANKS = dict(zip("АКДВ", "AKQJ", strict=True))
"""As on a Russian pack, but for Т: that is the ace, and looks like a ten."""
_ACE_OR_TEN = "Т"
RUSSIAN_SUITS = dict(zip("ПЧБТ", "shdc", strict=True))
"""By their initials."""
_RANKS = {letter: key for letter, key in LATIN_KEYS.items() if key in "AKQJT"} | RUSSIAN_RANKS
_SUITS = {letter: key for letter, key in LATIN_KEYS.items() if key in "SHDC"} | RUSSIAN_SUITS
_CARD = re.compile(
    f"([0-9tjqka{''.join(_RANKS)}{_ACE_OR_TEN}])([shdc{''.join(_SUITS)}]| ?[♠-♧])", re.IGNORECASE
)


def parse_typed_cards(text: str) -> Cards:
    """Фы and Кч are A♠ and K♥."""

    def latin(card: re.Match[str]) -> str:
        rank, suit = card[1].upper(), card[2].upper()
        if rank == _ACE_OR_TEN:
            raise Refusal(UNCLEAR_RANK, ace_or_ten_text(card[0]))
        return _RANKS.get(rank, rank) + _SUITS.get(suit, suit).lower()

    return parse_cards(text if text.isascii() else _CARD.sub(latin, text))


def ace_or_ten_text(written: str) -> str:
    cause = _("The Cyrillic Т in {text} could be a ten or an ace. Write 10 or A.")
    return cause.format(text=written)
