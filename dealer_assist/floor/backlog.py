"""Taking quickly what follows on from the desk's copies.

Every entry is checked as usual, but many files go into one commit, and several journals are taken
at once. It stops at anything wrong, which `collecting` then finds and reports.
"""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

from dealer_assist.background.processes import in_process
from dealer_assist.data_folder import TABLE_JOURNAL
from dealer_assist.floor.histories import CollectingDesk, HeldHistories
from dealer_assist.floor.segment import ENTRIES_PER_SEGMENT, Segment
from dealer_assist.floor.server.address import Place
from dealer_assist.floor.share import PublishedJournal, Share, share_at
from dealer_assist.game.refusal import Refusal
from dealer_assist.progress import Progress, no_progress

ENTRIES_WORTH_A_PROCESS = 30_000
_MOST_PROCESSES = 4
_PROGRESS_SECONDS = 0.1


class Taken(NamedTuple):
    name: str
    entries: int
    of_desk: bool


def take_backlog(folder: Path, share: Share, progress: Progress = no_progress) -> list[Taken]:
    desk = CollectingDesk.load(folder)
    behind = {one.journal_id: _lacking(desk, one) for one in share.journals()}
    large = sorted(
        (id_ for id_ in behind if behind[id_] > ENTRIES_PER_SEGMENT), key=behind.__getitem__
    )
    worth = sum(behind.values()) // ENTRIES_WORTH_A_PROCESS
    count = min(worth, len(large), os.cpu_count() or 1, _MOST_PROCESSES)
    if count < 2:
        return _take_each(desk, share.store.place, large, progress)
    parts = (partial(_take_each, desk, share.store.place, large[n::count]) for n in range(count))
    has_table = (folder / TABLE_JOURNAL).exists()
    tasks = [in_process(part, low_priority=has_table) for part in parts]
    try:
        for task in tasks:
            while not task.wait(_PROGRESS_SECONDS):
                progress(sum(t.position[0] for t in tasks if t.position), sum(behind.values()))
        return [taken for task in tasks for taken in task.result()]
    finally:
        for task in tasks:
            task.cancel()


def catch_up(
    desk: CollectingDesk, published: PublishedJournal, progress: Progress = no_progress
) -> Taken:
    with HeldHistories(desk, published.journal_id) as histories:
        with suppress(Refusal, OSError):
            for run in _runs(published, histories.reach):
                if not histories.take(run):
                    break
                progress(histories.added, 0)
        return Taken(histories.name, histories.added, histories.of_desk)


def _lacking(desk: CollectingDesk, published: PublishedJournal) -> int:
    last = published.last_name()
    with suppress(Refusal), HeldHistories(desk, published.journal_id) as histories:
        return max(last.last_seq - histories.reach, 0) if last else 0
    return 0


def _take_each(
    desk: CollectingDesk, place: Place, journal_ids: Sequence[str], progress: Progress
) -> list[Taken]:
    taken: list[Taken] = []

    def report(done: int, total: int) -> None:
        progress(done + sum(earlier.entries for earlier in taken), total)

    with closing(share_at(place)) as share:
        for journal_id in journal_ids:
            taken.append(catch_up(desk, share.journal(journal_id), report))
    return taken


def _runs(published: PublishedJournal, reach: int) -> Iterator[Segment]:
    """A table on a network writes a file for each round. These are joined end to end."""
    run = None
    for name in published.names(*published.batches(reach)):
        if name.first_seq <= reach + 1 <= name.last_seq:
            segment, reach = published.read(name), name.last_seq
            if (
                run
                and len(run.rows) < ENTRIES_PER_SEGMENT
                and segment.previous == run.rows[-1].hash
            ):
                run.rows.extend(segment.rows)
            else:
                if run:
                    yield run
                run = segment
    if run:
        yield run
