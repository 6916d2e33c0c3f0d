"""Dates and times as people write them."""

import re
import unicodedata
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import cache, lru_cache
from itertools import product

from babel import Locale
from dateutil.parser import parse

from dealer_assist.game.refusal import Refusal
from dealer_assist.sheets.files.cells import NumberCell
from dealer_assist.sheets.findings import Place, quoted
from dealer_assist.sheets.options import Unclear
from dealer_assist.sheets.values.convention import Convention
from dealer_assist.sheets.values.words import is_nothing, with_words
from dealer_assist.text import _
from dealer_assist.text.dates import long_day_text
from dealer_assist.text.language import languages

When = datetime | date | time
"""A date alone is a gaming day. A datetime with no zone is the casino's own time."""

_ISO = re.compile(r"\d{4}-\d\d-\d\d[ T]\d\d:\d\d.*|\d{8}T\d+Z?")
_SERIAL = re.compile(r"(\d{5}|0(?=[.,]\d{3}))(?:[.,](\d+))?")
_SERIAL_ZERO = datetime.fromisoformat("1899-12-30")
# dateutil makes something of any number, so it is given the clock and the date apart.
_CLOCK = re.compile(
    r"(?<![^ ,T])(\d\d?)(?:[:H]|\.(?=\d\d(?: ?[AP]M)?$))(\d\d(?::\d\d)?)(?:(?<=:\d\d)[.,]\d+)?"
    r" ?(?:([AP])\.? ?M\.?)? ?(Z|UTC|GMT)? ?([+-](?:[01]?\d)(?::?\d\d)?)?(?![^ ,])"
)
_AFTER_A_CLOCK = r"(?<=\d[:.]\d\d) ?(UHR|UUR|<HOURS>)\.?$"
HOUR_24 = re.compile(r"(?i)(?<![^ ,T])24[:H]\d\d")
_AROUND_A_DATE = (
    r"^(DATA|DATUM|FECHA|<DATE>) ?:? ?|"
    r"^(MON|TUE|WED|THU|FRI|SAT|SUN)[A-Z]*\.?,? |((?<=\d) ?<YEAR>\.?| ?[RР]\.)?((?<=\d)T| AT)?$"
)
_NUMERIC_DATE = re.compile(r"(\d{1,4})([-/. ]) ?(\d\d?)\2 ?(\d{1,4})\.?")
_MONTH = re.compile("JAN|FEB|MAR|APR|MAY|JU[NL]|AUG|SEP|OCT|NOV|DEC")


class TimeReader:
    """`survey` every time before the first `read`."""

    def __init__(self, chosen_order: str | None) -> None:
        self._orders = Convention(chosen_order)
        self._days_timed: set[date | None] = set()
        """The date of each time of day in the sheet, or None for one with no date."""

    def survey(self, text: str, place: Place) -> None:
        if not text:
            return
        readings = _readings(text, self._orders.chosen)
        if "" not in readings:
            self._orders.learn(readings, place, text)
        for when in readings.values():
            if type(when) is not date:
                self._days_timed.add(when.date() if isinstance(when, datetime) else None)

    def doubt(self) -> Unclear | None:
        if self._orders.way or not self._orders.unclear:
            return None
        readings = _readings(self._orders.unclear[1], None)
        days = {
            order: long_day_text(when) for order, when in readings.items() if isinstance(when, date)
        }
        question = _("{place}: {text} could be either of two days.")
        return self._orders.question(question, "dates", days)

    def read(self, date_text: str, text: str, *, exported: bool) -> When | None:
        """The `time` cell, completed by a `date` cell if the sheet has both."""
        when = None if is_nothing(text) else self._read(text)
        if isinstance(when, datetime) and (when.time() != time() or is_nothing(date_text)):
            return when
        day = None if is_nothing(date_text) else self.read_day(date_text)
        if day and isinstance(when, datetime) and when.date() in (day, day + timedelta(1)):
            return when
        if not isinstance(when, date):
            return _on(day, when, text) if day and when else when or day
        # A spreadsheet turns the time 21.05 into 21 May.
        is_stray = self._days_timed and self._days_timed.isdisjoint((when, when + timedelta(1)))
        if when != day and (day or is_stray) and not exported:
            cause = _("{text} is a date among times. Write the time like 21:05.")
            raise Refusal("bad_time", cause.format(text=quoted(text)))
        return when

    def read_day(self, text: str) -> date:
        if not isinstance(day := self._read(text), date):
            raise Refusal("bad_time", _("{text} is not a date.").format(text=quoted(text)))
        return day

    def _read(self, text: str) -> When:
        if type(text) is NumberCell and not _SERIAL.fullmatch(text) and len(text) < 8:
            cause = _("{text} is a number, not a time. Write it with a colon, like 21:05.")
            raise Refusal("bad_time", cause.format(text=quoted(text)))
        chosen = self._orders.chosen
        if readings := _readings(text, chosen):
            return self._orders.pick(readings)
        cause = (
            _("{text} is not a date or time in the order {order}. Write it like 2026-03-14 21:05.")
            if chosen
            else _("{text} is not a date or time. Write it like 2026-03-14 21:05.")
        )
        raise Refusal("bad_time", cause.format(text=quoted(text), order=chosen))


def likeliest(text: str) -> When | None:
    """Good enough to tell two days apart, before the order of day and month is known."""
    return next(iter(_readings(text, None).values()), None)


@lru_cache(maxsize=1024)
def _readings(text: str, chosen_order: str | None) -> dict[str, When]:
    """By the order of day and month, or under "" if that does not arise."""
    with suppress(ValueError, ArithmeticError):
        found = _parse(text, chosen_order).items() if len(text) < 80 else ()
        return {k: when for k, when in found if isinstance(when, time) or 1970 < when.year < 3000}
    return {}


def _parse(text: str, chosen_order: str | None) -> dict[str, When]:
    text = " ".join(unicodedata.normalize("NFKC", text).upper().split())
    text = with_words(_AFTER_A_CLOCK).sub("", text)
    if _ISO.fullmatch(text):
        with suppress(ValueError):
            return {"": datetime.fromisoformat(text)}
    if serial := _SERIAL.fullmatch(text):
        # A spreadsheet's own count of days, which shows when a cell loses its format.
        days, fraction = int(serial[1]), serial[2]
        moment = _SERIAL_ZERO + timedelta(days, round(float(f"0.{fraction or 0}") * 86_400))
        return {"": moment.time() if not days else moment if fraction else moment.date()}
    if text.isdigit() and len(text) in (10, 13):
        return {"": datetime.fromtimestamp(int(text[:10]), UTC)}
    found = _CLOCK.search(HOUR_24.sub(lambda late: f"00{late[0][2:]}", text))
    if not found:
        return dict(_days(text, chosen_order))
    clock, rest = _clock(*found.groups("")), text[: found.start()].strip(" ,") + text[found.end() :]
    if not rest:
        return {"": clock}
    readings = _days(rest.strip(" ,"), chosen_order)
    return {order: _on(day, clock, text) for order, day in readings.items()}


def _on(day: date, clock: time, text: str) -> datetime:
    """24:06 is six minutes after the end of its day."""
    return datetime.combine(day, clock) + timedelta(bool(HOUR_24.search(text)))


@lru_cache(maxsize=2048)
def _clock(hour: str, minutes: str, half: str, utc: str, offset: str) -> time:
    if half and not int(hour):
        raise ValueError(hour)
    # Given the name too, dateutil would take GMT+2 for two hours behind.
    return parse(f"{hour}:{minutes} {half} {offset or (utc and '+0000')}").timetz()


def _days(text: str, chosen_order: str | None) -> dict[str, date]:
    text = with_words(_AROUND_A_DATE).sub("", text)
    if text.isdigit() and len(text) == 8:
        return {"": date.fromisoformat(text)}
    numbers = _NUMERIC_DATE.fullmatch(text)
    if not numbers:
        return {"": _named_day(text)}
    # dateutil would pick one order for 01/02/26, and never tell that there are others.
    first, separator, second, third = numbers.groups()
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


@lru_cache(maxsize=64)
def _named_day(text: str) -> date:
    text = re.sub(r"[^\W\d]{3,}\.?", lambda word: _in_english(word[0]), text)
    # dateutil fills in what is missing, which two unlike defaults bring to light.
    defaults = map(datetime.fromisoformat, ("2001-01-01", "2004-03-03"))
    one, other = (parse(text.lower(), default=day, dayfirst=True) for day in defaults)
    if one != other or one.time() != time() or not _MONTH.search(text):
        raise ValueError(text)
    return one.date()


def _in_english(word: str) -> str:
    """A month's name in a shipped language. One that is two months in two languages stays."""
    months = _months().get(word.rstrip("."), ())
    return f" {min(months)} " if len(months) == 1 else word


@cache
def _months() -> dict[str, set[str]]:
    months: dict[str, set[str]] = {}
    english = Locale("en").months["format"]["abbreviated"]
    forms = product(languages()[1:], ("format", "stand-alone"), ("wide", "abbreviated"))
    for language, use, width in forms:
        for number, name in Locale.parse(language).months[use][width].items():
            months.setdefault(name.upper().rstrip("."), set()).add(english[number].upper())
    return months
