"""Riga's clocks go back from 04:00 to 03:00 on 25 October 2026."""

from datetime import UTC, date, datetime

from tests.reports.reading import report
from tests.support import play


def test_two_rounds_at_the_same_clock_time_can_be_told_apart(table, folder, clock):
    for hour in (0, 1, 2):
        clock.set(datetime(2026, 10, 25, hour, 30, tzinfo=UTC))
        play(table)
    day = report(folder, "day")
    assert "Europe/Riga (UTC+03:00 and UTC+02:00)" in day
    listed = day.text.split("Every round")[1].split()
    times = [word[:5] + word[8:] for word in listed if word.count(":") == 2][:3]
    assert times == ["03:30+03", "03:30+02", "04:30"]
    assert "Europe/Riga (UTC+02:00)" in report(folder, "round", number=2)


def test_a_period_names_an_offset_that_neither_of_its_ends_has(table, folder):
    year = report(folder, "period", first_day=date(2026, 1, 1), last_day=date(2026, 12, 31))
    assert "Europe/Riga (UTC+02:00 and UTC+03:00)" in year
