"""A settlement in sentences that a player would accept."""

from dealer_assist.game.basis import Basis
from dealer_assist.game.box import Box
from dealer_assist.game.cards import Cards
from dealer_assist.game.jackpot import prize_text
from dealer_assist.game.rank_names import beaten_name, card_name, set_name, top_name, two_pair_name
from dealer_assist.game.ranking import Hand, hand_of, ranks_of, strength
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import Line, Outcome, Wager, jackpot_prize, settle, side_cards
from dealer_assist.text import _, ngettext, pgettext

_LOST_BY_EXCHANGE = (Basis.BONUS_FORFEITED, Basis.BONUS_UNCLAIMED, Basis.JACKPOT_EXCHANGED)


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
        return _("The hand is void.")
    if outcome is Outcome.FOLD:
        return _("The box folded.")
    assert dealer is not None
    if outcome is Outcome.NO_GAME:
        sentence = _("The dealer has no game: {hand} is below Ace-King.")
        return sentence.format(hand=describe(dealer))
    if box.cards is None:
        seen = _("The hand was seen to lose to {dealer}. Its cards were not recorded.")
        return seen.format(dealer=describe(dealer))
    return _comparison(strength(box.cards), strength(dealer))


def _describe(hand_strength: int) -> str:
    # Every sentence takes these in the form that they have alone, as the name of a hand.
    top, _second, third, fourth, _fifth = ranks_of(hand_strength)
    match hand_of(hand_strength):
        case Hand.HIGH_CARD:
            return _("{rank} high").format(rank=card_name(top))
        case Hand.ACE_KING:
            return pgettext("within a sentence", "Ace-King")
        case Hand.PAIR:
            return _("a pair of {ranks}").format(ranks=set_name(top))
        case Hand.TWO_PAIR:
            name = _("two pair, {high} and {low}")
            return name.format(high=two_pair_name(top), low=two_pair_name(third))
        case Hand.THREE_OF_A_KIND:
            return _("three {ranks}").format(ranks=set_name(top))
        case Hand.STRAIGHT:
            return _("{top} straight").format(top=top_name(top))
        case Hand.FLUSH:
            return _("{top} flush").format(top=top_name(top))
        case Hand.FULL_HOUSE:
            name = _("a full house, {three} over {two}")
            return name.format(three=set_name(top), two=set_name(fourth))
        case Hand.FOUR_OF_A_KIND:
            return _("four {ranks}").format(ranks=set_name(top))
        case Hand.STRAIGHT_FLUSH:
            return _("{top} straight flush").format(top=top_name(top))
        case Hand.ROYAL_FLUSH:
            return pgettext("within a sentence", "a royal flush")


def _comparison(ours: int, theirs: int) -> str:
    if ours == theirs:
        sentence = _("Both hold {hand} and all five ranks are equal: a standoff.")
        return sentence.format(hand=_describe(ours))
    if _as_called(ours) != _as_called(theirs):
        return (
            _("The player holds {player}; the dealer holds {dealer}: the player wins.")
            if ours > theirs
            else _("The player holds {player}; the dealer holds {dealer}: the dealer wins.")
        ).format(player=_describe(ours), dealer=_describe(theirs))
    pairs = zip(ranks_of(ours), ranks_of(theirs), strict=True)
    low, high = sorted(next(pair for pair in pairs if pair[0] != pair[1]))
    return (
        _("Both hold {hand}; the {high} beats the {low}.")
        if ours > theirs
        else _("Both hold {hand}; the dealer's {high} beats the {low}.")
    ).format(hand=_describe(ours), high=card_name(high), low=beaten_name(low))


def _as_called(hand_strength: int) -> tuple[Hand, tuple[int, ...]]:
    """The part of a strength that its name gives away. The other ranks are kickers."""
    hand = hand_of(hand_strength)
    return hand, ranks_of(hand_strength)[: 4 if hand in (Hand.TWO_PAIR, Hand.FULL_HOUSE) else 1]


def _line_sentence(rules: Rules, box: Box, line: Line) -> str:
    text = rules.currency.text
    wager = f"{line.wager.label} {text(line.stake)}"
    if line.wager is Wager.FEE:
        return _fee_sentence(rules, box, line)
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
    if line.amount < 0:
        return _("{wager} loses.").format(wager=wager)
    if not line.amount:
        return _("{wager} is returned.").format(wager=wager)
    hand = describe(box.cards) if line.wager is Wager.BONUS and box.cards else None
    if line.basis is Basis.MAXIMUM_PAYOUT:
        sentence = (
            _("{wager} pays {odds}:1 on {hand}, limited to the maximum of {amount}.")
            if hand
            else _("{wager} pays {odds}:1, limited to the maximum of {amount}.")
        )
    else:
        sentence = _("{wager} pays {odds}:1 on {hand}.") if hand else _("{wager} pays {odds}:1.")
    return sentence.format(wager=wager, odds=line.odds, hand=hand, amount=text(line.amount))


def _fee_sentence(rules: Rules, box: Box, line: Line) -> str:
    return (
        _("Fee {fee} is returned.")
        if line.basis is Basis.VOID
        else ngettext(
            "Exchanging {count} card cost {fee}.",
            "Exchanging {count} cards cost {fee}.",
            box.exchange,
        )
    ).format(count=box.exchange, fee=rules.currency.text(line.stake))


def _jackpot_sentence(rules: Rules, box: Box, line: Line) -> str:
    text, cards, prize = rules.currency.text, side_cards(rules, box), jackpot_prize(rules, box)
    assert cards and prize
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
        share=prize_text(prize, rules.currency),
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
