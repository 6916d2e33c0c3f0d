"""What a round's readings say of the camera, and of the dealer who overrode it."""

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.cards import parse_cards as cards
from dealer_assist.journal.index import Flag
from dealer_assist.journal.readings import Agreement, agreement, overrides_that_matter, readings
from tests.camera_support import FLUSH, PAIR, deal_seen, play_seen, seen
from tests.support import APPROVED, enter, run, training_table


@pytest.fixture
def table(folder, clock):
    table = training_table(folder, clock)
    with table.station:
        yield table


def changed(table):
    return {o.reading.read.box: o.boxes for o in overrides_that_matter(table.log)}


@pytest.mark.parametrize(
    ("offered", "boxes"),
    [
        ({}, {}),
        ({1: "2h 5h 9h Jh Kd"}, {1: [1]}),
        ({1: "2h 5h 9h Jh Ah"}, {}),
        ({1: "2h 5h Kd"}, {1: [1]}),
        ({1: "2h 5h"}, {}),
        ({2: "4c 4d 7s Tc Ks"}, {}),
        ({None: "Qs Qd 8c 7d 3s"}, {}),
        ({None: "3c Qd 8c 6d 3s"}, {None: [2]}),
        ({None: "Qs Js 8c 6d 3s"}, {None: [1, 2]}),
    ],
)
def test_only_an_override_that_changes_a_result_matters(table, folder, offered, boxes):
    play_seen(table, (FLUSH, PAIR), offered)
    assert changed(table) == boxes
    flags = table.station.journal.value("SELECT flags FROM rounds")
    assert bool(flags & Flag.CAMERA_OVERRIDDEN) == bool(boxes)
    assert run("verify", "--data", folder).exit_code == 0


def test_a_watching_camera_cannot_be_overridden(table):
    play_seen(table, offered={1: "2h 5h 9h Jh Kd"}, watch_only=True)
    assert changed(table) == {}


def test_undoing_and_typing_is_an_override_too(table):
    deal_seen(table)
    table.do(do.Undo())
    enter(table, PAIR)
    table.do(do.Pay())
    assert changed(table) == {1: [1]}


def test_so_is_sweeping_a_hand_that_the_camera_saw_win(table):
    deal_seen(table)
    table.do(do.Undo())
    table.do(do.Sweep(1), APPROVED, reading=seen(FLUSH))
    table.do(do.Pay())
    assert changed(table) == {1: [1]}


def test_a_later_correction_does_not_hide_an_override(table):
    play_seen(table, offered={1: "2h 5h 9h Jh Kd"})
    table.do(do.ReplaceCard(1, *cards("Kh Kd")), APPROVED)
    assert changed(table) == {1: [1]}


def test_the_camera_is_judged_against_the_hand_as_it_stands(table):
    def verdicts():
        return [agreement(reading, table.log.state) for reading in readings(table.log)]

    offered = {None: "Qs Qd 8c 6d", 2: "4c 4d", 1: "2h 5h 9h Jh Kd"}
    deal_seen(table, (FLUSH, PAIR), offered, watch_only=True)
    assert verdicts() == [Agreement.AGREED, Agreement.ABSTAINED, Agreement.DIFFERED]
    table.do(do.ReplaceCard(1, *cards("Kh Kd")))
    assert verdicts()[2] is Agreement.AGREED
