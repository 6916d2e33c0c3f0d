"""The way to every page, and who is signed in."""

from collections.abc import Callable

from PySide6.QtWidgets import QFrame, QPushButton

from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.pages import PAGES
from dealer_assist.ui.widgets.desk_parts import Line, column
from dealer_assist.ui.widgets.parts import button, training_badge
from dealer_assist.ui.widgets.theme import set_role


class SideBar(QFrame):
    def __init__(self, desk: Desk, actions: dict[str, Callable[[], object]]) -> None:
        super().__init__()
        self._desk = desk
        set_role(self, "sidebar")
        self.setFixedWidth(172)
        self._casino, self._user, self._role = Line("hint"), Line(), Line("hint")
        self._floor = Line("hint")
        layout = column(self, margins=(10, 14), gap=2)
        name = Line("heading")
        name.say("Dealer Assist")
        for line in (name, self._casino, self._floor, self._user, self._role):
            line.setContentsMargins(13, 0, 0, 0)
        layout.addWidget(name)
        layout.addWidget(self._casino)
        layout.addSpacing(8)
        if desk.station.training:
            layout.addWidget(training_badge())
            layout.addSpacing(8)
        self.pages = {kind.name: self._page_button(kind.name) for kind in PAGES}
        self.actions_by_name = {name: button(name, act, "quiet") for name, act in actions.items()}
        for page in self.pages.values():
            layout.addWidget(page)
        layout.addStretch()
        layout.addWidget(self._floor)
        layout.addSpacing(6)
        for widget in (self._user, self._role, *self.actions_by_name.values()):
            layout.addWidget(widget)

    def _page_button(self, name: str) -> QPushButton:
        page = button(name, lambda: self._desk.page_wanted.emit(name), "nav")
        page.setCheckable(True)
        return page

    def mark(self, current: str) -> None:
        for name, page in self.pages.items():
            page.setChecked(name == current)

    def refresh(self) -> None:
        station, link = self._desk.station, self._desk.link
        self._casino.say(station.house.settings.casino)
        self._user.say(station.user.name if station.user else "")
        self._role.say(station.user.role.capitalize() if station.user else "")
        self._floor.say(link.status)
        set_role(self._floor, "hint" if link.healthy else "warning")
        waiting = sum(dispute.is_open for dispute in self._desk.cases.disputes.values())
        self.pages["Disputes"].setText(f"Disputes  ({waiting})" if waiting else "Disputes")
