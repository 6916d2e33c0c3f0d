from dealer_assist.floor.server.address import server_address
from dealer_assist.floor.server.logins import add_login
from dealer_assist.floor.share import share_at, share_of
from dealer_assist.services import opening
from dealer_assist.ui.forms.settings_page import SettingsPage
from tests.floor_support import floor_fixture  # noqa: F401
from tests.server_support import served_fixture  # noqa: F401
from tests.support import PINS
from tests.ui.forms.support import shown
from tests.ui.forms.test_set_up import advance, begin

ADDRESS = "postgresql://desk_1:s3cret@127.0.0.1/floor"


def test_settings_keep_the_login_out_of_sight(qtbot, floor):
    page, desk = shown(qtbot, SettingsPage(floor.desk)), floor.desk
    page.share.edit.setText(ADDRESS)
    page.save()
    assert page.status.text() == "Enter a server's address in Settings, under Floor server."
    page.share.edit.clear()
    page.server.setText(ADDRESS)
    page.save()
    assert page.server.text() == desk.terminal.server == "postgresql://127.0.0.1/floor"
    page.sounds.choose(False)
    page.save()
    assert share_of(desk.terminal, desk.folder) == share_at(server_address(ADDRESS))
    assert not page.unsaved


def test_joining_and_restoring_by_address(qtbot, served, tmp_path):
    served.send(served.desk)
    address = add_login(served.owner, "Table 1", is_desk=False)
    dialog = begin(qtbot, tmp_path / "new", "Join a floor")
    dialog.step.folder.edit.setText(address.with_secrets())
    assert advance(qtbot, dialog) == ""
    dialog.step.backup.edit.setText(address.with_secrets())
    assert address.password not in advance(qtbot, dialog) != ""
    dialog.step.backup.edit.clear()
    dialog.step.pin.setText(PINS["Mara"])
    assert (advance(qtbot, dialog), dialog.result()) == ("", 1)
    with opening.open_table_station(tmp_path / "new") as station:
        served.send(station)
    dialog = begin(qtbot, tmp_path / "again", "Restore from a backup")
    dialog.step.folder.edit.setText(address.with_secrets())
    assert [advance(qtbot, dialog) for _ in range(2)] == ["", ""]
    assert f"Restored Table 1 from {address}." in dialog.step.summary.text()
