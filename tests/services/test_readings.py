"""How each hand was read is recorded with its cards."""

from dataclasses import replace

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import parse_cards as cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.camera import (
    CameraMode,
    CardSource,
    HandRead,
    PicturesLost,
    Zone,
)
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.journal.readings import readings
from dealer_assist.services.camera import save_camera
from dealer_assist.services.readings import Reading
from dealer_assist.services.station import Credentials
from tests.camera_support import WATCHING, ZONES
from tests.integrity import outsider
from tests.support import enter, live_table, login, run, training_table

FLUSH = cards("2h 5h 9h Jh Kh")
SEEN = Reading(CardSource.CAMERA, FLUSH, picture=b"a picture")


@pytest.fixture
def opened(folder, clock):
    table = training_table(folder, clock)
    with table.station:
        table.do(do.PlaceStakes((do.Stake(1, 1000),)))
        enter(table, "3s")
        table.do(do.Decide(1, Decision.BET))
        enter(table, "Qs Qd 8c 6d")
        yield table


def test_a_reading_is_sealed_with_its_hand(opened, folder):
    typed = cards("2h 5h 9h Jh Kd")
    opened.do(do.ShowHand(1, typed), reading=SEEN)
    [reading] = readings(opened.do(do.Pay()))
    picture = reading.read.picture
    assert reading.read == HandRead(1, CardSource.CAMERA, FLUSH, ("Kh",), False, picture)
    assert (reading.of.cards, reading.entry.part) == (typed, 1)
    assert KeptFiles(folder).read(picture).startswith(b"a picture")
    assert run("verify", "--data", folder).exit_code == 0
    assert outsider.verify_journal(folder / "journal.db") == {1: {1: -3000}}


def test_a_typed_hand_costs_no_entry(opened):
    assert readings(opened.do(do.ShowHand(1, FLUSH), reading=Reading())) == []


def test_an_undo_takes_the_reading_back(opened):
    opened.do(do.ShowHand(1, FLUSH), reading=SEEN)
    opened.do(do.Undo())
    first, second = readings(opened.do(do.ShowHand(1, FLUSH), reading=SEEN))
    assert (first.undone, second.undone) == (True, False)
    assert first.read.picture != second.read.picture


def test_play_goes_on_if_no_picture_can_be_written(opened, folder):
    KeptFiles(folder).folder.write_text("in the way")
    opened.do(do.ShowHand(1, FLUSH), reading=SEEN)
    assert readings(opened.do(do.Pay()))[0].read.picture == ""
    assert run("verify", "--data", folder).exit_code == 0


@pytest.mark.parametrize("left", [b"", bytes(700), b"x" * 4096], ids=["empty", "zeros", "short"])
def test_a_picture_that_a_power_cut_took_is_logged(opened, folder, left):
    opened.announce_start()
    opened.do(do.ShowHand(1, FLUSH), reading=SEEN)
    picture = readings(opened.do(do.Pay()))[0].read.picture
    KeptFiles(folder).path(picture).write_bytes(left)
    before_restart = run("verify", "--data", folder)
    assert before_restart.exit_code == 1
    assert "If the table has just lost power, start it" in before_restart.output
    assert opened.announce_start()
    assert opened.station.journal.events(PicturesLost) == [PicturesLost((picture,))]
    assert run("verify", "--data", folder).exit_code == 0


def test_a_crash_does_not_excuse_a_picture_that_was_exchanged(opened, folder):
    opened.announce_start()
    opened.do(do.ShowHand(1, FLUSH), reading=SEEN)
    picture = readings(opened.do(do.Pay()))[0].read.picture
    KeptFiles(folder).path(picture).write_bytes(b"another picture")
    assert opened.announce_start()
    found = run("verify", "--data", folder).output
    assert "The picture of this hand was changed." in found and "lost power" not in found


def test_a_new_camera_must_watch_first(folder, clock):
    table = live_table(folder, clock)
    suggesting = replace(WATCHING, mode=CameraMode.SUGGEST)
    with table.station:
        with pytest.raises(Refusal, match="watch-only"):
            save_camera(table.station, suggesting, login("Mara"))
        save_camera(table.station, WATCHING, login("Mara"))
        save_camera(table.station, suggesting, login("Mara"))
        with pytest.raises(Refusal, match="watch-only"):
            save_camera(table.station, replace(suggesting, source="1"), login("Mara"))
        assert table.camera == suggesting


@pytest.mark.parametrize(
    ("change", "said"),
    [
        ({"zones": (*ZONES, Zone(3, 999, 899, 100, 100))}, "boxes 2 and 3 overlap"),
        ({"zones": (*ZONES, Zone(3, 800, 100, 100, 100))}, "dealer's zone overlaps that of box 3"),
        ({"zones": ZONES[1:]}, "Draw the dealer's zone"),
        ({"frame": (1280, 720)}, "outside the picture"),
        ({"one_spot": True}, "Draw the reading spot"),
        ({"keep_days": 0}, "between 1 and"),
    ],
)
def test_an_unsafe_set_up_is_refused(opened, change, said):
    with pytest.raises(Refusal, match=said):
        save_camera(opened.station, replace(WATCHING, **change), Credentials("manager"))
