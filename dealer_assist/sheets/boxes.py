"""One row's cells as the facts of a box."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import partial
from typing import Any, NamedTuple, TypeVar

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import Cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import needs_meter
from dealer_assist.game.wagers import CHOSEN_WAGERS, FIXED_WAGERS, SIDE_WAGERS, Wager
from dealer_assist.sheets.columns import STAKES, Cells
from dealer_assist.sheets.findings import Place, SheetFindings, wanted_layout, with_alphabet
from dealer_assist.sheets.values import words
from dealer_assist.sheets.values.amounts import AmountReader
from dealer_assist.sheets.values.cards import HandReader
from dealer_assist.sheets.values.times import HOUR_24, TimeReader, When
from dealer_assist.sheets.vocabulary import (
    Word,
)
from dealer_assist.text import _

_Value = TypeVar("_Value")
_PLAY = (*STAKES, "decision", "cards", "exchange", "discards", "first_cards", "paid")


class SheetRow(NamedTuple):
    place: Place
    label: str
    box: Box | None
    """None if nobody played it, or a cell that it needs could not be read."""
    dealer: Cards | None
    """None if the cell could not be read."""
    paid: int | None
    when: When | None
    day: date | None
    """From a column of gaming days, or the date of a time such as 24:06."""
    exported_net: int | None
    exported_from: str
    """The table's name, if the row comes from an export."""


class RowReader:
    def __init__(
        self,
        rules: Rules,
        amounts: AmountReader,
        times: TimeReader,
        cards: HandReader,
        findings: SheetFindings,
    ) -> None:
        self._amounts, self._times, self._findings = amounts, times, findings
        self._rules, self._cards = rules, cards.read

    def read(self, place: Place, cells: Cells) -> SheetRow:
        self._place, self._cells, self._sound = place, cells, True
        exported, box = bool(cells["rule_set"]), None
        if not any(map(str.isdigit, cells["box"])) and words.is_nothing(cells["ante"]):
            self._fault(_("This row has neither a box nor an Ante."))
            self._findings.note(wanted_layout())
        elif all(words.is_unplayed(cells[column]) for column in _PLAY) and (
            # As a decision, "closed" is a bet.
            cells["ante"] == cells["decision"] or not words.is_decision(cells["decision"])
        ):
            self._findings.warn_of_row(place, _("Left out: nobody played the box."))
        else:
            box = self._box()
        dealer = self._read("dealer", self._cards) if cells["dealer"] else ()
        paid = self._optional("paid", self._amounts.read)
        when = self._read("time", partial(self._times.read, cells["date"], exported=exported))
        day = self._day() if cells["day"] and not exported else None
        if isinstance(when, datetime) and HOUR_24.search(f"{cells['date']} {cells['time']}"):
            day = day or when.date() - timedelta(1)
        net, table = None, ""
        if exported:
            table = words.read_name(cells["table"])
            with suppress(Refusal):
                net = self._amounts.read(cells["net"])
        return SheetRow(place, cells["round"], box, dealer, paid, when, day, net, table)

    def _day(self) -> date | None:
        """A weekday or a day's number is no date, but no fault either."""
        if len(text := self._cells["day"]) > 4 and sum(map(str.isdigit, text)) > 2:
            return self._read("day", self._times.read_day)
        self._findings.warn_of_row(self._place, _("The day is ignored, as it is not a date."))
        return None

    def _box(self) -> Box | None:
        number = self._needed("box", words.read_count)
        stakes: dict[str, Any] = {}
        for wager in CHOSEN_WAGERS:
            read = self._optional if wager in SIDE_WAGERS else self._needed
            stakes[wager] = read(wager, self._amounts.read) or 0
        for wager in FIXED_WAGERS:
            stakes[wager] = self._optional(wager, partial(self._fixed_stake, wager)) or 0
        meter = self._optional("meter", self._amounts.read)
        blind = self._optional("blind", words.read_yes)
        exchange = self._optional("exchange", words.read_count)
        written = self._read("decision", words.read_decision)
        unwritten = words.unwritten_hand(self._cells["cards"])
        shown = None if unwritten else self._read("cards", self._cards)
        discards = self._optional("discards", self._cards)
        first_cards = self._optional("first_cards", self._cards)
        reshuffled = self._optional("reshuffled", words.read_yes)
        if number is None or written is None or not self._sound:
            return None
        blind = blind or written.blind
        exchange = self._exchange(exchange, written.bought, discards)
        if first_cards and not exchange:
            if shown and set(shown) != set(first_cards):
                self._fault(_("The first cards differ from the cards, but none were exchanged."))
            shown, first_cards = None if unwritten else shown or first_cards, None
        decision = written.decision
        if decision is None and not written.void:
            if blind or self._rules.forces_bet(exchange):
                decision = Decision.BET
            else:
                cause = (
                    _("{column} is missing after an exchange: write {bet}, {fold} or {void}.")
                    if written.bought
                    else _("{column} is missing: write {bet}, {fold} or {void}.")
                )
                self._fault(cause.format(column=self._name("decision"), **words.decision_words()))
        box = Box(
            number,
            **stakes,
            player=words.read_name(self._cells["player"]),
            blind=blind,
            exchange=exchange,
            decision=decision,
            void=written.void,
            shown=shown or None,
            mucked=unwritten is Word.MUCKED,
            lost=unwritten is Word.LOST and not written.void,
            discards=discards or None,
            reshuffled=bool(reshuffled and exchange),
            first_cards=first_cards or None,
        )
        if meter is not None and needs_meter(self._rules, box):
            box = box._replace(meter=meter)
        elif meter:
            unused = _("The meter is ignored, as the box won no share of the jackpot.")
            self._findings.warn_of_row(self._place, unused)
        return box if self._sound else None

    def _fixed_stake(self, wager: Wager, text: str) -> int:
        """A clerk may write the stake itself in place of yes."""
        stake = self._rules.fixed_stakes.get(wager, 0)
        try:
            return stake * words.read_yes(text)
        except Refusal:
            if not any(map(str.isdigit, text)):
                raise
            return self._amounts.read(text)

    def _exchange(self, stated: int | None, bought: int | None, discards: Cards | None) -> int:
        """`bought` is from a decision such as "buy 2", or -1 if it gave no number."""
        if bought is not None and bought >= 0:
            if stated not in (None, bought):
                cause = _("The decision buys {bought}, but the exchange column has {stated}.")
                self._fault(cause.format(bought=bought, stated=stated))
            stated = bought
        if not stated and (discards or bought == -1):
            self._fault(_("Cards were exchanged, so the exchange column must say how many."))
        return stated or 0

    def _needed(self, column: str, read: Callable[[str], _Value]) -> _Value | None:
        if not self._cells[column]:
            self._fault(_("{column} is missing.").format(column=self._name(column)))
            return None
        return self._read(column, read)

    def _optional(self, column: str, read: Callable[[str], _Value]) -> _Value | None:
        return None if words.is_nothing(self._cells[column]) else self._read(column, read)

    def _read(self, column: str, read: Callable[[str], _Value]) -> _Value | None:
        try:
            return read(self._cells[column])
        except Refusal as refusal:
            # Some Russian letters are good ranks, so the reader of cards names any that is not.
            text = "" if refusal.code == "not_a_card" else self._cells[column]
            self._fault(with_alphabet(f"{self._name(column)}: {refusal}", text))
            return None

    def _name(self, column: str) -> str:
        return self._findings.column_name(self._place, column)

    def _fault(self, cause: str) -> None:
        self._sound = False
        self._findings.fault(self._place, cause)
