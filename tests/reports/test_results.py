import csv
import io
import re
import shutil
from datetime import UTC, date, datetime

import pytest

from dealer_assist.demo.week import make_demo
from dealer_assist.game import commands as do
from dealer_assist.game.events import VoidCause
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.checkpoint import parse_checkpoints
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.journal.events.shifts import ChipCount, ChipMove
from dealer_assist.services import disputes
from dealer_assist.services.approval import Approval
from dealer_assist.services.counts import correct_count
from dealer_assist.services.importing import import_sheet
from dealer_assist.services.permissions import Permission
from dealer_assist_reports import results
from tests.desk_support import desk_beside
from tests.reports.reading import cents, report
from tests.support import APPROVED, counted, deal, login, play, run, second, training_table

DAY, NEXT_DAY = date(2026, 3, 14), date(2026, 3, 15)
LOSER = ("2h 5h 9h Jh Kc",)
EXPORTED = {
    "Ante": "ante_net",
    "Bet": "bet_net",
    "Bonus": "bonus_net",
    "Exchange fees": "fee_net",
    "Computed": "net",
    "As paid": "paid",
}


def totals(pdf):
    return {label: pdf.amounts(label, after="Totals by wager")[-1] for label in EXPORTED}


def added(pdfs):
    each = list(map(totals, pdfs))
    return {label: sum(one[label] for one in each) for label in EXPORTED}


def test_totals_agree_to_the_cent_between_reports_and_the_export(folder, clock):
    make_demo(folder, 200, 3, clock=clock)
    rows = list(
        csv.DictReader(io.StringIO(run("export", "--data", folder).stdout.lstrip("\ufeff")))
    )
    exported = {name: -sum(cents(row[key]) for row in rows) for name, key in EXPORTED.items()}
    days = sorted({date.fromisoformat(row["day"]) for row in rows})
    shifts = sorted({int(row["shift"]) for row in rows})
    assert (len(days), len(shifts)) == (2, 4)
    assert all(exported.values())

    period = report(folder, "period", every_round=True)
    assert totals(period) == exported
    assert added(report(folder, "day", first_day=day) for day in days) == exported
    assert added(report(folder, "shift", number=shift) for shift in shifts) == exported
    assert period.amounts("Total 200 " + re.search(r"an hour (\d+)", period.text)[1])[1:] == list(
        exported.values()
    )
    listed = re.findall(
        r" \d [\d,]+\.\d\d (\S+\.\d\d) (\S+\.\d\d)", period.text.split("Every round", 1)[1]
    )
    assert len(listed) == 200
    assert [sum(map(cents, column)) for column in zip(*listed, strict=True)] == [
        exported["Computed"],
        exported["As paid"],
    ]


def test_overpayments_and_underpayments_are_never_netted(table, folder):
    with desk_beside(table) as desk:
        desk.pay_wrongly(12000)
        desk.pay_wrongly(10000)
    day = report(folder, "day")
    assert "Overpaid to players −10.00 Underpaid to players +10.00 As paid −220.00" in day
    assert "Overpayments 1 +10.00 Underpayments 1 −10.00" in report(folder, "exceptions")


def test_an_adjustment_posts_on_its_own_day(table, folder, clock):
    play(table)
    clock.set(datetime(2026, 3, 15, 18, tzinfo=UTC))
    with desk_beside(table) as desk:
        disputes.rule(desk.station, desk.records, desk.dispute(), Ruling.GOODWILL, "Kind", 2500)
    assert "After adjustments −110.00" in report(folder, "day", first_day=DAY)
    later = report(folder, "day", first_day=NEXT_DAY)
    assert "There was no play" in later
    assert "round 1, box 1 (2026-03-14) Dispute 1: Kind Training manager 25.00" in later
    both = report(folder, "period", first_day=DAY, last_day=NEXT_DAY)
    assert "After adjustments −135.00" in both


def test_void_late_and_unfinished_rounds_are_marked(table, folder):
    deal(table)
    table.do(do.VoidRound(VoidCause.MISDEAL), APPROVED)
    table.do(do.Pay())
    sheet = folder.parent / "paper.csv"
    sheet.write_text("round,box,ante,decision,time\nP1,1,20,fold,2026-03-14 20:00:05\n")
    table.station.sign_in_to_training(Permission.IMPORT)
    import_sheet(table.station, sheet)
    deal(table)
    day = report(folder, "day")
    assert day.amounts("Computed", after="Totals by wager") == [2000, 2000]
    assert "1 void and 1 entered later" in day
    assert "Entered later 1 — 20.00" in day
    assert "left out of every total Training table, round 3" in day
    assert re.search("void .* entered later .* unfinished", day.text.split("Every round")[1])
    assert "Not counted here: 1 round entered later" in report(folder, "shift")
    assert "Entered later: taken from a hand sheet" in report(folder, "round", number=2)
    assert "Sheet round P1, played 2026-03-14 20:00:05" in report(folder, "exceptions")


def test_pace_leaves_out_long_pauses(table, folder, clock):
    starts = []
    for minute in (1, 3, 40):
        clock.set(datetime(2026, 3, 14, 18, minute, tzinfo=UTC))
        log = play(table)
        starts.append(log.began_ms)
    each_ms = log.payment.at_ms - log.began_ms
    pace = 3 * 3_600_000 / (starts[1] - starts[0] + 2 * each_ms)
    assert f"Pace, rounds an hour {pace:.0f}" in report(folder, "day")


def test_a_shift_sets_its_chips_against_the_logged_play(table, folder):
    table.shifts.close()
    table.shifts.open(counted(1000_00), second(table))
    play(table, hands=LOSER, ante=100_00)
    table.shifts.move_chips(ChipMove.FILL, counted(500_00), second(table))
    table.shifts.move_chips(ChipMove.CREDIT, counted(200_00), second(table))
    assert "1,000.00 500.00 200.00 — — — — +300.00 —" in report(folder, "shift")
    table.shifts.close(counted(1190_00), 400_00, second(table))
    counts = "1,000.00 500.00 200.00 1,190.00 400.00 +290.00 72.5% +300.00 −10.00"
    assert counts in report(folder, "shift")
    assert counts in report(folder, "day")
    assert "Chips against" not in report(folder, "shift", number=1)
    with pytest.raises(Refusal, match="shifts 1 to 2"):
        report(folder, "shift", number=3)


def test_corrected_counts_replace_the_first_and_are_exceptions(table, folder):
    station = table.station
    table.shifts.move_chips(ChipMove.FILL, counted(5000_00), second(table))
    correct_count(station, ChipCount.FILL, 500_00, APPROVED)
    table.shifts.move_chips(ChipMove.FILL, counted(100_00), second(table))
    play(table, hands=LOSER, ante=100_00)
    table.shifts.close(counted(1500_00), 4000_00, second(table))
    correct_count(station, ChipCount.DROP, 400_00, APPROVED)
    correct_count(station, ChipCount.OPENING_FLOAT, 1000_00, APPROVED)
    shift = report(folder, "shift")
    assert "† 1,000.00 600.00 0.00 1,500.00 400.00 +300.00 75.0% +300.00 0.00" in shift
    assert f"ENTRY {station.journal.head().seq} CODE" in shift
    exceptions = report(folder, "exceptions")
    assert "Fills of shift 1: from 5,000.00 to 500.00" in exceptions
    assert "Opening float of shift 1: from not entered to 1,000.00" in exceptions


def test_a_count_is_not_corrected_by_the_dealer_alone(live):
    for dealer, code in (("Dana", "not_allowed"), ("Sven", "same_person")):
        live.change_dealer(login(dealer))
        with pytest.raises(Refusal) as refused:
            correct_count(live.station, ChipCount.DROP, 1, Approval(login(dealer), "Recount"))
        assert refused.value.code == code


def test_one_round_has_no_pace_and_no_chart(table, folder):
    play(table)
    pdf = report(folder, "day")
    assert "Pace, rounds an hour —" in pdf
    assert "Running house result" not in pdf
    play(table)
    assert "Running house result" in report(folder, "day")


def test_the_printed_checkpoint_covers_the_close_and_verifies(table, folder, monkeypatch):
    play(table)
    table.shifts.close()
    closing_seal = table.station.journal.head().seq
    table.shifts.open()
    encoded, qr_code = [], results.qr_code
    monkeypatch.setattr(
        results,
        "qr_code",
        lambda page, text, side: encoded.append(text) or qr_code(page, text, side),
    )
    printed = report(folder, "shift", number=1).text
    [point] = parse_checkpoints(printed)
    assert (point.seq, point.text) == (closing_seal, *encoded)
    kept = folder.parent / "checkpoint.txt"
    kept.write_text(printed, encoding="utf-8")
    assert run("verify", "--data", folder, "--checkpoint", kept).exit_code == 0


def test_large_wins_are_listed(table, folder):
    deal(table, ante=500_00, players=["Ann"])
    table.do(do.Pay(), APPROVED)
    assert "round 1, box 1 Ann Flush: 2♥ 5♥ 9♥ J♥ K♥ −5,500.00" in report(folder, "day")


def test_a_day_spans_all_tables_unless_one_is_named(table, folder, clock):
    play(table)
    other = training_table(folder.parent / "other", clock, table="Table 2")
    with other.station:
        play(other, hands=LOSER)
    (folder / "floor").mkdir()
    shutil.copy(other.station.journal.path, folder / "floor" / f"{other.station.journal.id}.db")
    both = report(folder, "day")
    assert totals(both)["Computed"] == -8000
    assert "Every round: Table 2" in both
    assert "Every round: Training table" in both
    assert "Table 2 has been silent" in both
    assert totals(report(folder, "day", table="table 2"))["Computed"] == 3000
    assert "Table 2" not in report(folder, "day", table="Training table")


def test_a_period_cannot_end_before_it_begins(table, folder):
    with pytest.raises(Refusal, match="before it begins"):
        report(folder, "period", first_day=NEXT_DAY, last_day=DAY)
