from contextlib import closing

from dealer_assist.floor.share import share_at
from dealer_assist.journal.calendar import DAY_MS
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.services.pictures import tidy_pictures
from tests.camera_support import play_seen, with_camera


def test_pictures_pass_through_a_server_until_their_time_is_over(served, clock):
    table, at_desk = with_camera(served.table()), KeptFiles(served.desk.folder)
    served.use_server(table.station)
    served.send(table.station)
    served.collect(served.address)
    old = play_seen(table)
    clock.now_ms += 40 * DAY_MS
    new = play_seen(table)
    served.send(table.station)
    served.collect(served.address)
    assert all(map(at_desk.read, [*old.values(), *new.values()]))

    tidy_pictures(served.desk)
    served.collect(served.address)
    assert not any(map(at_desk.holds, old.values()))
    with closing(share_at(served.address)) as share:
        assert set(share.journal(table.station.journal.id).file_hashes()) == set(new.values())
