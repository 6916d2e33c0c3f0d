"""Passing on to the server what a desk has collected in other ways.

That is a floor's history from before the server, and the play of tables that know only a folder.
"""

from contextlib import suppress
from pathlib import Path

from dealer_assist.data_folder import collected_journals
from dealer_assist.floor.kept_files import FileSender
from dealer_assist.floor.publishing import send_entries
from dealer_assist.floor.share import PublishedJournal, Share
from dealer_assist.journal.faults import JournalFault
from dealer_assist.journal.lineage import sealed_upto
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
        sent = send_entries(journal, published, progress)
        if sent is None or (not sent and journal.path in self._files_sent):
            return
        self._files_sent.discard(journal.path)
        sender = FileSender(self._folder, journal, published)
        sender.poll(sealed_upto(journal), progress)
        # Pictures reach the desk just after their entries, so new entries earn one more look.
        if not (sent or sender.has_backlog):
            self._files_sent.add(journal.path)
