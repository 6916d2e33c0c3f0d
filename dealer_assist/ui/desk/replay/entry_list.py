"""A round's entries, to step through."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from dealer_assist.game.history import replay
from dealer_assist.game.round import Round
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.statements.timeline import Happening, timeline
from dealer_assist.text import _
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import ElidedLabel
from dealer_assist.ui.widgets.layout import lay_out, row
from dealer_assist.ui.widgets.records import RecordColumn, RecordTable


class EntryList(QWidget):
    stepped = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._log: RoundLog | None = None
        columns: list[RecordColumn[Happening]] = [
            RecordColumn(_("Time"), 76, lambda step: desk.clock_time(step.at_ms), colour=_colour),
            RecordColumn(
                _("By"),
                40,
                lambda step: desk.records.name_of(step.actor),
                colour=_colour,
            ),
            RecordColumn(_("Entry"), 0, _text, colour=_colour, struck=lambda step: step.undone),
        ]
        self.view = view = RecordTable(_("Entries of the round"), columns, wrap=True)
        self.view.horizontalHeader().hide()
        self.view.chosen.connect(self._chosen)
        # Rows find their heights only once they are on screen.
        self.view.verticalScrollBar().rangeChanged.connect(self._keep_in_sight)
        self._position = ElidedLabel(role="muted")
        self.start = button(_("|◀ Start"), lambda: view.choose(0), "small")
        self.back = button(_("◀ Back"), lambda: view.choose(self.place - 1), "small")
        self.step = button(_("Step ▶"), lambda: view.choose(self.place + 1), "small")
        self.end = button(_("End ▶|"), lambda: view.choose(len(view.rows)), "small")
        controls = row(self.start, self.back, self.step, self.end, 8, (self._position, 1), gap=6)
        lay_out(self, controls, (view, 1), gap=8)
        self.setFocusProxy(self.view)

    @property
    def place(self) -> int:
        return self.view.currentIndex().row()

    @property
    def at_end(self) -> bool:
        return self.place == len(self.view.rows) - 1

    def show_log(self, log: RoundLog | None, *, keep_place: bool = False) -> None:
        place = self.place if keep_place and not self.at_end else None
        self._log = log
        self._position.say("")
        self.view.source.set_rows(timeline(log, self._desk.records.name_of) if log else [])
        self.view.choose(len(self.view.rows) if place is None else place)

    def state(self) -> Round | None:
        """The round as the dealer saw it after the chosen entry, even one undone later."""
        log, step = self._log, self.view.current
        if log is None or step is None or self.at_end:
            return log.state if log else None
        return replay(log.state.rules, log.entries[: step.entries_so_far])

    def _keep_in_sight(self) -> None:
        self.view.scrollTo(self.view.currentIndex())

    def _chosen(self) -> None:
        if step := self.view.current:
            when = self._desk.stamp(step.at_ms, seconds=True)
            place = _("{step} of {steps}").format(step=self.place + 1, steps=len(self.view.rows))
            self._position.say(f"{place} · {when}")
        self.stepped.emit()


def _text(step: Happening) -> str:
    return _("{entry} (undone)").format(entry=step.text) if step.undone else step.text


def _colour(step: Happening) -> str:
    return "muted" if step.undone else "warning" if step.irregular else ""
