"""What only a whole data folder shows: whether all that its journals cite is still there."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from hashlib import file_digest
from pathlib import Path

from dealer_assist.audit.floor_findings import Trouble, floor_findings
from dealer_assist.audit.records import Records
from dealer_assist.audit.verify.findings import Finding, JournalResult, Kind
from dealer_assist.audit.verify.witnesses import Witnesses, noted
from dealer_assist.data_folder import ATTACHMENTS
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.case_events import DisputeOpened, FileAttached
from dealer_assist.journal.chain import MALFORMED
from dealer_assist.journal.floor_events import KeyPinned
from dealer_assist.journal.house_events import JournalKind
from dealer_assist.journal.reader import Journal, is_hex

_NOTED = (Trouble.GAP, Trouble.REFUSED, Trouble.WAITING)


def cross_check(
    folder: Path, own: Sequence[Path], checked: Sequence[tuple[Journal, JournalResult]]
) -> list[Finding]:
    """Adds to each journal's result. What is returned belongs to no journal here."""
    counted = [(journal, result) for journal, result in checked if result.counted]
    own_read = [journal for journal, _ in counted if journal.path in own]
    witnesses = Witnesses([journal for journal, _ in counted], own_read)
    cited: dict[str, str] = {}
    for journal, result in counted:
        # Without this machine's own word, every collected journal would seem a stranger.
        if len(own_read) == len(own) or journal in own_read:
            witnesses.check(journal, result)
        if journal.id in witnesses.home:
            cited.update(_cited_journals(journal))
            _check_attachments(folder, journal, result)
    present = {journal.id for journal, _ in checked}
    return [
        Finding(Kind.WITNESS, f"Journal {journal_id:.8}, {what}, is missing, spoilt or swapped.")
        for journal_id, what in cited.items()
        if journal_id not in present
    ]


def _cited_journals(journal: Journal) -> Iterator[tuple[str, str]]:
    for _, opened in noted(journal, DisputeOpened):
        yield opened.hand.journal, f"which dispute {opened.dispute} cites"
    if journal.identity.kind is JournalKind.DESK:
        for _, pin in noted(journal, KeyPinned):
            yield pin.journal, f"accepted as {pin.name}"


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
