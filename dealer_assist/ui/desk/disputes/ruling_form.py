"""Ruling on a dispute, with what will move shown before it is recorded."""

from contextlib import suppress
from functools import partial

from PySide6.QtWidgets import QWidget

from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.queries.cases import DisputeNumber
from dealer_assist.services import disputes
from dealer_assist.text import N_, _
from dealer_assist.text.dates import day_text
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.disputes.forms import DeskForm
from dealer_assist.ui.desk.disputes.wording import movement, place_of, ruling_name
from dealer_assist.ui.desk.page_parts import FaultNotice, ThreeAmounts
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import row

_MEANINGS = {
    Ruling.UPHOLD: N_("The computed result stands, and any wrong payment is put right."),
    Ruling.ADJUST: N_("You set the player's net for the whole hand, as it should have been."),
    Ruling.VOID: N_("The hand counts for nothing: the player neither wins nor loses."),
    Ruling.GOODWILL: N_("The computed result stands, and the house pays something on top."),
}
_AMOUNTS = {
    Ruling.ADJUST: N_("Net for the hand; a loss has a minus"),
    Ruling.GOODWILL: N_("Sum on top"),
}
_ADVICE = N_(
    "No amount is taken from this record. Restore a backup or the table's other copy, or enter "
    "what the video shows. The ruling will say that you did."
)


class RulingForm(DeskForm):
    def __init__(
        self, parent: QWidget, desk: Desk, number: DisputeNumber, currency: Currency
    ) -> None:
        dispute = desk.cases.dispute(number)
        hand = dispute.hand
        intro = _("{hand}. Amounts are from the player's side.").format(hand=place_of(desk, hand))
        if desk.cases.ruled(hand) is not None:
            intro += " " + _("This replaces the earlier ruling.")
        title = _("Rule on dispute {number}").format(number=number)
        super().__init__(parent, desk, number, title, intro, _("Record the ruling"))
        self._number, self._currency, self._place = number, currency, place_of(desk, hand)
        self._fault, self.notice = None, FaultNotice(_(_ADVICE))
        # The preview gives the reason, if the table's records are not here.
        with suppress(Refusal):
            self._fault = disputes.fault_of(desk.station, desk.records, dispute)
        offered = disputes.RULINGS_WITHOUT_RECORD if self._fault else tuple(Ruling)
        drafted = self._draft.get("ruling", "")
        self._ruling = Ruling(drafted) if drafted in offered else offered[0]
        self._terms: disputes.RulingAmounts | None = None
        self.choices = {r: button(ruling_name(r), partial(self.choose, r)) for r in Ruling}
        self._meaning, self._amounts = Label("", "muted", wrap=True), ThreeAmounts()
        self.moves, self._since = Label("", "heading", wrap=True), Label("", "muted", wrap=True)
        if self._fault:
            self.form.addRow(self.notice)
            self.notice.show_fault(self._fault)
        self.form.add(_("Ruling"), row(*self.choices.values()))
        self.form.add("", self._meaning)
        if self._fault:
            example = _("The player's net so far, with all later payments; a loss has a minus")
            paid = self.add_line(
                "paid", _("Really paid, {currency}").format(currency=currency.code), "", example
            )
            paid.textChanged.connect(self._preview)
        self._amount = self.add_line(
            "amount", _("Amount, {currency}").format(currency=currency.code)
        )
        self._amount.textChanged.connect(self._preview)
        self._reason = self.add_text("reason", _("Reason"), _("The player's copy shows this"))
        self.form.add(_("Result"), self._amounts)
        self.form.add(_("Chips"), self.moves)
        self.form.add("", self._since)
        for ruling, choice in self.choices.items():
            choice.setCheckable(True)
            choice.setEnabled(ruling in offered)
        self.setMinimumWidth(780)
        desk.changed.connect(self._preview)
        self.choose(self._ruling)
        if self._fault:
            self.fields["paid"].setFocus()

    def choose(self, ruling: Ruling) -> None:
        if ruling is not self._ruling:
            # A net for the hand must not turn into a sum on top of it.
            self._draft[self._ruling] = self._amount.text()
            self._amount.setText(self._draft.get(ruling, ""))
        self._ruling = self._draft["ruling"] = ruling
        for other, choice in self.choices.items():
            choice.setChecked(other is ruling)
        self._meaning.setText(_(_MEANINGS[ruling]))
        self._amount.setEnabled(ruling in _AMOUNTS)
        self._amount.setPlaceholderText(
            _(_AMOUNTS[ruling]) if ruling in _AMOUNTS else _("Not needed")
        )
        (self._amount if ruling in _AMOUNTS else self._reason).setFocus()
        self._preview()

    def submit(self) -> None:
        station, records, reason = self.desk.station, self.desk.records, self.typed("reason")
        amount, paid, seen = self._typed_amount(), self._stated_paid(), self._terms
        self._preview()
        rule = partial(disputes.rule, station, records, self._number, self._ruling, reason, amount)
        what = f"{self._place}\n{ruling_name(self._ruling)}: {self.moves.text()}"
        self.decide(what, partial(rule, previewed=seen, stated_paid=paid))

    def _stated_paid(self) -> int | None:
        if not self._fault:
            return None
        if not (typed := self.typed("paid").strip()):
            raise Refusal("bad_amount", _("Enter what was really paid, from the video."))
        return self._currency.parse(typed)

    def _typed_amount(self) -> int | None:
        typed = self.typed("amount").strip()
        return self._currency.parse(typed) if typed and self._ruling in _AMOUNTS else None

    def _preview(self) -> None:
        desk, currency = self.desk, self._currency
        preview = partial(disputes.preview_ruling, desk.station, desk.records, self._number)
        known = self._terms = None
        try:
            paid = self._stated_paid()
            # A void needs no amount, so it gives what is known while the amount is being typed.
            known = preview(Ruling.VOID, stated_paid=paid)
            self._terms = terms = preview(self._ruling, self._typed_amount(), stated_paid=paid)
        except Refusal as refusal:
            computed, paid = (known.computed, known.paid) if known else (None, None)
            self._amounts.show_amounts(currency, computed, paid, None)
            self.moves.say("—")
            self._since.say(refusal.message, "muted" if known else "error")
            return
        notes = []
        if terms.moved_since:
            since = currency.column(terms.moved_since, signed=True)
            notes.append(
                _("This allows for {amount} that has moved since payment.").format(amount=since)
            )
        if terms.adjustment:
            notes.append(
                _("It posts on gaming day {day}.").format(day=day_text(desk.station.today()))
            )
        self._amounts.show_amounts(currency, known.computed, known.paid, terms.ruled)
        self.moves.say(movement(terms.adjustment, currency))
        self._since.say(" ".join(notes), "muted")
