from pypdf import PdfReader
from PySide6.QtCore import Qt

from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.services.attachments import attachment_path
from dealer_assist.services.reports.printing import write_report
from tests.support import play
from tests.ui.desk.driving import FOUR_BOXES, MARKUP, choose_file, dialog_of, go_to


def test_from_the_players_words_to_the_printed_ruling(
    qtbot, window, side, clock, requests, tmp_path
):
    play(side.table, hands=FOUR_BOXES, players=["", "", "Other Player", "Ann"])
    clock.now_ms += 19 * 60_000
    play(side.table, hands=FOUR_BOXES)
    find = go_to(window, "find")
    find.filters.time.toggles.buttons[30].click()
    find.filters.box.buttons[4].click()
    find.filters.hand.setCurrentText("Flush")
    qtbot.keyClick(find.text, Qt.Key.Key_Down)
    qtbot.keyClick(find.text, Qt.Key.Key_Return)
    replay = window.page(window.current)
    assert (replay.title.text(), replay.box) == ("Table 1 · round 1", 4)
    replay.dispute.click()
    form = dialog_of(window)
    assert (form.typed("player"), form.typed("staff")) == ("Ann", "Dana")
    qtbot.keyClicks(form.fields["claim"], "The king was a heart")
    form.confirm.click()
    page = window.page(window.current)
    page.rule.click()
    form = dialog_of(window)
    form.choices[Ruling.ADJUST].click()
    qtbot.keyClicks(form.fields["amount"], "110")
    qtbot.keyClicks(form.fields["reason"], "Video shows five hearts")
    assert form.moves.text() == "Pay the player 140.00 EUR"
    form.confirm.click()
    assert [f.value.text() for f in page.amounts.figures] == ["−30.00", "−30.00", "+110.00"]
    page.players_copy.click()
    write_report(side.station.folder, requests[0], tmp_path / "page.pdf", "Mara")
    text = " ".join(PdfReader(tmp_path / "page.pdf").pages[0].extract_text().split())
    assert "Video shows five hearts" in text and "140.00" in text and "Other Player" not in text


def test_a_failed_write_is_shown_and_the_text_outlives_it(window, side):
    play(side.table)
    side.dispute()
    page = go_to(window, "disputes")
    page.note.click()
    dialog_of(window).fields["note"].setPlainText(MARKUP + "x" * 5000)
    blocker = sqlite3.connect(side.station.journal.path, isolation_level=None)
    blocker.execute("BEGIN IMMEDIATE")
    dialog_of(window).confirm.click()
    blocker.close()
    assert "Nothing more can be recorded" in dialog_of(window).status.text()
    dialog_of(window).reject()
    page.note.click()
    dialog_of(window).confirm.click()
    assert MARKUP + "x" * 5000 in page.file.toPlainText()
    page.note.click()
    assert dialog_of(window).typed("note") == ""


def test_a_file_is_attached_and_comes_back_only_unchanged(
    qtbot, window, side, monkeypatch, tmp_path
):
    play(side.table)
    side.dispute()
    page, source, copy = go_to(window, "disputes"), tmp_path / "clip.mp4", tmp_path / "copy.mp4"
    source.write_bytes(b"frames")
    choose_file(monkeypatch, source)
    page.attach.click()
    qtbot.waitUntil(lambda: "clip.mp4" in page.file.toPlainText())
    [(_, _, file)] = side.cases().dispute(1).files
    choose_file(monkeypatch, copy)
    for said in ("matches the hash", "has been changed"):
        page.file.anchorClicked.emit("save:0")
        qtbot.waitUntil(lambda: not page.files.busy)
        assert said in page.files.status.text() and copy.read_bytes() == b"frames"
        attachment_path(side.station.folder, file).write_bytes(b"other")


def test_an_amount_belongs_to_the_ruling_it_was_typed_for(window, side):
    play(side.table)
    side.dispute()
    page = go_to(window, "disputes")
    page.rule.click()
    form = dialog_of(window)
    form.choose(Ruling.ADJUST)
    form.fields["amount"].setText("150")
    form.choose(Ruling.GOODWILL)
    assert (form.typed("amount"), form.moves.text()) == ("", "—")
    form.choose(Ruling.ADJUST)
    form.reject()
    page.rule.click()
    assert dialog_of(window).moves.text() == "Pay the player 40.00 EUR"
