"""The desk's pages, in the order of the side bar. Each is imported and built when first shown."""

from collections.abc import Callable
from importlib import import_module
from typing import Any, NamedTuple

from dealer_assist.ui.desk.desk import Desk


class PageKind(NamedTuple):
    name: str
    where: str
    """Module and class, under `dealer_assist.ui`: a widget that has `refresh()`."""
    arguments: Callable[[Desk], tuple[object, ...]] = lambda desk: (desk,)
    own_title: bool = True
    follows_play: bool = True
    """Whether to refresh it at each new entry. A form would lose what is being typed."""

    def build(self, desk: Desk) -> Any:
        module, name = self.where.split(":")
        return getattr(import_module(f"dealer_assist.ui.{module}"), name)(*self.arguments(desk))


def _form(name: str, where: str) -> PageKind:
    return PageKind(name, where, lambda desk: (desk.station,), own_title=False, follows_play=False)


PAGES = (
    PageKind("Overview", "desk.overview_page:OverviewPage"),
    PageKind("Find", "desk.find.page:FindPage"),
    PageKind("Replay", "desk.hand_page:HandPage"),
    PageKind("Disputes", "desk.disputes_page:DisputesPage"),
    PageKind("Reports", "desk.reports_page:ReportsPage"),
    PageKind("Protection", "desk.protection_page:ProtectionPage", follows_play=False),
    PageKind(
        "Floor",
        "desk.floor_page:FloorPage",
        lambda desk: (desk.station, desk.records, desk.link),
        own_title=False,
        follows_play=False,
    ),
    _form("Staff", "forms.house_pages:StaffPage"),
    _form("Rules", "forms.house_pages:RulesPage"),
    _form("Settings", "forms.house_pages:SettingsPage"),
)
