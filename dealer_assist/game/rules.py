"""A rule set: everything that can differ between tables and changes what a hand pays."""

from collections.abc import Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum

from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import Hand

MOST_BOXES = 7


class AnteOnWin(StrEnum):
    PAID = "paid"
    PUSH = "push"


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """Amounts are minor units. `rule_text` reads and writes these as TOML.

    A new rule needs a default that gives the game as it was, since stored rule sets lack it.
    """

    name: str
    currency: Currency
    boxes: int
    open_boxes: int
    min_ante: int
    max_ante: int
    min_bonus: int
    max_bonus: int
    bet_multiple: int
    ante_on_win: AnteOnWin
    exchange_fees: tuple[Decimal, ...]
    max_bet_payout: int | None = None
    max_bonus_payout: int | None = None
    large_win: int
    chips: tuple[int, ...]
    bet_odds: Mapping[Hand, int]
    bonus_odds: Mapping[Hand, int]
    """Only the hands that win the bonus."""

    def fee(self, ante: int, exchange: int) -> int:
        if not exchange:
            return 0
        numerator, denominator = self.exchange_fees[exchange - 1].as_integer_ratio()
        # Rounding down is in the player's favour.
        return ante * numerator // denominator

    def limits_breach(self, ante: int, bonus: int) -> str | None:
        """Say how a box's stakes lie outside the limits, if they do."""
        if not self.min_ante <= ante <= self.max_ante:
            wager, stake, low, high = "Ante", ante, self.min_ante, self.max_ante
        elif bonus and not self.min_bonus <= bonus <= self.max_bonus:
            wager, stake, low, high = "Bonus", bonus, self.min_bonus, self.max_bonus
        else:
            return None
        text = self.currency.text
        return f"{wager} {text(stake)} is outside the limits of {text(low)} to {text(high)}."
