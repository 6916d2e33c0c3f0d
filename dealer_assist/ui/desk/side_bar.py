"""The way to every page, and who is signed in."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QFrame, QPushButton

from dealer_assist.text import _
from dealer_assist.text.language import current_language
from dealer_assist.ui.desk.desk import Desk, PageName
from dealer_assist.ui.desk.pages import PAGES
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.inputs import LanguageChoice
from dealer_assist.ui.widgets.labels import ElidedLabel, training_badge
from dealer_assist.ui.widgets.layout import STRETCH, column, lay_out, row
from dealer_assist.ui.widgets.theme import set_role

_PADDING = 54


class SideBar(QFrame):
    def __init__(
        self, desk: Desk, actions: Sequence[QPushButton], toggle_theme: Callable[[], None]
    ) -> None:
        super().__init__()
        self._desk = desk
        set_role(self, "sidebar")
        self.built_in = current_language()
        self.language = LanguageChoice(self.built_in)
        self.language.setMinimumContentsLength(4)
        self.theme = button("◐", toggle_theme, "small", name=_("Light / dark"))
        self.theme.setToolTip(self.theme.accessibleName())
        self._casino, self._floor, self._role = (ElidedLabel(role="hint") for line in range(3))
        self._user, name = ElidedLabel(), ElidedLabel("Dealer Assist", "heading")
        for line in (name, self._casino, self._floor, self._user, self._role):
            line.setContentsMargins(13, 0, 0, 0)
        self.pages = {
            page: button(page.label, partial(desk.page_wanted.emit, page), "nav") for page in PAGES
        }
        for way in self.pages.values():
            way.setCheckable(True)
        top = column(column(name, self._casino, gap=2), training_badge(desk.station.training))
        choices = row((self.language, 1), self.theme, gap=4)
        foot = column(self._floor, 4, self._user, self._role, *actions, choices, gap=0)
        lay_out(self, top, 8, *self.pages.values(), STRETCH, foot, margins=(10, 10), gap=0)
        # The chosen page's name is bold, and Qt measures a button only as it was made.
        bold = QFont(self.font())
        bold.setBold(True)
        names = ["Dealer Assist", *(page.label for page in PAGES), _disputes_text(99)]
        self.setMinimumWidth(max(map(QFontMetrics(bold).horizontalAdvance, names)) + _PADDING)

    def mark(self, current: PageName) -> None:
        for page, way in self.pages.items():
            way.setChecked(page == current)

    def refresh(self) -> None:
        station, link = self._desk.station, self._desk.link
        self._casino.say(station.house.settings.casino)
        self._user.say(station.user.name if station.user else "")
        self._role.say(station.user.role.label if station.user else "")
        self._floor.say(link.status, "hint" if link.healthy else "warning")
        waiting = sum(dispute.is_open for dispute in self._desk.cases.disputes.values())
        self.pages[PageName.DISPUTES].setText(_disputes_text(waiting))


def _disputes_text(waiting: int) -> str:
    return f"{PageName.DISPUTES.label}  ({waiting})" if waiting else PageName.DISPUTES.label
