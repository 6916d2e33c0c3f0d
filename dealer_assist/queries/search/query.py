"""What a search asks for, and what it finds."""

import unicodedata
from collections import Counter
from dataclasses import dataclass
from datetime import date
from enum import IntEnum, StrEnum
from typing import NamedTuple

from dealer_assist.game.cards import RANKS, Cards, cards_label
from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import Hand
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.calendar import Calendar
from dealer_assist.journal.index import BoxRow, Flag, RoundRow

FLAG_LABELS = {
    Flag.DISPUTED: "Disputed",
    Flag.VOID: "Void",
    Flag.PAID_DIFFERENTLY: "Paid differently",
    Flag.CORRECTED: "Corrected",
    Flag.LATE_EDIT: "Late edit",
    Flag.OUTSIDE_LIMITS: "Outside limits",
    Flag.LARGE_WIN: "Large win",
    Flag.ENTERED_LATER: "Entered later",
    Flag.SHORT_DECK: "Short deck",
    Flag.APPROVED: "Approved",
}
_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANK_NAMES = dict(zip(RANKS, _RANK_WORDS.split(), strict=True))
RANK_PLURALS = {rank: name + ("es" if name == "six" else "s") for rank, name in RANK_NAMES.items()}

# Letters that Unicode does not split into a plain letter and an accent.
_PLAIN_LETTERS = str.maketrans({"ł": "l", "ø": "o", "đ": "d", "ı": "i", "’": "'"})


def fold(text: str) -> str:
    """Text without case or accents, so that "lecka" finds "Łęcka"."""
    if text.isascii():
        return text.lower()
    letters = unicodedata.normalize("NFKD", text).casefold()
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_PLAIN_LETTERS)


class Window(NamedTuple):
    first_ms: int
    last_ms: int
    around_ms: int


class Mispaid(StrEnum):
    UNDER = "Underpaid"
    OVER = "Overpaid"

    def fits(self, box: BoxRow | None) -> bool:
        if box is None:
            return False
        return box.paid < box.computed if self is Mispaid.UNDER else box.paid > box.computed


@dataclass(frozen=True)
class Query:
    """A hand must meet all that is given. Names match by any part, in any case."""

    window: Window | None = None
    day: date | None = None
    table: str = ""
    round: int | None = None
    box: int | None = None
    player: str = ""
    dealer: str = ""
    deck: str = ""
    amount: int | None = None
    """The Ante, or the net won or lost, as computed or as paid."""
    hand: Hand | None = None
    cards: Cards = ()
    ranks: str = ""
    """Held in any suits: "KKK" is at least three kings."""
    dealer_hand: Hand | None = None
    dealer_cards: Cards = ()
    dealer_ranks: str = ""
    outcome: Outcome | None = None
    mispaid: Mispaid | None = None
    """With a window it only sets the order: it is the player's claim, and seldom recorded."""
    flag: Flag | None = None
    unshown: bool = False
    """Let a box whose cards were never seen pass for any hand or card."""

    def in_words(self, calendar: Calendar, currency: Currency) -> list[str]:
        parts = [
            self.window and _window_words(self.window, calendar),
            self.day and f"Gaming day {self.day:%a} {self.day.day} {self.day:%b %Y}",
            self.table and f"Table: {self.table}",
            self.round is not None and f"Round {self.round}",
            self.box is not None and f"Box {self.box}",
            self.player and f"Player: {self.player}",
            self.dealer and f"Dealer: {self.dealer}",
            self.deck and f"Deck: {self.deck}",
            self.amount is not None and f"Ante or net of {currency.text(self.amount)}",
            self.hand and self.hand.label,
            self.cards and f"Holding {cards_label(self.cards)}",
            self.ranks and f"Holding {_ranks_words(self.ranks)}",
            self.dealer_hand and f"Dealer's hand: {self.dealer_hand.label}",
            self.dealer_cards and f"Dealer holding {cards_label(self.dealer_cards)}",
            self.dealer_ranks and f"Dealer holding {_ranks_words(self.dealer_ranks)}",
            self.outcome and f"Result: {self.outcome.label}",
            self.mispaid and f"{self.mispaid}{' first' if self.window else ''}",
            self.flag and FLAG_LABELS[self.flag],
        ]
        return [part for part in parts if isinstance(part, str) and part]


def _ranks_words(ranks: str) -> str:
    return " and ".join(
        f"{count} {(RANK_NAMES if count == 1 else RANK_PLURALS)[rank]}"
        for rank, count in Counter(ranks).items()
    )


def _window_words(window: Window, calendar: Calendar) -> str:
    first, last, around = map(calendar.local, window)
    if around == last:
        return f"Since {first:%H:%M}, {first:%a} {first.day} {first:%b}"
    return (
        f"Around {around:%H:%M}, {around:%a} {around.day} {around:%b} ({first:%H:%M}–{last:%H:%M})"
    )


class Match(IntEnum):
    """A player who disputes a hand remembers it otherwise than the record does."""

    EXACT = 0
    POSSIBLE = 1
    """The record does not say: the cards were not shown, or the player not named."""
    OTHERWISE = 2
    """The time and place fit, but the hand, cards or amount do not."""


class Hit(NamedTuple):
    journal: str
    table: str
    currency: Currency
    round: RoundRow
    box: BoxRow | None
    """None for a round still in play, or one voided before any stake."""
    match: Match

    @property
    def key(self) -> tuple[str, int, int | None]:
        return self.journal, self.round.round, self.box.box if self.box else None
