"""Cards typed at a keyboard that may be set to Russian."""

import re

from dealer_assist.game.cards import Cards, parse_cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _

UNCLEAR_RANK = "unclear_rank"
# First what the Latin letter's key gives, and then the initials of the Russian names.
_RANKS = dict(zip("флйое" + "акдв", "AKQJT" + "AKQJ", strict=True))
_SUITS = dict(zip("ырвс" + "пчбт", "shdc" + "shdc", strict=True))
_ACE_OR_TEN = "т"
_CARD = re.compile(
    f"([0-9tjqka{''.join(_RANKS)}{_ACE_OR_TEN}])([shdc{''.join(_SUITS)}]| ?[♠-♧])", re.IGNORECASE
)


def parse_typed_cards(text: str) -> Cards:
    """Фы and Кч are A♠ and K♥."""

    def latin(card: re.Match[str]) -> str:
        rank, suit = card[1].lower(), card[2].lower()
        if rank == _ACE_OR_TEN:
            cause = _("The Cyrillic Т in {text} could be a ten or an ace. Write 10 or A.")
            raise Refusal(UNCLEAR_RANK, cause.format(text=card[0]))
        return _RANKS.get(rank, rank) + _SUITS.get(suit, suit)

    return parse_cards(text if text.isascii() else _CARD.sub(latin, text))
