"""Windows that open over another. None holds up its caller."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QFormLayout, QMessageBox, QWidget

from dealer_assist.text import _
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.inputs import Form, reading_area
from dealer_assist.ui.widgets.labels import Label, StatusLine, training_badge
from dealer_assist.ui.widgets.layout import STRETCH, LayoutPart, lay_out, row


class Dialog(QDialog):
    """A subclass calls `fill` with its parts. It is deleted when closed, unless it is `kept`."""

    def __init__(
        self, parent: QWidget | None, title: str, *, training: bool = False, kept: bool = False
    ) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose, not kept)
        self.setWindowTitle(title)
        self._heading = row((Label(title, "title", wrap=True), 1), training_badge(training))

    def fill(self, *parts: LayoutPart) -> None:
        lay_out(self, self._heading, *parts, margins=(22, 18))


class PadDialog(Dialog):
    """Closes with the slash key too, since a numeric pad has no Escape."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Slash:
            self.reject()
        else:
            super().keyPressEvent(event)


class FormDialog(Dialog):
    """Stays open, saying why, until `submit` passes without a refusal."""

    def __init__(
        self, parent: QWidget | None, title: str, intro: str, action: str, *, training: bool = False
    ) -> None:
        super().__init__(parent, title, training=training)
        self.setMinimumWidth(540)
        self.form, self.status = Form(), StatusLine()
        self.status.setMinimumHeight(38)
        self.confirm = button(action, self._try_to_submit, "primary")
        self.cancel = button(_("Cancel"), self.reject)
        introduction = [Label(intro, "muted", wrap=True)] if intro else []
        actions = row(STRETCH, self.cancel, self.confirm)
        self.fill(*introduction, (self.form, 1), self.status, actions)
        self.confirm.setDefault(True)

    def showEvent(self, event: QShowEvent) -> None:
        # Left alone, Qt would focus the default button, which the first space typed would press.
        first = self.form.itemAt(0, QFormLayout.ItemRole.FieldRole)
        if self.focusWidget() is None and first and (field := first.widget()):
            field.setFocus()
        super().showEvent(event)

    def submit(self) -> None:
        """Do what the form asks for. A form that only asks for consent has nothing to do."""

    def _try_to_submit(self) -> None:
        if self.status.attempt(self.submit):
            self.accept()


def message_box(parent: QWidget | None, title: str, text: str) -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle(title)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(text)
    return box


def tell(parent: QWidget | None, title: str, text: str) -> QMessageBox:
    """Open a message of a sentence or two."""
    box = message_box(parent, title, text)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # With no parent, only this connection keeps Python from collecting the box at once.
    box.finished.connect(lambda: box)
    box.open()
    return box


def show_text(parent: QWidget, title: str, text: str) -> None:
    """Open a message that may run to many lines."""
    dialog = Dialog(parent, title)
    close = button(_("Close"), dialog.accept, "primary")
    dialog.fill((reading_area(title, text), 1), row(STRETCH, close))
    dialog.resize(760, 440)
    dialog.open()
