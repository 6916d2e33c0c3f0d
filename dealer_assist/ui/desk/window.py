"""The manager's window."""

from PySide6.QtCore import QLocale, QSignalBlocker, Qt
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QPushButton, QStackedLayout, QWidget

from dealer_assist.data_folder import TABLE_JOURNAL
from dealer_assist.game.refusal import Refusal
from dealer_assist.queries.cases import DisputeNumber
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.text import _
from dealer_assist.text.language import current_language
from dealer_assist.ui.desk.built_pages import BuiltPages
from dealer_assist.ui.desk.desk import Desk, PageName
from dealer_assist.ui.desk.disputes.page import DisputesPage
from dealer_assist.ui.desk.find.page import FindPage
from dealer_assist.ui.desk.idle import IdleTimer
from dealer_assist.ui.desk.lock_screen import LockScreen
from dealer_assist.ui.desk.page_parts import PAGE_MARGINS
from dealer_assist.ui.desk.pages import PAGES, DeskPage
from dealer_assist.ui.desk.replay.page import ReplayPage
from dealer_assist.ui.desk.side_bar import SideBar
from dealer_assist.ui.forms.pin_forms import ChangePinDialog
from dealer_assist.ui.languages import speak
from dealer_assist.ui.launch import Window, launch
from dealer_assist.ui.preferences import toggle_theme
from dealer_assist.ui.preview.window import close_previews
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.dialogs import tell
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import column, lay_out
from dealer_assist.ui.widgets.work_bar import WorkBar


class DeskWindow(QWidget):
    """Someone is already signed in to `station`, which the caller closes."""

    def __init__(self, station: Station) -> None:
        super().__init__()
        self._speak(station)
        self.desk = desk = Desk(station, self)
        self.current = self._came_from = PageName.OVERVIEW
        self._pages = BuiltPages(desk)
        self.banner, self.language_note = (
            Label("", "banner", wrap=True),
            Label(role="warning", wrap=True),
        )
        self.language_note.setContentsMargins(*PAGE_MARGINS, PAGE_MARGINS[0], 0)
        self.side_bar, self.lock_screen = self._new_side_bar(), LockScreen(station)
        beside = column(self.banner, self.language_note, (self._pages, 1), gap=0)
        open_desk = QWidget()
        self._across = lay_out(open_desk, self.side_bar, (beside, 1), gap=0, across=True)
        self._screens = QStackedLayout(self)
        self._screens.addWidget(open_desk)
        self._screens.addWidget(self.lock_screen)
        self.lock_screen.unlocked.connect(self._unlocked)
        self.idle = IdleTimer(self)
        self.idle.timeout.connect(self._lock_if_unattended)
        desk.changed.connect(self._records_changed)
        desk.hand_wanted.connect(self.show_hand)
        desk.dispute_wanted.connect(self.show_dispute)
        desk.page_wanted.connect(self.show_page)
        desk.search_wanted.connect(self.find_afresh)
        # Not translated: these are keys.
        shortcuts = {"Ctrl+F": self.find_afresh, "Ctrl+L": self.lock, "Esc": self._go_back}
        for keys, action in shortcuts.items():
            QShortcut(QKeySequence(keys), open_desk).activated.connect(action)
        self.resize(1366, 768)
        self.show_page(self.current)

    def _new_side_bar(self) -> SideBar:
        station = self.desk.station
        actions = [button(_("Lock / switch user"), self.lock, "quiet")]
        if not station.training:
            actions.append(button(_("Change my PIN"), self._change_pin, "quiet"))
        if (station.folder / TABLE_JOURNAL).is_file():
            actions.append(self._opener(_("Open the table"), "table"))
        actions.append(self._opener(_("Practice"), "practice"))
        side_bar = SideBar(self.desk, actions, self._toggle_theme)
        side_bar.language.currentIndexChanged.connect(self._choose_language)
        return side_bar

    def page(self, name: PageName) -> DeskPage:
        return self._pages.page(name)

    def show_page(self, name: PageName) -> None:
        if name != self.current:
            self._pages.renew(self.current)
            self._came_from, self.current = self.current, name
        page = self.page(name)
        self._pages.setCurrentWidget(page)
        self.side_bar.mark(name)
        self._refresh(page_too=True)
        page.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def find_afresh(self) -> None:
        """The last question's filters would hide this one's hand, and its time is long past."""
        page = self.page(PageName.FIND)
        assert isinstance(page, FindPage)
        page.clear()
        self.show_page(PageName.FIND)

    def show_hand(self, journal_id: str, round_number: int, box: int | None = None) -> None:
        page = self.page(PageName.REPLAY)
        assert isinstance(page, ReplayPage)
        page.show_hand(journal_id, round_number, box)
        self.show_page(PageName.REPLAY)

    def show_dispute(self, number: DisputeNumber) -> None:
        page = self.page(PageName.DISPUTES)
        assert isinstance(page, DisputesPage)
        page.show_dispute(number)
        self.show_page(PageName.DISPUTES)

    def lock(self) -> None:
        self._screens.setCurrentWidget(self.lock_screen)
        close_previews()
        self._close_dialogs()
        try:
            self.desk.station.sign_out()
        except Refusal as refusal:
            tell(self, _("Locked, but not recorded"), refusal.message)
        else:
            self._speak(self.desk.station)
            self.lock_screen.ask()

    def closeEvent(self, event: QCloseEvent) -> None:
        # A thread that is killed on exit could leave its scratch file behind.
        for work in self.findChildren(WorkBar):
            work.stop(wait=True)
        self.idle.stop()
        self._close_dialogs()
        self.desk.close()
        super().closeEvent(event)

    def _close_dialogs(self) -> None:
        for dialog in self.findChildren(QDialog):
            dialog.close()

    def _lock_if_unattended(self) -> None:
        if self.desk.station.user and not self.desk.station.training:
            self.lock()

    def _unlocked(self) -> None:
        self._follow_language()
        self._screens.setCurrentIndex(0)
        self.show_page(self.current)

    def _choose_language(self) -> None:
        try:
            self.desk.station.choose_language(self.side_bar.language.chosen)
        except Refusal as refusal:
            with QSignalBlocker(self.side_bar.language):
                self.side_bar.language.choose(current_language())
            tell(self, _("Language"), refusal.message)
        else:
            self._follow_language()
            self.side_bar.language.setFocus()

    def _speak(self, station: Station) -> None:
        if station.language != current_language():
            speak(station.language)
        # A calendar takes its language from its window, which keeps the one that it began with.
        self.setLocale(QLocale())
        training, live = _("Dealer Assist desk (training)"), _("Dealer Assist desk")
        self.setWindowTitle(training if station.training else live)

    def _follow_language(self) -> None:
        """`Desk` stays, with its drafts, its timers and its link to the floor."""
        self._speak(self.desk.station)
        if self.side_bar.built_in == current_language():
            return
        old, self.side_bar = self.side_bar, self._new_side_bar()
        self._across.replaceWidget(old, self.side_bar)
        old.hide()
        old.deleteLater()
        self._pages.renew(*PageName)
        self.show_page(self.current)
        # Its warnings, and the floor's status, are sentences too.
        self.desk.link.check()
        self.desk.refresh()

    def _go_back(self) -> None:
        if self.current in (PageName.REPLAY, PageName.DISPUTES):
            self.show_page(self._came_from)

    def _records_changed(self) -> None:
        if self._screens.currentWidget() is self.lock_screen:
            return
        if self.desk.station.may(Permission.READ):
            self._follow_language()
            self._refresh(page_too=PAGES[self.current].follows_play)
        else:
            self.lock()

    def _refresh(self, *, page_too: bool) -> None:
        trouble = ""
        page = [self.page(self.current).refresh] if page_too else []
        for refresh in (self.side_bar.refresh, *page):
            try:
                refresh()
            except Refusal as refusal:
                trouble = refusal.message
        trouble = trouble or self.desk.warning
        self.banner.say(trouble)
        self.banner.setVisible(bool(trouble))
        note = _("This page changes language when you have finished with it and come back.")
        self.language_note.say(note)
        self.language_note.setVisible(self._pages.is_behind(self.current))

    def _toggle_theme(self) -> None:
        toggle_theme(self.desk.station.folder)
        # A dispute's file holds its colours, and Settings names the theme.
        self._refresh(page_too=True)

    def _change_pin(self) -> None:
        if user := self.desk.station.user:
            ChangePinDialog(self.desk.station, user, self).open()

    def _opener(self, name: str, window: Window) -> QPushButton:
        def open_it() -> None:
            try:
                launch(window, self.desk.station.folder)
            except Refusal as refusal:
                tell(self, name, refusal.message)

        return button(name, open_it, "quiet")
