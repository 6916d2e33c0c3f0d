"""The rows that share a label, checked and put together as one round."""

from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from dealer_assist.game.box import Box, Decision
from dealer_assist.game.cards import HAND_SIZE, Cards, cards_label
from dealer_assist.game.deck import DEALERS_HAND, cards_left, check_count
from dealer_assist.game.facts import problems, surplus_open_boxes
from dealer_assist.game.ranking import qualifies
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import settle
from dealer_assist.sheets.boxes import SheetRow
from dealer_assist.sheets.findings import Place, SheetFindings, wanted_layout
from dealer_assist.sheets.values.times import When
from dealer_assist.sheets.vocabulary import (
    written_heading,
)
from dealer_assist.text import _, ngettext

_LONGEST_ROUND = timedelta(hours=1)


class SheetBox(NamedTuple):
    place: Place
    box: Box
    paid: int | None


class SheetRound(NamedTuple):
    label: str
    boxes: tuple[SheetBox, ...]
    """In the sheet's order."""
    dealer_cards: Cards
    """Five, up card last; or, where nobody bet, as many as were seen."""
    when: When | None
    day: date | None
    """From a column of gaming days."""
    exported_from: str

    @property
    def place(self) -> Place:
        return self.boxes[0].place

    @property
    def dealer(self) -> Cards | None:
        return self.dealer_cards if len(self.dealer_cards) == HAND_SIZE else None


def assemble(rows: Sequence[SheetRow], rules: Rules, findings: SheetFindings) -> SheetRound:
    """The result means nothing if `findings` gains a fault."""
    by_number: dict[int, SheetRow] = {}
    for row in rows:
        if row.box and (first := by_number.setdefault(row.box.number, row)) is not row:
            cause = _("Box {box} is in round {round} twice: see {place}.")
            findings.fault(
                row.place,
                cause.format(box=row.box.number, round=row.label, place=first.place.lower),
            )
    boxes = [row.box for row in by_number.values() if row.box]
    ran_out = cards_left(boxes) < 0 and not any(box.reshuffled for box in boxes)
    boxes = _with_reshuffle(boxes, rows) if ran_out else boxes
    dealer = _dealer(rows, _dealer_counts(boxes), findings)
    impossible = set()
    for number, refusal in problems(rules, boxes, dealer or ()) if boxes else ():
        impossible.add(number)
        findings.fault(by_number.get(number or 0, rows[0]).place, refusal.message)
    sheet_round = SheetRound(
        rows[0].label,
        tuple(SheetBox(by_number[b.number].place, b, by_number[b.number].paid) for b in boxes),
        dealer or (),
        _began(rows, findings),
        rows[0].day,
        rows[0].exported_from,
    )
    for box in boxes:
        if dealer is not None and box.number not in impossible:
            _check_result(by_number[box.number], box, sheet_round.dealer, rules, findings)
    for box in surplus_open_boxes(rules, boxes):
        cause = (
            ngettext(
                "{player} has more than {most} open box: box {box} should have been blind.",
                "{player} has more than {most} open boxes: box {box} should have been blind.",
                rules.open_boxes or 0,
            )
            if rules.blind_boxes
            else _("{player} has more boxes than the rules allow ({most}): box {box} is too many.")
        )
        cause = cause.format(player=box.player, most=rules.open_boxes, box=box.number)
        findings.warn(by_number[box.number].place, cause)
    if ran_out:
        cause = _("More cards were exchanged than the deck had left, which takes a reshuffle.")
        findings.warn(rows[0].place, cause)
    return sheet_round


def _with_reshuffle(boxes: list[Box], rows: Sequence[SheetRow]) -> list[Box]:
    """Once the deck has run out, a discard may come back, but only as another box's draw."""
    discarder = {card: box.number for box in boxes for card in box.discards or ()}
    reshuffled = set()
    for box in boxes:
        again = [discarder[card] for card in box.shown or () if card in discarder]
        if len(again) > box.exchange or box.number in again:
            return boxes
        reshuffled.update(again)
    discarded_twice = len(discarder) < sum(len(box.discards or ()) for box in boxes)
    if discarded_twice or any(card in discarder for row in rows for card in row.dealer or ()):
        return boxes
    return [box._replace(reshuffled=box.number in reshuffled) for box in boxes]


def _dealer_counts(boxes: list[Box]) -> range:
    """How few cards the dealer may have shown: the up card if all fold, any in a void round."""
    if all(box.void for box in boxes):
        return range(1, HAND_SIZE)
    anyone_bet = any(box.decision is Decision.BET and not box.void for box in boxes)
    return range(0) if anyone_bet else range(1, 2)


def _dealer(rows: Sequence[SheetRow], short_counts: range, findings: SheetFindings) -> Cards | None:
    """None if they are at fault, which then need not be said again for each box."""
    sound = all(row.dealer is not None for row in rows)
    first: SheetRow | None = None
    for row in rows:
        if not row.dealer or (first and row.dealer == first.dealer):
            continue
        try:
            wanted = len(row.dealer) if len(row.dealer) in short_counts else HAND_SIZE
            check_count(row.dealer, wanted, DEALERS_HAND)
            if first and first.dealer and set(first.dealer) != set(row.dealer):
                cause = _(
                    "The dealer's cards differ from {cards} in {place}, "
                    "which is also round {round}."
                ).format(
                    cards=cards_label(first.dealer), place=first.place.lower, round=first.label
                )
                raise Refusal("two_dealers", cause)
            first = first or row
        except Refusal as refusal:
            findings.fault(row.place, refusal.message)
            sound = False
    return (first.dealer if first else ()) if sound else None


def _began(rows: Sequence[SheetRow], findings: SheetFindings) -> When | None:
    """The earliest of the fullest times given, since each box may have its own."""
    timed = [(row.when, row) for row in rows if row.when is not None]
    if not timed:
        return None
    began, first = max(timed, key=lambda pair: isinstance(pair[0], datetime))
    for when, row in timed:
        if when == began or (gap := _gap(began, when)) is None:
            continue
        if abs(gap) > _LONGEST_ROUND:
            cause = _("Its time is far from that of {place}, also round {round}.")
            findings.fault(row.place, cause.format(place=first.place.lower, round=first.label))
        elif gap < timedelta():
            began = when
    return began


def _gap(one: When, other: When) -> timedelta | None:
    """None if they are written too differently to compare."""
    if type(one) is not type(other):
        return None
    if isinstance(one, datetime) and isinstance(other, datetime) and one.date() == other.date():
        # One date may stand over both sides of midnight.
        one, other = (one, other) if one.tzinfo or other.tzinfo else (one.time(), other.time())
    if isinstance(one, time) and isinstance(other, time):
        minutes = (other.hour - one.hour) * 60 + other.minute - one.minute
        return timedelta(minutes=(minutes + 720) % 1440 - 720, seconds=other.second - one.second)
    if isinstance(one, datetime) and isinstance(other, datetime):
        return other - one if (one.tzinfo is None) == (other.tzinfo is None) else None
    return timedelta(days=1)


def _check_result(
    row: SheetRow, box: Box, dealer: Cards | None, rules: Rules, findings: SheetFindings
) -> None:
    try:
        net = settle(rules, box, dealer).net
    except Refusal as refusal:
        column = "cards" if dealer else "dealer"
        findings.fault(row.place, refusal.message)
        if refusal.code == "meter_missing":
            advice = _("Write the jackpot meter's reading in a column headed {heading}.")
            findings.note(advice.format(heading=written_heading("meter")))
        elif not findings.has_column(row.place, column):
            cause = _("The sheet has no {heading!r} column.")
            findings.note(cause.format(heading=written_heading(column)))
            findings.note(wanted_layout())
        return
    if box.lost and box.decision is Decision.FOLD:
        findings.fault(row.place, _("The cards say lost, but the box folded. Leave them empty."))
    elif box.lost and dealer and not qualifies(dealer):
        findings.fault(row.place, _("The cards say lost, but the dealer has no game."))
    if breach := rules.limits_breach(box.stakes):
        findings.warn(row.place, breach)
    if row.exported_net is not None and row.exported_net != net:
        then, now = (rules.currency.text(amount, signed=True) for amount in (row.exported_net, net))
        cause = _(
            "It was exported with a net of {then}, and settles here at {now}. If it was played "
            "under other rules, use their rule file (--rules on the command line)."
        )
        findings.warn(row.place, cause.format(then=then, now=now))
