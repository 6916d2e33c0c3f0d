"""Copying a dispute's attachments, which may be large, into the kept files and out again."""

import hashlib
from collections.abc import Iterator
from pathlib import Path

from dealer_assist.files import whole_file
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import FileAttached
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.progress import Progress, no_progress, stage
from dealer_assist.services.output_path import check_output
from dealer_assist.text import _

_CHUNK_BYTES = 1 << 20


def store_attachment(
    folder: Path, dispute: int, source: Path, progress: Progress = no_progress
) -> FileAttached:
    """Copy `source` into the data folder, and return the entry to record."""
    digest, size = hashlib.sha256(), 0
    for chunk in _chunks(source, stage(progress, 0, 0.5)):
        digest.update(chunk)
        size += len(chunk)
    if not size:
        text = _("{name} is empty.")
        raise Refusal("bad_file", text.format(name=source.name))
    name = source.name.encode(errors="replace").decode()
    attached = FileAttached(dispute, name, digest.hexdigest(), size)
    try:
        KeptFiles(folder).folder.mkdir(exist_ok=True)
    except OSError as error:
        text = _("Cannot write in {folder}: {cause}.")
        raise Refusal("cannot_write", text.format(folder=folder, cause=error.strerror)) from error
    kept = attachment_path(folder, attached)
    changed = _("{name} changed while it was being copied. Attach it again.").format(name=name)
    _copy(source, kept, attached, changed, stage(progress, 0.5, 1))
    return attached


def attachment_path(folder: Path, attached: FileAttached) -> Path:
    return KeptFiles(folder).path(attached.sha256)


def copy_attachment(
    folder: Path, attached: FileAttached, target: Path, progress: Progress = no_progress
) -> None:
    """Write a copy to `target`, but only if the file is still the one that was attached."""
    check_output(target, folder)
    kept = attachment_path(folder, attached)
    if not kept.is_file():
        text = _("{name} is missing from {folder}.")
        raise Refusal("bad_file", text.format(name=attached.name, folder=kept.parent))
    changed = _("{name} has been changed since it was attached.").format(name=attached.name)
    _copy(kept, target, attached, changed, progress)


def _copy(
    source: Path, target: Path, expected: FileAttached, if_changed: str, progress: Progress
) -> None:
    digest = hashlib.sha256()
    with whole_file(target) as scratch, scratch.open("wb") as copy:
        for chunk in _chunks(source, progress):
            digest.update(chunk)
            copy.write(chunk)
        if digest.hexdigest() != expected.sha256:
            raise Refusal("bad_file", if_changed)


def _chunks(path: Path, progress: Progress) -> Iterator[bytes]:
    try:
        if not path.is_file():
            text = _("There is no file at {path}.")
            raise Refusal("bad_file", text.format(path=path))
        total = path.stat().st_size
        with path.open("rb") as file:
            while chunk := file.read(_CHUNK_BYTES):
                progress(file.tell(), total)
                yield chunk
    except OSError as error:
        text = _("Cannot read {path}: {cause}.")
        raise Refusal("bad_file", text.format(path=path, cause=error.strerror or error)) from error
