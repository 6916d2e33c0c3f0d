"""Simulated play as the checks see it, honest or with a fault planted."""

from itertools import count

from dealer_assist.analysis.protection.observed import SeenBox, SeenRound
from dealer_assist.demo.crowd import Crowd
from dealer_assist.demo.dealing import deal_round, ordinary_choice
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import DECK, RANKS
from dealer_assist.game.ranking import Hand, hand_of, qualifies, ranks_of, strength
from dealer_assist.game.settlement import Outcome, Wager, settle
from dealer_assist.rule_files import house_rules

SUSPECT = "Suspect"
ROUNDS_A_DAY = 200
HONEST_SLIPS = 0.005
"""Overpayments per round, which land on any box."""


def seen_round(number, deal, favoured=None, dealer="Dealer 1", deck="D-1", sweeps=False):
    rules = house_rules()
    opened = any(box.decision is Decision.BET for box in deal.boxes)
    boxes = []
    for box in deal.boxes:
        settlement, bet = settle(rules, box, deal.dealer), box.decision is Decision.BET
        won, extra = settlement.amount(Wager.BONUS) > 0, box.ante * (box.number == favoured)
        swept = sweeps and settlement.outcome is Outcome.LOSE and not won
        cards = box.cards if bet and not swept and (won or qualifies(deal.dealer)) else ()
        stakes, paid = (box.player, box.ante, box.bonus, box.blind), settlement.net + extra
        boxes.append(SeenBox(*stakes, bet, cards, won, paid, extra > 0, swept))
    day, cards = f"{(number - 1) // ROUNDS_A_DAY:03}", deal.dealer if opened else deal.dealer[-1:]
    return SeenRound("id", "Table 1", number, day, dealer, deck, rules, cards, tuple(boxes))


def rounds(
    rng,
    *,
    pack=DECK,
    choose=ordinary_choice,
    overpays=0.0,
    full=True,
    seats=7,
    staff=1,
    sweeps=False,
):
    """The suspect always has box 1. With `staff`, dealers take turns and decks change."""
    crowd = Crowd(rng, house_rules(), full=full)
    for number in count(1):
        first, *others = crowd.next_stakes()[:seats]
        mine = type(first)(first.box, 1000, 0, SUSPECT)
        deal = deal_round(rng, [mine, *others], pack, choose)
        favoured = rng.choice(deal.boxes).number if rng.random() < HONEST_SLIPS else None
        favoured = mine.box if rng.random() < overpays else favoured
        deck = f"D-{number // 100 if staff > 1 else 0}"
        yield seen_round(number, deal, favoured, f"Dealer {number // 22 % staff + 1}", deck, sweeps)


def without(*cards):
    return tuple(card for card in DECK if card not in cards)


def peeks(rng, box, cards, dealer):
    """The suspect sees one hidden card: gives up what it beats, and bluffs when it is harmless."""
    if box.player != SUSPECT:
        return ordinary_choice(rng, box, cards, dealer)
    glimpsed, up, ours = dealer[0][0], dealer[-1][0], strength(cards)
    hand = hand_of(ours)
    if glimpsed == up:
        beaten = hand in (Hand.HIGH_CARD, Hand.ACE_KING) or (
            hand is Hand.PAIR and ranks_of(ours)[0] < RANKS.index(up) + 2
        )
        return Decision.FOLD if beaten else Decision.BET
    harmless = glimpsed not in "AK" and up not in "AK"
    return Decision.FOLD if hand is Hand.HIGH_CARD and not harmless else Decision.BET


def counts_own_cards(rng, box, cards, dealer):
    """Honest, but as like a peeker as can be: bets just when holding the dangerous cards."""
    if hand_of(strength(cards)) in house_rules().bonus_odds:
        return Decision.BET
    holds = sum(card[0] in dealer[-1][0] + "AK" for card in cards)
    return (
        Decision.BET if holds >= 2 or any(c[0] == dealer[-1][0] for c in cards) else Decision.FOLD
    )
