"""The people who may sign in, their roles and their PINs."""

from PySide6.QtCore import Signal

from dealer_assist.journal.events.house import Person, Role
from dealer_assist.services import staff
from dealer_assist.services.station import Credentials, Station
from dealer_assist.text import _, pgettext
from dealer_assist.ui.forms.page import HousePage
from dealer_assist.ui.forms.pin_forms import NewPin, RecoveryCodeDialog, SetPinDialog
from dealer_assist.ui.widgets.buttons import button, check_box
from dealer_assist.ui.widgets.dialogs import FormDialog
from dealer_assist.ui.widgets.inputs import Choice, LanguageChoice, TextField
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, column, lay_out, row
from dealer_assist.ui.widgets.records import RecordColumn, RecordTable


def _duties(role: Role) -> str:
    return {
        Role.DEALER: _("Deals, and prints their own table's reports."),
        Role.SUPERVISOR: _("Deals, approves irregularities, reads the records and opens disputes."),
        Role.MANAGER: _("Does everything, including rulings, staff, rules and settings."),
        Role.AUDITOR: _("Reads the records, and changes nothing."),
    }[role]


class PersonDialog(FormDialog):
    """Adds someone, or changes `person`."""

    def __init__(self, page: HousePage, person: Person | None) -> None:
        title = _("Change a person") if person else _("Add a person")
        super().__init__(page, title, "", _("Save") if person else _("Add"))
        self._page, self._person = page, person
        self.name = self.form.add(_("Name"), TextField(person.name if person else ""))
        self.role = self.form.add(_("Role"), Choice({role: role.label for role in Role}))
        self.active = check_box(_("On the staff, and may sign in"))
        self.pin: NewPin | None = None
        duties = Label(_duties(self.role.chosen), "hint", wrap=True)
        self.role.currentIndexChanged.connect(lambda: duties.say(_duties(self.role.chosen)))
        self.form.addRow(Label(), duties)
        own = page.station.house.language_of(person.id) if person else ""
        self.language = self.form.add(
            _("Language"), LanguageChoice(own, blank=_("That of the machine"))
        )
        self.setMinimumWidth(620)
        if person:
            self.role.choose(person.role)
            self.active.setChecked(person.active)
            self.form.add("", self.active, _("People are never deleted, as the record names them."))
        elif not page.station.training:
            self.pin = NewPin(self.form, _("Their PIN"))

    def submit(self) -> None:
        station, who = self._page.station, self._page.who
        name, role = self.name.text(), self.role.chosen
        if self._person:
            saved, active = self._person, self.active.isChecked()
            if (name, role, active) != (saved.name, saved.role, saved.active):
                staff.change_person(station, saved.id, name, role, active, who)
        else:
            saved = staff.add_person(station, name, role, self.pin.value() if self.pin else "", who)
        staff.set_language(station, saved.id, self.language.value or "", who)


class _RenewDialog(FormDialog):
    def __init__(self, page: HousePage) -> None:
        intro = _("The present code stops working. Have pen and paper ready.")
        super().__init__(page, _("Replace the recovery code?"), intro, _("Replace it"))
        self._page = page

    def submit(self) -> None:
        code = staff.renew_recovery_code(self._page.station, self._page.who)
        RecoveryCodeDialog(code, self._page).open()


class StaffPage(HousePage):
    own_pin_changed = Signal(object)
    """The new credentials of the manager who stepped in."""

    def __init__(self, station: Station, who: Credentials | None = None) -> None:
        super().__init__(station, who)
        self._standings: dict[str, str] = {}
        columns: list[RecordColumn[Person]] = [
            RecordColumn(_("Name"), 0, lambda person: person.name),
            RecordColumn(_("Role"), 0, lambda person: person.role.label),
            RecordColumn(
                pgettext("staff", "Standing"), 0, lambda person: self._standings[person.id]
            ),
        ]
        self.table = RecordTable(_("Staff"), columns, row_height=40)
        self.advice = Label(
            _("Nobody approves their own hand, so a table needs a second person."),
            "warning",
            wrap=True,
        )
        self.add_button = button(_("Add a person…"), lambda: self._edit(None), "primary")
        self.change_button = button(_("Change…"), lambda: self._edit(self.table.current))
        self.pin_button = button(_("Set a new PIN…"), self._set_pin)
        self.code_button = button(_("New recovery code…"), lambda: _RenewDialog(self).open())
        actions = column(
            self.add_button, self.change_button, self.pin_button, STRETCH, self.code_button
        )
        lay_out(self, self.advice, (row((self.table, 1), actions), 1), self.status)
        self.table.chosen.connect(self._enable)
        self.table.opened.connect(lambda: self.change_button.click())
        self.refresh()

    def refresh(self) -> None:
        people = self.station.house.people.values()
        self._standings = {person.id: self._standing(person) for person in people}
        listed = sorted(people, key=lambda person: (not person.active, person.name.casefold()))
        self.table.show_rows(listed, key=lambda person: person.id)
        self.advice.setVisible(staff.lacks_second_person(self.station))
        self._enable()

    def _standing(self, person: Person) -> str:
        if not person.active:
            return pgettext("staff", "Left")
        return _("Locked out") if self.station.locked_out(person) else _("Active")

    def _enable(self) -> None:
        chosen, live = self.table.current is not None, not self.station.training
        self.add_button.setEnabled(self.editable)
        self.change_button.setEnabled(self.editable and chosen)
        self.pin_button.setEnabled(self.editable and chosen and live)
        self.code_button.setEnabled(self.editable and live)

    def _edit(self, person: Person | None) -> None:
        dialog = PersonDialog(self, person)
        saved = _("{name} is saved.")
        dialog.accepted.connect(lambda: self._saved(saved.format(name=dialog.name.text().strip())))
        dialog.open()

    def _set_pin(self) -> None:
        if person := self.table.current:
            dialog = SetPinDialog(self.station, person, self.who, self)
            dialog.pin_set.connect(self._pin_set)
            dialog.open()

    def _pin_set(self, credentials: Credentials) -> None:
        # Going on with the old PIN would lock the manager out.
        if self.who and self.who.person == credentials.person:
            self.who = credentials
            self.own_pin_changed.emit(credentials)
        name = self.station.house.name_of(credentials.person)
        self._saved(_("{name} has a new PIN.").format(name=name))

    def _saved(self, text: str) -> None:
        self.refresh()
        self.status.say(text)
