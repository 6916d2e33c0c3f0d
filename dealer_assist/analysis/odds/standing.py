"""Blind play, and best play with no exchange: whole deals counted in integers."""

from fractions import Fraction
from functools import cache
from typing import NamedTuple

import numpy as np

from dealer_assist.analysis.odds.figures import ALL_DEALS, QuickOdds, StandingReturn
from dealer_assist.analysis.odds.hands import (
    AS_FLUSH,
    HAND_PLACE,
    MASKS,
    SUIT_COUNT,
    final_of,
    mask_in,
    pickups,
    suited,
)
from dealer_assist.analysis.odds.ranks import RANK_COUNT, Array
from dealer_assist.analysis.odds.showdown import Payouts, dealer_hands, showdowns_without_discards
from dealer_assist.analysis.odds.terms import PayTerms
from dealer_assist.game.cards import DECK, HAND_SIZE
from dealer_assist.game.ranking import HANDS, Hand
from dealer_assist.game.rules import MOST_BOXES

_SAMPLED_ROUNDS = 50_000


class _Situations(NamedTuple):
    """Each final with each mask of its cards in the up card's suit, in that order."""

    finals: Array
    seen: Array
    ways: Array
    """(up card, situation)."""
    below: Array
    """(cut, up card, situation)."""


def work_out_standing(terms: PayTerms) -> QuickOdds:
    payouts, situations = Payouts(terms), _situations()
    worth_betting = payouts.betting(situations.finals, situations.below, 0) >= payouts.fold
    return QuickOdds(
        blind=_standing(terms, np.ones_like(worth_betting)),
        no_exchange=_standing(terms, worth_betting),
    )


def _standing(terms: PayTerms, bets: Array) -> StandingReturn:
    finals, _, ways, below = _situations()
    total = square = Fraction(0)
    mean_by_hand = {}
    edges = np.searchsorted(HAND_PLACE[finals], np.arange(len(HANDS) + 1))
    for hand, win, start, stop in zip(HANDS, terms.wins, edges[:-1], edges[1:], strict=True):
        held = ways[:, start:stop].astype(np.int64) * SUIT_COUNT
        played = held * bets[:, start:stop]
        deals, bet = (int(part.sum()) * dealer_hands(0) for part in (held, played))
        no_game, not_tied, not_lost = (int((played * cut[:, start:stop]).sum()) for cut in below)
        tally = (
            (deals - bet, terms.fold),
            (no_game, terms.no_game),
            (not_tied - no_game, win),
            (bet - not_lost, terms.lose),
        )
        result = sum(count * amount for count, amount in tally)
        total += result
        square += sum(count * amount**2 for count, amount in tally)
        mean_by_hand[hand] = float(result / deals)
    mean = total / ALL_DEALS
    variance = square / ALL_DEALS - mean**2
    covariance = _covariance(Payouts(terms), bets, float(mean))
    return StandingReturn(float(mean), float(variance), round(total), covariance, mean_by_hand)


def beaten_shares() -> dict[Hand, Fraction]:
    """How often each hand loses to a qualifying dealer."""
    finals, _, ways, below = _situations()
    shares = {}
    for place, hand in enumerate(HANDS):
        held = ways.astype(np.int64) * (HAND_PLACE[finals] == place)
        shares[hand] = 1 - Fraction(int((held * below[2]).sum()), int(held.sum()) * dealer_hands(0))
    return shares


def _key(finals: Array, seen: Array) -> Array:
    key: Array = (HAND_PLACE[finals] * len(HAND_PLACE) + finals) * MASKS + seen
    return key


@cache
def _situations() -> _Situations:
    dealt, (places, masks) = pickups(HAND_SIZE), suited(HAND_SIZE)
    # Flushes are counted among the hands dealt by rank, so each is taken away again from those.
    finals = np.concatenate([dealt.places, *[places, AS_FLUSH[places]] * 2])
    seen = np.concatenate([dealt.masks, masks, masks, 0 * masks, 0 * masks])
    order = np.argsort(_key(finals, seen))
    finals, seen = finals[order], seen[order]
    ways, below = [], []
    for up, showdown in enumerate(showdowns_without_discards()):
        own_suit, other_suits = 1 - (masks >> up & 1), np.full(len(masks), SUIT_COUNT - 1)
        by_rank = dealt.ways(np.empty((1, 0), np.int8), up)[0].astype(np.int64)
        ways.append(
            np.concatenate([by_rank, -own_suit, own_suit, -other_suits, other_suits])[order]
        )
        below.append(showdown.below(finals, 0, seen))
    return _Situations(finals, seen, np.stack(ways), np.stack(below, axis=1))


def _covariance(payouts: Payouts, bets: Array, mean: float) -> float:
    ours, theirs, ups, situations = _sampled_rounds()
    results = np.where(bets[ups, situations], payouts.result(ours, theirs), payouts.fold) - mean
    pairs = results.sum(axis=1) ** 2 - (results**2).sum(axis=1)
    return float(pairs.mean()) / (MOST_BOXES * (MOST_BOXES - 1))


@cache
def _sampled_rounds() -> tuple[Array, Array, Array, Array]:
    """Full tables: each box's final, the dealer's, the up card, and each box's situation."""
    packs = np.tile(np.arange(len(DECK), dtype=np.int8), (_SAMPLED_ROUNDS, 1))
    packs = np.random.default_rng(0).permuted(packs, axis=1)
    hands = packs[:, : (MOST_BOXES + 1) * HAND_SIZE].reshape(len(packs), -1, HAND_SIZE)
    finals, up_cards = final_of(hands), hands[:, :1, 0]
    keys = _key(finals[:, 1:], mask_in(hands[:, 1:], up_cards // RANK_COUNT))
    situations = np.searchsorted(_key(*_situations()[:2]), keys)
    return finals[:, 1:], finals[:, :1], up_cards % RANK_COUNT, situations
