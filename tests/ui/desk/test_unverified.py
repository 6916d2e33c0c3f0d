"""What the desk shows of a record that fails its check."""

from PySide6.QtWidgets import QPlainTextEdit

from dealer_assist.journal.events.cases import Ruling
from tests.integrity.tampering import edit
from tests.services.test_failed_records import FORGERIES, TENFOLD
from tests.support import deal, play
from tests.ui.desk.driving import choose_file, dialog_of, go_to
from tests.ui.screen_reader import unnamed


def replayed(window, side, number, box=1):
    window.show_hand(side.hand().journal, number, box)
    return window.page("replay")


def test_only_the_forged_round_is_marked(window, side, folder):
    side.pay_wrongly(9000)
    play(side.table)
    deal(side.table)
    assert replayed(window, side, 1).resolve.isVisible()
    edit(folder, TENFOLD)
    page = replayed(window, side, 1)
    assert page.notice.isVisible() and page.notice.text().startswith("NOT VERIFIED")
    assert page.panel.amounts.figures[0].value.font().strikeOut()
    assert not page.resolve.isVisible() and not page.what_if.isEnabled()
    for sound in (2, 3):
        assert not replayed(window, side, sound).notice.isVisible()
        assert not page.panel.amounts.figures[0].value.font().strikeOut()


def test_a_round_that_cannot_be_read_is_disputed_and_ruled_on_from_video(window, side, folder):
    play(side.table)
    play(side.table)
    edit(folder, *FORGERIES["garbled"])
    page = replayed(window, side, 1, None)
    assert page.notice.isVisible()
    page.panel.boxes[1].click()
    page.dispute.click()
    form = dialog_of(window)
    form.fields["player"].setText("Ann")
    form.fields["claim"].setPlainText("Underpaid")
    form.confirm.click()
    page = window.page("disputes")
    assert page.notice.isVisible()
    page.rule.click()
    form = dialog_of(window)
    assert [r for r, choice in form.choices.items() if choice.isEnabled()] == ["adjust", "void"]
    form.choices[Ruling.VOID].click()
    assert unnamed(form) == []
    form.fields["reason"].setPlainText("Video")
    form.confirm.click()
    assert form.moves.text() == "—" and side.cases().dispute(1).is_open
    form.fields["paid"].setText("-30")
    assert form.moves.text() == "Pay the player 30.00 EUR"
    form.confirm.click()
    assert [item.amount for item in side.cases().adjustments()] == [3000]


def test_an_export_names_what_it_leaves_out(qtbot, window, side, folder, tmp_path, monkeypatch):
    play(side.table)
    play(side.table)
    edit(folder, TENFOLD)
    sheets = go_to(window, "reports").sheets
    choose_file(monkeypatch, tmp_path / "out.csv")
    sheets.csv.click()
    qtbot.waitUntil(lambda: not sheets.work.busy)
    assert sheets.work.status.text().startswith("The record has a fault. Saved 1 round")
    assert "leave out 1 round: 1." in dialog_of(window).findChild(QPlainTextEdit).toPlainText()
