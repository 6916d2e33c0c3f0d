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
from dealer_assist.rule_files import rules_name
from dealer_assist.statements.checked import CHECKED, CheckedRecords
from dealer_assist.statements.days import Days, add_days, chosen_days
from dealer_assist.statements.heading import Heading, house_side
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _, pgettext
from dealer_assist.text.amounts import count_text, number_text, percent_text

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
    heading = checked.heading(_("Game protection"), period, house_side(), span_ms, rule_sets)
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
        edges=" ".join(_edges(rules_name(rules.name), worth) for rules, worth in worths),
        figures=[*(_by_subject(watch, kind) for kind in SubjectKind), _dealer_hands(watch.whole)],
    )


def _edges(name: str, worth: RuleSetWorth) -> str:
    return _(
        "House edge under “{rules}”: {best}% of the Ante at best play, {blind}% blind, and "
        "{bonus}% of a bonus stake."
    ).format(
        rules=name,
        best=number_text(worth.best.edge, 2),
        blind=number_text(worth.blind.edge, 2),
        bonus=number_text(worth.bonus.edge, 2),
    )


def _by_subject(watch: Watch, kind: SubjectKind) -> Figures:
    title, first_column = {
        SubjectKind.TABLE: (_("By table"), _("Table")),
        SubjectKind.DEALER: (_("By dealer"), _("Dealer")),
        SubjectKind.DECK: (_("By deck"), _("Deck")),
    }[kind]
    columns = (
        *(
            first_column,
            _("Rounds"),
            _("Antes"),
            _("House result"),
            _("Expected"),
            _("Usual range"),
        ),
        *(_("Qualified (exact)"), _("Bonus wins (exact)")),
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
    rates = (percent_text(count / opened, 1) for count in (qualified.seen, qualified.expected))
    return (
        count_text(result.rounds),
        currency.column(result.antes),
        currency.column(result.result, signed=True),
        *((expected, _range(low, high)) if result.can_be_judged else ("—", _("too little play"))),
        "{} ({})".format(*rates) if opened else "—",
        f"{count_text(figures.bonus.hits)} ({number_text(figures.bonus.gauge.expected, 1)})",
    )


def _range(low: str, high: str) -> str:
    return _("{low} to {high}").format(low=low, high=high)


def _dealer_hands(figures: PlayFigures) -> Figures:
    gauges = {hand: figures.hands.gauge([hand]) for hand in HANDS if figures.hands.opened}
    rows: list[tuple[str, ...]] = [
        (
            hand.label,
            number_text(g.seen, 0),
            number_text(g.expected, 2),
            _range(number_text(g.low, 0), number_text(g.high, 0)),
        )
        for hand, g in gauges.items()
    ]
    columns = (pgettext("kind of hand", "Hand"), _("Seen"), _("Exact figure"), _("Usual range"))
    return Figures(_("Dealer’s hands"), columns, rows)
