"""Rounds that were dealt and not entered, as a supervisor noted them."""

from dealer_assist.journal.events.shifts import RoundsUnrecorded
from dealer_assist.statements.checked import CheckedRecords
from dealer_assist.statements.scope import ReportScope, source_entries
from dealer_assist.text.phrases import gap_text

_GAPS = (RoundsUnrecorded,)


def add_gaps(scope: ReportScope, span_ms: range) -> None:
    noted = source_entries(scope.tables, _GAPS)
    scope.add_entries(_GAPS, (source for source in noted if source.entry.at_ms in span_ms))


def noted_gaps(checked: CheckedRecords) -> list[list[str]]:
    """Each is when it was noted, where, what was said, and by whom."""
    return [
        [
            checked.stamp(entry.at_ms),
            terminal,
            gap_text(gap.rounds, gap.reason),
            checked.name_of(gap.approver),
        ]
        for _journal, terminal, entry in sorted(checked.entries(_GAPS), key=lambda s: s.entry.at_ms)
        if isinstance(gap := entry.event, RoundsUnrecorded)
    ]
