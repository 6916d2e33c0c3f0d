"""Which report is wanted. The windows import this, so it must not import ReportLab."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from enum import StrEnum
from typing import TypeVar

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.house import Paper
from dealer_assist.journal.reader import is_hex
from dealer_assist.text import _
from dealer_assist.text.language import current_language, speaking

_Result = TypeVar("_Result")


class ReportKind(StrEnum):
    ROUND = "round"
    DISPUTE = "dispute"
    SHIFT = "shift"
    DAY = "day"
    PERIOD = "period"
    EXCEPTIONS = "exceptions"
    SIGN = "sign"
    PROTECTION = "protection"
    DISPUTES = "disputes"
    DEALERS = "dealers"
    PLAYERS = "players"
    ACCOUNTS = "accounts"
    DEALER_SHEET = "dealer-sheet"

    @property
    def is_register(self) -> bool:
        """These can be a workbook as well as a PDF."""
        kinds = ReportKind
        return self in (kinds.DISPUTES, kinds.DEALERS, kinds.PLAYERS, kinds.ACCOUNTS)

    @property
    def label(self) -> str:
        return {
            ReportKind.ROUND: _("Round report"),
            ReportKind.DISPUTE: _("Dispute report"),
            ReportKind.SHIFT: _("Shift report"),
            ReportKind.DAY: _("Day report"),
            ReportKind.PERIOD: _("Period report"),
            ReportKind.EXCEPTIONS: _("Exceptions report"),
            ReportKind.SIGN: _("Table sign"),
            ReportKind.PROTECTION: _("Game protection"),
            ReportKind.DISPUTES: _("Register of disputes"),
            ReportKind.DEALERS: _("Dealers"),
            ReportKind.PLAYERS: _("Players"),
            ReportKind.ACCOUNTS: _("Accounts"),
            ReportKind.DEALER_SHEET: _("Dealer's sheet"),
        }[self]


@dataclass(frozen=True, slots=True)
class ReportRequest:
    """What is left out takes its default: the latest shift or day with play, the house's paper."""

    kind: ReportKind
    table: str | None = None
    """A name or a journal's id. Without one, a report on days spans all tables."""
    number: int | str | None = None
    """Of the round, dispute or shift. Only a `DisputeNumber` can be text."""
    first_day: date | None = None
    """The day of a day report. A period with no days covers everything recorded."""
    last_day: date | None = None
    players_copy: bool = False
    paper: Paper | None = None
    every_round: bool | None = None
    """Left out, a day's rounds are listed and a period's are not. A shift's always are."""
    language: str = ""
    """Of the report alone. Empty for the language of whoever asks."""

    @property
    def lists_rounds(self) -> bool:
        return self.kind is ReportKind.DAY if self.every_round is None else self.every_round

    @property
    def _days(self) -> list[str]:
        return list(dict.fromkeys(str(day) for day in (self.first_day, self.last_day) if day))

    @property
    def title(self) -> str:
        numbered = {
            ReportKind.ROUND: _("Round {number}"),
            ReportKind.DISPUTE: _("Dispute {number}"),
            ReportKind.SHIFT: _("Shift {number}"),
        }
        title, days = self.kind.label, self._days
        if self.number is not None and self.kind in numbered:
            title = numbered[self.kind].format(number=self.number)
        elif len(days) == 2:
            title = _("{title}, {first} to {last}").format(title=title, first=days[0], last=days[1])
        elif days:
            title += f", {days[0]}"
        return _("{title}, player's copy").format(title=title) if self.players_copy else title

    @property
    def file_name(self) -> str:
        """Safe on every system, whatever the table is called."""
        is_id = is_hex(self.table or "", 16)
        table = "" if is_id else (self.table or "")[:40]
        subject = "-to-".join(self._days) if self.number is None else str(self.number)
        words = [table, self.kind, subject, "players-copy" if self.players_copy else ""]
        return re.sub(r"\W+", "-", " ".join(words).lower()).strip("-") + ".pdf"

    def in_its_language(self, write: Callable[[], _Result]) -> _Result:
        """A refusal is for whoever asked, so `write` is run again to word it in their language."""
        own = current_language()
        try:
            with speaking(self.language or own):
                return write()
        except Refusal:
            if self.language not in ("", own):
                write()
            raise
