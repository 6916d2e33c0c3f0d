import pytest
from PySide6.QtWidgets import QLabel

from dealer_assist.journal.events.house import Role
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.services import staff
from dealer_assist.services.permissions import Permission
from dealer_assist.ui.desk.floor_page import AcceptDialog, ReviewDialog, RulingDeskDialog
from dealer_assist.ui.desk.window import DeskWindow
from tests.desk_support import desk_beside
from tests.floor_support import floor_fixture, numbered  # noqa: F401
from tests.support import PINS, login
from tests.ui.desk.driving import go_to
from tests.ui.forms.support import shown


@pytest.fixture
def window(qtbot, floor):
    return shown(qtbot, DeskWindow(floor.desk))


@pytest.fixture
def page(window):
    return go_to(window, "floor")


def cells(view):
    return [[column.text(row) for column in view.source.columns] for row in view.source.rows]


def finish(qtbot, page):
    qtbot.waitUntil(lambda: not page.work.busy, timeout=60_000)


def test_a_stick_is_collected_and_its_table_accepted(qtbot, floor, page):
    table = floor.table("R&D <b>1", folder="table")
    key = key_fingerprint(table.station.journal.identity.public_key)
    floor.play_and_publish(table, 2)
    page.collect_from(floor.share)
    finish(qtbot, page)
    assert cells(page.tables) == [["R&D <b>1", "Waiting", "1 to 2", "just now", "Open", key]]
    assert key in cells(page.findings)[0][0]

    page.accept_button.click()
    dialog = page.findChild(AcceptDialog)
    assert key in [text.text() for text in dialog.findChildren(QLabel)]
    dialog.confirm.click()
    finish(qtbot, page)
    assert cells(page.tables)[0][1] == "Accepted"
    assert not cells(page.findings)
    assert floor.counted() == numbered("R&D <b>1", 2)


def test_a_folder_without_records_is_explained(qtbot, page, tmp_path):
    page.collect_from(tmp_path)
    finish(qtbot, page)
    assert "holds no records" in page.work.status.text()


def test_a_reviewed_finding_stays_listed_with_its_note(floor, window, page, clock):
    floor.collect(floor.table().station.folder)
    clock.now_ms += 2 * 3_600_000
    window.desk.poll()
    page.findings.choose(0)
    page.review_button.click()
    dialog = page.findChild(ReviewDialog)
    dialog.confirm.click()
    assert "Enter what was found" in dialog.status.text()
    dialog.note.setText("No players tonight.")
    dialog.confirm.click()
    assert cells(page.findings)[0][0].endswith("Reviewed: No players tonight.")
    assert not floor.findings()


def test_an_auditor_only_looks(qtbot, floor, window, page):
    floor.collect(floor.table().station.folder, accept=False)
    staff.add_person(floor.desk, "Audrey", Role.AUDITOR, PINS["Audrey"])
    floor.desk.sign_in(login("Audrey"), Permission.READ)
    window.desk.poll()
    page.findings.choose(0)
    assert page.findings.current and page.tables.current
    buttons = (page.accept_button, page.collect_button, page.review_button)
    assert not any(button.isEnabled() for button in buttons)
    page.collect_from(floor.share)
    finish(qtbot, page)
    assert "may not" in page.work.status.text()


def test_a_desk_that_only_reads_says_so_until_it_takes_over(qtbot, floor, window, page):
    other = floor.table(rounds=1)
    with desk_beside(other) as beside:
        beside.dispute()
    floor.collect(other.station.folder)
    window.desk.refresh()
    names = [row[0] for row in cells(page.tables)]
    assert f"Desk {floor.desk.journal.id[:6]}, which rules" in names
    page.tables.choose(names.index(f"Desk {beside.station.journal.id[:6]}"))
    assert not page.take_button.isVisible() and not window.banner.isVisible()

    page.hand_button.click()
    page.findChild(RulingDeskDialog).confirm.click()
    assert window.banner.isVisible() and "This desk only reads" in window.banner.text()
    assert not go_to(window, "disputes").rule.isVisible()

    go_to(window, "floor").take_button.click()
    page.findChildren(RulingDeskDialog)[-1].confirm.click()
    assert not window.banner.isVisible() and go_to(window, "disputes").rule.isVisible()
