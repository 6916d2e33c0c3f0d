"""Which report is wanted. The windows import this, so it must not import ReportLab."""

import re
from dataclasses import dataclass
from datetime import date
from enum import StrEnum

from dealer_assist.journal.events.house import Paper
from dealer_assist.journal.reader import is_hex
from dealer_assist.text import _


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

    @property
    def is_register(self) -> bool:
        """These can be a workbook as well as a PDF."""
        kinds = ReportKind
        return self in (kinds.DISPUTES, kinds.DEALERS, kinds.PLAYERS, kinds.ACCOUNTS)

    @property
    def label(self) -> str:
        named = {
            ReportKind.SIGN: _("Table sign"),
            ReportKind.PROTECTION: _("Game protection"),
            ReportKind.DISPUTES: _("Register of disputes"),
            ReportKind.DEALERS: _("Dealers"),
            ReportKind.PLAYERS: _("Players"),
            ReportKind.ACCOUNTS: _("Accounts"),
        }
        return named.get(self, f"{self.capitalize()} report")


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

    @property
    def lists_rounds(self) -> bool:
        return self.kind is ReportKind.DAY if self.every_round is None else self.every_round

    @property
    def subject(self) -> str:
        """The number or the days asked for, if any."""
        if self.number is not None:
            return str(self.number)
        days = dict.fromkeys(day.isoformat() for day in (self.first_day, self.last_day) if day)
        return " to ".join(days)

    @property
    def title(self) -> str:
        title = self.kind.label
        if self.number is not None:
            title = f"{self.kind.capitalize()} {self.number}"
        elif self.subject:
            title += f", {self.subject}"
        return f"{title}, player's copy" if self.players_copy else title

    @property
    def file_name(self) -> str:
        """Safe on every system, whatever the table is called."""
        is_id = is_hex(self.table or "", 16)
        table = "" if is_id else (self.table or "")[:40]
        words = [table, self.kind, self.subject, "players copy" if self.players_copy else ""]
        return re.sub(r"\W+", "-", " ".join(words).lower()).strip("-") + ".pdf"
