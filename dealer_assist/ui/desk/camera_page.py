"""How the cameras have done: what a manager reads before letting one suggest."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from dealer_assist.game.cards import Cards, cards_label
from dealer_assist.integrity.pictures import PictureLedger
from dealer_assist.journal.readings import Agreement
from dealer_assist.progress import Progress
from dealer_assist.queries.records import Records
from dealer_assist.statements.camera_trial import (
    CameraTrial,
    SeenHand,
    advice,
    camera_scope,
    camera_trial,
)
from dealer_assist.statements.checked import check_scope
from dealer_assist.statements.readings import picture_of, reading_label
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _, pgettext
from dealer_assist.text.amounts import count_text, percent_text
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.page_parts import PAGE_MARGINS, FigureCard, TableAndDays
from dealer_assist.ui.desk.picture_view import PictureView
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.inputs import Choice
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, Panel, lay_out, row
from dealer_assist.ui.widgets.records import RecordColumn, RecordTable
from dealer_assist.ui.widgets.work_bar import WorkBar

_USUAL_DAYS = 7
_INKS = {Agreement.AGREED: "good", Agreement.ABSTAINED: "muted", Agreement.DIFFERED: "warning"}


class CameraPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.trial: CameraTrial | None = None
        self.days, self.work = TableAndDays(desk, _USUAL_DAYS), WorkBar()
        self.count = button(pgettext("button", "Count"), self._count, "primary")
        modes = {True: _("Watch-only hands"), False: _("Suggested hands")}
        self.watch_only = Choice(modes, name=_("Which hands"))
        self.watch_only.fit_options()
        self.seen = FigureCard(_("Hands seen"))
        self.figures = {kind: FigureCard(kind.label) for kind in Agreement}
        self.advice = Label(wrap=True)
        self.hands = RecordTable(_("Hands that the camera saw"), self._columns())
        self.picture, self.replay = PictureView(), button(_("Replay"), self.hands.open_current)
        lay_out(
            self,
            row(Label(_("Camera"), "title"), STRETCH, self.watch_only),
            row(self.days, self.count, STRETCH),
            self.work,
            row(*((figure, 1) for figure in (self.seen, *self.figures.values()))),
            self.advice,
            (row((self.hands, 8), (Panel((self.picture, 1), row(STRETCH, self.replay)), 3)), 1),
            margins=PAGE_MARGINS,
        )
        self.setFocusProxy(self.count)
        self.watch_only.currentIndexChanged.connect(self._show_tally)
        self.hands.chosen.connect(self._show_picture)
        self.hands.opened.connect(self._replay)
        self._show_picture()

    def _columns(self) -> list[RecordColumn[SeenHand]]:
        def cards(title: str, which: Callable[[SeenHand], Cards]) -> RecordColumn[SeenHand]:
            return RecordColumn(
                title,
                156,
                lambda hand: cards_label(which(hand)),
                cards=lambda hand: " ".join(which(hand)),
            )

        return [
            RecordColumn(
                _("Camera"), 92, lambda h: h.agreement.label, colour=lambda h: _INKS[h.agreement]
            ),
            RecordColumn(_("Hand"), 0, _place),
            cards(_("It saw"), lambda hand: _in_order_of(hand.recorded, hand.reading.read.offered)),
            cards(_("Recorded"), lambda hand: hand.recorded),
        ]

    def refresh(self) -> None:
        self.days.refresh()
        if self.trial is None:
            self._count()

    def _count(self) -> None:
        folder, now_ms, days = self._desk.station.folder, self._desk.station.clock(), self.days
        asked = days.table.value, days.first.day, days.last.day

        def work(progress: Progress) -> CameraTrial:
            with Records(folder, salvage=True) as records, records.snapshot():
                camera_scope(scope := ReportScope(records, now_ms), *asked)
                return camera_trial(check_scope(scope, progress=progress))

        self.work.start(_("Comparing the camera with the record…"), work, self._show)

    def _show(self, trial: CameraTrial) -> str:
        self.trial = trial
        if not (trial.watched if self.watch_only.chosen else trial.suggested).counts:
            self.watch_only.choose(not trial.suggested.counts)
        self._show_tally()
        return ""

    def _show_tally(self) -> None:
        if (trial := self.trial) is None:
            return
        tally = trial.watched if self.watch_only.chosen else trial.suggested
        total = tally.counts.total()
        self.seen.show_figure(count_text(total))
        for kind, figure in self.figures.items():
            count = tally.counts[kind]
            figure.show_figure(count_text(count), percent_text(count / total, 1) if total else "")
        if not trial.verdict.sound:
            self.advice.say(trial.verdict.headline, "error")
        elif not total:
            text = _("A camera is set up at its table, under Menu, Settings, Camera.")
            self.advice.say(text, "muted")
        elif tally is trial.watched:
            is_ready, text = advice(tally)
            self.advice.say(text, "good" if is_ready else "warning")
        else:
            text = _("The dealer saw these suggestions, so they prove less than a trial does.")
            self.advice.say(text, "muted")
        self.hands.say_when_empty(_("No camera saw such a hand in these days."))
        self.hands.show_rows([hand for kind in reversed(Agreement) for hand in tally.latest[kind]])
        if self.hands.current is None:
            self.hands.choose(0)
        self._show_picture()

    def _show_picture(self) -> None:
        hand, records = self.hands.current, self._desk.records
        self.replay.setEnabled(hand is not None)
        if hand and hand.reading.read.picture:
            ledger = PictureLedger(records.folder, records.own, records.journal(hand.journal))
            self.picture.show_picture(picture_of(ledger, hand.round, hand.reading))
        else:
            self.picture.show_picture(None, _("No picture was taken.") if hand else "")

    def _replay(self, hand: SeenHand) -> None:
        self._desk.hand_wanted.emit(hand.journal, hand.round, hand.reading.read.box)


def _place(hand: SeenHand) -> str:
    return _("{table}, round {round}: {hand}").format(
        table=hand.table, round=hand.round, hand=reading_label(hand.reading)
    )


def _in_order_of(recorded: Cards, offered: Cards) -> Cards:
    """A card that differs comes last, where it is seen at once."""
    return (*(c for c in recorded if c in offered), *(c for c in offered if c not in recorded))
