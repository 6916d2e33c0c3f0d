"""The rule behind each amount, and whether the house sheet states it or the house assumes it."""

from enum import StrEnum

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import Cards
from dealer_assist.game.rules import AnteOnWin, Rules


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

    @property
    def rule(self) -> str:
        return _STATED.get(self) or _ASSUMED[self]

    @property
    def is_assumption(self) -> bool:
        return self in _ASSUMED


_STATED = {
    Basis.BET_WINS: "The higher hand wins, and its Bet is paid by the pay table.",
    Basis.DEALER_WINS: "A higher dealer's hand takes the Ante and the Bet.",
    Basis.STANDOFF: "Five equal ranks are a standoff.",
    Basis.FOLD: "A box that folds gives up its Ante.",
    Basis.FEE: "An exchange costs the posted fee.",
    Basis.BONUS_WINS: "The bonus pays by its own table, whether or not the dealer qualifies.",
    Basis.BONUS_LOSES: "The bonus pays only on the hands in its table.",
    Basis.BONUS_FORFEITED: "Any exchange forfeits the bonus stake.",
}
_ASSUMED = {
    Basis.ANTE_WINS: "The Ante pays 1:1 when the player beats a qualifying dealer.",
    Basis.ANTE_RETURNED: "The Ante is returned unpaid when the player beats a qualifying dealer.",
    Basis.NO_GAME: "When the dealer has no game, the Ante pays 1:1 and the Bet is returned.",
    Basis.FEE_ROUNDED: "An exchange costs the posted fee, rounded in the player's favour.",
    Basis.BONUS_WINS_ANYWAY: "The bonus pays on the first five cards even if they lose or tie.",
    Basis.BONUS_FOLDED: "The bonus stake is lost on a fold.",
    Basis.MAXIMUM_PAYOUT: "A box's winnings on one wager stop at the posted maximum.",
    Basis.VOID: "On a void hand every stake and fee is returned.",
}


def house_assumptions(rules: Rules) -> list[tuple[str, str]]:
    """(question, answer) for each point on which the house sheet is silent."""
    caps = [
        f"{wager} {rules.currency.text(cap)}"
        for wager, cap in (("Bet", rules.max_bet_payout), ("bonus", rules.max_bonus_payout))
        if cap is not None
    ]
    return [
        ("Size of the Bet", f"{rules.bet_multiple} × the Ante"),
        (
            "Ante when the player beats the dealer",
            "Paid 1:1" if rules.ante_on_win is AnteOnWin.PAID else "Returned unpaid",
        ),
        ("Dealer has no game", "Ante paid 1:1 and Bet returned, whatever the player holds"),
        ("Bonus when the hand loses or ties", "Still paid"),
        ("Bonus on a fold", "Lost"),
        ("Blind box", "Cannot fold or exchange; its bonus is live"),
        ("Exchanges", "One per box; the fee comes back only on a void"),
        ("A-2-3-4-5", "The lowest straight; straights do not wrap and suits never rank"),
        ("Maximum payout per box", ", ".join(caps) or "None"),
        ("A fraction of the smallest unit", "Rounded in the player's favour"),
        ("Stake outside the limits, already dealt", "Settled in full once a supervisor approves"),
        ("Too few cards to exchange", "A supervisor refuses it or has the discards reshuffled"),
        ("Misdeal, exposed dealer's card, fouled deck", "Round void; stakes and fees returned"),
        ("A box with the wrong number of cards", "That box is void"),
    ]


def further_assumptions(rules: Rules, box: Box, dealer: Cards | None) -> list[str]:
    """Those that a box's result rests on, although no single amount has them as its `Basis`."""
    bet = box.decision is Decision.BET
    hands = ({card[0] for card in cards or ()} for cards in (box.cards, dealer))
    applies = {
        f"the Bet is {rules.bet_multiple} × the Ante": bet,
        "A-2-3-4-5 is the lowest straight": bet and set("A2345") in hands,
        "a blind box's bonus is live": box.blind and box.bonus,
        "a dealt stake outside the limits is settled in full": rules.limits_breach(box.stakes),
        "discards may be reshuffled when too few cards are left": box.reshuffled,
    }
    return [] if box.void else [text for text, it_does in applies.items() if it_does]
