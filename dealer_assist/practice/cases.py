"""Hands to call. Each kind is dealt roughly, again and again, until `settle` finds it in them."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from dealer_assist.demo.dealing import with_meter
from dealer_assist.game.basis import Basis
from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import DECK, HAND_SIZE, RANKS, SUITS, Card, Cards
from dealer_assist.game.facts import problems
from dealer_assist.game.ranking import HANDS, Hand, hand_of, qualifies, strength
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import Outcome, Settlement, settle
from dealer_assist.practice.topics import CaseKind

CASES_IN_A_SET = 10
_LEAST_ORDINARY = 2
_LARGEST_USUAL_ANTE = 19
"""In minimum Antes."""
_RUN = f"A{RANKS}"
_LOW_STRAIGHT = _RUN[:HAND_SIZE]
_REPEATS = {
    Hand.PAIR: (2, 1, 1, 1),
    Hand.TWO_PAIR: (2, 2, 1),
    Hand.THREE_OF_A_KIND: (3, 1, 1),
    Hand.FULL_HOUSE: (3, 2),
    Hand.FOUR_OF_A_KIND: (4, 1),
}
_SUITED = (Hand.FLUSH, Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH)
_COMMON = (Hand.PAIR, Hand.PAIR, Hand.TWO_PAIR, Hand.THREE_OF_A_KIND)


class CallCase(NamedTuple):
    kind: CaseKind
    rules: Rules
    box: Box
    dealer: Cards

    @property
    def settlement(self) -> Settlement:
        return settle(self.rules, self.box, self.dealer)


def kinds_under(rules: Rules) -> list[CaseKind]:
    """Those that these rules can produce."""
    possible = {
        CaseKind.BONUS_NO_GAME: bool(rules.bonus_odds),
        CaseKind.BONUS_BEATEN: bool(rules.bonus_odds.keys() - {Hand.ROYAL_FLUSH}),
        CaseKind.FEE: bool(rules.exchange_counts),
        CaseKind.MAXIMUM: _maximum_can_be_reached(rules),
        CaseKind.CLAIM: rules.pays_first and bool(rules.bonus_odds),
        CaseKind.JACKPOT: bool(rules.jackpot and rules.jackpot.prizes),
    }
    return [kind for kind in CaseKind if possible.get(kind, True)]


def set_of_cases(rng: Random, rules: Rules) -> list[CallCase]:
    """Mostly hard ones, in an order that gives nothing away."""
    hard: list[CaseKind] = [kind for kind in kinds_under(rules) if kind is not CaseKind.ORDINARY]
    rng.shuffle(hard)
    kinds = (hard * CASES_IN_A_SET)[: CASES_IN_A_SET - _LEAST_ORDINARY]
    kinds += [CaseKind.ORDINARY] * _LEAST_ORDINARY
    rng.shuffle(kinds)
    return [deal_case(rng, rules, kind) for kind in kinds]


def deal_case(rng: Random, rules: Rules, kind: CaseKind) -> CallCase:
    """`kind` must be one of `kinds_under(rules)`."""
    recipe = _RECIPES[kind]
    while True:
        box, dealer = recipe.deal(rng, rules)
        if not any(problems(rules, [box], dealer)):
            case = CallCase(kind, rules, with_meter(rng, rules, box), dealer)
            if recipe.fits(case):
                return case


def _maximum_can_be_reached(rules: Rules) -> bool:
    rng = Random(0)
    # The weakest dealer's hand that qualifies.
    dealer = _cards(rng, "AK432", suited=False)
    hands = (_hand(rng, hand) for hand in HANDS[2:])
    boxes = (_bet(rules.max_ante, rules.max_bonus, cards) for cards in hands)
    return any(_is_capped(CallCase(CaseKind.MAXIMUM, rules, box, dealer)) for box in boxes)


def _cards(rng: Random, ranks: str, *, suited: bool = False) -> Cards:
    """In no order, as they lie on a table."""
    suit = rng.choice(SUITS)
    while True:
        cards = [Card(rank + (suit if suited else rng.choice(SUITS))) for rank in ranks]
        if len(set(cards)) == HAND_SIZE and suited == (len({card[1] for card in cards}) == 1):
            return tuple(rng.sample(cards, HAND_SIZE))


def _hand(rng: Random, hand: Hand) -> Cards:
    while True:
        if hand in (Hand.STRAIGHT, Hand.STRAIGHT_FLUSH, Hand.ROYAL_FLUSH):
            ranks = _RUN[rng.randrange(len(_RUN) - HAND_SIZE + 1) :][:HAND_SIZE]
        elif hand is Hand.ACE_KING:
            ranks = _with_low_cards(rng, "AK")
        else:
            repeats = _REPEATS.get(hand, (1,) * HAND_SIZE)
            ranks = "".join(map(str.__mul__, rng.sample(RANKS, len(repeats)), repeats))
        cards = _cards(rng, ranks, suited=hand in _SUITED)
        if hand_of(strength(cards)) is hand:
            return cards


def _with_low_cards(rng: Random, high: str) -> str:
    return high + "".join(rng.sample(RANKS[:-3], HAND_SIZE - len(high)))


def _any_hand(rng: Random) -> Cards:
    return tuple(rng.sample(DECK, HAND_SIZE))


def _bet(ante: int, bonus: int, cards: Cards) -> Box:
    return Box(1, ante, bonus, decision=Decision.BET, shown=cards)


def _staked(rng: Random, rules: Rules, cards: Cards, *, bonus: bool = False) -> Box:
    """With `bonus` it has a bonus stake for certain, and otherwise now and then."""
    ante = min(rules.min_ante * rng.randint(1, _LARGEST_USUAL_ANTE), rules.max_ante)
    side = min(rules.min_bonus * rng.randint(1, 5), rules.max_bonus)
    return _bet(ante, side if bonus or rng.random() < 0.3 else 0, cards)


def _ordinary(rng: Random, rules: Rules) -> tuple[Box, Cards]:
    hand = rng.choice((*_COMMON, *_COMMON, Hand.STRAIGHT, Hand.FLUSH, Hand.FULL_HOUSE))
    return _staked(rng, rules, _hand(rng, hand)), _any_hand(rng)


def _kickers(rng: Random, rules: Rules) -> tuple[Box, Cards]:
    """The same ranks, but for one card that is a step higher, a step lower or the same."""
    hand = rng.choice((Hand.PAIR, Hand.PAIR, Hand.PAIR, Hand.TWO_PAIR, Hand.FLUSH))
    cards = _hand(rng, hand)
    ranks = [card[0] for card in cards]
    kicker = rng.choice([rank for rank in ranks if ranks.count(rank) == 1])
    near = RANKS[(RANKS.index(kicker) + rng.choice((-1, -1, 0, 1, 1))) % len(RANKS)]
    theirs = "".join(ranks).replace(kicker, kicker if near in ranks else near)
    return _staked(rng, rules, cards), _cards(rng, theirs, suited=hand in _SUITED)


def _ace_king(rng: Random, rules: Rules) -> tuple[Box, Cards]:
    """The dealer only just qualifies, or only just fails to."""
    dealer = _cards(rng, _with_low_cards(rng, rng.choice(("AK", "AK", "AKQ", "AQ", "KQ"))))
    hand = rng.choice((Hand.ACE_KING, Hand.ACE_KING, Hand.PAIR))
    return _staked(rng, rules, _hand(rng, hand)), dealer


def _low_straight(rng: Random, rules: Rules) -> tuple[Box, Cards]:
    """Against a higher straight, a lesser hand, or five cards that only look like a straight."""
    lesser = "".join(card[0] for card in _hand(rng, Hand.THREE_OF_A_KIND))
    rival = rng.choice(("23456", "23456", "34567", "KA234", "QKA23", lesser))
    ours, theirs = rng.sample((_LOW_STRAIGHT, rival), 2)
    return _staked(rng, rules, _cards(rng, ours)), _cards(rng, theirs)


def _bonus_hand(rng: Random, rules: Rules) -> Box:
    """The lower bonus hands come more often, as they do at a table."""
    hands = [hand for hand in HANDS if hand in rules.bonus_odds]
    [hand] = rng.choices(hands, range(len(hands), 0, -1))
    return _staked(rng, rules, _hand(rng, hand), bonus=True)


def _bonus_no_game(rng: Random, rules: Rules) -> tuple[Box, Cards]:
    return _bonus_hand(rng, rules), _hand(rng, Hand.HIGH_CARD)


def _bonus_beaten(rng: Random, rules: Rules) -> tuple[Box, Cards]:
    box = _bonus_hand(rng, rules)
    place = HANDS.index(hand_of(strength(box.cards or ())))
    return box, _hand(rng, rng.choice(HANDS[place : place + 3]))


def _fee(rng: Random, rules: Rules) -> tuple[Box, Cards]:
    """Often a bonus stake and a bonus hand, which came only with the exchange."""
    cards = _hand(rng, rng.choice((*_COMMON, Hand.STRAIGHT, Hand.FLUSH)))
    box = _staked(rng, rules, cards, bonus=rng.random() < 0.5)
    return box._replace(exchange=rng.choice(rules.exchange_counts)), _any_hand(rng)


def _claim(rng: Random, rules: Rules) -> tuple[Box, Cards]:
    """The bonus is paid on the first five, and not again at the showdown."""
    box, count = _bonus_hand(rng, rules), rng.choice(rules.exchange_counts)
    first = box.cards or ()
    final = (*first[count:], *rng.sample(DECK, count))
    return box._replace(exchange=count, first_cards=first, shown=final), _any_hand(rng)


def _jackpot(rng: Random, rules: Rules) -> tuple[Box, Cards]:
    assert rules.jackpot
    box = _staked(rng, rules, _hand(rng, rng.choice(list(rules.jackpot.prizes))))
    return box._replace(jackpot=rules.jackpot.stake), _any_hand(rng)


def _maximum(rng: Random, rules: Rules) -> tuple[Box, Cards]:
    ante = max(rules.max_ante // rng.choice((1, 2, 5)), rules.min_ante)
    bonus = rng.choice((0, rules.min_bonus, rules.max_bonus))
    return _bet(ante, bonus, _hand(rng, rng.choice(HANDS[2:]))), _any_hand(rng)


def _is_capped(case: CallCase) -> bool:
    return any(line.basis is Basis.MAXIMUM_PAYOUT for line in case.settlement.lines)


def _same_combination(case: CallCase) -> bool:
    return qualifies(case.dealer) and case.settlement.hand is case.settlement.dealer_hand


class _Recipe(NamedTuple):
    deal: Callable[[Random, Rules], tuple[Box, Cards]]
    fits: Callable[[CallCase], bool] = lambda case: True


_RECIPES = {
    CaseKind.ORDINARY: _Recipe(_ordinary),
    CaseKind.KICKERS: _Recipe(_kickers, _same_combination),
    CaseKind.ACE_KING: _Recipe(_ace_king),
    CaseKind.LOW_STRAIGHT: _Recipe(_low_straight),
    CaseKind.BONUS_NO_GAME: _Recipe(_bonus_no_game),
    CaseKind.BONUS_BEATEN: _Recipe(
        _bonus_beaten, lambda case: case.settlement.outcome is Outcome.LOSE
    ),
    CaseKind.FEE: _Recipe(_fee),
    CaseKind.MAXIMUM: _Recipe(_maximum, _is_capped),
    CaseKind.CLAIM: _Recipe(_claim),
    CaseKind.JACKPOT: _Recipe(_jackpot),
}
