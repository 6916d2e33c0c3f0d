"""The steps that begin a casino's live records. Nothing is written until the manager's step."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QVBoxLayout

from dealer_assist.data_folder import own_journals
from dealer_assist.game.basis import house_assumptions
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Settings
from dealer_assist.rule_files import house_rules
from dealer_assist.services import opening, pins
from dealer_assist.services.configure import checked_settings
from dealer_assist.services.permissions import Permission
from dealer_assist.services.rule_changes import AMOUNT_KEYS, CAP_KEYS
from dealer_assist.services.station import Credentials, Station
from dealer_assist.services.training import move_training_aside
from dealer_assist.services.typed_text import required
from dealer_assist.ui.forms.casino_fields import CasinoFields
from dealer_assist.ui.forms.edge_panel import EdgePanel, odds_differ
from dealer_assist.ui.forms.pin_forms import CODE_WARNING, RecoveryCodeView
from dealer_assist.ui.forms.rule_fields import RuleFields
from dealer_assist.ui.forms.set_up.step import MachineFields, Step
from dealer_assist.ui.forms.staff_page import StaffPage
from dealer_assist.ui.widgets.fields import Form, NewPin, Section, column, halves
from dealer_assist.ui.widgets.parts import label

# The house assumptions that the fields beside them answer.
_SETTABLE = ("Size of the Bet", "Ante when the player beats", "Maximum payout")


def new_casino_steps(folder: Path) -> list[Step]:
    casino, limits = CasinoStep(), LimitsStep()
    manager = ManagerStep(folder, casino, limits.fields)
    assumptions = AssumptionsStep(limits.fields)
    return [casino, limits, assumptions, manager, CodeStep(manager), StaffStep(folder, manager)]


class CasinoStep(Step):
    def __init__(self) -> None:
        super().__init__("The casino", "These appear on every report.")
        form = Form()
        self.fields, self.machine = CasinoFields(form), MachineFields(form)
        self._defaults = Settings("", opening.machine_time_zone())
        self.fields.show_settings(self._defaults)
        self.setLayout(form)
        self.setFocusProxy(self.fields.casino)

    def settings(self) -> Settings:
        return checked_settings(self.fields.applied_to(self._defaults))

    def leave(self) -> None:
        self.settings()
        self.machine.table_name()


class LimitsStep(Step):
    def __init__(self) -> None:
        super().__init__(
            "Money and limits",
            "The currency is fixed once a round is recorded. Limits can change at any time.",
        )
        self.fields = RuleFields(self)
        self.fields.show_rules(house_rules())
        table = Section("Table", self.fields.form("currency", "decimals", "chips", "boxes"))
        limits = Section("Limits", self.fields.form(*AMOUNT_KEYS))
        self.setLayout(halves(column(table, None), column(limits, None)))
        self.setFocusProxy(self.fields.edits["currency"])

    def leave(self) -> None:
        self.fields.rules()


class AssumptionsStep(Step):
    def __init__(self, fields: RuleFields) -> None:
        super().__init__(
            "House assumptions",
            "The house sheet is silent on these points. Check that they match your game.",
            "These are right",
        )
        self._fields = fields
        settable = fields.form("ante_on_win", "bet_multiple", "exchange_fees", *CAP_KEYS)
        warning = "Returning a winning Ante unpaid makes the game far dearer for the player."
        settable.insertRow(1, label(warning, "hint", wrap=True))
        fixed = QVBoxLayout()
        fixed.setSpacing(1)
        for question, answer in house_assumptions(house_rules()):
            if not question.startswith(_SETTABLE):
                fixed.addSpacing(4)
                fixed.addWidget(label(question, "hint", wrap=True))
                fixed.addWidget(label(answer, wrap=True))
        self.edge = EdgePanel(figures=False)
        ours = column(Section("Yours to set", settable), self.edge, None)
        self.edge.hide()
        fields.edited.connect(self._watch_edge)
        self.setLayout(halves(ours, Section("Built in", fixed)))
        self.setFocusProxy(fields.ante_on_win)

    def _watch_edge(self) -> None:
        with suppress(Refusal):
            typed = self._fields.rules()
            self.edge.setVisible(odds_differ(house_rules(), typed))
            self.edge.compare(house_rules(), typed)

    def leave(self) -> None:
        self._fields.rules()


class ManagerStep(Step):
    def __init__(self, folder: Path, casino: CasinoStep, rules: RuleFields) -> None:
        super().__init__(
            "The first manager",
            f"A manager adds the other staff. Live records will be kept in {folder}.",
            "Begin live records",
        )
        self._folder, self._casino, self._rules = folder, casino, rules
        self.name = QLineEdit()
        self.recovery_code = ""
        form = Form()
        form.add("Your name", self.name)
        self.pin = NewPin(form, "Your PIN")
        self.setLayout(form)
        self.setFocusProxy(self.name)

    @property
    def credentials(self) -> Credentials:
        return Credentials(required(self.name.text(), "your name"), self.pin.value())

    def leave(self) -> None:
        who, rules, settings = self.credentials, self._rules.rules(), self._casino.settings()
        pins.check_new_pin(who.pin)
        # The default threshold is in hundredths, which not every currency has.
        threshold = settings.notify_above * rules.currency.unit // 100
        settings = replace(settings, notify_above=threshold)
        answers = opening.SetUp(
            settings, rules, self._casino.machine.table_name(), who.person, who.pin
        )
        move_training_aside(self._folder)
        self.recovery_code = opening.set_up(self._folder, answers)


class CodeStep(Step):
    lost_on_closing = CODE_WARNING
    final = True

    def __init__(self, manager: ManagerStep) -> None:
        super().__init__("The recovery code", "The way back if the only manager forgets the PIN.")
        self._manager = manager
        self.view = RecoveryCodeView()
        self.fill_with(self.view)
        self.setFocusProxy(self.view)

    def arrive(self) -> None:
        self.view.code.setText(self._manager.recovery_code)

    def leave(self) -> None:
        self.view.check()


class StaffStep(Step):
    final = True

    def __init__(self, folder: Path, manager: ManagerStep) -> None:
        super().__init__(
            "The staff",
            "Add dealers and a supervisor, who each type their own PIN. You can add more later.",
            "Finish",
        )
        self._folder, self._manager = folder, manager
        self._station: Station | None = None

    def arrive(self) -> None:
        self._station = station = Station(own_journals(self._folder)[0])
        station.sign_in(self._manager.credentials, Permission.MANAGE)
        self.page = StaffPage(station)
        self.fill_with(self.page)

    def leave(self) -> None:
        if self._station:
            self._station.sign_out()

    def release(self) -> None:
        if self._station:
            self._station.close()
            self._station = None
