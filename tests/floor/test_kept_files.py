"""Pictures reach the desk, backups and restores, and go when their time is over."""

import json
from contextlib import closing

import pytest

from dealer_assist.floor.backup import back_up
from dealer_assist.floor.collecting import CollectResult, ShareReader
from dealer_assist.floor.publishing import Publisher
from dealer_assist.floor.restore import restore
from dealer_assist.floor.share import share_at
from dealer_assist.game import commands as do
from dealer_assist.journal.calendar import DAY_MS
from dealer_assist.journal.events.camera import PicturesDeleted, PicturesReceived
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.queries.records import Records
from dealer_assist.services import disputes
from tests.camera_support import play_seen, tidy_pictures, use_for_days, with_camera
from tests.floor_support import floor_fixture  # noqa: F401
from tests.support import PINS, run


def held(folder):
    return {path.name for path in KeptFiles(folder).folder.glob("*")}


def faults(folder):
    found = json.loads(run("verify", "--data", folder, "--json").stdout)["findings"]
    return [(finding["round"], finding["message"]) for finding in found]


def hashes(*rounds):
    return {sha256 for pictures in rounds for sha256 in pictures.values()}


@pytest.fixture
def camera_table(floor):
    """One that the desk has accepted."""
    table = with_camera(floor.table())
    floor.publish(table)
    floor.collect()
    return table


def test_pictures_follow_their_hands_while_both_windows_run(floor, camera_table):
    share, played = share_at(floor.share), []
    reader = ShareReader(floor.desk.folder, share)
    with closing(Publisher(camera_table.station.journal.path, share)) as publisher:
        for _ in range(3):
            played.append(play_seen(camera_table))
            publisher.poll()
            reader.poll(CollectResult())
            assert held(floor.desk.folder) == hashes(*played)


def test_pictures_come_from_a_backup_too(floor, camera_table):
    pictures = play_seen(camera_table)
    floor.collect(back_up(camera_table.station.folder, floor.root / "stick").path)
    assert held(floor.desk.folder) == hashes(pictures)


def test_pictures_come_with_the_command_that_accepts_their_table(floor):
    table = with_camera(floor.table())
    pictures, desk = play_seen(table), floor.root / "new"
    floor.publish(table)
    options = ("--accept", "--user", "Mara", "--data", desk)
    result = run("collect", floor.share, *options, env={"DEALER_ASSIST_PIN": PINS["Mara"]})
    assert (result.exit_code, held(desk)) == (0, hashes(pictures))


def test_a_picture_is_a_desks_to_lose_only_once_it_has_come(floor, camera_table):
    first, second, third = (play_seen(camera_table) for _ in range(3))
    floor.publish(camera_table)
    [in_share] = floor.share.rglob(second[1])
    in_share.write_bytes(b"half")
    floor.collect()
    tidy_pictures(floor.desk)
    tidy_pictures(floor.desk)
    assert [e.rounds for e in floor.desk.journal.events(PicturesReceived)] == [((1, 1), (3, 3))]
    assert faults(floor.desk.folder) == []
    assert "5 pictures re-hashed, 1 picture not here" in (
        run("verify", "--data", floor.desk.folder).stdout
    )
    KeptFiles(floor.desk.folder).remove(first[1])
    KeptFiles(floor.desk.folder).path(third[None]).write_bytes(b"another")
    tidy_pictures(floor.desk)
    assert faults(floor.desk.folder) == [
        (1, "The picture of this hand was removed, and no deletion is logged."),
        (3, "The picture of this hand was changed."),
    ]


def test_old_pictures_go_unless_their_round_is_contested(floor, camera_table, clock):
    table, desk = camera_table, floor.desk
    _plain, disputed, flagged = (play_seen(table) for _ in range(3))
    table.do(do.FlagDispute(1))
    clock.now_ms += 2 * DAY_MS
    recent = play_seen(table)
    floor.publish(table)
    floor.collect()
    with Records(desk.folder) as records:
        hand = HandRef(table.station.journal.id, 2, 1)
        disputes.open_dispute(desk, records, hand, player="Ann", claim="I had more")
    use_for_days(table, clock, 28)
    floor.publish(table)
    floor.collect()
    tidy_pictures(table.station)
    assert table.station.journal.events(PicturesDeleted) == []
    clock.now_ms += DAY_MS
    for station in (table.station, desk) * 2:
        tidy_pictures(station)
    floor.publish(table)
    floor.collect()
    assert desk.journal.events(PicturesDeleted) == [PicturesDeleted(hand.journal, 3, (2, 3), 2)]
    assert held(table.station.folder) == hashes(flagged, recent)
    assert held(desk.folder) == hashes(disputed, flagged, recent)
    assert set(share_at(floor.share).journal(hand.journal).file_hashes()) == held(desk.folder)
    assert faults(table.station.folder) == faults(desk.folder) == []

    KeptFiles(desk.folder).remove(disputed[1])
    assert [number for number, message in faults(desk.folder)] == [2]
    table.do(do.WithdrawDispute(1), number=3)
    tidy_pictures(table.station)
    assert held(table.station.folder) == hashes(recent)


def test_a_clock_set_ahead_deletes_nothing_until_it_has_been_used_for_a_week(camera_table, clock):
    station, pictures = camera_table.station, play_seen(camera_table)
    use_for_days(camera_table, clock, 20)
    clock.now_ms += 365 * DAY_MS
    for _day in range(7):
        use_for_days(camera_table, clock, 1)
        tidy_pictures(station)
        assert held(station.folder) == hashes(pictures)
    use_for_days(camera_table, clock, 1)
    tidy_pictures(station)
    assert held(station.folder) == set()


def test_pictures_go_on_time_once_a_wrong_clock_is_put_right(camera_table, clock):
    station, pictures = camera_table.station, play_seen(camera_table)
    for leap in (365, -365):
        clock.now_ms += leap * DAY_MS
        camera_table.announce_stop()
        tidy_pictures(station)
    use_for_days(camera_table, clock, 30)
    tidy_pictures(station)
    assert held(station.folder) == hashes(pictures)
    use_for_days(camera_table, clock, 1)
    tidy_pictures(station)
    assert held(station.folder) == set()


def test_backups_share_pictures_with_each_other_and_never_with_the_table(floor, camera_table):
    folder, pictures = camera_table.station.folder, play_seen(camera_table)
    first = back_up(folder, floor.root / "backups", automatic=True)
    KeptFiles(first.path).path(pictures[None]).write_bytes(b"rotted")
    second = back_up(folder, floor.root / "backups", automatic=True)
    live, earlier, later = (
        KeptFiles(f).path(pictures[1]) for f in (folder, first.path, second.path)
    )
    assert later.samefile(earlier)
    assert not later.samefile(live)
    assert second.manifest.faults == []
    assert restore(second.path, floor.root / "new").sound
    assert held(floor.root / "new") == hashes(pictures)


@pytest.mark.parametrize("source", ["share", "desk"])
def test_a_restored_table_gets_back_the_pictures_that_there_are(floor, camera_table, source):
    pictures = play_seen(camera_table)
    floor.publish(camera_table)
    next(floor.share.rglob(pictures[1])).unlink()
    floor.collect()
    assert restore(floor.root / source, floor.root / "new", "Table 1").sound
    assert held(floor.root / "new") == {pictures[None]}
    floor.reopen(floor.root / "new")
    assert faults(floor.root / "new") == []
