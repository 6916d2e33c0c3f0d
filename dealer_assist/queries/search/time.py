"""Rough times, as people say them: "twenty minutes ago", "around 03:10", "last night"."""

import re
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from dealer_assist.journal.calendar import Calendar
from dealer_assist.queries.search.query import Window

_MINUTE_MS = 60_000
_AROUND_MINUTES = 15
_SMALL = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {
    **{word: value for value, word in enumerate(_SMALL.split(), start=1)},
    **{"sixteen": 16, "seventeen": 17, "eighteen": 18, "nineteen": 19},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), start=2)},
}
_MONTHS = "january february march april may june july august september october november december"
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTH = "(?P<month>" + "|".join(f"{name}|{name[:3]}" for name in _MONTHS.split()) + "|sept)"
_COUNT_WORDS = {"a": 1, "an": 1, "a couple of": 2, "a few": 5, "few": 5, **NUMBER_WORDS}
_SPELLED = rf"(?:{_TENS.replace(' ', '|')})[ -](?:{'|'.join(_SMALL.split()[:9])})"
_COUNT = rf"\d{{1,3}}(?:[.,]\d)? ?|(?:{_SPELLED}|{'|'.join(_COUNT_WORDS)}) "
# "2h" and "3d" are cards, unless a word beside them makes them a time.
_SPAN = (
    rf"(?:(?P<hours>{_COUNT})(?:hours?|hrs?|h(?= ago| back| ?\d\d? ?m))(?: and)? ?)?"
    rf"(?:(?P<minutes>{_COUNT})(?:minutes?|minut|minu|mins?|mi|m))?(?(hours)|(?(minutes)|(?!)))"
)
_IDIOMS = {
    r"an hour and a half": "90 minutes",
    r"(?:a )?half(?: an)? hour": "30 minutes",
    r"(?:a )?quarter of an hour": "15 minutes",
    r"just now|a moment ago|moments ago": "last 10 minutes",
    r"(?:last|past) hour": "last 60 minutes",
    r"midnight": "00:00",
    r"noon|midday": "12:00",
}
_DATES = (
    r"(?P<year>\d{4})-(?P<month>\d\d?)-(?P<day>\d\d?)",
    r"(?P<day>\d\d?)[./](?P<month>\d\d?)[./](?P<year>\d{4})",
    rf"(?P<day>\d\d?)(?:st|nd|rd|th)?(?: of)? {_MONTH}(?: (?P<year>20\d\d))?",
    rf"{_MONTH} (?P<day>\d\d?)(?:st|nd|rd|th)?(?:,? (?P<year>20\d\d))?",
)
_CLOCKS = (
    r"(?P<hour>\d\d?)(?:[:.](?P<minute>\d\d))? ?(?P<half>[ap])\.?m\.?",
    r"(?P<hour>\d\d?):(?P<minute>\d\d)(?::\d\d)?(?P<half>)",
    r"(?:at|around|about) (?P<hour>\d\d?)\.(?P<minute>\d\d)(?P<half>)",
    r"(?P<hour>\d\d?) o'?clock(?P<minute>)(?P<half>)",
)


class Words:
    """A line from which phrases are taken, leaving the rest."""

    def __init__(self, text: str) -> None:
        self.text = " ".join(text.split())
        self.not_understood: list[str] = []

    def take(self, pattern: str, leaving: str = " | ") -> re.Match[str] | None:
        found = re.search(rf"(?<![\w:.-])(?:{pattern})(?![\w:-]|\.\d)", self.text, re.IGNORECASE)
        if found:
            self.text = self.text[: found.start()] + leaving + self.text[found.end() :]
        return found


class When(NamedTuple):
    window: Window | None = None
    day: date | None = None


def take_when(words: Words, calendar: Calendar, now_ms: int) -> When:
    for idiom, meaning in _IDIOMS.items():
        words.take(idiom, meaning)
    today = calendar.gaming_day(now_ms)
    dated = _take_date(words, calendar.local(now_ms).date())
    day = dated or _take_named_day(words, today)
    if found := words.take(rf"(?:last|past) {_SPAN}"):
        return When(Window(now_ms - _span_ms(found), now_ms, now_ms))
    if found := words.take(rf"{_SPAN}(?: ?(?:ago|ag|back|earlier))?"):
        # The longer ago, the vaguer the memory.
        span_ms = _span_ms(found)
        slack_ms = min(max(span_ms * 3 // 4, 10 * _MINUTE_MS), 90 * _MINUTE_MS)
        around_ms = now_ms - span_ms
        return When(Window(around_ms - slack_ms, min(around_ms + slack_ms, now_ms), around_ms))
    clock = _take_clock(words)
    if clock is None:
        return When(day=day)
    # A written date is the calendar's, as on video. "Yesterday" is the gaming day.
    on = dated or (day or today) + timedelta(days=clock < calendar.cut_off)
    around_ms = int(datetime.combine(on, clock, calendar.zone).timestamp()) * 1000
    slack_ms = _AROUND_MINUTES * _MINUTE_MS
    if day is None and around_ms > now_ms + slack_ms:
        around_ms = (
            int(datetime.combine(on - timedelta(1), clock, calendar.zone).timestamp()) * 1000
        )
    return When(Window(around_ms - slack_ms, around_ms + slack_ms, around_ms))


def _count(text: str | None) -> float:
    typed = (text or "0").strip().casefold()
    if typed in _COUNT_WORDS:
        return _COUNT_WORDS[typed]
    if typed[0].isdigit():
        return float(typed.replace(",", "."))
    return sum(NUMBER_WORDS.get(word, 0) for word in re.split("[ -]", typed))


def _span_ms(found: re.Match[str]) -> int:
    return int((_count(found["hours"]) * 60 + _count(found["minutes"])) * _MINUTE_MS)


def _take_date(words: Words, today: date) -> date | None:
    found = next(filter(None, map(words.take, _DATES)), None)
    if found is None:
        return None
    name, months = found["month"].casefold()[:3], [month[:3] for month in _MONTHS.split()]
    try:
        month, day = months.index(name) + 1 if name in months else int(name), int(found["day"])
        year = int(found["year"] or today.year - ((month, day) > (today.month, today.day)))
        if 1971 <= year < 3000:
            return date(year, month, day)
    except ValueError:
        pass
    words.not_understood.append(found[0])
    return None


def _take_named_day(words: Words, today: date) -> date | None:
    if words.take("today|tonight"):
        return today
    if words.take("yesterday|last night"):
        return today - timedelta(days=1)
    if found := words.take(rf"({_COUNT})(days?|weeks?) ago"):
        return today - timedelta(int(_count(found[1])) * (7 if found[2][0] in "wW" else 1))
    for number, weekday in enumerate(_WEEKDAYS):
        if found := words.take(f"(last )?{weekday}"):
            return today - timedelta((today.weekday() - number) % 7 or (7 if found[1] else 0))
    return None


def _take_clock(words: Words) -> time | None:
    found = next(filter(None, map(words.take, _CLOCKS)), None)
    if found is None:
        return None
    hour, minute = int(found["hour"]), int(found["minute"] or 0)
    if found["half"] and hour <= 12:
        hour = hour % 12 + (12 if found["half"] in "pP" else 0)
    if hour < 24 and minute < 60:
        return time(hour, minute)
    words.not_understood.append(found[0])
    return None
