"""The picture of one hand, with what the camera made of it."""

from PySide6.QtWidgets import QWidget

from dealer_assist.statements.readings import HandPicture
from dealer_assist.text import _
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import Dialog
from dealer_assist.ui.widgets.labels import ElidedLabel, Label
from dealer_assist.ui.widgets.layout import STRETCH, lay_out, row, size_within_screen
from dealer_assist.ui.widgets.photo import Photo


class PictureView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.picture: HandPicture | None = None
        self.title, self.caption = ElidedLabel(role="heading"), Label(role="hint", wrap=True)
        self.photo = Photo(_("Picture of the hand"))
        self.enlarge = button(_("Enlarge"), self._enlarge, "small")
        lay_out(self, row((self.title, 1), self.enlarge), (self.photo, 1), self.caption, gap=4)

    def show_picture(self, picture: HandPicture | None, when_empty: str = "") -> None:
        self.picture = picture
        self.enlarge.setEnabled(bool(picture and picture.jpeg))
        self.title.say(picture.title if picture else "")
        if picture is None:
            self.photo.show_jpeg(None, when_empty)
            self.caption.say("")
        elif picture.fate.is_fault:
            self.photo.show_jpeg(None, _("NOT VERIFIED"))
            self.caption.say(picture.fate.text, "error")
        else:
            unusable = _("The file is no picture.") if picture.jpeg else picture.fate.text
            self.photo.show_jpeg(picture.jpeg, unusable)
            self.caption.say(picture.caption, "hint")

    def _enlarge(self) -> None:
        if picture := self.picture:
            dialog, photo = Dialog(self, picture.title), Photo(_("Picture of the hand"))
            photo.show_jpeg(picture.jpeg)
            told = Label(f"{picture.caption} {picture.fate.text}", "muted", wrap=True)
            dialog.fill(
                (photo, 1), told, row(STRETCH, button(_("Close"), dialog.accept, "primary"))
            )
            size_within_screen(dialog, 900, 700)
            dialog.open()
