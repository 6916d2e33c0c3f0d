"""On a small screen and an upright one, a finger can reach and hit every control."""

from itertools import combinations

import pytest
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QApplication

from dealer_assist.ui.felt.marks import CardAt
from tests.ui.table.dealers import HANDS, Keyboard, Touch

FINGER = 40
"""Pixels. On a 10-inch tablet that is 7 mm."""


# Each screen less a title bar and a task bar.
@pytest.mark.parametrize("size", [(1366, 686), (1024, 688), (800, 1200)])
def test_every_control_is_on_screen_and_large_enough(live, seat, size):
    dealer = seat(live, Touch)
    window, act, prompts = dealer.window, dealer.act, set()
    window.resize(*size)
    QApplication.processEvents()

    def checked(send):
        act(send)
        if dealer.prompt in prompts:
            return
        prompts.add(dealer.prompt)
        buttons = dealer.buttons_on(window)
        assert window.size().toTuple() == size
        assert not any(a.intersects(b) for a, b in combinations(buttons.values(), 2))
        for name, place in {**buttons, **dealer.felt_targets()}.items():
            assert QRect(0, 0, *size).contains(place), name
            # Five cards share a box. A tap on the wrong one changes nothing by itself.
            least = FINGER // 2 if isinstance(name, CardAt) else FINGER
            assert min(place.width(), place.height()) >= least, (dealer.prompt, name, place)

    dealer.act = checked
    dealer.press("Player", "Type it")
    dealer.write("Al")
    for box in range(1, 8):
        dealer.stake(box, "10", "1")
    dealer.reference_round()
    dealer.press("Last hands", "Round number…", "Cancel", "Back to play", "Menu")
    assert live.next_number == 2 and len(prompts) > 15


def test_repainting_only_what_changed_leaves_nothing_stale(live, seat):
    dealer = seat(live, Keyboard)
    window, act = dealer.window, dealer.act

    def checked(send):
        act(send)
        QApplication.processEvents()
        shown = window.screen().grabWindow(window.winId()).toImage()
        assert shown == window.grab().toImage().convertToFormat(shown.format()), dealer.prompt

    window.setGeometry(0, 0, 780, 600)
    dealer.act = checked
    dealer.to_payment(HANDS[:2], bonus="1")
    dealer.press("Paid")


def test_an_upright_screen_stacks_the_panes_and_wraps_the_boxes(typist):
    console, boxes = typist.console, typist.console.felt.boxes
    for size, stacked in (((800, 1280), True), ((1024, 768), False)):
        typist.window.resize(*size)
        QApplication.processEvents()
        assert (console.left.y() < console.right.y()) == stacked
        assert (boxes[4].y() < boxes[5].y()) == stacked
