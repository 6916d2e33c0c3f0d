"""A result in sentences, which say exactly what was checked and what was not."""

from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.result import Finding, FullCheck, JournalResult, Kind, Result
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.text import _, ngettext
from dealer_assist.text.dates import sortable_moment_text

_FINDINGS_QUOTED = 3


def headline(result: Result) -> str:
    """The check of a whole folder, in one sentence."""
    if result.fault is None:
        return _("Record verified: every hash, seal and settlement checks.")
    first, count = result.fault, result.faults
    if first.place:
        text = ngettext(
            "NOT VERIFIED: {count:,} fault in the record, at {where}.",
            "NOT VERIFIED: {count:,} faults in the record, the first at {where}.",
            count,
        )
    elif first.journal:
        text = ngettext(
            "NOT VERIFIED: {count:,} fault in the record of {where}.",
            "NOT VERIFIED: {count:,} faults in the record of {where}.",
            count,
        )
    else:
        text = ngettext(
            "NOT VERIFIED: {count:,} fault in the record.",
            "NOT VERIFIED: {count:,} faults in the record.",
            count,
        )
    return text.format(count=count, where=", ".join(filter(None, (first.journal, first.place))))


def detail(result: Result) -> str:
    """The first faults, and then what was checked in each journal."""
    return " ".join([*quoted(result), *map(summary, result.journals), *closed_lines(result)])


def closed_lines(result: Result) -> list[str]:
    text = ngettext(
        "The totals of {count:,} closed day were worked out again.",
        "The totals of {count:,} closed days were worked out again.",
        count := result.closed.days,
    )
    return [text.format(count=count)] if count else []


def quoted(result: Result, most: int = _FINDINGS_QUOTED) -> list[str]:
    sentences = [str(finding) for finding in result.findings[:most]]
    if more := result.faults - len(sentences):
        text = ngettext("And {count:,} more fault.", "And {count:,} more faults.", more)
        sentences.append(text.format(count=more))
    return sentences


def evidence_headline(result: Result) -> str:
    if result.ok:
        return _("Evidence verified: its hashes, seals and settlement check.")
    return ngettext(
        "NOT VERIFIED: {count:,} fault in the evidence.",
        "NOT VERIFIED: {count:,} faults in the evidence.",
        result.faults,
    ).format(count=result.faults)


def failed_record(fault: Finding, advice: str) -> Refusal:
    return Refusal("not_verified", f"This hand's record fails its check. {fault} {advice}")


def summary(journal: JournalResult) -> str:
    if journal.identity is None:
        return f"{journal.file}: not checked."
    return f"{journal.name}: {work_done(journal)}. {reach(journal)}"


def work_done(journal: JournalResult) -> str:
    assert journal.identity
    entries, seals, rounds = journal.entries, journal.seals, journal.rounds
    key = key_fingerprint(journal.identity.public_key)
    done = [
        ngettext("{entries:,} entry re-hashed", "{entries:,} entries re-hashed", entries),
        ngettext(
            "{seals:,} seal valid under key {key}", "{seals:,} seals valid under key {key}", seals
        ),
        ngettext("{rounds:,} round replayed", "{rounds:,} rounds replayed", rounds),
    ]
    if count := journal.pictures:
        text = ngettext("{count:,} picture re-hashed", "{count:,} pictures re-hashed", count)
        done.append(text.format(count=count))
    if count := journal.pictures_awaited:
        text = ngettext("{count:,} picture not here", "{count:,} pictures not here", count)
        done.append(text.format(count=count))
    return ", ".join(done).format(entries=entries, seals=seals, rounds=rounds, key=key)


def reach(journal: JournalResult) -> str:
    """How far seals and witnesses vouch for a journal that was checked in full."""
    if journal.is_disowned or not journal.sealed_seq:
        return "No part of it is vouched for."
    if journal.findings:
        return f"Its entries are sound and sealed through entry {journal.sealed_seq}."
    unsealed, witness = journal.head_seq - journal.sealed_seq, journal.witness
    tail = "entry" if unsealed == 1 else f"{unsealed:,} entries"
    sealed = f"Sealed through entry {journal.sealed_seq}" + (
        f"; the last {tail} will be sealed with the round." if unsealed else ", its last."
    )
    if witness is None:
        return (
            f"{sealed} Not witnessed: only a checkpoint or copy kept elsewhere can show "
            "that it was not cut short or rebuilt."
        )
    later = journal.head_seq - witness.seq
    after = "entry after that is" if later == 1 else f"{later:,} entries after that are"
    rest = f"; the {after} not" if later > 0 else ""
    return f"{sealed} Witnessed through entry {witness.seq} by {witness.by}{rest}."


class Verdict(NamedTuple):
    """What a report says of its own integrity."""

    sound: bool
    is_whole: bool
    """Sound, and with no sign that a journal is missing."""
    headline: str
    lines: tuple[str, ...]
    """What is wrong, and then what was checked."""
    in_full: tuple[str, ...]
    """The lines, with the headline once, where there is no heading to hold it."""


def report_verdict(
    result: Result, omissions: Sequence[str], *, with_findings: bool, sealed_days: int = 0
) -> Verdict:
    """`sealed_days` counts the closed days whose rounds the report did not ask to be checked."""
    subjects = [journal for journal in result.journals if journal.asked_for is not None]
    sources = [journal for journal in result.journals if journal.asked_for is None]
    failed = [journal for journal in (*subjects, *sources) if journal.findings]
    caveat = " A journal may be missing: see Integrity." if result.notes else ""
    if failed:
        first = _part_headline(failed[0])
    elif forks := result.second_histories:
        first = f"NOT VERIFIED: {forks[0].table} has two histories that nobody has reviewed."
    elif result.ruling_faults:
        first = _("NOT VERIFIED: a ruling or payment is in doubt, and nobody has reviewed it.")
    elif omissions:
        first = "Incomplete: part of the record is missing or could not be read."
    elif sealed_days:
        first = _sealed_headline(sealed_days, any(j.asked_for for j in subjects)) + caveat
    elif len(subjects) > 1:
        count = len(result.journals)
        first = f"Verified for this report: no fault found in {count} journals.{caveat}"
    elif subjects:
        first = _part_headline(subjects[0]) + caveat
    else:
        first = f"There was no table’s record to check.{caveat}"
    # A ruling in doubt may be another player's.
    unreviewed = result.unreviewed if with_findings else [s.text for s in result.second_histories]
    lines = [*omissions, *unreviewed, *result.notes]
    for journal in failed:
        lines.append(f"{_part_headline(journal)} {_part_detail(journal) if with_findings else ''}")
    covered = [_part_detail(journal) for journal in subjects if not journal.findings]
    if also := _also_checked(result):
        # On the same line if there is only one, which keeps a full hand on its page.
        covered = [f"{covered[0]} {also}"] if len(covered) == 1 else [*covered, also]
    if sealed_days and not failed:
        how = _(
            "For closed days, the desk’s seal on their totals and the tables’ heads were checked. "
            "Their rounds were not added up again, as dealer-assist verify would."
        )
        covered.insert(0, how)
    sound = result.ok and not omissions
    told = (*lines, *covered)
    return Verdict(
        sound, sound and not result.notes, first, told, told if failed else (first, *told)
    )


def _sealed_headline(days: int, with_rounds: bool) -> str:
    text = ngettext(
        "The sealed totals of {count:,} closed day are verified, but not its rounds.",
        "The sealed totals of {count:,} closed days are verified, but not their rounds.",
        days,
    ).format(count=days)
    return " ".join((text, _("The other days' rounds are verified."))) if with_rounds else text


def _also_checked(result: Result) -> str:
    others = [
        journal for journal in result.journals if journal.asked_for is None or not journal.whole
    ]
    if any(journal.findings for journal in others):
        return ""
    kinds = {False: "each other entry used here", True: "the desk’s whole journal"}
    named = [words for whole, words in kinds.items() if any(j.whole is whole for j in others)]
    return f"Also checked: {', and '.join(named)}." if named else ""


def _part_headline(journal: JournalResult) -> str:
    """It names the table or the rounds, and never speaks for the whole folder."""
    rounds, number = journal.asked_for or range(0), journal.unfinished or 0
    which = f"Rounds {rounds.start} to {rounds.stop - 1}" if rounds[1:] else f"Round {rounds.start}"
    if journal.findings:
        sound = f"{'are' if rounds[1:] else 'is'} in the sound part"
        standing = f" {which} {sound if journal.asked_for_hold else 'cannot be relied on'}."
        pictured = [f.round for f in journal.findings.first() if f.kind is Kind.PICTURE]
        if journal.asked_for_hold and any(spoilt in rounds for spoilt in pictured):
            standing = " " + _("The cards and amounts are sound, but a picture is not.")
        return headline(Result([journal])) + (standing if rounds else "")
    caveat = f" Round {number} is unfinished, so not sealed." if number in rounds else ""
    if journal.whole:
        return f"{journal.name} verified: every hash, seal and settlement checks.{caveat}"
    if rounds:
        return f"{which} verified: hashes, seals and settlements check.{caveat}"
    return "There were no rounds to verify. The journal's latest seal holds."


def _part_detail(journal: JournalResult) -> str:
    """The first faults, and how much was checked of a journal whose rounds a report is about."""
    faults = quoted(Result([journal]))
    if journal.asked_for is None or not journal.head_seq:
        covered = []
    elif journal.whole:
        covered = [*([] if faults else ["The whole journal was checked."]), summary(journal)]
    else:
        done = f"Checked for this report in {journal.name}: {work_done(journal)}."
        covered = [done, _earlier(journal.last_full_check)]
    return " ".join([*faults, *covered])


def _earlier(check: FullCheck | None) -> str:
    if check is None:
        return "The rest of the journal was not checked, and no full check of it is on record."
    count = check.seen.faults
    found = ngettext("FOUND {count:,} FAULT", "FOUND {count:,} FAULTS", count).format(count=count)
    return (
        "The rest of the journal was not checked now. Its last full check, "
        f"at {stamp(check.at_ms, check.offset_min)} through entry {check.seen.seq}, "
        f"{found if count else 'found no fault'}."
    )


def stamp(at_ms: int, offset_min: int) -> str:
    """An entry's time as the table's clock showed it."""
    try:
        local = datetime.fromtimestamp(at_ms // 1000, timezone(timedelta(minutes=offset_min)))
    except (OverflowError, ValueError, OSError, TypeError):
        return "an impossible time"
    return f"{sortable_moment_text(local, seconds=True)} {local.tzname()}"
