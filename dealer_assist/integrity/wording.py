"""Saying exactly what was checked, and what was not."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta, timezone

from dealer_assist.integrity.findings import Finding, JournalResult
from dealer_assist.journal.chain import Row
from dealer_assist.journal.events.floor import JournalChecked
from dealer_assist.journal.seals import key_fingerprint

_FINDINGS_QUOTED = 3


def counted(count: int, one: str, many: str = "") -> str:
    return f"1 {one}" if count == 1 else f"{count:,} {many or one + 's'}"


def stamp(at_ms: int, offset_min: int) -> str:
    """An entry's time as the table's clock showed it."""
    try:
        local = datetime.fromtimestamp(at_ms // 1000, UTC).astimezone(
            timezone(timedelta(minutes=offset_min))
        )
    except (OverflowError, ValueError, OSError, TypeError):
        return "an impossible time"
    return f"{local:%Y-%m-%d %H:%M:%S} {local.tzname()}"


def rounds_named(rounds: range) -> str:
    return f"Round {rounds.start}" if len(rounds) == 1 else f"Rounds {rounds.start} to {rounds[-1]}"


def rounds_headline(rounds: range, result: JournalResult) -> str:
    if not rounds:
        return "There were no rounds to verify. The journal's latest seal holds."
    caveat = _unsealed(rounds, result)
    return f"{rounds_named(rounds)} verified: hashes, seals and settlements check.{caveat}"


def whole_headline(rounds: range, result: JournalResult) -> str:
    """It names the table, since only `verify` can speak for the whole folder."""
    caveat = _unsealed(rounds, result)
    return f"{result.name} verified: every hash, seal and settlement checks.{caveat}"


def _unsealed(rounds: range, result: JournalResult) -> str:
    number = result.unfinished
    return f" Round {number} is unfinished, so not sealed." if number and number in rounds else ""


def fault_headline(findings: Sequence[Finding], faults: int) -> str:
    first = findings[0]
    where = ", ".join(filter(None, (first.journal, first.place)))
    if not first.place:
        return f"NOT VERIFIED: {counted(faults, 'fault')} in the record{where and ' of ' + where}."
    which = "at" if faults == 1 else "the first at"
    return f"NOT VERIFIED: {counted(faults, 'fault')} in the record, {which} {where}."


def quoted(findings: Sequence[Finding], faults: int) -> str:
    sentences = [str(finding) for finding in findings[:_FINDINGS_QUOTED]]
    if faults > len(sentences):
        sentences.append(f"And {counted(faults - len(sentences), 'more fault')}.")
    return " ".join(sentences)


def work_done(result: JournalResult) -> str:
    assert result.identity
    key = key_fingerprint(result.identity.public_key)
    return (
        f"{counted(result.entries, 'entry', 'entries')} re-hashed, "
        f"{counted(result.seals, 'seal')} valid under key {key}, "
        f"{counted(result.rounds, 'round')} replayed"
    )


def reach(result: JournalResult) -> str:
    """How far seals and witnesses vouch for a journal that was checked in full."""
    if result.is_disowned or not result.sealed_seq:
        return "No part of it is vouched for."
    if result.findings:
        return f"Its entries are sound and sealed through entry {result.sealed_seq}."
    unsealed = result.head_seq - result.sealed_seq
    tail = "entry" if unsealed == 1 else f"{unsealed:,} entries"
    sealed = f"Sealed through entry {result.sealed_seq}" + (
        f"; the last {tail} will be sealed with the round." if unsealed else ", its last."
    )
    if result.witness is None:
        return (
            f"{sealed} Not witnessed: only a checkpoint or copy kept elsewhere can show "
            "that it was not cut short or rebuilt."
        )
    later = result.head_seq - result.witness.seq
    after = "entry after that is" if later == 1 else f"{later:,} entries after that are"
    rest = f"; the {after} not" if later > 0 else ""
    return f"{sealed} Witnessed through entry {result.witness.seq} by {result.witness.by}{rest}."


def summary(result: JournalResult) -> str:
    if result.identity is None:
        return f"{result.file}: not checked."
    return f"{result.name}: {work_done(result)}. {reach(result)}"


def earlier_check(found: tuple[Row, JournalChecked] | None) -> str:
    if found is None:
        return "The rest of the journal was not checked, and no full check of it is on record."
    row, check = found
    outcome = (
        f"FOUND {counted(check.faults, 'FAULT', 'FAULTS')}" if check.faults else "found no fault"
    )
    return (
        "The rest of the journal was not checked now. Its last full check, "
        f"at {stamp(row.at_ms, row.offset_min)} through entry {check.seq}, {outcome}."
    )
