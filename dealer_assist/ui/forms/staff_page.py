"""The people who may sign in, their roles and their PINs."""

from PySide6.QtCore import Signal

from dealer_assist.journal.events.house import Person, Role
from dealer_assist.services import staff
from dealer_assist.services.station import Credentials, Station
from dealer_assist.ui.forms.page import HousePage
from dealer_assist.ui.forms.pin_forms import NewPin, RecoveryCodeDialog, SetPinDialog
from dealer_assist.ui.widgets.buttons import button, check_box
from dealer_assist.ui.widgets.dialogs import FormDialog
from dealer_assist.ui.widgets.inputs import Choice, TextField
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, column, lay_out, row
from dealer_assist.ui.widgets.records import RecordColumn, RecordTable

_DUTIES = {
    Role.DEALER: "Deals, and prints their own table's reports.",
    Role.SUPERVISOR: "Deals, approves irregularities, reads the records and opens disputes.",
    Role.MANAGER: "Does everything, including rulings, staff, rules and settings.",
    Role.AUDITOR: "Reads the records, and changes nothing.",
}


class PersonDialog(FormDialog):
    """Adds someone, or changes `person`."""

    def __init__(self, page: HousePage, person: Person | None) -> None:
        title = "Change a person" if person else "Add a person"
        super().__init__(page, title, "", "Save" if person else "Add")
        self._page, self._person = page, person
        self.name = self.form.add("Name", TextField(person.name if person else ""))
        self.role = self.form.add("Role", Choice({role: role.capitalize() for role in Role}))
        self.active = check_box("On the staff, and may sign in")
        self.pin: NewPin | None = None
        duties = Label(_DUTIES[self.role.chosen], "hint")
        self.role.currentIndexChanged.connect(lambda: duties.say(_DUTIES[self.role.chosen]))
        self.form.addRow(Label(), duties)
        self.setMinimumWidth(620)
        if person:
            self.role.choose(person.role)
            self.active.setChecked(person.active)
            self.form.add("", self.active, "People are never deleted, as the record names them.")
        elif not page.station.training:
            self.pin = NewPin(self.form, "Their PIN")

    def submit(self) -> None:
        station, who = self._page.station, self._page.who
        name, role = self.name.text(), self.role.chosen
        if self._person:
            staff.change_person(station, self._person.id, name, role, self.active.isChecked(), who)
        else:
            staff.add_person(station, name, role, self.pin.value() if self.pin else "", who)


class _RenewDialog(FormDialog):
    def __init__(self, page: HousePage) -> None:
        intro = "The present code stops working. Have pen and paper ready."
        super().__init__(page, "Replace the recovery code?", intro, "Replace it")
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
            RecordColumn("Name", 0, lambda person: person.name),
            RecordColumn("Role", 0, lambda person: person.role.capitalize()),
            RecordColumn("Standing", 0, lambda person: self._standings[person.id]),
        ]
        self.table = RecordTable("Staff", columns, row_height=40)
        self.advice = Label(
            "Nobody approves their own hand, so a table needs a second person.",
            "warning",
            wrap=True,
        )
        self.add_button = button("Add a person…", lambda: self._edit(None), "primary")
        self.change_button = button("Change…", lambda: self._edit(self.table.current))
        self.pin_button = button("Set a new PIN…", self._set_pin)
        self.code_button = button("New recovery code…", lambda: _RenewDialog(self).open())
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
            return "Left"
        return "Locked out" if self.station.locked_out(person) else "Active"

    def _enable(self) -> None:
        chosen, live = self.table.current is not None, not self.station.training
        self.add_button.setEnabled(self.editable)
        self.change_button.setEnabled(self.editable and chosen)
        self.pin_button.setEnabled(self.editable and chosen and live)
        self.code_button.setEnabled(self.editable and live)

    def _edit(self, person: Person | None) -> None:
        dialog = PersonDialog(self, person)
        dialog.accepted.connect(lambda: self._saved(f"{dialog.name.text().strip()} is saved."))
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
        self._saved(f"{self.station.house.name_of(credentials.person)} has a new PIN.")

    def _saved(self, text: str) -> None:
        self.refresh()
        self.status.say(text)
