import pytest

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events import shifts as ev
from dealer_assist.journal.events.shifts import ChipMove
from dealer_assist.services.shifts import CountedChips
from dealer_assist.services.station import Credentials
from tests.support import counted, login, play

SVEN = login("Sven")


def refusal_of(action, *arguments):
    with pytest.raises(Refusal) as caught:
        action(*arguments)
    return caught.value.code


def test_a_count_is_recorded_with_its_chips_its_slip_and_its_second_person(live):
    play(live)
    live.shifts.close(CountedChips(" C-7 ", {5_00: 3, 100_00: 20, 25_00: 0}, 50), 0, SVEN)
    slip = ev.ChipSlip("C-7", ((100_00, 20), (5_00, 3)), 50, live.station.find_person("Sven").id)
    assert live.station.journal.last(ev.ShiftClosed) == ev.ShiftClosed(1, 2015_50, slip, -110_00)


@pytest.mark.parametrize("step", ["open", "close", "fill", "credit"])
def test_no_count_is_recorded_by_one_person_or_without_a_slip(live, step):
    shifts, journal = live.shifts, live.station.journal
    live.change_dealer(SVEN)
    if step == "open":
        shifts.close()
    steps = {"open": shifts.open, "close": lambda chips, who: shifts.close(chips, 5, who)}
    record = steps.get(step, lambda chips, who: shifts.move_chips(ChipMove(step), chips, who))
    kinds, chips, mara = (
        (ev.ShiftOpened, ev.ShiftClosed, ev.ChipsMoved),
        counted(500),
        login("Mara"),
    )
    before = list(journal.entries(*kinds))
    assert refusal_of(record, chips, None) == "second_person"
    assert refusal_of(record, chips, SVEN) == "same_person"
    assert refusal_of(record, chips, login("Dirk")) == "not_allowed"
    assert refusal_of(record, chips, Credentials("Mara", "0000")) == "wrong_pin"
    assert refusal_of(record, chips._replace(slip=" "), mara) == "missing_text"
    assert refusal_of(record, chips._replace(slip="--"), mara) == "bad_slip"
    for stacks in ({7_77: 1}, {100_00: 2, 5_00: -1}, {100_00: 10**11}):
        assert refusal_of(record, CountedChips("1", stacks), mara) == "bad_amount"
    assert list(journal.entries(*kinds)) == before


def test_a_table_takes_a_slip_once_for_each_kind_of_count(live):
    shifts = live.shifts
    shifts.move_chips(ChipMove.FILL, counted(500, "F-12"), SVEN)
    shifts.move_chips(ChipMove.FILL, counted(500, "0012"), SVEN)
    shifts.close(counted(900, "12"), None, SVEN)
    shifts.open(counted(900, "12"), SVEN)
    for again in ("f 12", "F12", "F-0012", "12"):
        assert refusal_of(shifts.move_chips, ChipMove.FILL, counted(5, again), SVEN) == "slip_used"
    for another in ("12", "T1-11", "T11-1"):
        shifts.move_chips(ChipMove.CREDIT, counted(500, another), SVEN)


def test_a_witness_gives_a_pin_and_is_not_the_dealer(live):
    change = live.shifts.change_deck
    assert refusal_of(change, "D-2", login("Dana")) == "same_person"
    assert refusal_of(change, "D-2", Credentials("Dirk")) == "wrong_pin"
    change("D-2", login("Dirk"))
    dirk = live.station.find_person("Dirk").id
    assert live.shifts.deck == ev.DeckChanged("D-2", True, "Dirk", dirk)
