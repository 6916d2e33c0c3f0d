"""A settlement in sentences that a player would accept."""

from dealer_assist.game.basis import Basis
from dealer_assist.game.box import Box
from dealer_assist.game.cards import Cards
from dealer_assist.game.ranking import Hand, hand_of, ranks_of, strength
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import Line, Outcome, Wager, jackpot_prize, settle, side_cards
from dealer_assist.text import _

_LOST_BY_EXCHANGE = (Basis.BONUS_FORFEITED, Basis.BONUS_UNCLAIMED, Basis.JACKPOT_EXCHANGED)
_RANK_NAMES = dict(
    enumerate(
        [
            *("ace", "two", "three", "four", "five", "six", "seven"),
            *("eight", "nine", "ten", "jack", "queen", "king", "ace"),
        ],
        start=1,
    )
)


def describe(cards: Cards) -> str:
    """Name a hand as it would be called: "a pair of fives"."""
    return _describe(strength(cards))


def explain(rules: Rules, box: Box, dealer: Cards | None) -> str:
    """Why the box won or lost, then what each wager does."""
    settlement = settle(rules, box, dealer)
    lines = sorted(settlement.lines, key=lambda line: line.wager is not Wager.BET)
    sentences = [_line_sentence(rules, box, line) for line in lines]
    return " ".join([verdict(settlement.outcome, box, dealer), *sentences])


def swept_text(number: int) -> str:
    return _("Box {box} lost, and its cards were not recorded.").format(box=number)


def verdict(outcome: Outcome, box: Box, dealer: Cards | None) -> str:
    """The first sentence of `explain`, without the money."""
    if outcome is Outcome.VOID:
        return "The hand is void."
    if outcome is Outcome.FOLD:
        return "The box folded."
    assert dealer is not None
    if outcome is Outcome.NO_GAME:
        return f"The dealer has no game: {describe(dealer)} is below Ace-King."
    if box.cards is None:
        seen = _("The hand was seen to lose to {dealer}. Its cards were not recorded.")
        return seen.format(dealer=describe(dealer))
    return _comparison(strength(box.cards), strength(dealer))


def _plural(rank: int) -> str:
    return "sixes" if rank == 6 else _RANK_NAMES[rank] + "s"


def _describe(hand_strength: int) -> str:
    ranks = ranks_of(hand_strength)
    top, tops = _RANK_NAMES[ranks[0]], _plural(ranks[0])
    article = "an" if top in ("ace", "eight") else "a"
    return {
        Hand.HIGH_CARD: f"{top} high",
        Hand.ACE_KING: "Ace-King",
        Hand.PAIR: f"a pair of {tops}",
        Hand.TWO_PAIR: f"two pair, {tops} and {_plural(ranks[2])}",
        Hand.THREE_OF_A_KIND: f"three {tops}",
        Hand.STRAIGHT: f"{article} {top}-high straight",
        Hand.FLUSH: f"{article} {top}-high flush",
        Hand.FULL_HOUSE: f"a full house, {tops} over {_plural(ranks[3])}",
        Hand.FOUR_OF_A_KIND: f"four {tops}",
        Hand.STRAIGHT_FLUSH: f"{article} {top}-high straight flush",
        Hand.ROYAL_FLUSH: "a royal flush",
    }[hand_of(hand_strength)]


def _comparison(ours: int, theirs: int) -> str:
    our_name, their_name = _describe(ours), _describe(theirs)
    if ours == theirs:
        return f"Both hold {our_name} and all five ranks are equal: a standoff."
    if our_name != their_name:
        winner = "the player wins" if ours > theirs else "the dealer wins"
        return f"The player holds {our_name}; the dealer holds {their_name}: {winner}."
    our_rank, their_rank = next(
        (_RANK_NAMES[mine], _RANK_NAMES[other])
        for mine, other in zip(ranks_of(ours), ranks_of(theirs), strict=True)
        if mine != other
    )
    if ours > theirs:
        return f"Both hold {our_name}; the {our_rank} beats the {their_rank}."
    return f"Both hold {our_name}; the dealer's {their_rank} beats the {our_rank}."


def _line_sentence(rules: Rules, box: Box, line: Line) -> str:
    text = rules.currency.text
    wager = f"{line.wager.label} {text(line.stake)}"
    if line.wager is Wager.FEE and line.basis is not Basis.VOID:
        cards = "1 card" if box.exchange == 1 else f"{box.exchange} cards"
        return f"Exchanging {cards} cost {text(line.stake)}."
    if line.basis in _LOST_BY_EXCHANGE:
        return (
            _("{wager} loses: no winning hand was shown before the exchange.")
            if rules.pays_first
            else _("{wager} is forfeited by the exchange.")
        ).format(wager=wager)
    if line.basis is Basis.BONUS_BEATEN:
        return _("{wager} loses, because the dealer's hand is higher.").format(wager=wager)
    if line.paid_first and line.basis is Basis.VOID:
        sentence = (
            _("{wager} is void, so the {amount} that it won before the exchange is taken back.")
            if line.won_first
            else _("{wager} is returned, less the {amount} that it was paid before the exchange.")
        )
        return sentence.format(wager=wager, amount=text(line.won_first or line.paid_first))
    if line.basis in (Basis.JACKPOT_WINS, Basis.JACKPOT_SHARE):
        return _jackpot_sentence(rules, box, line)
    if line.paid_first and box.first_five:
        sentence = _("{wager} was paid {amount} on {hand}, before the exchange.")
        return sentence.format(wager=wager, amount=text(line.chips), hand=describe(box.first_five))
    if line.amount <= 0:
        return f"{wager} {'loses' if line.amount else 'is returned'}."
    hand = f" on {describe(box.cards)}" if line.wager is Wager.BONUS and box.cards else ""
    capped = line.basis is Basis.MAXIMUM_PAYOUT
    limit = f", limited to the maximum of {text(line.amount)}" if capped else ""
    return f"{wager} pays {line.odds}:1{hand}{limit}."


def _jackpot_sentence(rules: Rules, box: Box, line: Line) -> str:
    text, cards = rules.currency.text, side_cards(rules, box)
    assert cards is not None
    sentences = [
        _("The jackpot pays {amount} on {hand}, which is {share} of the meter at {meter}.")
        if line.basis is Basis.JACKPOT_SHARE
        else _("The jackpot pays {amount} on {hand}."),
        _("Its stake of {stake} is not returned."),
        *([_("It was paid before the exchange.")] if box.exchange else []),
    ]
    return " ".join(sentences).format(
        amount=text(line.chips),
        hand=describe(cards),
        share=jackpot_prize(rules, box),
        meter=text(box.meter or 0),
        stake=text(line.stake),
    )


def by_side_wagers(box: Box, *, bonus: str, jackpot: str, both: str) -> str:
    """The wording that names the box's live side wagers. They may pay on different hands."""
    if Wager.JACKPOT not in box.live_side_wagers:
        return bonus
    return both if box.bonus_is_live else jackpot


def mucked_label(box: Box) -> str:
    return by_side_wagers(
        box,
        bonus=_("No bonus hand"),
        jackpot=_("No jackpot hand"),
        both=_("No bonus or jackpot hand"),
    )
