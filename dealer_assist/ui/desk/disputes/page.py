"""Every dispute, the open ones first, beside the file of the chosen one."""

from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QToolButton, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.queries.cases import Dispute, DisputeNumber
from dealer_assist.queries.search.names import searchable
from dealer_assist.services.disputes import fault_of
from dealer_assist.services.permissions import Permission
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.statements.hand_account import account_of
from dealer_assist.text import N_, _, ngettext, pgettext
from dealer_assist.text.dates import recent_day_text
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.disputes.attached_files import AttachedFiles
from dealer_assist.ui.desk.disputes.dispute_file import DisputeFile
from dealer_assist.ui.desk.disputes.forms import NoteForm, NotifiedForm
from dealer_assist.ui.desk.disputes.ruling_form import RulingForm
from dealer_assist.ui.desk.disputes.wording import place_of
from dealer_assist.ui.desk.page_parts import PAGE_MARGINS, UNVERIFIED, FaultNotice, ThreeAmounts
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.inputs import TextField
from dealer_assist.ui.widgets.labels import ElidedLabel, Label
from dealer_assist.ui.widgets.layout import STRETCH, Panel, column, lay_out, row
from dealer_assist.ui.widgets.records import RecordColumn, RecordTable
from dealer_assist.ui.widgets.theme import set_role

_ADVICE = N_("Restore a backup or the table's other copy, or rule from the video.")
_OPENED_COLUMN, _ROOM_FOR_OPENED = 1, 1100


class DisputesPage(QWidget):
    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._currency = desk, desk.currency
        self.number: DisputeNumber = 0
        self.filter = TextField(example=_("Number, player or claim"), name=_("Find a dispute"))
        self.filter.setClearButtonEnabled(True)
        self.filter.findChildren(QToolButton)[0].setAccessibleName(_("Clear"))
        self.view = RecordTable(_("Disputes"), self._columns())
        self.title, self.subtitle = ElidedLabel(role="heading"), ElidedLabel(role="muted")
        self.notice, self.reminder = FaultNotice(_(_ADVICE)), Label("", "warning", wrap=True)
        self.amounts, self.file, self.files = ThreeAmounts(), DisputeFile(desk), AttachedFiles(desk)
        self.rule = button(_("Rule…"), self._rule, "primary")
        self.players_copy = button(_("Print player's copy…"), partial(self._print, True))
        self.house_copy = button(_("Print house copy…"), partial(self._print, False))
        self.replay = button(_("Replay the hand"), self._replay)
        self.note = button(
            _("Add a note…"), lambda: NoteForm(self, desk, self.number).open(), "small"
        )
        self.attach = button(_("Attach a file…"), lambda: self.files.attach(self.number), "small")
        self.notified = button(
            _("Regulator notified…"), lambda: NotifiedForm(self, desk, self.number).open(), "small"
        )
        self._actions = row(self.replay, self.house_copy, self.players_copy, self.rule)
        self.detail = Panel(
            *(self.title, self.subtitle, self.notice, self.amounts, self.reminder),
            (self.file, 1),
            self.files,
            row(self.note, self.attach, self.notified, STRETCH),
        )
        lay_out(
            self,
            row((Label(_("Disputes"), "title"), 1), self._actions),
            (row((column(self.filter, (self.view, 1)), 2), (self.detail, 3)), 1),
            margins=PAGE_MARGINS,
        )
        self.setFocusProxy(self.view)
        self.filter.textChanged.connect(self.refresh)
        self.view.chosen.connect(self._chosen)
        self.view.opened.connect(self._replay)
        self.file.file_wanted.connect(self.files.fetch)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """The day gives way to the player's name. The dispute's own heading still gives it."""
        self.view.setColumnHidden(_OPENED_COLUMN, self.width() < _ROOM_FOR_OPENED)

    def _columns(self) -> list[RecordColumn[Dispute]]:
        def opened(dispute: Dispute) -> str:
            return recent_day_text(self._desk.local(dispute.opened.at_ms))

        def urgency(dispute: Dispute) -> str:
            return "warning" if self._waits(dispute) else ""

        return [
            RecordColumn(_("No."), 46, lambda dispute: str(dispute.number), right=True),
            RecordColumn(pgettext("dispute", "Opened"), 72, opened),
            RecordColumn(_("Player"), 0, lambda dispute: dispute.opened.event.player),
            RecordColumn(_("Status"), 148, self._status, colour=urgency),
        ]

    def show_dispute(self, number: DisputeNumber) -> None:
        """Takes effect at the next `refresh`."""
        self.number = number
        with QSignalBlocker(self.filter):
            self.filter.clear()

    def refresh(self) -> None:
        words = searchable(self.filter.text()).split()
        found = [d for d in self._desk.cases.disputes.values() if _mentions(d, words)]
        found.sort(key=lambda dispute: (not self._waits(dispute), -dispute.given_number))
        numbers = [dispute.number for dispute in found]
        if found != self.view.rows:
            self.view.source.set_rows(found)
        self.view.choose(numbers.index(self.number) if self.number in numbers else 0)
        self.view.say_when_empty(
            _("No dispute matches.")
            if words
            else _("No disputes. To open one, find the hand first.")
        )
        self._chosen()

    def _must_notify(self, dispute: Dispute) -> bool:
        return dispute.must_notify(self._desk.station.house.settings, self._desk.station.clock())

    def _waits(self, dispute: Dispute) -> bool:
        return dispute.is_open or self._must_notify(dispute)

    def _status(self, dispute: Dispute) -> str:
        status = {
            None: pgettext("dispute", "Open"),
            Ruling.UPHOLD: pgettext("dispute", "Result upheld"),
            Ruling.ADJUST: pgettext("dispute", "Adjusted"),
            Ruling.VOID: pgettext("dispute", "Voided"),
            Ruling.GOODWILL: pgettext("dispute", "Goodwill"),
        }[None if dispute.is_open else dispute.rulings[-1].event.ruling]
        return _("{status}, notify").format(status=status) if self._must_notify(dispute) else status

    def _chosen(self) -> None:
        dispute, desk = self.view.current, self._desk
        self.detail.setVisible(dispute is not None)
        self._actions.setVisible(dispute is not None)
        if dispute is None:
            return
        if dispute.number != self.number and not self.files.busy:
            self.files.hide()
        self.number, (at_ms, by, opened) = dispute.number, dispute.opened
        name = _("Dispute {number}").format(number=dispute.number)
        self.title.say(f"{name} · {opened.player}")
        opening = _("opened {when} by {name}").format(
            when=desk.stamp(at_ms), name=desk.records.name_of(by)
        )
        self.subtitle.say(f"{place_of(desk, dispute.hand)} · {opening}")
        self._show_record(dispute)
        self.reminder.setVisible(self._must_notify(dispute))
        self.reminder.say(self._why_notify(dispute))
        for action in (self.note, self.attach, self.notified):
            action.setVisible(desk.may_decide(Permission.RECORD))
        self.rule.setVisible(desk.may_decide(Permission.RULE))
        self.rule.setText(_("Rule…") if dispute.is_open else _("Rule again…"))
        set_role(self.rule, "primary" if dispute.is_open else "")
        set_role(self.players_copy, "" if dispute.is_open else "primary")

    def _why_notify(self, dispute: Dispute) -> str:
        settings, currency = self._desk.station.house.settings, self._desk.currency
        if dispute.is_large(settings):
            said = _("Notify the regulator: this dispute is about more than {amount} {currency}.")
            return said.format(amount=currency.text(settings.notify_above), currency=currency.code)
        return ngettext(
            "Notify the regulator: this dispute went without a ruling for more than {days} day.",
            "Notify the regulator: this dispute went without a ruling for more than {days} days.",
            settings.notify_after_days,
        ).format(days=settings.notify_after_days)

    def _show_record(self, dispute: Dispute) -> None:
        desk, hand, fault = self._desk, dispute.hand, None
        try:
            fault = fault_of(desk.station, desk.records, dispute)
            state = desk.records.journal(hand.journal).round(hand.round).state
            account = account_of(desk.cases, hand, state)
            self._currency, amounts = state.rules.currency, account.amounts
            explanation = " ".join([account.explanation, *account.remarks])
        except Refusal as refusal:
            amounts, explanation = (None, None, desk.cases.ruled(hand)), refusal.message
        self.notice.show_fault(fault)
        self.amounts.show_amounts(self._currency, *amounts, sound=not fault)
        self.file.show_dispute(dispute, self._currency, _(UNVERIFIED) if fault else explanation)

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
    text = searchable(f"{opened.player} {opened.claim}") if words else ""
    numbers = (str(dispute.number), str(dispute.given_number))
    return all(word in numbers or word in text for word in words)
