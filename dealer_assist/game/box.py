"""The facts of one box in one round."""

from enum import StrEnum
from typing import NamedTuple

from dealer_assist.game.cards import Cards
from dealer_assist.game.wagers import PLACED_WAGERS, SIDE_WAGERS, Wager
from dealer_assist.text import pgettext


class Decision(StrEnum):
    BET = "bet"
    FOLD = "fold"

    @property
    def label(self) -> str:
        return {
            Decision.BET: pgettext("decision", "Bet"),
            Decision.FOLD: pgettext("decision", "Fold"),
        }[self]


class Box(NamedTuple):
    """Among the cards, None means not asked for yet and () means asked for but not shown."""

    number: int
    ante: int
    bonus: int = 0
    player: str = ""
    blind: bool = False
    exchange: int = 0
    decision: Decision | None = None
    void: bool = False
    shown: Cards | None = None
    """The final five, as opened at showdown."""
    mucked: bool = False
    """Seen to hold no hand that wins a side wager, and not written down."""
    dealt: Cards | None = None
    discards: Cards | None = None
    drawn: Cards | None = None
    reshuffled: bool = False
    """This box's discards went back into the deck, so they may rightly appear again."""
    lost: bool = False
    """Seen to lose to a qualifying dealer, with no side wager won, and not written down."""
    first_cards: Cards | None = None
    """The five as dealt, shown to claim a side wager before an exchange."""
    jackpot: int = 0
    meter: int | None = None
    """The jackpot meter's reading, where a share of it is won."""

    @property
    def first_five(self) -> Cards | None:
        """The five as dealt, if they were seen before the showdown."""
        return self.dealt or self.first_cards or None

    @property
    def cards(self) -> Cards | None:
        """The final five, if they are known."""
        if self.shown or not (first := self.first_five):
            return self.shown or None
        if not self.exchange:
            return first
        if self.discards and self.drawn:
            return (*(card for card in first if card not in self.discards), *self.drawn)
        return None

    @property
    def stakes(self) -> dict[Wager, int]:
        """What was placed before the deal."""
        return {wager: getattr(self, wager) for wager in PLACED_WAGERS}

    @property
    def has_side_wager(self) -> bool:
        return any(getattr(self, wager) for wager in SIDE_WAGERS)

    @property
    def live_side_wagers(self) -> list[Wager]:
        """Those that the cards at the showdown will decide."""
        if self.exchange or self.decision is Decision.FOLD:
            return []
        return [wager for wager in SIDE_WAGERS if getattr(self, wager) > 0]

    @property
    def bonus_is_live(self) -> bool:
        return Wager.BONUS in self.live_side_wagers

    @property
    def is_opened(self) -> bool:
        """Its cards were turned over at the showdown."""
        return bool(self.shown) or self.mucked or self.lost

    @property
    def is_undecided(self) -> bool:
        return self.decision is None and not self.void
