import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QPushButton

from dealer_assist.journal.events.house import Role, SignInFailed
from dealer_assist.services import opening, staff
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials
from dealer_assist.ui.forms import pin_forms
from dealer_assist.ui.forms.pin_pad import CredentialsPad
from dealer_assist.ui.forms.sign_in import SignInDialog
from tests.support import PINS, login
from tests.ui.forms.support import opened, shown, type_pin

Key = Qt.Key
ON_PAD = Qt.KeyboardModifier.KeypadModifier


@pytest.fixture
def dialog(qtbot, live):
    """Lists Dana, Dirk, Mara and Sven."""
    live.station.sign_out()
    return shown(qtbot, SignInDialog(live.station, Permission.DEAL))


def press(dialog, text):
    next(b for b in dialog.findChildren(QPushButton) if b.text() == text).click()


def test_by_touch(qtbot, dialog, live):
    names = dialog.pad.names
    place = names.visualItemRect(names.item(1)).center()
    qtbot.mouseClick(names.viewport(), Qt.MouseButton.LeftButton, pos=place)
    for key in (*PINS["Dirk"], "5", "⌫", "OK"):
        qtbot.mouseClick(dialog.pad.keys[key], Qt.MouseButton.LeftButton)
    assert (dialog.result(), live.station.user.name) == (1, "Dirk")


def test_by_keyboard(qtbot, dialog, live):
    qtbot.keyClicks(dialog.pad, "s" + PINS["Sven"])
    assert dialog.pad.display.text() == "●●●●"
    qtbot.keyClick(dialog.pad, Key.Key_Return)
    assert live.station.user.name == "Sven"


@pytest.mark.parametrize(
    "digits",
    [
        (Key.Key_7, Key.Key_2, Key.Key_9, Key.Key_1),
        (Key.Key_Home, Key.Key_Down, Key.Key_PageUp, Key.Key_End),
    ],
    ids=["Num Lock on", "Num Lock off"],
)
def test_by_numeric_pad(qtbot, dialog, live, digits):
    for key in (Key.Key_Minus, Key.Key_Minus, *digits, Key.Key_Enter):
        qtbot.keyClick(dialog.pad, key, ON_PAD)
    assert live.station.user.name == "Mara"


def test_the_numeric_pad_can_cancel(qtbot, dialog):
    qtbot.keyClick(dialog.pad, Key.Key_Slash, ON_PAD)
    assert not dialog.isVisible()


def test_a_held_key_or_a_stray_enter_costs_no_try(qtbot, dialog, live):
    held = QKeyEvent(QEvent.Type.KeyPress, Key.Key_4, ON_PAD, "4", autorep=True)
    QApplication.sendEvent(dialog.pad, held)
    qtbot.keyClick(dialog.pad, Key.Key_Return)
    assert dialog.pad.error.text() == "Type your PIN first."
    assert live.station.journal.events(SignInFailed) == []


def test_wrong_pins_count_down_to_a_lock_out(qtbot, dialog, live):
    messages = []
    for pin in ["0007"] * 5 + [PINS["Dana"]]:
        qtbot.keyClicks(dialog.pad, pin)
        dialog.pad.submit()
        messages.append(dialog.pad.error.text())
    assert messages[3] == "Wrong PIN. 1 try left."
    assert "locked out" in messages[5]
    assert dialog.isVisible() and live.station.user is None


def test_a_pin_does_not_follow_a_change_of_name(qtbot, dialog):
    qtbot.keyClicks(dialog.pad, "41+")
    assert dialog.pad.display.text() == "PIN"


def test_someone_just_added_at_the_desk_is_listed(qtbot, live, folder, clock):
    with opening.open_desk_station(folder, clock) as desk:
        staff.add_person(desk, "Abel", Role.DEALER, "8351", login("Mara"))
    assert shown(qtbot, SignInDialog(live.station, Permission.DEAL)).pad.person.name == "Abel"


def test_training_needs_no_pin(qtbot, table):
    dialog = shown(qtbot, SignInDialog(table.station, Permission.MANAGE))
    qtbot.keyClick(dialog.pad, Key.Key_Return)
    assert table.station.user.id == "manager"


def test_with_nobody_to_choose_it_says_so(qtbot):
    pad = shown(qtbot, CredentialsPad([], training=True))
    with qtbot.assertNotEmitted(pad.submitted):
        qtbot.keyClicks(pad, "+1")
        pad.submit()
    assert "Nobody" in pad.error.text()


def test_changing_a_pin(dialog, live):
    press(dialog, "Change PIN…")
    form = opened(dialog)
    form.old_pin.setText(PINS["Dana"])
    type_pin(form.new_pin, "8351", "8352")
    form.confirm.click()
    assert "differ" in form.status.text()
    type_pin(form.new_pin, "8351")
    form.confirm.click()
    assert live.station.authenticate(Credentials("Dana", "8351")).name == "Dana"


def test_a_dealers_forgotten_pin_takes_a_manager(qtbot, dialog, live):
    press(dialog, "Forgot PIN…")
    asking = opened(dialog)
    qtbot.keyClicks(asking.pad, PINS["Mara"])
    asking.pad.submit()
    form = opened(dialog, pin_forms.SetPinDialog)
    type_pin(form.new_pin, "8351")
    form.confirm.click()
    assert live.station.user is None
    assert live.station.authenticate(Credentials("Dana", "8351")).name == "Dana"


def test_a_managers_forgotten_pin_takes_the_code_and_gives_the_next(qtbot, dialog, live):
    code = staff.renew_recovery_code(live.station, login("Mara"))
    qtbot.keyClicks(dialog.pad, "m")
    press(dialog, "Forgot PIN…")
    form = opened(dialog)
    form.code.setText(code)
    type_pin(form.new_pin, "8351")
    form.confirm.click()
    assert live.station.authenticate(Credentials("Mara", "8351")).name == "Mara"
    showing = opened(dialog, pin_forms.RecoveryCodeDialog)
    showing.confirm.click()
    showing.reject()
    assert showing.isVisible()
    assert staff.recover(live.station, "Mara", showing.view.code.text(), "6402")
    showing.view.typed.setText(showing.view.code.text().lower())
    showing.confirm.click()
    assert not showing.isVisible()
