"""The records as one report sees them, and what checking them has found so far."""

from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import cached_property

from dealer_assist.floor.findings import (
    FloorFinding,
    Trouble,
    all_findings,
    doubts,
    missing_tables,
)
from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.integrity.verify import Integrity, check_cited, check_desk, check_rounds
from dealer_assist.integrity.workers import Workers
from dealer_assist.journal.events.house import JournalKind, RulesSaved
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.cases import Cases
from dealer_assist.queries.records import Records
from dealer_assist.statements.heading import Heading
from dealer_assist.statements.local_time import MomentText, local_time, zone_text
from dealer_assist.statements.sources import Sources
from dealer_assist.statements.verdict import Check, Verdict
from dealer_assist.text.dates import sortable_moment_text

_STEPS = 1000
_IN_THE_VERDICT = (Trouble.UNREADABLE, Trouble.MISSING, Trouble.STRAY_KEY, Trouble.TWO_HISTORIES)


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
        self.records, self.author, self.now_ms = records, author, now_ms
        self.calendar = records.house.calendar
        self.sources = Sources(records)
        """Whatever is printed from outside the report's own rounds must be noted here."""
        self._progress, self._reached = progress, (0, 1)
        self._checks: list[Check] = []
        self._faults = [
            f"{path.name} could not be read, so whatever it holds is missing here. {refusal}"
            for path, refusal in records.unreadable.items()
        ]

    @cached_property
    def cases(self) -> Cases:
        return Cases(self.records.journals)

    @cached_property
    def desk_checks(self) -> list[Check]:
        desks = (j for j in self.records.journals if j.identity.kind is JournalKind.DESK)
        return [Check(desk, check_desk(self.records, desk, self._allow_cancel)) for desk in desks]

    def _allow_cancel(self, _: int) -> None:
        """There is no more progress to show, but this is where a cancelled report stops."""
        self._progress(*self._reached)

    def progress(self, done: int, total: int) -> None:
        self._reached = done, total
        self._progress(done, total)

    def name_of(self, person_id: str) -> str:
        self.sources.people.add(person_id)
        return self.records.name_of(person_id)

    def stamp(self, at_ms: int) -> str:
        return self.time(at_ms, lambda moment: sortable_moment_text(moment, seconds=True))

    def time(self, at_ms: int, show: MomentText) -> str:
        return local_time(self.calendar, at_ms, show)

    def span_ms(self, first: date, last: date) -> tuple[int, int]:
        """When the first gaming day begins, and when the one after the last does."""
        begins = self.calendar.day_begins_ms
        return begins(first), begins(last + timedelta(days=1))

    def table_name(self, journal_id: str) -> str:
        return next((j.name for j in self.records.journals if j.id == journal_id), "Unknown table")

    def tables_named(self, name: str | None) -> list[Journal]:
        """For a report on days, which is incomplete if one of them is lost."""
        tables = self.records.tables_named(name)
        for finding in missing_tables(self.records):
            if name is None or _concerns(finding, tables):
                self.remark(f"{finding.text} Whatever it holds is left out here.")
        return tables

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
        self._checks.append(Check(journal, result, range(first, last + 1)))
        return result

    def floor_remarks(self, table: str | None) -> tuple[str, ...]:
        """Gaps, silent tables and reviewed histories: what totals across tables may lack."""
        tables = self.records.tables_named(table)
        return tuple(
            finding.text + (f" Reviewed: {finding.review}" if finding.review else "")
            for finding in all_findings(self.records, self.now_ms)
            if (finding.review or finding.trouble not in _IN_THE_VERDICT)
            and (table is None or _concerns(finding, tables))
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
        when_ms: int | range,
        *,
        with_findings: bool = True,
    ) -> Heading:
        """Call it last: it checks all that was read before it. `rule_sets` is by fingerprint.

        A finding may quote any box, so a player's copy goes without them.
        """
        house = self.records.house
        if not rule_sets:
            # A round's seal covers its rule set's fingerprint, but nothing covers those in force.
            rule_sets = {house.rules_fingerprint: house.rules}
            for journal in self.records.own:
                self.sources.add_kinds(journal, RulesSaved)
        verdict = self._verdict(tables)
        names = ", ".join(dict.fromkeys(table.name for table in tables))
        return Heading(
            title=title,
            casino=house.settings.casino,
            table=names or "No table’s records are here",
            period=period,
            time_zone=zone_text(self.calendar, when_ms),
            currency=self.currency(rule_sets),
            author=self.author,
            printed=self.stamp(self.now_ms),
            rule_sets=", ".join(f"{rules.name} ({key[:8]})" for key, rules in rule_sets.items()),
            side=side,
            training=self.records.training,
            sound=verdict.sound,
            is_whole=verdict.sound and not verdict.doubts,
            verdict=verdict.headline,
            integrity=verdict.lines(with_findings=with_findings),
        )

    def currency(self, rule_sets: Mapping[str, Rules]) -> Currency:
        return _one_currency(rule_sets) if rule_sets else self.records.house.rules.currency

    def _verdict(self, tables: Sequence[Journal]) -> Verdict:
        records, others = self.records, self._check_sources(tables)
        checked = {check.journal for check in (*self._checks, *others)}
        faults = self._faults + [
            f"{journal.name} is read only in part: {journal.damage}."
            for journal in records.journals
            if journal.damage and journal not in checked
        ]
        found = [finding for finding in doubts(records) if _concerns(finding, tables)]
        return Verdict(self._checks, others, faults, found)

    def _check_sources(self, tables: Sequence[Journal]) -> list[Check]:
        records, earlier = self.records, {check.journal: check for check in self._checks}
        checks, desks = list(self.desk_checks), {check.journal for check in self.desk_checks}
        for journal, cited in self.sources.gathered(tables).items():
            before = earlier.get(journal)
            if journal not in desks and not (before and before.is_final):
                done = before.rounds if before else range(0)
                result = check_cited(records, journal, cited, done, self._allow_cancel)
                checks.append(Check(journal, result))
        return checks


def _concerns(finding: FloorFinding, tables: Sequence[Journal]) -> bool:
    return finding.table.casefold() in ("", *(table.name.casefold() for table in tables))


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
