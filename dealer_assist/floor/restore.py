"""Putting a terminal's records into an empty folder, from a backup, a share or a desk's copy."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from fnmatch import fnmatch
from functools import partial
from pathlib import Path
from typing import NamedTuple

from dealer_assist.data_folder import (
    BACKUPS,
    DESK_JOURNAL,
    PRACTICE,
    TABLE_JOURNAL,
    collected_path,
    make_private,
    own_journals,
    restored_marker,
)
from dealer_assist.files import file_hash, sync_folder, write_whole
from dealer_assist.floor import backup
from dealer_assist.floor.collecting import collect
from dealer_assist.floor.kept_files import take_files
from dealer_assist.floor.manifest import Backup, backups_in, read_backup, terminal_title
from dealer_assist.floor.server.address import Place, ServerAddress
from dealer_assist.floor.share import PublishedJournal
from dealer_assist.floor.sources import RecordSource, find_source, published_journals, runs_after
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.chain import Row
from dealer_assist.journal.connection import take_lock
from dealer_assist.journal.copies import create_copy
from dealer_assist.journal.events.house import JournalKind, JournalOpened
from dealer_assist.journal.faults import Damaged, WriteFailed
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.ruling_faults import unreviewed_in
from dealer_assist.text import _

_UNFINISHED = ".restoring"
_READY = ".restored"
# What the program itself leaves in a folder that has no records yet.
_HARMLESS = (
    *(".*", "*.lock", "preferences.*", "errors*.log", "training*", "lost+found"),
    *(BACKUPS, PRACTICE),
)
_Fill = Callable[[Path, Progress], object]


class Restored(NamedTuple):
    summary: list[str]
    sound: bool
    needs_update: bool = False


class _Choice(NamedTuple):
    name: str
    journal_id: str
    origin: Place
    fill: _Fill
    """Writes the records into the folder given."""


def restorable(source: Place) -> list[str]:
    """The terminals that `restore` can be asked for. Namesakes are given by journal id."""
    found = find_source(source)
    choices = _terminals(found) or [*_tables(found), *_desks(found)]
    names = [choice.name for choice in choices]
    return [c.name if names.count(c.name) == 1 else c.journal_id[:8] for c in choices]


def restore(
    source: Place, folder: Path, terminal: str | None = None, progress: Progress = no_progress
) -> Restored:
    """The journals arrive as they were. At its first write, each is followed by a new one."""
    scratch, ready = folder / _UNFINISHED, folder / _READY
    if not ready.exists():
        _check_empty(folder)
    choice = _choose(find_source(source), terminal)
    try:
        make_private(folder)
        with closing(take_lock(folder / TABLE_JOURNAL)), closing(take_lock(folder / DESK_JOURNAL)):
            if not ready.exists():
                _check_empty(folder)
                _prepare(choice, scratch, progress)
                faults, newer = backup.check_copies(scratch, progress)
                scratch.rename(ready)
            else:
                faults, newer = backup.check_copies(ready, progress)
            _move_in(ready, folder)
            if isinstance(source, ServerAddress):
                source.keep_login(folder)
    except (OSError, WriteFailed) as error:
        message = _("Nothing was restored to {folder}: {cause}.").format(
            folder=folder, cause=backup.why(error)
        )
        raise Refusal("cannot_write", message) from error
    finally:
        shutil.rmtree(scratch, ignore_errors=True)
    done = _restored_text(choice, folder)
    if newer:
        unchecked = _("The records could not be checked. {reason}").format(reason=newer.message)
        return Restored([done, unchecked], sound=False, needs_update=True)
    if faults:
        summary = [done, _("The records were already damaged:"), *faults, *_sound_backup(choice)]
        return Restored(summary, sound=False)
    advice = _("When next used it carries on under a new key, which a manager must accept.")
    if unreviewed := unreviewed_in(folder):
        caution = _(
            "No record is damaged, but they will not verify until a manager has reviewed this:"
        )
        return Restored([done, caution, *unreviewed, advice], sound=False)
    return Restored([done, " ".join((_("The records verify."), advice))], sound=True)


def _sound_backup(choice: _Choice) -> list[str]:
    """A shift's close backs up a damaged journal too, so the newest may not be the one wanted."""
    if not isinstance(choice.origin, Path):
        return []
    sound = [
        _("The last sound backup is {path}. It can be restored into another empty folder.").format(
            path=path
        )
        for path, made in backups_in(choice.origin.parent)
        if made.journal == choice.journal_id and not made.faults and path != choice.origin
    ]
    return sound[-1:]


def _check_empty(folder: Path) -> None:
    names = [path.name for path in folder.iterdir()] if folder.exists() else []
    for name in sorted(names, key=lambda name: not name.endswith(".db")):
        if not any(fnmatch(name, pattern) for pattern in _HARMLESS):
            raise Refusal(
                "not_empty",
                _(
                    "{folder} already holds {name}, and restoring never overwrites. Choose an "
                    "empty folder."
                ).format(folder=folder, name=name),
            )


def _prepare(choice: _Choice, scratch: Path, progress: Progress) -> None:
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    choice.fill(scratch, progress)
    for path in own_journals(scratch):
        # A journal that cannot be read cannot be written to either.
        with suppress(Damaged), Journal.read(path) as journal:
            write_whole(restored_marker(path), journal.id.encode())


def _move_in(ready: Path, folder: Path) -> None:
    """The journals go last. If this is cut short, restoring again finishes it."""
    for path in sorted(ready.iterdir(), key=lambda path: (path.suffix == ".db", path.name)):
        if (folder / path.name).exists():
            raise Refusal(
                "not_empty",
                _("{folder} already holds {file}. Choose an empty folder.").format(
                    folder=folder, file=path.name
                ),
            )
        path.rename(folder / path.name)
    ready.rmdir()
    sync_folder(folder)


def _restored_text(choice: _Choice, folder: Path) -> str:
    last = 0
    with suppress(Refusal), Journal.read(folder / TABLE_JOURNAL) as journal:
        last = journal.last_round()
    text = (
        _("Restored {name}, up to round {round}, from {source}.")
        if last
        else _("Restored {name} from {source}.")
    )
    return text.format(name=terminal_title(choice.name), round=last, source=choice.origin)


def _choose(source: RecordSource, terminal: str | None) -> _Choice:
    def named(choices: list[_Choice]) -> list[_Choice]:
        wanted = (terminal or "").strip().casefold()
        return [c for c in choices if wanted in ("", c.name.casefold(), c.journal_id[:8])]

    terminals = _terminals(source)
    choices = named(terminals) or named(_tables(source)) or named(_desks(source))
    if len(choices) == 1:
        return choices[0]
    every = choices or [*terminals, *_tables(source), *_desks(source)]
    if not every:
        raise Refusal(
            "no_source", _("{path} holds no table's first records.").format(path=source.path)
        )
    listed = ", ".join(dict.fromkeys(f"{c.name} ({c.journal_id[:8]})" for c in every))
    raise Refusal(
        "which_table", _("Name one of these with --table: {listed}.").format(listed=listed)
    )


def _terminals(source: RecordSource) -> list[_Choice]:
    """Whole machines."""
    if isinstance(file := source.path, Path) and file.is_file():
        with Journal.read(file) as journal:
            name = TABLE_JOURNAL if journal.is_table else DESK_JOURNAL

        def fill(to: Path, progress: Progress) -> None:
            backup.copy_journal(file, to / name, progress)

        return [_Choice(journal.name, journal.id, source.path, fill)]
    choices = []
    for folder in source.folders:
        if made := read_backup(folder):
            name, journal_id = made.manifest.terminal, made.manifest.journal
            choices.append(_Choice(name, journal_id, folder, partial(_copy_backup, made)))
        else:
            with Journal.read(own_journals(folder)[0]) as journal:
                fill_all = partial(backup.copy_records, folder)
                choices.append(_Choice(journal.name, journal.id, folder, fill_all))
    return choices


def _copy_backup(made: Backup, target: Path, progress: Progress) -> None:
    files = made.manifest.files
    for done, (name, expected) in enumerate(files.items()):
        progress(done, len(files))
        original, copy = made.path / name, target / name
        if present := copy.resolve().is_relative_to(target.resolve()) and original.is_file():
            backup.copy_file(original, copy)
        if not present or file_hash(copy) != expected:
            raise Refusal(
                "bad_backup",
                _(
                    "{path} is missing, or has changed since the backup was made. Name an earlier"
                    " backup."
                ).format(path=original),
            )
    if not own_journals(target):
        raise Refusal(
            "bad_backup",
            _("{path} lists no journal. Name an earlier backup.").format(path=made.path),
        )


def _tables(source: RecordSource) -> list[_Choice]:
    return _copies(source, JournalKind.TABLE, TABLE_JOURNAL)


def _desks(source: RecordSource) -> list[_Choice]:
    """Each comes with the tables that it had accepted, as far as the source has them."""

    def fill(desk: _Choice, to: Path, progress: Progress) -> None:
        desk.fill(to, progress)
        collect(to, [source], progress)

    desks = _copies(source, JournalKind.DESK, DESK_JOURNAL)
    return [desk._replace(fill=partial(fill, desk)) for desk in desks]


def _copies(source: RecordSource, kind: JournalKind, file_name: str) -> list[_Choice]:
    """Terminals as a share or a desk holds them: the latest journal of each."""
    known: dict[str, tuple[JournalOpened, _Fill]] = {}
    for identity, copy_to in _journals(source):
        if identity.kind is kind:
            known.setdefault(identity.journal, (identity, copy_to))
    continued = {one.continues.journal for one, _ in known.values() if one.continues}

    def fill(identity: JournalOpened, to: Path, progress: Progress) -> None:
        left = dict(known)
        paths = {identity.journal: to / file_name}
        left.pop(identity.journal)[1](to / file_name, progress)
        while identity.continues and identity.continues.journal in left:
            identity, copy_to = left.pop(identity.continues.journal)
            paths[identity.journal] = collected_path(to, identity.journal)
            copy_to(paths[identity.journal], progress)
        for journal_id, path in paths.items():
            # The check that follows reports a journal that is damaged.
            with suppress(Damaged):
                for folder in source.folders:
                    take_files(to, path, folder, progress)
                if source.share:
                    take_files(to, path, source.share.journal(journal_id), progress)

    latest = [identity for identity, _ in known.values() if identity.journal not in continued]
    choices = [_Choice(one.name, one.journal, source.path, partial(fill, one)) for one in latest]
    return sorted(choices, key=lambda choice: choice.name)


def _journals(source: RecordSource) -> Iterator[tuple[JournalOpened, _Fill]]:
    """Each with a function that writes the journal to the path given."""
    for path in source.journals:
        with suppress(Refusal), Journal.read(path) as journal:
            yield journal.identity, partial(backup.copy_journal, path)
    for published, identity in published_journals(source):
        yield identity, partial(_rebuild, published, identity)


def _rebuild(
    published: PublishedJournal, identity: JournalOpened, path: Path, progress: Progress
) -> None:
    end = max(file.last_seq for file in published.names(*published.batches()))

    def runs() -> Iterator[list[Row]]:
        for rows in runs_after(published, identity):
            progress(rows[0].seq, end)
            yield rows

    create_copy(path, runs(), None)
