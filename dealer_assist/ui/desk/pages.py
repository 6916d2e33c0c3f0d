"""The desk's pages, in the order of the side bar. Each is built when it is first shown."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QBoxLayout

from dealer_assist.ui.desk.camera_page import CameraPage
from dealer_assist.ui.desk.desk import Desk, PageName
from dealer_assist.ui.desk.disputes.page import DisputesPage
from dealer_assist.ui.desk.find.page import FindPage
from dealer_assist.ui.desk.floor_page import FloorPage
from dealer_assist.ui.desk.overview.page import OverviewPage
from dealer_assist.ui.desk.page_parts import PAGE_MARGINS
from dealer_assist.ui.desk.protection_page import ProtectionPage
from dealer_assist.ui.desk.replay.page import ReplayPage
from dealer_assist.ui.desk.reports.page import ReportsPage
from dealer_assist.ui.forms.page import HousePage
from dealer_assist.ui.forms.rules_page import RulesPage
from dealer_assist.ui.forms.settings_page import SettingsPage
from dealer_assist.ui.forms.staff_page import StaffPage
from dealer_assist.ui.widgets.labels import Label

DeskPage = (
    OverviewPage
    | FindPage
    | ReplayPage
    | DisputesPage
    | ReportsPage
    | ProtectionPage
    | CameraPage
    | FloorPage
    | HousePage
)


class PageKind(NamedTuple):
    build: Callable[[Desk], DeskPage]
    follows_play: bool = True
    """Whether to refresh it at each new entry. A form would lose what is being typed."""


def _house_page(name: PageName, page_class: type[HousePage]) -> PageKind:
    """At a table these pages are tabs, so they bring no title or margins."""

    def build(desk: Desk) -> HousePage:
        page = page_class(desk.station)
        layout = page.layout()
        assert isinstance(layout, QBoxLayout)
        layout.insertWidget(0, Label(name.label, "title"))
        layout.setContentsMargins(*PAGE_MARGINS, *PAGE_MARGINS)
        return page

    return PageKind(build, follows_play=False)


PAGES = {
    PageName.OVERVIEW: PageKind(OverviewPage),
    PageName.FIND: PageKind(FindPage),
    PageName.REPLAY: PageKind(ReplayPage),
    PageName.DISPUTES: PageKind(DisputesPage),
    PageName.REPORTS: PageKind(ReportsPage),
    PageName.PROTECTION: PageKind(ProtectionPage, follows_play=False),
    PageName.CAMERA: PageKind(CameraPage, follows_play=False),
    PageName.FLOOR: PageKind(FloorPage),
    PageName.STAFF: _house_page(PageName.STAFF, StaffPage),
    PageName.RULES: _house_page(PageName.RULES, RulesPage),
    PageName.SETTINGS: _house_page(PageName.SETTINGS, SettingsPage),
}
