"""A screen reader can name every control of the desk, of its dialogs and of set-up."""

import pytest
from PySide6.QtWidgets import QDialog, QFileDialog, QPushButton

from dealer_assist.game import commands as do
from dealer_assist.ui.desk.pages import PAGES
from dealer_assist.ui.forms.house_pages import HouseDialog
from dealer_assist.ui.forms.pin_forms import RecoverDialog, RecoveryCodeDialog
from dealer_assist.ui.forms.set_up.dialog import SetUpDialog
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.inputs import Choice, TextField
from dealer_assist.ui.widgets.layout import column
from tests.support import login
from tests.ui.desk.driving import FOUR_BOXES, dialog_of, go_to, press
from tests.ui.forms.support import shown
from tests.ui.screen_reader import unnamed


def test_the_walk_finds_what_has_no_name(qtbot):
    sign = QPushButton("⌫")
    page = shown(qtbot, column(TextField(), Choice({1: "One"}), sign, TextField(name="Player")))
    assert [found.split()[0] for found in unnamed(page)] == ["TextField", "Choice", "QPushButton"]
    with pytest.raises(ValueError, match="needs a name"):
        button("⌫", print)


def test_every_page_and_the_dialogs_that_it_opens(window, side, requests, monkeypatch):
    for way in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, way, lambda *_: ("", ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: "")
    side.pay_wrongly(12000, hands=FOUR_BOXES)
    side.table.do(do.FlagDispute(1))
    side.dispute(box=4)
    window.show_hand(side.hand().journal, 1, 1)
    go_to(window, "staff").table.choose(0)
    go_to(window, "rules").fields.edits["max_ante"].setText("900")
    opened = set()
    for name in PAGES:
        page = go_to(window, name)
        for way in page.findChildren(QPushButton):
            if way.isVisible() and way.text().endswith("…"):
                way.click()
            for dialog in window.findChildren(QDialog):
                if dialog.isVisible():
                    assert unnamed(dialog) == [], dialog.windowTitle()
                    opened.add(type(dialog).__name__)
                    dialog.done(0)
        assert unnamed(page) == [], name
    assert unnamed(window) == []
    assert opened >= {
        *("WhatIfDialog", "DisputeForm", "DifferenceForm", "ClearFlagForm", "RulingForm"),
        *("NoteForm", "NotifiedForm", "PersonDialog", "SetPinDialog"),
    }


def test_signing_in_and_the_pin_forms(qtbot, window, side):
    mara = side.station.user
    press(window, "Change my PIN")
    assert unnamed(dialog_of(window)) == []
    window.lock()
    assert unnamed(dialog_of(window)) == []
    for dialog in (RecoverDialog(side.station, mara, window), RecoveryCodeDialog("CODE", window)):
        assert unnamed(dialog) == []


def test_the_house_pages_at_a_table(qtbot, live):
    dialog = shown(qtbot, HouseDialog(live.station))
    dialog.gate.pad.submitted.emit(login("Mara"))
    assert dialog.pages and unnamed(dialog) == []


@pytest.mark.parametrize("way", ["Set up for real play", "Join a floor", "Restore from a backup"])
def test_every_step_of_set_up(qtbot, tmp_path, way):
    dialog = shown(qtbot, SetUpDialog(tmp_path))
    press(dialog, way)
    assert dialog.step and unnamed(dialog) == []
