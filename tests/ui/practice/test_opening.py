import pytest

from dealer_assist.data_folder import own_journals
from dealer_assist.floor.backup import back_up
from dealer_assist.floor.restore import restore
from dealer_assist.practice.scores import ScoreBook, Try
from dealer_assist.ui.practice.window import PracticeWindow
from dealer_assist.ui.start import start
from dealer_assist.ui.table import other_windows
from dealer_assist.ui.widgets import theme


class ScriptedApp:
    """Presses Practice on the first welcome screen, and closes the second."""

    def __init__(self):
        self.ways_out, self.seen, self.language = {}, [], "en"

    def ask(self, dialog):
        self.seen.append("welcome")
        if len(self.seen) == 1:
            next(way for way in dialog.welcome.buttons if way.text() == "Practice").click()
        return bool(dialog.result())

    def show(self, window, fill):
        self.seen.append(type(window))
        self.felt, self.scratch = theme.palette().felt, window.table.station.folder
        window.close()


def test_it_is_one_click_from_the_welcome_and_leaves_nothing_behind(qtbot, folder):
    app = ScriptedApp()
    start(app, folder, None, False)
    assert app.seen == ["welcome", PracticeWindow, "welcome"]
    assert app.felt != theme.palette().felt
    assert not own_journals(folder) and not app.scratch.exists()


@pytest.mark.parametrize("in_round", [False, True])
def test_a_table_offers_it_only_between_rounds(live, seat, monkeypatch, in_round):
    launched, dealer = [], seat(live)
    monkeypatch.setattr(
        other_windows, "launch", lambda *asked, language: launched.append((*asked, language))
    )
    if in_round:
        dealer.deal()
    dealer.press("Menu", "Settings", "Next page", "Practice")
    assert launched == ([] if in_round else [("practice", live.station.folder, "en")])


def test_scores_are_in_no_backup_and_do_not_stop_a_restore(live, tmp_path):
    score, spare = Try("Ann", 0, "House sheet", "fee", True), tmp_path / "spare"
    for folder in (live.station.folder, spare):
        ScoreBook(folder).add(score)
    (vault := tmp_path / "vault").mkdir()
    back_up(live.station.folder, vault)
    assert not list(vault.rglob("scores*"))
    assert restore(vault, spare).sound
    assert ScoreBook(spare).tries_of("Ann") == [score]
