"""Which gaming days a table has anything on, and which its later entries have changed."""

from dealer_assist.game.events import DisputeFlagged, DisputeWithdrawn
from dealer_assist.journal.codec import TYPE_NAMES
from dealer_assist.journal.lineage import sealed_upto
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.walk import SEAL
from dealer_assist.queries.day_totals import has_logged_result
from dealer_assist.queries.shifts import shifts_of

_IN_NO_TOTAL = (SEAL, TYPE_NAMES[DisputeFlagged], TYPE_NAMES[DisputeWithdrawn])
_STARTS_OF_CHANGED_ROUNDS = """
    SELECT DISTINCT json_extract(payload, '$.day') AS day, json_extract(payload, '$.shift') AS shift
    FROM entries WHERE type = 'round_started' AND json_valid(payload) AND seq IN (
        SELECT (SELECT min(seq) FROM entries WHERE round = changed.round) FROM (
            SELECT DISTINCT +round AS round FROM entries
            WHERE seq > ? AND seq <= ? AND type NOT IN (?, ?, ?)) AS changed)"""
# One step through the index for each day, rather than one for each round.
_DAYS_PLAYED = """
    WITH RECURSIVE days (day) AS (
        SELECT min(day) FROM rounds UNION ALL
        SELECT (SELECT min(day) FROM rounds WHERE day > days.day) FROM days WHERE day IS NOT NULL)
    SELECT day FROM days WHERE day IS NOT NULL"""


def days_changed(table: Journal, after_seq: int) -> set[str]:
    """By the sealed entries after this one. The search tables have no say, so cannot hide one."""
    if (sealed := sealed_upto(table)) <= after_seq:
        return set()
    starts = list(table.select(_STARTS_OF_CHANGED_ROUNDS, (after_seq, sealed, *_IN_NO_TOTAL)))
    played_in = {start["shift"] for start in starts}
    return {start["day"] for start in starts} | {
        shift.day
        for shift in shifts_of(table)
        if shift.entries[-1] > after_seq or (shift.number in played_in and has_logged_result(shift))
    }


def days_played(table: Journal) -> set[str]:
    return {row["day"] for row in table.select(_DAYS_PLAYED)}
