"""Reading what people hand over to be checked. Anyone may have made or changed these files."""

import codecs
from pathlib import Path

from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.evidence.format import EVIDENCE_NAME
from dealer_assist.text import _

LARGEST_PDF_BYTES = 64 * 1024 * 1024


def is_bare_evidence(path: Path, content: bytes) -> bool:
    """Whether it is a report's attachment, saved on its own. Anything else must be a PDF."""
    if content.removeprefix(codecs.BOM_UTF8).lstrip().startswith(b"{"):
        return True
    if not is_pdf(content):
        raise _refusal(_("{path} is not a PDF.").format(path=path))
    return False


def attached_evidence(path: Path, content: bytes) -> bytes | None:
    # pypdf is slow to import, and most checks read no PDF.
    from dealer_assist.integrity.evidence.pdf import attachments_named

    attached = attachments_named(EVIDENCE_NAME, path, content)
    if len(attached) > 1:
        raise _refusal(
            _("{path} carries several different files named {name}.").format(
                path=path, name=EVIDENCE_NAME
            )
        )
    return next(iter(attached), None)


def no_evidence(path: Path) -> Refusal:
    text = _(
        "{path} carries no {name} and no signature, so there is nothing to check. Scanning a "
        "report, or printing it to a new PDF, loses both: ask for the file as it was saved."
    )
    return _refusal(text.format(path=path, name=EVIDENCE_NAME))


def read_given(path: Path) -> bytes:
    if path.is_dir():
        raise _refusal(
            _("{path} is a folder. To check a data folder, name it with --data.").format(path=path)
        )
    try:
        with path.open("rb") as file:
            content = file.read(LARGEST_PDF_BYTES + 1)
    except OSError as error:
        raise _refusal(
            _("Cannot read {path}: {cause}.").format(path=path, cause=error.strerror)
        ) from error
    if content.startswith(b"SQLite format"):
        raise _refusal(
            _("{path} is a journal. To check it, name its folder with --data.").format(path=path)
        )
    if len(content) > LARGEST_PDF_BYTES:
        raise _refusal(_("{path} is over 64 MB, too large to be a report.").format(path=path))
    return content


def is_pdf(content: bytes) -> bool:
    return b"%PDF-" in content[:1024]


def _refusal(message: str) -> Refusal:
    return Refusal("bad_evidence", message)
