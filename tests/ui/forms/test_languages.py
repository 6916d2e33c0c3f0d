import pytest
from PySide6.QtWidgets import QMessageBox

from dealer_assist.floor.backup import back_up
from dealer_assist.floor.notices import post_notice
from dealer_assist.floor.share import share_at
from dealer_assist.services import opening
from dealer_assist.services.permissions import Permission
from dealer_assist.text.language import current_language
from dealer_assist.ui.app import App
from dealer_assist.ui.forms import pin_forms
from dealer_assist.ui.forms.house_pages import HouseDialog
from dealer_assist.ui.forms.set_up.dialog import SetUpDialog
from dealer_assist.ui.forms.sign_in import SignInDialog
from dealer_assist.ui.languages import speak
from dealer_assist.ui.preferences import machine_language
from dealer_assist.ui.start import start
from dealer_assist.ui.widgets.theme import DARK, apply_theme
from tests.support import PINS, login
from tests.ui.forms.support import opened, shown, type_pin
from tests.ui.forms.test_set_up import advance
from tests.ui.text_check import text_faults

NAMES = "Example Casino Table Mara Dana Sven Audrey Dirk"
TYPED = f"{NAMES} English Letter Riga postgresql TrueType USB Qt verify XXXX pfx"


@pytest.fixture
def check(qapp, foreign):
    apply_theme(DARK)
    faults = []
    yield lambda window: faults.extend(text_faults(window, TYPED))
    assert not faults, "\n".join(sorted(set(faults)))


def choose(choice, value):
    choice.choose(value)
    choice.activated.emit(choice.currentIndex())


def test_the_welcome_offers_the_language_and_the_machine_keeps_it(qtbot, folder, monkeypatch):
    def ask(dialog):
        choose(shown(qtbot, dialog).welcome.language, "ru")
        [training] = [way for way in dialog.welcome.buttons if way.text() == "Учебный стол"]
        training.click()
        return True

    def show(window, fill):
        titles.append(window.windowTitle())
        window.close()

    app, titles = App(folder), []
    monkeypatch.setattr(app, "ask", ask)
    monkeypatch.setattr(app, "show", show)
    start(app, folder, None, training=False)
    assert "УЧЕБНЫЙ" in titles[0] and machine_language(folder) == "ru"
    assert [App(folder, "en").language, current_language()] == ["en", "en"]
    assert [App(folder).language, current_language()] == ["ru", "ru"]


def test_qts_own_dialogs_follow(qapp):
    def cancel():
        box = QMessageBox()
        return box.addButton(QMessageBox.StandardButton.Cancel).text()

    speak("ru")
    assert cancel() == "Отмена"
    speak("en")
    assert cancel() == "Cancel"


def test_a_manager_gives_someone_a_language_and_the_machine_one(qtbot, live):
    dialog = house_dialog(qtbot, live)
    page = dialog.pages["Staff"]
    page.table.choose([person.name for person in page.table.rows].index("Dana"))
    page.change_button.click()
    form = opened(page)
    form.language.choose("ru")
    form.confirm.click()
    assert live.station.language == "ru"
    choose(dialog.pages["Settings"].language, "ru")
    live.station.sign_out()
    assert live.station.language == machine_language(live.station.folder) == "ru"


def set_up_dialog(qtbot, folder):
    """As large as on a real screen. The one of the tests is small."""
    dialog = shown(qtbot, SetUpDialog(folder))
    dialog.resize(1160, 680)
    return dialog


def test_set_up_for_real_play(qtbot, folder, check):
    dialog = set_up_dialog(qtbot, folder)
    check(dialog)
    dialog.welcome.buttons[2].click()
    advance(qtbot, dialog)
    dialog.step.fields.casino.setText("Example Casino")
    for _ in range(5):
        check(dialog)
        dialog.next.click()
    dialog.step.name.setText("Mara")
    type_pin(dialog.step.pin, PINS["Mara"])
    check(dialog)
    dialog.next.click()
    code = dialog.step.view.code.text()
    dialog.step.view.typed.setText(code)
    dialog.step.view.code.say("")
    check(dialog)
    dialog.step.view.code.say(code)
    dialog.next.click()
    check(dialog)
    dialog.next.click()
    assert dialog.result() == 1


@pytest.mark.parametrize("way", [3, 4], ids=["joining", "restoring"])
def test_set_up_from_other_records(qtbot, live, tmp_path, check, way):
    source = tmp_path / "source"
    source.mkdir()
    if way == 3:
        with opening.open_desk_station(live.station.folder) as desk:
            post_notice(share_at(source), desk.journal, desk.journal.key)
    else:
        back_up(live.station.folder, source)
    dialog = set_up_dialog(qtbot, tmp_path / "new")
    dialog.welcome.buttons[way].click()
    check(dialog)
    dialog.step.folder.edit.setText(str(source))
    assert advance(qtbot, dialog) == ""
    check(dialog)
    advance(qtbot, dialog)
    check(dialog)


def house_dialog(qtbot, live):
    dialog = shown(qtbot, HouseDialog(live.station))
    dialog.gate.pad.submitted.emit(login("Mara"))
    return dialog


def test_rules_staff_and_settings(qtbot, live, check):
    dialog = house_dialog(qtbot, live)
    dialog.resize(1240, 700)
    rules, staff, _settings = dialog.pages.values()
    rules.fields.edits["max_ante"].setText("1000")
    for page in dialog.pages.values():
        dialog.tabs.setCurrentWidget(page)
        check(dialog)
    check(rules.ask_to_save())
    staff.table.choose(0)
    for button in (staff.add_button, staff.change_button, staff.pin_button, staff.code_button):
        button.click()
        check(form := opened(staff))
        form.reject()


def test_signing_in_and_pins(qtbot, live, check):
    station, person = live.station, live.station.user
    for dialog in (
        SignInDialog(station, Permission.DEAL),
        pin_forms.ChangePinDialog(station, person, None),
        pin_forms.RecoverDialog(station, person, None),
        pin_forms.RecoveryCodeDialog("XXXX", None),
    ):
        check(shown(qtbot, dialog))
