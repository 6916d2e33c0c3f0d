"""The rules, staff and settings pages in one dialog, for a table."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import N_, _
from dealer_assist.text.phrases import listed
from dealer_assist.ui.forms.page import HousePage
from dealer_assist.ui.forms.rules_page import RulesPage
from dealer_assist.ui.forms.settings_page import SettingsPage
from dealer_assist.ui.forms.sign_in import SignInDialog
from dealer_assist.ui.forms.staff_page import StaffPage
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import StatusLine, training_badge
from dealer_assist.ui.widgets.layout import lay_out, row, size_within_screen, tabs


class HouseDialog(QDialog):
    """Asks for a manager, who steps in without signing the dealer out. The PIN goes with it."""

    def __init__(self, station: Station, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setWindowTitle(_("Rules, staff and settings"))
        self._station = station
        self.pages: dict[str, HousePage] = {}
        self.status = StatusLine()
        self.gate = SignInDialog(station, Permission.MANAGE, self, step_in=True)
        self.gate.setWindowFlags(Qt.WindowType.Widget)
        self.gate.accepted.connect(self._show_pages)
        self.gate.rejected.connect(self.reject)
        self._layout = lay_out(self, self.gate)
        self.gate.pad.setFocus()

    def reject(self) -> None:
        unsaved = [_(name) for name, page in self.pages.items() if page.unsaved]
        warning = _("{pages}: not saved. Close again to discard the changes.")
        if not unsaved or self.status.warned(warning.format(pages=listed(unsaved))):
            self._act_as(None)
            super().reject()

    def _show_pages(self) -> None:
        station, who = self._station, self.gate.credentials
        self.gate.credentials = None
        staff = StaffPage(station, who)
        staff.own_pin_changed.connect(self._act_as)
        self.pages = {
            N_("Rules"): RulesPage(station, who),
            N_("Staff"): staff,
            N_("Settings"): SettingsPage(station, who),
        }
        self.tabs = tabs(self.windowTitle())
        for name, page in self.pages.items():
            page.setContentsMargins(0, 10, 0, 6)
            self.tabs.addTab(page, _(name))
        self.tabs.currentChanged.connect(lambda at: list(self.pages.values())[at].refresh())
        corner = row(self.status, training_badge(station.training), button(_("Close"), self.reject))
        self.status.setWordWrap(False)
        self.tabs.setCornerWidget(corner)
        self._layout.setContentsMargins(10, 8, 10, 4)
        self._layout.addWidget(self.tabs)
        size_within_screen(self, 1240, 820)
        self.move(self.screen().availableGeometry().center() - self.rect().center())

    def _act_as(self, who: Credentials | None) -> None:
        for page in self.pages.values():
            page.who = who
