"""What `verify` can be asked to check. Each scope is plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from dealer_assist.journal.events.cases import FileAttached
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.records import Records

Stretch = tuple[int, int]
"""Its first and last entries."""


class WholeFolder(NamedTuple):
    """Every journal in full, even where none can be opened."""

    folder: Path
    checkpoint: str | None = None
    """Text that holds one or more checkpoints."""
    only_reader: bool = False
    """This process never writes there, so even SQLite's side files stay as they are."""


@dataclass
class Part:
    """Some of one journal. Each piece is checked up to the seal that covers it."""

    rounds: range | None = None
    """Those that the result speaks of by name. If there are none, the latest seal is checked."""
    other_rounds: set[int] = field(default_factory=set)
    entries: set[int] = field(default_factory=set)
    stretches: list[Stretch] = field(default_factory=list)
    """Where a removed entry would matter too. The rounds inside are checked whole."""
    pictures_of: set[int] = field(default_factory=set)
    """The rounds whose pictures the report shows."""


class JournalParts(NamedTuple):
    """What a report rests on. A desk's journal, or a small table's, is checked whole."""

    records: Records
    parts: Mapping[Journal, Part]
    files: frozenset[FileAttached] = frozenset()
    """The attached files that it names."""


class OneHand(NamedTuple):
    """Only what would make this round's amounts false. Being unfinished is no fault."""

    folder: Path
    journals: Sequence[Journal]
    table: Journal
    round: int
    boxes: Sequence[int] = ()
    """For these, also the entries that say what has moved since payment."""


class HandEvidence(NamedTuple):
    """A hand's evidence file, as an outsider would check it."""

    content: bytes


Scope = WholeFolder | JournalParts | OneHand | HandEvidence
