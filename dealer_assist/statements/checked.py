"""The records as a statement sees them: what its scope named, after `verify` has run on it."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.game.rules import Rules
from dealer_assist.integrity.evidence.making import evidence_for
from dealer_assist.integrity.pictures import PictureLedger
from dealer_assist.integrity.result import Result
from dealer_assist.integrity.stretches import is_unbroken
from dealer_assist.integrity.verify import verify
from dealer_assist.integrity.wording import Verdict, report_verdict
from dealer_assist.journal.chain import MALFORMED
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.events.cases import FlagCleared, HandRef
from dealer_assist.journal.events.house import JournalKind
from dealer_assist.journal.index import put_index_rows
from dealer_assist.journal.round_log import RoundLog
from dealer_assist.journal.schema import create_search_tables
from dealer_assist.progress import Progress, no_progress, stage
from dealer_assist.queries.cases import Adjustment, Cases, Dispute, DisputeNumber, Stamped
from dealer_assist.queries.entries import numbers_by_entries
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.rule_files import rules_name
from dealer_assist.statements.heading import Heading
from dealer_assist.statements.local_time import MomentText, local_stamp, local_time, zone_text
from dealer_assist.statements.readings import HandPicture, pictures_of
from dealer_assist.statements.scope import ReportScope, SourceEntry
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text
from dealer_assist.text.phrases import listed

if TYPE_CHECKING:
    from dealer_assist.queries.totals import PeriodTotals, SealedDay

CHECKED = 0.5
"""How much of a report's work is done once its scope is checked."""
_MOST_NAMED = 20


class OutsideScope(Exception):
    """A statement asked for what its scope did not name. This is a mistake in the program."""


def check_scope(
    scope: ReportScope, author: str = "", progress: Progress = no_progress
) -> "CheckedRecords":
    scope = scope.copy()
    result = verify(scope.to_verify(), stage(progress, 0, CHECKED))
    rounds = [
        _sound_rounds(scope, listed, stage(progress, CHECKED, CHECKED))
        if listed.journal.id in _faulty(result)
        else listed
        for listed in scope.rounds
    ]
    return CheckedRecords(scope, result, rounds, author, progress)


def _faulty(result: Result) -> set[str]:
    return {r.identity.journal for r in result.journals if r.identity and r.findings}


def _sound_rounds(scope: ReportScope, rounds: TableRounds, progress: Progress) -> TableRounds:
    """From search tables made afresh, out of the rounds whose own hashes and seals hold."""
    table, left_out = rounds.journal, []
    part = scope.parts[table]
    part.other_rounds |= (by_entries := numbers_by_entries(rounds))
    # With no name, SQLite keeps the database in a temporary file, and deletes it afterwards.
    search_tables = sqlite3.connect("")
    create_search_tables(search_tables)
    for number in sorted({*by_entries, *(part.rounds or ())}):
        progress(1, 1)
        with suppress(Refusal, LookupError, *MALFORMED):
            if is_unbroken(table, number):
                put_index_rows(search_tables, table.round(number))
                continue
        left_out.append(number)
    text = _("The figures for {table} count only rounds whose own hashes and seals hold.")
    if left_out:
        text += " " + ngettext(
            "They leave out {count} round: {numbers}.",
            "They leave out {count} rounds: {numbers}.",
            len(left_out),
        )
    named = ", ".join(map(str, left_out[:_MOST_NAMED])) + ("…" if left_out[_MOST_NAMED:] else "")
    scope.omissions.append(
        text.format(table=table.name, count=count_text(len(left_out)), numbers=named)
    )
    return rounds.read_from(search_tables)


class CheckedRecords:
    """Reading from it changes nothing, so a statement may read in any order."""

    def __init__(
        self,
        scope: ReportScope,
        result: Result,
        rounds: Sequence[TableRounds],
        author: str,
        progress: Progress,
    ) -> None:
        self._scope, self._records, self._result = scope, scope.records, result
        self._author, self._progress = author, progress
        self.now_ms = scope.now_ms
        self.tables = {table.id: table.identity for table in scope.tables}
        self.rounds = rounds
        self.closings, self.sealed = scope.closings, scope.sealed
        self._closed = [day for day, closing in scope.closings.items() if closing.stands]
        self.calendar, self.settings = scope.records.house.calendar, scope.records.house.settings
        self.rules = scope.house.rules
        """Those in force."""
        self.training = scope.records.training

    def stage(self, start: float, end: float) -> Progress:
        """Shows one stage's progress as the part of the whole between two fractions."""
        return stage(self._progress, start, end)

    @cached_property
    def open_rounds(self) -> list[TableRounds]:
        """Those of `rounds` that are in no sealed total."""
        # Rebuilt search tables may show that a round which seemed unfinished is in one.
        is_listed = self._scope.lists_closed_rounds
        return [r.outside(self._closed) if is_listed or r.rebuilt else r for r in self.rounds]

    def totals(self, progress: Progress = no_progress) -> "PeriodTotals":
        # A report on one hand adds nothing up, and need not load this.
        from dealer_assist.queries.totals import PeriodTotals

        return PeriodTotals(self.open_rounds, progress, self.sealed)

    def stamp(self, at_ms: int) -> str:
        return local_stamp(self.calendar, at_ms)

    def time(self, at_ms: int, show: MomentText) -> str:
        return local_time(self.calendar, at_ms, show)

    def name_of(self, person_id: str) -> str:
        people = self._scope.people
        if person_id and people is not None and person_id not in people:
            raise OutsideScope("person", person_id)
        return self._records.name_of(person_id)

    def round(self, journal_id: str, number: int) -> RoundLog:
        if not self._scope.holds_round(journal_id, number):
            raise OutsideScope("round", number)
        return self._records.journal(journal_id).round(number)

    def evidence(self, journal_id: str, number: int, only_box: int | None) -> bytes:
        if not self._scope.holds_round(journal_id, number):
            raise OutsideScope("round", number)
        return evidence_for(self._records.journal(journal_id), number, only_box)

    def pictures(self, journal_id: str, log: RoundLog, only_box: int | None) -> list[HandPicture]:
        records = self._records
        table = records.journal(journal_id)
        found = list(pictures_of(PictureLedger(records.folder, records.own, table), log, only_box))
        if found and log.number not in self._scope.parts[table].pictures_of:
            raise OutsideScope("pictures", log.number)
        return found

    def entries(self, kinds: tuple[type, ...]) -> Sequence[SourceEntry]:
        if kinds not in self._scope.entries:
            raise OutsideScope("entries", kinds)
        return self._scope.entries[kinds]

    def cases_of(self, hand: HandRef) -> Cases:
        """To be asked about this hand."""
        if not self._scope.holds_hand(hand):
            raise OutsideScope(hand)
        return self._scope.cases

    def day_of(self, hand: HandRef) -> str | None:
        if hand not in self._scope.hand_days:
            raise OutsideScope(hand)
        return self._scope.hand_days[hand]

    @property
    def disputes(self) -> Mapping[DisputeNumber, Dispute]:
        """Every scope holds all disputes, rulings and cleared flags."""
        return self._scope.cases.disputes

    @property
    def cleared_flags(self) -> Mapping[tuple[str, int], Stamped[FlagCleared]]:
        return self._scope.cases.cleared_flags

    def ruled(self, hand: HandRef) -> int | None:
        return self._scope.cases.ruled(hand)

    @property
    def adjustments(self) -> Sequence[Adjustment]:
        if self._scope.adjustments is None:
            raise OutsideScope("adjustments")
        return self._scope.adjustments

    @property
    def rounds_hold(self) -> bool:
        """Whether the report's own rounds can be relied on, whatever is wrong elsewhere."""
        return all(r.asked_for_hold for r in self._result.journals if r.asked_for)

    @property
    def damage(self) -> str:
        """The first that was found, or nothing."""
        salvaged = (journal.damage for journal in self._records.journals if journal.damage)
        return str(next(iter([*self._result.damage, *salvaged]), ""))

    @property
    def desks_hold(self) -> bool:
        failed = (r.identity for r in self._result.journals if r.findings)
        return not any(desk and desk.kind is JournalKind.DESK for desk in failed)

    def rule_sets(self) -> dict[str, Rules]:
        """By fingerprint: those of the rounds, or else the one in force."""
        used: dict[str, Rules] = {}
        for rounds in self.rounds:
            own = [day for day in self.sealed if day.totals.journal == rounds.journal.id]
            used |= self.sealed_rules(own) | rounds.rule_sets()
        return used or {self._scope.house.rules_fingerprint: self.rules}

    def sealed_rules(self, sealed: Sequence["SealedDay"]) -> dict[str, Rules]:
        held_by = {key: day.totals.journal for day in sealed for key in day.totals.rules}
        return {key: self._records.journal(table).rules(key) for key, table in held_by.items()}

    @property
    def currency(self) -> Currency:
        return _one_currency(self.rule_sets())

    def verdict(self, omissions: Sequence[str] = (), *, with_findings: bool = True) -> Verdict:
        """`omissions` are what the statement itself could not give.

        A finding may quote any box, so a player's copy goes without them.
        """
        records, failed = self._records, _faulty(self._result)
        unread = [
            _("{file} could not be read, so whatever it holds is missing here. {cause}").format(
                file=path.name, cause=refusal
            )
            for path, refusal in records.unreadable.items()
        ]
        unread += [
            _("{journal} is read only in part. {cause}").format(
                journal=journal.title, cause=journal.damage
            )
            for journal in records.journals
            if journal.damage and journal.id not in failed
        ]
        lacking = [*unread, *self._scope.omissions, *omissions]
        sealed = 0 if self._scope.lists_closed_rounds else len(self._closed)
        return report_verdict(
            self._result, lacking, with_findings=with_findings, sealed_days=sealed
        )

    def heading(
        self,
        title: str,
        period: str,
        side: str,
        when_ms: int | range,
        rule_sets: Mapping[str, Rules] | None = None,
        verdict: Verdict | None = None,
    ) -> Heading:
        rule_sets = rule_sets or self.rule_sets()
        names = ", ".join(dict.fromkeys(table.name for table in self.tables.values()))
        return Heading(
            title=title,
            casino=self.settings.casino,
            table=names or _("No table’s records are here"),
            period=period,
            time_zone=zone_text(self.calendar, when_ms),
            currency=_one_currency(rule_sets),
            author=self._author,
            printed=self.stamp(self.now_ms),
            rule_sets=", ".join(
                f"{rules_name(rules.name)} ({key[:8]})" for key, rules in rule_sets.items()
            ),
            side=side,
            training=self.training,
            verdict=verdict or self.verdict(),
        )


def _one_currency(rule_sets: Mapping[str, Rules]) -> Currency:
    currencies = sorted({rules.currency for rules in rule_sets.values()})
    if len(currencies) > 1:
        text = _(
            "These rounds are in {currencies}, and totals cannot mix currencies. "
            "Report on one table, or on fewer days."
        )
        codes = listed(currency.code for currency in currencies)
        raise Refusal("mixed_currency", text.format(currencies=codes))
    return currencies[0]
