"""A manager sets a camera up."""

import pytest
from PySide6.QtCore import QObject, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QScreen

from dealer_assist.camera.sights import Health, Sight, ZoneSight
from dealer_assist.camera.zones import Area
from dealer_assist.game.cards import parse_cards as cards
from dealer_assist.journal.events.camera import CameraMode, CameraSaved
from dealer_assist.ui.camera import set_up
from dealer_assist.ui.table import camera as table_camera
from dealer_assist.ui.table.window import TableWindow
from tests.camera_support import FLUSH, WATCHING, jpeg, with_camera
from tests.support import PINS
from tests.ui.text_check import text_faults

FRAME = (2000, 1000)
TOP, LOW = Area(800, 100, 400, 300), Area(200, 600, 400, 300)
CLEAR = ZoneSight(cards(FLUSH), 0, b"", card_width=90, brightness=220, seconds=0.05)


class QuietLink(QObject):
    seen = Signal(object)

    def __init__(self, parent, source, zones, *, preview):
        super().__init__(parent)
        self.zones, self.stopped = dict(zones), False

    def stop(self):
        self.stopped = True


@pytest.fixture
def open_set_up(qtbot, monkeypatch, live):
    def open_it(link=QuietLink):
        monkeypatch.setattr(set_up, "CameraLink", link)
        dialog = set_up.CameraSetUp(live.station)
        dialog.show()
        return dialog

    return open_it


def show(qtbot, dialog, zone=None, frame=FRAME, health=Health.GOOD):
    qtbot.waitUntil(lambda: dialog.link is not None)
    zones = dict.fromkeys(dialog.link.zones, zone) if zone else {}
    dialog.link.seen.emit(Sight(health, zones, frame, 15, jpeg("")))


def drag(qtbot, dialog, area):
    on_screen = dialog.editor.to_screen.map
    end = QPoint(area.x + area.width, area.y + area.height)
    qtbot.mousePress(dialog.editor, Qt.MouseButton.LeftButton, pos=on_screen(end))
    qtbot.mouseRelease(dialog.editor, Qt.MouseButton.LeftButton, pos=on_screen(QPoint(*area[:2])))


def save(qtbot, dialog):
    dialog.save.click()
    assert dialog.status.text() == ""
    qtbot.keyClicks(dialog.gate.pad, PINS["Mara"])
    qtbot.keyClick(dialog.gate.pad, Qt.Key.Key_Return)


def refusal(dialog):
    dialog.save.click()
    return dialog.status.text()


def test_nothing_is_in_english_or_cut_short(foreign, qtbot, open_set_up):
    dialog = open_set_up()
    dialog.resize(1300, 680)
    assert refusal(dialog) and not text_faults(dialog, "Table")
    show(qtbot, dialog)
    drag(qtbot, dialog, TOP)
    drag(qtbot, dialog, LOW)
    show(qtbot, dialog, CLEAR._replace(card_width=50, brightness=90, seconds=1))
    assert refusal(dialog) and not text_faults(dialog, "Table")


def test_a_new_camera_is_drawn_measured_and_left_to_watch(qtbot, open_set_up, live):
    dialog = open_set_up()
    assert "starting" in refusal(dialog)
    show(qtbot, dialog)
    assert "Draw the dealer's zone" in refusal(dialog)
    drag(qtbot, dialog, TOP)
    drag(qtbot, dialog, LOW)
    assert "to measure: Dealer, Box 1" in refusal(dialog)
    assert [dialog.mode.itemText(n) for n in range(dialog.mode.count())] == ["Watch only", "Off"]
    dialog.status.say("")
    show(qtbot, dialog, CLEAR)
    link = dialog.link
    save(qtbot, dialog)
    camera = live.camera
    assert (camera.source, camera.mode, camera.frame) == ("0", CameraMode.WATCH, FRAME)
    assert [zone.box for zone in camera.zones] == [None, 1]
    zone = camera.zones[1]
    assert (zone.left, zone.top, zone.width, zone.height) == pytest.approx(LOW, abs=6)
    assert link.stopped


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"card_width": 43}, "could be misread"),
        ({"brightness": 35}, "too dark"),
        ({"glare": 0.3}, "Glare"),
        ({"whiteness": 0.4}, "light is coloured"),
        ({"seconds": 2}, "6.0 seconds"),
        ({"cards": cards(f"{FLUSH} As")}, "more than five"),
    ],
)
def test_an_unsafe_view_is_refused_but_can_be_turned_off(qtbot, open_set_up, live, change, said):
    with_camera(live)
    dialog = open_set_up()
    show(qtbot, dialog, CLEAR._replace(**change), WATCHING.frame)
    assert said in refusal(dialog)
    dialog.mode.choose(CameraMode.OFF)
    dialog.status.say("")
    save(qtbot, dialog)
    assert live.camera.mode is CameraMode.OFF


def test_only_a_set_up_that_was_changed_needs_measuring_again(qtbot, open_set_up, live):
    with_camera(live)
    dialog = open_set_up()
    show(qtbot, dialog, frame=WATCHING.frame)
    dialog.hands[1].click()
    qtbot.keyClick(dialog.editor, Qt.Key.Key_Right)
    assert "boxes 1 and 2 overlap" in refusal(dialog)
    qtbot.keyClick(dialog.editor, Qt.Key.Key_Left, Qt.KeyboardModifier.ShiftModifier)
    assert "to measure" in refusal(dialog)
    qtbot.keyClick(dialog.editor, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
    qtbot.keyClick(dialog.editor, Qt.Key.Key_Left)
    dialog.mode.choose(CameraMode.SUGGEST)
    save(qtbot, dialog)
    assert (live.camera.mode, live.camera.zones) == (CameraMode.SUGGEST, WATCHING.zones)


def test_another_camera_starts_again_in_watch_only(qtbot, open_set_up, live):
    with_camera(live)
    dialog = open_set_up()
    dialog.mode.choose(CameraMode.SUGGEST)
    dialog.source.choose("1")
    assert dialog.mode.value is CameraMode.WATCH
    show(qtbot, dialog, frame=(1280, 720))
    assert "Draw the dealer's zone" in refusal(dialog)


def test_without_the_extra_it_says_how_to_add_it(qtbot, monkeypatch, live):
    monkeypatch.setattr(set_up, "camera_installed", lambda: False)
    assert "pip install" in set_up.camera_set_up(live.station, None).text()
    assert live.camera == CameraSaved()


@pytest.mark.slow
def test_one_spot_is_measured_from_a_video(qtbot, open_set_up, live, tmp_path):
    footage = pytest.importorskip("dealer_assist.camera.footage")
    video, spot = tmp_path / "table.mp4", Area(400, 200, 400, 300)
    showing = footage.Showing(None, cards(FLUSH), seconds=10)
    footage.Footage([[showing]], {None: spot}, (1280, 720), fps=5).write(video)
    dialog = open_set_up(set_up.CameraLink)
    dialog.one_spot.choose(True)
    dialog.source.choose("video")
    dialog.video.edit.setText(str(video))
    qtbot.waitUntil(lambda: not dialog.editor.image.isNull(), timeout=60_000)
    drag(qtbot, dialog, spot)
    qtbot.waitUntil(lambda: "Five cards are read" in str(dialog.survey.findings()), timeout=60_000)
    save(qtbot, dialog)
    assert (live.camera.source, live.camera.one_spot) == (str(video), True)


def test_the_table_lends_its_camera_to_the_set_up(qtbot, monkeypatch, live):
    for module in (set_up, table_camera):
        monkeypatch.setattr(module, "CameraLink", QuietLink)
    window = TableWindow(with_camera(live))
    tables_link = window.camera.link
    window.other_windows.open_camera()
    [dialog] = window.findChildren(set_up.CameraSetUp)
    assert (tables_link.stopped, dialog.link.stopped) == (True, False)
    dialogs_link = dialog.link
    dialog.reject()
    assert (dialogs_link.stopped, window.camera.link.stopped) == (True, False)
    window.close()


def test_it_opens_with_room_for_its_frame_on_a_small_screen(open_set_up, monkeypatch):
    monkeypatch.setattr(QScreen, "availableGeometry", lambda screen: QRect(0, 0, 1366, 600))
    assert open_set_up().height() == 540
