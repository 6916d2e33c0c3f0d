"""A camera's picture, as large as there is room for."""

from PySide6.QtCore import QRectF, QSizeF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dealer_assist.ui.widgets.theme import colour


class Photo(QWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.image, self.when_empty = QImage(), ""
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(120, 60)

    def show_jpeg(self, jpeg: bytes | None, when_empty: str = "") -> None:
        self.image, self.when_empty = QImage.fromData(jpeg or b""), when_empty
        self.setAccessibleDescription(when_empty if self.image.isNull() else "")
        self.update()

    @property
    def frame(self) -> QRectF:
        """Where the picture is drawn."""
        room = QRectF(self.rect())
        size = QSizeF(self.image.size()).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio)
        frame = QRectF(room.topLeft(), size)
        frame.moveCenter(room.center())
        return frame

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.image.isNull():
                painter.fillRect(self.rect(), colour("raised"))
                painter.setPen(colour("muted"))
                flags = Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextWordWrap
                painter.drawText(self.rect().adjusted(8, 0, -8, 0), flags, self.when_empty)
            else:
                painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
                painter.drawImage(self.frame, self.image)
