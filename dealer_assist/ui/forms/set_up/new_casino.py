"""The steps that begin a casino's live records. Nothing is written until the manager's step."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from dealer_assist.data_folder import own_journals
from dealer_assist.game.basis import house_assumptions
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Settings, TerminalSaved
from dealer_assist.rule_files import house_rules
from dealer_assist.services import opening, pins
from dealer_assist.services.configure import checked_settings, in_currency
from dealer_assist.services.permissions import Permission
from dealer_assist.services.rule_changes import RuleGroup
from dealer_assist.services.station import Credentials, Station
from dealer_assist.services.training import move_training_aside
from dealer_assist.services.typed_text import required
from dealer_assist.text import _
from dealer_assist.ui.forms.casino_fields import CasinoFields
from dealer_assist.ui.forms.edge_panel import EdgePanel, odds_differ
from dealer_assist.ui.forms.pin_forms import NewPin, RecoveryCodeView, code_warning
from dealer_assist.ui.forms.rule_fields import RuleFields
from dealer_assist.ui.forms.set_up.step import (
    MachineFields,
    SetUpStep,
    backup_field,
    existing_folder,
)
from dealer_assist.ui.forms.staff_page import StaffPage
from dealer_assist.ui.widgets.inputs import Form, PathField, TextField
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, Columns, Panel, column, grid, lay_out


def new_casino_steps(folder: Path) -> list[SetUpStep]:
    casino, limits = CasinoStep(), LimitsStep()
    folders = FoldersStep()
    manager = ManagerStep(folder, casino, limits.fields, folders)
    assumptions = AssumptionsStep(limits.fields)
    rules = [limits, PayTablesStep(limits.fields), assumptions]
    return [casino, *rules, folders, manager, CodeStep(manager), StaffStep(folder, manager)]


class CasinoStep(SetUpStep):
    def __init__(self) -> None:
        super().__init__(_("The casino"), _("These appear on every report."))
        form = Form()
        self.fields, self.machine = CasinoFields(form), MachineFields(form)
        self._defaults = Settings("", opening.machine_time_zone())
        self.fields.show_settings(self._defaults)
        lay_out(self, form, STRETCH)
        self.setFocusProxy(self.fields.casino)

    def settings(self) -> Settings:
        return checked_settings(self.fields.applied_to(self._defaults))

    def leave(self) -> None:
        self.settings()
        self.machine.table_name()


class LimitsStep(SetUpStep):
    def __init__(self) -> None:
        super().__init__(
            _("Money and limits"),
            _("The currency is fixed once a round is recorded. Limits can change at any time."),
        )
        self.fields = RuleFields(self, house_rules())
        table = Panel(self.fields.form("currency", "decimals", "chips", "boxes"), title=_("Table"))
        limits = Panel(self.fields.form(RuleGroup.LIMITS), title=_("Limits"))
        lay_out(self, Columns((column(table, STRETCH), 1), (column(limits, STRETCH), 1)), STRETCH)
        self.setFocusProxy(self.fields.edits["currency"])

    def leave(self) -> None:
        self.fields.rules()


class PayTablesStep(SetUpStep):
    def __init__(self, fields: RuleFields) -> None:
        super().__init__(
            _("Rules and pay tables"),
            _("Choose the nearest rule set. Then check its odds against the sign on your table."),
            _("These are right"),
        )
        self._fields, self.edge = fields, EdgePanel(figures=False)
        tables = column(
            Panel(fields.pay_tables(), title=_("Pay tables, to one")),
            fields.jackpot_panel(),
            STRETCH,
        )
        side = column(Panel(fields.ready_form()), self.edge, STRETCH)
        lay_out(self, Columns((side, 1), (tables, 1)), STRETCH)
        self.edge.hide()
        fields.edited.connect(partial(_warn_of_edge, self.edge, fields))
        self.setFocusProxy(fields.ready)

    def leave(self) -> None:
        self._fields.rules()


def _warn_of_edge(edge: EdgePanel, fields: RuleFields) -> None:
    with suppress(Refusal):
        typed = fields.rules()
        edge.setVisible(odds_differ(house_rules(), typed))
        edge.compare(house_rules(), typed)


class AssumptionsStep(SetUpStep):
    def __init__(self, fields: RuleFields) -> None:
        super().__init__(
            _("House rules"),
            _("The house sheet is silent on these points. Check that they match your game."),
            _("These are right"),
        )
        self._fields, self.edge = fields, EdgePanel(figures=False)
        warning = _("Returning a winning Ante unpaid makes the game far dearer for the player.")
        settable = Panel(
            fields.form(RuleGroup.PLAY, "open_boxes", "blind_boxes"),
            Label(warning, "hint", wrap=True),
            title=_("Yours to set"),
        )
        self._lines = [
            (Label(question, "hint", wrap=True), Label(answer, wrap=True))
            for question, answer in house_assumptions(house_rules())
        ]
        assumptions = grid(self._lines, [2, 3], gaps=(14, 8))
        sign = Panel(assumptions, STRETCH, title=_("As the table sign will state them"))
        lay_out(self, Columns((column(settable, self.edge, STRETCH), 1), (sign, 1)), STRETCH)
        self.edge.hide()
        fields.edited.connect(self._follow_fields)
        self.setFocusProxy(fields.choices["ante_on_win"])

    def _follow_fields(self) -> None:
        with suppress(Refusal):
            typed = self._fields.rules()
            for line, assumption in zip(self._lines, house_assumptions(typed), strict=True):
                line[1].say(assumption[1])
        _warn_of_edge(self.edge, self._fields)

    def leave(self) -> None:
        self._fields.rules()


class FoldersStep(SetUpStep):
    def __init__(self) -> None:
        intro = _("Either may stay empty for now. You can change both later, under Settings.")
        super().__init__(_("Sharing and backups"), intro)
        form, share = Form(), _("Share folder")
        why = _("A network folder or USB stick. Other tables and desks join the floor through it.")
        self.share = form.add(share, PathField(share), why)
        self.backup = backup_field(form)
        lay_out(self, form, STRETCH)
        self.setFocusProxy(self.share)

    def terminal(self) -> TerminalSaved:
        share, backup = existing_folder(self.share), existing_folder(self.backup)
        return TerminalSaved(share_folder=share, backup_folder=backup)

    def leave(self) -> None:
        self.terminal()


class ManagerStep(SetUpStep):
    def __init__(
        self, folder: Path, casino: CasinoStep, rules: RuleFields, folders: FoldersStep
    ) -> None:
        super().__init__(
            _("The first manager"),
            _("A manager adds the other staff. Live records will be kept in {folder}.").format(
                folder=folder
            ),
            _("Begin live records"),
        )
        self._folder, self._casino, self._rules, self._folders = folder, casino, rules, folders
        self.recovery_code, form = "", Form()
        self.name = form.add(_("Your name"), TextField())
        self.pin = NewPin(form, _("Your PIN"))
        lay_out(self, form, STRETCH)
        self.setFocusProxy(self.name)

    @property
    def credentials(self) -> Credentials:
        return Credentials(required(self.name.text(), _("Enter your name.")), self.pin.value())

    def leave(self) -> None:
        who, rules, settings = self.credentials, self._rules.rules(), self._casino.settings()
        pins.check_new_pin(who.pin)
        settings = in_currency(settings, house_rules().currency, rules.currency)
        table, terminal = self._casino.machine.table_name(), self._folders.terminal()
        answers = opening.SetUp(settings, rules, table, who.person, who.pin, terminal)
        move_training_aside(self._folder)
        self.recovery_code = opening.set_up(self._folder, answers)


class CodeStep(SetUpStep):
    final = True

    def __init__(self, manager: ManagerStep) -> None:
        super().__init__(
            _("The recovery code"), _("The way back if the only manager forgets the PIN.")
        )
        self._manager, self.lost_on_closing = manager, code_warning()
        self.view = RecoveryCodeView()
        lay_out(self, self.view)
        self.setFocusProxy(self.view)

    def arrive(self) -> None:
        self.view.code.say(self._manager.recovery_code)

    def leave(self) -> None:
        self.view.check()


class StaffStep(SetUpStep):
    final = True

    def __init__(self, folder: Path, manager: ManagerStep) -> None:
        super().__init__(
            _("The staff"),
            _("Add dealers and a supervisor, who each type their own PIN. You can add more later."),
            _("Finish"),
        )
        self._folder, self._manager = folder, manager
        self._station: Station | None = None

    def arrive(self) -> None:
        self._station = station = Station(own_journals(self._folder)[0])
        station.sign_in(self._manager.credentials, Permission.MANAGE)
        self.page = StaffPage(station)
        lay_out(self, self.page)

    def leave(self) -> None:
        self.page.station.sign_out()

    def release(self) -> None:
        if self._station:
            self._station.close()
            self._station = None
