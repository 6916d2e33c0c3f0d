from contextlib import closing

from dealer_assist.floor.server.passing_on import Relay
from dealer_assist.floor.share import share_at
from dealer_assist.journal.kept_files import KeptFiles
from tests.camera_support import play_seen, tidy_pictures, use_for_days, with_camera


def test_pictures_pass_through_a_server_until_their_time_is_over(served, clock):
    table, at_desk = with_camera(served.table()), KeptFiles(served.desk.folder)
    served.use_server(table.station)
    served.send(table.station)
    served.collect(served.address)
    old = play_seen(table)
    use_for_days(table, clock, 40)
    new = play_seen(table)
    served.send(table.station)
    served.collect(served.address)
    assert all(map(at_desk.read, [*old.values(), *new.values()]))

    tidy_pictures(served.desk)
    served.collect(served.address)
    assert not any(map(at_desk.holds, old.values()))
    with closing(share_at(served.address)) as share:
        assert set(share.journal(table.station.journal.id).file_hashes()) == set(new.values())


def test_a_desk_passes_on_the_pictures_of_a_table_that_knows_only_the_folder(served):
    table, share = with_camera(served.table()), served.closing(share_at(served.address))
    relay, pictures = Relay(served.desk.folder, share), set()
    served.publish(table)
    served.collect()
    for _round in range(2):
        pictures |= set(play_seen(table).values())
        served.publish(table)
        served.collect()
        relay.pass_on()
        assert set(share.journal(table.station.journal.id).file_hashes()) == pictures
        relay.pass_on()
