import os
import shutil
import stat

import pytest

from dealer_assist.data_folder import make_private
from dealer_assist.floor.backup import back_up
from dealer_assist.floor.restore import restore
from dealer_assist.game import commands as do
from dealer_assist.journal.faults import WriteFailed
from dealer_assist.services import opening
from tests.support import deal, play, run

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows holds on to open files.")

LOSSES = {
    "folder deleted": lambda folder, older: shutil.rmtree(folder),
    "journal deleted": lambda folder, older: (folder / "journal.db").unlink(),
    "log deleted": lambda folder, older: (folder / "journal.db-wal").unlink(),
    "journal replaced": lambda folder, older: older.replace(folder / "journal.db"),
    "journal copied over": lambda folder, older: shutil.copyfile(older, folder / "journal.db"),
}


@pytest.mark.parametrize("loss", LOSSES)
def test_nothing_is_acknowledged_once_the_journal_is_gone(table, folder, tmp_path, loss):
    older = back_up(folder, tmp_path / "backups").path / "journal.db"
    for _ in range(3):
        play(table)
    table.use_pause()
    deal(table)
    LOSSES[loss](folder, older)
    for attempt in (lambda: table.do(do.Pay()), table.resume, table.announce_stop):
        with pytest.raises(WriteFailed, match="deleted, moved or replaced"):
            attempt()
    assert table.stopped and table.in_round


def test_play_goes_on_when_a_moved_folder_is_put_back(table, folder, tmp_path):
    deal(table)
    moved = folder.rename(tmp_path / "moved")
    with pytest.raises(WriteFailed):
        table.do(do.Pay())
    moved.rename(folder)
    table.resume()
    assert table.log.state.paid(1) == 11000
    assert run("verify", "--data", folder).exit_code == 0


def mode_of(path):
    return stat.S_IMODE(path.stat().st_mode)


def test_the_data_folder_is_its_owners_alone(table, folder, tmp_path):
    assert mode_of(folder) == 0o700
    table.station.close()
    folder.chmod(0o755)
    opening.open_table_station(folder).close()
    assert mode_of(folder) == 0o700
    restore(back_up(folder, tmp_path / "backups").path, tmp_path / "restored")
    assert mode_of(tmp_path / "restored") == 0o700


def test_a_folder_that_everyone_shares_is_left_open(tmp_path):
    tmp_path.chmod(0o1777)
    make_private(tmp_path)
    assert mode_of(tmp_path) == 0o1777
