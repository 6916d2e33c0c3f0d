"""Only what changed is painted, from kept pictures. None of that may show."""

import pytest
from PySide6.QtWidgets import QApplication

from dealer_assist.ui.felt.tiled import Tiled


def on_screen(window):
    QApplication.processEvents()
    return window.screen().grabWindow(window.winId()).toImage()


def painted_afresh(window):
    for widget in window.findChildren(Tiled):
        widget._forget_layouts()
        widget.refresh()
    return on_screen(window)


@pytest.mark.parametrize("keys", [1, 3, 5, 11, 19, 28, 69, 70])
def test_a_third_round_looks_as_if_painted_afresh(table, seat, keys):
    dealer = seat(table)
    dealer.stake(1, "10", "1")
    dealer.press("Same on all boxes")
    act, looks, wanted = dealer.act, [], dealer.inputs + 2 * 70 + keys

    def watched(send):
        act(send)
        QApplication.processEvents()
        if dealer.inputs == wanted:
            looks.extend((on_screen(dealer.window), painted_afresh(dealer.window)))

    dealer.act = watched
    for _ in range(3):
        dealer.reference_round()
    assert not looks[0].isNull() and looks[0] == looks[1]
