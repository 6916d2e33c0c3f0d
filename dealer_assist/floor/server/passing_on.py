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
    """It can be cut short and done again."""
    for path in collected_journals(folder):
        # A copy that cannot be read is a finding of its own.
        with suppress(JournalFault):
            send_rest(path, share, progress)


def send_rest(path: Path, share: Share, progress: Progress = no_progress) -> bool:
    """Send a journal from where the share's ends. False if that end is not in this journal."""
    with Journal.read(path) as journal:
        published = share.journal(journal.id)
        last, sealed = published.last_name(), sealed_upto(journal)
        if last and not holds(journal, last.last_seq, last.tip):
            return False
        for segment in segments_of(journal, last.last_seq if last else 0, sealed):
            progress(segment.first_seq, sealed)
            published.write(segment)
    return True
