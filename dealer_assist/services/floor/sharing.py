"""An open window's use of the share. Nothing here waits for it."""

from contextlib import suppress
from pathlib import Path

from dealer_assist.floor.notices import DeskNotice, without_replaced
from dealer_assist.floor.share import Share, share_at, share_of
from dealer_assist.floor.watcher import ShareWatcher
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.floor import KeyPinned
from dealer_assist.journal.events.house import RulesSaved
from dealer_assist.journal.house import House
from dealer_assist.queries.authority import ruling_desk
from dealer_assist.queries.records import Records
from dealer_assist.services.floor.following import follow
from dealer_assist.services.station import Station
from dealer_assist.text import _


class Sharing:
    def __init__(self, station: Station) -> None:
        self.status, self.healthy = "", True
        """The status is empty when no share is set."""
        self.waiting_desks: list[DeskNotice] = []
        """The desks in the share that this table could follow instead, or at all."""
        self._station = station
        self._is_desk = station.journal.is_desk
        self._watchers: list[ShareWatcher] = []
        """The share's, and then that of a folder which the floor is leaving for a server."""
        self._collections = 0
        self._notices: tuple[DeskNotice, ...] = ()
        self._follow_problem = ""

    def check(self) -> bool:
        """Take in what the watcher has done since, and say whether anything changed."""
        before = self.status, [notice.desk for notice in self.waiting_desks]
        self._watch(self._shares())
        changed = self._take_news()
        if changed and self._is_desk and self._station.terminal.server:
            # A journal that cannot be read or written is reported by whatever next uses it.
            with suppress(Refusal):
                _take_staff_from_first_desk(self._station)
        pin = self._station.journal.last(KeyPinned) if self._notices else None
        alike = [n for n in self._notices if n.desk.training == self._station.training]
        followed = pin.journal if pin else None
        self.waiting_desks = [n for n in without_replaced(alike) if n.desk.journal != followed]
        self.status, self.healthy = self._describe(followed)
        return changed or before != (self.status, [notice.desk for notice in self.waiting_desks])

    def hurry(self) -> None:
        for watcher in self._watchers:
            watcher.hurry()

    def stop(self, wait_seconds: float = 0) -> None:
        watchers, self._watchers = self._watchers, []
        self._collections, self._notices = 0, ()
        for watcher in watchers:
            watcher.finish(wait_seconds / len(watchers))

    def _shares(self) -> list[Share]:
        terminal = self._station.terminal
        share = share_of(terminal, self._station.folder)
        if share is None:
            return []
        if self._is_desk and share.server and terminal.share_folder and not share.only_appends:
            return [share, share_at(Path(terminal.share_folder))]
        return [share]

    def _watch(self, shares: list[Share]) -> None:
        if [watcher.share for watcher in self._watchers] != shares:
            self.stop()
            journal = self._station.journal
            key = journal.key if self._is_desk else None
            self._watchers = [ShareWatcher(journal.path, share, key) for share in shares]

    def _take_news(self) -> bool:
        collections = sum(watcher.news.collections for watcher in self._watchers if watcher.news)
        changed, self._collections = collections != self._collections, collections
        news = self._watchers[0].news if self._watchers else None
        if news is None:
            return changed
        # Tried once: waiting on a locked journal at every check would slow the window.
        # The watcher reads the notices afresh each minute.
        if news.notices is not self._notices:
            self._notices, self._follow_problem = news.notices, ""
            try:
                for notice in news.notices:
                    changed |= follow(self._station, notice)
            except Refusal as refusal:
                self._follow_problem = _("The desk's changes were not taken. {reason}").format(
                    reason=refusal
                )
        return changed

    def _describe(self, followed: str | None) -> tuple[str, bool]:
        if not self._watchers:
            return "", True
        for watcher in self._watchers:
            if watcher.hung and watcher.share.server:
                return _("The server is not answering. It will catch up."), False
            if watcher.hung:
                return _("The share folder is not answering. It will catch up."), False
            if watcher.news is None:
                return _("Catching up with the share…"), True
            if problem := watcher.news.problem or self._follow_problem:
                return problem, False
        if any(followed in (None, notice.replaces) for notice in self.waiting_desks):
            return _("Floor: a manager must accept the desk's key"), False
        return _("Watching the share") if self._is_desk else _("Shared with the desk"), True


def _take_staff_from_first_desk(station: Station) -> None:
    """Or a manager dismissed there could still rule here. Rules would reach a table alongside."""
    with Records(station.folder) as records:
        first = ruling_desk(records).desk
        for journal in records.journals:
            if journal.id == first != station.journal.id:
                events = House.load(journal).events
                station.adopt(event for event in events if not isinstance(event, RulesSaved))
