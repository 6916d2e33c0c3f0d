import pytest

from dealer_assist.game.refusal import Refusal
from dealer_assist.services.permissions import Permission
from dealer_assist.services.reports.access import permitted_request
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from tests.support import counted, login


@pytest.mark.parametrize("kind", ReportKind)
def test_a_dealer_has_five_reports_of_their_own_table(live, kind):
    if kind in ("round", "day", "shift", "sign", "dealer-sheet"):
        assert permitted_request(live.station, ReportRequest(kind)).table == "Table 1"
        assert permitted_request(live.station, ReportRequest(kind, live.station.journal.id))
    else:
        with pytest.raises(Refusal, match="may not read the records"):
            permitted_request(live.station, ReportRequest(kind))
    with pytest.raises(Refusal):
        permitted_request(live.station, ReportRequest(kind, "Table 2"))


@pytest.mark.parametrize("kind", ReportKind)
def test_a_reader_has_every_report_and_a_stranger_none(live, kind):
    request = ReportRequest(kind, "Table 2")
    live.station.sign_in(login("Audrey"), Permission.READ)
    assert permitted_request(live.station, request) == request
    live.station.sign_out()
    with pytest.raises(Refusal, match="Sign in"):
        permitted_request(live.station, ReportRequest(kind))


@pytest.mark.parametrize("kind", [ReportKind.DAY, ReportKind.SHIFT])
def test_a_dealer_sees_no_logged_result_before_counting_the_float(live, kind):
    live.shifts.close()
    live.shifts.open(counted(500_00), login("Sven"))
    with pytest.raises(Refusal, match="shift 2 is counted blind"):
        permitted_request(live.station, ReportRequest(kind))
    assert permitted_request(live.station, ReportRequest(ReportKind.ROUND))
    live.shifts.close(counted(500_00), 0, login("Sven"))
    assert permitted_request(live.station, ReportRequest(kind))
