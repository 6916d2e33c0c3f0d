"""Working out the totals that closing a day seals. Whoever asks must have checked its rounds."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from datetime import date
from math import ceil

from dealer_assist.journal.events.closing import (
    ChartStep,
    DealerTotals,
    LargeWinBox,
    ShiftTotals,
    Stint,
    TableTotals,
)
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.cases import Adjustment
from dealer_assist.queries.round_sums import RoundSums, round_sums, shift_sums
from dealer_assist.queries.shifts import Shift
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.queries.totals import DealingTimer, SealedDay, Totals

_CHART_STEPS = 24


def table_totals(
    table: Journal, days: Sequence[str], shifts: Sequence[Shift], adjustments: Sequence[Adjustment]
) -> Iterator[SealedDay]:
    """For each of the days on which the table has anything. `shifts` are all of its own."""
    numbers = [shift.number for shift in shifts if shift.day in days]
    sums = shift_sums(table, min(numbers), max(numbers)) if numbers else []
    logged, posted = {each.shift: each.paid for each in sums}, posted_by_day(adjustments)
    for day in days:
        rounds = TableRounds.of_days(table, date.fromisoformat(day), date.fromisoformat(day))
        played = [each for each in round_sums(rounds, by_time=True) if each.is_finished]
        opened = [_shift(s, logged.get(s.number, 0)) for s in shifts if s.day == day]
        moved = posted.get(day, {}).get(table.id)
        if played or opened or moved:
            totals = TableTotals(
                table.id,
                _by_dealer(played),
                tuple(opened),
                *moved or (0, 0),
                tuple(large_wins(rounds)),
                _chart(played),
                _stint(played),
                tuple(rounds.rule_sets(finished=True)),
            )
            yield SealedDay(table.name, day, totals)


def posted_by_day(adjustments: Sequence[Adjustment]) -> dict[str, dict[str, tuple[int, int]]]:
    """By day and then by table's journal: the sums that went to players, and came from them."""
    posted: dict[str, dict[str, tuple[int, int]]] = defaultdict(dict)
    for item in adjustments:
        to_players, from_players = posted[item.day].get(item.hand.journal, (0, 0))
        sums = to_players + max(item.amount, 0), from_players + max(-item.amount, 0)
        posted[item.day][item.hand.journal] = sums
    return dict(posted)


def large_wins(rounds: TableRounds) -> list[LargeWinBox]:
    return [
        LargeWinBox(b.round, b.box, b.began_ms, b.player, b.cards, b.hand, -b.computed, -b.paid)
        for b in rounds.large_wins()
    ]


def has_logged_result(shift: Shift) -> bool:
    """A house that never counts or closes a shift would otherwise reopen its day at every round."""
    return bool(shift.counts or shift.closed_ms)


def sealed_shifts(sealed: SealedDay) -> list[Shift]:
    return [
        Shift(
            sealed.table,
            each.shift,
            sealed.day,
            each.opened_ms,
            each.opened_by,
            each.closed_ms,
            each.closed_by,
            Counter(each.counts),
            each.logged,
            corrected=each.corrected,
            journal=sealed.totals.journal,
        )
        for each in sealed.totals.shifts
    ]


def _shift(shift: Shift, logged: int) -> ShiftTotals:
    return ShiftTotals(
        shift.number,
        shift.opened_ms,
        shift.opened_by,
        shift.closed_ms,
        shift.closed_by,
        dict(shift.counts),
        shift.corrected,
        logged if has_logged_result(shift) else 0,
    )


def _by_dealer(played: Sequence[RoundSums]) -> tuple[DealerTotals, ...]:
    by_dealer, timer = defaultdict[str, Totals](Totals), DealingTimer()
    for sums in played:
        by_dealer[sums.dealt_by].add_round(sums, timer.share_of(sums))
    return tuple(_dealer(dealer, totals) for dealer, totals in sorted(by_dealer.items()))


def _dealer(dealer: str, totals: Totals) -> DealerTotals:
    figures = {name: getattr(totals, name) for name in DealerTotals._fields[1:]}
    # With no zeros, a wager that a later release adds changes no day that is already sealed.
    for name in ("stakes", "results"):
        figures[name] = {wager: amount for wager, amount in figures[name].items() if amount}
    return DealerTotals(dealer, **figures)


def _chart(played: Sequence[RoundSums]) -> tuple[ChartStep, ...]:
    """The first round is a step by itself, which gives the chart the time that play began."""
    size = ceil(len(played) / _CHART_STEPS) or 1
    runs = (played[max(last - size, 0) : last] for last in range(1, len(played) + size, size))
    return tuple(
        ChartStep(run[-1].began_ms, len(run), sum(sums.computed for sums in run))
        for run in runs
        if run
    )


def _stint(played: Sequence[RoundSums]) -> Stint | None:
    dealt = [sums for sums in played if not sums.is_entered_later]
    return Stint(dealt[0].began_ms, dealt[0].dealer, dealt[-1].paid_ms or 0) if dealt else None
