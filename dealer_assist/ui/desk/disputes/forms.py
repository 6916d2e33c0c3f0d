"""The forms that write about a hand. Whatever is typed in one is kept until it is recorded."""

from collections.abc import Callable, Hashable
from functools import partial

from PySide6.QtWidgets import QWidget

from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.queries.cases import DisputeNumber
from dealer_assist.services import disputes
from dealer_assist.services.differences import resolve_difference
from dealer_assist.services.floor.second_copy import send_decision
from dealer_assist.services.large_decisions import SecondPersonNeeded
from dealer_assist.services.station import Credentials
from dealer_assist.statements.hand_account import account_of
from dealer_assist.text import _, pgettext
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.disputes.second_person import SecondPersonDialog
from dealer_assist.ui.desk.disputes.wording import movement, place_of
from dealer_assist.ui.widgets.buttons import radio_button
from dealer_assist.ui.widgets.dialogs import FormDialog, tell
from dealer_assist.ui.widgets.inputs import TextArea, TextField

_FIELD_MARGINS = 24


class DeskForm(FormDialog):
    def __init__(
        self, parent: QWidget, desk: Desk, subject: Hashable, title: str, intro: str, action: str
    ) -> None:
        super().__init__(parent, title, intro, action, training=desk.station.training)
        self.desk = desk
        self.fields: dict[str, TextField | TextArea] = {}
        self._draft = desk.draft((type(self).__name__, subject))
        self.setMinimumWidth(660)
        self.accepted.connect(self._draft.clear)
        self.accepted.connect(desk.refresh)

    def open(self) -> None:
        self.setMinimumWidth(max(self.minimumWidth(), self.minimumSizeHint().width()))
        super().open()

    def add_line(self, key: str, name: str, value: str = "", example: str = "") -> TextField:
        field = self.fields[key] = TextField(self._draft.get(key, value), example=example)
        field.setMinimumWidth(field.fontMetrics().horizontalAdvance(example) + _FIELD_MARGINS)
        field.textChanged.connect(lambda: self._keep(key))
        return self.form.add(name, field)

    def add_text(self, key: str, name: str, example: str = "") -> TextArea:
        field = self.fields[key] = TextArea(self._draft.get(key, ""), example=example)
        field.setMaximumHeight(96)
        field.textChanged.connect(lambda: self._keep(key))
        return self.form.add(name, field)

    def typed(self, key: str) -> str:
        field = self.fields[key]
        return field.text() if isinstance(field, TextField) else field.toPlainText()

    def decide(self, what: str, attempt: Callable[..., object]) -> None:
        """If `attempt` is too large for one person, the form stays open while another is asked."""
        station, page = self.desk.station, self.parentWidget()

        def record(second: Credentials | None = None) -> None:
            attempt(second=second)
            if warning := send_decision(station):
                self.accepted.connect(lambda: tell(page, _("Not sent yet"), warning))

        try:
            record()
        except SecondPersonNeeded as needed:
            asking = SecondPersonDialog(self, station, needed, what, record)
            asking.accepted.connect(self.accept)
            asking.open()
            raise

    def _keep(self, key: str) -> None:
        self._draft[key] = self.typed(key)


def _video_example(desk: Desk, log: RoundLog | None) -> str:
    if log is None:
        return _("Camera or clip")
    ended_ms = (log.payment or log.entries[-1]).at_ms
    example = _("Camera or clip. The round ran from {start} to {end}")
    return example.format(start=desk.clock_time(log.began_ms), end=desk.clock_time(ended_ms))


class DisputeForm(DeskForm):
    def __init__(self, parent: QWidget, desk: Desk, hand: HandRef, log: RoundLog | None) -> None:
        """`log` is None for a round that cannot be read."""
        when = f", {desk.stamp(log.began_ms)}" if log else ""
        intro = _("{hand}. Only player and claim are needed.").format(
            hand=place_of(desk, hand) + when
        )
        super().__init__(parent, desk, hand, _("Open a dispute"), intro, _("Open the dispute"))
        self._hand, self._currency = hand, log.state.rules.currency if log else desk.currency
        self._number = 0
        box, dealers = (log.state.find_box(hand.box), log.dealers) if log else (None, ())
        player = self.add_line("player", _("Player"), box.player if box else "")
        claim = self.add_text("claim", _("Claim"), _("In the player's own words"))
        self.add_line(
            "amount",
            _("Amount, {currency}").format(currency=self._currency.code),
            "",
            _("The sum in dispute"),
        )
        self.add_line("contact", _("Contact"), "", _("Telephone, e-mail or membership number"))
        self.add_line("staff", _("Staff"), ", ".join(map(desk.records.name_of, dealers)))
        self.add_line("witnesses", _("Witnesses"))
        self.add_line("video", _("Video"), "", _video_example(desk, log))
        (claim if player.text() else player).setFocus()
        self.accepted.connect(lambda: desk.dispute_wanted.emit(self._number))

    def submit(self) -> None:
        texts = {key: self.typed(key) for key in self.fields}
        typed = texts.pop("amount").strip()
        amount = self._currency.parse(typed) if typed else 0
        station, records = self.desk.station, self.desk.records
        self._number = disputes.open_dispute(station, records, self._hand, amount=amount, **texts)


class DifferenceForm(DeskForm):
    def __init__(self, parent: QWidget, desk: Desk, hand: HandRef, log: RoundLog) -> None:
        currency = log.state.rules.currency
        excess = account_of(desk.cases, hand, log.state).unresolved
        intro = (
            _("{hand} was overpaid by {amount}.")
            if excess > 0
            else _("{hand} was underpaid by {amount}.")
        ).format(hand=place_of(desk, hand), amount=currency.column(abs(excess)))
        super().__init__(
            parent, desk, hand, _("Resolve a wrong payment"), intro, pgettext("button", "Record")
        )
        self._hand, self._shown, self._intro = hand, excess, intro
        self.put_right = radio_button(
            _("{payment}, posted today").format(payment=movement(-excess, currency))
        )
        self.leave = radio_button(_("No chips move"))
        (self.leave if self._draft.get("leave") else self.put_right).setChecked(True)
        self.leave.toggled.connect(lambda on: self._draft.update(leave="yes" * on))
        self.form.add(pgettext("button", "Put right"), self.put_right)
        self.form.add(_("Leave as paid"), self.leave)
        self.add_text("note", _("Note"), _("How it was resolved")).setFocus()

    def submit(self) -> None:
        resolve = partial(
            resolve_difference,
            self.desk.station,
            self.desk.records.journals,
            self._hand,
            put_right=self.put_right.isChecked(),
            note=self.typed("note"),
            shown=self._shown,
        )
        chosen = self.put_right if self.put_right.isChecked() else self.leave
        self.decide(f"{self._intro}\n{chosen.text()}", resolve)


class ClearFlagForm(DeskForm):
    def __init__(self, parent: QWidget, desk: Desk, journal_id: str, number: int) -> None:
        intro = _(
            "Round {number} leaves the overview. The flag stays in the record, with your note."
        ).format(number=number)
        super().__init__(
            parent,
            desk,
            (journal_id, number),
            _("Clear the flag"),
            intro,
            pgettext("a flag", "Clear"),
        )
        self._round = (journal_id, number)
        self.add_text("note", _("Note"), _("Why no dispute is needed"))

    def submit(self) -> None:
        disputes.clear_flag(self.desk.station, self.desk.records, *self._round, self.typed("note"))


class NoteForm(DeskForm):
    def __init__(self, parent: QWidget, desk: Desk, number: DisputeNumber) -> None:
        intro = _("Notes are internal: the player's copy leaves them out. They cannot be changed.")
        title = _("Note on dispute {number}").format(number=number)
        super().__init__(parent, desk, number, title, intro, _("Add the note"))
        self._number = number
        self.add_text("note", _("Note")).setMaximumHeight(220)

    def submit(self) -> None:
        disputes.add_note(self.desk.station, self.desk.records, self._number, self.typed("note"))


class NotifiedForm(DeskForm):
    def __init__(self, parent: QWidget, desk: Desk, number: DisputeNumber) -> None:
        intro = _(
            "Dealer Assist sends nothing itself. Record here that the regulator has been told."
        )
        title = _("Regulator and dispute {number}").format(number=number)
        super().__init__(parent, desk, number, title, intro, pgettext("button", "Record"))
        self._number = number
        self.add_line(
            "reference",
            pgettext("of a notice to the regulator", "Reference"),
            "",
            _("Who was told and how, or their case number"),
        )

    def submit(self) -> None:
        desk = self.desk
        disputes.record_notified(desk.station, desk.records, self._number, self.typed("reference"))
