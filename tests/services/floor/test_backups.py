import time
from multiprocessing.context import SpawnProcess

from dealer_assist.floor.manifest import backups_in
from dealer_assist.journal.events.floor import BackupMade
from dealer_assist.services.floor.backups import BackupRunner
from dealer_assist.text.language import speaking
from tests.background.work import cannot_start
from tests.floor_support import floor_fixture  # noqa: F401


def finished(runner):
    deadline = time.monotonic() + 120
    while runner.running and time.monotonic() < deadline:
        runner.check()
        time.sleep(0.01)
    return [made.manifest.automatic for made in backups_in(runner.destination)]


def test_a_shift_that_closes_during_a_backup_gets_one_of_its_own(floor):
    runner = BackupRunner(floor.table(rounds=1).station)
    runner.start()
    runner.shift_closed()
    assert finished(runner) == [False, True]


def test_a_desk_alone_backs_up_daily_and_a_table_does_not(floor, clock):
    table, desk = BackupRunner(floor.table().station), BackupRunner(floor.desk)
    table.start_if_overdue()
    assert not table.running
    for hours, made in ((0, 1), (23, 1), (2, 2)):
        clock.now_ms += hours * 3_600_000
        desk.start_if_overdue()
        assert len(finished(desk)) == made


def test_a_backup_that_cannot_start_says_so_and_is_not_recorded(floor, monkeypatch):
    monkeypatch.setattr(SpawnProcess, "start", cannot_start)
    runner = BackupRunner(floor.desk)
    runner.start()
    assert finished(runner) == []
    assert runner.problem.startswith("No backup was made. That could not be started")
    assert floor.desk.journal.last(BackupMade) is None


def test_a_failed_backup_is_announced_in_the_next_readers_language(floor, monkeypatch):
    monkeypatch.setattr(SpawnProcess, "start", cannot_start)
    runner = BackupRunner(floor.desk)
    with speaking("ru"):
        runner.start()
        assert runner.problem == ""
        finished(runner)
        cause = runner.problem
    assert cause.startswith("Резервная копия не создана.")
    assert runner.problem == f"The last backup went wrong. {cause}"
