"""The records as one report sees them, and what checking them has found so far."""

import re
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import cached_property

from dealer_assist.audit.cases import Cases
from dealer_assist.audit.floor_findings import Trouble, all_findings
from dealer_assist.audit.integrity import Integrity, check_journal, check_rounds
from dealer_assist.audit.records import Records
from dealer_assist.audit.statements.heading import Heading
from dealer_assist.audit.verify.workers import Workers
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.journal.house_events import JournalKind
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress

_STEPS = 1000


def portion(progress: Progress, start: float, end: float) -> Progress:
    """Show one stage's progress as the part of the whole between two fractions."""

    def report(done: int, total: int) -> None:
        fraction = min(done / total, 1) if total else 0
        progress(round((start + (end - start) * fraction) * _STEPS), _STEPS)

    return report


class Inquiry:
    def __init__(
        self, records: Records, author: str, now_ms: int, progress: Progress = no_progress
    ) -> None:
        self.records, self.author, self.now_ms, self.progress = records, author, now_ms, progress
        self.calendar = records.house.calendar
        self.name_of = records.name_of
        self._checks: list[tuple[str, Integrity]] = []
        self._faults = [
            f"{path.name} could not be read, so whatever it holds is missing here. {refusal}"
            for path, refusal in records.unreadable.items()
        ]

    @cached_property
    def cases(self) -> Cases:
        return Cases(self.records.journals)

    def stamp(self, at_ms: int) -> str:
        return self.time(at_ms, "%Y-%m-%d %H:%M:%S")

    def time(self, at_ms: int, pattern: str) -> str:
        try:
            return self.calendar.local(at_ms).strftime(pattern)
        except (ValueError, OverflowError, OSError, TypeError):
            return "unreadable"

    def span_ms(self, first: date, last: date) -> tuple[int, int]:
        """When the first gaming day begins, and when the one after the last does."""
        begins = self.calendar.day_begins_ms
        return begins(first), begins(last + timedelta(days=1))

    def table_name(self, journal_id: str) -> str:
        return next((j.name for j in self.records.journals if j.id == journal_id), "Unknown table")

    def check(
        self,
        journal: Journal,
        first: int,
        last: int,
        progress: Progress | None = None,
        workers: Workers | None = None,
    ) -> Integrity:
        progress = progress or self.progress
        result = check_rounds(self.records, journal, first, last, progress, workers)
        self._checks.append((journal.name, result))
        return result

    def check_desks(self) -> None:
        """For a report that cites rulings, which no table's seal covers."""
        for journal in self.records.journals:
            if journal.identity.kind is JournalKind.DESK:
                result = check_journal(journal.path)
                self._checks.append((journal.name, result))

    def floor_remarks(self, table: str | None) -> tuple[str, ...]:
        """Gaps, silent tables and second histories: what totals across tables may lack."""
        names = [journal.name for journal in self.records.tables_named(table)] if table else [""]
        return tuple(
            finding.text + (f" Reviewed: {finding.review}" if finding.review else "")
            for finding in all_findings(self.records, self.now_ms)
            if finding.trouble is not Trouble.UNREADABLE
            and any(re.search(rf"{re.escape(name)}\b", finding.text) for name in names)
        )

    def remark(self, fault: str) -> None:
        """Something is missing from the report. Its every page will be marked."""
        self._faults.append(fault)

    def heading(
        self,
        title: str,
        tables: Sequence[Journal],
        period: str,
        rule_sets: Mapping[str, Rules],
        side: str,
        at_ms: int,
        *,
        with_findings: bool = True,
    ) -> Heading:
        """Call it last. `rule_sets` is by fingerprint; `at_ms` picks summer or winter time.

        A finding may quote any box, so a player's copy goes without them.
        """
        house = self.records.house
        rule_sets = rule_sets or {house.rules_fingerprint: house.rules}
        checked = {name for name, _ in self._checks}
        faults = self._faults + [
            f"{journal.name} is read only in part: {journal.damage}."
            for journal in self.records.journals
            if journal.damage and journal.name not in checked
        ]
        names = ", ".join(dict.fromkeys(table.name for table in tables))
        offset = self.time(at_ms, "%z")
        return Heading(
            title=title,
            casino=house.settings.casino,
            table=names or "No table’s records are here",
            period=period,
            time_zone=f"{house.settings.time_zone} (UTC{offset[:3]}:{offset[3:]})",
            currency=_one_currency(rule_sets),
            author=self.author,
            printed=self.stamp(self.now_ms),
            rule_sets=", ".join(f"{rules.name} ({key[:8]})" for key, rules in rule_sets.items()),
            side=side,
            training=self.records.training,
            sound=not faults and all(result.ok for _, result in self._checks),
            verdict=self._verdict(faults),
            integrity=(*faults, *self._details(with_findings)),
        )

    def _verdict(self, faults: list[str]) -> str:
        failed = [result for _, result in self._checks if not result.ok]
        if failed:
            return failed[0].headline
        if faults:
            return "Incomplete: part of the record could not be read."
        if len(self._checks) == 1:
            return self._checks[0][1].headline
        if not self._checks:
            return "There was nothing to check."
        return f"Verified for this report: no fault found in {len(self._checks)} journals."

    def _details(self, with_findings: bool) -> list[str]:
        lines = []
        for name, result in sorted(self._checks, key=lambda check: check[1].ok):
            told = result.detail if result.ok or with_findings else ""
            told = told if result.ok else f"{result.headline} {told}"
            lines.append(told if name in told else f"{name}: {told}")
        return lines


def _one_currency(rule_sets: Mapping[str, Rules]) -> Currency:
    currencies = sorted({rules.currency for rules in rule_sets.values()})
    if len(currencies) > 1:
        codes = " and ".join(currency.code for currency in currencies)
        raise Refusal(
            "mixed_currency",
            f"These rounds are in {codes}, and totals cannot mix currencies. "
            "Report on one table, or on fewer days.",
        )
    return currencies[0]
