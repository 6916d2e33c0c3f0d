from dataclasses import replace
from functools import partial

import pytest

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.services import configure, disputes
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.large_decisions import SecondPersonNeeded
from dealer_assist.services.station import Credentials
from tests.desk_support import desk_beside
from tests.reports.reading import report
from tests.support import login, play

FLUSH = 110_00


@pytest.fixture
def side(live):
    with desk_beside(live) as side:
        yield side


@pytest.fixture
def large(live):
    return live.station.house.rules.large_win


def ruling_on(side):
    number = side.dispute()
    return lambda ruling, amount=None, **options: disputes.rule(
        side.station, side.records, number, ruling, "Video", amount, **options
    )


def test_either_direction_needs_a_second_person_above_the_amount(side, large):
    play(side.table)
    rule = ruling_on(side)
    for terms in ((Ruling.GOODWILL, large + 1), (Ruling.ADJUST, FLUSH - large - 1)):
        with pytest.raises(SecondPersonNeeded):
            rule(*terms)
    assert rule(Ruling.GOODWILL, large).adjustment == large


def test_the_second_person_is_another_supervisor_who_did_not_deal(side, large):
    side.table.change_dealer(login("Sven"))
    play(side.table)
    rule, codes = ruling_on(side), []
    for who in (login("Mara"), login("Sven"), login("Dirk"), Credentials("Sven", "0000")):
        with pytest.raises(Refusal) as caught:
            rule(Ruling.GOODWILL, large + 1, second=who)
        codes.append(caught.value.code)
    assert codes == ["same_person", "own_hand", "not_allowed", "wrong_pin"]
    assert not side.cases().adjustments()


def test_small_rulings_on_one_hand_add_up_until_someone_approves(side, large, folder):
    play(side.table)
    ruling_on(side)(Ruling.GOODWILL, large)
    rule = ruling_on(side)
    with pytest.raises(SecondPersonNeeded, match="earlier decisions"):
        rule(Ruling.GOODWILL, large + 1)
    rule(Ruling.GOODWILL, large + 1, second=login("Sven"))
    rule(Ruling.GOODWILL, large + 2)
    pdf = report(folder, "exceptions")
    assert "Mara Sven" in pdf and "Mara Mara" not in pdf
    assert "by Mara, approved by Sven" in report(folder, "dispute", number=2)
    assert "to the player (Mara, approved by Sven)" in report(folder, "round", number=1)


def test_raising_the_amount_afterwards_is_no_way_round(side, large):
    play(side.table)
    configure.save_rules(side.station, replace(side.station.house.rules, large_win=large * 100))
    with pytest.raises(SecondPersonNeeded):
        ruling_on(side)(Ruling.GOODWILL, large + 1)


@pytest.mark.parametrize("put_right", [True, False])
def test_a_large_difference_is_neither_paid_nor_written_off_alone(side, large, folder, put_right):
    side.pay_wrongly(paid := FLUSH - large - 1)
    resolve = partial(resolve_difference, side.station, side.records.journals, side.hand())
    with pytest.raises(SecondPersonNeeded):
        resolve(put_right=put_right, note="Video")
    with pytest.raises(SecondPersonNeeded):
        ruling_on(side)(Ruling.ADJUST, paid)
    resolve(put_right=put_right, note="Video", second=login("Sven"))
    assert not side.cases().open_differences()
    assert "by Mara, approved by Sven" in report(folder, "round", number=1)
