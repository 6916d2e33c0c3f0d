"""The shift, day and period reports."""

from collections.abc import Mapping, Sequence
from functools import partial

from dealer_assist.game.wagers import STAKED_WAGERS, Wager
from dealer_assist.journal.events.shifts import ChipCount
from dealer_assist.queries.shifts import Shift
from dealer_assist.queries.totals import Totals
from dealer_assist.statements.adjustments import Adjustments
from dealer_assist.statements.results import ListedRound, Listing, ResultsStatement, SignedHead
from dealer_assist.statements.to_date import ToDate, ToDateRow
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.amounts import count_text, number_text, percent_text
from dealer_assist.text.phrases import shift_place
from dealer_assist_reports.document import closing, title_block
from dealer_assist_reports.drawings import line_chart, qr_code, signature_lines
from dealer_assist_reports.grid import (
    GridColumn,
    GridRow,
    Text,
    figure_columns,
    text_columns,
    untitled,
)
from dealer_assist_reports.page import GridRows, ReportPage, total_row
from dealer_assist_reports.text import PROSE, SMALL, STRONG, Style


def lay_out_results(page: ReportPage, results: ResultsStatement) -> None:
    title_block(page, results.remarks)
    if results.totals.rounds:
        _summary(page, results)
    else:
        none = page.heading.no_play
        if not page.heading.verdict.sound:
            none = _("The sound part holds no finished round in this period.")
        elif results.unfinished:
            none = _("No round was finished in this period.")
        page.top -= 8
        page.text(none, Style(11, bold=True), shaded=True)
    if results.to_date and not results.totals.rounds:
        _to_date(page, results.to_date)
    if results.unfinished:
        page.section(_("Unfinished rounds, left out of every total"), keep=15)
        page.table(untitled(1), ([line] for line in results.unfinished))
    if results.gaps:
        page.section(_("Gaps in the record, whose play is in no total"), keep=30)
        columns = text_columns(
            (_("Noted"), 80), (_("Table"), 80), (_("What"), 280), (_("Supervisor"), 83)
        )
        page.table(columns, results.gaps, SMALL)
    _chips(page, results)
    _slips(page, results)
    _large_wins(page, results)
    adjustments_table(page, results.adjustments)
    _checkpoints(page, results.signed_heads)
    closing(page)
    _listings(page, results.listings)


def _listings(page: ReportPage, listings: Sequence[Listing]) -> None:
    columns = [
        *figure_columns(33, _("Round")),
        *text_columns((_("Began"), 62), (_("Dealer"), 58), (_("Dealer’s cards"), 82)),
        *figure_columns(30, _("Boxes")),
        *figure_columns(46, _("Staked"), _("Computed"), _("As paid")),
        GridColumn(_("Remarks"), 88),
    ]
    for listing in listings:
        page.section(_("Every round: {table}").format(table=listing.table), keep=80)
        rows = (_listed(page, line) for line in listing.rounds)
        page.table(columns, rows, SMALL, padding=1.25)


def _summary(page: ReportPage, results: ResultsStatement) -> None:
    totals = results.totals
    page.figures(
        [
            (_("Rounds"), count_text(totals.rounds)),
            (_("Pace, rounds an hour"), _pace(totals)),
            (_("Staked"), page.money(totals.staked)),
            (_("House result, computed"), page.net(totals.computed)),
            (_("House result, as paid"), page.net(totals.paid)),
        ]
    )
    played = ngettext("{count} box played.", "{count} boxes played.", totals.boxes)
    note = _(
        "Among the rounds, {void} void and {late} entered later. Stakes leave out void boxes. "
        "Pace leaves out pauses of over ten minutes. "
        "Amounts rest on the rule set’s house rules, which the table sign lists."
    ).format(void=count_text(totals.void), late=count_text(totals.entered_later))
    page.note(f"{played.format(count=count_text(totals.boxes))} {note}")
    if totals.swept:
        swept = ngettext(
            "{count} hand was entered as lost, with its cards not recorded.",
            "{count} hands were entered as lost, with their cards not recorded.",
            totals.swept,
        )
        page.text(swept.format(count=count_text(totals.swept)))
    if results.to_date:
        _to_date(page, results.to_date)
    _wagers(page, results)
    _chart(page, results)
    _breakdown(page, _("House result by table"), _("Table"), results.by_table, totals)
    _breakdown(page, _("House result by dealer"), _("Dealer"), results.by_dealer, totals)
    if len(results.by_day) > 1:
        _breakdown(page, _("House result by gaming day"), _("Gaming day"), results.by_day, totals)


def _to_date(page: ReportPage, to_date: ToDate) -> None:
    def cells(row: ToDateRow) -> list[str]:
        won = map(page.net, (row.totals.paid, row.after_adjustments))
        chips = (page.money(row.chips.drop), page.net(row.chips.win), _hold(row.chips))
        return [
            row.name,
            count_text(row.totals.rounds),
            page.money(row.totals.staked),
            *won,
            *chips,
        ]

    page.section(_("Month and year to date"), keep=55)
    notes = [to_date.remark]
    if to_date.rows:
        columns = [GridColumn("", 70), *figure_columns(45, _("Rounds"))]
        amounts = (_("Staked"), _("As paid"), _("After adjustments"), _("Drop"), _("Win"))
        columns += [*figure_columns(72, *amounts), *figure_columns(40, _("Hold"))]
        page.table(columns, map(cells, to_date.rows), SMALL)
        notes.insert(0, _("Drop, win and hold are those of the fully counted shifts."))
    page.note(" ".join(notes).strip())


def _hold(shift: Shift) -> str:
    return "—" if shift.hold is None else percent_text(shift.hold, 1)


def _chart(page: ReportPage, results: ResultsStatement) -> None:
    points = [(point.rounds, point.computed) for point in results.running]
    if results.totals.rounds > 1 and any(point.computed for point in results.running):
        title = _("Running house result, computed, round by round")
        if results.has_sealed_totals:
            title = _("Running house result, computed")
        page.section(title, keep=115)
        line_chart(page, [points], results.running_labels, 115)


def _wagers(page: ReportPage, results: ResultsStatement) -> None:
    totals, adjustments = results.totals, results.adjustments
    page.section(_("Totals by wager"), keep=130)
    total = partial(total_row, style=STRONG)
    rows: GridRows = [
        *(_wager_row(page, totals, wager) for wager in totals.wagers),
        total(_("Computed"), page.money(totals.staked), page.net(totals.computed)),
        [_("Overpaid to players"), "", page.net(-totals.overpaid)],
        [_("Underpaid to players"), "", page.net(totals.underpaid)],
        total(_("As paid"), "", page.net(totals.paid)),
        [_("Adjustments posted, to players"), "", page.net(-adjustments.to_players)],
        [_("Adjustments posted, from players"), "", page.net(adjustments.from_players)],
        total(_("After adjustments"), "", page.net(results.after_adjustments)),
    ]
    columns = [GridColumn(_("Wager"), 4), *figure_columns(1, _("Staked"), _("House result"))]
    page.table(columns, rows, padding=1.5)


def _wager_row(page: ReportPage, totals: Totals, wager: Wager) -> list[str]:
    return [
        _("Exchange fees") if wager is Wager.FEE else wager.label,
        page.money(totals.stakes[wager]) if wager in STAKED_WAGERS else "",
        page.net(totals.results[wager]),
    ]


def _pace(totals: Totals) -> str:
    return "—" if totals.pace is None else number_text(totals.pace, 0)


def _breakdown(
    page: ReportPage, title: str, first_column: str, parts: Mapping[str, Totals], whole: Totals
) -> None:
    def cells(name: str, totals: Totals) -> list[str]:
        won = (*(totals.results[wager] for wager in whole.wagers), totals.computed, totals.paid)
        counts = (count_text(totals.rounds), _pace(totals), page.money(totals.staked))
        return [name, *counts, *map(page.net, won)]

    page.section(title)
    rows = [GridRow(cells(name or _("Entered later"), totals)) for name, totals in parts.items()]
    if len(rows) > 1:
        rows.append(total_row(*cells(_("Total"), whole)))
    columns = [
        GridColumn(first_column, 78),
        *figure_columns(36, _("Rounds")),
        *figure_columns(26, _("Pace")),
    ]
    wagers = (_("Fees") if wager is Wager.FEE else wager.label for wager in whole.wagers)
    columns += figure_columns(55, _("Staked"), *wagers, _("Computed"), _("As paid"))
    page.table(columns, rows, SMALL)


def _chips(page: ReportPage, results: ResultsStatement) -> None:
    def cells(name: str, shift: Shift) -> list[str]:
        opening, closing = map(shift.counts.get, (ChipCount.OPENING_FLOAT, ChipCount.CLOSING_FLOAT))
        moved = (shift.counts[ChipCount.FILL], shift.counts[ChipCount.CREDIT])
        counts = (opening, *moved, closing, shift.drop)
        wins = (page.net(shift.win), _hold(shift), page.net(shift.logged), page.net(shift.gap))
        return [name, *map(page.money, counts), *wins]

    if not results.shifts:
        return
    page.section(_("Chips against logged play"), keep=55)
    rows = [
        GridRow(cells(shift_place(s.table, s.number) + " †" * s.corrected, s))
        for s in results.shifts
    ]
    if whole := results.all_shifts:
        name = ngettext("{count} counted shift", "{count} counted shifts", whole.number)
        rows.append(total_row(*cells(name.format(count=count_text(whole.number)), whole)))
    columns = [
        GridColumn(_("Shift"), 80),
        *figure_columns(
            50,
            pgettext("float", "Opening"),
            _("Fills"),
            _("Credits"),
            pgettext("float", "Closing"),
            _("Drop"),
            _("Win"),
        ),
        *figure_columns(36, _("Hold")),
        *figure_columns(50, _("Logged"), _("Gap")),
    ]
    page.table(columns, rows, SMALL)
    page.note(
        _(
            "Win = closing float − opening float − fills + credits + drop; it needs both floats "
            "and the drop. Hold = win ÷ drop. Logged is the whole shift’s result as paid. Gap = "
            "win − logged: adjustments paid from the float, and rounds entered later, show up "
            "in it."
        )
    )
    if any(shift.corrected for shift in results.shifts):
        page.note(_("† A supervisor corrected a count. The exceptions report gives both versions."))


def _slips(page: ReportPage, results: ResultsStatement) -> None:
    if not results.slips:
        return
    page.section(_("Slips"), keep=30)
    columns = text_columns(
        (_("When"), 80), (pgettext("of chips", "Count"), 58), (_("Slip"), 52), (_("Chips"), 149)
    )
    columns += text_columns((_("By"), 67), (_("Approved by"), 67))
    rows = ([*slip[:6], page.money(slip.amount)] for slip in results.slips)
    page.table([*columns, *figure_columns(50, _("Amount"))], rows, SMALL)


def _large_wins(page: ReportPage, results: ResultsStatement) -> None:
    if not results.totals.rounds:
        return
    page.section(_("Large wins"), keep=30)
    columns = text_columns((_("When"), 80), (_("Hand"), 105), (_("Player"), 85), (_("Cards"), 140))
    rows = ([*win[:4], page.net(win.computed), page.net(win.paid)] for win in results.large_wins)
    page.table([*columns, *figure_columns(55, _("Computed"), _("As paid"))], rows, SMALL)
    if not results.large_wins:
        page.text(_("None."))


def adjustments_table(page: ReportPage, adjustments: Adjustments) -> None:
    def split(amount: int) -> list[str]:
        return [page.money(amount), ""] if amount > 0 else ["", page.money(-amount)]

    if not adjustments.postings:
        return
    page.section(_("Adjustments posted in this period"))
    columns = text_columns((_("Posted"), 80), (_("Hand"), 105), (_("Reason"), 165), (_("By"), 62))
    rows = [GridRow([*posting[:4], *split(posting.amount)]) for posting in adjustments.postings]
    sums = map(page.money, (adjustments.to_players, adjustments.from_players))
    rows.append(total_row(_("Total"), "", "", "", *sums))
    page.table([*columns, *figure_columns(56, _("To players"), _("From players"))], rows, SMALL)


def _checkpoints(page: ReportPage, heads: Sequence[SignedHead]) -> None:
    if not heads:
        return
    page.section(_("Checkpoints") if heads[1:] else _("Checkpoint"), keep=75 + 137 * len(heads))
    rows: GridRows = (
        [qr_code(page, checkpoint, 132), [Text(f"\n{of}\n", STRONG), Text(checkpoint, PROSE)]]
        for of, checkpoint in heads
    )
    page.table(untitled(140, 383), rows)
    page.text(
        _(
            "Keep this page away from the computer that holds the records. Scan each code, or type "
            "the text into a file: dealer-assist verify --checkpoint FILE then shows whether the "
            "record up to this point has been cut short, rebuilt, swapped or removed."
        )
    )
    signature_lines(page, _("Dealer"), _("Supervisor"))


def _listed(page: ReportPage, line: ListedRound) -> GridRow:
    sums, amounts = line.sums, ["—"] * 4
    if sums.is_finished:
        nets = (page.net(sums.computed), page.net(sums.paid))
        amounts = [str(sums.boxes), page.money(sums.staked), *nets]
    cells = [str(sums.round), line.began, line.dealer, line.dealer_cards, *amounts, line.marks]
    return GridRow(cells, shaded=bool(line.marks))
