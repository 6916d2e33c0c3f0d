import cv2
import pytest

from dealer_assist.camera.corners import sight_cards
from dealer_assist.camera.footage import CameraMishap, Footage, Showing, table_zones
from dealer_assist.camera.reader import CornerReader
from dealer_assist.game.cards import DECK, parse_cards
from dealer_assist.game.refusal import Refusal

ZONES = table_zones(7)
DEALER, PLAYER = parse_cards("As Kd 6c 9h Ts"), parse_cards("Qh Qc 7s 2d Jd")


@pytest.fixture(scope="module")
def read():
    reader = CornerReader()
    return lambda frame, area: sight_cards(reader.corners(frame[area.pixels])).cards


def test_every_card_of_the_deck_is_read_in_its_own_zone(read):
    hands = [DECK[start : start + 5] for start in range(0, 52, 5)]
    footage = Footage([[Showing(n % 7 + 1, hand)] for n, hand in enumerate(hands)], ZONES)
    for n, hand in enumerate(hands):
        frame = footage.frame(footage.still_at(n, 0))
        assert read(frame, ZONES[n % 7 + 1]) == hand
        assert read(frame, ZONES[(n + 1) % 7 + 1]) == ()


def test_the_dealers_cards_stay_while_boxes_are_turned_and_swept(read):
    footage = Footage([[Showing(None, DEALER), Showing(2, PLAYER), Showing(3, DECK[:5])]], ZONES)

    def table_at(number):
        return [read(footage.frame(number), ZONES[zone]) for zone in (None, 2, 3)]

    assert table_at(0) == table_at(len(footage) - 1) == [(), (), ()]
    assert table_at(footage.still_at(0, 1)) == [DEALER, PLAYER, ()]
    assert table_at(footage.still_at(0, 2)) == [DEALER, (), DECK[:5]]


def test_one_reading_spot_is_cleared_between_hands(read):
    footage = Footage([[Showing(None, DEALER), Showing(None, PLAYER)]], ZONES)
    between = range(footage.spells[0][0].still.stop, footage.still_at(0, 1))
    assert () in [read(footage.frame(number), ZONES[None]) for number in between[::3]]
    assert read(footage.frame(between.stop), ZONES[None]) == PLAYER


@pytest.mark.parametrize(
    ("mishap", "counts"),
    [
        (CameraMishap.PASSING_HAND, range(1, 5)),
        (CameraMishap.GLARE, range(1, 5)),
        (CameraMishap.COVERED_LENS, [0]),
        (CameraMishap.STRAY_CARD, [6]),
        (CameraMishap.DIM_LIGHT, range(6)),
    ],
)
def test_a_mishap_hides_or_adds_cards_but_changes_none(read, mishap, counts):
    footage = Footage([[Showing(4, PLAYER, mishap)]], ZONES)
    spell = footage.spells[0][0]
    during = [read(footage.frame(number), ZONES[4]) for number in spell.mishap[::2]]
    assert len(during[len(during) // 2]) in counts
    strays = {card for cards in during for card in cards} - set(PLAYER)
    assert strays == ({"2s"} if mishap is CameraMishap.STRAY_CARD else set())
    assert read(footage.frame(spell.still.start), ZONES[4]) == PLAYER


def test_a_written_video_can_be_played_and_read(read, tmp_path):
    zones = table_zones(3, (1280, 720))
    footage = Footage([[Showing(1, PLAYER, seconds=1)]], zones, (1280, 720), fps=3)
    footage.write(tmp_path / "round.mp4")
    video = cv2.VideoCapture(str(tmp_path / "round.mp4"))
    assert video.get(cv2.CAP_PROP_FRAME_COUNT) == len(footage)
    video.set(cv2.CAP_PROP_POS_FRAMES, footage.still_at(0, 0))
    assert read(video.read()[1], zones[1]) == PLAYER
    with pytest.raises(Refusal, match="Cannot write the video"):
        footage.write(tmp_path / "missing" / "round.mp4")
