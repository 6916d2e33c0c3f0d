"""A rule set: everything that can differ between tables and changes what a hand pays."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from decimal import Decimal
from enum import StrEnum
from functools import cached_property

from dealer_assist.game.jackpot import Jackpot, prize_text
from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import Hand
from dealer_assist.game.wagers import CHOSEN_WAGERS, OPTIONAL_WAGERS, WAGERS, Wager
from dealer_assist.text import _

MOST_BOXES = 7
LIMIT_KEYS = {wager: (f"min_{wager}", f"max_{wager}") for wager in CHOSEN_WAGERS}


class AnteOnWin(StrEnum):
    PAID = "paid"
    PUSH = "push"


class BonusOnExchange(StrEnum):
    FORFEITED = "forfeited"
    PAID_FIRST = "paid_first"
    """It is settled on the five dealt cards, before any is exchanged."""


class BonusOnLoss(StrEnum):
    PAID = "paid"
    LOST = "lost"


@dataclass(frozen=True, kw_only=True)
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
    exchange_counts: tuple[int, ...] = (1, 2, 3, 4, 5)
    """How many cards may be exchanged."""
    forced_bet_after: tuple[int, ...] = (5,)
    """The exchanges after which a box may not fold."""
    blind_boxes: bool = True
    bonus_on_exchange: BonusOnExchange = BonusOnExchange.FORFEITED
    bonus_on_loss: BonusOnLoss = BonusOnLoss.PAID
    jackpot: Jackpot | None = None

    @property
    def wagers(self) -> tuple[Wager, ...]:
        """Those that the table offers."""
        return tuple(
            wager for wager in WAGERS if wager not in OPTIONAL_WAGERS or wager in self.limits
        )

    @property
    def pays_first(self) -> bool:
        """Side wagers are settled before an exchange, and not forfeited by it."""
        return self.bonus_on_exchange is BonusOnExchange.PAID_FIRST and bool(self.exchange_counts)

    def forces_bet(self, exchange: int) -> bool:
        return exchange in self.forced_bet_after

    def paying_hands(self, side_wager: Wager) -> Collection[Hand]:
        if side_wager is Wager.BONUS:
            return self.bonus_odds
        return self.jackpot.prizes if self.jackpot else ()

    def pays_when_beaten(self, side_wager: Wager) -> bool:
        """Whether it still wins on a hand that loses to a qualifying dealer."""
        return side_wager is not Wager.BONUS or self.bonus_on_loss is BonusOnLoss.PAID

    def pay_tables(self, odds_text: Callable[[int], str]) -> dict[Wager, dict[Hand, str]]:
        """What each wager pays on each hand that wins it, as it is posted."""
        tables = {
            wager: {hand: odds_text(odds) for hand, odds in table.items()}
            for wager, table in ((Wager.BET, self.bet_odds), (Wager.BONUS, self.bonus_odds))
        }
        if self.jackpot:
            prizes = self.jackpot.prizes.items()
            tables[Wager.JACKPOT] = {hand: prize_text(won, self.currency) for hand, won in prizes}
        return tables

    def fee(self, ante: int, exchange: int) -> int:
        if not exchange:
            return 0
        numerator, denominator = self.exchange_fees[exchange - 1].as_integer_ratio()
        # Rounding down is in the player's favour.
        return ante * numerator // denominator

    @cached_property
    def fixed_stakes(self) -> dict[Wager, int]:
        """The one stake of each fixed wager that is offered."""
        return {Wager.JACKPOT: self.jackpot.stake} if self.jackpot else {}

    @cached_property
    def limits(self) -> dict[Wager, tuple[int, int]]:
        """The least and the most that may be placed on each wager that is offered."""
        chosen = {
            wager: (getattr(self, low), getattr(self, high))
            for wager, (low, high) in LIMIT_KEYS.items()
        }
        return chosen | {wager: (stake, stake) for wager, stake in self.fixed_stakes.items()}

    def limits_breach(self, stakes: Mapping[Wager, int]) -> str | None:
        """Say how a box's stakes lie outside the limits, if they do."""
        for wager, (low, high) in self.limits.items():
            if (stake := stakes.get(wager)) and not low <= stake <= high:
                text = self.currency.text
                return _("{wager} {stake} is outside the limits of {low} to {high}.").format(
                    wager=wager.label, stake=text(stake), low=text(low), high=text(high)
                )
        return None
