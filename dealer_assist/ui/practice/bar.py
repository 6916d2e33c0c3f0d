"""The band that takes the place of the table's header, and says that this is not play."""

from collections.abc import Callable

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from dealer_assist.practice.scores import trainee_text
from dealer_assist.rule_files import rules_name
from dealer_assist.text import _
from dealer_assist.ui.felt.pen import CENTRE, RIGHT
from dealer_assist.ui.practice.session import PracticeSession
from dealer_assist.ui.table.console.button import PaneButton
from dealer_assist.ui.table.console.scaling import FittedLabel, fill_its_place
from dealer_assist.ui.table.screen import Button
from dealer_assist.ui.widgets.layout import lay_out

_TICK_MS = 200


class PracticeBar(QWidget):
    def __init__(self, session: PracticeSession, stop: Callable[[], object]) -> None:
        super().__init__()
        self.setAccessibleName(_("Practice"))
        fill_its_place(self)
        self._session = session
        warning = FittedLabel(16, "stopped", CENTRE, bold=True)
        warning.say(_("PRACTICE: NOT REAL PLAY"))
        self._facts = FittedLabel(15)
        self.clock = FittedLabel(22, "", RIGHT, bold=True)
        self.stop = PaneButton(Button((0, 0, 1, 1), _("Stop"), stop))
        self.stop.clicked.connect(lambda: stop())
        parts = ((warning, 5), (self._facts, 11), (self.clock, 2), (self.stop, 2))
        lay_out(self, *parts, margins=(8, 2), gap=14, across=True)
        timer = QTimer(self)
        timer.timeout.connect(self._tick)
        timer.start(_TICK_MS)

    def show_session(self, *, may_stop: bool) -> None:
        session = self._session
        facts = (trainee_text(session.trainee), session.progress, rules_name(session.rules.name))
        self._facts.say("  ·  ".join(filter(None, facts)))
        self.stop.setVisible(may_stop)
        self._tick()

    def _tick(self) -> None:
        ms = self._session.elapsed_ms
        self.clock.say("" if ms is None else "{}:{:02}".format(*divmod(ms // 1000, 60)))
