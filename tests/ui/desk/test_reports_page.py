import csv
from datetime import UTC, datetime

from dealer_assist.files import file_hash
from dealer_assist.journal.events.house import ReportPrinted
from dealer_assist.services.reports.printing import write_report
from dealer_assist.services.reports.request import ReportKind
from tests.reports.registers.workbooks import Sheets
from tests.sheets.samples import read
from tests.support import play
from tests.ui.desk.driving import choose_file, go_to


def test_every_kind_of_report_can_be_made_from_the_page(window, side, requests, tmp_path):
    play(side.table)
    side.dispute()
    page = go_to(window, "reports")
    for place in range(len(ReportKind)):
        page.kinds.choose(place)
        page.preview.click()
        write_report(side.station.folder, requests[-1], tmp_path / "report.pdf", "Mara")
    assert {request.kind for request in requests} == set(ReportKind)


def test_a_register_is_saved_as_a_workbook_and_logged(qtbot, window, side, monkeypatch, tmp_path):
    play(side.table)
    side.dispute()
    page, offered = go_to(window, "reports"), {}
    for place in range(len(ReportKind)):
        page.kinds.choose(place)
        if page.workbook.isVisible():
            offered[page.kinds.current] = place
    assert offered.keys() == {"disputes", "dealers", "players", "accounts"}
    page.kinds.choose(offered["disputes"])
    choose_file(monkeypatch, tmp_path / "out")
    page.workbook.click()
    qtbot.waitUntil(lambda: not page.work.busy, timeout=30_000)
    assert Sheets(tmp_path / "out.xlsx").rows("Disputes")[0]["Player"] == "Ann"
    assert side.station.journal.last(ReportPrinted).sha256 == file_hash(tmp_path / "out.xlsx")


def test_recorded_play_is_exported(qtbot, window, side, monkeypatch, tmp_path):
    play(side.table)
    sheets = go_to(window, "reports").sheets
    choose_file(monkeypatch, tmp_path / "out")
    sheets.csv.click()
    qtbot.waitUntil(lambda: not sheets.work.busy)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [row["decision"] for row in csv.DictReader(file)] == ["bet"]


def test_the_page_fits_a_small_screen(window):
    page = go_to(window, "reports")
    for place in range(len(ReportKind)):
        page.kinds.choose(place)
        assert window.minimumSizeHint().width() <= 1024
        assert window.minimumSizeHint().height() <= 700


def test_both_blank_forms_are_saved(qtbot, window, monkeypatch, tmp_path):
    sheets = go_to(window, "reports").sheets
    choose_file(monkeypatch, tmp_path / "blank")
    for make in (sheets.form_to_print, sheets.form_to_type):
        make.click()
        qtbot.waitUntil(lambda: not sheets.work.busy, timeout=30_000)
        assert "Saved a blank form" in sheets.work.status.text()
    assert (tmp_path / "blank.pdf").read_bytes().startswith(b"%PDF")
    assert not read(tmp_path / "blank.xlsx").rounds


def test_days_that_nobody_chose_move_on_with_play(window, side, clock):
    play(side.table)
    reports, protection = go_to(window, "reports"), go_to(window, "protection")
    reports.first_day.setDate(reports.first_day.date().addDays(-1))
    clock.set(datetime(2026, 3, 20, 12, tzinfo=UTC))
    play(side.table)
    for name in ("reports", "protection"):
        go_to(window, name)
    shown = [field.text() for field in (reports.day, reports.first_day, protection.days.last)]
    assert shown == ["2026-03-20", "2026-03-07", "2026-03-20"]
