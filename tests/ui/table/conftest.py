import miniaudio
import pytest
from PySide6.QtCore import QCoreApplication, QEvent

from dealer_assist.ui.widgets import theme
from tests.ui.table.dealers import METHODS, Keyboard


@pytest.fixture(autouse=True)
def no_sound_card(monkeypatch):
    def missing(**_options):
        raise miniaudio.MiniaudioError("cannot init context")

    monkeypatch.setattr(miniaudio, "PlaybackDevice", missing)


@pytest.fixture
def seat(qtbot):
    """Opens a window on a table, for one kind of dealer. Ask for the table's fixture first."""
    if not theme.QApplication.instance().property("themed"):
        theme.apply_theme(theme.DARK)
    dealers = []

    def seat(table, kind=Keyboard):
        dealers.append(kind(table))
        qtbot.addWidget(dealers[-1].window)
        return dealers[-1]

    yield seat
    for dealer in dealers:
        stop = dealer.window.controller.stoppage
        assert stop is None, stop.cover
    # Or every later change of theme would restyle all the closed windows too.
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture(params=METHODS)
def dealer(request, live, seat):
    """Dana at a live table, by each input method in turn."""
    return seat(live, request.param)


@pytest.fixture
def typist(live, seat):
    return seat(live)
