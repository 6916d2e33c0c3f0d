from dealer_assist.ui.desk.desk import PageName
from tests.support import play
from tests.ui.desk.driving import dialog_of, fresh_overview, go_to


def test_the_desk_fits_1024_by_768(qtbot, window, side):
    play(side.table)
    side.dispute()
    window.resize(1024, 720)
    for name in PageName:
        go_to(window, name)
        qtbot.wait(10)
        assert (window.width(), window.height()) == (1024, 720), name
    assert fresh_overview(qtbot, window).tables.columnWidth(0) >= 110
    assert go_to(window, PageName.DISPUTES).view.columnWidth(2) >= 110
    go_to(window, PageName.REPLAY).what_if.click()
    qtbot.wait(10)
    assert dialog_of(window).width() <= 1024
    assert dialog_of(window).height() <= 720
