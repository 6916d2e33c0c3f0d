"""Dates and times as people write them."""

import re
import unicodedata
import warnings
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import lru_cache

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets.findings import Place, quoted
from dealer_assist.sheets.options import Unclear

When = datetime | date | time
"""A date alone is a gaming day. A datetime with no zone is the casino's own time."""

_ISO = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d.*|\d{8}T\d+Z?")
_CLOCK = re.compile(
    r"(?:^|(?<=[\s,t]))(\d{1,2})(?::|h|\.(?=\d\d$))(\d\d)(?::(\d\d)(?:[.,]\d+)?)?"
    r"\s*(?:([ap])\.?m\.?)?\s*(z|utc|gmt)?\s*(?:([+-])(\d\d?):?(\d\d)?)?(?=$|[\s,])"
)
_NUMERIC_DATE = re.compile(r"(\d{1,4})([-/. ]) ?(\d\d?)\2 ?(\d{1,4})\.?")
_AROUND_A_DATE = re.compile(r"^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? | ?[гrр]\.$")
_SERIAL = re.compile(r"(\d{5}|0(?=[.,]\d{3}))(?:[.,](\d+))?")
_SERIAL_ZERO = datetime.fromisoformat("1899-12-30")
_Readings = dict[str, When]


class Times:
    """Shown every time first, because 25/01/2026 in one row says what 01/02/2026 means."""

    def __init__(self, chosen_order: str | None) -> None:
        self._chosen = self._order = chosen_order
        self._orders_seen: set[str] = set()
        self._ambiguous: tuple[Place, str] | None = None

    def survey(self, text: str, place: Place) -> None:
        readings = _readings(text, None) if text and not self._chosen else {}
        if len(set(readings.values())) > 1:
            self._ambiguous = self._ambiguous or (place, text)
        elif len(readings) == 1:
            self._orders_seen.update(readings.keys() - {""})

    def conclude(self) -> Unclear | None:
        if len(self._orders_seen) == 1:
            [self._order] = self._orders_seen
        elif self._ambiguous:
            place, text = self._ambiguous
            readings = {order: f"{when:%d %B %Y}" for order, when in _readings(text, None).items()}
            return Unclear(
                f"{place}: {quoted(text)} could be either of two days.", "dates", readings
            )
        return None

    def read(self, text: str, date_text: str) -> When | None:
        """The `time` cell, completed by a `date` cell if the sheet has both."""
        when = self._read(text) if text else None
        if not date_text or isinstance(when, date):
            return when
        day = self._read(date_text)
        if not isinstance(day, date):
            raise Refusal("bad_time", f"{quoted(date_text)} is not a date.")
        return day if when is None else datetime.combine(day, when)

    def _read(self, text: str) -> When:
        readings = _readings(text, self._chosen)
        if not readings:
            order = f" in the order {self._chosen}" if self._chosen else ""
            raise Refusal(
                "bad_time",
                f"{quoted(text)} is not a date or time{order}. Write it like 2026-03-14 21:05.",
            )
        return readings.get(self._order or "", next(iter(readings.values())))


@lru_cache(maxsize=1024)
def _readings(text: str, chosen_order: str | None) -> _Readings:
    """By the order of day and month, or under "" if that does not arise."""
    try:
        readings = _parse(text, chosen_order) if len(text) < 80 else {}
    except (ValueError, ArithmeticError):
        return {}
    return {
        order: when
        for order, when in readings.items()
        if isinstance(when, time) or 1970 < when.year < 3000
    }


def _parse(text: str, chosen_order: str | None) -> _Readings:
    if _ISO.fullmatch(text):
        with suppress(ValueError):
            return {"": datetime.fromisoformat(text)}
    text = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if serial := _SERIAL.fullmatch(text):
        return {"": _from_serial(int(serial[1]), serial[2])}
    if text.isdigit() and len(text) in (10, 13):
        return {"": datetime.fromtimestamp(int(text[:10]), UTC)}
    found = _CLOCK.search(text)
    if not found:
        return dict(_dates(text, chosen_order))
    clock = _clock(found)
    rest = re.sub(r"(?<=\d)t$| at$", "", text[: found.start()].strip(" ,")) + text[found.end() :]
    if not rest:
        return {"": clock}
    days = _dates(rest.strip(" ,"), chosen_order)
    return {order: datetime.combine(day, clock) for order, day in days.items()}


def _from_serial(days: int, fraction: str | None) -> When:
    """A spreadsheet's own count of days, which shows when a cell loses its format."""
    moment = _SERIAL_ZERO + timedelta(days, round(float(f"0.{fraction or 0}") * 86_400))
    return moment.time() if not days else moment if fraction else moment.date()


def _clock(found: re.Match[str]) -> time:
    hour, minute, second, half, utc, sign, zone_hours, zone_minutes = found.groups()
    if half and not 1 <= int(hour) <= 12:
        raise ValueError(hour)
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    offset = timedelta(hours=int(zone_hours or 0), minutes=int(zone_minutes or 0))
    zone = timezone(-offset if sign == "-" else offset) if utc or sign else None
    return time(hours, int(minute), int(second or 0), tzinfo=zone)


def _dates(text: str, chosen_order: str | None) -> dict[str, date]:
    text = _AROUND_A_DATE.sub("", text)
    if text.isdigit() and len(text) == 8:
        return {"": date.fromisoformat(text)}
    found = _NUMERIC_DATE.fullmatch(text)
    if not found:
        return {"": _named_date(text)}
    first, separator, second, third = found.groups()
    if len(first) == 4:
        return {"": date(int(first), int(second), int(third))}
    days = {}
    # 26-03-14 is as likely a short ISO date as a day in 2014.
    year_first = ("ymd",) if separator == "-" and len(third) == 2 and int(first) >= 20 else ()
    for order in (chosen_order,) if chosen_order else ("dmy", "mdy", *year_first):
        parts = dict(zip(order, (first, second, third), strict=True))
        year = int(parts["y"]) + (2000 if len(parts["y"]) == 2 else 0)
        with suppress(ValueError):
            days[order] = date(year, int(parts["m"]), int(parts["d"]))
    # No country writes the month first with points.
    return {"dmy": days["dmy"]} if separator == "." and "dmy" in days else days


def _named_date(text: str) -> date:
    from dateutil import parser

    if not re.search(r"jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec", text):
        raise ValueError(text)
    # dateutil fills in what is missing, which two unlike defaults bring to light.
    with warnings.catch_warnings(action="ignore"):
        one, other = (
            parser.parse(text, default=datetime.fromisoformat(default), dayfirst=True)
            for default in ("2001-01-01", "2004-03-03")
        )
    if one != other or one.time() != time():
        raise ValueError(text)
    return one.date()
