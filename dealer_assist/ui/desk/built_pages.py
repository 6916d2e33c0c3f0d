"""The pages that have been shown, each in the language in which it was built."""

from PySide6.QtWidgets import QDialog, QStackedWidget

from dealer_assist.text.language import current_language
from dealer_assist.ui.desk.desk import Desk, PageName
from dealer_assist.ui.desk.disputes.page import DisputesPage
from dealer_assist.ui.desk.pages import PAGES, DeskPage
from dealer_assist.ui.desk.replay.page import ReplayPage
from dealer_assist.ui.forms.page import HousePage
from dealer_assist.ui.widgets.work_bar import WorkBar


class BuiltPages(QStackedWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._pages: dict[PageName, DeskPage] = {}
        self._languages: dict[PageName, str] = {}

    def page(self, name: PageName) -> DeskPage:
        if name not in self._pages:
            self._pages[name] = PAGES[name].build(self._desk)
            self._languages[name] = current_language()
            self.addWidget(self._pages[name])
        return self._pages[name]

    def is_behind(self, name: PageName) -> bool:
        """Whether it was built in another language."""
        return name in self._pages and self._languages[name] != current_language()

    def renew(self, *names: PageName) -> None:
        """Drop those that are behind, to be built again. A page that is in use stays."""
        for name in names:
            if self.is_behind(name) and not _is_in_use(self._pages[name]):
                old = self._pages.pop(name)
                self._keep_subject(old)
                self.removeWidget(old)
                old.deleteLater()

    def _keep_subject(self, old: DeskPage) -> None:
        if isinstance(old, ReplayPage) and old.place:
            replay = self.page(PageName.REPLAY)
            assert isinstance(replay, ReplayPage)
            replay.show_hand(*old.place, old.box)
        elif isinstance(old, DisputesPage):
            disputes = self.page(PageName.DISPUTES)
            assert isinstance(disputes, DisputesPage)
            disputes.show_dispute(old.number)


def _is_in_use(page: DeskPage) -> bool:
    return (
        (isinstance(page, HousePage) and page.unsaved)
        or any(work.busy for work in page.findChildren(WorkBar))
        or any(dialog.isVisible() for dialog in page.findChildren(QDialog))
    )
