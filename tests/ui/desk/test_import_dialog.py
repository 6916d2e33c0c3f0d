from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from dealer_assist.journal.reader import Journal
from dealer_assist.services import importing
from dealer_assist.services.permissions import Permission
from tests.sheets.samples import FOLD, WIN, exported, save, settled
from tests.support import login
from tests.ui.desk.driving import MARKUP, cells, choose_file, dialog_of, go_to
from tests.ui.screen_reader import unnamed

PATIENCE_MS = 30_000


@pytest.fixture
def sheets(window, side):
    side.table.station.close()
    return go_to(window, "reports").sheets


@pytest.fixture
def wait(qtbot):
    return lambda part: qtbot.waitUntil(lambda: not part.work.busy, timeout=PATIENCE_MS)


@pytest.fixture
def look(window, sheets, monkeypatch, wait):
    def look_at(path):
        choose_file(monkeypatch, path)
        sheets.bring_in.click()
        dialog = dialog_of(window)
        wait(dialog)
        assert unnamed(dialog) == []
        assert dialog.width() <= 1024
        assert dialog.height() <= 700
        return dialog

    return look_at


@pytest.fixture
def record(sheets, wait):
    def press_record(dialog):
        dialog.confirm.click()
        wait(sheets)
        return sheets.work.status.text()

    return press_record


def head(folder):
    with Journal.read(folder / "journal.db") as journal:
        return journal.head()


def test_everything_is_shown_and_nothing_is_written(qtbot, look, record, folder, tmp_path):
    first = WIN | {"time": "2026-03-10 21:05"}
    record(look(save(tmp_path, first)))
    before = head(folder)
    second = FOLD | {"round": MARKUP, "time": "2026-03-11 22:00", "ante": 20, "paid": -15}
    third = FOLD | {"round": "3", "time": "2026-03-12 22:00", "bonsu": 5}
    dialog = look(save(tmp_path, first, second, third))
    shown, rounds = dialog.shown, dialog.shown.rounds.source
    assert shown.summary.text() == (
        "2 rounds will be added to Table 1, for good. 1 round is already recorded."
    )
    assert cells(rounds, "Round") == ["1", MARKUP, "3"]
    assert cells(rounds, "Gaming day") == ["10 Mar 2026", "11 Mar 2026", "12 Mar 2026"]
    assert cells(rounds, "Status") == ["Already recorded", "New", "New"]
    assert cells(rounds, "Players' net") == ["+110.00", "−20.00", "−10.00"]
    assert shown.net.value.text() == "−30.00"
    assert "10 Mar" not in shown.days.text()
    assert "'bonsu'" in shown.warnings.toPlainText()
    assert "Row 3: The sheet says that the box was paid 5 too much." in shown.warnings.toPlainText()
    assert not dialog.encoding.isVisible()
    qtbot.keyClick(dialog, Qt.Key.Key_Return)
    assert dialog.isVisible()
    dialog.cancel.click()
    assert head(folder) == before


def test_what_was_shown_is_recorded_though_the_file_changed(look, record, folder, tmp_path):
    dialog = look(save(tmp_path, WIN))
    save(tmp_path, WIN | {"ante": 50}, FOLD | {"round": "2"})
    assert record(dialog) == "Recorded 1 round as round 1 of Table 1."
    assert [row["net"] for row in exported(folder)] == ["110.00"]
    assert not look(save(tmp_path, WIN)).confirm.isEnabled()


def test_nothing_is_recorded_if_the_records_changed(look, record, folder, clock, tmp_path):
    dialog = look(save(tmp_path, WIN, FOLD | {"round": "2"}))
    with importing.open_for_import(folder, clock) as station:
        station.sign_in(login("Sven"), Permission.IMPORT)
        importing.import_sheet(station, save(tmp_path, WIN))
    assert "nothing was recorded" in record(dialog)
    assert len(exported(folder)) == 1


def test_a_bad_sheet_is_mended_and_read_again(look, record, wait, tmp_path):
    dialog = look(save(tmp_path, FOLD | {"ante": "ten"}))
    assert "'ten'" in dialog.faults.toPlainText()
    assert not dialog.confirm.isEnabled()
    save(tmp_path, FOLD)
    dialog.again.click()
    wait(dialog)
    assert "Recorded 1 round" in record(dialog)


def test_questions_are_answered_with_buttons(look, record, wait, folder, tmp_path):
    dialog = look(save(tmp_path, FOLD | {"time": "01/02/2026 21:00"}))
    assert "--" not in dialog.question.text.text()
    for order, day in (("mdy", "2 Jan 2026"), ("dmy", "1 Feb 2026")):
        dialog.again.click()
        wait(dialog)
        assert not dialog.confirm.isEnabled()
        dialog.question.answers[order].click()
        wait(dialog)
        assert cells(dialog.shown.rounds.source, "Gaming day") == [day]
    record(dialog)
    assert exported(folder)[0]["day"] == "2026-02-01"


@pytest.mark.parametrize(("answer", "net"), [("russian", "+30.00"), ("latin", "−30.00")])
def test_a_ten_or_an_ace_is_asked_at_the_desk_as_by_the_option(look, wait, tmp_path, answer, net):
    path = save(tmp_path, WIN | {"cards": "Т♠ Т♦ 4♣ 7♥ 9♠"})
    dialog = look(path)
    dialog.question.answers[answer].click()
    wait(dialog)
    assert dialog.shown.net.value.text() == net
    assert settled(path, "--cards", answer)[0]["net"] == net.lstrip("+").replace("−", "-")


@pytest.mark.parametrize("time", ["", "21:05"])
def test_any_day_can_be_given_to_rounds_with_no_date(look, record, wait, folder, tmp_path, time):
    dialog = look(save(tmp_path, FOLD | {"time": time}))
    assert dialog.day.isVisible()
    dialog.day.field.day = date(2026, 2, 20)
    assert not dialog.confirm.isEnabled()
    dialog.day.use.click()
    wait(dialog)
    record(dialog)
    assert exported(folder)[0]["day"] == "2026-02-20"


def test_a_guessed_encoding_is_chosen_by_the_names(look, record, wait, folder, tmp_path):
    dialog = look(save(tmp_path, FOLD | {"player": "Jānis"}, encoding="cp1257"))
    row = dialog.encoding
    assert row.isVisible()
    assert "--encoding" not in dialog.shown.warnings.toPlainText()
    for option, name in (("Jânis · Western European", "Jânis"), ("Jānis · Baltic", "Jānis")):
        row.choice.setCurrentIndex(row.choice.findText(option))
        row.choice.activated.emit(row.choice.currentIndex())
        wait(dialog)
        assert row.names.text() == f"The names were read as: {name}"
    record(dialog)
    assert exported(folder)[0]["player"] == "Jānis"


def test_a_sheet_that_is_refused_still_offers_encodings(look, tmp_path):
    dialog = look(save(tmp_path, FOLD | {"player": "José Müller", "ante": 0}, encoding="cp1252"))
    assert dialog.encoding.isVisible()
    assert "--" not in dialog.faults.toPlainText()


def test_a_rule_file_settles_this_sheet_alone(look, record, wait, monkeypatch, folder, tmp_path):
    dialog = look(save(tmp_path, WIN))
    (tmp_path / "old.toml").write_text("bet_multiple = 3", encoding="utf-8")
    choose_file(monkeypatch, tmp_path / "old.toml")
    dialog.other_rules.click()
    wait(dialog)
    assert dialog.shown.net.value.text() == "+160.00"
    record(dialog)
    assert exported(folder)[0]["net"] == "160.00"


def test_a_missing_or_open_table_is_told_before_a_file_is_asked_for(
    window, side, folder, monkeypatch
):
    asked = []
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: asked.append(1) or ("", ""))
    sheets = go_to(window, "reports").sheets
    sheets.bring_in.click()
    assert "The table's window is open" in sheets.work.status.text()
    monkeypatch.setattr(side.station, "folder", folder / "desk alone")
    sheets.bring_in.click()
    assert "no table of its own" in sheets.work.status.text()
    assert not asked


def test_an_ambiguous_amount_is_never_recorded_on_a_guess(look, record, wait, side, tmp_path):
    sheet = tmp_path / "paper.csv"
    sheet.write_text("round;box;ante;decision\nA;1;1,250;fold\n", encoding="utf-8")
    dialog = look(sheet)
    assert not dialog.confirm.isEnabled()
    [small] = [choice for choice in dialog.question.answers.values() if choice.text() != "1250"]
    small.click()
    wait(dialog)
    record(dialog)
    assert side.records.tables[0].round(1).state.box(1).ante == 125
