"""Each dealer's pace and mistakes, beside those of all dealers."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date
from math import log
from typing import NamedTuple

from dealer_assist.analysis.protection.chance import ChanceTotal, Trials
from dealer_assist.journal.calendar import HOUR_MS
from dealer_assist.queries.round_sums import RoundSums, round_sums
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.queries.totals import Totals
from dealer_assist.sheets.workbook import CellKind
from dealer_assist.statements.checked import CHECKED, CheckedRecords
from dealer_assist.statements.closed import add_totals, closing_remarks
from dealer_assist.statements.days import chosen_days
from dealer_assist.statements.heading import house_side
from dealer_assist.statements.registers.register import (
    OnPaper,
    Register,
    RegisterColumn,
    RegisterDays,
    RegisterRow,
    RegisterTable,
    key_figure,
    no_play,
)
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text

FEWEST_HANDS = 500
_FALSE_ALARMS = 0.05
"""The most that chance alone may single anyone out, in a whole report."""
_KINDS_OF_MISTAKE = 3


class DealersSubject(NamedTuple):
    period: RegisterDays
    relieved: list[RoundSums]
    """Irregular rounds that one dealer began and another finished."""
    listed: Totals
    """The mistakes in all the rounds among which those were looked for."""


def dealers_scope(
    scope: ReportScope, table: str | None, first: date | None, last: date | None
) -> DealersSubject:
    days, listed = chosen_days(scope, table, first, last), Totals()
    relieved: list[RoundSums] = []
    add_totals(scope, table, days)
    for journal in scope.tables:
        flagged = TableRounds.of_days(journal, *days).flagged_and_finished()
        # Even on a closed day, each round with a mistake is checked: any might hide a relief.
        for sums in filter(_has_mistake, round_sums(flagged)):
            scope.parts[journal].other_rounds.add(sums.round)
            _add_mistakes(listed, sums, 1)
        relieved += filter(_has_mistake, round_sums(flagged.relieved()))
    return DealersSubject(RegisterDays.of(scope, table, days), relieved, listed)


def dealers_statement(checked: CheckedRecords, subject: DealersSubject) -> Register:
    # By name, as in the period report: tables that were set up apart give one person two ids.
    groups = checked.totals(checked.stage(CHECKED, 1))
    dealers = defaultdict(Totals, groups.by(lambda g: g.dealer and checked.name_of(g.dealer)))
    later, floor, shared = dealers.pop("", Totals()), Totals(), Totals()
    for totals in dealers.values():
        floor.add(totals)
    verdict = checked.verdict(
        _unlisted(subject.listed, floor, later) if checked.rounds_hold else ()
    )
    heading = subject.period.heading(checked, _("Dealers"), house_side(), verdict=verdict)
    # These rounds were read before the check, and a faulty one is in no dealer's totals.
    for sums in subject.relieved if checked.rounds_hold else ():
        _add_mistakes(dealers[checked.name_of(sums.dealer)], sums, -1)
        _add_mistakes(shared, sums, 1)
    rows = [
        [dealer, *_figures(totals), _remark(totals, floor, len(dealers))]
        for dealer, totals in dealers.items()
    ]
    rows.sort(key=lambda row: str(row[0]).casefold())
    if shared.wrong_payments or shared.late_edits or shared.void_boxes:
        unshared = [None] * 4
        rows.append(
            [_("Relieved in mid-round"), *unshared, *_mistakes(shared), _("Against no one")]
        )
    total = [_("All dealers"), *_figures(floor), _too_little(floor)]
    empty = _("Every round was entered later.") if later.rounds else no_play(heading)
    table = RegisterTable(_("Dealers"), _columns(), rows, empty, total, list(_notes(later)))
    figures = [
        key_figure(_("Dealers"), CellKind.COUNT, len(dealers)),
        key_figure(_("Rounds"), CellKind.COUNT, floor.rounds),
        key_figure(_("Hands"), CellKind.COUNT, floor.boxes),
        key_figure(_("Pace, rounds an hour"), CellKind.DECIMAL, floor.pace),
    ]
    remarks = [*closing_remarks(checked, subject.period.days), *subject.period.remarks]
    return Register(heading, checked.calendar, remarks, [table], figures)


def _has_mistake(sums: RoundSums) -> bool:
    return bool(sums.wrong_payments or sums.has_late_edit or sums.void_boxes or sums.is_void)


def _unlisted(listed: Totals, *checked: Totals) -> list[str]:
    """The search tables of closed days are not checked, but they must give the sealed counts."""
    counts = ("wrong_payments", "late_edits", "void_boxes", "void")
    if all(getattr(listed, n) == sum(getattr(part, n) for part in checked) for n in counts):
        return []
    text = _(
        "The rounds that were found do not hold the mistakes that the totals count, so a mistake "
        "may stand against the wrong dealer. Run dealer-assist verify."
    )
    return [text]


def _add_mistakes(totals: Totals, sums: RoundSums, times: int) -> None:
    totals.wrong_payments += times * sums.wrong_payments
    totals.overpaid += times * sums.overpaid
    totals.underpaid += times * sums.underpaid
    totals.late_edits += times * sums.has_late_edit
    totals.void_boxes += times * sums.void_boxes
    totals.void += times * sums.is_void


def _columns() -> list[RegisterColumn]:
    return [
        RegisterColumn(_("Dealer"), CellKind.TEXT, 84),
        RegisterColumn(_("Rounds"), CellKind.COUNT, 36),
        RegisterColumn(_("Hands"), CellKind.COUNT, 36),
        RegisterColumn(_("Hours"), CellKind.DECIMAL, 32),
        RegisterColumn(_("Rounds an hour"), CellKind.DECIMAL, 38),
        RegisterColumn(_("Wrong payments"), CellKind.COUNT, 46),
        RegisterColumn(_("Wrong payments per 1,000"), CellKind.DECIMAL, 46),
        RegisterColumn(_("Overpaid"), CellKind.MONEY, OnPaper.LEFT_OUT),
        RegisterColumn(_("Underpaid"), CellKind.MONEY, OnPaper.LEFT_OUT),
        RegisterColumn(_("Late edits"), CellKind.COUNT, 28),
        RegisterColumn(_("Late edits per 1,000"), CellKind.DECIMAL, 44),
        RegisterColumn(_("Void hands"), CellKind.COUNT, 34),
        RegisterColumn(_("Void hands per 1,000"), CellKind.DECIMAL, 44),
        RegisterColumn(_("Void rounds"), CellKind.COUNT, OnPaper.LEFT_OUT),
        RegisterColumn(_("Remark"), CellKind.TEXT, 66),
    ]


def _figures(totals: Totals) -> RegisterRow:
    hours = totals.dealing_ms / HOUR_MS
    return [totals.rounds, totals.boxes, hours, totals.pace, *_mistakes(totals)]


def _mistakes(totals: Totals) -> RegisterRow:
    def with_rate(count: int) -> tuple[int, float | None]:
        return count, 1000 * count / totals.boxes if totals.boxes >= FEWEST_HANDS else None

    return [
        *with_rate(totals.wrong_payments),
        totals.overpaid,
        totals.underpaid,
        *with_rate(totals.late_edits),
        *with_rate(totals.void_boxes),
        totals.void,
    ]


def _too_little(totals: Totals) -> str:
    return _("Too little play") if totals.boxes < FEWEST_HANDS else ""


def _remark(own: Totals, floor: Totals, dealers: int) -> str:
    def stands_out(count: int, tries: int, all_count: int, all_tries: int) -> bool:
        chance = ChanceTotal([Trials(tries, min(all_count / all_tries, 1))])
        least = log(dealers * _KINDS_OF_MISTAKE / _FALSE_ALARMS)
        return chance.surprise(count - chance.mean) > least

    if little := _too_little(own):
        return little
    found = (
        (
            _("Many wrong payments."),
            stands_out(own.wrong_payments, own.boxes, floor.wrong_payments, floor.boxes),
        ),
        (
            _("Many late edits."),
            stands_out(own.late_edits, own.boxes, floor.late_edits, floor.boxes),
        ),
        # One misdeal voids up to seven hands, and is one event.
        (_("Many void rounds."), stands_out(own.void, own.rounds, floor.void, floor.rounds)),
    )
    return " ".join(text for text, holds in found if holds) or _("Nothing unusual")


def _notes(later: Totals) -> Iterator[str]:
    yield _(
        "Rates are per 1,000 hands, and need {hands} hands. They differ by chance alone, so read "
        "each beside its count and the rate of all dealers. The remark says “Many” only where "
        "chance does not explain the difference."
    ).format(hands=count_text(FEWEST_HANDS))
    yield _(
        "A hand is one box in one round, void or not. Late edits are the rounds with a late edit "
        "or a correction. Hours and pace leave out pauses of over ten minutes."
    )
    yield _(
        "A round counts for the dealer who began it. If another dealer took over in the middle, "
        "its mistakes count against neither."
    )
    if later.rounds:
        yield ngettext(
            "{count} round was entered later. It belongs to no dealer, and is left out.",
            "{count} rounds were entered later. They belong to no dealer, and are left out.",
            later.rounds,
        ).format(count=count_text(later.rounds))
