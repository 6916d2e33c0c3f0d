"""A manager's review of a gap in the chips, or of a slip that was used twice."""

from PySide6.QtWidgets import QWidget

from dealer_assist.services.counts import review_chips
from dealer_assist.statements.chip_matters import ChipMatter
from dealer_assist.text import _, pgettext
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.disputes.forms import DeskForm
from dealer_assist.ui.widgets.labels import Label


class ChipReviewForm(DeskForm):
    def __init__(self, parent: QWidget, desk: Desk, matter: ChipMatter) -> None:
        intro = _(
            "The shift's report lists its slips. Once a manager has reviewed this, it leaves the "
            "overview. It stays in the exceptions report, with the note."
        )
        super().__init__(
            parent, desk, matter.key, _("Review the chips"), intro, pgettext("button", "Record")
        )
        self._matter = matter
        self.form.add(_("Where"), Label(f"{matter.where}, {desk.stamp(matter.at_ms)}", wrap=True))
        self.form.add(_("What"), Label(matter.text, "heading", wrap=True))
        self.form.add(_("Dealer"), Label(desk.records.name_of(matter.dealer)))
        self.add_text("note", _("Note"), _("What you found")).setFocus()

    def submit(self) -> None:
        review_chips(self.desk.station, self._matter, self.typed("note"))
