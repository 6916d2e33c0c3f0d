"""The casino's own time: its zone, and its gaming days."""

import time
from collections.abc import Callable
from datetime import date, datetime, timedelta
from datetime import time as time_of_day
from zoneinfo import ZoneInfo

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Settings
from dealer_assist.text import _

MINUTE_MS = 60_000
HOUR_MS = 60 * MINUTE_MS
DAY_MS = 24 * HOUR_MS

Clock = Callable[[], int]
"""Gives milliseconds since 1970."""


def system_clock() -> int:
    return time.time_ns() // 1_000_000


class Calendar:
    def __init__(self, settings: Settings) -> None:
        try:
            self.zone = ZoneInfo(settings.time_zone)
        except (LookupError, ValueError, OSError) as error:
            raise Refusal(
                "bad_time_zone",
                _("{zone} is not a time zone. Use a name such as Europe/Riga.").format(
                    zone=f"{settings.time_zone!r}"
                ),
            ) from error
        if not 0 <= settings.day_starts_minute < 24 * 60:
            raise Refusal("bad_cut_off", _("The gaming day must start between 00:00 and 23:59."))
        self.cut_off = time_of_day(*divmod(settings.day_starts_minute, 60))

    def local(self, at_ms: int) -> datetime:
        return datetime.fromtimestamp(at_ms / 1000, self.zone)

    def moment(self, at_ms: int) -> tuple[int, int]:
        offset = self.local(at_ms).utcoffset() or timedelta()
        return at_ms, offset // timedelta(minutes=1)

    def day_begins_ms(self, day: date) -> int:
        """When clocks go back and the cut-off comes twice, the day begins at the first."""
        return int(datetime.combine(day, self.cut_off, self.zone).timestamp()) * 1000

    def gaming_day(self, at_ms: int) -> date:
        day = self.local(at_ms).date()
        return day if at_ms >= self.day_begins_ms(day) else day - timedelta(days=1)
