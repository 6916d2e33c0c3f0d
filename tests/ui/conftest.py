import pytest
from PySide6.QtWidgets import QApplication

from dealer_assist.text.language import ENGLISH
from dealer_assist.ui.languages import speak


@pytest.fixture(autouse=True)
def _no_window_outlives_its_test():
    """A dialog left open would take the next test's keys."""
    yield
    for widget in QApplication.topLevelWidgets():
        widget.hide()
    if QApplication.instance():
        speak(ENGLISH)
