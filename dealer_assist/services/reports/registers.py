"""For each kind of report that can be a page or a workbook: what it says."""

from collections.abc import Callable

from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.registers import accounts, dealers, disputes, players
from dealer_assist.statements.registers.register import Register
from dealer_assist.statements.scope import ReportScope

_STEPS: dict[ReportKind, tuple[Callable[..., object], Callable[..., Register]]] = {
    ReportKind.DISPUTES: (disputes.disputes_scope, disputes.disputes_statement),
    ReportKind.DEALERS: (dealers.dealers_scope, dealers.dealers_statement),
    ReportKind.PLAYERS: (players.players_scope, players.players_statement),
    ReportKind.ACCOUNTS: (accounts.accounts_scope, accounts.accounts_statement),
}


def register_of(
    request: ReportRequest, scope: ReportScope, check: Callable[[ReportScope], CheckedRecords]
) -> Register:
    add_to_scope, statement = _STEPS[request.kind]
    subject = add_to_scope(scope, request.table, request.first_day, request.last_day)
    return statement(check(scope), subject)
