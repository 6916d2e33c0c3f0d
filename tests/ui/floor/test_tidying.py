from dealer_assist.journal.events.camera import PicturesDeleted
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.ui.floor.link import FloorLink
from tests.camera_support import play_seen, use_for_days, with_camera


def test_an_open_window_deletes_old_pictures(qtbot, table, folder, clock):
    old = play_seen(with_camera(table))
    use_for_days(table, clock, 40)
    new, files = play_seen(table), KeptFiles(folder)
    link = FloorLink(table.station)
    qtbot.waitUntil(lambda: not any(map(files.holds, old.values())), timeout=20_000)
    link.stop()
    assert all(map(files.holds, new.values()))
    assert [entry.count for entry in table.station.journal.events(PicturesDeleted)] == [2]
