"""Shuffling, dealing and playing the boxes as ordinary players do. Nothing here is recorded."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import DECK, HAND_SIZE, RANKS, Card, Cards
from dealer_assist.game.commands import Stake
from dealer_assist.game.ranking import Hand, hand_of, strength
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import needs_meter, paid_early
from dealer_assist.rule_files import house_rules

ChooseDecision = Callable[[Random, Box, Cards, Cards], Decision]
"""Given the box, its final cards and the dealer's five, of which only the last is face up."""
_BUYS_AFTER_A_CLAIM = 0.5


class Deal(NamedTuple):
    """What really happened, with every card known."""

    dealer: Cards
    boxes: tuple[Box, ...]


def ordinary_choice(rng: Random, box: Box, cards: Cards, dealer: Cards) -> Decision:
    hand, up_rank = hand_of(strength(cards)), dealer[-1][0]
    if hand is Hand.HIGH_CARD:
        chance = 0.06 if up_rank in "23456" else 0.02
    elif hand is Hand.ACE_KING:
        chance = 0.9 if any(card[0] == up_rank for card in cards) else 0.5
    else:
        chance = 1.0
    return Decision.BET if rng.random() < chance else Decision.FOLD


def deal_round(
    rng: Random,
    stakes: Sequence[Stake],
    deck: Cards = DECK,
    choose: ChooseDecision = ordinary_choice,
    *,
    rules: Rules | None = None,
) -> Deal:
    """Nobody asks for more cards than are left, or for what `rules` (the house sheet) forbid."""
    rules = rules or house_rules()
    pack = rng.sample(deck, len(deck))

    def take(count: int) -> Cards:
        return tuple(pack.pop() for _ in range(count))

    hands = [take(HAND_SIZE) for _ in stakes]
    dealer = take(HAND_SIZE)
    boxes = []
    for stake, dealt in zip(stakes, hands, strict=True):
        box = Box(stake.box, **stake.facts, dealt=dealt)
        discards = () if stake.blind else _discards(rng, dealt, dealer[-1])
        claims = not stake.blind and _could_claim(rules, box)
        if claims and rng.random() < _BUYS_AFTER_A_CLAIM:
            discards = (_spoils_a_draw(dealt) or dealt[0],)
        if len(discards) in rules.exchange_counts and len(discards) <= len(pack):
            box = box._replace(exchange=len(discards), discards=discards, drawn=take(len(discards)))
            box = box._replace(first_cards=dealt if claims else None)
        compulsory = box.blind or rules.forces_bet(box.exchange)
        decision = Decision.BET if compulsory else choose(rng, box, box.cards or (), dealer)
        boxes.append(with_meter(rng, rules, box._replace(decision=decision)))
    return Deal(dealer, tuple(boxes))


def with_meter(rng: Random, rules: Rules, box: Box) -> Box:
    """Give a box that wins a share of the jackpot a reading of the meter."""
    return box._replace(meter=meter_reading(rng, box)) if needs_meter(rules, box) else box


def meter_reading(rng: Random, box: Box) -> int:
    return box.jackpot * rng.randrange(20_000, 120_000)


def _could_claim(rules: Rules, box: Box) -> bool:
    buying = box._replace(exchange=1)
    return rules.pays_first and (bool(paid_early(rules, buying)) or needs_meter(rules, buying))


def _discards(rng: Random, cards: Cards, up_card: Card) -> Cards:
    hand, luck = hand_of(strength(cards)), rng.random()
    ranks = Counter(card[0] for card in cards)
    singles = sorted((c for c in cards if ranks[c[0]] == 1), key=lambda c: RANKS.index(c[0]))
    if hand in (Hand.HIGH_CARD, Hand.ACE_KING):
        if (odd_one := _spoils_a_draw(cards)) and luck < 0.9:
            return (odd_one,)
        if hand is Hand.HIGH_CARD and luck < (0.3 if up_card[0] in "2345" else 0.05):
            return cards
        return tuple(singles[:4]) if luck > 0.99 else ()
    if hand is Hand.PAIR and luck < 0.06:
        return tuple(singles[: rng.choice((1, 1, 2, 3))])
    if hand in (Hand.TWO_PAIR, Hand.THREE_OF_A_KIND) and luck < 0.25:
        return tuple(singles[:1])
    return ()


def _spoils_a_draw(cards: Cards) -> Card | None:
    for card in cards:
        rest = [other for other in cards if other != card]
        places = [RANKS.index(other[0]) for other in rest]
        if len({other[1] for other in rest}) == 1 or max(places) - min(places) == 3:
            return card
    return None
