"""The rule that turns corner indices into cards. It needs neither OpenCV nor the networks."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

from dealer_assist.game.cards import Card, Cards

CONFIDENT = 0.99
"""One corner must be this sure for its card to be read."""
CREDIBLE = 0.9
"""A corner this sure is enough to put another reading of the same card in doubt."""
SMALLEST_INDEX = 9
"""In pixels. A smaller one can be misread with confidence, so it is never more than credible."""
CARD_IN_INDICES = 6
"""A card is about this many times as wide as its index is large."""
SMALLEST_CARD = SMALLEST_INDEX * CARD_IN_INDICES

# Lengths are in index sizes. Jumbo indices give the least, and small ones the most.
_ALONG_TO_OPPOSITE = (2.0, 10.0)
_CARD_DIAGONAL = 13.0
# From an index, the opposite one lies about this far off the card's long axis.
_DIAGONAL_ANGLE = math.radians(37)
_ANGLE_SLACK = math.radians(12)


@dataclass(frozen=True)
class Corner:
    """One corner index: a rank above a suit. Its place is its middle, in the picture's pixels."""

    card: Card
    confidence: float
    x: float
    y: float
    size: float
    """Pixels from the middle of the rank to the middle of the suit."""
    angle: float
    """The direction from rank to suit, in radians. An upright index has a quarter turn."""


@dataclass(frozen=True)
class SeenCard:
    card: Card
    corners: tuple[Corner, ...]
    """The surest comes first."""


@dataclass(frozen=True)
class Sighting:
    seen: tuple[SeenCard, ...]
    """From left to right."""
    doubtful: tuple[Corner, ...]
    """Credible corners of cards that were not read. They must not be offered."""

    @property
    def cards(self) -> Cards:
        return tuple(seen.card for seen in self.seen)


def sight_cards(corners: Iterable[Corner]) -> Sighting:
    """A card is read if one corner is confident, and no credible corner says otherwise."""
    by_card: dict[Card, list[Corner]] = {}
    for corner in sorted(corners, key=lambda corner: -corner.confidence):
        if corner.confidence >= CREDIBLE:
            by_card.setdefault(corner.card, []).append(corner)
    lone = [group[0] for group in by_card.values() if len(group) == 1]
    seen, doubtful = [], []
    for card, (best, *others) in by_card.items():
        if others:
            agreed = all(_within_one_card(best, other) for other in others)
        else:
            agreed = not any(_opposite(best, other) for other in lone)
        if agreed and best.confidence >= CONFIDENT:
            seen.append(SeenCard(card, (best, *others)))
        else:
            doubtful += [best, *others]
    seen.sort(key=lambda one: min(corner.x for corner in one.corners))
    return Sighting(tuple(seen), tuple(doubtful))


def _within_one_card(one: Corner, other: Corner) -> bool:
    reach = _CARD_DIAGONAL * max(one.size, other.size)
    return math.dist((one.x, one.y), (other.x, other.y)) <= reach


def _opposite(one: Corner, other: Corner) -> bool:
    """Whether the two lie as the top left and bottom right of one card would."""
    right, down = other.x - one.x, other.y - one.y
    along = right * math.cos(one.angle) + down * math.sin(one.angle)
    across = right * math.sin(one.angle) - down * math.cos(one.angle)
    least, most = _ALONG_TO_OPPOSITE
    return (
        -math.cos(one.angle - other.angle) >= math.cos(_ANGLE_SLACK)
        and least <= along / one.size <= most
        and abs(math.atan2(across, along) - _DIAGONAL_ANGLE) <= _ANGLE_SLACK
    )
