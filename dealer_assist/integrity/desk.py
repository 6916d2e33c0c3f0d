"""Checking all of a desk's journal, quickly enough for every report.

Signatures are the slow part, and the last alone proves too little: a desk seals whatever it finds
before it. But a clean full check, sealed in turn, vouches for every seal up to the hash it noted.
"""

from dealer_assist.integrity.findings import JournalResult
from dealer_assist.integrity.journals import Advance, check_part, check_whole
from dealer_assist.integrity.storage import check_definitions, check_pages
from dealer_assist.integrity.witnesses import noted
from dealer_assist.integrity.workers import Workers
from dealer_assist.journal.chain import FIRST_PREVIOUS_HASH, follows
from dealer_assist.journal.events.floor import JournalChecked
from dealer_assist.journal.reader import Journal


def check_desk_journal(desk: Journal, advance: Advance) -> JournalResult:
    if not desk.damage and (vouched := _vouched_upto(desk)):
        result = check_part(desk, range(0), [(vouched + 1, desk.head().seq)], Workers(), advance)
        check_definitions(desk, result.findings)
        result.findings.merge(check_pages(desk, search_tables=False))
        if not result.findings:
            result.entries += vouched
            return result
    return check_whole(desk, desk.path.name, Workers(), advance)


def _vouched_upto(desk: Journal) -> int:
    """The entry up to which all is as the last clean check saw it, or 0."""
    for row, check in noted(desk, JournalChecked, (desk.id, '"faults":0'), limit=1):
        is_clean = check.journal == desk.id and not check.faults and 0 < check.seq < row.seq
        if is_clean and _hash_upto(desk, check.seq).hex() == check.hash:
            return check.seq
    return 0


def _hash_upto(desk: Journal, seq: int) -> bytes:
    """Empty if the chain is broken."""
    previous = FIRST_PREVIOUS_HASH
    for row in desk.rows("seq <= ?", [seq]):
        if not follows(previous, row):
            return b""
        previous = row.hash
    return previous
