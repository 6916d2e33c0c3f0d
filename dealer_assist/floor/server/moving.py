"""Passing on to the server what a desk has collected in other ways.

That is a floor's history from before the server, and the play of tables that know only a folder.
"""

from contextlib import suppress
from pathlib import Path

from dealer_assist.data_folder import collected_journals
from dealer_assist.floor.segment import segments_of
from dealer_assist.floor.share import Share
from dealer_assist.journal.faults import JournalFault
from dealer_assist.journal.lineage import holds, sealed_upto
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress


def pass_on(folder: Path, share: Share, progress: Progress = no_progress) -> None:
    """Send each counted copy from where the server's ends. It can be cut short and done again."""
    for path in collected_journals(folder):
        # A copy that cannot be read is a finding of its own.
        with suppress(JournalFault), Journal.read(path) as copy:
            published, sealed = share.journal(copy.id), sealed_upto(copy)
            last = published.last_name()
            if last is None or holds(copy, last.last_seq, last.tip):
                for segment in segments_of(copy, last.last_seq if last else 0, sealed):
                    progress(segment.first_seq, sealed)
                    published.write(segment)
