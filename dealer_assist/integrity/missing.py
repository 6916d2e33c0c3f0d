"""Journals that a data folder ought to hold, and does not. `journals` are those that opened."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from dealer_assist.data_folder import TABLE_JOURNAL, apart_journals, collected_path, own_journals
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.witnesses import Witnesses, noted
from dealer_assist.journal.events.cases import DifferenceResolved, DisputeOpened
from dealer_assist.journal.events.floor import JournalChecked, KeyPinned
from dealer_assist.journal.faults import NewerFormat
from dealer_assist.journal.lineage import pinned_name
from dealer_assist.journal.reader import Journal, is_hex
from dealer_assist.journal.seals import key_path
from dealer_assist.text import _

STRAY_KEY = "stray_key"
"""Begins the key under which a manager's review of one is stored."""


class LostJournal(NamedTuple):
    id: str
    table: str
    """Empty if only the journal itself held its name."""
    text: str


def missing_journals(folder: Path, journals: Sequence[Journal]) -> list[LostJournal]:
    """Those that this machine's own journals have accepted, checked or ruled on."""
    if _has_newer_journal(folder, journals):
        return []
    home = Witnesses.of(folder, journals).at_home
    cited = {lost.id: lost for journal in home for lost in _citations(journal)}
    missing = []
    for lost in cited.values():
        if not _is_here(folder, journals, lost.id):
            text = lost.text
            if lost.id in _keyed_journals(folder) and not (folder / TABLE_JOURNAL).exists():
                hint = _("Its key is here, and this machine's own table has no {file}.")
                text = f"{text} {hint.format(file=TABLE_JOURNAL)}"
            missing.append(lost._replace(text=text))
    return missing


def stray_keys(folder: Path, journals: Sequence[Journal]) -> list[LostJournal]:
    """Those of which only the key is left.

    That is no fault: a key is made before its journal, so a crash can leave one behind.
    """
    strays = [key for key in _keyed_journals(folder) if not _is_here(folder, journals, key)]
    # A journal that will not open is a fault already, and would seem to have left its key behind.
    if not strays or not {journal.path for journal in journals}.issuperset(own_journals(folder)):
        return []
    missing = {journal.id for journal in missing_journals(folder, journals)}
    text = _(
        "This machine holds the key of journal {id}, which is not here. Either a table's or a "
        "desk's journal was removed, with its hands or rulings, or making one was cut short. "
        "Look for it in a backup."
    )
    return [LostJournal(key, "", text.format(id=key[:8])) for key in strays if key not in missing]


def _has_newer_journal(folder: Path, journals: Sequence[Journal]) -> bool:
    """One of this machine's own that a newer program wrote. Its id cannot be read."""
    for path in set(own_journals(folder)) - {journal.path for journal in journals}:
        try:
            Journal.read(path).close()
        except Refusal as refusal:
            if isinstance(refusal, NewerFormat):
                return True
    return False


def _is_here(folder: Path, journals: Sequence[Journal], journal_id: str) -> bool:
    """Open, kept apart, collected a moment ago, or in a file that has a fault of its own."""
    if any(journal.id == journal_id for journal in journals):
        return True
    if not is_hex(journal_id, 16):
        return False
    if apart_journals(folder, journal_id):
        return True
    path = collected_path(folder, journal_id)
    with suppress(Refusal), Journal.read(path) as journal:
        return journal.id == journal_id
    return path.is_file()


def _citations(journal: Journal) -> Iterator[LostJournal]:
    """What to say of each journal that it cites, if that is lost. The most telling come last."""

    def lost(journal_id: str, text: str, name: str = "", dispute: int = 0) -> LostJournal:
        return LostJournal(
            journal_id, name, text.format(id=journal_id[:8], name=name, number=dispute)
        )

    text = _("Journal {id}, which an earlier full check saw, is missing, spoilt or swapped.")
    for _row, check in noted(journal, JournalChecked):
        yield lost(check.journal, text)
    text = _("Journal {id}, in which a wrong payment was resolved, is missing, spoilt or swapped.")
    for _row, resolved in noted(journal, DifferenceResolved):
        yield lost(resolved.hand.journal, text)
    text = _("Journal {id}, which dispute {number} cites, is missing, spoilt or swapped.")
    for _row, opened in noted(journal, DisputeOpened):
        yield lost(opened.hand.journal, text, dispute=opened.dispute)
    if journal.is_desk:
        text = _("Journal {id}, accepted as {name}, is missing, spoilt or swapped.")
        for _row, pin in noted(journal, KeyPinned):
            yield lost(pin.journal, text, pinned_name(pin))


def _keyed_journals(folder: Path) -> list[str]:
    pattern = key_path(folder / TABLE_JOURNAL, "*")
    # Only their owner may list the keys, and anyone may check the record.
    with suppress(OSError):
        return sorted(key.stem for key in pattern.parent.glob(pattern.name) if is_hex(key.stem, 16))
    return []
