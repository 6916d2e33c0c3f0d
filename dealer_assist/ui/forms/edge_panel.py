"""The house edge before and after a change of rules. Another process works it out."""

from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from dealer_assist.analysis.odds.figures import FIGURE_LABELS
from dealer_assist.background.processes import in_process
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.services.odds import (
    Edges,
    instant_edges,
    jackpot_remark,
    slow_terms,
    work_out_edges,
)
from dealer_assist.text import _
from dealer_assist.text.amounts import number_text, percent_text
from dealer_assist.ui.jobs import Job
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, Panel, grid, lay_out
from dealer_assist.ui.widgets.work_bar import ProgressBar

_TYPING_PAUSE_MS = 400
_NOT_YET = "…"


class EdgePanel(QWidget):
    """It works only while it is on screen. Without `figures` it says only who is ahead."""

    changed = Signal()

    def __init__(self, parent: QWidget | None = None, *, figures: bool = True) -> None:
        super().__init__(parent)
        self._figures = figures
        self._rule_sets: tuple[Rules, ...] = ()
        self._edges = [Edges(), Edges()]
        self._job: Job[list[Edges]] | None = None
        self._failed = False
        self._pause = QTimer(self, singleShot=True, interval=_TYPING_PAUSE_MS)
        self._pause.timeout.connect(self._start)
        names = FIGURE_LABELS if figures else {}
        self.cells = {name: (Label(right=True), Label(right=True)) for name in names}
        self.warning = Label(role="error", wrap=True)
        self.jackpot = Label(wrap=True)
        self.status = Label(role="hint", wrap=True)
        self._bar = ProgressBar()
        headings = [
            Label(text, "muted", right=True) for text in (_("Before"), _("After")) if figures
        ]
        for heading in headings:
            heading.setMinimumWidth(74)
        lines = [
            (Label(_(FIGURE_LABELS[name]), wrap=True), *cells) for name, cells in self.cells.items()
        ]
        table = grid([(Label(_("House edge"), "heading"), *headings), *lines], [1], gaps=(6, 6))
        lay_out(
            self, Panel(table, self.jackpot, self.warning, self._bar, self.status, STRETCH, gap=10)
        )
        self._show_edges()

    def compare(self, before: Rules, after: Rules) -> None:
        old = [slow_terms(rules) for rules in self._rule_sets]
        self._rule_sets = (before, after) if self._figures else (after,)
        new = [slow_terms(rules) for rules in self._rule_sets]
        kept = dict(zip(old, self._edges, strict=False))
        self._edges = [kept.get(terms, Edges()) for terms in new]
        if new != old or self._failed:
            self._stop()
            self._failed = False
            self._start_soon()
        self._show_edges()

    @property
    def complete(self) -> bool:
        return all("best_play" in edges.known for edges in self._edges)

    def showEvent(self, event: QShowEvent) -> None:
        self._start_soon()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._stop()

    def _start_soon(self) -> None:
        if self._rule_sets and self.isVisible() and not self.complete and not self._job:
            self._bar.show_progress(0, 1)
            self._pause.start()

    def _start(self) -> None:
        self._failed = False
        self._job = Job(
            self,
            partial(work_out_edges, self._rule_sets),
            self._take,
            self._give_up,
            self._bar.show_progress,
            partly_done=self._take,
            run=in_process,
        )

    def _stop(self) -> None:
        self._pause.stop()
        if self._job:
            self._job.cancel()
        self._job = None

    def _take(self, found: list[Edges]) -> None:
        self._edges = [
            old if len(old.known) > len(new.known) else new
            for old, new in zip(self._edges, found, strict=True)
        ]
        self._show_edges()

    def _give_up(self, refusal: Refusal) -> None:
        self._failed = not self.complete
        self._stop()
        self._show_edges()

    def _show_edges(self) -> None:
        shown = [
            Edges(edges.known | instant_edges(rules), edges.best_play_error)
            for edges, rules in zip(self._edges, self._rule_sets, strict=False)
        ] or self._edges
        for name, cells in self.cells.items():
            for cell, edges in zip(cells, shown, strict=True):
                edge = edges.known.get(name)
                role = "error" if edge is not None and edge < 0 else ""
                cell.say(_NOT_YET if edge is None else percent_text(edge / 100, 2), role)
        remark = partial(jackpot_remark, figures=self._figures)
        self.jackpot.setText(remark(self._rule_sets[-1]) if self._rule_sets else "")
        self.jackpot.setVisible(bool(self.jackpot.text()))
        self.warning.setText(_warning(shown[-1], figures=self._figures))
        self.warning.setVisible(bool(self.warning.text()))
        self._bar.setVisible(bool(self._rule_sets) and not self.complete and not self._failed)
        self.status.setText(self._status() if self._rule_sets else "")
        self.changed.emit()

    def _status(self) -> str:
        if self._failed:
            return _("The edge could not be worked out, so these rules are unchecked.")
        if not self.complete:
            return _("Still working. Exchanges lower the edge, so wait for them before saving.")
        if not self._figures:
            verdict = (
                "" if self.warning.text() or self.jackpot.text() else _("The house stays ahead.")
            )
            return " ".join((verdict, _("The desk's Rules page gives the figures."))).strip()
        after = self._rule_sets[-1]
        ante, bonus = map(after.currency.text, (after.min_ante, after.min_bonus))
        text = _("For one box at the minimum stakes: Ante {ante}, bonus {bonus}.")
        text = text.format(ante=ante, bonus=bonus)
        if error := max(edges.best_play_error for edges in self._edges):
            sampled = _("Best play with any exchange is sampled: ±{error}.")
            text += f" {sampled.format(error=number_text(max(error, 0.01), 2))}"
        return text


def odds_differ(before: Rules, after: Rules) -> bool:
    return any(of(before) != of(after) for of in (slow_terms, instant_edges, jackpot_remark))


def _warning(edges: Edges, *, figures: bool) -> str:
    lines = []
    if (main := edges.lowest_main) is not None and main < 0:
        if not figures:
            line = _("The player would be ahead on the main game.")
        elif "best_play" in edges.known:
            line = _("The player would be ahead on the main game, by {edge} of the Ante.")
        else:
            line = _("The player would be ahead on the main game, by at least {edge} of the Ante.")
        lines.append(line.format(edge=percent_text(-main / 100, 2)))
    if (bonus := edges.known.get("bonus", 0)) < 0:
        if figures:
            line = _("The player would be ahead on the bonus, by {edge} of its stake.")
        else:
            line = _("The player would be ahead on the bonus.")
        lines.append(line.format(edge=percent_text(-bonus / 100, 2)))
    return "\n".join(lines)
