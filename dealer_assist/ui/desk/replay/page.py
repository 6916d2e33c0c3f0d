"""One round, replayed on the table's own felt."""

from PySide6.QtWidgets import QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.result import Finding
from dealer_assist.integrity.scope import OneHand
from dealer_assist.integrity.verify import verify
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.faults import Damaged
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.services.disputes import fault_in
from dealer_assist.services.permissions import Permission
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.text import N_, _
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.disputes.forms import ClearFlagForm, DifferenceForm, DisputeForm
from dealer_assist.ui.desk.page_parts import PAGE_MARGINS, FaultNotice
from dealer_assist.ui.desk.replay.box_panel import BoxPanel
from dealer_assist.ui.desk.replay.entry_list import EntryList
from dealer_assist.ui.desk.replay.pictures import RoundPictures
from dealer_assist.ui.desk.replay.what_if import WhatIfDialog
from dealer_assist.ui.felt.marks import Marks
from dealer_assist.ui.felt.view import RoundView
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import ElidedLabel
from dealer_assist.ui.widgets.layout import column, lay_out, row

_ADVICE = N_(
    "Do not pay by these amounts. Restore a backup or the table's other copy, or open a dispute "
    "and rule from the video."
)


class ReplayPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self.place: tuple[str, int] | None = None
        self.log: RoundLog | None = None
        self.box: int | None = None
        self.fault: Finding | None = None
        self.notice = FaultNotice(_(_ADVICE))
        self.title, self.subtitle = ElidedLabel(role="title"), ElidedLabel(role="muted")
        self.earlier = button(_("◀ Earlier"), lambda: self._turn(-1))
        self.later = button(_("Later ▶"), lambda: self._turn(1))
        self.print = button(_("Print the round…"), self._print)
        self.what_if = button(_("What if…"), self._what_if, "small")
        self.resolve = button(_("Resolve payment…"), self._resolve, "small")
        self.clear_flag = button(_("Clear flag…"), self._clear_flag, "small")
        self.dispute = button(_("Open a dispute…"), self._open_dispute, "primary")
        self.see_dispute = button(_("Dispute"), self._see_dispute)
        self.felt, self.entries = RoundView(), EntryList(desk)
        self.pictures = RoundPictures(desk)
        self.panel = BoxPanel(desk, (self.what_if, self.resolve, self.clear_flag))
        self._actions = row(
            self.earlier, self.later, self.print, self.see_dispute, self.dispute, gap=6
        )
        lay_out(
            self,
            row((column(self.title, self.subtitle, gap=0), 1), self._actions),
            self.notice,
            (row((self.felt, 1), self.pictures), 11),
            (row((self.entries, 6), (self.panel, 5)), 9),
            margins=PAGE_MARGINS,
        )
        self.setFocusProxy(self.entries)
        self.entries.stepped.connect(self._show_felt)
        self.panel.box_chosen.connect(self.choose_box)
        self.felt.box_tapped.connect(lambda box, place: self.choose_box(box))
        self.felt.card_tapped.connect(lambda box, place: self.choose_box(box or self.box))

    def show_hand(self, journal_id: str, number: int, box: int | None) -> None:
        """Takes effect at the next `refresh`."""
        self.place, self.box, self.log = (journal_id, number), box, None

    def choose_box(self, box: int | None) -> None:
        self.box = box
        self.refresh()

    @property
    def hand(self) -> HandRef | None:
        """In a faulty round any box may be chosen, since the player's may be what was lost."""
        if not (self.place and self.box):
            return None
        staked = self.log and self.log.state.find_box(self.box)
        return HandRef(*self.place, self.box) if staked or self.fault else None

    def refresh(self) -> None:
        self.place = self.place or self._latest_round()
        if self.place is None:
            self._show_nothing(_("No round has been recorded yet."))
            return
        journal_id, number = self.place
        try:
            table = self._desk.records.journal(journal_id)
            log, self.fault = self._read(table, number)
        except Refusal as refusal:
            self._show_nothing(refusal.message)
            return
        before, self.log = self.log, log
        if self.box is None and log and len(log.state.boxes) == 1:
            self.box = log.state.boxes[0].number
        if before is None or log is None or before.entries != log.entries:
            self.entries.show_log(log, keep_place=before is not None)
        self.title.say(_("{table} · round {number}").format(table=table.name, number=number))
        self.subtitle.say(self._facts(log) if log else _("This round cannot be read."))
        self.notice.show_fault(self.fault)
        self._show_actions(table, number)
        self._show_felt()

    def _read(self, table: Journal, number: int) -> tuple[RoundLog | None, Finding | None]:
        records = self._desk.records
        decided = [h.box for h in self._desk.cases.decided if (h.journal, h.round) == self.place]
        with table.snapshot():
            fault = verify(OneHand(records.folder, records.journals, table, number, decided)).fault
            try:
                return table.round(number), fault
            except Damaged:
                if fault is None:
                    raise
                return None, fault

    def _latest_round(self) -> tuple[str, int] | None:
        played = [t for t in self._desk.records.tables if t.last_round() >= t.identity.first_round]
        table = max(played, key=lambda table: table.head().at_ms, default=None)
        return (table.id, table.last_round()) if table else None

    def _show_nothing(self, why: str) -> None:
        self.log = self.fault = None
        self.notice.show_fault(None)
        self.title.say(_("Replay"))
        self.subtitle.say(why)
        self.entries.show_log(None)
        self._show_felt()
        self._actions.hide()
        self.panel.hide()

    def _facts(self, log: RoundLog) -> str:
        start, dealers = log.start, ", ".join(map(self._desk.records.name_of, log.dealers))
        dealt = _("entered later by {dealers}") if start.late else _("dealt by {dealers}")
        facts = [
            self._desk.stamp(log.began_ms),
            dealt.format(dealers=dealers),
            _("deck {deck}").format(deck=start.deck) if start.deck else "",
            "" if log.state.closed else _("still in play"),
        ]
        return " · ".join(filter(None, facts))

    def _show_actions(self, table: Journal, number: int) -> None:
        hand, cases = self.hand, self._desk.cases
        self._actions.show()
        self.panel.show()
        account = self.panel.show_box(self.log, hand, sound=not self.fault)
        disputes = cases.disputes_of(hand) if hand else []
        may_record = self._desk.may_decide(Permission.RECORD)
        self.earlier.setEnabled(number > table.identity.first_round)
        self.later.setEnabled(number < table.last_round())
        self.what_if.setEnabled(account is not None)
        self.dispute.setEnabled(hand is not None)
        self.dispute.setVisible(may_record and not any(d.is_open for d in disputes))
        self.see_dispute.setVisible(bool(disputes))
        if disputes:
            self.see_dispute.setText(_("Dispute {number}").format(number=disputes[-1].number))
        unresolved = account.unresolved if account and self.log and self.log.state.closed else 0
        self.resolve.setVisible(bool(unresolved) and self._desk.may_decide(Permission.APPROVE))
        flagged = self.log is not None and cases.flag_is_waiting(table, number)
        self.clear_flag.setVisible(may_record and flagged)

    def _show_felt(self) -> None:
        step = self.entries.view.current
        time = self._desk.clock_time(step.at_ms) if step else ""
        banner = _("REPLAY · {time}").format(time=time) if step else ""
        if step and step.undone:
            banner = _("UNDONE · {time}").format(time=time)
        elif self.fault:
            banner = _("NOT VERIFIED")
        self.felt.chosen_colours = self._desk.records.house.settings.chip_colours
        self.felt.show_round(self.entries.state(), Marks(self.box), banner)
        journal_id = self.place[0] if self.place else ""
        self.pictures.show_step(journal_id, self.log, step, self.box)

    def _turn(self, by: int) -> None:
        if self.place:
            self._desk.hand_wanted.emit(self.place[0], self.place[1] + by, self.box)

    def _print(self) -> None:
        if self.place:
            self._desk.open_report(self, ReportRequest(ReportKind.ROUND, *self.place))

    def _what_if(self) -> None:
        if self.log and self.box:
            WhatIfDialog(self, self._desk, self.log, self.box).open()

    def _open_dispute(self) -> None:
        if self.hand:
            DisputeForm(self, self._desk, self.hand, self.log).open()

    def _see_dispute(self) -> None:
        if self.hand:
            self._desk.dispute_wanted.emit(self._desk.cases.disputes_of(self.hand)[-1].number)

    def _resolve(self) -> None:
        if self.log and self.hand:
            # The form would name chips to move before the service could refuse them.
            if fault := fault_in(self._desk.station, self._desk.records, self.hand):
                self.notice.show_fault(fault)
            else:
                DifferenceForm(self, self._desk, self.hand, self.log).open()

    def _clear_flag(self) -> None:
        if self.place:
            ClearFlagForm(self, self._desk, *self.place).open()
