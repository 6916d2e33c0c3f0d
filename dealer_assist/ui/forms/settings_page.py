"""The settings of the whole house, and of this machine alone."""

from dataclasses import replace
from functools import partial

from dealer_assist.data_folder import TABLE_JOURNAL
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.journal.events.house import Settings, TerminalSaved
from dealer_assist.services import configure
from dealer_assist.services.station import Credentials, Station
from dealer_assist.services.typed_text import read_field, typed_amount, whole_number
from dealer_assist.text import _, pgettext
from dealer_assist.ui.forms.casino_fields import CasinoFields
from dealer_assist.ui.forms.chip_colours import ChipColourFields
from dealer_assist.ui.forms.letterhead import LetterheadPanel, SignerPanel
from dealer_assist.ui.forms.page import HousePage
from dealer_assist.ui.launch import launch
from dealer_assist.ui.preferences import choose_palette, keep_machine_language
from dealer_assist.ui.widgets.buttons import button
from dealer_assist.ui.widgets.inputs import (
    Choice,
    Form,
    LanguageChoice,
    PathField,
    TextField,
    file_kinds,
)
from dealer_assist.ui.widgets.labels import Label
from dealer_assist.ui.widgets.layout import STRETCH, Columns, Panel, column, lay_out, row, scrolling
from dealer_assist.ui.widgets.theme import DARK, LIGHT, palette, use_extra_font


class SettingsPage(HousePage):
    def __init__(self, station: Station, who: Credentials | None = None) -> None:
        super().__init__(station, who)
        house, regulator, machine = self._house(), self._regulator(), self._machine()
        showdown, chips, gaps = self._showdown(), self._chips(), self._gaps()
        self.letterhead, self.signer = LetterheadPanel(self), SignerPanel(self)
        players = self._players()
        left = column(house, showdown, gaps, players, regulator, self.letterhead, STRETCH)
        right = column(machine, self.signer, chips, self._windows(), STRETCH)
        self.save_button = button(_("Save settings"), self.save, "primary")
        discard = button(_("Discard changes"), self.revert)
        panels = (house, showdown, chips, players, regulator, machine, self.letterhead)
        self._guarded = (
            *panels,
            gaps,
            self.language,
            self.signer.changes,
            discard,
            self.save_button,
        )
        lay_out(
            self,
            (scrolling(Columns((left, 1), (right, 1))), 1),
            row((self.status, 1), discard, self.save_button),
        )
        for choice in self.findChildren(Choice):
            choice.fit_options()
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
        self.theme.choose(palette())
        for widget in self._guarded:
            widget.setEnabled(self.editable)

    def revert(self) -> None:
        self._shown = settings, terminal, rules = self._in_force()
        currency = rules.currency
        self.casino.show_settings(settings)
        self.letterhead.show_settings(settings)
        self.notify_above.setText(typed_amount(settings.notify_above, currency))
        self._currency.setText(currency.code)
        self.gap_above.setText(typed_amount(settings.gap_above, currency))
        self._gap_currency.setText(currency.code)
        threshold = settings.player_threshold
        self.player_threshold.setText(typed_amount(threshold, currency) if threshold else "")
        self._player_currency.setText(currency.code)
        self.notify_after.setText(str(settings.notify_after_days))
        self.from_lowest.choose(settings.showdown_from_lowest)
        self.lost_alone.choose(settings.lost_without_supervisor)
        self.chip_colours.show_colours(rules, settings.chip_colours)
        self.as_dealt.choose(terminal.as_dealt)
        self.sounds.choose(terminal.sounds)
        self.share.edit.setText(terminal.share_folder)
        self.server.setText(terminal.server)
        self.backup.edit.setText(terminal.backup_folder)
        self.extra_font.edit.setText(terminal.extra_font)
        self.status.say("")

    def save(self) -> None:
        news = (
            _("Saved. It applies from the next round.")
            if self.unsaved
            else _("Nothing has changed.")
        )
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

    def _in_force(self) -> tuple[Settings, TerminalSaved, Rules]:
        house = self.station.house
        return house.settings, self.station.terminal, house.rules

    def _typed(self) -> tuple[Settings, TerminalSaved]:
        settings, terminal, rules = self._shown
        return replace(
            self.letterhead.applied_to(self.casino.applied_to(settings)),
            notify_above=read_field(
                _("Disputes above"), rules.currency.parse, self.notify_above.text()
            ),
            notify_after_days=read_field(
                _("Days a dispute is open"), whole_number, self.notify_after.text()
            ),
            gap_above=read_field(_("A gap above"), rules.currency.parse, self.gap_above.text()),
            player_threshold=read_field(
                _("A win or loss above"),
                rules.currency.parse,
                self.player_threshold.text().strip() or "0",
            ),
            showdown_from_lowest=self.from_lowest.chosen,
            lost_without_supervisor=self.lost_alone.chosen,
            chip_colours=self.chip_colours.chosen,
        ), replace(
            terminal,
            as_dealt=self.as_dealt.chosen,
            sounds=self.sounds.chosen,
            share_folder=self.share.path,
            server=self.server.text().strip(),
            backup_folder=self.backup.path,
            extra_font=self.extra_font.path,
        )

    def _house(self) -> Panel:
        form = Form()
        self.casino = CasinoFields(form)
        return Panel(form, title=_("The house: every table and desk"))

    def _showdown(self) -> Panel:
        form = Form()
        ways = {False: _("From the highest box down"), True: _("From box 1 up")}
        self.from_lowest = form.add(_("Hands are opened"), Choice(ways))
        who = {False: _("Needs a supervisor"), True: _("The dealer alone, in one tap")}
        cost = _(
            "This records a losing hand without its cards. One tap is quicker, but nobody can "
            "show afterwards that the hand lost, and game protection has fewer cards to check."
        )
        self.lost_alone = form.add(_("Lost, cards not recorded"), Choice(who), cost)
        return Panel(form, title=_("The showdown: every table"))

    def _chips(self) -> Panel:
        self.chip_colours = ChipColourFields()
        hint = Label(
            _("Choose a chip to give it the colour that it has in your float."), "hint", wrap=True
        )
        return Panel(self.chip_colours, hint, title=_("Chip colours: every table"))

    def _gaps(self) -> Panel:
        form = Form()
        self.gap_above, self._gap_currency = TextField(), Label()
        hint = _("A shift whose chips differ from its logged play by more waits for a manager.")
        form.add(_("A gap above"), row(self.gap_above, self._gap_currency), hint)
        return Panel(form, title=_("Chip counts: every table"))

    def _players(self) -> Panel:
        form = Form()
        self.player_threshold, self._player_currency = TextField(), Label()
        hint = _("Passing it in one gaming day needs attention at the desk. Empty means never.")
        form.add(_("A win or loss above"), row(self.player_threshold, self._player_currency), hint)
        return Panel(form, title=_("A player's day: over all tables"))

    def _regulator(self) -> Panel:
        form = Form()
        self.notify_above, self.notify_after, self._currency = TextField(), TextField(), Label()
        form.add(_("Disputes above"), row(self.notify_above, self._currency))
        form.add(_("Days a dispute is open"), self.notify_after)
        return Panel(form, title=_("Remind the manager to notify the regulator"))

    def _machine(self) -> Panel:
        form = Form()
        self.as_dealt = Choice({False: _("At showdown"), True: _("As dealt, five per box")})
        self.share, self.backup = PathField(_("Share folder")), PathField(_("Backup folder"))
        fonts = file_kinds(_("TrueType fonts"), "ttf", "ttc")
        self.extra_font = PathField(_("Extra font"), fonts)
        form.add(
            _("Cards are entered"), self.as_dealt, _("As dealt suits face-up play and training.")
        )
        self.sounds = form.add(
            _("Sounds"),
            Choice({True: _("On"), False: _("Off")}),
            _("The table sounds a card taken, a card refused and a result."),
        )
        form.add(
            _("Share folder"), self.share, _("A network folder or USB stick that links the floor.")
        )
        self.server = form.add(
            _("Floor server"),
            TextField(),
            _("A postgresql:// address, used in place of the folder. Its login is kept hidden."),
        )
        form.add(
            _("Backup folder"), self.backup, _("Written at each shift close. Use another disk.")
        )
        form.add(
            _("Extra font"), self.extra_font, _("For names in Chinese, Thai or other scripts.")
        )
        return Panel(form, title=_("This machine"))

    def _windows(self) -> Panel:
        form, station, folder = Form(), self.station, self.station.folder
        self.theme = form.add(_("Theme"), Choice({DARK: _("Dark"), LIGHT: _("Light")}))
        self.theme.activated.connect(lambda: choose_palette(folder, self.theme.chosen))
        hint = _("For signing in, and for whoever has not chosen their own.")
        self.language = form.add(_("Language"), LanguageChoice(station.machine_language), hint)
        self.language.activated.connect(self._change_language)
        form.add(_("Data folder"), TextField(str(folder.resolve()))).setReadOnly(True)
        windows = {}
        if station.journal.is_table:
            windows[_("The desk")] = partial(launch, "desk", folder)
        elif (folder / TABLE_JOURNAL).exists():
            windows[_("The table")] = partial(launch, "table", folder)
        if not station.training:
            windows[_("Training table")] = partial(launch, "table", folder, training=True)
        buttons = [
            button(name, partial(self.status.attempt, action, _("The window is opening…")))
            for name, action in windows.items()
        ]
        if buttons:
            form.add(pgettext("verb", "Open"), row(*buttons, STRETCH))
        return Panel(form, title=_("Windows"))

    def _change_language(self) -> None:
        self.station.machine_language = self.language.chosen
        keep_machine_language(self.station.folder, self.language.chosen)
