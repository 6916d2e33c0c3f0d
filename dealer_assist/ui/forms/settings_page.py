"""The settings of the whole house, and of this machine alone."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from dealer_assist.data_folder import TABLE_JOURNAL
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import JournalKind, Settings, TerminalSaved
from dealer_assist.services import configure
from dealer_assist.services.station import Credentials, Station
from dealer_assist.ui.forms.casino_fields import CasinoFields
from dealer_assist.ui.forms.page import HousePage
from dealer_assist.ui.forms.rule_fields import typed_amount
from dealer_assist.ui.launch import launch
from dealer_assist.ui.preferences import choose_palette
from dealer_assist.ui.widgets.fields import (
    Choice,
    Form,
    PathField,
    Section,
    column,
    halves,
    named,
    row,
    scrolling,
    whole_number,
)
from dealer_assist.ui.widgets.parts import button, label
from dealer_assist.ui.widgets.theme import DARK, LIGHT, palette, use_extra_font

_CARD_TIMES = {"showdown": "At showdown", "as_dealt": "As dealt, five per box"}


class SettingsPage(HousePage):
    def __init__(self, station: Station, who: Credentials | None = None) -> None:
        super().__init__(station, who)
        self._guarded = [self._house_section(), self._regulator_section(), self._machine_section()]
        house, regulator, machine = self._guarded
        body = QWidget()
        windows = self._window_section()
        body.setLayout(halves(column(house, regulator, None), column(machine, windows, None)))
        self.save_button = button("Save settings", self.save, "primary")
        self._revert_button = button("Discard changes", self.revert)
        layout = QVBoxLayout(self)
        layout.addWidget(scrolling(body), 1)
        layout.addWidget(row(self.status, self._revert_button, self.save_button))
        self.revert()
        self.refresh()

    @property
    def unsaved(self) -> bool:
        try:
            return self._typed() != self._shown[:2]
        except Refusal:
            return True

    def refresh(self) -> None:
        if self._should_revert(outdated=self._shown != self._in_force()):
            self.revert()
        self.theme.choose(palette().name)
        for widget in (*self._guarded, self.save_button, self._revert_button):
            widget.setEnabled(self.editable)

    def revert(self) -> None:
        self._shown = settings, terminal, currency = self._in_force()
        self.casino.show_settings(settings)
        self.notify_above.setText(typed_amount(currency, settings.notify_above))
        self._currency.setText(currency.code)
        self.notify_after.setText(str(settings.notify_after_days))
        self.cards.choose("as_dealt" if terminal.as_dealt else "showdown")
        self.share.edit.setText(terminal.share_folder)
        self.backup.edit.setText(terminal.backup_folder)
        self.extra_font.edit.setText(terminal.extra_font)
        self.status.say("")

    def save(self) -> None:
        news = "Saved. It applies from the next round." if self.unsaved else "Nothing has changed."
        self.status.attempt(self._save, news)

    def _save(self) -> None:
        settings, terminal = self._typed()
        # Both are checked first, so that a mistake in either saves neither.
        configure.checked_settings(settings)
        configure.check_terminal(terminal, self.station.terminal)
        if settings != self._shown[0]:
            configure.save_settings(self.station, settings, self.who)
        if terminal != self._shown[1]:
            configure.save_terminal(self.station, terminal, self.who)
            use_extra_font(terminal.extra_font)
        self.revert()

    def _in_force(self) -> tuple[Settings, TerminalSaved, Currency]:
        house = self.station.house
        return house.settings, self.station.terminal, house.rules.currency

    def _typed(self) -> tuple[Settings, TerminalSaved]:
        settings, terminal, currency = self._shown
        return replace(
            self.casino.applied_to(settings),
            notify_above=named("Disputes above", currency.parse, self.notify_above.text()),
            notify_after_days=named("Disputes open for", whole_number, self.notify_after.text()),
        ), replace(
            terminal,
            as_dealt=self.cards.chosen == "as_dealt",
            share_folder=self.share.value(),
            backup_folder=self.backup.value(),
            extra_font=self.extra_font.value(),
        )

    def _house_section(self) -> Section:
        form = Form()
        self.casino = CasinoFields(form)
        return Section("The house: every table and desk", form)

    def _regulator_section(self) -> Section:
        form = Form()
        self.notify_above, self.notify_after, self._currency = QLineEdit(), QLineEdit(), label()
        form.add("Disputes above", row(self.notify_above, self._currency))
        form.add("Disputes open for", row(self.notify_after, label("days")))
        return Section("Remind the manager to notify the regulator", form)

    def _machine_section(self) -> Section:
        form = Form()
        self.cards = Choice(_CARD_TIMES)
        self.share, self.backup = PathField("Share folder"), PathField("Backup folder")
        self.extra_font = PathField("Extra font", "TrueType fonts (*.ttf *.ttc)")
        form.add("Cards are entered", self.cards, "As dealt suits face-up play and training.")
        form.add("Share folder", self.share, "A network folder or USB stick that links the floor.")
        form.add("Backup folder", self.backup, "Written at each shift close. Use another disk.")
        form.add("Extra font", self.extra_font, "For names in Chinese, Thai or other scripts.")
        return Section("This machine", form)

    def _window_section(self) -> Section:
        form, station = Form(), self.station
        self.theme = Choice({DARK.name: "Dark", LIGHT.name: "Light"})
        self.theme.activated.connect(
            lambda: choose_palette(station.folder, DARK if self.theme.chosen == "dark" else LIGHT)
        )
        data = QLineEdit(str(station.folder.resolve()), readOnly=True)
        windows = {}
        if station.journal.identity.kind is JournalKind.TABLE:
            windows["The desk"] = partial(launch, "desk", station.folder)
        elif (station.folder / TABLE_JOURNAL).exists():
            windows["The table"] = partial(launch, "table", station.folder)
        if not station.training:
            windows["Training table"] = partial(launch, "table", station.folder, training=True)
        buttons = [
            button(name, partial(self.status.attempt, action, f"{name} is opening…"))
            for name, action in windows.items()
        ]
        form.add("Theme", self.theme)
        form.add("Data folder", data)
        if buttons:
            form.add("Open", row(*buttons, None))
        return Section("Windows", form)
