"""The dealer's window. It hands each input to the current mode, then shows that mode's screen."""

import logging
import time
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QGuiApplication, QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from dealer_assist.game.cards import Card
from dealer_assist.game.refusal import Refusal
from dealer_assist.services.table import Table
from dealer_assist.text import _
from dealer_assist.text.language import current_language
from dealer_assist.ui.floor.link import FloorLink
from dealer_assist.ui.table.camera import TableCamera
from dealer_assist.ui.table.camera_demo import CameraDemo
from dealer_assist.ui.table.console.scaling import HEIGHT, WIDTH
from dealer_assist.ui.table.console.view import TableConsole
from dealer_assist.ui.table.controller import TableController
from dealer_assist.ui.table.flows import differences, shift
from dealer_assist.ui.table.flows.menu import TableMenu
from dealer_assist.ui.table.input.doubles import TAP, DoubleGuard, Stopwatch
from dealer_assist.ui.table.input.entry import SUIT_KEYS
from dealer_assist.ui.table.input.keys import Key, key_of
from dealer_assist.ui.table.input.reader import CardReader
from dealer_assist.ui.table.open_differences import OpenDifferences
from dealer_assist.ui.table.other_windows import OtherWindows
from dealer_assist.ui.table.play import RoutinePlay
from dealer_assist.ui.table.questions import AskCards
from dealer_assist.ui.table.screen import PRIMARY, Button, Flow, Mode, Screen
from dealer_assist.ui.table.sounds import Sound, Speaker
from dealer_assist.ui.widgets.layout import lay_out

_RETRY_MS = 3000
_IDLE_MS = 1500


class TableWindow(QWidget):
    handled = Signal()
    """An input has been dealt with, and its outcome is on the screen."""
    menu_type = TableMenu

    def __init__(self, table: Table, stopwatch: Stopwatch = time.monotonic) -> None:
        super().__init__()
        station, self.table = table.station, table
        self.showing = Screen("")
        self._cards_asked: AskCards | None = None
        self.floor = FloorLink(station, self)
        self.other_windows = OtherWindows(self, station, self.floor)
        self.controller = TableController(table, OpenDifferences(self, station))
        self.reader = CardReader(self, lambda: self._mode.wants_text)
        self.reader.set_codes(table.card_codes)
        self.camera = TableCamera(self)
        self.camera_demo = CameraDemo(self.controller, self.camera)
        self.menu = self.menu_type(self.controller, self.other_windows, self.reader, self.floor)
        self._play = RoutinePlay(self.controller, self.menu, self.camera)
        self._guard, self._speaker = DoubleGuard(stopwatch), Speaker()
        self._gave_card = False
        self.retry_timer = QTimer(self, interval=_RETRY_MS, singleShot=True)
        self.idle_timer = QTimer(self, interval=_IDLE_MS, singleShot=True)
        self._scan_offset = 0 if QGuiApplication.platformName() == "windows" else 8
        self._closed = False
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._place = lay_out(self)
        self._build_console()
        self.setMinimumSize(720, 500)
        self.resize(WIDTH, HEIGHT)
        self._connect()
        self.camera.use(table.camera)
        self.run(shift.start(self.controller))
        self.controller.differences.recount()

    def run(self, flow: Flow[object]) -> None:
        self._input(partial(self.controller.run, flow))

    def _title(self) -> str:
        station = self.table.station
        training = [_("TRAINING")] if station.training else []
        return " · ".join([station.journal.name, *training, "Dealer Assist"])

    def _build_console(self) -> None:
        console, tap = TableConsole(), self._tap
        self.console = console
        self._place.addWidget(console)
        self.setWindowTitle(self._title())
        self.camera_demo.show_over(console.felt)
        for card_tapped in (console.grid.picked, console.grid.refused):
            card_tapped.connect(lambda card: tap(partial(self._card, card)))
        for pane in (console.left, console.right):
            pane.pressed.connect(lambda button: tap(partial(self._press, button)))
        console.felt.card_tapped.connect(lambda *at: tap(partial(self._card_on_felt, *at)))
        console.felt.box_tapped.connect(lambda *at: tap(lambda: self._mode.box_tapped(*at)))
        console.felt.recent_tapped.connect(lambda *at: tap(lambda: self._mode.recent_tapped(*at)))
        console.header.differences.clicked.connect(lambda: tap(self._resolve_differences))
        console.header.camera_demo.clicked.connect(lambda: tap(self._play_camera_demo))

    def _follow_language(self) -> None:
        """A console holds nothing but what it was last shown, so a new one loses nothing."""
        if not self.controller.has_words_standing:
            self.controller.follow_language()
        if (old := self.console).language != current_language():
            self._place.removeWidget(old)
            old.hide()
            old.deleteLater()
            self._build_console()
            self.console.show()
            self.floor.check()

    def _connect(self) -> None:
        reader = self.reader
        reader.pressed.connect(lambda key: self._input(partial(self._key, key), key))
        reader.read.connect(lambda card: self._input(partial(self._scanned, card)))
        reader.refused.connect(lambda why: self._input(partial(_refuse_code, why)))
        self.floor.changed.connect(self._show)
        self.camera.changed.connect(self._camera_changed)
        self.other_windows.camera_wanted.connect(self.camera.stop)
        self.other_windows.dialog_closed.connect(self._follow_camera_set_up)
        self.controller.differences.counted.connect(self._show)
        self.retry_timer.timeout.connect(self._try_again)
        self.idle_timer.timeout.connect(self.table.use_pause)

    @property
    def _mode(self) -> Mode:
        return self.controller.stoppage or self.controller.question or self._play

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

    def closeEvent(self, event: QCloseEvent) -> None:
        if self._closed:
            return
        self._closed = True
        self.retry_timer.stop()
        self.idle_timer.stop()
        try:
            self.table.resume()
            self.table.announce_stop()
        except Refusal as refusal:
            # The next start finds no stop, and records that.
            logging.getLogger(__name__).warning("The stop was not recorded: %s", refusal)
        self.controller.differences.stop()
        self.camera_demo.stop()
        self.camera.stop()
        self.floor.stop()
        self._speaker.close()

    def _input(self, action: Callable[[], object], source: Key | None = None) -> None:
        """Every input comes here. `source` is its key or `TAP`, if it could be a double."""
        controller = self.controller
        if source and self._guard.is_double(source):
            controller.tell_doubled()
            self._show()
            return
        subject, took_cards = self._mode.subject, self.showing.takes_cards
        results, self._gave_card = self._result_count(), False
        was_stopped = controller.stoppage is not None
        controller.handle(action)
        new_result = self._result_count() > results
        # A stopped table sounds once, and not at each of its own retries.
        if not (was_stopped and controller.stoppage):
            self._sound(new_result=new_result and not self.showing.offered)
        self._show()
        # The card grid and its keys keep their meaning from one hand to the next, but the next
        # hand's first input marks a result as paid, and that must have been seen.
        same_grid = took_cards and self.showing.takes_cards and not new_result
        moved_on = self._mode.subject != subject and not same_grid
        self._guard.note_input(source if moved_on else None)
        if not self.table.in_round:
            self.idle_timer.start()
        self.handled.emit()

    def _result_count(self) -> int:
        return len(self.table.log.state.computed) if self.table.log else 0

    def _sound(self, *, new_result: bool) -> None:
        remark = self.controller.remark
        if self.controller.stoppage or (remark and remark[1] == "error"):
            self._speaker.play(Sound.REFUSED)
        elif new_result:
            self._speaker.play(Sound.RESULT)
        elif self._gave_card:
            self._speaker.play(Sound.CARD_TAKEN)

    def _card(self, card: Card) -> None:
        self._gave_card = True
        self._mode.card(card)

    def _scanned(self, card: Card) -> None:
        self._gave_card = True
        self._mode.scanned(card)

    def _card_on_felt(self, box: int | None, card: Card) -> None:
        # Such a tap enters a card only where that card is on offer, as a discard is.
        self._gave_card = self.showing.barred is not None and card not in self.showing.barred
        self._mode.card_tapped(box, card)

    def _tap(self, action: Callable[[], object]) -> None:
        self.reader.release()
        self._input(action, TAP)

    def _key(self, key: Key) -> None:
        self._gave_card = bool(self.showing.rank) and key.name in SUIT_KEYS
        if key.name == "F11":
            self.other_windows.toggle_full_screen()
        elif key.name == "F8":
            self._play_camera_demo()
        elif not self._mode.key(key):
            for button in self.showing.buttons:
                if key.name in button.keys:
                    self._press(button)
                    break

    def _press(self, button: Button) -> None:
        if button.enabled:
            if button.cells == PRIMARY:
                self._guard.confirm(moves_chips=button.moves_chips)
            if button.meanwhile:
                self.console.show_remark(button.meanwhile, "warning")
                self.console.repaint()
            button.action()

    def _resolve_differences(self) -> None:
        if self._mode is self._play:
            self.controller.run(differences.resolve(self.controller))

    def _play_camera_demo(self) -> None:
        if self.camera_demo.is_offered:
            self.controller.run(self.camera_demo.play())

    def _follow_camera_set_up(self) -> None:
        if not (self.camera_demo.hands or self._closed):
            self.camera.use(self.table.camera)
        self._show()

    def _camera_changed(self) -> None:
        """News of the last hand gives way to what the camera says about this one."""
        remark, hand = self.controller.remark, self.camera.tracker.hand
        if remark and self.camera.suggests and hand:
            # An old refusal must not stand under a new order to pay.
            is_new_hand = hand.can_confirm and not self.showing.offered
            if {"good": hand.has_news, "error": is_new_hand}.get(remark[1]):
                self.controller.tell("")
        self._show()

    def _try_again(self) -> None:
        if (stoppage := self.controller.stoppage) and stoppage.retries:
            self._input(stoppage.carry_on)

    def _show(self) -> None:
        if self._closed:
            return
        self._follow_language()
        header = self.console.header
        self._speaker.switch(on=self.table.station.terminal.sounds)
        try:
            self.camera_demo.stop_if_over()
            self.console.felt.chosen_colours = self.table.station.house.settings.chip_colours
            self._show_mode()
            header.show_table(self.table)
            header.show_floor(self.floor.status, healthy=self.floor.healthy)
            header.show_camera(*self.camera.status, offers_demo=self.camera_demo.is_offered)
            header.show_differences(len(self.controller.differences.found))
        except Exception as error:
            self.controller.fail(error)
            self._show_mode()

    def _show_mode(self) -> None:
        screen, stoppage = self._mode.screen(), self.controller.stoppage
        if screen.felt:
            self._cards_asked = self._mode if isinstance(self._mode, AskCards) else None
        elif self._cards_asked:
            # The felt was last drawn before the hand's final card, and an approver checks it.
            screen = screen._replace(felt=self._cards_asked.screen().felt)
        elif not (self.console.felt.state or stoppage):
            # The first question needs a felt behind it.
            screen = screen._replace(felt=self._play.screen().felt)
        if screen.offered != self.showing.offered:
            self._guard.note_new_offer()
            if screen.offered:
                self._speaker.play(Sound.RESULT)
        self.showing = screen
        self.console.show_screen(screen)
        usual = (screen.error, "error") if screen.error else (screen.hint, "muted")
        self.console.show_remark(*self.controller.remark or usual)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled, self._mode.wants_text)
        if stoppage and stoppage.retries and not self.retry_timer.isActive():
            self.retry_timer.start()


def _refuse_code(why: str) -> None:
    raise Refusal("unknown_code", why)
