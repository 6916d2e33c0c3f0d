"""What a shift, a day or any period came to. Results are from the house's side."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date, datetime
from functools import partial
from typing import NamedTuple

from dealer_assist.game.cards import Cards, cards_label, parse_cards
from dealer_assist.game.ranking import Hand
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.checkpoint import DeskPlace, checkpoint_of
from dealer_assist.integrity.witnesses import Witnesses
from dealer_assist.journal.events.house import JournalKind
from dealer_assist.journal.index import Flag
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.notable_boxes import large_wins
from dealer_assist.queries.round_sums import RoundSums, round_sums, rounds_in_no_shift
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.statements import scope
from dealer_assist.statements.adjustments import Adjustments, adjustments_posted
from dealer_assist.statements.chips import Shift, all_shifts, shifts_of, with_logged_play
from dealer_assist.statements.heading import HOUSE_SIDE, Heading
from dealer_assist.statements.inquiry import Inquiry, portion
from dealer_assist.statements.local_time import local_day
from dealer_assist.statements.scope import CHECKED, Days
from dealer_assist.statements.totals import ChartPoint, PeriodTotals, Totals
from dealer_assist.text import ngettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.dates import time_text

_ADDED_UP = 0.6
_CHART_LABELS = 6
_DAYS_WITH_TIMES = 7
_MARKS = {
    Flag.ENTERED_LATER: "entered later",
    Flag.VOID: "void box",
    Flag.CORRECTED: "corrected",
    Flag.PAID_DIFFERENTLY: "paid differently",
    Flag.LATE_EDIT: "late edit",
    Flag.OUTSIDE_LIMITS: "outside limits",
    Flag.SHORT_DECK: "short deck",
    Flag.LARGE_WIN: "large win",
    Flag.DISPUTED: "disputed",
}


class LargeWin(NamedTuple):
    when: str
    hand: str
    player: str
    cards: str
    computed: int
    paid: int


class ListedRound(NamedTuple):
    sums: RoundSums
    began: str
    dealer: str
    dealer_cards: str
    marks: str


class SignedHead(NamedTuple):
    of: str
    checkpoint: str


class Listing(NamedTuple):
    table: str
    rounds: Iterator[ListedRound]
    """Read from the journal as it is laid out."""


@dataclass(frozen=True, slots=True)
class ResultsStatement:
    heading: Heading
    totals: Totals
    adjustments: Adjustments
    by_table: dict[str, Totals]
    by_dealer: dict[str, Totals]
    by_day: dict[str, Totals]
    running: list[ChartPoint]
    running_labels: list[tuple[float, str]]
    large_wins: list[LargeWin]
    unfinished: list[str]
    shifts: list[Shift]
    all_shifts: Shift | None
    listings: list[Listing]
    remarks: tuple[str, ...] = ()
    signed_heads: tuple[SignedHead, ...] = ()

    @property
    def after_adjustments(self) -> int:
        return self.totals.paid - self.adjustments.to_players + self.adjustments.from_players


def day_statement(inquiry: Inquiry, table: str | None, day: date | None) -> ResultsStatement:
    days = scope.one_day(inquiry, inquiry.records.tables_named(table), day)
    return _of_days(inquiry, "Day report", table, days, every_round=True)


def period_statement(
    inquiry: Inquiry, table: str | None, first: date | None, last: date | None, every_round: bool
) -> ResultsStatement:
    days = scope.chosen_days(inquiry, inquiry.records.tables_named(table), first, last)
    return _of_days(inquiry, "Period report", table, days, every_round)


def shift_statement(inquiry: Inquiry, table: str | None, number: int | None) -> ResultsStatement:
    """With no number, the table's latest shift."""
    journal, shift = _find_shift(inquiry, table, number)
    ends_ms = shift.closed_ms or max(inquiry.now_ms, journal.head().at_ms)
    rounds = scope.rounds_of_shift(inquiry, journal, shift.number)
    adjustments = adjustments_posted(
        inquiry, [journal], lambda item: shift.opened_ms <= item.at_ms <= ends_ms
    )
    signed_heads = _signed_heads(inquiry, journal, shift)
    remarks = _shift_remarks(inquiry, journal, shift, ends_ms)
    until = inquiry.stamp(shift.closed_ms) if shift.closed_ms else "now (still open)"
    period = f"{inquiry.stamp(shift.opened_ms)} to {until}"
    statement = _statement(
        inquiry,
        _Subject(
            f"Shift {shift.number}", period, range(shift.opened_ms, ends_ms + 1), every_round=True
        ),
        [rounds],
        adjustments,
        with_logged_play(journal, [shift], inquiry.sources.of(journal)),
    )
    return replace(statement, remarks=remarks, signed_heads=signed_heads)


class _Subject(NamedTuple):
    title: str
    period: str
    span_ms: range
    every_round: bool


def _of_days(
    inquiry: Inquiry, title: str, name: str | None, days: Days, every_round: bool
) -> ResultsStatement:
    tables = inquiry.tables_named(name)
    rounds = scope.rounds_of_days(inquiry, tables, days)
    adjustments = adjustments_posted(inquiry, tables, lambda item: days.holds(item.day))
    shifts = [
        shift
        for table in tables
        for shift in with_logged_play(
            table, [s for s in shifts_of(table) if days.holds(s.day)], inquiry.sources.of(table)
        )
    ]
    span_ms = range(*inquiry.span_ms(*days))
    subject = _Subject(title, scope.days_text(inquiry, days), span_ms, every_round)
    statement = _statement(inquiry, subject, rounds, adjustments, shifts)
    remarks = inquiry.floor_remarks(name)
    if inquiry.now_ms in span_ms:
        remarks += ("The gaming day is not over: more play may follow.",)
    return replace(statement, remarks=remarks)


def _statement(
    inquiry: Inquiry,
    subject: _Subject,
    rounds: list[TableRounds],
    adjustments: Adjustments,
    shifts: list[Shift],
) -> ResultsStatement:
    totals = PeriodTotals(rounds, portion(inquiry.progress, CHECKED, _ADDED_UP))
    tables, rule_sets = [part.journal for part in rounds], scope.rule_sets(rounds)
    by_day = totals.by(lambda group: group.day)
    by_dealer = totals.by(lambda g: inquiry.name_of(g.dealer) if g.dealer else "Entered later")
    unfinished = [
        f"{sums.table}, round {sums.round}, begun {inquiry.stamp(sums.began_ms)} "
        f"by {inquiry.name_of(sums.dealt_by)}"
        for sums in totals.unfinished
    ]
    return ResultsStatement(
        heading=inquiry.heading(
            subject.title, tables, subject.period, rule_sets, HOUSE_SIDE, subject.span_ms
        ),
        totals=totals.whole,
        adjustments=adjustments,
        by_table={table.name: Totals() for table in tables} | totals.by(lambda group: group.table),
        by_dealer=by_dealer,
        by_day=by_day,
        running=totals.running,
        running_labels=_chart_labels(inquiry, totals.running, len(by_day)),
        large_wins=[win for part in rounds for win in _large_wins(inquiry, part)],
        unfinished=unfinished,
        shifts=shifts,
        all_shifts=all_shifts(shifts),
        listings=_listings(inquiry, rounds, totals.count, len(by_day))
        if subject.every_round
        else [],
    )


def _chart_labels(
    inquiry: Inquiry, running: list[ChartPoint], days: int
) -> list[tuple[float, str]]:
    def label(at_ms: int) -> str:
        if days > _DAYS_WITH_TIMES:
            return local_day(inquiry.calendar, at_ms)
        return inquiry.time(at_ms, time_text if days == 1 else _day_and_time)

    places = {(len(running) - 1) * n // _CHART_LABELS for n in range(_CHART_LABELS + 1)}
    points = [running[place] for place in sorted(places)] if running else []
    return [(point.rounds, label(point.at_ms)) for point in points]


def _day_and_time(moment: datetime) -> str:
    return f"{moment:%m-%d} {time_text(moment)}"


def _large_wins(inquiry: Inquiry, rounds: TableRounds) -> Iterator[LargeWin]:
    for box in large_wins(rounds):
        held = "not shown"
        if box.hand:
            held = f"{Hand(box.hand).label}: {cards_label(parse_cards(box.cards))}"
        when = inquiry.stamp(box.began_ms)
        where = f"{rounds.journal.name}, round {box.round}, box {box.box}"
        yield LargeWin(when, where, box.player, held, -box.computed, -box.paid)


def _listings(inquiry: Inquiry, parts: list[TableRounds], count: int, days: int) -> list[Listing]:
    progress, done = portion(inquiry.progress, _ADDED_UP, 1), 0
    disputed = {(d.hand.journal, d.hand.round) for d in inquiry.cases.disputes.values()}
    show_time = partial(time_text, seconds=True) if days <= 1 else _day_and_time

    def listed(rounds: TableRounds) -> Iterator[ListedRound]:
        nonlocal done
        for sums in round_sums(rounds):
            if not done % 50:
                progress(done, count)
            done += 1
            yield ListedRound(
                sums,
                inquiry.time(sums.began_ms, show_time),
                inquiry.name_of(sums.dealt_by) if sums.dealt_by else "—",
                _dealer_cards(parse_cards(sums.dealer_cards)),
                _marks(sums, (rounds.journal.id, sums.round) in disputed),
            )

    return [Listing(rounds.journal.name, listed(rounds)) for rounds in parts if rounds.count]


def _dealer_cards(cards: Cards) -> str:
    if len(cards) == 1:
        return f"{cards_label(cards)} (rest not shown)"
    return cards_label(cards) or "not shown"


def _marks(sums: RoundSums, has_dispute: bool) -> str:
    flags = sums.flags | Flag.DISPUTED if has_dispute else sums.flags
    words = _MARKS | {Flag.VOID: "void"} if sums.is_void else _MARKS
    marks = [word for flag, word in words.items() if flags & flag] if flags else []
    return ", ".join(marks if sums.is_finished else ["unfinished", *marks])


def _find_shift(inquiry: Inquiry, table: str | None, number: int | None) -> tuple[Journal, Shift]:
    records = inquiry.records
    latest = records.table_of_round(0, table)
    journals = records.tables_named(table or latest.name)
    found = [(journal, shift) for journal in journals for shift in shifts_of(journal)]
    wanted = [pair for pair in found if number in (None, pair[1].number)]
    if not wanted:
        numbers = [shift.number for _, shift in found]
        holds = f"shifts {min(numbers)} to {max(numbers)}" if found else "no shifts yet"
        which = "shift" if number is None else f"shift {number}"
        raise Refusal("no_such_shift", f"There is no {which}: {latest.name} has {holds}.")
    return wanted[-1]


def _signed_heads(inquiry: Inquiry, table: Journal, shift: Shift) -> tuple[SignedHead, ...]:
    """The table's at the close, and the desk's as it is now, since no table's covers a ruling."""
    records = inquiry.records
    # The seal that covers the close, or a later correction of its counts, is the entry after it.
    upto_seq = shift.entries[-1] + 1 if shift.closed_ms else None
    wanted: list[tuple[Journal, int | None, DeskPlace | None]] = [(table, upto_seq, None)]
    is_beside = table.id in Witnesses(records.journals, records.own).home
    desks = (own for own in records.own if own.identity.kind is JournalKind.DESK)
    wanted += [(desk, None, DeskPlace.BESIDE if is_beside else DeskPlace.APART) for desk in desks]
    heads = []
    for journal, upto_seq, place in wanted:
        of = f"{journal.name}: {'disputes and rulings' if place else 'the play'}"
        try:
            heads.append(
                SignedHead(of, checkpoint_of(journal, upto_seq)._replace(place=place).text)
            )
        except Refusal as refusal:
            inquiry.remark(f"No checkpoint can be given for {journal.name}. {refusal}")
    return tuple(heads)


def _shift_remarks(
    inquiry: Inquiry, journal: Journal, shift: Shift, ends_ms: int
) -> tuple[str, ...]:
    closed = f", closed by {inquiry.name_of(shift.closed_by)}" if shift.closed_ms else ""
    staff = f"Opened on gaming day {shift.day} by {inquiry.name_of(shift.opened_by)}{closed}."
    if late := rounds_in_no_shift(journal, range(shift.opened_ms, ends_ms + 1)):
        inquiry.sources.of(journal).rounds.update(late)
        return staff, ngettext(
            "Not counted here: {count} round entered later with a time in this shift. "
            "A hand sheet names no shift, so see the day report.",
            "Not counted here: {count} rounds entered later with a time in this shift. "
            "A hand sheet names no shift, so see the day report.",
            len(late),
        ).format(count=count_text(len(late)))
    return (staff,)
