"""The PIN pad, laid over the felt. Keys reach it only after the card reader has had its turn."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from dealer_assist.ui.forms.sign_in import CredentialsPad
from dealer_assist.ui.table.keys import Key
from dealer_assist.ui.table.questions import AskPerson

_PAD_KEYS = {
    "Enter": Qt.Key.Key_Enter,
    **dict.fromkeys(("Back", "."), Qt.Key.Key_Backspace),
    **dict.fromkeys(("Up", "-"), Qt.Key.Key_Up),
    **dict.fromkeys(("Down", "+"), Qt.Key.Key_Down),
}


class PinPanel(QWidget):
    def __init__(self, parent: QWidget, question: AskPerson, training: bool) -> None:
        super().__init__(parent)
        self.question = question
        self.setAutoFillBackground(True)
        self.pad = CredentialsPad(list(question.people), training)
        self.pad.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.pad.setFixedWidth(680)
        self.pad.setMaximumHeight(400)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 8, 0, 0)
        layout.addWidget(self.pad)

    def lie_over(self, felt: QWidget) -> None:
        """In a small window the keys keep their size, and hide the prompt too."""
        height = max(felt.height(), self.minimumSizeHint().height())
        self.setGeometry(felt.x(), felt.y(), felt.width(), height)

    def key(self, key: Key) -> bool:
        code = _PAD_KEYS.get(key.name, Qt.Key.Key_unknown)
        event = QKeyEvent(QEvent.Type.KeyPress, code, Qt.KeyboardModifier.NoModifier, key.text)
        self.pad.keyPressEvent(event)
        return event.isAccepted()

    def show_error(self) -> None:
        if self.question.error:
            self.pad.show_error(self.question.error)
            self.question.error = ""
