"""The casino's name and its time, as set-up and the settings page both ask for them."""

from dataclasses import replace

from PySide6.QtCore import Qt, QTime
from PySide6.QtWidgets import QCompleter, QTimeEdit

from dealer_assist.journal.events.house import Paper, Settings
from dealer_assist.services.configure import time_zone_meant, time_zones
from dealer_assist.text import _
from dealer_assist.ui.widgets.inputs import Choice, Form, TextField


class CasinoFields:
    def __init__(self, form: Form) -> None:
        self.casino = form.add(_("Casino"), TextField())
        self.time_zone = form.add(
            _("Time zone"), TextField(), _("Type a city, such as Riga, and choose from the list.")
        )
        self.day_starts = form.add(
            _("Gaming day starts"), QTimeEdit(), _("A round belongs to the day in which it began.")
        )
        self.paper = form.add(_("Paper"), Choice({paper: paper.value for paper in Paper}))
        self.day_starts.setDisplayFormat("HH:mm")
        self.time_zone.textEdited.connect(self._offer_zones)

    def show_settings(self, settings: Settings) -> None:
        self.casino.setText(settings.casino)
        self.time_zone.setText(settings.time_zone)
        self.day_starts.setTime(QTime(*divmod(settings.day_starts_minute, 60)))
        self.paper.choose(settings.paper)

    def applied_to(self, settings: Settings) -> Settings:
        starts, zone = self.day_starts.time(), self.time_zone.text().strip()
        return replace(
            settings,
            casino=self.casino.text().strip(),
            time_zone=zone if zone == settings.time_zone else time_zone_meant(zone),
            day_starts_minute=starts.hour() * 60 + starts.minute(),
            paper=self.paper.chosen,
        )

    def _offer_zones(self) -> None:
        # Listing the zones reads hundreds of files, so it waits until someone types.
        if self.time_zone.completer() is None:
            completer = QCompleter(time_zones(), self.time_zone)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            self.time_zone.setCompleter(completer)
