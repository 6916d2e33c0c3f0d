"""The thread that does all of a window's work on the share, so that only it can be held up."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from dealer_assist.background.threads import in_thread
from dealer_assist.data_folder import DESK_JOURNAL
from dealer_assist.floor.collecting import CollectResult, ShareReader, count_accepted
from dealer_assist.floor.notices import NOTICED, DeskNotice, post_notice, read_notice
from dealer_assist.floor.publishing import Publisher
from dealer_assist.floor.server.passing_on import Relay
from dealer_assist.floor.share import Share
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.floor import KeyPinned
from dealer_assist.journal.reader import Journal
from dealer_assist.journal.seals import SigningKey
from dealer_assist.progress import Cancelled, Progress
from dealer_assist.text import _

POLL_SECONDS = 1.0
HUNG_AFTER_SECONDS = 15.0
_POLLS_PER_REREAD = 60
_POLLS_PER_PASSING_ON = 10
_LAST_POLL_SECONDS = 2.0


class ShareNews(NamedTuple):
    """How things stood after a poll."""

    problem: str = ""
    collections: int = 0
    """Goes up whenever the desk's records have changed."""
    notices: tuple[DeskNotice, ...] = ()
    """From the desks that a table can see, accepted or not."""


class _TablePoller:
    def __init__(self, journal_path: Path, share: Share) -> None:
        self._folder, self._share = journal_path.parent, share
        self._publisher = Publisher(journal_path, share)
        self._listing: object = None
        self._notices: tuple[DeskNotice, ...] = ()
        self._polls = 0

    def poll(self, progress: Progress) -> ShareNews:
        self._publisher.poll(progress)
        self._read_notices()
        forked = _("The share holds another history of this table. Tell a manager.")
        return ShareNews(forked if self._publisher.forked else "", notices=self._notices)

    def _read_notices(self) -> None:
        self._polls += 1
        desks, pin = self._share.desk_ids(), self._publisher.journal.last(KeyPinned)
        listing = pin, [(desk, self._share.notice_numbers(desk)) for desk in desks]
        # A half-copied notice becomes whole without changing its name.
        if listing != self._listing or self._polls % _POLLS_PER_REREAD == 0:
            with suppress(Refusal), Journal.read(self._folder / DESK_JOURNAL) as own_desk:
                desks = [desk for desk in desks if desk != own_desk.id]
            keys = {pin.journal: pin.public_key} if pin else {}
            found = (read_notice(self._share, desk, keys.get(desk)) for desk in desks)
            self._listing, self._notices = listing, tuple(notice for notice in found if notice)

    def close(self) -> None:
        self._publisher.close()


class _DeskPoller:
    def __init__(self, journal_path: Path, share: Share, key: SigningKey) -> None:
        self._collections = int(count_accepted(journal_path.parent))
        self._publisher = Publisher(journal_path, share)
        self._desk, self._share, self._key = self._publisher.journal, share, key
        self._reader = ShareReader(journal_path.parent, share)
        self._relay = Relay(journal_path.parent, share)
        self._posted: object = None
        self._polls = 0

    def poll(self, progress: Progress) -> ShareNews:
        result = CollectResult()
        # Rulings go out first, so that no long collection holds them back.
        with _noting(result):
            self.publish(progress)
        with _noting(result):
            self._reader.poll(result, progress)
            if not self._share.only_appends:
                self._post(again=result.from_desks)
                if self._share.server and self._polls % _POLLS_PER_PASSING_ON == 1:
                    self._relay.pass_on(progress)
        self._collections += result.changed
        return ShareNews(" ".join(result.problems[:1]), self._collections)

    def publish(self, progress: Progress) -> None:
        try:
            self._publisher.poll(progress)
        except Refusal:
            # Such a desk only reads, and its journal may be one that another desk has passed on.
            if not self._share.only_appends:
                raise

    def _post(self, *, again: bool) -> None:
        self._polls += 1
        latest = [entry and entry.seq for entry in map(self._desk.last_entry, NOTICED)]
        state = latest, self._share.notice_numbers(self._desk.id)
        if again or state != self._posted or self._polls % _POLLS_PER_REREAD == 0:
            post_notice(self._share, self._desk, self._key)
            self._posted = latest, self._share.notice_numbers(self._desk.id)

    def close(self) -> None:
        self._publisher.close()


@contextmanager
def _noting(result: CollectResult) -> Iterator[None]:
    try:
        yield
    except (Refusal, OSError) as error:
        result.problems.insert(0, _describe(error))


def _describe(error: Exception) -> str:
    if isinstance(error, OSError):
        return _("The share folder cannot be used: {cause}.").format(cause=error.strerror or error)
    if isinstance(error, Refusal):
        return error.message
    return _("Sharing: {error}").format(error=error)


class ShareWatcher:
    """A table's if `key` is None, and else a desk's. It shares no connection with the window."""

    def __init__(self, journal_path: Path, share: Share, key: SigningKey | None) -> None:
        self.share = share
        self.news: ShareNews | None = None
        """None until the first poll is over."""
        self._journal_path, self._key = journal_path, key
        self._wake = threading.Event()
        self._stop_by: float | None = None
        self._moved_at = time.monotonic()
        self._task = in_thread(lambda report: self._watch())

    @property
    def hung(self) -> bool:
        return time.monotonic() - self._moved_at > HUNG_AFTER_SECONDS

    def hurry(self) -> None:
        self._wake.set()

    def finish(self, wait_seconds: float) -> None:
        """It publishes one last time."""
        self._stop_by = time.monotonic() + _LAST_POLL_SECONDS
        self._wake.set()
        self._task.wait(wait_seconds)

    def _watch(self) -> None:
        while self._stop_by is None:
            try:
                with closing(self.share), closing(self._open()) as poller:
                    self._keep_polling(poller)
            except Cancelled:
                return
            except Exception as error:
                self._report(error)
                self._rest()

    def _open(self) -> _TablePoller | _DeskPoller:
        if self._key is None:
            return _TablePoller(self._journal_path, self.share)
        return _DeskPoller(self._journal_path, self.share, self._key)

    def _keep_polling(self, poller: _TablePoller | _DeskPoller) -> None:
        while True:
            last_time = self._stop_by is not None
            try:
                if last_time and isinstance(poller, _DeskPoller):
                    poller.publish(self._progress)
                else:
                    self.news = poller.poll(self._progress)
            except (Refusal, OSError) as error:
                self._report(error)
            if last_time:
                return
            self._rest()

    def _report(self, error: Exception) -> None:
        news, problem = self.news or ShareNews(), _describe(error)
        if news.problem != problem and not isinstance(error, Refusal | OSError):
            logging.getLogger(__name__).exception("Sharing failed")
        self.news = news._replace(problem=problem)

    def _rest(self) -> None:
        self._moved_at = time.monotonic()
        self._wake.wait(POLL_SECONDS)
        self._wake.clear()

    def _progress(self, done: int, total: int) -> None:
        self._moved_at = time.monotonic()
        if self._stop_by is not None and self._moved_at > self._stop_by:
            raise Cancelled
