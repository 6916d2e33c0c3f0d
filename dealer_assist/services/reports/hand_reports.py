"""The reports on one hand: what each says, and how that is laid out."""

from functools import partial

from dealer_assist.services.reports.request import ReportKind, ReportRequest
from dealer_assist.statements.dispute import dispute_statement
from dealer_assist.statements.hand import round_statement
from dealer_assist.statements.inquiry import Inquiry
from dealer_assist_reports.dispute import lay_out_dispute
from dealer_assist_reports.document import Report
from dealer_assist_reports.hand import lay_out_round


def prepare(inquiry: Inquiry, request: ReportRequest) -> Report:
    if request.kind is ReportKind.ROUND:
        hand = round_statement(inquiry, request.table, request.number)
        return Report(hand.heading, partial(lay_out_round, hand=hand))
    dispute = dispute_statement(inquiry, request.number, request.players_copy)
    return Report(dispute.heading, partial(lay_out_dispute, dispute=dispute))
