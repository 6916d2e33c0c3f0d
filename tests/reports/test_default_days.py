from datetime import UTC, date, datetime, timedelta

from dealer_assist.floor.findings import floor_findings
from dealer_assist.journal.events.cases import Ruling
from dealer_assist.services import disputes
from tests.desk_support import desk_beside
from tests.reports.reading import report
from tests.support import play, run


def test_a_period_reaches_a_ruling_made_after_the_last_play(live, folder, clock):
    play(live)
    clock.set(datetime(2026, 3, 17, 18, tzinfo=UTC))
    with desk_beside(live) as desk:
        number = desk.dispute()
        disputes.rule(desk.station, desk.records, number, Ruling.GOODWILL, "A regular guest", 2500)
    period = report(folder, "period")
    assert "4 gaming days" in period and "Dispute 1: A regular guest" in period
    assert "A regular guest" in report(folder, "exceptions", first_day=date(2026, 3, 1))
    assert "Gaming day 2026-03-14" in report(folder, "day")


def test_a_round_on_a_fast_clock_is_a_finding_and_no_default(live, folder, clock):
    play(live)
    right_ms, ahead = clock.now_ms, datetime.now(UTC).replace(hour=18) + timedelta(days=365)
    clock.set(ahead)
    play(live)
    clock.now_ms = right_ms
    play(live)
    told = f"Table 1 has 1 round dated in the future, from round 2 on {ahead.date()}."
    for kind in ("day", "period", "exceptions", "protection"):
        pdf = report(folder, kind)
        assert "Gaming day 2026-03-14" in pdf and (told in pdf or kind == "protection")
    assert f"Gaming day {ahead.date()}" in report(folder, "day", first_day=ahead.date())
    assert run("verify", "--data", folder).exit_code == 0
    with desk_beside(live) as desk:
        assert [found.kind for found in floor_findings(desk.records, clock())] == ["future"]
