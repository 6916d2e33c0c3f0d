"""The reports on one hand: what each says, and how that is laid out."""

from collections.abc import Callable
from functools import partial

from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.dispute import dispute_scope, dispute_statement
from dealer_assist.statements.hand import hand_statement, round_scope
from dealer_assist.statements.scope import ReportScope
from dealer_assist_reports.dispute import lay_out_dispute
from dealer_assist_reports.document import Report
from dealer_assist_reports.hand import lay_out_round


def prepare(
    request: ReportRequest, scope: ReportScope, check: Callable[[ReportScope], CheckedRecords]
) -> Report:
    if request.kind is ReportKind.ROUND:
        subject = round_scope(scope, request.table, request.number)
        hand = hand_statement(check(scope), subject)
        return Report(hand.heading, partial(lay_out_round, hand=hand))
    number = dispute_scope(scope, request.number)
    dispute = dispute_statement(check(scope), number, request.players_copy)
    return Report(dispute.heading, partial(lay_out_dispute, dispute=dispute))
