"""What reports show of the camera, and that none vouches for a picture that it did not check."""

from io import BytesIO

import pytest
from PIL import Image

from dealer_assist.game import commands as do
from dealer_assist.game.cards import parse_cards as cards
from dealer_assist.integrity import verify
from dealer_assist.journal.events.camera import CardSource
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.journal.readings import readings
from dealer_assist.services import disputes
from dealer_assist.services.readings import Reading
from tests.camera_support import (
    DEALER,
    FLUSH,
    PAIR,
    deal_seen,
    jpeg,
    play_seen,
    seen,
    tidy_pictures,
    use_for_days,
    with_camera,
)
from tests.desk_support import desk_beside
from tests.reports.reading import report
from tests.support import run


def printed(pdf, *hands):
    """Which of these hands' pictures are anywhere in the file."""
    pixels = [image.image.tobytes() for page in pdf.reader.pages for image in page.images]
    found = [hand for hand in hands if closest(pixels, hand)]
    assert len(found) == len(pixels)
    return found


def closest(pixels, hand):
    # pypdf saves the picture again, as a JPEG.
    again = BytesIO()
    Image.open(BytesIO(jpeg(hand))).save(again, "JPEG")
    return any(Image.open(file).tobytes() in pixels for file in (again, BytesIO(jpeg(hand))))


def test_a_players_copy_has_only_their_picture_and_the_dealers(table, folder):
    wrong = "7h 7d 7c 2c 2d"
    deal_seen(table, (FLUSH, PAIR), {1: wrong})
    table.do(do.Undo())
    table.do(do.EnterCards(cards(FLUSH)), reading=seen(FLUSH))
    pictures = {r.read.box: r.read.picture for r in readings(table.do(do.Pay()))}
    with desk_beside(table) as desk:
        desk.dispute()
    full, copy = (report(folder, "dispute", players_copy=which) for which in (False, True))
    assert printed(full, DEALER, FLUSH, PAIR, wrong) == [DEALER, FLUSH, PAIR, wrong]
    assert "Box 1, undone" in full
    assert printed(copy, DEALER, FLUSH, PAIR, wrong) == [DEALER, FLUSH]
    assert pictures[1] in copy.everything()
    assert pictures[2] not in copy.everything()
    assert run("verify", copy.path).exit_code == 0


@pytest.mark.parametrize("whole_check", [15_000, 0])
def test_a_changed_picture_is_never_printed_or_verified(table, folder, monkeypatch, whole_check):
    monkeypatch.setattr(verify, "WHOLE_CHECK_ENTRIES", whole_check)
    pictures = play_seen(table)
    assert "2 pictures re-hashed" in report(folder, "round")
    KeptFiles(folder).path(pictures[1]).write_bytes(jpeg(PAIR))
    pdf = report(folder, "round")
    assert printed(pdf, DEALER, FLUSH, PAIR) == [DEALER]
    assert "NOT VERIFIED" in pdf
    assert "The picture of this hand was changed." in pdf
    assert "The cards and amounts are sound, but a picture is not." in pdf


def test_a_deleted_picture_is_explained_and_is_no_fault(table, folder, clock):
    play_seen(with_camera(table))
    use_for_days(table, clock, 40)
    tidy_pictures(table.station)
    pdf = report(folder, "round")
    assert "The picture was deleted when its time was over." in pdf
    assert "NOT VERIFIED" not in pdf


def test_a_scanned_hand_says_so_and_a_false_jpeg_stops_no_report(table, folder):
    deal_seen(table)
    table.do(do.Undo())
    reading = Reading(CardSource.SCANNED, picture=jpeg(FLUSH)[:300])
    table.do(do.EnterCards(cards(FLUSH)), reading=reading)
    pdf = report(folder, "round")
    assert "Box 1 shows 2♥ 5♥ 9♥ J♥ K♥. The cards were scanned." in pdf
    assert "The file is no picture." in pdf


def test_an_override_that_changes_a_result_is_an_exception(table, folder, clock):
    play_seen(with_camera(table), offered={1: "2h 5h 9h Jh Ah"})
    assert "Camera overridden" not in report(folder, "exceptions")
    play_seen(table, offered={1: "2h 5h 9h Jh Kd"})
    first_day = table.station.today()
    use_for_days(table, clock, 40)
    tidy_pictures(table.station)
    pdf = report(folder, "exceptions", first_day=first_day, last_day=table.station.today())
    assert "Camera overridden 1" in pdf
    assert "The camera saw 2♥ 5♥ 9♥ J♥ K♦ at box 1, and 2♥ 5♥ 9♥ J♥ K♥ was recorded." in pdf
    assert "The camera was set to watch only. Pictures are kept 30 days." in pdf
    assert "were deleted for their age, up to round 2." in pdf


def test_a_ruled_players_copy_with_pictures_takes_one_page(live, folder):
    deal_seen(live, (FLUSH,), {1: "2h 5h 9h Jh Kd"})
    live.do(do.Pay())
    with desk_beside(live) as desk:
        disputes.rule(
            desk.station, desk.records, desk.dispute(), Ruling.GOODWILL, "A regular", 5_00
        )
    assert len(report(folder, "dispute", players_copy=True).reader.pages) == 1
