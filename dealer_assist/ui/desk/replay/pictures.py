"""The camera's pictures of the dealer's hand and one box's, beside the replayed felt."""

from PySide6.QtWidgets import QWidget

from dealer_assist.integrity.pictures import PictureLedger
from dealer_assist.journal.readings import readings
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.statements.readings import picture_of
from dealer_assist.statements.timeline import Happening
from dealer_assist.text import _
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.picture_view import PictureView
from dealer_assist.ui.widgets.layout import lay_out


class RoundPictures(QWidget):
    """It takes no room in a round that has none."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.dealer, self.box = PictureView(), PictureView()
        self.setFixedWidth(250)
        lay_out(self, (self.dealer, 1), (self.box, 1), gap=6)

    def show_step(
        self, journal_id: str, log: RoundLog | None, step: Happening | None, box: int | None
    ) -> None:
        """A step that has a picture of its own shows that, even if it was undone."""
        taken = [reading for reading in readings(log) if reading.read.picture] if log else []
        self.setVisible(bool(taken))
        if not (log and taken):
            return
        records = self._desk.records
        ledger = PictureLedger(records.folder, records.own, records.journal(journal_id))
        standing = [r for r in taken if r.read.box in (None, box) and not r.undone]
        of_step = [r for r in taken if step and r.entry in step.entries]
        latest = {reading.read.box is None: reading for reading in (*standing, *of_step)}
        for view, is_dealers in ((self.dealer, True), (self.box, False)):
            if reading := latest.get(is_dealers):
                view.show_picture(picture_of(ledger, log.number, reading))
            elif is_dealers or box:
                view.show_picture(None, _("No picture was taken of this hand."))
            else:
                view.show_picture(None, _("Choose a box to see its picture."))
