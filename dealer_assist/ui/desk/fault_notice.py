"""Says that a hand's record fails its check, and what the manager can still do."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLabel

from dealer_assist.integrity.findings import Finding
from dealer_assist.ui.widgets.theme import set_role

UNVERIFIED = "The record fails its check, so its cards and amounts may be false."
_ADVICE = (
    "Do not pay by these amounts. Restore a backup or the table's other copy, or open a dispute "
    "and rule from the video."
)


class FaultNotice(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        set_role(self, "fault")
        self.hide()

    def show_fault(self, fault: Finding | None, advice: str = _ADVICE) -> None:
        self.setText(f"NOT VERIFIED. {fault}\n{advice}" if fault else "")
        self.setVisible(fault is not None)

    def resizeEvent(self, event: QResizeEvent) -> None:
        # A form would otherwise squeeze its last line.
        self.setMinimumHeight(0)
        self.setMinimumHeight(max(self.heightForWidth(self.width()), 0))
        super().resizeEvent(event)
