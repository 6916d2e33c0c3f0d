"""Importing and exporting at a desk that speaks another language."""

import pytest

from tests.sheets.samples import FOLD, WIN, save
from tests.support import play
from tests.text.pseudo import english_in, is_translated
from tests.ui.desk.driving import choose_file, dialog_of, go_to
from tests.ui.text_check import text_faults


@pytest.fixture
def sheets(foreign, side, request):
    side.station.choose_language(foreign)
    return go_to(request.getfixturevalue("window"), "reports").sheets


def test_an_export_is_english_unless_another_language_is_picked(
    qtbot, sheets, side, monkeypatch, tmp_path
):
    play(side.table)
    choose_file(monkeypatch, path := tmp_path / "out.csv")
    for code, heading in (("en", "round,box,"), ("ru", "раздача,бокс,")):
        if code != "en":
            sheets.language.choose(code)
        sheets.csv.click()
        qtbot.waitUntil(lambda: not sheets.work.busy, timeout=30_000)
        assert path.read_text(encoding="utf-8-sig").startswith(heading)
        assert is_translated(said := sheets.work.status.text()) and not english_in(said)


def test_the_imports_window_is_translated_and_fits(qtbot, sheets, side, monkeypatch, tmp_path):
    side.table.station.close()
    good = WIN | {"player": "Иванов", "paid": 5, "Заметки": 1}
    for rows in ([good, FOLD | {"round": 2}], [good | {"time": "21:05"}], [good | {"ante": "?"}]):
        choose_file(monkeypatch, save(tmp_path, *rows, encoding="cp1251"))
        sheets.bring_in.click()
        dialog = dialog_of(sheets.window())
        qtbot.waitUntil(lambda d=dialog: not d.work.busy, timeout=30_000)
        assert text_faults(dialog, "Table Ante") == []
        assert dialog.width() <= 1024
        dialog.reject()
