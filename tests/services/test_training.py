import pytest

from dealer_assist.journal.faults import InUse
from dealer_assist.services import opening
from dealer_assist.services.training import move_training_aside, ready_for_training
from tests.support import live_table, play


def test_an_empty_folder_holds_the_training_itself(folder):
    assert ready_for_training(folder) == folder
    assert ready_for_training(folder) == folder
    assert opening.is_training(folder)


def test_beside_live_records_training_has_a_folder_of_its_own(live, folder):
    assert ready_for_training(folder) == folder / "training"
    move_training_aside(folder)
    assert opening.is_training(folder) is False
    assert opening.is_training(folder / "training")


def test_going_live_keeps_the_training_hands(table, folder, clock):
    play(table)
    opening.open_desk_station(folder, clock).close()
    (folder / "notes.txt").write_text("Not ours to move")
    with pytest.raises(InUse):
        move_training_aside(folder)
    table.station.close()
    move_training_aside(folder)
    assert ready_for_training(folder) == folder / "training"
    live_table(folder, clock).station.close()
    with opening.open_table_station(ready_for_training(folder)) as station:
        assert (station.training, station.journal.last_round()) == (True, 1)
        assert len(station.journals) == 2
    assert (folder / "notes.txt").exists()
