"""What a shift, a day or any period came to. Results are from the house's side."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from functools import partial
from typing import NamedTuple

from dealer_assist.game.cards import Cards, cards_label, parse_cards
from dealer_assist.game.ranking import Hand
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.checkpoint import DeskPlace, checkpoint_of
from dealer_assist.integrity.witnesses import Witnesses
from dealer_assist.journal.index import Flag
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.day_totals import large_wins
from dealer_assist.queries.records import Records
from dealer_assist.queries.round_sums import RoundSums, round_sums
from dealer_assist.queries.rounds import rounds_in_no_shift
from dealer_assist.queries.shifts import Shift, shifts_of
from dealer_assist.queries.slips import SlipUse, slips_of
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.queries.totals import ChartPoint, Totals
from dealer_assist.statements.adjustments import Adjustments, adjustments_posted
from dealer_assist.statements.checked import CHECKED, CheckedRecords
from dealer_assist.statements.chips import add_shifts, add_span, counted_shifts
from dealer_assist.statements.closed import add_totals, closing_remarks
from dealer_assist.statements.days import (
    Days,
    add_adjustments_of,
    chosen_days,
    one_day,
    totals_remarks,
)
from dealer_assist.statements.flags import flag_labels
from dealer_assist.statements.gaps import add_gaps, noted_gaps
from dealer_assist.statements.heading import Heading, house_side
from dealer_assist.statements.local_time import local_day, local_stamp
from dealer_assist.statements.scope import ReportScope
from dealer_assist.statements.slips import ListedSlip, large_gap_remarks, listed_slip
from dealer_assist.statements.to_date import EarlierDays, ToDate, add_earlier_days, to_date
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.dates import recent_moment_text, time_text
from dealer_assist.text.phrases import hand_place

_ADDED_UP = 0.6
_CHART_LABELS = 6
_DAYS_WITH_TIMES = 7
_MARKED = (
    *(Flag.ENTERED_LATER, Flag.VOID, Flag.CORRECTED, Flag.PAID_DIFFERENTLY),
    *(Flag.LATE_EDIT, Flag.CAMERA_OVERRIDDEN, Flag.OUTSIDE_LIMITS, Flag.SHORT_DECK),
    *(Flag.LARGE_WIN, Flag.JACKPOT_WIN, Flag.DISPUTED, Flag.DISPUTE_WITHDRAWN),
    *(Flag.CARDS_NOT_RECORDED, Flag.UNFINISHED),
)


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
    """Rounds that were entered later come last, under no name."""
    by_day: dict[str, Totals]
    running: list[ChartPoint]
    running_labels: list[tuple[float, str]]
    large_wins: list[LargeWin]
    unfinished: list[str]
    gaps: list[list[str]]
    shifts: list[Shift]
    all_shifts: Shift | None
    slips: list[ListedSlip]
    listings: list[Listing]
    remarks: tuple[str, ...]
    signed_heads: tuple[SignedHead, ...]
    has_sealed_totals: bool
    to_date: ToDate | None

    @property
    def after_adjustments(self) -> int:
        return self.totals.paid - self.adjustments.to_players + self.adjustments.from_players


@dataclass(frozen=True, slots=True)
class ResultsSubject:
    title: str
    period: str
    span_ms: range
    every_round: bool
    shifts: list[Shift]
    """Those that have counts."""
    remarks: tuple[str, ...]
    shift: Shift | None = None
    signed_heads: tuple[SignedHead, ...] = ()
    days: Days | None = None
    earlier: EarlierDays | None = None
    slips: tuple[SlipUse, ...] = ()


def day_scope(
    scope: ReportScope, table: str | None, day: date | None, every_round: bool
) -> ResultsSubject:
    days = one_day(scope, table, day)
    subject = _days_scope(scope, _("Day report"), table, days, every_round)
    return replace(subject, earlier=add_earlier_days(scope, days.first))


def period_scope(
    scope: ReportScope, table: str | None, first: date | None, last: date | None, every_round: bool
) -> ResultsSubject:
    days = chosen_days(scope, table, first, last, with_cases=True)
    return _days_scope(scope, _("Period report"), table, days, every_round)


def _days_scope(
    scope: ReportScope, title: str, name: str | None, days: Days, every_round: bool
) -> ResultsSubject:
    shifts = add_totals(scope, name, days, every_round=every_round)
    add_adjustments_of(scope, days)
    calendar, remarks = scope.house.calendar, totals_remarks(scope, name, days)
    add_gaps(scope, span_ms := days.span_ms(calendar))
    return ResultsSubject(
        title, days.text(calendar), span_ms, every_round, shifts, remarks, days=days
    )


def shift_scope(scope: ReportScope, name: str | None, number: int | None) -> ResultsSubject:
    """With no number, the table's latest shift."""
    table, shift = _find_shift(scope.records, name, number)
    span, stamp = add_span(scope, shift), partial(local_stamp, scope.house.calendar)
    span_ms, ends_ms = span.span_ms, span.span_ms.stop - 1
    scope.tables = [journal for journal in scope.records.tables if journal.id in span.journals]
    scope.add_rounds(TableRounds.of_shift(table, shift.number))
    scope.add_adjustments(filter(span.holds, scope.cases.adjustments()))
    add_gaps(scope, span_ms)
    late = rounds_in_no_shift(table, span_ms)
    scope.parts[table].other_rounds.update(late)
    until = stamp(shift.closed_ms) if shift.closed_ms else _("now (still open)")
    if not shift.closed_ms and ends_ms < scope.now_ms:
        until = _("{moment} (never closed)").format(moment=stamp(ends_ms))
    return ResultsSubject(
        _("Shift {number}").format(number=shift.number),
        _("{begins} to {ends}").format(begins=stamp(shift.opened_ms), ends=until),
        span_ms,
        every_round=True,
        shifts=add_shifts(scope, table, [shift]),
        remarks=(_not_counted(len(late)),) if late else (),
        shift=shift,
        slips=tuple(use for use in slips_of(table) if use.seq in shift.entries),
        signed_heads=_signed_heads(scope, table, shift),
    )


def results_statement(checked: CheckedRecords, subject: ResultsSubject) -> ResultsStatement:
    totals = checked.totals(checked.stage(CHECKED, _ADDED_UP))
    tables = checked.tables.values()
    by_day = totals.by(lambda group: group.day)
    by_dealer = totals.by(lambda group: group.dealer and checked.name_of(group.dealer))
    unfinished = [
        _("{table}, round {round}, begun {moment} by {name}").format(
            table=sums.table,
            round=sums.round,
            moment=checked.stamp(sums.began_ms),
            name=checked.name_of(sums.dealt_by),
        )
        for sums in totals.unfinished
    ]
    counted = counted_shifts(subject.shifts)
    remarks = [_staff(checked, subject.shift)] if subject.shift else []
    remarks += closing_remarks(checked, subject.days) if subject.days else []
    remarks += large_gap_remarks(checked, subject.shifts)
    return ResultsStatement(
        heading=checked.heading(subject.title, subject.period, house_side(), subject.span_ms),
        totals=totals.whole,
        adjustments=adjustments_posted(checked),
        by_table={table.name: Totals() for table in tables} | totals.by(lambda group: group.table),
        by_dealer=dict(sorted(by_dealer.items(), key=lambda item: not item[0])),
        by_day=by_day,
        running=totals.running,
        running_labels=_chart_labels(checked, totals.running, len(by_day)),
        large_wins=[win for part in checked.open_rounds for win in _large_wins(checked, part)],
        unfinished=unfinished,
        gaps=noted_gaps(checked),
        shifts=subject.shifts,
        all_shifts=counted if counted.number > 1 else None,
        slips=[listed_slip(checked, use) for use in subject.slips],
        listings=_listings(checked, len(by_day)) if subject.every_round else [],
        remarks=(*remarks, *subject.remarks),
        signed_heads=subject.signed_heads,
        has_sealed_totals=bool(checked.sealed),
        to_date=subject.earlier and to_date(checked, subject.earlier, totals.whole, subject.shifts),
    )


def _chart_labels(
    checked: CheckedRecords, running: list[ChartPoint], days: int
) -> list[tuple[float, str]]:
    def label(at_ms: int) -> str:
        if days > _DAYS_WITH_TIMES:
            return local_day(checked.calendar, at_ms)
        return checked.time(at_ms, time_text if days == 1 else recent_moment_text)

    places = {(len(running) - 1) * n // _CHART_LABELS for n in range(_CHART_LABELS + 1)}
    points = [running[place] for place in sorted(places)] if running else []
    return [(point.rounds, label(point.at_ms)) for point in points]


def _large_wins(checked: CheckedRecords, rounds: TableRounds) -> Iterator[LargeWin]:
    own = (day.totals for day in checked.sealed if day.totals.journal == rounds.journal.id)
    for box in sorted([*large_wins(rounds), *(win for day in own for win in day.large_wins)]):
        held = _("not shown")
        if box.hand:
            held = f"{Hand(box.hand).label}: {cards_label(parse_cards(box.cards))}"
        when = checked.stamp(box.began_ms)
        where = hand_place(rounds.journal.name, box.round, box.box)
        yield LargeWin(when, where, box.player, held, box.computed, box.paid)


def _listings(checked: CheckedRecords, days: int) -> list[Listing]:
    count = sum(part.count for part in checked.rounds)
    progress, done = checked.stage(_ADDED_UP, 1), 0
    disputed = {(d.hand.journal, d.hand.round) for d in checked.disputes.values()}
    show_time = partial(time_text, seconds=True) if days <= 1 else recent_moment_text

    def listed(rounds: TableRounds) -> Iterator[ListedRound]:
        nonlocal done
        for sums in round_sums(rounds):
            if not done % 50:
                progress(done, count)
            done += 1
            yield ListedRound(
                sums,
                checked.time(sums.began_ms, show_time),
                checked.name_of(sums.dealt_by) if sums.dealt_by else "—",
                _dealer_cards(parse_cards(sums.dealer_cards)),
                _marks(sums, (rounds.journal.id, sums.round) in disputed),
            )

    return [Listing(part.journal.name, listed(part)) for part in checked.rounds if part.count]


def _dealer_cards(cards: Cards) -> str:
    if len(cards) == 1:
        return _("{card} (rest not shown)").format(card=cards_label(cards))
    return cards_label(cards) or _("not shown")


def _marks(sums: RoundSums, has_dispute: bool) -> str:
    flags = sums.flags | Flag.DISPUTED if has_dispute else sums.flags
    marks = []
    if flags:
        labels = flag_labels() | {Flag.VOID: _("Void round") if sums.is_void else _("Void box")}
        marks = [labels[flag].lower() for flag in _MARKED if flags & flag]
    return ", ".join(marks if sums.is_finished else [_("unfinished"), *marks])


def _find_shift(records: Records, table: str | None, number: int | None) -> tuple[Journal, Shift]:
    latest = records.table_of_round(0, table)
    journals = records.tables_named(table or latest.name)
    found = [(journal, shift) for journal in journals for shift in shifts_of(journal)]
    wanted = [pair for pair in found if number in (None, pair[1].number)]
    if not wanted:
        numbers = [shift.number for _journal, shift in found] or [0]
        text = _("There is no shift {shift}: {table} has shifts {first} to {last}.")
        if not found and number is None:
            text = _("There is no shift: {table} has no shifts yet.")
        elif not found:
            text = _("There is no shift {shift}: {table} has no shifts yet.")
        text = text.format(shift=number, table=latest.name, first=min(numbers), last=max(numbers))
        raise Refusal("no_such_shift", text)
    return wanted[-1]


def _signed_heads(scope: ReportScope, table: Journal, shift: Shift) -> tuple[SignedHead, ...]:
    """The table's at the close, and the desk's as it is now, since no table's covers a ruling."""
    records = scope.records
    # The seal that covers the close, or a later correction of its counts, is the entry after it.
    upto_seq = shift.entries[-1] + 1 if shift.closed_ms else None
    wanted: list[tuple[Journal, int | None, DeskPlace | None]] = [(table, upto_seq, None)]
    is_beside = table.id in Witnesses(records.journals, records.own).home
    desks = (own for own in records.own if own.is_desk)
    wanted += [(desk, None, DeskPlace.BESIDE if is_beside else DeskPlace.APART) for desk in desks]
    heads = []
    for journal, upto_seq, place in wanted:
        of = _("{journal}: disputes and rulings") if place else _("{journal}: the play")
        try:
            checkpoint = checkpoint_of(journal, upto_seq)._replace(place=place)
            heads.append(SignedHead(of.format(journal=journal.title), checkpoint.text))
        except Refusal as refusal:
            text = _("No checkpoint can be given for {journal}. {cause}")
            scope.omissions.append(text.format(journal=journal.title, cause=refusal))
    return tuple(heads)


def _staff(checked: CheckedRecords, shift: Shift) -> str:
    text, closer = _("Opened on gaming day {day} by {opener}."), ""
    if shift.closed_ms:
        text = _("Opened on gaming day {day} by {opener}, closed by {closer}.")
        closer = checked.name_of(shift.closed_by)
    return text.format(day=shift.day, opener=checked.name_of(shift.opened_by), closer=closer)


def _not_counted(count: int) -> str:
    return ngettext(
        "Not counted here: {count} round entered later with a time in this shift. "
        "A hand sheet names no shift, so see the day report.",
        "Not counted here: {count} rounds entered later with a time in this shift. "
        "A hand sheet names no shift, so see the day report.",
        count,
    ).format(count=count_text(count))
