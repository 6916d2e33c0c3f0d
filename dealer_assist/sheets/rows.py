"""One row's cells as the facts of a box."""

from collections.abc import Callable
from typing import NamedTuple, TypeVar

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import HAND_SIZE, Cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets import words
from dealer_assist.sheets.amounts import Amounts
from dealer_assist.sheets.columns import Cells
from dealer_assist.sheets.findings import Findings, Place
from dealer_assist.sheets.times import Times, When

_Value = TypeVar("_Value")


class Row(NamedTuple):
    place: Place
    label: str
    box: Box | None
    """None if a cell that it needs could not be read."""
    dealer: Cards | None
    """None if the cell could not be read."""
    paid: int | None
    when: When | None
    exported_net: int | None
    exported_from: str
    """The table's name, if the row comes from an export."""


class RowReader:
    def __init__(self, amounts: Amounts, times: Times, findings: Findings) -> None:
        self._amounts, self._times, self._findings = amounts, times, findings
        self._place = Place(0, 0)
        self._sound = True

    def read(self, place: Place, label: str, cells: Cells) -> Row:
        self._place, self._sound = place, True
        box = self._box(cells)
        dealer = self._cell("Dealer", words.read_cards, cells.dealer) if cells.dealer else ()
        paid = self._optional("Paid", self._amounts.read, cells.paid)
        time, date = ("" if words.is_nothing(text) else text for text in (cells.time, cells.date))
        when = self._cell("Time", lambda text: self._times.read(text, date), time)
        if not cells.rule_set:
            return Row(place, label, box, dealer, paid, when, None, "")
        try:
            net = self._amounts.read(cells.net)
        except Refusal:
            net = None
        return Row(place, label, box, dealer, paid, when, net, words.read_name(cells.table))

    def _box(self, cells: Cells) -> Box | None:
        number = self._needed("Box", words.read_count, cells.box)
        ante = self._needed("Ante", self._amounts.read, cells.ante)
        bonus = self._optional("Bonus", self._amounts.read, cells.bonus)
        blind = self._optional("Blind", words.read_yes, cells.blind)
        exchange = self._optional("Exchange", words.read_count, cells.exchange)
        choice = self._cell("Decision", words.read_choice, cells.decision)
        mucked = words.is_mucked(cells.cards)
        shown = None if mucked else self._cell("Cards", words.read_cards, cells.cards)
        discards = self._optional("Discards", words.read_cards, cells.discards)
        reshuffled = self._optional("Reshuffled", words.read_yes, cells.reshuffled)
        if number is None or ante is None or choice is None or not self._sound:
            return None
        blind = blind or choice.blind
        exchange = self._exchange(exchange, choice.bought, discards)
        decision = choice.decision
        if decision is None and not choice.void:
            if blind or exchange == HAND_SIZE:
                decision = Decision.BET
            else:
                after = " after an exchange" if choice.bought else ""
                self._fault(f"Decision is missing{after}: write bet, fold or void.")
        box = Box(
            number,
            ante,
            bonus or 0,
            words.read_name(cells.player),
            blind,
            exchange,
            decision,
            choice.void,
            shown or None,
            mucked,
            discards=discards or None,
            reshuffled=bool(reshuffled and exchange),
        )
        return box if self._sound else None

    def _exchange(self, stated: int | None, bought: int | None, discards: Cards | None) -> int:
        """`bought` is from a decision such as "buy 2", or -1 if it gave no number."""
        if bought is not None and bought >= 0:
            if stated not in (None, bought):
                self._fault(f"The decision buys {bought}, but the exchange column has {stated}.")
            stated = bought
        if not stated and (discards or bought == -1):
            self._fault("Cards were exchanged, so the exchange column must say how many.")
        return stated or 0

    def _needed(self, column: str, read: Callable[[str], _Value], text: str) -> _Value | None:
        if not text:
            self._fault(f"{column} is missing.")
            return None
        return self._cell(column, read, text)

    def _optional(self, column: str, read: Callable[[str], _Value], text: str) -> _Value | None:
        return None if words.is_nothing(text) else self._cell(column, read, text)

    def _cell(self, column: str, read: Callable[[str], _Value], text: str) -> _Value | None:
        try:
            return read(text)
        except Refusal as refusal:
            self._fault(f"{column}: {refusal}")
            return None

    def _fault(self, cause: str) -> None:
        self._sound = False
        self._findings.fault(self._place, cause)
