"""A checked copy of a data folder, made while play goes on. It holds no private key."""

import os
import re
import shutil
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from dealer_assist.data_folder import (
    MANIFEST,
    NOTES,
    apart_journals,
    collected_journals,
    own_journals,
)
from dealer_assist.files import file_hash, sync_folder, whole_file, write_whole
from dealer_assist.floor.manifest import (
    UNREADABLE_TERMINAL,
    Backup,
    Manifest,
    backups_in,
    next_number,
)
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.scope import WholeFolder
from dealer_assist.integrity.verify import verify
from dealer_assist.journal.calendar import Clock, system_clock
from dealer_assist.journal.copies import clone
from dealer_assist.journal.faults import Damaged, NewerFormat, WriteFailed
from dealer_assist.journal.kept_files import Condition, KeptFiles
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress
from dealer_assist.text import _
from dealer_assist.text.language import ENGLISH, current_language, speaking

AUTOMATIC_BACKUPS_KEPT = 5
_FAULTS_NAMED = 5
# Several terminals may take turns at one folder.
_BACKUPS_LINKED_TO = 20
_PARTIAL = ".partial-backup-"
_ABANDONED_AFTER_SECONDS = 24 * 60 * 60


class UncheckedBackup(Refusal):
    """The backup was made, but only a newer program can check it."""

    def __init__(self, made: Backup, newer: NewerFormat) -> None:
        text = _("The records were copied to {path}, but could not be checked. {reason}")
        super().__init__(newer.code, text.format(path=made.path, reason=newer.message))
        self.made = made


def back_up(
    folder: Path,
    destination: Path,
    progress: Progress = no_progress,
    *,
    automatic: bool = False,
    clock: Clock = system_clock,
) -> Backup:
    """Make a new folder inside `destination`. It takes its name once it is whole and checked."""
    own = own_journals(folder)
    if not own:
        raise Refusal(
            "no_journal", _("There are no records in {folder} to back up.").format(folder=folder)
        )
    if destination.is_file():
        raise Refusal(
            "not_a_folder",
            _("{folder} is a file. Backups go into a folder.").format(folder=destination),
        )
    scratch = destination / f"{_PARTIAL}{os.urandom(4).hex()}"
    try:
        scratch.mkdir(parents=True)
        _remove_abandoned(destination)
        earlier = [path for path, made in backups_in(destination)][-_BACKUPS_LINKED_TO:]
        files = copy_records(folder, scratch, progress, earlier)
        faults, newer = _faults(scratch, progress)
        hashes = {path.as_posix(): file_hash(scratch / path) for path in files}
        terminal, journal_id, seq = _who(scratch / own[0].name)
        number = next_number(destination)
        manifest = Manifest(terminal, journal_id, seq, number, automatic, faults, hashes)
        _write_manifest(scratch, manifest, progress)
        path = destination / _folder_name(manifest, clock())
        scratch.rename(path)
        sync_folder(destination)
    except (OSError, WriteFailed) as error:
        raise Refusal(
            "cannot_write",
            _("No backup was made in {folder}: {cause}.").format(
                folder=destination, cause=why(error)
            ),
        ) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    if automatic:
        _remove_superseded(destination, manifest)
    if newer:
        raise UncheckedBackup(Backup(path, manifest), newer)
    return Backup(path, manifest)


def _faults(folder: Path, progress: Progress) -> tuple[list[str], NewerFormat | None]:
    """A backup that was not checked must not pass for a sound one, or push one out."""
    faults, newer = check_copies(folder, progress)
    return [newer.message] if newer else faults, newer


def _write_manifest(folder: Path, manifest: Manifest, progress: Progress) -> None:
    """The file is the same whoever made it, so damaged records are checked again, in English."""
    if manifest.faults and current_language() != ENGLISH:
        with speaking(ENGLISH):
            manifest = replace(manifest, faults=_faults(folder, progress)[0] or manifest.faults)
    write_whole(folder / MANIFEST, msgspec.json.format(msgspec.json.encode(manifest)))


def why(error: OSError | WriteFailed) -> str:
    cause = error.__cause__ if isinstance(error, WriteFailed) else error
    return cause.strerror if isinstance(cause, OSError) and cause.strerror else str(cause)


def journals_in(folder: Path) -> list[Path]:
    """The desk's comes first, so that any hand or file it cites is in the copies made after."""
    return [*reversed(own_journals(folder)), *collected_journals(folder), *apart_journals(folder)]


def copy_records(
    folder: Path, target: Path, progress: Progress, earlier: Sequence[Path] = ()
) -> list[Path]:
    """Return the paths of the copies, from `target`. Kept files are shared with `earlier` ones."""
    # Before the journals and after, so that pictures may be taken and deleted meanwhile.
    copied = list(_copy_kept_files(folder, target, earlier))
    for path in journals_in(folder):
        name = path.relative_to(folder)
        copied += [name.with_name(p.name) for p in copy_journal(path, target / name, progress)]
    copied += _copy_kept_files(folder, target, earlier)
    for path in (folder / NOTES).glob("[!.]*"):
        if path.is_file():
            copied.append(path.relative_to(folder))
            copy_file(path, target / copied[-1])
    return copied


def _copy_kept_files(folder: Path, target: Path, earlier: Sequence[Path]) -> Iterator[Path]:
    backups = [KeptFiles(backup) for backup in reversed(earlier)]
    for path in KeptFiles(folder).folder.rglob("[!.]*"):
        copy = target / path.relative_to(folder)
        if path.is_file() and not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            if _link(path.name, backups, copy) or _copy_unless_gone(path, copy):
                yield path.relative_to(folder)


def _link(sha256: str, backups: list[KeptFiles], copy: Path) -> bool:
    """Never to the live file, whose damage would then be every backup's. Sticks have no links."""
    holder = next((backup for backup in backups if backup.holds(sha256)), None)
    with suppress(OSError):
        if holder and holder.condition(sha256) is Condition.SOUND:
            copy.hardlink_to(holder.path(sha256))
            return True
    return False


def _copy_unless_gone(source: Path, path: Path) -> bool:
    try:
        copy_file(source, path)
    except Refusal:
        if source.exists():
            raise
    return path.exists()


def copy_journal(source: Path, path: Path, progress: Progress) -> list[Path]:
    try:
        clone(source, path, progress)
    except Damaged:
        # SQLite gives up on it, but its bytes may be all the evidence there is.
        copy_file(source, path)
        log, log_copy = (p.with_name(f"{p.name}-wal") for p in (source, path))
        if log.exists():
            copy_file(log, log_copy)
            return [path, log_copy]
    return [path]


def copy_file(source: Path, path: Path) -> None:
    with whole_file(path) as scratch:
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, scratch)


def check_copies(folder: Path, progress: Progress) -> tuple[list[str], NewerFormat | None]:
    """The first of the faults that `verify` would find, or else what it is too old to check."""
    try:
        result = verify(WholeFolder(folder), progress)
    except NewerFormat as newer:
        return [], newer
    except Refusal as refusal:
        return [refusal.message], None
    if result.damage:
        return [str(finding) for finding in result.damage[:_FAULTS_NAMED]], None
    return [], next((NewerFormat(found.newer) for found in result.journals if found.newer), None)


def _who(path: Path) -> tuple[str, str, int]:
    with suppress(Refusal), Journal.read(path) as journal:
        return journal.name, journal.id, journal.head().seq
    return UNREADABLE_TERMINAL, "", 0


def _folder_name(manifest: Manifest, now_ms: int) -> str:
    when = datetime.fromtimestamp(now_ms / 1000, UTC)
    terminal = re.sub(r"\W+", "-", manifest.terminal)[:40].strip("-") or "table"
    return f"backup-{manifest.number:04}-{when:%Y%m%dT%H%MZ}-{terminal}"


def _remove_abandoned(destination: Path) -> None:
    for path in destination.glob(f"{_PARTIAL}*"):
        with suppress(OSError):
            if time.time() - path.stat().st_mtime > _ABANDONED_AFTER_SECONDS:
                shutil.rmtree(path)


def _remove_superseded(destination: Path, newest: Manifest) -> None:
    """A journal only grows, so later backups hold all that earlier ones do, unless damaged."""
    alike = [
        path
        for path, manifest in backups_in(destination)
        if manifest.automatic
        and manifest.journal == newest.journal
        and bool(manifest.faults) == bool(newest.faults)
        and manifest.seq <= newest.seq
    ]
    for path in alike[:-AUTOMATIC_BACKUPS_KEPT]:
        with suppress(OSError):
            # Renamed first, so that no half-removed backup looks whole.
            shutil.rmtree(path.rename(path.with_name(f"{_PARTIAL}{os.urandom(4).hex()}")))
