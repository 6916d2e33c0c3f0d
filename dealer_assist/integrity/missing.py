"""Journals that a data folder ought to hold, and does not."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dealer_assist.data_folder import TABLE_JOURNAL
from dealer_assist.integrity.witnesses import noted
from dealer_assist.journal.events.cases import DifferenceResolved, DisputeOpened
from dealer_assist.journal.events.floor import JournalChecked, KeyPinned
from dealer_assist.journal.events.house import JournalKind
from dealer_assist.journal.reader import Journal, is_hex
from dealer_assist.journal.seals import key_path


class MissingJournal(NamedTuple):
    id: str
    table: str
    """Empty if only the journal itself held its name."""
    text: str


def missing_journals(
    folder: Path, home: Sequence[Journal], present: Collection[str]
) -> list[MissingJournal]:
    """Those that this machine's own journals have accepted, checked or ruled on."""
    cited = {id_: (name, what) for journal in home for id_, name, what in _citations(journal)}
    keyed = _keyed_journals(folder)
    missing = []
    for journal_id, (name, what) in cited.items():
        if journal_id not in present:
            text = f"Journal {journal_id:.8}, {what}, is missing, spoilt or swapped."
            if journal_id in keyed and not (folder / TABLE_JOURNAL).exists():
                text += f" Its key is here, and this machine's own table has no {TABLE_JOURNAL}."
            missing.append(MissingJournal(journal_id, name, text))
    return missing


def _citations(journal: Journal) -> Iterator[tuple[str, str, str]]:
    """A journal's id, its name if given, and what cites it. The most telling come last."""
    for _, check in noted(journal, JournalChecked):
        yield check.journal, "", "which an earlier full check saw"
    for _, resolved in noted(journal, DifferenceResolved):
        yield resolved.hand.journal, "", "in which a wrong payment was resolved"
    for _, opened in noted(journal, DisputeOpened):
        yield opened.hand.journal, "", f"which dispute {opened.dispute} cites"
    if journal.identity.kind is JournalKind.DESK:
        for _, pin in noted(journal, KeyPinned):
            yield pin.journal, pin.name, f"accepted as {pin.name}"


def stray_keys(folder: Path, known: Collection[str]) -> dict[str, str]:
    """What to say of each key that has no journal, by that journal's id.

    It is no fault: a key is made before its journal, so a crash can leave one behind.
    """
    return {
        journal_id: (
            f"This machine holds the key of journal {journal_id:.8}, which is not here. Either a "
            "table's or a desk's journal was removed, with its hands or rulings, or making one was "
            "cut short. Look for it in a backup."
        )
        for journal_id in _keyed_journals(folder)
        if journal_id not in known
    }


def _keyed_journals(folder: Path) -> list[str]:
    pattern = key_path(folder / TABLE_JOURNAL, "*")
    # Only their owner may list the keys, and anyone may check the record.
    with suppress(OSError):
        return sorted(key.stem for key in pattern.parent.glob(pattern.name) if is_hex(key.stem, 16))
    return []
