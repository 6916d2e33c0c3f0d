import subprocess
import sys
import time
from multiprocessing import active_children
from multiprocessing.context import SpawnProcess

import pytest

from dealer_assist.rule_files import house_rules, rules_from_text
from dealer_assist.ui.forms import edge_panel
from dealer_assist.ui.forms.edge_panel import EdgePanel
from tests.analysis.odds.canned import can_odds
from tests.background.work import cannot_start

PATIENCE_MS = 120_000
GENEROUS = rules_from_text("bet_odds.pair = 2")


@pytest.fixture
def panel(qtbot, monkeypatch):
    monkeypatch.setattr(edge_panel, "_TYPING_PAUSE_MS", 0)
    panel = EdgePanel()
    qtbot.addWidget(panel)
    panel.show()
    return panel


def row(panel, name):
    return [cell.text() for cell in panel.cells[name]]


@pytest.fixture
def workers():
    """The processes that this test has started, and that still run."""
    earlier = active_children()
    return lambda: [process for process in active_children() if process not in earlier]


def ended(worker):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while worker.is_alive() and time.monotonic() < deadline:
        time.sleep(0.01)
    return not worker.is_alive()


def test_before_and_after_with_a_warning_that_clears(qtbot, panel):
    can_odds(house_rules(), 0.5)
    can_odds(GENEROUS, -0.25, error=0.02)
    panel.compare(house_rules(), GENEROUS)
    qtbot.waitUntil(lambda: panel.complete, timeout=PATIENCE_MS)
    assert row(panel, "best_play") == ["0.50%", "−0.25%"]
    assert row(panel, "blind") == ["3.50%", "2.75%"]
    assert "ahead on the main game, by 0.25%" in panel.warning.text()
    assert "±0.02" in panel.status.text()

    panel.compare(house_rules(), house_rules())
    assert row(panel, "best_play") == ["0.50%", "0.50%"]
    assert not panel.warning.isVisible()


def test_quick_figures_warn_before_best_play_is_known(qtbot, panel, workers):
    can_odds(house_rules(), 0.5)
    panel.compare(house_rules(), GENEROUS)
    qtbot.waitUntil(lambda: "main game, by at least" in panel.warning.text(), timeout=PATIENCE_MS)
    assert row(panel, "best_play")[1] == "…"
    [worker] = workers()

    panel.compare(house_rules(), rules_from_text('name = "Renamed"\nbet_odds.pair = 2'))
    assert workers() == [worker]

    panel.compare(house_rules(), rules_from_text("bet_multiple = 3"))
    assert ended(worker) and worker.exitcode != 0
    assert row(panel, "blind") == ["3.50%", "…"]
    assert not panel.warning.isVisible()


def test_work_stops_while_the_panel_is_hidden(qtbot, panel, workers):
    panel.compare(house_rules(), house_rules())
    for _ in range(2):
        panel.show()
        qtbot.waitUntil(lambda: bool(workers()))
        [worker] = workers()
        panel.close()
        assert ended(worker) and worker.exitcode != 0


@pytest.mark.qt_log_level_fail("WARNING")
@pytest.mark.qt_log_ignore("This plugin does not support")
def test_a_form_destroyed_at_work_ends_its_worker(qtbot, panel, workers):
    doomed = EdgePanel(panel)
    doomed.show()
    doomed.compare(house_rules(), GENEROUS)
    qtbot.waitUntil(lambda: bool(workers()))
    [worker] = workers()
    doomed.deleteLater()
    qtbot.waitUntil(lambda: not panel.findChildren(EdgePanel))
    assert ended(worker) and worker.exitcode != 0


def test_the_bonus_warns_at_once(panel):
    panel.compare(house_rules(), rules_from_text("bonus_odds.three_of_a_kind = 25"))
    assert row(panel, "bonus") == ["43.55%", "−11.39%"]
    assert "ahead on the bonus" in panel.warning.text()


def test_a_worker_that_cannot_run_is_reported(qtbot, panel, monkeypatch):
    monkeypatch.setattr(SpawnProcess, "start", cannot_start)
    panel.compare(house_rules(), GENEROUS)
    qtbot.waitUntil(lambda: "unchecked" in panel.status.text())


def test_the_form_does_not_import_numpy():
    code = "import sys, dealer_assist.ui.forms.edge_panel; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("prize", "said"), [(50, ""), (5000, "The player would be ahead on the jackpot.")]
)
def test_a_table_is_told_only_who_is_ahead_on_the_jackpot(qtbot, prize, said):
    panel = EdgePanel(figures=False)
    qtbot.addWidget(panel)
    panel.compare(house_rules(), rules_from_text(f"[jackpot]\nstake = 1\nflush = {prize}"))
    assert panel.jackpot.text() == said
