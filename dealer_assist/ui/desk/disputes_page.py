"""Every dispute, the open ones first, beside the file of the chosen one."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.wording import counted
from dealer_assist.queries.cases import Dispute
from dealer_assist.queries.search.query import fold
from dealer_assist.services.disputes import fault_in
from dealer_assist.services.permissions import Permission
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.statements.hand_account import account_of
from dealer_assist.ui.desk.attached_files import AttachedFiles
from dealer_assist.ui.desk.case_forms import NoteForm, NotifiedForm, place_of
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.dispute_file import DisputeFile
from dealer_assist.ui.desk.fault_notice import UNVERIFIED, FaultNotice
from dealer_assist.ui.desk.ruling_form import RulingForm
from dealer_assist.ui.widgets.desk_parts import Line, ThreeAmounts, column
from dealer_assist.ui.widgets.fields import row
from dealer_assist.ui.widgets.parts import button, label, panel
from dealer_assist.ui.widgets.record_table import Column, Rows, RowsView
from dealer_assist.ui.widgets.theme import set_role

_ADVICE = "Restore a backup or the table's other copy, or rule from the video."
_RULED = {"uphold": "Result upheld", "adjust": "Adjusted", "void": "Voided", "goodwill": "Goodwill"}


class DisputesPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._currency = desk, desk.currency
        self.number = 0
        self.filter = QLineEdit()
        self.view = RowsView(Rows(self._columns()), "Disputes")
        self.title, self.subtitle, self.amounts = Line("heading"), Line("muted"), ThreeAmounts()
        self.notice, self.reminder = FaultNotice(), label("", "warning", wrap=True)
        self.file, self.files, self.detail = DisputeFile(desk), AttachedFiles(desk), panel()
        self.rule = button("Rule…", self._rule, "primary")
        self.players_copy = button("Print player's copy…", partial(self._print, True))
        self.house_copy = button("Print house copy…", partial(self._print, False))
        self.replay = button("Replay the hand", self._replay)
        self.note = button("Add a note…", lambda: NoteForm(self, desk, self.number).open(), "small")
        self.attach = button("Attach a file…", lambda: self.files.attach(self.number), "small")
        self.notified = button(
            "Regulator notified…", lambda: NotifiedForm(self, desk, self.number).open(), "small"
        )
        self._lay_out()
        self.setFocusProxy(self.view)
        self.filter.textChanged.connect(self.refresh)
        self.view.chosen.connect(self._chosen)
        self.view.opened.connect(self._replay)
        self.file.file_wanted.connect(self.files.fetch)

    def _columns(self) -> list[Column[Dispute]]:
        return [
            Column("No.", 46, lambda d: str(d.number), right=True),
            Column("Opened", 72, lambda d: self._desk.stamp(d.opened.at_ms).rsplit(" ", 2)[0]),
            Column("Player", 0, lambda d: d.opened.event.player),
            Column("Status", 148, self._status, colour=lambda d: "warning" * self._waits(d)),
        ]

    def _lay_out(self) -> None:
        self.filter.setPlaceholderText("Number, player or claim")
        self.filter.setClearButtonEnabled(True)
        detail = column(self.detail, margins=(16, 12), gap=8)
        for part in (self.title, self.subtitle, self.notice, self.amounts, self.reminder):
            detail.addWidget(part)
        detail.addWidget(self.file, 1)
        detail.addWidget(self.files)
        detail.addWidget(row(self.note, self.attach, self.notified, None))
        self._actions = row(self.replay, self.house_copy, self.players_copy, self.rule)
        listing, top, body = QVBoxLayout(), QHBoxLayout(), QHBoxLayout()
        listing.addWidget(self.filter)
        listing.addWidget(self.view, 1)
        top.addWidget(label("Disputes", "title"), 1)
        top.addWidget(self._actions)
        body.setSpacing(12)
        body.addLayout(listing, 7)
        body.addWidget(self.detail, 13)
        layout = column(self)
        layout.addLayout(top)
        layout.addLayout(body, 1)

    def show_dispute(self, number: int) -> None:
        """Takes effect at the next `refresh`."""
        self.number = number
        with QSignalBlocker(self.filter):
            self.filter.clear()

    def refresh(self) -> None:
        words = fold(self.filter.text()).split()
        found = [d for d in self._desk.cases.disputes.values() if _mentions(d, words)]
        found.sort(key=lambda dispute: (not self._waits(dispute), -dispute.number))
        numbers = [dispute.number for dispute in found]
        if found != self.view.source.rows:
            self.view.source.set_rows(found)
        self.view.choose(numbers.index(self.number) if self.number in numbers else 0)
        self.view.say_when_empty(
            "No dispute matches." if words else "No disputes. To open one, find the hand first."
        )
        self._chosen()

    def _must_notify(self, dispute: Dispute) -> bool:
        return dispute.must_notify(self._desk.station.house.settings, self._desk.station.clock())

    def _waits(self, dispute: Dispute) -> bool:
        return dispute.is_open or self._must_notify(dispute)

    def _status(self, dispute: Dispute) -> str:
        status = "Open" if dispute.is_open else _RULED[dispute.rulings[-1].event.ruling]
        return f"{status}, notify" if self._must_notify(dispute) else status

    def _chosen(self) -> None:
        dispute, desk = self.view.current, self._desk
        self.detail.setVisible(dispute is not None)
        self._actions.setVisible(dispute is not None)
        if dispute is None:
            return
        if dispute.number != self.number and not self.files.busy:
            self.files.hide()
        self.number, (at_ms, by, opened) = dispute.number, dispute.opened
        self.title.say(f"Dispute {dispute.number} · {opened.player}")
        opening = f"opened {desk.stamp(at_ms)} by {desk.records.name_of(by)}"
        self.subtitle.say(f"{place_of(desk, dispute.hand)} · {opening}")
        self._show_record(dispute)
        settings, currency = desk.station.house.settings, desk.currency
        self.reminder.setVisible(self._must_notify(dispute))
        why = (
            f"is about more than {currency.text(settings.notify_above)} {currency.code}"
            if dispute.is_large(settings)
            else f"went without a ruling for more than {counted(settings.notify_after_days, 'day')}"
        )
        self.reminder.setText(f"Notify the regulator: this dispute {why}.")
        for action in (self.note, self.attach, self.notified):
            action.setVisible(desk.station.may(Permission.RECORD))
        self.rule.setVisible(desk.station.may(Permission.RULE))
        self.rule.setText("Rule…" if dispute.is_open else "Rule again…")
        set_role(self.rule, "primary" if dispute.is_open else "")
        set_role(self.players_copy, "" if dispute.is_open else "primary")

    def _show_record(self, dispute: Dispute) -> None:
        desk, hand, fault = self._desk, dispute.hand, None
        try:
            fault = fault_in(desk.station, desk.records, hand)
            state = desk.records.journal(hand.journal).round(hand.round).state
            amounts, _, explanation, remarks = account_of(desk.cases, hand, state)
            self._currency, explanation = state.rules.currency, " ".join([explanation, *remarks])
        except Refusal as refusal:
            amounts, explanation = (None, None, desk.cases.ruled(hand)), refusal.message
        self.notice.show_fault(fault, _ADVICE)
        self.amounts.show_amounts(self._currency, *amounts, sound=not fault)
        self.file.show_dispute(dispute, self._currency, UNVERIFIED if fault else explanation)

    def _rule(self) -> None:
        form = RulingForm(self, self._desk, self.number, self._currency)
        form.accepted.connect(self.players_copy.setFocus)
        form.open()

    def _replay(self) -> None:
        hand = self._desk.cases.dispute(self.number).hand
        self._desk.hand_wanted.emit(hand.journal, hand.round, hand.box)

    def _print(self, players_copy: bool) -> None:
        request = ReportRequest(ReportKind.DISPUTE, number=self.number, players_copy=players_copy)
        self._desk.open_report(self, request)


def _mentions(dispute: Dispute, words: list[str]) -> bool:
    opened = dispute.opened.event
    text = fold(f"{opened.player} {opened.claim}") if words else ""
    return all(word == str(dispute.number) or word in text for word in words)
