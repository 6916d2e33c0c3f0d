"""What a screen reader finds in the dealer's window."""

import gc

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import QApplication, QLabel, QPushButton, QWidget

from tests.ui.table.dealers import HANDS, HIDDEN, Touch, accessible_name, accessible_parts

NAME, BUTTON = QAccessible.Text.Name, (QAccessible.Role.Button, QAccessible.Role.CheckBox)


@pytest.fixture(autouse=True)
def _no_part_outlives_its_window():
    """Under Wine, PySide crashes in the next window unless these tests' garbage is collected."""
    gc.collect()
    yield
    gc.collect()


def test_everything_on_every_screen_has_a_name_and_leaves_the_keyboard_alone(live, seat):
    dealer = seat(live, Touch)
    window, act, prompts = dealer.window, dealer.act, set()

    def checked(send):
        act(send)
        prompts.add(dealer.prompt)
        parts = accessible_parts(window)
        for part in parts:
            widget = part.object()
            assert part.text(NAME) or (isinstance(widget, QLabel) and not widget.text()), widget
        buttons = {part.text(NAME) for part in parts if part.role() in BUTTON}
        assert buttons >= {button.name or button.label for button in window.showing.buttons}
        assert window.focusWidget() in (None, window)

    dealer.act = checked
    dealer.press("Player", "Type it")
    dealer.write("Al")
    dealer.to_payment(ante="500")
    dealer.press("Approve")
    dealer.sign("Sven")
    dealer.press("Paid", "Last hands", "Round number…", "Cancel", "Back to play", "Menu")
    assert len(prompts) >= 13
    assert {w.focusPolicy() for w in window.findChildren(QWidget)} == {Qt.FocusPolicy.NoFocus}


def test_each_box_and_the_dealers_hand_say_what_they_show(typist):
    felt = typist.console.felt
    typist.stake(1, "10", "1")
    assert accessible_name(felt.boxes[1]) == "Box 1, Ante 10, Bonus 1"
    typist.press("To the Ante")
    typist.to_payment()
    assert accessible_name(felt.dealer).startswith(
        "Dealer's hand, Q♠, Q♦, 8♣, 6♦, 3♠, QUALIFIES, Dealer: a pair of queens"
    )
    assert accessible_name(felt.boxes[1]) == (
        "Box 1, 2♥, 5♥, 9♥, J♥, K♥, WIN · Flush, PAY 185, 1×100 3×25 2×5, "
        "PAY Ante 10, PAY Bet 100, PAY Bonus 75, Player's net +185"
    )
    assert accessible_name(felt.boxes[2]) == "Box 2"


def test_a_screen_reader_can_press_a_button_and_hears_which_cards_are_out(qtbot, typist):
    typist.deal()
    typist.stopwatch.seconds += 1
    parts = {p.text(NAME): p for p in accessible_parts(typist.window) if p.role() in BUTTON}
    parts["The rest bet"].actionInterface().doAction("Press")
    qtbot.waitUntil(typist.console.grid.isVisible)
    typist.cards(f"{HIDDEN} {HANDS[0][:2]}")
    cards = accessible_parts(typist.console.grid)
    out = {card.text(NAME) for card in cards if card.text(QAccessible.Text.Description)}
    assert len(cards) == 52 and out == {"3♠", "Q♠", "Q♦", "8♣", "6♦", "2♥"}


def test_a_name_is_never_markup_or_a_shortcut(typist):
    name = "<b>R&D</b>"
    typist.stake(1, "10")
    typist.press("Player", "Type it")
    typist.write(name)
    typist.press("Player")
    QApplication.processEvents()
    labels = typist.window.findChildren(QLabel)
    assert name in typist.buttons_on(typist.window)
    assert all(x.textFormat() is Qt.TextFormat.PlainText and not x.buddy() for x in labels)
    assert all(button.shortcut().isEmpty() for button in typist.window.findChildren(QPushButton))


def test_keys_reach_the_window_even_from_a_button_that_was_given_the_focus(typist):
    typist.console.right.currentWidget().findChild(QPushButton).setFocus()
    typist.key("Right")
    typist.key(" ")
    assert typist.window.showing.felt.marks.box == 2 and typist.prompt == "Enter the stakes"
