"""Choosing when a hand was played, by the casino's clocks."""

from datetime import datetime, tzinfo

from PySide6.QtCore import QDate, QDateTime, QSignalBlocker, QTime, QTimeZone, Signal
from PySide6.QtWidgets import QDateTimeEdit, QWidget

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import HOUR_MS, MINUTE_MS
from dealer_assist.queries.rounds import last_play_ms
from dealer_assist.queries.search.filters import TimeRange
from dealer_assist.text import _, ngettext, pgettext
from dealer_assist.text.dates import recent_moment_text
from dealer_assist.ui.desk.desk import Desk
from dealer_assist.ui.desk.find.toggle_row import ToggleRow
from dealer_assist.ui.widgets.labels import ElidedLabel, Label
from dealer_assist.ui.widgets.layout import lay_out, row

ANY_TIME, RANGE = "any", "range"


class WallClockField(QDateTimeEdit):
    """A day and a time to the minute, as a clock on the wall shows them."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        # In this machine's own zone, Qt would refuse the hour that its clocks skip.
        self.setTimeZone(QTimeZone.utc())
        # Not translated: year first, as in every field for a day.
        self.setDisplayFormat("yyyy-MM-dd HH:mm")
        self.setCalendarPopup(True)

    def moment(self, zone: tzinfo) -> datetime:
        day, time = self.date(), self.time()
        return datetime(day.year(), day.month(), day.day(), time.hour(), time.minute(), tzinfo=zone)

    def set_moment(self, moment: datetime) -> None:
        day, time = QDate(moment.year, moment.month, moment.day), QTime(moment.hour, moment.minute)
        self.setDateTime(QDateTime(day, time, QTimeZone.utc()))


class TimePicker(QWidget):
    changed = Signal()

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk = desk
        self._since_ms = 0
        recent: dict[int | str, tuple[str, str]] = {
            minutes: (
                _("Last {minutes} min").format(minutes=minutes),
                ngettext("Last {n} minute", "Last {n} minutes", minutes).format(n=minutes),
            )
            for minutes in (10, 30, 60)
        }
        self.toggles = ToggleRow(
            {
                ANY_TIME: (pgettext("time", "Any"), _("Any time")),
                **recent,
                RANGE: (pgettext("time", "Range"), _("Time range")),
            }
        )
        self.first, self.last = WallClockField(_("From time")), WallClockField(_("To time"))
        self.since, self._zone = ElidedLabel(role="muted"), ElidedLabel(role="muted")
        self._range = row(self.first, Label("–"), self.last, (self._zone, 1))
        lay_out(self, row(self.toggles, (self.since, 1)), self._range, gap=6)
        self.toggles.changed.connect(self._toggled)
        for field in (self.first, self.last):
            field.dateTimeChanged.connect(self.changed)
        self.reset()

    def reset(self) -> None:
        self.toggles.reset()
        self._toggled()

    @property
    def value(self) -> TimeRange | None:
        if self.toggles.value != RANGE:
            return None if self.toggles.value == ANY_TIME else TimeRange(self._since_ms)
        zone = self._desk.records.house.calendar.zone
        first, last = self.first.moment(zone), self.last.moment(zone)
        if first > last:
            raise Refusal("bad_time", _("The time range ends before it begins."))
        return TimeRange.between(first, last)

    def _toggled(self) -> None:
        """The minutes count from the click, so that a hand does not slip off the list."""
        records, choice = self._desk.records, self.toggles.value
        calendar, now_ms = records.house.calendar, self._desk.station.clock()
        last_ms = last_play_ms(records) if records.training and choice != ANY_TIME else None
        # In last week's demo, the last 30 minutes would never hold anything.
        if last_ms and now_ms - last_ms > HOUR_MS:
            now_ms = last_ms
        self.since.say("")
        if isinstance(choice, int):
            self._since_ms = now_ms - choice * MINUTE_MS
            since = recent_moment_text(calendar.local(self._since_ms))
            self.since.say(_("Since {time}").format(time=since))
        elif choice == RANGE and self._range.isHidden():
            self._zone.say(_("Casino time ({zone})").format(zone=calendar.zone.key))
            with QSignalBlocker(self):
                self.first.set_moment(calendar.local(now_ms - HOUR_MS))
                self.last.set_moment(calendar.local(now_ms))
        self._range.setVisible(choice == RANGE)
        self.changed.emit()
