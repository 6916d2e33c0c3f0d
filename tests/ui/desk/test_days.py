from dealer_assist.game import commands as do
from dealer_assist.services.approval import Approval
from dealer_assist.ui.desk.overview.days import ClosingForm
from tests.closing_support import FIRST, close, next_day, states
from tests.support import login, play
from tests.ui.desk.driving import cells, dialog_of, fresh_overview, go_to


def days_in(qtbot, window):
    dialog = dialog_of(window)
    qtbot.waitUntil(lambda: not dialog.work.busy, timeout=30_000)
    return dialog


def form_after(qtbot, dialog, button):
    button.click()
    qtbot.waitUntil(lambda: not dialog.work.busy, timeout=30_000)
    return dialog.findChildren(ClosingForm)[-1]


def test_a_manager_reads_what_is_unresolved_and_then_closes(qtbot, window, side, clock, requests):
    side.pay_wrongly(12000)
    next_day(clock)
    fresh_overview(qtbot, window).close_days.click()
    dialog = days_in(qtbot, window)
    assert cells(dialog.days.source, "State") == ["Not closed"]
    form = form_after(qtbot, dialog, dialog.close_all)
    assert "overpaid by 10.00" in form.findings.toPlainText()
    form.cancel.click()
    assert states(side.station.folder) == {}
    form_after(qtbot, dialog, dialog.close_one).confirm.click()
    days_in(qtbot, window)
    assert cells(dialog.days.source, "State") == ["Closed"]
    assert cells(dialog.days.source, "House result, as paid") == ["−120.00"]
    assert not dialog.close_all.isEnabled()
    dialog.report.click()
    assert (requests[0].first_day, requests[0].lists_rounds) == (FIRST, False)


def test_a_reopened_day_needs_attention_and_only_a_manager_closes_it(qtbot, window, side, clock):
    play(side.table)
    next_day(clock)
    close(side.station)
    side.table.do(do.VoidBox(1), Approval(login("Sven"), "Six cards"), 1)
    side.become("Sven")
    attention = fresh_overview(qtbot, window).attention
    attention.choose(cells(attention.source, "Needs attention").index("Day reopened"))
    attention.open_current()
    dialog = days_in(qtbot, window)
    assert cells(dialog.days.source, "State") == ["Reopened"]
    assert "was added or changed. Only a manager" in dialog.reason.text()
    assert not dialog.close_one.isEnabled() and not dialog.close_all.isEnabled()


def test_the_day_report_lists_its_rounds_only_when_asked(window, side, requests):
    page = go_to(window, "reports")
    page.preview.click()
    page.every_round.setChecked(True)
    page.preview.click()
    assert [request.lists_rounds for request in requests] == [False, True]
