"""The casino's name and its time, as set-up and the settings page both ask for them."""

from dataclasses import replace
from functools import cache
from zoneinfo import available_timezones

from PySide6.QtCore import Qt, QTime
from PySide6.QtWidgets import QCompleter, QLineEdit, QTimeEdit

from dealer_assist.journal.events.house import Paper, Settings
from dealer_assist.ui.widgets.fields import Choice, Form


class CasinoFields:
    def __init__(self, form: Form) -> None:
        self.casino, self.time_zone, self.day_starts = QLineEdit(), QLineEdit(), QTimeEdit()
        self.day_starts.setDisplayFormat("HH:mm")
        self.paper = Choice({paper: paper.value for paper in Paper})
        self.time_zone.textEdited.connect(self._offer_zones)
        form.add("Casino", self.casino)
        form.add(
            "Time zone", self.time_zone, "Type a city, such as Riga, and choose from the list."
        )
        form.add(
            "Gaming day starts", self.day_starts, "A round belongs to the day in which it began."
        )
        form.add("Paper", self.paper)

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
            time_zone=zone if zone == settings.time_zone else _zone_meant(zone),
            day_starts_minute=starts.hour() * 60 + starts.minute(),
            paper=Paper(self.paper.chosen),
        )

    def _offer_zones(self) -> None:
        # Listing the zones reads hundreds of files, so it waits until someone types.
        if self.time_zone.completer() is None:
            completer = QCompleter(_zones(), self.time_zone)
            completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
            completer.setFilterMode(Qt.MatchFlag.MatchContains)
            self.time_zone.setCompleter(completer)


@cache
def _zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def _zone_meant(typed: str) -> str:
    """Any letter case, or a city that only one zone is named for."""
    wanted = typed.casefold().replace(" ", "_")
    exact = [zone for zone in _zones() if zone.casefold() == wanted]
    found = exact or [zone for zone in _zones() if zone.casefold().endswith(f"/{wanted}")]
    return found[0] if len(found) == 1 else typed
