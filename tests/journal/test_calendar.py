from datetime import UTC, date, datetime

import pytest

from dealer_assist.game import commands as do
from dealer_assist.journal.calendar import Calendar
from dealer_assist.journal.events.house import Settings
from tests.support import deal, play


def day_at(utc, cut_off_minute=360):
    calendar = Calendar(Settings("Casino", "Europe/Riga", cut_off_minute))
    at = datetime.fromisoformat(utc).replace(tzinfo=UTC)
    return calendar.gaming_day(int(at.timestamp() * 1000))


@pytest.mark.parametrize(
    ("utc", "day"),
    [
        ("2026-03-14 22:30", date(2026, 3, 14)),
        ("2026-03-15 03:59:59", date(2026, 3, 14)),
        ("2026-03-15 04:00", date(2026, 3, 15)),
        ("2026-03-29 02:59:59", date(2026, 3, 28)),
        ("2026-03-29 03:00", date(2026, 3, 29)),
        ("2026-10-25 03:59:59", date(2026, 10, 24)),
        ("2026-10-25 04:00", date(2026, 10, 25)),
    ],
)
def test_the_day_turns_at_six_local_time(utc, day):
    assert day_at(utc) == day


def test_a_cut_off_in_the_repeated_hour_turns_the_day_once():
    times = ["00:29", "00:31", "01:10", "01:31"]
    assert [day_at(f"2026-10-25 {time}", 210).day for time in times] == [24, 25, 25, 25]


def test_a_round_keeps_the_day_in_which_it_began(table, clock):
    clock.set(datetime(2026, 3, 15, 3, 59, tzinfo=UTC))
    deal(table)
    clock.set(datetime(2026, 3, 15, 4, 1, tzinfo=UTC))
    assert table.do(do.Pay()).start.day == "2026-03-14"
    assert play(table).start.day == "2026-03-15"
