"""The people who may sign in, their roles and their PINs."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QHeaderView,
    QLineEdit,
    QTableWidget,
    QTableWidgetItem,
    QVBoxLayout,
)

from dealer_assist.journal.events.house import Person, Role
from dealer_assist.services import staff
from dealer_assist.services.permissions import Permission
from dealer_assist.services.station import Credentials, Station
from dealer_assist.ui.forms.page import HousePage
from dealer_assist.ui.forms.pin_forms import RecoveryCodeDialog, SetPinDialog
from dealer_assist.ui.widgets.fields import Choice, FormDialog, NewPin, column
from dealer_assist.ui.widgets.parts import button, label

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
        self.name = QLineEdit(person.name if person else "")
        self.role = Choice({role: role.capitalize() for role in Role})
        self.active = QCheckBox("On the staff, and may sign in")
        self.pin: NewPin | None = None
        duties = label(_DUTIES[Role.DEALER], "hint")
        self.role.currentIndexChanged.connect(
            lambda: duties.setText(_DUTIES[Role(self.role.chosen)])
        )
        self.form.add("Name", self.name)
        self.form.add("Role", self.role)
        self.form.addRow(label(), duties)
        self.setMinimumWidth(620)
        if person:
            self.role.choose(person.role)
            self.active.setChecked(person.active)
            self.form.add("", self.active, "People are never deleted, as the record names them.")
        elif not page.station.training:
            self.pin = NewPin(self.form, "Their PIN")
        self.name.setFocus()

    def submit(self) -> None:
        station, who = self._page.station, self._page.who
        name, role = self.name.text(), Role(self.role.chosen)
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
        self._people: list[Person] = []
        self.table = _people_table()
        self.table.itemSelectionChanged.connect(self._enable)
        self.advice = label(role="warning", wrap=True)
        self.add_button = button("Add a person…", lambda: self._edit(None), "primary")
        self.change_button = button("Change…", lambda: self._edit(self.selected))
        self.table.doubleClicked.connect(self.change_button.click)
        self.pin_button = button("Set a new PIN…", self._set_pin)
        self.code_button = button("New recovery code…", lambda: _RenewDialog(self).open())
        body = QHBoxLayout()
        body.addWidget(self.table, 1)
        body.addWidget(
            column(self.add_button, self.change_button, self.pin_button, None, self.code_button)
        )
        layout = QVBoxLayout(self)
        layout.addWidget(self.advice)
        layout.addLayout(body, 1)
        layout.addWidget(self.status)
        self.refresh()

    @property
    def selected(self) -> Person | None:
        rows = self.table.selectionModel().selectedRows()
        return self._people[rows[0].row()] if rows else None

    def refresh(self) -> None:
        chosen, people = self.selected, self.station.house.people.values()
        self.table.clearSelection()
        self._people = sorted(people, key=lambda p: (not p.active, p.name.casefold()))
        self.table.setRowCount(len(self._people))
        for line, person in enumerate(self._people):
            texts = (person.name, person.role.capitalize(), self._standing(person))
            for place, text in enumerate(texts):
                self.table.setItem(line, place, QTableWidgetItem(text))
            if chosen and person.id == chosen.id:
                self.table.selectRow(line)
        self.advice.setText("Nobody approves their own hand, so a table needs a second person.")
        self.advice.setVisible(len(self.station.people_who_may(Permission.DEAL)) < 2)
        self._enable()

    def _standing(self, person: Person) -> str:
        if not person.active:
            return "Left"
        return "Locked out" if self.station.locked_out(person) else "Active"

    def _enable(self) -> None:
        chosen, live = self.selected is not None, not self.station.training
        self.add_button.setEnabled(self.editable)
        self.change_button.setEnabled(self.editable and chosen)
        self.pin_button.setEnabled(self.editable and chosen and live)
        self.code_button.setEnabled(self.editable and live)

    def _edit(self, person: Person | None) -> None:
        dialog = PersonDialog(self, person)
        dialog.accepted.connect(lambda: self._saved(f"{dialog.name.text().strip()} is saved."))
        dialog.open()

    def _set_pin(self) -> None:
        if person := self.selected:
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


def _people_table() -> QTableWidget:
    table = QTableWidget(0, 3)
    table.setHorizontalHeaderLabels(["Name", "Role", "Standing"])
    table.setEditTriggers(QTableWidget.EditTrigger.NoEditTriggers)
    table.setSelectionBehavior(QTableWidget.SelectionBehavior.SelectRows)
    table.setSelectionMode(QTableWidget.SelectionMode.SingleSelection)
    table.setTabKeyNavigation(False)
    table.setShowGrid(False)
    table.setAlternatingRowColors(True)
    table.verticalHeader().hide()
    table.verticalHeader().setDefaultSectionSize(40)
    header = table.horizontalHeader()
    header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
    header.setHighlightSections(False)
    header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
    return table
