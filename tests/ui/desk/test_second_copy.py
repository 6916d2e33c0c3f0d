import threading
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QMessageBox

from dealer_assist.floor.restore import restore
from dealer_assist.floor.store import FolderStore
from dealer_assist.journal.events.cases import DisputeRuled
from dealer_assist.journal.reader import Journal
from dealer_assist.services import configure
from dealer_assist.services.floor import second_copy
from dealer_assist.services.floor.sharing import Sharing
from tests.support import play
from tests.ui.desk.driving import dialog_of, go_to


@pytest.fixture
def share(side, tmp_path, monkeypatch):
    """Nothing watches it, so only the form can have sent what it holds."""
    monkeypatch.setattr(Sharing, "check", lambda sharing: False)
    (share := tmp_path / "share").mkdir()
    configure.save_terminal(side.station, replace(side.station.terminal, share_folder=str(share)))
    return share


def warnings_after_ruling(window, side):
    play(side.table)
    side.dispute()
    go_to(window, "disputes").rule.click()
    dialog_of(window).fields["reason"].setPlainText("Seen on video")
    dialog_of(window).confirm.click()
    assert len(side.station.journal.events(DisputeRuled)) == 1
    return [box.text() for box in window.findChildren(QMessageBox) if box.isVisible()]


def test_a_ruling_is_in_the_share_when_its_form_closes(share, window, side, tmp_path):
    assert warnings_after_ruling(window, side) == []
    restore(share, tmp_path / "new", "Desk")
    with Journal.read(tmp_path / "new" / "desk.db") as restored:
        assert restored.last(DisputeRuled).reason == "Seen on video"


def test_the_manager_is_told_if_the_share_is_gone(share, window, side):
    share.rmdir()
    [warning] = warnings_after_ruling(window, side)
    assert f"has not reached {share}" in warning and not share.exists()


def test_a_hung_share_does_not_hold_the_desk(share, window, side, monkeypatch):
    answered = threading.Event()
    monkeypatch.setattr(second_copy, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(FolderStore, "write", lambda *arguments: answered.wait())
    try:
        [warning] = warnings_after_ruling(window, side)
    finally:
        answered.set()
    assert "holds the only copy" in warning


def test_a_desk_with_no_share_is_not_warned(window, side):
    assert warnings_after_ruling(window, side) == []
