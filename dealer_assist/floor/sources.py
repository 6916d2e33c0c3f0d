"""Making sense of a path or a server that someone names as the place to take records from."""

from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from dealer_assist.data_folder import BACKUPS, collected_journals, own_journals
from dealer_assist.floor.manifest import backups_in, newest_backups
from dealer_assist.floor.segment import IncompleteFile, sound_part
from dealer_assist.floor.server.address import Place, ServerAddress
from dealer_assist.floor.share import PublishedJournal, Share, share_at
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.chain import FIRST_PREVIOUS_HASH, Row
from dealer_assist.journal.events.house import JournalKind, JournalOpened
from dealer_assist.journal.faults import Damaged
from dealer_assist.journal.flaws import Unsound
from dealer_assist.journal.reader import Journal
from dealer_assist.text import N_, _

_ADVICE = N_("Name a share folder, a backup or a data folder.")


class RecordSource(NamedTuple):
    path: Place
    share: Share | None
    folders: list[Path]
    """Data folders and backups, which are laid out alike."""
    journals: list[Path]
    """Those in `folders`, or the one that `path` is."""


def find_source(path: Place) -> RecordSource:
    """Of a folder of backups, the newest of each terminal."""
    if isinstance(path, ServerAddress):
        return _server_source(path)
    path = path.expanduser()
    if path.is_file():
        try:
            Journal.read(path).close()
        except Damaged as damaged:
            message = _("{path} is no journal that can be read.").format(path=path)
            raise Refusal("no_source", " ".join((message, damaged.cause, _(_ADVICE)))) from damaged
        return RecordSource(path, None, [], [path])
    if not path.is_dir():
        raise Refusal(
            "no_source",
            _("There is nothing at {path}. Check the path and the drive.").format(path=path),
        )
    backups = backups_in(path) or backups_in(path / BACKUPS)
    folders = [path] if own_journals(path) else [made.path for made in newest_backups(backups)]
    share = share_at(path) if share_at(path).is_in_use() else None
    if not folders and not share:
        message = _("{path} holds no records.").format(path=path)
        raise Refusal("no_source", " ".join((message, _(_ADVICE))))
    journals = [
        p for folder in folders for p in (*own_journals(folder), *collected_journals(folder))
    ]
    return RecordSource(path, share, folders, journals)


def _server_source(address: ServerAddress) -> RecordSource:
    with closing(share_at(address)) as share:
        share.check_present()
        if not share.is_in_use():
            message = _("{server} holds no records yet. Enter its address at the desk first.")
            raise Refusal("no_source", message.format(server=address))
    return RecordSource(address, share, [], [])


def published_tables(source: RecordSource) -> Iterator[tuple[PublishedJournal, JournalOpened]]:
    return (found for found in published_journals(source) if found[1].kind is JournalKind.TABLE)


def published_journals(source: RecordSource) -> Iterator[tuple[PublishedJournal, JournalOpened]]:
    """Those whose first entries are in its share, and sound."""
    for published in source.share.journals() if source.share else ():
        if identity := _identity(published):
            yield published, identity


def _identity(published: PublishedJournal) -> JournalOpened | None:
    for file in published.names(0):
        if file.first_seq == 1:
            with suppress(IncompleteFile, Unsound):
                segment = published.read(file)
                if sound_part(segment, segment.table)[0]:
                    return segment.table
    return None


def runs_after(
    published: PublishedJournal,
    identity: JournalOpened,
    seq: int = 0,
    head: bytes = FIRST_PREVIOUS_HASH,
) -> Iterator[list[Row]]:
    """The checked entries that follow entry `seq`, for as far as the share has them unbroken."""
    for file in published.names(*published.batches(seq)):
        if file.first_seq <= seq + 1 <= file.last_seq:
            with suppress(IncompleteFile, Unsound):
                segment = published.read(file)
                known = seq + 1 - file.first_seq
                rows = sound_part(segment, identity)[0][known:]
                if rows and head == (segment.rows[known - 1].hash if known else segment.previous):
                    yield rows
                    seq, head = rows[-1].seq, rows[-1].hash
