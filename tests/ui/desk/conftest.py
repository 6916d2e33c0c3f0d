import pytest

from dealer_assist.ui.desk.find import hit_model
from dealer_assist.ui.desk.window import DeskWindow
from dealer_assist.ui.preview import window as report_preview
from dealer_assist.ui.widgets.theme import DARK, apply_theme
from tests.desk_support import desk_beside


@pytest.fixture(autouse=True)
def patient_searches(monkeypatch):
    """On a busy machine even a small search might move to the background."""
    monkeypatch.setattr(hit_model, "PATIENCE_SECONDS", 60)


@pytest.fixture
def side(live):
    with desk_beside(live) as side:
        yield side


@pytest.fixture
def window(qapp, qtbot, side):
    if not qapp.property("themed"):
        apply_theme(DARK)
    window = DeskWindow(side.station)
    window.show()
    yield window
    window.close()
    window.deleteLater()


@pytest.fixture
def requests(monkeypatch):
    asked = []
    monkeypatch.setattr(report_preview, "open_report", lambda _, __, request: asked.append(request))
    return asked
