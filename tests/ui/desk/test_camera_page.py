"""The desk's report on the camera, and its pictures in Replay."""

from collections import Counter

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.cards import parse_cards as cards
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.journal.readings import Agreement
from dealer_assist.statements.camera_trial import Tally, advice
from tests.camera_support import FLUSH, PAIR, deal_seen, play_seen, seen
from tests.support import enter, play
from tests.ui.desk.driving import cells, go_to


def figures(page):
    return [figure.value.text() for figure in (page.seen, *page.figures.values())]


def test_a_trial_is_counted_apart_from_suggestions(qtbot, window, side):
    play(side.table)
    play_seen(side.table, (FLUSH, PAIR), {1: "2h 5h 9h Jh Kd", 2: "4c"}, watch_only=True)
    play_seen(side.table, watch_only=True)
    play_seen(side.table)
    page = go_to(window, "camera")
    qtbot.waitUntil(lambda: page.trial is not None)
    assert figures(page) == ["5", "3", "1", "1"]
    assert "differed on 1 hand" in page.advice.text()
    assert cells(page.hands.source, "Camera")[:3] == ["Differed", "Abstained", "Agreed"]
    assert page.picture.caption.text() == "The camera saw 2♥ 5♥ 9♥ J♥ K♦, and only watched."
    assert not page.picture.photo.image.isNull()
    page.replay.click()
    assert window.page("replay").hand == side.hand(2, 1)
    page.watch_only.choose(False)
    assert figures(page) == ["2", "2", "0", "0"]


def test_an_up_card_counts_only_if_it_was_misread(qtbot, window, side):
    for offered in ("3s", "3c"):
        side.table.do(do.PlaceStakes((do.Stake(1, 1000),)))
        side.table.do(do.EnterCards(cards("3s")), reading=seen(offered, watch_only=True))
        side.table.do(do.RestBet())
        enter(side.table, "Qs Qd 8c 6d")
        enter(side.table, FLUSH)
        side.table.do(do.Pay())
    page = go_to(window, "camera")
    qtbot.waitUntil(lambda: page.trial is not None)
    assert figures(page) == ["1", "0", "0", "1"]
    assert page.picture.title.text() == "Up card"


@pytest.mark.parametrize(
    ("counts", "is_ready", "said"),
    [
        ((299, 0, 0), False, "at least 300 hands"),
        ((300, 20, 0), True, "can let it suggest"),
        ((3000, 0, 1), False, "differed on 1 hand"),
        ((300, 100, 0), False, "often left cards blank"),
    ],
)
def test_only_a_long_clean_trial_speaks_for_the_camera(counts, is_ready, said):
    verdict, text = advice(Tally(Counter(dict(zip(Agreement, counts, strict=True)))))
    assert (verdict, said in text) == (is_ready, True)


def test_replay_shows_each_picture_only_while_it_matches(window, side):
    play(side.table)
    deal_seen(side.table, (FLUSH, PAIR), {1: "2h 5h 9h Jh Kd"})
    side.table.do(do.Undo())
    side.table.do(do.EnterCards(cards(FLUSH)), reading=seen(FLUSH))
    side.table.do(do.Pay())
    window.show_hand(side.hand().journal, 1)
    page = window.page("replay")
    assert not page.pictures.isVisible()
    window.show_hand(side.hand().journal, 2, 1)
    dealer, box = page.pictures.dealer, page.pictures.box
    assert (dealer.title.text(), box.title.text()) == ("Dealer", "Box 1")
    assert not box.photo.image.isNull()

    KeptFiles(side.station.folder).path(box.picture.reading.read.picture).write_bytes(b"other")
    page.refresh()
    assert box.photo.image.isNull()
    assert box.caption.text() == "The picture of this hand was changed."

    steps = page.entries.view
    steps.choose([step.undone for step in steps.rows].index(True))
    assert box.title.text() == "Box 1, undone"
    assert "the dealer overrode K♦" in box.caption.text()
