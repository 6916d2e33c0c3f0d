import threading
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from dealer_assist.floor import store, watcher
from dealer_assist.floor.manifest import backups_in
from dealer_assist.journal.events.floor import BackupMade, KeyPinned
from dealer_assist.services import configure
from dealer_assist.ui.floor import link as floor_link
from dealer_assist.ui.floor.dialog import FloorDialog
from dealer_assist.ui.floor.link import FloorLink
from tests.floor_support import floor_fixture, numbered  # noqa: F401
from tests.support import PINS, login, play

PATIENCE_MS = 60_000


@pytest.fixture
def link_to(qtbot, floor, monkeypatch):
    monkeypatch.setattr(watcher, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(floor_link, "_TICK_MS", 10)
    links = []

    def link_to(station):
        links.append(FloorLink(station))
        return links[-1]

    yield link_to
    for link in links:
        link.stop()


@pytest.fixture
def until(qtbot):
    return lambda condition: qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)


@pytest.fixture
def sharing(floor):
    table = floor.table()
    floor.use_share(table.station)
    return table


def test_a_table_that_stands_alone_says_nothing(floor, link_to):
    link = link_to(floor.table().station)
    link.check()
    assert (link.status, link.healthy) == ("", True)


def test_a_desk_that_is_never_open_for_an_hour_still_backs_up(floor, link_to, until, monkeypatch):
    monkeypatch.setattr(floor_link, "_FIRST_BACKUP_MS", 10)
    link_to(floor.desk)
    until(lambda: floor.desk.journal.last(BackupMade))
    assert len(backups_in(floor.desk.folder / "backups")) == 1


def test_a_finished_hand_reaches_the_open_desk(floor, sharing, link_to, until):
    floor.collect(sharing.station.folder)
    floor.use_share(floor.desk)
    link_to(sharing.station)
    desk, seen = link_to(floor.desk), []
    desk.changed.connect(lambda: seen.append(floor.counted()))
    until(lambda: desk.status == "Watching the share")
    play(sharing)
    until(lambda: numbered("Table 1", 1) in seen)


def test_a_share_that_goes_is_shown_and_caught_up_with(floor, sharing, link_to, until):
    floor.share.rmdir()
    link = link_to(sharing.station)
    play(sharing)
    until(lambda: not link.healthy)
    assert "cannot be reached" in link.status
    floor.share.mkdir()
    until(lambda: link.healthy)
    floor.collect()
    assert floor.counted() == numbered("Table 1", 1)


def test_a_hung_share_holds_up_neither_play_nor_closing(sharing, link_to, until, monkeypatch):
    entered, released = threading.Event(), threading.Event()
    monkeypatch.setattr(store, "write_whole", lambda *_: (entered.set(), released.wait()))
    monkeypatch.setattr(watcher, "HUNG_AFTER_SECONDS", 0.05)
    link = link_to(sharing.station)
    try:
        until(lambda: entered.is_set() and not link.healthy)
        assert "not answering" in link.status
        assert play(sharing).state.closed
        link.stop()
        sharing.station.close()
    finally:
        released.set()


def test_the_last_hand_is_published_as_the_window_closes(
    floor, sharing, link_to, until, monkeypatch
):
    monkeypatch.setattr(watcher, "POLL_SECONDS", 3600)
    monkeypatch.setattr(watcher, "_LAST_POLL_SECONDS", 60)
    monkeypatch.setattr(floor_link, "_CLOSING_SECONDS", 60)
    link = link_to(sharing.station)
    until(lambda: link.status == "Shared with the desk")
    play(sharing)
    link.stop()
    floor.collect()
    assert floor.counted() == numbered("Table 1", 1)


def test_a_manager_accepts_the_desk_and_its_rules_follow(qtbot, floor, sharing, link_to, until):
    floor.use_share(floor.desk)
    link_to(floor.desk)
    link = link_to(sharing.station)
    dialog = FloorDialog(sharing.station, link)
    dialog.open()
    until(lambda: "must accept the desk's key" in link.status)
    assert floor.notice().fingerprint in dialog.desk.state.text()
    dialog.accept_button.click()
    qtbot.keyClicks(dialog.gate.pad, PINS["Mara"])
    qtbot.keyClick(dialog.gate.pad, Qt.Key.Key_Return)
    assert sharing.station.journal.last(KeyPinned).journal == floor.desk.journal.id
    assert link.healthy
    assert sharing.station.user.name == "Dana"
    dialog.close()

    configure.save_rules(floor.desk, replace(floor.desk.house.rules, bet_multiple=3))
    until(lambda: sharing.station.house.rules.bet_multiple == 3)


def test_closing_a_shift_makes_a_backup_and_a_failure_is_shown(floor, link_to, until):
    table = floor.table(rounds=1)
    station, link = table.station, link_to(table.station)
    table.shifts.close()
    closed_at = station.journal.head().seq
    link.shift_closed()
    until(lambda: not link.backups.running)
    [(path, manifest)] = backups_in(station.folder / "backups")
    assert (manifest.automatic, manifest.faults, link.healthy) == (True, [], True)
    assert station.journal.last(BackupMade) == BackupMade(str(path), closed_at)

    blocked = floor.root / "blocked"
    blocked.mkdir()
    terminal = replace(station.terminal, backup_folder=str(blocked))
    configure.save_terminal(station, terminal, login("Mara"))
    blocked.rmdir()
    link.shift_closed()
    until(lambda: not link.backups.running)
    assert not link.healthy
    assert "cannot be reached" in link.status
    assert not blocked.exists()
