import csv
import io
import os
import shutil
import tempfile
from contextlib import suppress
from datetime import date
from decimal import Decimal
from random import Random

import pytest
from openpyxl import load_workbook

from dealer_assist.demo.week import make_demo
from dealer_assist.game import commands as do
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity import verify as integrity
from dealer_assist.journal.calendar import DAY_MS, system_clock
from dealer_assist.journal.events.floor import KeyPinned
from dealer_assist.journal.events.house import TerminalSaved
from dealer_assist.progress import Cancelled, no_progress
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.queries.totals import PeriodTotals
from dealer_assist.rule_files import rules_from_text
from dealer_assist.services import configure
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.exporting import export_sheet
from dealer_assist.services.station import Credentials
from dealer_assist.sheets import limits
from dealer_assist.sheets.columns import EXPORTED, INPUTS
from dealer_assist.sheets.layout.header import SheetHeader
from dealer_assist.statements.checked import check_scope
from dealer_assist.statements.days import add_days, chosen_days
from dealer_assist.statements.results import period_scope, results_statement
from dealer_assist.statements.scope import ReportScope
from tests.desk_support import desk_beside
from tests.integrity.tampering import contents, edit
from tests.services.test_any_commands import any_stakes, sensible_command, wild_command
from tests.sheets.samples import POWER_CUT, boxes, exported, refused, settled
from tests.support import APPROVED, FakeClock, play, run, second, training_table

WAGERS = ("ante", "bet", "bonus", "fee")


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    folder = tmp_path_factory.mktemp("demo")
    make_demo(folder, 200, 1, clock=FakeClock())
    return folder


def assert_reads_back(folder, path):
    """Against the journal's entries, and not the search tables that the export reads."""
    with Records(folder) as records:
        [table] = records.tables
        states = [table.round(n).state for n in range(1, table.last_round() + 1)]
    recorded = [
        (result.outcome, *(getattr(result, wager) for wager in WAGERS), state.paid(number))
        for state in states
        if state.closed
        for number, result in sorted(state.computed.items())
    ]
    export_sheet(folder, path)
    again = [
        (box["outcome"], *(Decimal(box[wager]) * 100 for wager in WAGERS), item.paid)
        for box, item in zip(settled(path), boxes(path), strict=True)
    ]
    assert again == recorded
    return [box for state in states if state.closed for box in state.boxes]


@pytest.mark.parametrize("name", ["demo.csv", "demo.tsv", "demo.xlsx"])
def test_the_demo_reads_back_to_the_cent(demo, tmp_path, name):
    assert len(assert_reads_back(demo, tmp_path / name)) > 500


@pytest.mark.parametrize("as_dealt", [False, True])
@pytest.mark.parametrize("steps", [2000, pytest.param(60_000, marks=pytest.mark.slow)])
def test_whatever_a_table_can_record_reads_back(table, folder, tmp_path, as_dealt, steps):
    rng = Random(5)
    table.station.record(TerminalSaved(as_dealt))
    table.do(do.PlaceStakes(any_stakes(rng)), APPROVED)
    with table.station.journal.transaction():
        for _ in range(steps):
            choose = rng.choice((sensible_command, sensible_command, wild_command))
            with suppress(Refusal):
                table.do(choose(rng, table.log.state), APPROVED)
    played = assert_reads_back(folder, tmp_path / "wild.csv")
    assert all(
        any(getattr(box, fact) for box in played) for fact in ("void", "reshuffled", "blind")
    )
    discards = [item.box.discards for item in boxes(tmp_path / "wild.csv")]
    assert discards == [box.discards or None for box in played]
    table.station.close()
    assert "Nothing was added" in run("import", tmp_path / "wild.csv", "--data", folder).stdout


def test_result_columns_add_up_and_show_rulings(demo):
    rows = exported(demo)
    for row in rows:
        assert sum(Decimal(row[f"{wager}_net"]) for wager in WAGERS) == Decimal(row["net"])
    assert any(row["paid"] != row["net"] for row in rows)
    assert {row["training"] for row in rows} == {"yes"}
    with Records(demo) as records:
        cases = Cases(records.journals)
    hands = [dispute.hand for dispute in cases.disputes.values() if dispute.rulings]
    ruled = {
        (int(r["round"]), int(r["box"])): Decimal(r["ruled"]) * 100 for r in rows if r["ruled"]
    }
    assert ruled == {(hand.round, hand.box): cases.ruled(hand) for hand in hands} != {}


def after_adjustments(folder, first, last):
    with Records(folder) as records:
        scope = ReportScope(records, FakeClock()())
        subject = period_scope(scope, None, first, last, every_round=False)
        return results_statement(check_scope(scope), subject).after_adjustments


def house_total(rows):
    return -100 * sum(Decimal(row[name] or 0) for row in rows for name in ("paid", "adjustment"))


def assert_agrees_after_adjustments(demo):
    rows = exported(demo)
    assert any(row["adjustment"] for row in rows)
    assert house_total(rows) == after_adjustments(demo, None, None)


def test_the_demos_export_agrees_with_its_report_after_adjustments(demo):
    assert_agrees_after_adjustments(demo)


@pytest.mark.slow
def test_so_does_the_demo_weeks(tmp_path):
    make_demo(tmp_path / "week", 700, 1, clock=FakeClock())
    assert_agrees_after_adjustments(tmp_path / "week")


@pytest.mark.parametrize(("name", "language"), [("days.csv", "ru"), ("days.xlsx", "en")])
def test_an_adjustment_is_exported_on_the_day_that_it_posts(
    table, folder, clock, tmp_path, name, language
):
    first, last = date(2026, 3, 14), date(2026, 3, 15)
    with desk_beside(table) as side:
        side.pay_wrongly(90_00)
        clock.now_ms += DAY_MS
        play(table)
        resolve_difference(
            side.station, side.records.journals, side.hand(), put_right=True, note="Paid"
        )
    for days, total in (((first, first), -90), ((last, last), -130), ((first, last), -220)):
        rows = exported(folder, "--from", days[0], "--to", days[1])
        assert house_total(rows) == after_adjustments(folder, *days) == total * 100
    assert [(row["adjustment"], row["adjustment_day"]) for row in rows] == [
        ("20.00", "2026-03-15"),
        ("", ""),
    ]
    _hand, own_row = exported(folder, "--from", last)
    assert own_row["adjustment_for"] == "Training table, round 1, box 1 (2026-03-14)"
    export_sheet(folder, path := tmp_path / name, last, last, language=language)
    assert len(settled(path)) == 1 and not run("settle", path).stderr
    table.station.close()
    assert "Nothing was added" in run("import", path, "--data", folder).stdout


def test_no_result_column_can_be_taken_for_an_input():
    results = [column for column in EXPORTED if column not in INPUTS]
    assert SheetHeader(results).positions.keys().isdisjoint(INPUTS)


def test_days_are_chosen_inclusively(demo):
    first, last = sorted({row["day"] for row in exported(demo)})
    assert {row["day"] for row in exported(demo, "--to", first)} == {first}
    assert {row["day"] for row in exported(demo, "--from", last, "--to", last)} == {last}
    assert "before it begins" in refused("export", "--data", demo, "--from", last, "--to", first)


def test_a_period_with_no_play_says_so_and_still_reads_back(demo, tmp_path):
    result = run("export", "--data", demo, "--to", "2001-01-01", "-o", tmp_path / "none.csv")
    assert "no play" in result.stderr
    assert settled(tmp_path / "none.csv") == []


def test_an_unfinished_round_is_left_out_with_a_note(table, folder):
    play(table)
    table.do(do.PlaceStakes((do.Stake(1, 1000),)))
    result = run("export", "--data", folder)
    assert len(result.stdout.splitlines()) == 2
    assert "Round 2 of Training table is unfinished" in result.stderr


def test_tables_keep_their_rounds_apart(table, folder, tmp_path, clock):
    play(table)
    for place, name in enumerate(("Pit 2", "Pit 3", "Pit 3")):
        other = training_table(tmp_path / str(place), clock, table=name)
        play(other, ante=2000 + place)
        identity = other.station.journal.identity
        table.station.record(KeyPinned(identity.journal, name, identity.public_key))
        other.station.close()
        (folder / "floor").mkdir(exist_ok=True)
        shutil.copy(tmp_path / str(place) / "journal.db", folder / "floor" / f"{place}.db")
    export_sheet(folder, tmp_path / "all.csv")
    labels = [box["round"] for box in settled(tmp_path / "all.csv")]
    assert (labels[0], labels[3], len(set(labels))) == ("Pit 2 #1", "Training table #1", 4)
    assert [row["round"] for row in exported(folder, "--table", "pit 2")] == ["1"]
    assert "no table 'Pit 9'" in refused("export", "--data", folder, "--table", "Pit 9")
    table.station.close()
    assert "4 rounds were already" in run("import", tmp_path / "all.csv", "--data", folder).stdout


def test_each_round_reads_back_under_its_own_rules(table, folder, tmp_path):
    (push := tmp_path / "push.toml").write_text('ante_on_win = "push"')
    play(table)
    configure.save_rules(table.station, rules_from_text(push.read_text()), Credentials("manager"))
    play(table)
    export_sheet(folder, path := tmp_path / "both.csv")
    first, second = exported(folder)
    assert first["rule_set"] != second["rule_set"]
    assert settled(path)[0]["net"] == first["net"] == "110.00"
    assert settled(path, "--rules", push)[1]["net"] == second["net"] == "100.00"
    assert "Row 3: It was exported with a net of +100" in run("settle", path).stderr


NAMES = ["=1+1", "+1", "-2", "@SUM(A1)", "'=1+1", "''-1", "'t Hooft", "#N/A", "＝1", "007"]
NAMES += ["Жанна Łęcka", 'R&D <b>x<y, "z";', "_x000D_", "a_x005F_b", "a;=1", "a;'=1"]


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
def test_text_never_becomes_a_formula_and_reads_back_unchanged(table, folder, tmp_path, suffix):
    table.shifts.change_deck("=2+2", second(table))
    for name in (*NAMES, "bell\x07\r=1"):
        play(table, players=[name])
    export_sheet(folder, path := tmp_path / f"names{suffix}")
    assert [item.box.player for item in boxes(path)] == [*NAMES, "bell =1"]
    if suffix == ".csv":
        with path.open(encoding="utf-8-sig", newline="") as file:
            lines = file.readlines()
        for separator in ",;":
            cells = [cell for row in csv.reader(lines, delimiter=separator) for cell in row]
            assert not [cell for cell in cells if cell.startswith(tuple("=+-@"))]
    else:
        page = load_workbook(path)["TRAINING"]
        assert {cell.data_type for row in page for cell in row if cell.value} == {"s", "n"}
        assert (page["C2"].value, page["C2"].quotePrefix, page["M2"].value) == ("=1+1", True, 110)


def test_a_full_worksheet_continues_on_another(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "WORKSHEET_ROWS", 8)
    run("import", POWER_CUT, "--training", "--data", folder)
    export_sheet(folder, path := tmp_path / "long.xlsx")
    assert len(load_workbook(path).worksheets) == 3
    assert settled(path) == settled(POWER_CUT)


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_cancelling_leaves_no_file(demo, tmp_path, monkeypatch, name):
    def cancel_late(done, total):
        if done:
            raise Cancelled

    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    with pytest.raises(Cancelled):
        export_sheet(demo, tmp_path / name, progress=cancel_late)
    assert list(tmp_path.iterdir()) == []


def test_bad_destinations_and_missing_records_are_refused(demo, folder, tmp_path):
    assert "part of the records" in refused("export", "--data", demo, "-o", demo / "journal.db")
    assert ".xlsx" in refused("export", "--data", demo, "-o", tmp_path / "hands.pdf")
    for name in ("a.csv", "a.xlsx"):
        assert "Cannot write" in refused("export", "--data", demo, "-o", tmp_path / "no" / name)
    assert "no records" in refused("export", "--data", folder)
    assert not folder.exists()


@pytest.mark.parametrize("name", ["dinars.csv", "dinars.tsv"])
def test_whole_amounts_with_three_decimals_read_back(folder, clock, tmp_path, name):
    text = 'currency = "TND"\ndecimals = 3'
    (tmp_path / "rules.toml").write_text(text, encoding="utf-8")
    table = training_table(folder, clock, rules=rules_from_text(text))
    play(table, ante=10_000)
    table.station.close()
    export_sheet(folder, tmp_path / name)
    [box] = settled(tmp_path / name, "--rules", tmp_path / "rules.toml")
    assert box["net"] == "110.000"


@pytest.fixture(params=["whole", "only its rounds"])
def spoilt(request, demo, tmp_path, monkeypatch):
    """A copy of the demo, checked as a small journal is or as a large one."""
    if request.param != "whole":
        monkeypatch.setattr(integrity, "WHOLE_CHECK_ENTRIES", 0)
    return shutil.copytree(demo, tmp_path / "spoilt")


def faulty_export(folder):
    before = contents(folder)
    result = run("export", "--data", folder)
    assert contents(folder) == before
    assert result.exit_code == 1 and "no play" not in result.stderr
    return list(csv.DictReader(io.StringIO(result.stdout))), result.stderr


def test_edited_search_tables_change_no_row(demo, spoilt):
    edit(
        spoilt,
        "UPDATE boxes SET paid = paid + 50000, computed = computed + 50000 WHERE round = 100",
        *(f"DELETE FROM {name} WHERE round IN (1, 101, 200)" for name in ("rounds", "boxes")),
    )
    rows, said = faulty_export(spoilt)
    assert rows == exported(demo)
    assert "NOT VERIFIED" in said and "round 100" in said


def test_a_round_added_to_the_search_tables_is_not_exported(demo, spoilt):
    for name in ("rounds", "boxes"):
        edit(
            spoilt,
            f"CREATE TEMP TABLE copied AS SELECT * FROM {name} WHERE round = 100",
            "UPDATE copied SET round = 999",
            f"INSERT INTO {name} SELECT * FROM copied",
        )
    rows, said = faulty_export(spoilt)
    assert rows == exported(demo) and "round 999" in said


def test_changed_and_removed_rounds_are_left_out_and_named(demo, spoilt):
    edit(
        spoilt,
        "UPDATE entries SET payload = replace(payload, '00', '000') WHERE round = 100 AND box > 0",
        *(f"DELETE FROM {name} WHERE round = 150" for name in ("entries", "rounds", "boxes")),
    )
    rows, said = faulty_export(spoilt)
    kept = {row["round"] for row in rows}
    assert rows == [row for row in exported(demo) if row["round"] in kept]
    missing = sorted({int(row["round"]) for row in exported(demo) if row["round"] not in kept})
    assert {100, 150} <= set(missing) <= {100, 150, 151}
    assert f": {', '.join(map(str, missing))}." in said


def test_a_truncated_journal_gives_the_rounds_that_a_report_counts(demo, spoilt):
    os.truncate(spoilt / "journal.db", (spoilt / "journal.db").stat().st_size - 8192)
    rows, said = faulty_export(spoilt)
    assert "NOT VERIFIED" in said and len(rows) > 500
    assert rows == exported(demo)[: len(rows)]
    with Records(spoilt, salvage=True) as records:
        scope = ReportScope(records, system_clock())
        add_days(scope, None, chosen_days(scope, None, None, None))
        house = PeriodTotals(check_scope(scope).rounds, no_progress).whole.paid
    assert sum(Decimal(row["paid"]) for row in rows) * 100 == -house


def test_rulings_are_not_exported_from_a_changed_desk_journal(demo, spoilt):
    forged = "replace(payload, '\"ruled\":', '\"ruled\": ')"
    edit(spoilt, f"UPDATE entries SET payload = {forged}", file="desk.db")
    rows, said = faulty_export(spoilt)
    withheld = {"ruled": "", "adjustment": "", "adjustment_day": ""}
    assert rows == [row | withheld for row in exported(demo)]
    assert "`ruled` is left empty. So is `adjustment`." in said


def test_a_journal_that_will_not_open_is_a_fault(spoilt):
    (spoilt / "floor").mkdir(exist_ok=True)
    (spoilt / "floor" / "other.db").write_bytes(b"not a journal")
    assert "other.db could not be read" in faulty_export(spoilt)[1]
