"""Who may open which report in a window."""

from dataclasses import replace

from dealer_assist.game.refusal import Refusal
from dealer_assist.queries.shifts import open_shift
from dealer_assist.services.permissions import Permission
from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.services.station import Station
from dealer_assist.text import _

_A_DEALERS_REPORTS = (
    ReportKind.ROUND,
    ReportKind.DAY,
    ReportKind.SHIFT,
    ReportKind.SIGN,
    ReportKind.DEALER_SHEET,
)
_WITH_LOGGED_RESULT = (ReportKind.DAY, ReportKind.SHIFT)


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
        text = _("{name} may open only the reports of {table}.")
        raise Refusal("not_allowed", text.format(name=dealer.name, table=journal.name))
    shift = open_shift(journal)
    if request.kind in _WITH_LOGGED_RESULT and shift and shift.chip_float is not None:
        text = _(
            "The float of shift {shift} is counted blind, so close the shift before you open "
            "this report. A supervisor can print it at the desk."
        )
        raise Refusal("blind_count", text.format(shift=shift.shift))
    return replace(request, table=table)
