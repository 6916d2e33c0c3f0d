import csv
from datetime import UTC, datetime

from PySide6.QtWidgets import QPlainTextEdit

from dealer_assist.services.reports.printing import write_report
from dealer_assist.services.reports.request import ReportKind
from tests.support import play
from tests.ui.desk.driving import (
    choose_file,
    dialog_of,
    go_to,
)
from tests.ui.screen_reader import unnamed


def test_every_kind_of_report_can_be_made_from_the_page(window, side, requests, tmp_path):
    play(side.table)
    side.dispute()
    page = go_to(window, "Reports")
    for place in range(len(ReportKind)):
        page.kinds.choose(place)
        page.preview.click()
        write_report(side.station.folder, requests[-1], tmp_path / "report.pdf", "Mara")
    assert {request.kind for request in requests} == set(ReportKind)


def test_sheets_go_in_and_out(qtbot, window, side, monkeypatch, tmp_path):
    play(side.table)
    side.table.station.close()
    sheets, sheet = go_to(window, "Reports").sheets, tmp_path / "paper.csv"
    for ante, said in (("ten", "Nothing was imported"), ("10", "Recorded 1 round")):
        sheet.write_text(f"round,box,ante,decision\nA,1,{ante},fold\n", encoding="utf-8")
        choose_file(monkeypatch, sheet)
        sheets.bring_in.click()
        dialog_of(window).confirm.click()
        qtbot.waitUntil(lambda: not sheets.work.busy)
        assert said in sheets.work.status.text()
        details = dialog_of(window)
        assert unnamed(details) == []
        assert ante == "10" or "ten" in details.findChild(QPlainTextEdit).toPlainText()
        details.accept()
    choose_file(monkeypatch, tmp_path / "out")
    sheets.csv.click()
    qtbot.waitUntil(lambda: not sheets.work.busy)
    with (tmp_path / "out.csv").open(encoding="utf-8-sig") as file:
        assert [row["decision"] for row in csv.DictReader(file)] == ["bet", "fold"]


def test_an_import_says_which_encoding_it_guessed(qtbot, window, side, monkeypatch, tmp_path):
    side.table.station.close()
    sheets, sheet = go_to(window, "Reports").sheets, tmp_path / "paper.csv"
    sheet.write_bytes("round,box,ante,decision,player\nA,1,10,fold,José Müller\n".encode("cp1252"))
    choose_file(monkeypatch, sheet)
    sheets.bring_in.click()
    dialog_of(window).confirm.click()
    qtbot.waitUntil(lambda: not sheets.work.busy)
    told = dialog_of(window).findChild(QPlainTextEdit).toPlainText()
    assert "'paper.csv' is not Unicode" in told
    assert "which gives 'José Müller'" in told


def test_days_that_nobody_chose_move_on_with_play(window, side, clock):
    play(side.table)
    reports, protection = go_to(window, "Reports"), go_to(window, "Protection")
    reports.first_day.setDate(reports.first_day.date().addDays(-1))
    clock.set(datetime(2026, 3, 20, 12, tzinfo=UTC))
    play(side.table)
    for name in ("Reports", "Protection"):
        go_to(window, name)
    shown = [field.text() for field in (reports.day, reports.first_day, protection.days.last)]
    assert shown == ["2026-03-20", "2026-03-07", "2026-03-20"]
