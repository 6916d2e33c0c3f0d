"""A result in sentences, which say exactly what was checked and what was not."""

from collections.abc import Sequence
from datetime import datetime, timedelta, timezone
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.result import (
    Finding,
    FullCheck,
    JournalResult,
    Kind,
    Result,
    WitnessKind,
)
from dealer_assist.journal.seals import key_fingerprint
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.dates import sortable_moment_text

_FINDINGS_QUOTED = 3


def headline(result: Result) -> str:
    """The check of a whole folder, in one sentence."""
    if result.fault is None:
        return _("Record verified: every hash, seal and settlement checks.")
    first, count = result.fault, result.faults
    if first.place:
        text = ngettext(
            "NOT VERIFIED: {count} fault in the record, at {where}.",
            "NOT VERIFIED: {count} faults in the record, the first at {where}.",
            count,
        )
    elif first.journal:
        text = ngettext(
            "NOT VERIFIED: {count} fault in the record of {where}.",
            "NOT VERIFIED: {count} faults in the record of {where}.",
            count,
        )
    else:
        text = ngettext(
            "NOT VERIFIED: {count} fault in the record.",
            "NOT VERIFIED: {count} faults in the record.",
            count,
        )
    return text.format(
        count=count_text(count), where=", ".join(filter(None, (first.journal, first.place)))
    )


def detail(result: Result) -> str:
    """The first faults, and then what was checked in each journal."""
    return " ".join([*quoted(result), *map(summary, result.journals), *closed_lines(result)])


def closed_lines(result: Result) -> list[str]:
    text = ngettext(
        "The totals of {count} closed day were worked out again.",
        "The totals of {count} closed days were worked out again.",
        count := result.closed.days,
    )
    return [text.format(count=count_text(count))] if count else []


def quoted(result: Result, most: int = _FINDINGS_QUOTED) -> list[str]:
    sentences = [str(finding) for finding in result.findings[:most]]
    if more := result.faults - len(sentences):
        text = ngettext("And {count} more fault.", "And {count} more faults.", more)
        sentences.append(text.format(count=count_text(more)))
    return sentences


def evidence_headline(result: Result) -> str:
    if result.ok:
        return _("Evidence verified: its hashes, seals and settlement check.")
    return ngettext(
        "NOT VERIFIED: {count} fault in the evidence.",
        "NOT VERIFIED: {count} faults in the evidence.",
        result.faults,
    ).format(count=count_text(result.faults))


def failed_record(fault: Finding, advice: str) -> Refusal:
    failure = _("This hand's record fails its check.")
    return Refusal("not_verified", f"{failure} {fault} {advice}")


def summary(journal: JournalResult) -> str:
    if journal.identity is None:
        return _("{file}: not checked.").format(file=journal.file)
    return f"{journal.title}: {work_done(journal)}. {reach(journal)}"


def work_done(journal: JournalResult) -> str:
    assert journal.identity
    entries, seals, rounds = journal.entries, journal.seals, journal.rounds
    key = key_fingerprint(journal.identity.public_key)
    texts = [
        ngettext("{count} entry re-hashed", "{count} entries re-hashed", entries),
        ngettext(
            "{count} seal valid under key {key}", "{count} seals valid under key {key}", seals
        ),
        ngettext("{count} round replayed", "{count} rounds replayed", rounds),
    ]
    done = list(zip(texts, (entries, seals, rounds), strict=True))
    if count := journal.pictures:
        done.append(
            (ngettext("{count} picture re-hashed", "{count} pictures re-hashed", count), count)
        )
    if count := journal.pictures_awaited:
        done.append(
            (ngettext("{count} picture not here", "{count} pictures not here", count), count)
        )
    return ", ".join(text.format(count=count_text(count), key=key) for text, count in done)


def reach(journal: JournalResult) -> str:
    """How far seals and witnesses vouch for a journal that was checked in full."""
    if journal.is_disowned or not journal.sealed_seq:
        return _("No part of it is vouched for.")
    if journal.findings:
        return _("Its entries are sound and sealed through entry {seq}.").format(
            seq=journal.sealed_seq
        )
    return f"{_sealed_text(journal)} {_witnessed_text(journal)}"


def _sealed_text(journal: JournalResult) -> str:
    unsealed = journal.head_seq - journal.sealed_seq
    if not unsealed:
        text = _("Sealed through entry {seq}, its last.")
    else:
        text = ngettext(
            "Sealed through entry {seq}; {count} later entry will be sealed with the round.",
            "Sealed through entry {seq}; {count} later entries will be sealed with the round.",
            unsealed,
        )
    return text.format(seq=journal.sealed_seq, count=count_text(unsealed))


def _witnessed_text(journal: JournalResult) -> str:
    if journal.witness is None:
        return _(
            "Not witnessed: only a checkpoint or copy kept elsewhere can show "
            "that it was not cut short or rebuilt."
        )
    seq, by = journal.witness
    text = {
        WitnessKind.CHECKPOINT: _("Witnessed through entry {seq} by the checkpoint."),
        WitnessKind.SUCCESSOR: _(
            "Witnessed through entry {seq} by the journal that carries on from it."
        ),
        WitnessKind.COPY: _(
            "Witnessed through entry {seq} by this copy, kept apart from its table."
        ),
    }[by]
    if (later := journal.head_seq - seq) > 0:
        text += " " + ngettext(
            "{count} entry after that is not.", "{count} entries after that are not.", later
        )
    return text.format(seq=seq, count=count_text(later))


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
    caveat = " " + _("A journal may be missing: see Integrity.") if result.notes else ""
    if failed:
        first = _part_headline(failed[0])
    elif forks := result.second_histories:
        first = _("NOT VERIFIED: {table} has two histories that nobody has reviewed.").format(
            table=forks[0].table
        )
    elif result.ruling_faults:
        first = _("NOT VERIFIED: a ruling or payment is in doubt, and nobody has reviewed it.")
    elif omissions:
        first = _("Incomplete: part of the record is missing or could not be read.")
    elif sealed_days:
        first = _sealed_headline(sealed_days, any(j.asked_for for j in subjects)) + caveat
    elif len(subjects) > 1:
        count = len(result.journals)
        text = ngettext(
            "Verified for this report: no fault found in {count} journal.",
            "Verified for this report: no fault found in {count} journals.",
            count,
        )
        first = text.format(count=count_text(count)) + caveat
    elif subjects:
        first = _part_headline(subjects[0]) + caveat
    else:
        first = _("There was no table’s record to check.") + caveat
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
        "The sealed totals of {count} closed day are verified, but not its rounds.",
        "The sealed totals of {count} closed days are verified, but not their rounds.",
        days,
    ).format(count=count_text(days))
    return " ".join((text, _("The other days' rounds are verified."))) if with_rounds else text


def _also_checked(result: Result) -> str:
    others = [
        journal for journal in result.journals if journal.asked_for is None or not journal.whole
    ]
    if any(journal.findings for journal in others):
        return ""
    match any(not j.whole for j in others), any(j.whole for j in others):
        case True, True:
            return _("Also checked: each other entry used here, and the desk’s whole journal.")
        case True, False:
            return _("Also checked: each other entry used here.")
        case False, True:
            return _("Also checked: the desk’s whole journal.")
    return ""


def _part_headline(journal: JournalResult) -> str:
    """It names the table or the rounds, and never speaks for the whole folder."""
    rounds, number = journal.asked_for or range(0), journal.unfinished or 0
    if journal.findings:
        failure = headline(Result([journal]))
        return f"{failure} {_standing(journal, rounds)}" if rounds else failure
    if journal.whole:
        text = _("{table} verified: every hash, seal and settlement checks.")
    elif rounds[1:]:
        text = _("Rounds {first} to {last} verified: hashes, seals and settlements check.")
    elif rounds:
        text = _("Round {first} verified: hashes, seals and settlements check.")
    else:
        text = _("There were no rounds to verify. The journal's latest seal holds.")
    if number in rounds:
        text += " " + _("Round {number} is unfinished, so not sealed.")
    return text.format(table=journal.title, first=rounds.start, last=rounds.stop - 1, number=number)


def _standing(journal: JournalResult, rounds: range) -> str:
    """Whether the rounds that were asked for can be relied on, in a journal with faults."""
    pictured = [f.round for f in journal.findings.first() if f.kind is Kind.PICTURE]
    if not journal.asked_for_hold:
        one, many = (
            _("Round {first} cannot be relied on."),
            _("Rounds {first} to {last} cannot be relied on."),
        )
    elif any(spoilt in rounds for spoilt in pictured):
        return _("The cards and amounts are sound, but a picture is not.")
    else:
        one, many = (
            _("Round {first} is in the sound part."),
            _("Rounds {first} to {last} are in the sound part."),
        )
    return (many if rounds[1:] else one).format(first=rounds.start, last=rounds.stop - 1)


def _part_detail(journal: JournalResult) -> str:
    """The first faults, and how much was checked of a journal whose rounds a report is about."""
    faults = quoted(Result([journal]))
    if journal.asked_for is None or not journal.head_seq:
        covered = []
    elif journal.whole:
        covered = [*([] if faults else [_("The whole journal was checked.")]), summary(journal)]
    else:
        done = _("Checked for this report in {name}: {done}.").format(
            name=journal.name, done=work_done(journal)
        )
        covered = [done, _earlier(journal.last_full_check)]
    return " ".join([*faults, *covered])


def _earlier(check: FullCheck | None) -> str:
    if check is None:
        return _("The rest of the journal was not checked, and no full check of it is on record.")
    if count := check.seen.faults:
        text = ngettext(
            "Its last full check, at {when} through entry {seq}, FOUND {count} FAULT.",
            "Its last full check, at {when} through entry {seq}, FOUND {count} FAULTS.",
            count,
        )
    else:
        text = _("Its last full check, at {when} through entry {seq}, found no fault.")
    when = stamp(check.at_ms, check.offset_min)
    found = text.format(when=when, seq=check.seen.seq, count=count_text(count))
    return " ".join((_("The rest of the journal was not checked now."), found))


def stamp(at_ms: int, offset_min: int) -> str:
    """An entry's time as the table's clock showed it."""
    try:
        local = datetime.fromtimestamp(at_ms // 1000, timezone(timedelta(minutes=offset_min)))
    except (OverflowError, ValueError, OSError, TypeError):
        return _("an impossible time")
    return f"{sortable_moment_text(local, seconds=True)} {local.tzname()}"
