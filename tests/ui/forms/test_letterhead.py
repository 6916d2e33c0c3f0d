from PIL import Image

from dealer_assist.integrity.signing.certificates import signing_for
from dealer_assist.services.floor.following import accept_desk, follow
from dealer_assist.ui.forms.settings_page import SettingsPage
from tests.floor_support import floor_fixture  # noqa: F401
from tests.reports.test_signing import PASSWORD, issue, p12
from tests.support import login
from tests.ui.forms.support import opened, shown


def test_the_letterhead_set_at_the_desk_reaches_a_table(qtbot, floor, tmp_path):
    table = floor.table().station
    accept_desk(table, floor.notice(), login("Mara"))
    page, path = shown(qtbot, SettingsPage(floor.desk)), tmp_path / "logo.png"
    path.write_text("No picture")
    page.letterhead.choose_logo(path)
    assert "not a PNG or JPEG" in page.status.text() and not page.unsaved
    Image.new("RGBA", (2000, 500), "red").save(path)
    page.letterhead.choose_logo(path)
    page.letterhead.licence.setText(" A-17 ")
    page.letterhead.appeal.setText("The Gaming Board")
    page.save_button.click()
    assert follow(table, floor.notice())
    settings = table.house.settings
    assert (settings.licence, settings.appeal) == ("A-17", "The Gaming Board")
    assert settings.logo.startswith(b"\x89PNG") and settings == floor.desk.house.settings


def test_the_desk_shows_its_signer_and_takes_the_casinos(qtbot, floor, tmp_path):
    page, own = shown(qtbot, SettingsPage(floor.desk)), issue()
    machines = signing_for(floor.desk.folder, floor.clock()).signer.fingerprint
    assert page.signer.fingerprint.text() == machines and page.signer.drop.isHidden()
    page.signer.choose.click()
    dialog = opened(page)
    dialog.file.edit.setText(str(p12(tmp_path, own)))
    dialog.confirm.click()
    assert "password is wrong" in dialog.status.text()
    dialog.password.setText(PASSWORD)
    dialog.confirm.click()
    assert page.signer.fingerprint.text() == own.fingerprint
    page.signer.drop.click()
    assert page.signer.fingerprint.text() == machines
