"""Who may open which report in a window."""

from dataclasses import replace

from dealer_assist.game.refusal import Refusal
from dealer_assist.services.permissions import Permission
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.services.station import Station

_A_DEALERS_REPORTS = (ReportKind.ROUND, ReportKind.DAY, ReportKind.SHIFT, ReportKind.SIGN)


def permitted_request(station: Station, request: ReportRequest) -> ReportRequest:
    """What the person signed in may have. A dealer's request is narrowed to their own table."""
    journal = station.journal
    at_a_table = journal.is_table
    if station.may(Permission.READ) or not at_a_table or request.kind not in _A_DEALERS_REPORTS:
        station.require(Permission.READ)
        return request
    dealer = station.require(Permission.DEAL)
    table = request.table or journal.name
    if table.strip().casefold() not in (journal.name.casefold(), journal.id):
        raise Refusal("not_allowed", f"{dealer.name} may open only the reports of {journal.name}.")
    return replace(request, table=table)
