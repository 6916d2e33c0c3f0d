"""Deleting pictures whose time is over, and logging which ones a desk has received."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date, timedelta
from functools import partial
from itertools import groupby
from pathlib import Path

from dealer_assist.background.threads import Task, in_thread
from dealer_assist.game.refusal import Refusal
from dealer_assist.integrity.pictures import PictureLedger, pictures_of_rounds
from dealer_assist.journal.events.camera import CameraSaved, PicturesDeleted, PicturesReceived
from dealer_assist.journal.kept_files import KeptFiles
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.readings import flagged_rounds, idle_days, last_finished_before
from dealer_assist.queries.records import Records
from dealer_assist.services.station import Station

_Note = PicturesDeleted | PicturesReceived
_DAYS_TO_TRUST_CLOCK = 7
"""Days with no entry may be a clock set ahead. They count only after this many days of use."""


class PictureKeeper:
    """Tidies on a thread. A deletion is logged before any file goes, so it is never a fault."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._task: Task[list[_Note]] | None = None
        self._has_removed = False

    def start(self) -> None:
        station = self._station
        has_any = KeptFiles(station.folder).folder.exists()
        if has_any and self._task is None:
            now = station.today(), station.clock()
            self._task = in_thread(partial(notes_due, station.folder, *now))

    def check(self) -> None:
        if self._task and not self._task.running:
            task, self._task = self._task, None
            # Play and `verify` report a failing journal. The next turn tries again.
            with suppress(Refusal):
                if notes := task.result():
                    self._station.journal.append("", notes)
                if not self._has_removed or any(type(note) is PicturesDeleted for note in notes):
                    self._has_removed = True
                    in_thread(partial(remove_deleted, self._station.folder))


def notes_due(
    folder: Path, today: date, now_ms: int, progress: Progress = no_progress
) -> list[_Note]:
    notes: list[_Note | None] = []
    with Records(folder) as records:
        cases = Cases(records.journals)
        today -= timedelta(idle_days(records.journals, now_ms, _DAYS_TO_TRUST_CLOCK))
        for ledger, camera in _ledgers(records):
            # A desk that cannot be read may hold disputes.
            if not records.unreadable:
                notes.append(_deletion(ledger, cases, today - timedelta(camera.keep_days)))
            notes.append(None if ledger.is_taken_here else _receipt(ledger))
    return [note for note in notes if note]


def _ledgers(records: Records) -> Iterator[tuple[PictureLedger, CameraSaved]]:
    for table in records.tables:
        if camera := table.last(CameraSaved):
            yield PictureLedger(records.folder, records.own, table), camera


def _deletion(ledger: PictureLedger, cases: Cases, first_day_kept: date) -> PicturesDeleted | None:
    table, before = ledger.table, ledger.deleted
    upto = max(last_finished_before(table, first_day_kept), before.upto_round)
    spared = {n for n in _contested(table, cases) if n <= upto and not ledger.is_deleted(n)}
    old = ledger.of_rounds(before.spared) + pictures_of_rounds(table, before.upto_round + 1, upto)
    count = sum(picture.round not in spared for picture in old)
    kept = tuple(sorted({picture.round for picture in old} & spared))
    return PicturesDeleted(table.id, upto, kept, count) if count else None


def _contested(table: Journal, cases: Cases) -> set[int]:
    """The whole round is spared, since the other hands may bear on a dispute."""
    hands = (*(dispute.hand for dispute in cases.disputes.values()), *cases.decided_elsewhere)
    flagged = (n for n in flagged_rounds(table) if cases.flag_is_waiting(table, n))
    return {*flagged, *(hand.round for hand in hands if hand.journal == table.id)}


def _receipt(ledger: PictureLedger) -> PicturesReceived | None:
    """Each run of finished rounds whose pictures are all here, or once were."""
    finished, whole = last_finished_before(ledger.table, date.max), dict[int, bool]()
    for _seq, number, sha256 in ledger.current():
        if number <= finished:
            is_in = ledger.is_received(number) or ledger.is_lost(sha256)
            whole[number] = whole.get(number, True) and (is_in or ledger.files.holds(sha256))
    if all(ledger.is_received(number) for number in whole if whole[number]):
        return None
    runs = (list(run) for is_whole, run in groupby(sorted(whole), whole.get) if is_whole)
    return PicturesReceived(ledger.table.id, tuple((run[0], run[-1]) for run in runs))


def remove_deleted(folder: Path, progress: Progress = no_progress) -> None:
    with Records(folder) as records:
        disputes = Cases(records.journals).disputes.values()
        attached = {file.event.sha256 for dispute in disputes for file in dispute.files}
        for ledger, _camera in _ledgers(records):
            for picture in ledger.lately_deleted():
                if picture.sha256 not in attached:
                    ledger.files.remove(picture.sha256)
