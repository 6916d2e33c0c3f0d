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
from dealer_assist.sheets.findings import Place
from dealer_assist.sheets.reading import Sheet
from dealer_assist.sheets.rounds import SheetBox, SheetRound
from dealer_assist.text import _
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
    mark = "TRAINING. " if sheet.training else ""
    currency = rules.currency.code
    yield f"{mark}Rules: {rules.name}. Amounts are in {currency}, from the player's side."
    for sheet_round in sheet.rounds:
        yield from ("", _round_heading(sheet_round))
        for item in sheet_round.boxes:
            result = settle(rules, item.box, sheet_round.dealer)
            yield from _box_lines(rules, sheet_round, item, result)
            difference = 0 if item.paid is None else item.paid - result.net
            totals["boxes"] += 1
            totals["Overpaid" if difference > 0 else "Underpaid"] += abs(difference)
            for line in result.lines:
                totals[line.wager] += line.amount
    yield from _total_lines(rules, len(sheet.rounds), totals)


def _round_heading(sheet_round: SheetRound) -> str:
    cards, when = sheet_round.dealer_cards, sheet_round.when
    if sheet_round.dealer:
        game = "qualifies" if qualifies(cards) else "no game"
        dealer = f"dealer {cards_label(cards)}, {describe(cards)}: {game}"
    else:
        dealer = "the dealer did not open"
    time = f" at {time_text(when)}" if isinstance(when, datetime) else ""
    return f"Round {sheet_round.label}{time} · {dealer}"


def _box_lines(
    rules: Rules, sheet_round: SheetRound, item: SheetBox, result: Settlement
) -> Iterator[str]:
    box, money = item.box, rules.currency
    unwritten = _("not recorded") if box.lost else "mucked" if box.mucked else "not shown"
    cards = cards_label(box.cards) if box.cards else unwritten
    who = ", ".join(filter(None, (box.player, "blind" if box.blind else "")))
    left = f"  Box {box.number}  {cards:<20} {result.outcome.label:<9} {who}"
    yield f"{left:<{_WIDTH - 14}} {money.column(result.net, signed=True):>13}"
    text = explain(rules, box, sheet_round.dealer)
    if item.paid is not None and item.paid != result.net:
        fault = "too much" if item.paid > result.net else "too little"
        gap = money.text(abs(item.paid - result.net))
        text += f" Really paid {money.text(item.paid, signed=True)}: {gap} {fault}."
    yield textwrap.fill(text, _WIDTH, initial_indent=_INDENT, subsequent_indent=_INDENT)


def _total_lines(rules: Rules, rounds: int, totals: Counter[str]) -> Iterator[str]:
    def line(name: str, amount: int, *, signed: bool = True) -> str:
        return f"  {name:<14}{rules.currency.column(amount, signed=signed):>16}"

    net, boxes = sum(totals[wager] for wager in WAGERS), totals["boxes"]
    yield ""
    yield _("Totals for {rounds}, {boxes}").format(
        rounds=rounds_text(rounds),
        boxes=boxes_text(boxes),
    )
    yield from (line(wager.label, totals[wager]) for wager in rules.wagers)
    yield line("Players' net", net)
    yield line("House result", -net)
    yield from (line(n, totals[n], signed=False) for n in ("Overpaid", "Underpaid") if totals[n])
