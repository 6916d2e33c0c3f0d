import hashlib
import re

import pytest

from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import parse_cards as cards
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.services import disputes
from dealer_assist.services.approval import Approval
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.station import Credentials
from tests.desk_support import desk_beside
from tests.reports.reading import report
from tests.support import enter, run

SECRETS = ["Boris", "Clara", "watch him", "Witness Wim", "camera 12", "clip.bin", "said Boris"]


@pytest.fixture
def desk(table):
    """Ann's flush in box 1 was paid 100.00 for 110.00. Clara sat there before the deal."""
    for first in ("Clara", "Ann"):
        table.do(do.PlaceStakes((do.Stake(1, 1000, 0, first), do.Stake(2, 7700, 0, "Boris"))))
    enter(table, "3s")
    table.do(do.Decide(1, Decision.BET))
    table.do(do.Decide(2, Decision.BET))
    for shown in ("Qs Qd 8c 6d", "Ac Ad 4c 7d Tc", "2h 5h 9h Jh Kh"):
        enter(table, shown)
    table.do(do.RecordPayment(1, 10000))
    table.do(do.Pay())
    table.do(do.ReplaceCard(None, *cards("6d 6c")), Approval(Credentials("supervisor"), SECRETS[6]))
    with desk_beside(table) as desk:
        at = (desk.station, desk.records)
        resolve_difference(
            desk.station, desk.records.journals, desk.hand(), put_right=False, note="watch him"
        )
        number = desk.dispute(amount=1000, witnesses="Witness Wim", video="camera 12")
        disputes.add_note(*at, number, "Internal: watch him")
        clip = table.station.folder.parent / "clip.bin"
        clip.write_bytes(b"video")
        desk.attach(number, clip)
        yield desk


def rule(desk, ruling, reason, amount=None):
    disputes.rule(desk.station, desk.records, 1, ruling, reason, amount)


def test_the_three_amounts_stay_apart(desk, folder):
    rule(desk, Ruling.GOODWILL, "A regular guest", 2500)
    pdf = report(folder, "dispute", number=1)
    assert (
        "Computed by the rules +110.00 Paid at the table +100.00 Ruled by the manager +135.00"
        in pdf
    )
    assert "35.00 to the player, posted on gaming day 2026-03-14" in pdf
    for expected in ("I had a flush", "A regular guest", "name, signature, date", *SECRETS):
        assert expected in pdf
    assert hashlib.sha256(b"video").hexdigest() in pdf


def test_an_open_dispute_says_so_and_an_appeal_supersedes(desk, folder):
    assert "no ruling has been made" in report(folder, "dispute")
    rule(desk, Ruling.VOID, "First thoughts")
    rule(desk, Ruling.UPHOLD, "On appeal")
    pdf = report(folder, "dispute")
    assert "Hand ruled void (superseded)" in pdf
    assert "Ruled by the manager +110.00" in pdf


@pytest.mark.parametrize("second", [Ruling.VOID, Ruling.UPHOLD])
def test_a_second_dispute_on_the_hand_supersedes_the_first(desk, folder, second):
    rule(desk, Ruling.UPHOLD, "First thoughts")
    number = desk.dispute(player="Zed Backer")
    assert "superseded" not in report(folder, "dispute", number=1)
    disputes.rule(desk.station, desk.records, number, second, "Second thoughts")
    for flag, words in ((False, "Computed result upheld"), (True, "by the rules is confirmed")):
        pdf = report(folder, "dispute", number=1, players_copy=flag)
        assert f"{words} (superseded by dispute 2)." in pdf
    assert "superseded" not in report(folder, "dispute", number=2).section("Ruling", "Timeline")
    for pdf in (report(folder, "round", number=1), report(folder, "exceptions")):
        assert "(superseded by dispute 2)" in pdf


def test_the_players_copy_reveals_no_other_player_and_no_internal_note(desk, folder):
    rule(desk, Ruling.UPHOLD, "boris confirms what Ann says")
    whole, copy = (report(folder, "dispute", players_copy=flag) for flag in (False, True))
    other_box = ["Box 2", "77.00", "7700", "231.00", "A♣", '"Ac', "aces"]
    assert "77.00" in whole.everything()
    # A random hash or seal spells one of these about once in a thousand, and there are dozens.
    told = re.sub("[0-9A-Za-z+/]{32,}", "", copy.everything())
    assert [text for text in SECRETS + other_box if text in told] == []
    assert "boris" not in copy.everything()
    assert "[another player] confirms what Ann says" in copy
    assert "2♥ 5♥ 9♥ J♥ K♥" in copy
    checked = run("verify", copy.path)
    assert checked.exit_code == 0
    assert "110" in checked.output


def test_an_unknown_dispute_is_refused(table, folder):
    with pytest.raises(Refusal, match="No dispute has been opened"):
        report(folder, "dispute")
    with pytest.raises(Refusal, match="no dispute 3"):
        report(folder, "dispute", number=3)
