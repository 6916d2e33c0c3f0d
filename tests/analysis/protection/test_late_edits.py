import pytest

from dealer_assist.analysis.protection.late_edits import helped_boxes
from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.events import VoidCause
from dealer_assist.journal.index import Flag
from tests.reports.reading import report
from tests.support import APPROVED, deal

WINNER_AND_LOSER = ("2h 5h 9h Jh Kh", "2c 2d 7s 9c Td")


def antes(first, second):
    return do.PlaceStakes((do.Stake(1, first), do.Stake(2, second)))


@pytest.mark.parametrize(
    ("edit", "helped"),
    [
        (antes(2000, 2000), {1}),
        (antes(500, 500), {2}),
        (do.Decide(2, Decision.FOLD), {2}),
        (do.VoidBox(2), {2}),
        (do.VoidBox(1), set()),
        (do.VoidRound(VoidCause.MISDEAL), set()),
    ],
)
def test_an_edit_helps_the_box_whose_result_it_raises(table, edit, helped):
    deal(table, hands=WINNER_AND_LOSER)
    table.do(edit, APPROVED)
    assert helped_boxes(table.do(do.Pay())) == helped


def test_a_card_mended_after_the_results_is_a_late_edit_and_an_exception(table, folder):
    deal(table, hands=WINNER_AND_LOSER)
    table.do(do.ReplaceCard(1, "5h", "4h"))
    table.do(do.ReplaceCard(2, "7s", "2s"))
    assert helped_boxes(table.do(do.Pay())) == {2}
    flags = table.station.journal.query("SELECT box, flags FROM boxes")
    assert list(flags) == [(1, 0), (2, Flag.LATE_EDIT)]
    pdf = report(folder, "exceptions")
    assert "Shown before: box 2: −30." in pdf
    assert "5♥ is corrected" not in pdf
