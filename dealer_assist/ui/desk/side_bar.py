"""The way to every page, and who is signed in."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtWidgets import QFrame, QPushButton

from dealer_assist.ui.desk.desk import Desk, PageName
from dealer_assist.ui.desk.pages import PAGES
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import ElidedLabel, training_badge
from dealer_assist.ui.widgets.layout import STRETCH, column, lay_out
from dealer_assist.ui.widgets.theme import set_role


class SideBar(QFrame):
    def __init__(self, desk: Desk, actions: Sequence[QPushButton]) -> None:
        super().__init__()
        self._desk = desk
        set_role(self, "sidebar")
        self.setFixedWidth(172)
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
        foot = column(self._floor, 6, self._user, self._role, *actions, gap=0)
        lay_out(self, top, 8, *self.pages.values(), STRETCH, foot, margins=(10, 14), gap=0)

    def mark(self, current: PageName) -> None:
        for page, way in self.pages.items():
            way.setChecked(page == current)

    def refresh(self) -> None:
        station, link = self._desk.station, self._desk.link
        self._casino.say(station.house.settings.casino)
        self._user.say(station.user.name if station.user else "")
        self._role.say(station.user.role.capitalize() if station.user else "")
        self._floor.say(link.status, "hint" if link.healthy else "warning")
        waiting = sum(dispute.is_open for dispute in self._desk.cases.disputes.values())
        disputes = PageName.DISPUTES.label
        self.pages[PageName.DISPUTES].setText(f"{disputes}  ({waiting})" if waiting else disputes)
