"""The shift, day and period reports."""

from collections.abc import Mapping, Sequence
from functools import partial

from dealer_assist.game.wagers import STAKED_WAGERS, Wager
from dealer_assist.journal.events.shifts import ChipCount
from dealer_assist.queries.shifts import Shift
from dealer_assist.queries.totals import Totals
from dealer_assist.statements.adjustments import Adjustments
from dealer_assist.statements.results import ListedRound, ResultsStatement, SignedHead
from dealer_assist.statements.to_date import ToDate, ToDateRow
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text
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

_LISTING_COLUMNS = (
    *figure_columns(33, "Round"),
    *text_columns({"Began": 50, "Dealer": 58, "Dealer’s cards": 82}),
    *figure_columns(30, "Boxes"),
    *figure_columns(46, "Staked", "Computed", "As paid"),
    GridColumn("Remarks", 100),
)
_CHIP_COLUMNS = (
    GridColumn("Shift", 80),
    *figure_columns(50, "Opening", "Fills", "Credits", "Closing", "Drop", "Win"),
    *figure_columns(36, "Hold"),
    *figure_columns(50, "Logged", "Gap"),
)


def lay_out_results(page: ReportPage, results: ResultsStatement) -> None:
    title_block(page, results.remarks)
    if results.totals.rounds:
        _summary(page, results)
    else:
        none = "No round was finished" if results.unfinished else page.heading.no_play
        none = none if page.heading.verdict.sound else "The sound part holds no finished round"
        page.top -= 8
        page.text(f"{none} in this period.", Style(11, bold=True), shaded=True)
    if results.to_date and not results.totals.rounds:
        _to_date(page, results.to_date)
    if results.unfinished:
        page.section("Unfinished rounds, left out of every total", keep=15)
        page.table(untitled(1), ([line] for line in results.unfinished))
    if results.gaps:
        page.section(_("Gaps in the record, whose play is in no total"), keep=30)
        columns = {_("Noted"): 80, _("Table"): 80, _("What"): 280, _("Supervisor"): 83}
        page.table(text_columns(columns), results.gaps, SMALL)
    _chips(page, results)
    _slips(page, results)
    _large_wins(page, results)
    adjustments_table(page, results.adjustments)
    _checkpoints(page, results.signed_heads)
    closing(page)
    for listing in results.listings:
        page.section(f"Every round: {listing.table}", keep=80)
        rows = (_listed(page, line) for line in listing.rounds)
        page.table(_LISTING_COLUMNS, rows, SMALL, padding=1.25)


def _summary(page: ReportPage, results: ResultsStatement) -> None:
    totals = results.totals
    page.figures(
        [
            ("Rounds", f"{totals.rounds:,}"),
            ("Pace, rounds an hour", _pace(totals)),
            ("Staked", page.money(totals.staked)),
            ("House result, computed", page.net(totals.computed)),
            ("House result, as paid", page.net(totals.paid)),
        ]
    )
    played = ngettext("{count} box played.", "{count} boxes played.", totals.boxes)
    page.note(
        f"{played.format(count=count_text(totals.boxes))} Among the rounds, {totals.void:,} void "
        f"and {totals.entered_later:,} entered later. Stakes leave out void boxes. "
        "Pace leaves out pauses of over ten minutes. "
        "Amounts rest on the rule set’s house rules, which the table sign lists."
    )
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
    _breakdown(page, "Table", results.by_table, totals)
    _breakdown(page, "Dealer", results.by_dealer, totals)
    if len(results.by_day) > 1:
        _breakdown(page, "Gaming day", results.by_day, totals)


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
    return "—" if shift.hold is None else f"{shift.hold:.1%}".replace("-", "−")


def _chart(page: ReportPage, results: ResultsStatement) -> None:
    points = [(point.rounds, point.computed) for point in results.running]
    if results.totals.rounds > 1 and any(point.computed for point in results.running):
        title = "Running house result, computed, round by round"
        if results.has_sealed_totals:
            title = _("Running house result, computed")
        page.section(title, keep=115)
        line_chart(page, [points], results.running_labels, 115)


def _wagers(page: ReportPage, results: ResultsStatement) -> None:
    totals, adjustments = results.totals, results.adjustments
    page.section("Totals by wager", keep=130)
    total = partial(total_row, style=STRONG)
    rows: GridRows = [
        *(_wager_row(page, totals, wager) for wager in totals.wagers),
        total("Computed", page.money(totals.staked), page.net(totals.computed)),
        ["Overpaid to players", "", page.net(-totals.overpaid)],
        ["Underpaid to players", "", page.net(totals.underpaid)],
        total("As paid", "", page.net(totals.paid)),
        ["Adjustments posted, to players", "", page.net(-adjustments.to_players)],
        ["Adjustments posted, from players", "", page.net(adjustments.from_players)],
        total("After adjustments", "", page.net(results.after_adjustments)),
    ]
    columns = [GridColumn("Wager", 4), *figure_columns(1, "Staked", "House result")]
    page.table(columns, rows, padding=1.5)


def _wager_row(page: ReportPage, totals: Totals, wager: Wager) -> list[str]:
    return [
        _("Exchange fees") if wager is Wager.FEE else wager.label,
        page.money(totals.stakes[wager]) if wager in STAKED_WAGERS else "",
        page.net(totals.results[wager]),
    ]


def _pace(totals: Totals) -> str:
    return "—" if totals.pace is None else f"{totals.pace:,.0f}"


def _breakdown(page: ReportPage, title: str, parts: Mapping[str, Totals], whole: Totals) -> None:
    def cells(name: str, totals: Totals) -> list[str]:
        won = (*(totals.results[wager] for wager in whole.wagers), totals.computed, totals.paid)
        counts = (f"{totals.rounds:,}", _pace(totals), page.money(totals.staked))
        return [name, *counts, *map(page.net, won)]

    page.section(f"House result by {title.lower()}")
    rows = [GridRow(cells(name, totals)) for name, totals in parts.items()]
    if len(rows) > 1:
        rows.append(total_row(*cells("Total", whole)))
    columns = [GridColumn(title, 78), *figure_columns(36, "Rounds"), *figure_columns(26, "Pace")]
    wagers = (_("Fees") if wager is Wager.FEE else wager.label for wager in whole.wagers)
    columns += figure_columns(55, "Staked", *wagers, "Computed", "As paid")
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
    page.section("Chips against logged play", keep=55)
    rows = [
        GridRow(cells(f"{s.table}, shift {s.number}{' †' * s.corrected}", s))
        for s in results.shifts
    ]
    if whole := results.all_shifts:
        rows.append(total_row(*cells(f"{whole.number:,} counted shifts", whole)))
    page.table(_CHIP_COLUMNS, rows, SMALL)
    page.note(
        "Win = closing float − opening float − fills + credits + drop; it needs both floats and "
        "the drop. Hold = win ÷ drop. Logged is the whole shift’s result as paid. Gap = win − "
        "logged: adjustments paid from the float, and rounds entered later, show up in it."
    )
    if any(shift.corrected for shift in results.shifts):
        page.note("† A supervisor corrected a count. The exceptions report gives both versions.")


def _slips(page: ReportPage, results: ResultsStatement) -> None:
    if not results.slips:
        return
    page.section(_("Slips"), keep=30)
    columns = {_("When"): 80, _("Count"): 58, _("Slip"): 52, _("Chips"): 149}
    columns |= {_("By"): 67, _("Approved by"): 67}
    rows = ([*slip[:6], page.money(slip.amount)] for slip in results.slips)
    page.table([*text_columns(columns), *figure_columns(50, _("Amount"))], rows, SMALL)


def _large_wins(page: ReportPage, results: ResultsStatement) -> None:
    if not results.totals.rounds:
        return
    page.section("Large wins", keep=30)
    columns = text_columns({"When": 80, "Hand": 105, "Player": 85, "Cards": 140})
    rows = ([*win[:4], page.net(win.computed), page.net(win.paid)] for win in results.large_wins)
    page.table([*columns, *figure_columns(55, "Computed", "As paid")], rows, SMALL)
    if not results.large_wins:
        page.text("None.")


def adjustments_table(page: ReportPage, adjustments: Adjustments) -> None:
    def split(amount: int) -> list[str]:
        return [page.money(amount), ""] if amount > 0 else ["", page.money(-amount)]

    if not adjustments.postings:
        return
    page.section("Adjustments posted in this period")
    columns = text_columns({"Posted": 80, "Hand": 105, "Reason": 165, "By": 62})
    rows = [GridRow([*posting[:4], *split(posting.amount)]) for posting in adjustments.postings]
    sums = map(page.money, (adjustments.to_players, adjustments.from_players))
    rows.append(total_row("Total", "", "", "", *sums))
    page.table([*columns, *figure_columns(56, "To players", "From players")], rows, SMALL)


def _checkpoints(page: ReportPage, heads: Sequence[SignedHead]) -> None:
    if not heads:
        return
    page.section("Checkpoints" if heads[1:] else "Checkpoint", keep=75 + 137 * len(heads))
    rows: GridRows = (
        [qr_code(page, checkpoint, 132), [Text(f"\n{of}\n", STRONG), Text(checkpoint, PROSE)]]
        for of, checkpoint in heads
    )
    page.table(untitled(140, 383), rows)
    page.text(
        "Keep this page away from the computer that holds the records. Scan each code, or type the "
        "text into a file: dealer-assist verify --checkpoint FILE then shows whether the record up "
        "to this point has been cut short, rebuilt, swapped or removed."
    )
    signature_lines(page, "Dealer", "Supervisor")


def _listed(page: ReportPage, line: ListedRound) -> GridRow:
    sums, amounts = line.sums, ["—"] * 4
    if sums.is_finished:
        nets = (page.net(sums.computed), page.net(sums.paid))
        amounts = [str(sums.boxes), page.money(sums.staked), *nets]
    cells = [str(sums.round), line.began, line.dealer, line.dealer_cards, *amounts, line.marks]
    return GridRow(cells, shaded=bool(line.marks))
