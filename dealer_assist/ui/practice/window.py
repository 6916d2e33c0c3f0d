"""The dealer's real window, with the table that Practice deals drawn above it."""

import time
from functools import partial
from pathlib import Path
from random import Random

from PySide6.QtGui import QResizeEvent, QShowEvent

from dealer_assist.practice.cases import kinds_under
from dealer_assist.practice.score_page import write_scores
from dealer_assist.practice.scores import trainee_text
from dealer_assist.practice.setting import PracticeSetting, practice_table, read_setting
from dealer_assist.services.table import Table
from dealer_assist.text import _
from dealer_assist.text.language import current_language
from dealer_assist.ui.app import App
from dealer_assist.ui.felt.canvas import Canvas
from dealer_assist.ui.felt.marks import Marks
from dealer_assist.ui.languages import speak
from dealer_assist.ui.practice.bar import PracticeBar
from dealer_assist.ui.practice.deal_a_round import DealDrill
from dealer_assist.ui.practice.home import PracticeHome
from dealer_assist.ui.practice.menu import PracticeMenu
from dealer_assist.ui.practice.pictures import PICTURE_SIZE, TABLE_SIZE, table_shapes
from dealer_assist.ui.practice.session import PracticeSession
from dealer_assist.ui.preview.window import PdfPreview, PdfSource
from dealer_assist.ui.system_check import check_qt
from dealer_assist.ui.table.input.doubles import Stopwatch
from dealer_assist.ui.table.window import TableWindow
from dealer_assist.ui.widgets.layout import lay_out
from dealer_assist.ui.widgets.theme import DARK, Palette, apply_theme, palette, use_extra_font

_TABLE_SHARE = 0.16
"""Of the window's height."""


def run_practice(app: App, folder: Path) -> None:
    """Return once the trainee has left."""
    setting, usual, language = read_setting(folder), palette(), current_language()
    use_extra_font(setting.terminal.extra_font)
    apply_theme(_violet(usual))
    with practice_table(setting) as table:
        app.show(PracticeWindow(setting, table, Random()), fill=True)
    apply_theme(usual)
    speak(language)


def _violet(usual: Palette) -> Palette:
    """A felt that nobody across the room could take for a live table's."""
    if usual.name == DARK.name:
        return usual._replace(felt="#3d2a6b", felt_edge="#291b4b")
    return usual._replace(felt="#dcd2f0", felt_edge="#c6b8e4")


class PracticeWindow(TableWindow):
    """`table` is a `practice_table`."""

    menu_type = PracticeMenu

    def __init__(
        self,
        setting: PracticeSetting,
        table: Table,
        rng: Random,
        stopwatch: Stopwatch = time.monotonic,
    ) -> None:
        super().__init__(table, stopwatch)
        self.floor.stop()
        self.camera_demo.is_allowed = False
        self.session = PracticeSession(setting, self.controller, rng, stopwatch)
        self.drill = DealDrill(self.session)
        self._home = PracticeHome(self.session, self.drill, self._print_scores, self.close)
        self._add_to_console()
        assert isinstance(self.menu, PracticeMenu)
        self.menu.stop = self.drill.stop
        self.handled.connect(self._follow)
        self._go_home()

    def _title(self) -> str:
        return _("PRACTICE · Dealer Assist")

    def _add_to_console(self) -> None:
        console = self._added_to = self.console
        self.bar = PracticeBar(self.session, self._go_home)
        parts = console.layout()
        assert parts
        parts.replaceWidget(console.header, self.bar)
        console.header.hide()
        self.on_the_table = Canvas(*TABLE_SIZE, _("On the table"))
        self.on_the_table.setParent(self)
        console.destroyed.connect(self.on_the_table.deleteLater)
        self.picture = Canvas(*PICTURE_SIZE, _("Practice"))
        lay_out(console.felt, self.picture)

    def showEvent(self, event: QShowEvent) -> None:
        """A kiosk has no window manager, and its keys would go on to the live table behind."""
        self.activateWindow()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._arrange()

    def _go_home(self) -> None:
        self.run(self._home.flow())

    def _follow(self) -> None:
        """Routine play is left on screen only while there is a round to enter."""
        is_idle = not (self.controller.question or self.controller.stoppage)
        if is_idle and self.drill.is_paid:
            self.run(self.drill.review())
        elif is_idle and self.drill.deal is None:
            self._go_home()
        else:
            self._draw()

    def _draw(self) -> None:
        if self._added_to is not self.console:
            self._add_to_console()
        felt, picture = self.showing.felt, self.session.picture
        seen = self.drill.seen(felt.marks if felt else Marks())
        self.on_the_table.setVisible(seen is not None)
        self._arrange()
        if seen:
            self.on_the_table.show_shapes(partial(table_shapes, self.session.rules, seen))
        self.picture.setVisible(picture is not None)
        if picture:
            self.picture.show_shapes(picture)
        self.bar.show_session(may_stop=self.drill.deal is not None)

    def _arrange(self) -> None:
        height = 0 if self.on_the_table.isHidden() else round(self.height() * _TABLE_SHARE)
        self.on_the_table.setGeometry(0, 0, self.width(), height)
        self.setContentsMargins(0, height, 0, 0)

    def _print_scores(self) -> None:
        check_qt("QtPdfWidgets")
        session = self.session
        scores = (
            session.setting,
            kinds_under(session.rules),
            session.book.tries_of(session.trainee),
        )
        title = _("Practice scores: {trainee}").format(trainee=trainee_text(session.trainee))
        pdf = PdfSource(
            title, "practice-scores.pdf", lambda path: partial(write_scores, *scores, path)
        )
        PdfPreview(self, session.setting.folder, pdf).show()
