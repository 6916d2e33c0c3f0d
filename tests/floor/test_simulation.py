import os
from collections import Counter
from contextlib import closing
from functools import partial

import pytest

from dealer_assist.floor.server import reservations
from tests.floor.simulation import FolderLink, ServerLink, Simulation


@pytest.fixture(params=["folder", "server"])
def simulate(request, tmp_path, monkeypatch):
    if request.param == "server":
        monkeypatch.setattr(reservations, "OVERDUE_SECONDS", 0)
        make_link = partial(ServerLink, *map(request.getfixturevalue, ("cluster", "owner")))
    elif os.name == "nt":
        pytest.skip("A share is unplugged by a symbolic link, for which Windows wants a privilege.")
    else:
        make_link = partial(FolderLink, tmp_path)

    def run(seed, nights):
        with closing(Simulation(tmp_path, seed, make_link)) as floor:
            floor.begin()
            floor.run(nights)
            floor.settle_down()
            assert not (breaches := floor.breaches()), "\n".join(breaches)
            print(dict(floor.tally))
            return floor.tally

    return run


def test_money_moves_once_and_no_ruling_is_lost(simulate):
    happened = simulate(seed=1, nights=1)
    assert happened >= Counter(acknowledged=3, races=1, kills=1, outages=1, restores=1)


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(2, 12))
def test_so_it_is_over_many_nights(simulate, seed):
    assert simulate(seed, nights=4)["acknowledged"]


@pytest.mark.slow
@pytest.mark.parametrize("simulate", ["server"], indirect=True)
def test_a_gate_that_ignores_other_desks_reservations_is_caught(simulate, monkeypatch):
    monkeypatch.setattr(reservations, "unaccounted", lambda earlier, records: [])
    with pytest.raises(AssertionError, match="settled the hand again, in spite of the server"):
        simulate(seed=1, nights=2)
