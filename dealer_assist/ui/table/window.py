"""The dealer's window. It passes inputs to the mode in hand, then shows what that mode asks for."""

import logging
import time
from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import (
    QCloseEvent,
    QGuiApplication,
    QInputMethodEvent,
    QKeyEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QWidget

from dealer_assist.game.cards import Card
from dealer_assist.game.refusal import Refusal
from dealer_assist.services.table import Table
from dealer_assist.ui.felt.card_grid import CardGrid
from dealer_assist.ui.felt.view import FELT_HEIGHT, RoundView
from dealer_assist.ui.table import console, shift_flows
from dealer_assist.ui.table.ahead import Ahead
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.keys import Key, key_of
from dealer_assist.ui.table.outside import Outside
from dealer_assist.ui.table.play import Doors, Play
from dealer_assist.ui.table.reader import CardReader
from dealer_assist.ui.table.screen import LEFT_CELLS, PRIMARY, RIGHT_CELLS, Button, Mode, Screen
from dealer_assist.ui.table.slips import TAP, SlipGuard, Stopwatch
from dealer_assist.ui.table.status import StatusBoard

if TYPE_CHECKING:
    from dealer_assist.ui.table.menu import Menu

# What a 1366 × 768 screen leaves under a title bar and above a task bar.
WIDTH = 1366
HEIGHT = console.HEADER_HEIGHT + FELT_HEIGHT + console.PROMPT_HEIGHT + console.PANE_HEIGHT
RETRY_MS = 3000
_SETTLE_MS = 300
_PAUSE_MS = 1500
_ECHO = "A doubled press counted once."


class TableWindow(QWidget):
    def __init__(self, table: Table, stopwatch: Stopwatch = time.monotonic) -> None:
        super().__init__()
        self.table, self.outside = table, Outside(self, table.station)
        self.controller = TableController(table, self.outside.count_differences)
        self._guard = SlipGuard(stopwatch)
        self._board = StatusBoard(table, self.outside)
        self.reader = CardReader(self, lambda: self._mode.wants_text)
        self.reader.set_codes(table.card_codes)
        doors = Doors(
            lambda: self._menu.dispute(), lambda: self._menu.last_hands(), lambda: self._menu.main()
        )
        self._play = Play(self.controller, doors)
        self.header, self.prompt = console.Header(self), console.Prompt(self)
        self.felt, self.grid = RoundView(self, empty_boxes=True), CardGrid(self)
        self.left, self.right = console.Keypad(self, LEFT_CELLS), console.Keypad(self, RIGHT_CELLS)
        self.cover = console.Cover(self)
        self.showing = Screen("")
        self._ahead = Ahead(self, (self.grid, self.felt), self.header)
        self._retry = QTimer(self, interval=RETRY_MS, singleShot=True)
        self._pause = QTimer(self, interval=_PAUSE_MS, singleShot=True)
        self._scan_offset = 0 if QGuiApplication.platformName() == "windows" else 8
        self._closed = False
        training = " · TRAINING" if table.station.training else ""
        self.setWindowTitle(f"{table.station.journal.name}{training} · Dealer Assist")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(960, 500)
        self.resize(WIDTH, HEIGHT)
        self._connect()
        self._input(lambda: self.controller.run(shift_flows.start(self.controller)))

    def _connect(self) -> None:
        self.reader.pressed.connect(
            lambda key: self._input(partial(self._key, key), key.name, key.at_ms)
        )
        self.reader.read.connect(lambda card: self._input(partial(self._card, card)))
        self.reader.unknown.connect(lambda code: self._input(partial(_refuse_code, code)))
        for picked in (self.grid.picked, self.grid.refused):
            picked.connect(lambda card: self._tap(partial(self._card, card)))
        for pane in (self.left, self.right):
            pane.pressed.connect(lambda button: self._tap(partial(self._press, button)))
        self.felt.card_tapped.connect(lambda *at: self._tap(lambda: self._mode.card_tapped(*at)))
        self.felt.box_tapped.connect(lambda *at: self._tap(lambda: self._mode.box_tapped(*at)))
        self.header.differences_tapped.connect(lambda: self._tap(self._open_differences))
        self.outside.changed.connect(self._show)
        self._retry.timeout.connect(self._try_again)
        self._pause.timeout.connect(self.table.use_pause)

    @cached_property
    def _menu(self) -> "Menu":
        """Loaded on first use, to keep start-up quick."""
        from dealer_assist.ui.table.menu import Menu

        return Menu(self.controller, self._play, self.outside, self.reader)

    @property
    def _mode(self) -> Mode:
        return self.controller.stop or self.controller.question or self._play

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if key := key_of(event, self._scan_offset):
            # The event's own time, since keys that queued behind a write are not a burst.
            at_ms = event.timestamp() or round(self._guard.now() * 1000)
            self.reader.feed(key._replace(at_ms=at_ms), repeated=event.isAutoRepeat())

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        """Accented letters made with a dead key arrive here."""
        if self._mode.wants_text and event.commitString():
            self._input(partial(self._key, Key("", event.commitString())))

    def focusNextPrevChild(self, next: bool) -> bool:
        """Tab is a key like any other here."""
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        width, height = self.width(), self.height()
        scale = min(width / WIDTH, height / HEIGHT)
        sizes = (console.HEADER_HEIGHT, console.PROMPT_HEIGHT, console.PANE_HEIGHT)
        header, prompt, pane = (round(size * scale) for size in sizes)
        top, split = height - pane, round(width * 0.585)
        self.header.setGeometry(0, 0, width, header)
        for widget in (self.felt, self.cover):
            widget.setGeometry(0, header, width, top - prompt - header)
        self.prompt.setGeometry(0, top - prompt, width, prompt)
        margin = round(6 * scale)
        for keys in (self.grid, self.left):
            keys.setGeometry(margin, top, split - margin, pane)
        self.right.setGeometry(split + margin, top, width - split - 2 * margin, pane)
        self._ahead.draw_cards(_SETTLE_MS)

    def showEvent(self, event: QShowEvent) -> None:
        if self.outside.link is None:
            QTimer.singleShot(_SETTLE_MS, self, self.outside.start)

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        self._closed = True
        self._retry.stop()
        self._pause.stop()
        try:
            self.table.resume()
            self.table.announce_stop()
        except Refusal as refusal:
            # The next start finds no stop, and records that.
            logging.getLogger(__name__).warning("The stop was not recorded: %s", refusal)
        self.outside.stop()

    def _input(self, action: Callable[[], object], source: str = "", at_ms: int = 0) -> None:
        if source and self._guard.is_echo(source, at_ms):
            if _ECHO not in self.controller.remark:
                self.controller.tell(f"{self.controller.remark} {_ECHO}".strip(), "warning")
                self._show()
            return
        before, log = self.showing, self.table.log
        self.controller.tell("")
        self.controller.handle(action)
        self._show()
        # The card grid and its keys keep their meaning from one hand to the next.
        still_cards = before.barred is not None and self.showing.barred is not None
        moved_on = self.showing.prompt != before.prompt and not still_cards
        self._guard.note_input(source if moved_on else "", at_ms)
        if still_cards and log and log is self.table.log:
            self._ahead.after_light_input(log.number)
        if not self.table.in_round:
            self._pause.start()

    def _tap(self, action: Callable[[], object]) -> None:
        self.reader.release()
        self._input(action, TAP, round(self._guard.now() * 1000))

    def _key(self, key: Key) -> None:
        if key.name == "F11":
            self.outside.toggle_full_screen()
        elif not self._mode.key(key):
            for button in self.showing.buttons:
                if key.name in button.keys:
                    self._press(button)
                    break

    def _card(self, card: Card) -> None:
        self._mode.card(card)

    def _press(self, button: Button) -> None:
        if button.enabled:
            if button.cells == PRIMARY:
                self._guard.confirm(moves_chips=button.moves_chips)
            button.action()

    def _open_differences(self) -> None:
        if self._mode is self._play:
            self.controller.run(self._menu.differences())

    def _try_again(self) -> None:
        if (stop := self.controller.stop) and stop.retries:
            self._input(stop.carry_on)

    def _show(self) -> None:
        if self._closed:
            return
        try:
            self._show_screen(self._mode.screen())
            if not self.table.in_round:
                self._board.read_journal()
            self.header.show_status(self._board.status())
        except Exception as error:
            self.controller.fail(error)
            self._show_screen(self._mode.screen())

    def _show_screen(self, screen: Screen) -> None:
        controller, stop = self.controller, self.controller.stop
        self.showing = screen
        if felt := screen.felt or (None if self.felt.state or stop else self._play.screen().felt):
            self.felt.show_round(*felt)
        usual = (screen.error, "bad") if screen.error else (screen.hint, "muted")
        remark = (controller.remark, controller.remark_colour) if controller.remark else usual
        self.prompt.say(screen.prompt, *remark)
        if screen.left or screen.barred is None:
            self.left.show_items(screen.left)
        if screen.barred is not None:
            self.grid.set_barred(screen.barred, screen.rank)
        self.right.show_items(screen.right)
        self.grid.setVisible(screen.barred is not None)
        self.left.setVisible(screen.barred is None)
        self.cover.setVisible(stop is not None)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, self._mode.wants_text)
        if stop:
            self.cover.say(stop.title, stop.message)
            if stop.retries and not self._retry.isActive():
                self._retry.start()


def _refuse_code(code: str) -> None:
    raise Refusal("unknown_code", f"The reader sent {code[:40]}, which is not in the code map.")
