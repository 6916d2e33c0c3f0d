"""What the desk's pages share: the records as they now stand, and the way to each other."""

from collections.abc import Hashable
from contextlib import suppress
from datetime import date, datetime
from enum import StrEnum, auto
from functools import cached_property

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from dealer_assist.data_folder import collected_journals
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.calendar import MINUTE_MS
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.cases import Cases, last_case_seq
from dealer_assist.queries.records import Records
from dealer_assist.queries.rounds import last_day_played
from dealer_assist.services.authority import why_only_reads
from dealer_assist.services.permissions import Permission
from dealer_assist.services.reports.request import ReportRequest
from dealer_assist.services.station import Station
from dealer_assist.text import _
from dealer_assist.text.dates import moment_text, time_text
from dealer_assist.ui.floor.link import FloorLink
from dealer_assist.ui.preview import window as preview

_POLL_MS = 1000


class PageName(StrEnum):
    OVERVIEW = auto()
    FIND = auto()
    REPLAY = auto()
    DISPUTES = auto()
    REPORTS = auto()
    PROTECTION = auto()
    CAMERA = auto()
    FLOOR = auto()
    STAFF = auto()
    RULES = auto()
    SETTINGS = auto()

    @property
    def label(self) -> str:
        return {
            PageName.OVERVIEW: _("Overview"),
            PageName.FIND: _("Find"),
            PageName.REPLAY: _("Replay"),
            PageName.DISPUTES: _("Disputes"),
            PageName.REPORTS: _("Reports"),
            PageName.PROTECTION: _("Protection"),
            PageName.CAMERA: _("Camera"),
            PageName.FLOOR: _("Floor"),
            PageName.STAFF: _("Staff"),
            PageName.RULES: _("Rules"),
            PageName.SETTINGS: _("Settings"),
        }[self]


class Desk(QObject):
    changed = Signal()
    hand_wanted = Signal(str, object, object)
    """Journal id, round, and box or None."""
    dispute_wanted = Signal(object)
    page_wanted = Signal(object)
    search_wanted = Signal()

    def __init__(self, station: Station, parent: QObject) -> None:
        super().__init__(parent)
        self.station = station
        self.records = Records(station.folder, salvage=True)
        self.closed = False
        self._trouble = ""
        self.why_only_reads = ""
        """Empty if this desk rules."""
        self._ask_who_rules()
        self._drafts: dict[Hashable, dict[str, str]] = {}
        self._seen = self._position()
        self._case_marks: list[object] = []
        self.link = FloorLink(station, self)
        self.link.changed.connect(self.refresh)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self.poll)
        self._timer.start(_POLL_MS)

    def close(self) -> None:
        self.closed = True
        self.blockSignals(True)
        self._timer.stop()
        self.link.stop()
        self.records.close()

    def poll(self) -> None:
        if self._trouble or self._position() != self._seen:
            self.refresh()

    def refresh(self) -> None:
        """Take in whatever was written since, here or at a table."""
        self._seen, self._trouble = self._position(), ""
        try:
            self.records.refresh()
            self.station.sync_house()
        except Refusal as refusal:
            self._trouble = refusal.message
        marks = [_last_case_entry(journal) for journal in self.records.journals]
        if marks != self._case_marks:
            self._case_marks = marks
            self.__dict__.pop("cases", None)
        self._ask_who_rules()
        self.changed.emit()

    def _ask_who_rules(self) -> None:
        # The overview reports a journal that cannot be read, and the gate asks again.
        with suppress(Refusal):
            self.why_only_reads = why_only_reads(self.station, self.records)

    def may_decide(self, permission: Permission) -> bool:
        """Whether this person may write about a hand, here."""
        return self.station.may(permission) and not self.why_only_reads

    @property
    def warning(self) -> str:
        """What every page must say, if what it shows is incomplete or out of date."""
        damaged = ", ".join(journal.title for journal in self.records.journals if journal.damage)
        missing = ", ".join(path.name for path in self.records.unreadable)
        warnings = (
            self._trouble,
            self.why_only_reads,
            damaged
            and _("Only the sound part of {journals} can be read. Check the integrity.").format(
                journals=damaged
            ),
            missing and _("Left out, because it cannot be read: {files}.").format(files=missing),
        )
        return " ".join(filter(None, warnings))

    @cached_property
    def cases(self) -> Cases:
        return Cases(self.records.journals)

    @property
    def currency(self) -> Currency:
        return self.station.house.rules.currency

    @property
    def latest_day(self) -> date:
        """The latest gaming day with play, or else today."""
        return last_day_played(self.records, self.station.today())

    def draft(self, subject: Hashable) -> dict[str, str]:
        """What this person has typed about `subject` and not yet recorded."""
        user = self.station.user
        return self._drafts.setdefault((user and user.id, subject), {})

    def local(self, at_ms: int) -> datetime:
        return self.station.house.calendar.local(at_ms)

    def clock_time(self, at_ms: int) -> str:
        return time_text(self.local(at_ms), seconds=True)

    def stamp(self, at_ms: int, *, seconds: bool = False) -> str:
        return moment_text(self.local(at_ms), seconds=seconds)

    @property
    def table_names(self) -> dict[str, str]:
        """As the options of a `Choice`."""
        return {table.name: table.name for table in self.records.tables}

    def open_report(self, parent: QWidget, request: ReportRequest) -> None:
        preview.open_report(parent, self.station, request)

    def _position(self) -> object:
        heads = []
        for journal in self.records.journals:
            # The overview reports a journal that cannot be read.
            with suppress(Refusal):
                heads.append(journal.head().seq)
        # The day turns, and disputes age, with nothing written.
        minute = self.station.clock() // MINUTE_MS
        return heads, collected_journals(self.records.folder), minute, self.station.language


def _last_case_entry(journal: Journal) -> object:
    with suppress(Refusal):
        return journal.id, last_case_seq(journal)
    return None
