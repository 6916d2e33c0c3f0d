import pytest

from dealer_assist.data_folder import own_journals
from dealer_assist.floor.backup import back_up
from dealer_assist.floor.notices import post_notice
from dealer_assist.floor.share import share_at
from dealer_assist.game.money import Currency
from dealer_assist.game.rules import AnteOnWin
from dealer_assist.journal.events.house import Settings
from dealer_assist.rule_files import rules_from_text
from dealer_assist.services import opening, staff
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials
from dealer_assist.ui.forms.set_up.dialog import SetUpDialog
from tests.analysis.odds.canned import can_odds
from tests.support import PINS, login, play
from tests.ui.forms.support import opened, shown, type_pin


def begin(qtbot, folder, choice):
    dialog = shown(qtbot, SetUpDialog(folder))
    [way] = [way for way in dialog.welcome.buttons if way.text() == choice]
    way.click()
    return dialog


def advance(qtbot, dialog):
    """Return what went wrong, if anything."""
    dialog.next.click()
    qtbot.waitUntil(dialog.next.isEnabled, timeout=30_000)
    return dialog.status.text()


def accept_the_defaults(dialog):
    dialog.step.fields.casino.setText("Example Casino")
    for _ in range(5):
        dialog.next.click()
    dialog.step.name.setText("Mara")
    type_pin(dialog.step.pin, PINS["Mara"])
    dialog.next.click()


def test_training_takes_one_click(qtbot, folder):
    dialog = begin(qtbot, folder, "Training table")
    assert (dialog.result(), dialog.training_window) == (1, "table")
    assert opening.is_training(folder)


def test_a_new_casino_from_start_to_finish(qtbot, folder, tmp_path):
    dialog = begin(qtbot, folder, "Set up for real play")
    assert advance(qtbot, dialog) == "Enter the casino's name."
    casino = dialog.step.fields
    casino.casino.setText("R&D <b>")
    casino.time_zone.setText("Atlantis")
    assert "not a time zone" in advance(qtbot, dialog)
    casino.time_zone.setText("tokyo")
    casino.day_starts.setTime(casino.day_starts.time().addSecs(5400))
    dialog.step.machine.table.setText("Oasis 3")
    dialog.next.click()

    rules = dialog.step.fields
    for key, text in {"currency": "JPY", "decimals": "0", "min_ante": "1000"}.items():
        rules.edits[key].setText(text)
    assert "Minimum Ante (1000) is above" in advance(qtbot, dialog)
    rules.edits["max_ante"].setText("50000")
    dialog.next.click()
    flush = rules.edits["bet_odds.flush"]
    assert flush.isVisible() and flush.text() == "5"
    flush.setText("five")
    assert "Flush" in advance(qtbot, dialog) and flush.isVisible()
    flush.setText("5")
    dialog.next.click()
    rules.choices["ante_on_win"].choose(AnteOnWin.PUSH)
    dialog.next.click()

    share, backups = tmp_path / "share", tmp_path / "backups"
    share.mkdir()
    dialog.step.share.edit.setText(f'"{share}"')
    dialog.step.backup.edit.setText(str(backups))
    assert f"There is no folder at {backups}." in advance(qtbot, dialog)
    backups.mkdir()
    dialog.next.click()

    dialog.step.name.setText("Mara")
    type_pin(dialog.step.pin, "1234")
    assert "too easy" in advance(qtbot, dialog)
    assert not folder.exists()
    type_pin(dialog.step.pin, PINS["Mara"])
    dialog.next.click()

    code = dialog.step.view.code.text()
    assert not dialog.back.isVisible()
    assert "not the code above" in advance(qtbot, dialog)
    dialog.reject()
    assert dialog.isVisible()
    dialog.step.view.typed.setText(code)
    dialog.next.click()

    page = dialog.step.page
    assert page.advice.isVisibleTo(page)
    page.add_button.click()
    form = opened(page)
    form.name.setText("Dana")
    type_pin(form.pin, PINS["Dana"])
    form.confirm.click()
    assert page.advice.isHidden()
    dialog.next.click()

    assert (dialog.result(), dialog.training_window) == (1, None)
    with opening.open_table_station(folder) as station:
        rules = station.house.rules
        assert station.house.settings == Settings(
            "R&D <b>", "Asia/Tokyo", 450, notify_above=500, gap_above=100
        )
        assert (station.journal.name, station.training) == ("Oasis 3", False)
        terminal = station.terminal
        assert (terminal.share_folder, terminal.backup_folder) == (str(share), str(backups))
        assert (rules.currency, rules.min_ante) == (Currency("JPY", 0), 1000)
        assert (rules.ante_on_win, rules.name) == (AnteOnWin.PUSH, "House sheet, amended")
        assert station.sign_in(login("Dana"), Permission.DEAL)
        assert staff.recover(station, "Mara", code, "8351")


def test_after_training_a_desk_can_be_set_up_for_real(qtbot, table, folder):
    dialog = begin(qtbot, folder, "Set up for real play")
    assert "Training desk" in [way.text() for way in dialog.welcome.buttons]
    dialog.step.machine.has_table.choose(False)
    accept_the_defaults(dialog)
    assert "Another copy" in dialog.status.text()
    table.station.close()
    dialog.next.click()
    assert own_journals(folder) == [folder / "desk.db"]
    assert (opening.is_training(folder), opening.is_training(folder / "training")) == (False, True)
    dialog.done(0)


def test_a_folder_that_cannot_be_made_loses_no_answer(qtbot, tmp_path):
    (tmp_path / "file").touch()
    dialog = begin(qtbot, tmp_path / "file" / "data", "Set up for real play")
    accept_the_defaults(dialog)
    assert dialog.status.text().startswith("Cannot use")
    assert dialog.step.credentials == Credentials("Mara", PINS["Mara"])


def test_joining_a_floor(qtbot, live, folder, clock, tmp_path):
    share = tmp_path / "share"
    share.mkdir()
    dialog = begin(qtbot, tmp_path / "second", "Join a floor")
    dialog.step.folder.edit.setText(str(share))
    assert str(share) in advance(qtbot, dialog)
    with opening.open_desk_station(folder, clock) as desk:
        post_notice(share_at(share), desk.journal, desk.journal.key)
    assert advance(qtbot, dialog) == ""
    assert dialog.step.casino.text() == "Example Casino, as published by Desk"
    # The desk's own table has never published.
    assert (dialog.step.taken.text(), dialog.step.machine.table.text()) == ("Table 1", "Table 2")
    dialog.step.backup.edit.setText(str(tmp_path))
    dialog.step.pin.setText("0007")
    assert advance(qtbot, dialog) == "Wrong PIN. 4 tries left."
    assert dialog.focusWidget() is dialog.step.pin
    dialog.step.pin.setText(PINS["Mara"])
    assert (advance(qtbot, dialog), dialog.result()) == ("", 1)
    with opening.open_table_station(tmp_path / "second") as station:
        assert station.terminal.share_folder == str(share)
        assert station.terminal.backup_folder == str(tmp_path)
        assert station.sign_in(login("Dirk"), Permission.DEAL)


@pytest.mark.parametrize("trained_first", [False, True])
def test_restoring_a_backup(qtbot, live, folder, tmp_path, trained_first):
    play(live)
    back_up(folder, tmp_path / "backup")
    if trained_first:
        opening.set_up_training(tmp_path / "new")
    dialog = begin(qtbot, tmp_path / "new", "Restore from a backup")
    assert advance(qtbot, dialog) == "Choose the backup folder."
    dialog.step.folder.edit.setText(str(tmp_path / "backup"))
    assert [advance(qtbot, dialog) for _ in range(2)] == ["", ""]
    assert "up to round 1" in dialog.step.summary.text()
    dialog.next.click()
    with opening.open_table_station(tmp_path / "new") as station:
        assert (station.training, station.journal.last_round()) == (False, 1)


def test_assumptions_that_put_the_player_ahead_are_warned_of(qtbot, folder):
    dialog = begin(qtbot, folder, "Set up for real play")
    dialog.step.fields.casino.setText("Example Casino")
    dialog.next.click()
    fields = dialog.step.fields
    dialog.next.click()
    edge = dialog.step.edge
    assert not edge.isVisible()
    can_odds(rules_from_text("bet_multiple = 3"), -2)
    fields.edits["bet_multiple"].setText("3")
    qtbot.waitUntil(lambda: edge.complete, timeout=60_000)
    assert edge.warning.isVisible() and "player would be ahead" in edge.warning.text()
