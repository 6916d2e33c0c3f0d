"""The rule behind each amount, and whether the house sheet states it or the house assumes it."""

from enum import StrEnum

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import Cards
from dealer_assist.game.rules import AnteOnWin, BonusOnLoss, Rules
from dealer_assist.text import _, pgettext


class Basis(StrEnum):
    ANTE_WINS = "ante_wins"
    ANTE_RETURNED = "ante_returned"
    BET_WINS = "bet_wins"
    DEALER_WINS = "dealer_wins"
    STANDOFF = "standoff"
    NO_GAME = "no_game"
    FOLD = "fold"
    FEE = "fee"
    FEE_ROUNDED = "fee_rounded"
    BONUS_WINS = "bonus_wins"
    BONUS_WINS_ANYWAY = "bonus_wins_anyway"
    BONUS_LOSES = "bonus_loses"
    BONUS_FORFEITED = "bonus_forfeited"
    BONUS_FOLDED = "bonus_folded"
    MAXIMUM_PAYOUT = "maximum_payout"
    VOID = "void"
    BONUS_PAID_FIRST = "bonus_paid_first"
    BONUS_UNCLAIMED = "bonus_unclaimed"
    BONUS_BEATEN = "bonus_beaten"
    JACKPOT_WINS = "jackpot_wins"
    JACKPOT_SHARE = "jackpot_share"
    JACKPOT_LOSES = "jackpot_loses"
    JACKPOT_FOLDED = "jackpot_folded"
    JACKPOT_EXCHANGED = "jackpot_exchanged"

    @property
    def rule(self) -> str:
        return _stated().get(self) or _assumed()[self]

    @property
    def is_assumption(self) -> bool:
        return self in _assumed()


def _stated() -> dict[Basis, str]:
    return {
        Basis.BET_WINS: _("The higher hand wins, and its Bet is paid by the pay table."),
        Basis.DEALER_WINS: _("A higher dealer's hand takes the Ante and the Bet."),
        Basis.STANDOFF: _("Five equal ranks are a standoff."),
        Basis.FOLD: _("A box that folds gives up its Ante."),
        Basis.FEE: _("An exchange costs the posted fee."),
        Basis.BONUS_WINS: _(
            "The bonus pays by its own table, whether or not the dealer qualifies."
        ),
        Basis.BONUS_LOSES: _("The bonus pays only on the hands in its table."),
        Basis.BONUS_FORFEITED: _("Any exchange forfeits the bonus stake."),
    }


def _assumed() -> dict[Basis, str]:
    return {
        Basis.ANTE_WINS: _("The Ante pays 1:1 when the player beats a qualifying dealer."),
        Basis.ANTE_RETURNED: _(
            "The Ante is returned unpaid when the player beats a qualifying dealer."
        ),
        Basis.NO_GAME: _("When the dealer has no game, the Ante pays 1:1 and the Bet is returned."),
        Basis.FEE_ROUNDED: _("An exchange costs the posted fee, rounded in the player's favour."),
        Basis.BONUS_WINS_ANYWAY: _(
            "The bonus pays on the first five cards even if they lose or tie."
        ),
        Basis.BONUS_FOLDED: _("The bonus stake is lost on a fold."),
        Basis.MAXIMUM_PAYOUT: _("A box's winnings on one wager stop at the posted maximum."),
        Basis.VOID: _("On a void hand every stake and fee is returned."),
        Basis.BONUS_PAID_FIRST: _("The bonus is paid on the five dealt cards, before an exchange."),
        Basis.BONUS_UNCLAIMED: _(
            "The bonus is lost unless a winning hand is shown before the exchange."
        ),
        Basis.BONUS_BEATEN: _("The bonus is lost when a qualifying dealer wins."),
        Basis.JACKPOT_WINS: _(
            "The jackpot pays its posted prize on the first five cards, whatever the dealer holds."
        ),
        Basis.JACKPOT_SHARE: _(
            "The jackpot pays its posted share of the meter on the first five cards, "
            "whatever the dealer holds."
        ),
        Basis.JACKPOT_LOSES: _("The jackpot pays only on the hands in its table."),
        Basis.JACKPOT_FOLDED: _("The jackpot stake is lost on a fold."),
        Basis.JACKPOT_EXCHANGED: _(
            "On an exchange, the jackpot follows the same rule as the bonus."
        ),
    }


def house_assumptions(rules: Rules) -> list[tuple[str, str]]:
    """(question, answer) for each point on which the house sheet is silent."""
    caps = [
        text.format(amount=rules.currency.text(cap))
        for text, cap in (
            (_("Bet {amount}"), rules.max_bet_payout),
            (_("bonus {amount}"), rules.max_bonus_payout),
        )
        if cap is not None
    ]
    return [
        (_("Size of the Bet"), _("{multiple} × the Ante").format(multiple=rules.bet_multiple)),
        (
            _("Ante when the player beats the dealer"),
            _("Paid 1:1") if rules.ante_on_win is AnteOnWin.PAID else _("Returned unpaid"),
        ),
        (_("Dealer has no game"), _("Ante paid 1:1 and Bet returned, whatever the player holds")),
        (
            _("Bonus when the hand loses or ties"),
            _("Still paid")
            if rules.bonus_on_loss is BonusOnLoss.PAID
            else _("Lost when the hand loses; paid on a tie"),
        ),
        (_("Bonus on a fold"), pgettext("a stake", "Lost")),
        (
            _("Blind box"),
            _("Cannot fold or exchange; its bonus is live")
            if rules.blind_boxes
            else _("Not allowed"),
        ),
        (
            _("Exchanges"),
            _("One per box; the fee comes back only on a void")
            if rules.exchange_counts
            else _("Not allowed"),
        ),
        ("A-2-3-4-5", _("The lowest straight; straights do not wrap and suits never rank")),
        (_("Maximum payout per box"), ", ".join(caps) or pgettext("maximum payout", "None")),
        (_("A fraction of the smallest unit"), _("Rounded in the player's favour")),
        (
            _("Stake outside the limits, already dealt"),
            _("Settled in full once a supervisor approves"),
        ),
        (
            _("Too few cards to exchange"),
            _("A supervisor refuses it or has the discards reshuffled"),
        ),
        (
            _("Misdeal, exposed dealer's card, fouled deck"),
            _("Round void; stakes and fees returned"),
        ),
        (_("A box with the wrong number of cards"), _("That box is void")),
    ]


def further_assumptions(rules: Rules, box: Box, dealer: Cards | None) -> list[str]:
    """Those that a box's result rests on, although no single amount has them as its `Basis`."""
    bet = box.decision is Decision.BET
    hands = ({card[0] for card in cards or ()} for cards in (box.cards, dealer))
    applies = {
        _("the Bet is {multiple} × the Ante").format(multiple=rules.bet_multiple): bet,
        _("A-2-3-4-5 is the lowest straight"): bet and set("A2345") in hands,
        _("a blind box's bonus is live"): box.blind and box.bonus,
        _("a dealt stake outside the limits is settled in full"): rules.limits_breach(box.stakes),
        _("discards may be reshuffled when too few cards are left"): box.reshuffled,
    }
    return [] if box.void else [text for text, it_does in applies.items() if it_does]
