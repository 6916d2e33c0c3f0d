"""The progressive jackpot's terms. The house's own display keeps the meter."""

from collections.abc import Mapping
from decimal import Decimal
from typing import NamedTuple

from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import Hand
from dealer_assist.text.amounts import percent_text


class MeterShare(NamedTuple):
    percent: Decimal

    def __str__(self) -> str:
        """As in a rule file. People read `prize_text`."""
        return f"{self.percent.normalize():f}%"

    def of(self, meter: int) -> int:
        numerator, denominator = self.percent.as_integer_ratio()
        # Rounding up is in the player's favour.
        return -(-meter * numerator // (100 * denominator))


class Jackpot(NamedTuple):
    stake: int
    """Collected before the deal. A winner gets the prize, and not the stake as well."""
    prizes: Mapping[Hand, int | MeterShare]
    """Only the hands that win."""


def prize_text(prize: int | MeterShare, currency: Currency) -> str:
    if not isinstance(prize, MeterShare):
        return currency.text(prize)
    places = -int(prize.percent.normalize().as_tuple().exponent)
    return percent_text(float(prize.percent) / 100, max(places, 0))
