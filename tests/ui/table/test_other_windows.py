"""The real dialogs and reports that the table's menu opens."""

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QDialog

from dealer_assist.ui.preview.window import ReportPreview


@pytest.mark.parametrize(
    ("label", "kind"),
    [
        ("Staff, rules, settings", "HouseDialog"),
        ("Floor", "FloorDialog"),
        ("Change my PIN", "ChangePinDialog"),
    ],
)
def test_settings_open_their_dialog(typist, label, kind):
    typist.press("Menu", "Settings", label)
    [dialog] = [d for d in typist.window.findChildren(QDialog) if d.isWindow() and d.isVisible()]
    assert type(dialog).__name__ == kind
    dialog.reject()
    assert typist.prompt == "Enter the stakes"


@pytest.mark.parametrize("label", ["Last hand", "The day"])
def test_a_report_opens_while_play_goes_on(qtbot, typist, label):
    typist.to_payment()
    typist.press("Paid", "Menu", "Reports", label)
    windows = QApplication.topLevelWidgets()
    [preview] = [w for w in windows if isinstance(w, ReportPreview) and w.isVisible()]
    typist.deal()
    assert typist.state.up_card and QApplication.activeModalWidget() is None
    qtbot.waitUntil(preview.bar.isHidden, timeout=60_000)
    assert "110.00" in PdfReader(preview.path).pages[0].extract_text()
