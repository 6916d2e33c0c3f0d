"""The manager's window."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QHBoxLayout, QStackedLayout, QStackedWidget, QWidget

from dealer_assist.data_folder import TABLE_JOURNAL
from dealer_assist.game.refusal import Refusal
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Station
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.idle import IdleTimer
from dealer_assist.ui.desk.lock_screen import LockScreen
from dealer_assist.ui.desk.pages import PAGES
from dealer_assist.ui.desk.side_bar import SideBar
from dealer_assist.ui.desk.style import desk_style
from dealer_assist.ui.launch import launch
from dealer_assist.ui.preferences import toggle_theme
from dealer_assist.ui.widgets.desk_parts import Work, column
from dealer_assist.ui.widgets.parts import label, tell
from dealer_assist.ui.widgets.theme import palette

_KINDS = {kind.name: kind for kind in PAGES}


class DeskWindow(QWidget):
    """Someone is already signed in to `station`, which the caller closes."""

    def __init__(self, station: Station) -> None:
        super().__init__()
        self.setWindowTitle(f"Dealer Assist desk{' (training)' if station.training else ''}")
        self.setStyleSheet(desk_style())
        self._look = palette()
        self.desk = desk = Desk(station, self)
        self.current = PAGES[0].name
        self._came_from = self.current
        self._pages: dict[str, Any] = {}
        self._holders: dict[str, QWidget] = {}
        self._stack = QStackedWidget()
        self.banner = label("", "banner", wrap=True)
        self.side_bar = SideBar(desk, self._actions())
        self.lock_screen = LockScreen(station)
        self._lay_out()
        self.lock_screen.unlocked.connect(self._unlocked)
        self.idle = IdleTimer(self)
        self.idle.timeout.connect(self._lock_if_unattended)
        desk.changed.connect(self._records_changed)
        desk.hand_wanted.connect(self.show_hand)
        desk.dispute_wanted.connect(self.show_dispute)
        desk.page_wanted.connect(self.show_page)
        desk.search_wanted.connect(self.find_afresh)
        for keys, action in (
            ("Ctrl+F", self.find_afresh),
            ("Ctrl+L", self.lock),
            ("Esc", self._go_back),
        ):
            QShortcut(QKeySequence(keys), self._open_desk).activated.connect(action)
        self.resize(1366, 768)
        self.show_page(self.current)

    def _lay_out(self) -> None:
        self._open_desk, right = QWidget(), QWidget()
        pages = column(right, margins=(0, 0), gap=0)
        pages.addWidget(self.banner)
        pages.addWidget(self._stack, 1)
        across = QHBoxLayout(self._open_desk)
        across.setContentsMargins(0, 0, 0, 0)
        across.setSpacing(0)
        across.addWidget(self.side_bar)
        across.addWidget(right, 1)
        self._screens = QStackedLayout(self)
        self._screens.addWidget(self._open_desk)
        self._screens.addWidget(self.lock_screen)

    def _actions(self) -> dict[str, Callable[[], object]]:
        station = self.desk.station
        actions: dict[str, Callable[[], object]] = {"Lock / switch user": self.lock}
        if not station.training:
            actions["Change my PIN"] = self._change_pin
        if (station.folder / TABLE_JOURNAL).is_file():
            actions["Open the table"] = self._open_table
        return {**actions, "Light / dark": partial(toggle_theme, station.folder)}

    def page(self, name: str) -> Any:
        if name not in self._pages:
            kind = _KINDS[name]
            page = holder = kind.build(self.desk)
            if not kind.own_title:
                holder, title = QWidget(), label(name, "title")
                page.layout().setContentsMargins(0, 0, 0, 0)
                layout = column(holder)
                layout.addWidget(title)
                layout.addWidget(page, 1)
            self._pages[name], self._holders[name] = page, holder
            self._stack.addWidget(holder)
        return self._pages[name]

    def show_page(self, name: str) -> None:
        page = self.page(name)
        if name != self.current:
            self._came_from, self.current = self.current, name
        self._stack.setCurrentWidget(self._holders[name])
        self.side_bar.mark(name)
        self._refresh(page_too=True)
        page.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def find_afresh(self) -> None:
        """The last question's filters would hide this one's hand, and its time is long past."""
        self.page("Find").clear()
        self.show_page("Find")

    def show_hand(self, journal_id: str, round_number: int, box: int | None = None) -> None:
        self.page("Replay").show_hand(journal_id, round_number, box)
        self.show_page("Replay")

    def show_dispute(self, number: int) -> None:
        self.page("Disputes").show_dispute(number)
        self.show_page("Disputes")

    def changeEvent(self, event: QEvent) -> None:
        # The Settings page changes the theme too. Qt is still restyling, so this must wait.
        if event.type() is QEvent.Type.StyleChange:
            QTimer.singleShot(0, self, self._follow_theme)
        super().changeEvent(event)

    def _follow_theme(self) -> None:
        if self._look is not palette() and self.isVisible():
            self._look = palette()
            self.setStyleSheet(desk_style())
            self._records_changed()

    def lock(self) -> None:
        from dealer_assist.ui.preview.window import close_previews

        self._screens.setCurrentWidget(self.lock_screen)
        close_previews()
        self._close_dialogs()
        try:
            self.desk.station.sign_out()
        except Refusal as refusal:
            tell(self, "Locked, but not recorded", refusal.message)
        else:
            self.lock_screen.ask()

    def closeEvent(self, event: QCloseEvent) -> None:
        # A thread that is killed on exit could leave its scratch file behind.
        for work in self.findChildren(Work):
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
        self._screens.setCurrentWidget(self._open_desk)
        self.show_page(self.current)

    def _go_back(self) -> None:
        if self.current in ("Replay", "Disputes"):
            self.show_page(self._came_from)

    def _records_changed(self) -> None:
        if self._screens.currentWidget() is self.lock_screen:
            return
        if self.desk.station.may(Permission.READ):
            self._refresh(page_too=_KINDS[self.current].follows_play)
        else:
            self.lock()

    def _refresh(self, *, page_too: bool) -> None:
        trouble = ""
        for part in (self.side_bar, *([self._pages[self.current]] if page_too else [])):
            try:
                part.refresh()
            except Refusal as refusal:
                trouble = refusal.message
        trouble = trouble or self.desk.warning
        self.banner.setText(trouble)
        self.banner.setVisible(bool(trouble))

    def _change_pin(self) -> None:
        from dealer_assist.ui.forms.pin_forms import ChangePinDialog

        if user := self.desk.station.user:
            ChangePinDialog(self.desk.station, user, self).open()

    def _open_table(self) -> None:
        try:
            launch("table", self.desk.station.folder)
        except Refusal as refusal:
            tell(self, "Open the table", refusal.message)
