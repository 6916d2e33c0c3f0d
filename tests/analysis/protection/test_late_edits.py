from random import Random

import pytest

from dealer_assist.analysis.protection.late_edits import helped_boxes
from dealer_assist.analysis.protection.reading import seen_rounds
from dealer_assist.analysis.protection.watch import Watch
from dealer_assist.demo.croupier import Croupier, Mishap
from dealer_assist.demo.dealing import deal_round
from dealer_assist.game import commands as do
from dealer_assist.game.box import Decision
from dealer_assist.game.events import VoidCause
from dealer_assist.journal.index import Flag
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.services.station import Credentials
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
    deal(table, hands=WINNER_AND_LOSER[::-1])
    table.do(do.ReplaceCard(1, "7s", "4s"))
    table.do(do.ReplaceCard(1, "4s", "2s"))
    assert helped_boxes(table.do(do.Pay())) == {1}
    flags = table.station.journal.query("SELECT box, flags FROM boxes")
    assert list(flags) == [(1, Flag.LATE_EDIT), (2, 0)]
    pdf = report(folder, "exceptions")
    assert "Shown before: box 1: −30." in pdf
    assert "7♠ is corrected" not in pdf


def test_typos_undone_in_their_turn_favour_nobody(table):
    """They all land on the first hand opened, and its player is blind and so always shows."""
    rng = Random(4)
    stakes = [do.Stake(n, 1000, 0, f"Player {n}", blind=n == 4) for n in (1, 2, 3, 4)]
    croupier = Croupier(table, rng, Credentials("supervisor"), lambda seconds: None)
    journal, watch = (
        table.station.journal,
        Watch(table.station.house.rules.currency, lambda _: None),
    )
    with journal.transaction():
        for _ in range(600):
            croupier.play(deal_round(rng, stakes), Mishap.TYPO_UNDONE)
    for seen in seen_rounds([TableRounds.of_shift(journal, 1)], str):
        watch.add(seen)
    assert journal.value("SELECT count(*) FROM boxes WHERE flags & ?", [Flag.LATE_EDIT.value]) > 20
    assert watch.findings() == []
