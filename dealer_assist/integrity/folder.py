"""What only a whole data folder shows: whether all that its journals cite is still there."""

from collections.abc import Sequence
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

from dealer_assist.data_folder import ATTACHMENTS
from dealer_assist.floor.findings import Trouble, floor_findings
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.findings import Finding, JournalResult, Kind
from dealer_assist.integrity.missing import missing_journals, stray_keys
from dealer_assist.integrity.witnesses import Witnesses, noted
from dealer_assist.journal.chain import MALFORMED
from dealer_assist.journal.events.cases import FileAttached
from dealer_assist.journal.reader import Journal, is_hex
from dealer_assist.queries.records import Records

_NOTED = (Trouble.GAP, Trouble.REFUSED, Trouble.WAITING)


def cross_check(
    folder: Path, own: Sequence[Path], checked: Sequence[tuple[Journal, JournalResult]]
) -> tuple[list[Finding], list[str]]:
    """Adds to each journal's result. Returns the faults and notes that belong to none here."""
    counted = [(journal, result) for journal, result in checked if result.counted]
    own_read = [journal for journal, _ in counted if journal.path in own]
    witnesses = Witnesses([journal for journal, _ in counted], own_read)
    for journal, result in counted:
        # Without this machine's own word, every collected journal would seem a stranger.
        if len(own_read) == len(own) or journal in own_read:
            witnesses.check(journal, result)
        if journal.id in witnesses.home:
            _check_attachments(folder, journal, result)
    present = {journal.id for journal, _ in checked}
    missing = missing_journals(folder, witnesses.at_home, present)
    # A journal that will not open is a fault already, and would seem to have left its key behind.
    known = present | {journal.id for journal in missing}
    strays = stray_keys(folder, known) if len(own_read) == len(own) else {}
    return [Finding(Kind.WITNESS, journal.text) for journal in missing], list(strays.values())


def _check_attachments(folder: Path, journal: Journal, result: JournalResult) -> None:
    for _, attached in noted(journal, FileAttached):
        if fault := _attachment_fault(folder, attached):
            message = f"The file {attached.name!r} of dispute {attached.dispute} {fault}."
            result.findings.add(Kind.ATTACHMENT, message)


def _attachment_fault(folder: Path, attached: FileAttached) -> str | None:
    if not is_hex(attached.sha256, 32):
        return "has no valid hash"
    try:
        with (folder / ATTACHMENTS / attached.sha256).open("rb") as file:
            digest = file_digest(file, "sha256").hexdigest()
    except FileNotFoundError:
        return "is missing"
    except OSError as error:
        return f"cannot be read ({error.strerror})"
    return None if digest == attached.sha256 else "was changed"


def floor_matters(folder: Path) -> tuple[list[Finding], list[str]]:
    """Second histories, which are faults until a manager has reviewed them; and lesser notes."""
    # Whatever makes this fail is damage that the journals' own checks have found.
    with suppress(Refusal, *MALFORMED), Records(folder) as records:
        found = floor_findings(records, now_ms=0)
        faults = [f.text for f in found if f.trouble is Trouble.TWO_HISTORIES]
        notes = [f.text for f in found if f.trouble in _NOTED]
        return [Finding(Kind.WITNESS, text) for text in faults], notes
    return [], []
