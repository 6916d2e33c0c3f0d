"""A settled sheet, for programs and for people."""

import heapq
import json
import textwrap
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

from dealer_assist.game.cards import cards_label
from dealer_assist.game.explanation import describe, explain
from dealer_assist.game.ranking import qualifies
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import Settlement, settle
from dealer_assist.game.wagers import WAGERS
from dealer_assist.rule_files import rules_name
from dealer_assist.sheets.findings import Place
from dealer_assist.sheets.reading import Sheet
from dealer_assist.sheets.rounds import SheetBox, SheetRound
from dealer_assist.sheets.vocabulary import (
    Word,
    written_word,
)
from dealer_assist.text import _, pgettext
from dealer_assist.text.dates import time_text
from dealer_assist.text.phrases import boxes_text, rounds_text

_WIDTH = 78
_INDENT = " " * 9


def json_lines(sheet: Sheet) -> Iterator[str]:
    """One a box, in the sheet's order even where its rounds are interleaved."""
    plain = lru_cache(maxsize=4096)(sheet.rules.currency.plain)
    waiting: list[tuple[Place, str]] = []
    for sheet_round in sheet.rounds:
        while waiting and waiting[0][0] < sheet_round.place:
            yield heapq.heappop(waiting)[1]
        for place, box, _paid in sheet_round.boxes:
            result = settle(sheet.rules, box, sheet_round.dealer)
            fields: dict[str, object] = {
                "round": sheet_round.label,
                "box": box.number,
                "outcome": result.outcome,
                "hand": result.hand,
                "dealer_hand": result.dealer_hand,
                **{str(wager): plain(result.amount(wager)) for wager in WAGERS},
                "net": plain(result.net),
            }
            heapq.heappush(waiting, (place, json.dumps(fields)))
    yield from (line for _place, line in sorted(waiting))


def explained_lines(sheet: Sheet) -> Iterator[str]:
    rules = sheet.rules
    totals: Counter[str] = Counter()
    terms = _("Rules: {rules}. Amounts are in {currency}, from the player's side.")
    mark = _("TRAINING") + ". " if sheet.training else ""
    yield mark + terms.format(rules=rules_name(rules.name), currency=rules.currency.code)
    for sheet_round in sheet.rounds:
        yield from ("", _round_heading(sheet_round))
        for item in sheet_round.boxes:
            result = settle(rules, item.box, sheet_round.dealer)
            yield from _box_lines(rules, sheet_round, item, result)
            difference = 0 if item.paid is None else item.paid - result.net
            totals["boxes"] += 1
            totals["overpaid" if difference > 0 else "underpaid"] += abs(difference)
            for line in result.lines:
                totals[line.wager] += line.amount
    yield from _total_lines(rules, len(sheet.rounds), totals)


def _round_heading(sheet_round: SheetRound) -> str:
    cards, when = sheet_round.dealer_cards, sheet_round.when
    if sheet_round.dealer:
        dealer = (
            _("dealer {cards}, {hand}: qualifies")
            if qualifies(cards)
            else _("dealer {cards}, {hand}: no game")
        ).format(cards=cards_label(cards), hand=describe(cards))
    else:
        dealer = _("the dealer did not open")
    name = _("Round {number}").format(number=sheet_round.label)
    if isinstance(when, datetime):
        name = _("Round {round} at {time}").format(round=sheet_round.label, time=time_text(when))
    return f"{name} · {dealer}"


def _box_lines(
    rules: Rules, sheet_round: SheetRound, item: SheetBox, result: Settlement
) -> Iterator[str]:
    box, money = item.box, rules.currency
    unwritten = written_word(Word.MUCKED if box.mucked else Word.NOT_SHOWN)
    unwritten = pgettext("cards", "not recorded") if box.lost else unwritten
    cards = cards_label(box.cards) if box.cards else unwritten
    who = ", ".join(filter(None, (box.player, written_word(Word.BLIND) if box.blind else "")))
    name = _("Box {box}").format(box=box.number)
    left = f"  {name}  {cards:<20} {result.outcome.label:<9} {who}"
    yield f"{left:<{_WIDTH - 14}} {money.column(result.net, signed=True):>13}"
    text = explain(rules, box, sheet_round.dealer)
    if item.paid is not None and item.paid != result.net:
        fault = (
            _("Really paid {paid}: {amount} too much.")
            if item.paid > result.net
            else _("Really paid {paid}: {amount} too little.")
        )
        gap = money.text(abs(item.paid - result.net))
        text += " " + fault.format(paid=money.text(item.paid, signed=True), amount=gap)
    yield textwrap.fill(text, _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT)


def _total_lines(rules: Rules, rounds: int, totals: Counter[str]) -> Iterator[str]:
    def line(name: str, amount: int, *, signed: bool = True) -> str:
        return f"  {name} " + rules.currency.column(amount, signed=signed).rjust(29 - len(name))

    net, boxes = sum(totals[wager] for wager in WAGERS), totals["boxes"]
    yield ""
    yield _("Totals for {rounds}, {boxes}").format(
        rounds=rounds_text(rounds),
        boxes=boxes_text(boxes),
    )
    yield from (line(wager.label, totals[wager]) for wager in rules.wagers)
    yield line(_("Players' net"), net)
    yield line(_("House result"), -net)
    wrong = {_("Overpaid"): totals["overpaid"], _("Underpaid"): totals["underpaid"]}
    yield from (line(name, amount, signed=False) for name, amount in wrong.items() if amount)
