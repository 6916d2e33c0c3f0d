"""What the game protection report and the desk's page say."""

from dataclasses import dataclass
from datetime import date, timedelta
from typing import NamedTuple

from dealer_assist.analysis.protection.chance import Gauge
from dealer_assist.analysis.protection.dealer_hands import QUALIFYING
from dealer_assist.analysis.protection.findings import FEWEST_ROUNDS, ProtectionFinding
from dealer_assist.analysis.protection.house_result import RuleSetWorth, whole_units, worth_of
from dealer_assist.analysis.protection.observed import SubjectKind
from dealer_assist.analysis.protection.reading import seen_rounds
from dealer_assist.analysis.protection.summaries import CheckSummary, check_summaries
from dealer_assist.analysis.protection.watch import PlayFigures, Watch
from dealer_assist.game.money import Currency
from dealer_assist.game.ranking import HANDS
from dealer_assist.statements.checked import CHECKED, CheckedRecords
from dealer_assist.statements.days import Days, add_days, chosen_days
from dealer_assist.statements.heading import HOUSE_SIDE, Heading
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _

USUAL_DAYS = 30
_WORKED_OUT = 0.8


class Figures(NamedTuple):
    """A table of text, whose first column names each row."""

    title: str
    columns: tuple[str, ...]
    rows: list[tuple[str, ...]]


@dataclass(frozen=True, slots=True)
class ProtectionStatement:
    heading: Heading
    rounds: int
    findings: list[ProtectionFinding]
    verdicts: list[CheckSummary]
    running: list[tuple[int, Gauge]]
    """In minor units. Empty when there is too little play for a range."""
    edges: str
    figures: list[Figures]


def protection_scope(
    scope: ReportScope, table: str | None, first: date | None, last: date | None
) -> Days:
    """With no first day, the thirty that end on the last."""
    days = chosen_days(scope, table, first, last)
    if first is None:
        days = days._replace(first=max(days.first, days.last - timedelta(days=USUAL_DAYS - 1)))
    add_days(scope, table, days)
    return days


def protection_statement(checked: CheckedRecords, days: Days) -> ProtectionStatement:
    rounds, rule_sets, calendar = checked.rounds, checked.rule_sets(), checked.calendar
    period, span_ms = days.text(calendar), days.span_ms(calendar)
    heading = checked.heading("Game protection", period, HOUSE_SIDE, span_ms, rule_sets)
    count, currency = sum(part.count for part in rounds), heading.currency

    working = checked.stage(CHECKED, _WORKED_OUT)
    judged = list(rule_sets.values()) if count >= FEWEST_ROUNDS else []
    worths = [(rules, worth_of(rules, working)) for rules in judged]
    watch = Watch(currency, lambda rules: next((w for r, w in worths if r == rules), None))
    reading = checked.stage(_WORKED_OUT, 1)
    for done, seen in enumerate(seen_rounds(rounds, checked.name_of)):
        watch.add(seen)
        if done % 500 == 0:
            reading(done, count)

    findings = watch.findings()
    return ProtectionStatement(
        heading=heading,
        rounds=watch.whole.result.rounds,
        findings=findings,
        verdicts=check_summaries(watch, findings),
        running=watch.running if watch.whole.result.can_be_judged else [],
        edges=" ".join(_edges(rules.name, worth) for rules, worth in worths),
        figures=[*(_by_subject(watch, kind) for kind in SubjectKind), _dealer_hands(watch.whole)],
    )


def _edges(name: str, worth: RuleSetWorth) -> str:
    return (
        f"House edge under “{name}”: {worth.best.edge:.2f}% of the Ante at best play, "
        f"{worth.blind.edge:.2f}% blind, and {worth.bonus.edge:.2f}% of a bonus stake."
    )


def _by_subject(watch: Watch, kind: SubjectKind) -> Figures:
    title, first_column = {
        SubjectKind.TABLE: (_("By table"), _("Table")),
        SubjectKind.DEALER: (_("By dealer"), _("Dealer")),
        SubjectKind.DECK: (_("By deck"), _("Deck")),
    }[kind]
    columns = (
        *(first_column, "Rounds", "Antes", "House result", "Expected", "Usual range"),
        *("Qualified (exact)", "Bonus wins (exact)"),
    )
    rows = [
        (subject.heading, *_cells(figures, watch.currency))
        for subject, figures in watch.subjects.items()
        if subject.kind is kind
    ]
    return Figures(title, columns, rows)


def _cells(figures: PlayFigures, currency: Currency) -> tuple[str, ...]:
    result, opened = figures.result, figures.hands.opened
    qualified = figures.hands.gauge(QUALIFYING)
    expected, low, high = (whole_units(value, currency) for value in result.gauge[1:])
    return (
        f"{result.rounds:,}",
        currency.column(result.antes),
        currency.column(result.result, signed=True),
        *((expected, f"{low} to {high}") if result.can_be_judged else ("—", "too little play")),
        f"{qualified.seen / opened:.1%} ({qualified.expected / opened:.1%})" if opened else "—",
        f"{figures.bonus.hits:,} ({figures.bonus.gauge.expected:,.1f})",
    )


def _dealer_hands(figures: PlayFigures) -> Figures:
    gauges = {hand.label: figures.hands.gauge([hand]) for hand in HANDS if figures.hands.opened}
    rows: list[tuple[str, ...]] = [
        (name, f"{g.seen:,.0f}", f"{g.expected:,.2f}", f"{g.low:,.0f} to {g.high:,.0f}")
        for name, g in gauges.items()
    ]
    return Figures("Dealer’s hands", ("Hand", "Seen", "Exact figure", "Usual range"), rows)
