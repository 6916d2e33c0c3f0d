"""Passing on to the server what a desk has collected in other ways.

That is a floor's history from before the server, and the play of tables that know only a folder.
"""

from contextlib import suppress
from pathlib import Path

from dealer_assist.data_folder import collected_journals
from dealer_assist.floor.kept_files import FileSender
from dealer_assist.floor.segment import segments_of
from dealer_assist.floor.share import PublishedJournal, Share
from dealer_assist.journal.faults import JournalFault
from dealer_assist.journal.lineage import holds, sealed_upto
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress


class Relay:
    """It can be cut short, and a new one carries on."""

    def __init__(self, folder: Path, share: Share) -> None:
        self._folder, self._share = folder, share
        self._files_sent: set[Path] = set()
        """Listing a journal's files is slow, so these are left until they have entries to send."""

    def pass_on(self, progress: Progress = no_progress) -> None:
        for path in collected_journals(self._folder):
            # A copy that cannot be read is a finding of its own.
            with suppress(JournalFault), Journal.read(path) as journal:
                self._pass_on(journal, self._share.journal(journal.id), progress)

    def _pass_on(self, journal: Journal, published: PublishedJournal, progress: Progress) -> None:
        sent = _send_entries(journal, published, progress)
        if sent is None or (not sent and journal.path in self._files_sent):
            return
        self._files_sent.discard(journal.path)
        sender = FileSender(self._folder, journal, published)
        sender.poll(sealed_upto(journal), progress)
        # Pictures reach the desk just after their entries, so new entries earn one more look.
        if not (sent or sender.has_backlog):
            self._files_sent.add(journal.path)


def send_rest(path: Path, share: Share, progress: Progress = no_progress) -> bool:
    """Send a journal from where the share's ends. False if that end is not in this journal."""
    with Journal.read(path) as journal:
        return _send_entries(journal, share.journal(journal.id), progress) is not None


def _send_entries(journal: Journal, published: PublishedJournal, progress: Progress) -> int | None:
    """Gives how many were sent, or None if the share holds another history."""
    last, sealed = published.last_name(), sealed_upto(journal)
    if last and not holds(journal, last.last_seq, last.tip):
        return None
    held = last.last_seq if last else 0
    for segment in segments_of(journal, held, sealed):
        progress(segment.first_seq, sealed)
        published.write(segment)
    return max(sealed - held, 0)
