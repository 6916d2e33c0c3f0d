"""What a trainee is scored on. The values are stored, so they must not change."""

from enum import StrEnum

from dealer_assist.text import _


class CaseKind(StrEnum):
    """Of a hand to call."""

    ORDINARY = "ordinary"
    KICKERS = "kickers"
    ACE_KING = "ace_king"
    LOW_STRAIGHT = "low_straight"
    BONUS_NO_GAME = "bonus_no_game"
    BONUS_BEATEN = "bonus_beaten"
    FEE = "fee"
    MAXIMUM = "maximum"
    CLAIM = "claim"
    JACKPOT = "jackpot"

    @property
    def label(self) -> str:
        return {
            CaseKind.ORDINARY: _("Ordinary hands"),
            CaseKind.KICKERS: _("Close kickers"),
            CaseKind.ACE_KING: _("Ace-King"),
            CaseKind.LOW_STRAIGHT: _("The low straight"),
            CaseKind.BONUS_NO_GAME: _("A bonus with no game"),
            CaseKind.BONUS_BEATEN: _("A bonus hand that loses"),
            CaseKind.FEE: _("Exchanges and fees"),
            CaseKind.MAXIMUM: _("Maximum payouts"),
            CaseKind.CLAIM: _("A bonus before an exchange"),
            CaseKind.JACKPOT: _("The jackpot"),
        }[self]


class RoundPart(StrEnum):
    """Of a round to enter."""

    WHOLE = "round"
    STAKES = "stakes"
    DECISIONS = "decisions"
    DEALER = "dealer"
    HANDS = "hands"
    PAYMENT = "payment"

    @property
    def label(self) -> str:
        return {
            RoundPart.WHOLE: _("Whole rounds"),
            RoundPart.STAKES: _("Stakes"),
            RoundPart.DECISIONS: _("Decisions"),
            RoundPart.DEALER: _("The dealer's cards"),
            RoundPart.HANDS: _("The players' hands"),
            RoundPart.PAYMENT: _("Payments"),
        }[self]


Topic = CaseKind | RoundPart
