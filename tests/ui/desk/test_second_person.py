from dealer_assist.journal.events.cases import Ruling
from dealer_assist.ui.desk.disputes.ruling_form import RulingForm
from dealer_assist.ui.desk.disputes.second_person import SecondPersonDialog
from tests.reports.test_chip_matters import shift_with_gap
from tests.support import PINS, play
from tests.ui.desk.driving import dialog_of, fresh_overview, press


def test_a_large_ruling_asks_for_a_second_pin(qtbot, window, side):
    play(side.table)
    number = side.dispute()
    window.desk.refresh()
    form = RulingForm(window, window.desk, number, window.desk.currency)
    form.open()
    form.choose(Ruling.GOODWILL)
    form.fields["amount"].setText("50000")
    form.fields["reason"].setPlainText("A good guest")
    press(form, "Record the ruling")
    pad = form.findChild(SecondPersonDialog).pad
    assert (pad.names.count(), pad.person.name) == (1, "Sven")
    qtbot.keyClicks(pad, "0000")
    pad.submit()
    assert pad.error.text() and not side.cases().adjustments()
    qtbot.keyClicks(pad, PINS["Sven"])
    pad.submit()
    assert [item.amount for item in side.cases().adjustments()] == [50_000_00]
    assert not form.isVisible()


def test_a_gap_is_reviewed_from_the_overview(qtbot, window, side):
    shift_with_gap(side.table, -4800_00)
    page = fresh_overview(qtbot, window)
    [item] = page.overview.attention
    page.attention.opened.emit(item)
    form = dialog_of(window)
    form.fields["note"].setPlainText("A credit was not entered")
    press(form, "Record")
    assert not fresh_overview(qtbot, window).overview.attention
