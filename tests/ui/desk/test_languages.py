"""The desk in other languages: changing to one, and every word that it then shows."""

import re
import threading

import pytest
from PySide6.QtCore import QLocale
from PySide6.QtWidgets import QDialog, QFileDialog, QPushButton, QTabWidget

from dealer_assist.demo.crowd import PLAYERS
from dealer_assist.demo.week import make_demo
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.services.opening import open_desk_station
from dealer_assist.services.permissions import Permission
from dealer_assist.text.reasons import UsualReason
from dealer_assist.ui.desk.desk import PageName
from dealer_assist.ui.desk.disputes.ruling_form import RulingForm
from dealer_assist.ui.desk.find.time_picker import RANGE
from dealer_assist.ui.desk.window import DeskWindow
from dealer_assist.ui.floor.dialog import FloorDialog
from dealer_assist.ui.floor.link import FloorLink
from dealer_assist.ui.widgets.records import RecordTable
from dealer_assist.ui.widgets.theme import DARK, apply_theme
from dealer_assist.ui.widgets.work_bar import WorkBar
from tests.analysis.protection.faulty_table import FAVOURITE, deal_faulty_rounds, use_rough_odds
from tests.camera_support import play_seen
from tests.desk_support import desk_beside
from tests.floor_support import floor_fixture  # noqa: F401
from tests.integrity.tampering import edit
from tests.services.test_failed_records import TENFOLD
from tests.support import login, play
from tests.text.pseudo import PSEUDO, english_in
from tests.ui.desk.driving import FOUR_BOXES, dialog_of, fresh_overview, go_to
from tests.ui.text_check import text_faults

LATIN_IN_ANY_LANGUAGE = "English postgresql Riga verify training Letter Excel"


def test_the_window_follows_each_persons_language_on_the_same_hand(window, side):
    play(side.table, hands=FOUR_BOXES)
    play(side.table)
    window.show_hand(side.hand().journal, 1, 4)
    window.page("replay").dispute.click()
    dialog_of(window).fields["claim"].setPlainText("Half typed")
    dialog_of(window).reject()
    window.side_bar.language.choose("ru")
    replay = window.page("replay")
    assert replay.isVisible() and replay.hand == side.hand(1, 4)
    assert (replay.title.text(), window.windowTitle()) == (
        "Table 1 · раздача 1",
        "Пульт Dealer Assist",
    )
    assert window.side_bar.pages["find"].text() == "Поиск"
    assert len(window.findChildren(FloorLink)) == 1

    window.lock()
    assert dialog_of(window).windowTitle() == "Sign in"
    dialog_of(window).pad.submitted.emit(login("Sven"))
    assert window.page("replay").title.text() == "Table 1 · round 1"
    window.lock()
    dialog_of(window).pad.submitted.emit(login("Mara"))
    window.page("replay").dispute.click()
    assert dialog_of(window).windowTitle() == "Открыть спор"
    assert dialog_of(window).typed("claim") == "Half typed"
    calendar = go_to(window, "find").filters.time.first.calendarWidget()
    assert calendar.locale().language() == QLocale.Language.Russian


def test_a_page_in_use_keeps_its_typing_and_its_work(qtbot, window):
    rules, floor = go_to(window, "rules"), window.page("floor")
    rules.fields.edits["max_ante"].setText("900")
    may_end = threading.Event()
    floor.work.start("Working", lambda progress: may_end.wait(30), lambda result: "Done")
    window.side_bar.language.choose("ru")
    may_end.set()
    assert rules.isVisible() and window.language_note.isVisible()
    assert rules.fields.edits["max_ante"].text() == "900"

    qtbot.waitUntil(lambda: not floor.work.busy)
    assert go_to(window, "floor").work.status.text() == "Done"
    assert go_to(window, "rules") is rules
    assert go_to(window, "floor").review_button.text() == "Рассмотреть…"
    assert not window.language_note.isVisible()


def test_a_language_that_cannot_be_recorded_is_not_taken(window, side, monkeypatch):
    def refuse(*events):
        raise Refusal("cannot_write", "The disk is full.")

    monkeypatch.setattr(side.station, "record", refuse)
    window.side_bar.language.choose("ru")
    assert dialog_of(window).text() == "The disk is full."
    assert window.side_bar.language.value == "en"


def test_find_takes_what_a_russian_manager_types(window, side):
    play(side.table, hands=FOUR_BOXES)
    window.side_bar.language.choose("ru")
    find = go_to(window, "find")
    find.filters.amount_from.setText("9,50")
    find.filters.amount_to.setText("1 000")
    for typed in ("Ор Лв", "Вч Кб"):
        find.text.setText(typed)
        assert "J♥ K♦" in find.reading.text()
        assert [hit.box.box for hit in find.model.rows] == [4]
    find.text.setText("Тч")
    assert "10" in find.reading.text() and not find.model.rows


def typed_in(records):
    """The demo's claims, notes and reasons, which stay in the English that they were typed in."""
    stored = b"".join(row.payload for journal in records.journals for row in journal.rows("1"))
    texts = re.findall(r'"([^"\\]*)"[,}]', stored.decode())
    return {text for text in texts if re.search("[ @]", text) and text not in set(UsualReason)}


class Walk:
    """Collects the faults of all that it is led to."""

    def __init__(self, qtbot, window, data):
        self.qtbot, self.window, self.data = qtbot, window, data
        self.faults, self.dialogs = set(), set()
        self.typed = sorted(typed_in(window.desk.records), key=len, reverse=True)

    def look(self, window):
        bars = window.findChildren(WorkBar)
        self.qtbot.waitUntil(lambda: not any(bar.busy for bar in bars), timeout=120_000)
        cells = [
            f"English: {column.text(row)}"
            for view in window.findChildren(RecordTable)
            if view.isVisible()
            for row in view.rows
            for column in view.source.columns
        ]
        self.faults.update(filter(self.is_ours, [*text_faults(window, self.data), *cells]))

    def is_ours(self, fault):
        kind, text = fault.split(": ", 1)
        for typed in self.typed:
            text = text.replace(typed, "")
        return kind != "English" or english_in(text, self.data)

    def page(self, name):
        page = go_to(self.window, name)
        self.look(self.window)
        for tabs in page.findChildren(QTabWidget):
            for place in range(1, tabs.count()):
                tabs.setCurrentIndex(place)
                self.look(self.window)
        self.press_all(page)
        return page

    def press_all(self, parent):
        for way in parent.findChildren(QPushButton):
            if way.isVisible() and way.text().endswith("…") and way.window() is parent.window():
                way.click()
                self.open_dialogs(parent)

    def open_dialogs(self, parent):
        bars = parent.findChildren(WorkBar)
        self.qtbot.waitUntil(lambda: not any(bar.busy for bar in bars), timeout=120_000)
        while showing := [dialog for dialog in parent.findChildren(QDialog) if dialog.isVisible()]:
            dialog = showing[0]
            if type(dialog).__name__ not in self.dialogs:
                self.dialogs.add(type(dialog).__name__)
                self.look(dialog)
                self.press_all(dialog)
            dialog.done(0)


@pytest.fixture
def walk_of(qapp, qtbot, foreign, requests, monkeypatch):
    for way in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, way, lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    if not qapp.property("themed"):
        apply_theme(DARK)

    def walk_of(station, data=""):
        station.machine_language = foreign
        window = DeskWindow(station)
        window.show()
        records = window.desk.records
        names = [*records.people.values(), *(table.name for table in records.tables)]
        return Walk(qtbot, window, " ".join([*names, station.house.settings.casino, data]))

    return walk_of


@pytest.mark.parametrize(
    "foreign", [PSEUDO, pytest.param("ru", marks=pytest.mark.slow)], indirect=True
)
def test_every_page_and_dialog_on_demo_data(qtbot, walk_of, folder, clock, monkeypatch):
    use_rough_odds(monkeypatch)
    make_demo(folder, 60, 1, clock=clock)
    with open_desk_station(folder, clock) as station:
        station.sign_in_to_training(Permission.MANAGE)
        walk = walk_of(station, " ".join([*PLAYERS, LATIN_IN_ANY_LANGUAGE]))
        window = walk.window
        overview = fresh_overview(qtbot, window)
        overview.integrity.check.click()
        window.page("protection").check.click()
        window.page("find").filters.time.toggles.buttons[RANGE].click()
        for name in PageName:
            walk.page(name)
        for item in {item.concern: item for item in overview.attention.rows}.values():
            overview.attention.opened.emit(item)
            walk.open_dialogs(window)
            walk.page(window.current)
        window.find_afresh()
        walk.look(window)
        window.close()
    assert sorted(walk.faults) == []
    assert walk.dialogs >= {
        "DaysDialog",
        "ClosingForm",
        "WhatIfDialog",
        "DisputeForm",
        "RulingForm",
    }


def test_a_live_desk_with_a_camera_a_second_pin_and_a_forged_round(qtbot, walk_of, side, folder):
    side.pay_wrongly(9000)
    play_seen(side.table, watch_only=True)
    number = side.dispute(claim="Ann")
    walk = walk_of(side.station, "Ann")
    window = walk.window
    assert window.minimumSizeHint().height() <= 700
    walk.page("camera")
    walk.page("replay")
    window.show_hand(side.hand().journal, 1, 1)
    walk.page("replay")
    form = RulingForm(window, window.desk, number, window.desk.currency)
    form.open()
    form.choose(Ruling.GOODWILL)
    form.fields["amount"].setText("50000")
    form.fields["reason"].setPlainText("Ann")
    form.confirm.click()
    walk.open_dialogs(form)
    form.done(0)
    edit(folder, TENFOLD)
    walk.page("replay")
    walk.page("disputes")
    window.lock()
    walk.look(window)
    window.close()
    assert sorted(walk.faults) == []
    assert walk.dialogs >= {"DifferenceForm", "SecondPersonDialog", "RulingForm"}


def test_a_floor_with_a_table_waiting(qtbot, walk_of, floor):
    table = floor.table(rounds=2)
    floor.collect(table.station.folder, accept=False)
    walk = walk_of(floor.desk, "Table")
    window = walk.window
    go_to(window, "floor").findings.choose(0)
    walk.page("floor")
    dialog = FloorDialog(table.station, link := FloorLink(table.station))
    dialog.show()
    walk.look(dialog)
    dialog.close()
    link.stop()
    window.close()
    assert sorted(walk.faults) == []
    assert walk.dialogs >= {"AcceptDialog", "ReviewDialog"}


@pytest.mark.slow
def test_protections_findings(walk_of, table, monkeypatch):
    use_rough_odds(monkeypatch)
    deal_faulty_rounds(table)
    with desk_beside(table) as side:
        walk = walk_of(side.station, " ".join([*PLAYERS, FAVOURITE]))
        walk.window.page("protection").check.click()
        assert walk.page("protection").statement.findings
        walk.window.close()
    assert sorted(walk.faults) == []
