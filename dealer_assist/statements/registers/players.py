"""What each player played and won, and who passed the house's daily threshold."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from typing import NamedTuple

from dealer_assist.analysis.odds import bonus_return, quick_odds
from dealer_assist.game.rules import Rules
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.calendar import HOUR_MS
from dealer_assist.journal.index import BoxRow
from dealer_assist.queries.player_days import PlayerDay, PlayerDays, adjusted_player
from dealer_assist.queries.round_sums import round_sums
from dealer_assist.queries.search.names import name_key
from dealer_assist.queries.table_rounds import TableRounds
from dealer_assist.queries.totals import DealingTimer
from dealer_assist.rule_files import rules_name
from dealer_assist.sheets.workbook import CellKind
from dealer_assist.statements.checked import CHECKED, CheckedRecords
from dealer_assist.statements.days import add_adjustments_of, add_days, chosen_days
from dealer_assist.statements.heading import player_side
from dealer_assist.statements.registers.register import (
    OnPaper,
    Register,
    RegisterColumn,
    RegisterDays,
    RegisterRow,
    RegisterTable,
    key_figure,
    no_play,
)
from dealer_assist.statements.scope import ReportScope
from dealer_assist.text import _
from dealer_assist.text.amounts import amount_text


class PlayersSubject(NamedTuple):
    period: RegisterDays
    tables: dict[str, str]
    """The names of those asked for, by journal. The threshold is counted over the others too."""
    adjusted: list[str]
    """Whose hand each of the scope's adjustments is about."""


class _Worth(NamedTuple):
    """What a player can expect for each unit staked."""

    seeing: float
    blind: float
    bonus: float

    @staticmethod
    def of(rules: Rules) -> "_Worth":
        # Best play with exchanges would keep the report waiting for a minute.
        odds = quick_odds(rules)
        return _Worth(odds.no_exchange.mean, odds.blind.mean, bonus_return(rules).mean)


@dataclass(slots=True)
class _Play:
    spellings: Counter[str] = field(default_factory=Counter)
    days: set[str] = field(default_factory=set)
    time_ms: int = 0
    hands: int = 0
    antes: int = 0
    theoretical: float = 0
    paid: int = 0
    adjustments: int = 0

    def add(self, box: BoxRow, worth: _Worth) -> None:
        self.spellings[box.player] += 1
        self.paid += box.paid
        if box.outcome != Outcome.VOID:
            self.hands += 1
            self.antes += box.ante
            self.theoretical += box.ante * (worth.blind if box.blind else worth.seeing)
            self.theoretical += box.bonus * worth.bonus


def players_scope(
    scope: ReportScope, table: str | None, first: date | None, last: date | None
) -> PlayersSubject:
    days = chosen_days(scope, table, first, last, with_cases=True)
    asked_for = {journal.id: journal.name for journal in scope.records.tables_named(table)}
    counted = None if scope.house.settings.player_threshold else table
    add_days(scope, counted, days)
    add_adjustments_of(scope, days)
    adjusted = []
    for item in scope.adjustments or ():
        journal = scope.records.journal(item.hand.journal)
        adjusted.append(adjusted_player(journal, scope.cases, item))
        if scope.hand_days[item.hand]:
            scope.parts[journal].other_rounds.add(item.hand.round)
    return PlayersSubject(RegisterDays.of(scope, counted, days), asked_for, adjusted)


def players_statement(checked: CheckedRecords, subject: PlayersSubject) -> Register:
    heading = subject.period.heading(checked, _("Players"), player_side())
    heading = replace(
        heading, table=", ".join(dict.fromkeys(subject.tables.values())) or heading.table
    )
    asked_for = [rounds for rounds in checked.rounds if rounds.journal.id in subject.tables]
    rule_sets = {key: rules for rounds in asked_for for key, rules in rounds.rule_sets().items()}
    worths = {key: _Worth.of(rules) for key, rules in rule_sets.items()}
    players, daily = defaultdict[str, _Play](_Play), PlayerDays()
    progress = checked.stage(CHECKED, 1)
    for done, rounds in enumerate(checked.rounds):
        progress(done, len(checked.rounds))
        daily.add_rounds(rounds)
        if rounds.journal.id in subject.tables:
            _add_play(players, rounds, worths)
    for item, player in zip(checked.adjustments, subject.adjusted, strict=True):
        daily.add_adjustment(item, player)
        if item.hand.journal in subject.tables:
            players[name_key(player)].adjustments += item.amount
            players[name_key(player)].spellings.setdefault(player, 0)

    threshold = checked.settings.player_threshold
    passed = [day for day in daily.past(threshold) if day.journals & subject.tables.keys()]
    listed = _players(players, passed, no_play(heading), list(_notes(rule_sets, worths)))
    whole, named = _whole(players), len(players.keys() - {""})
    figures = [
        key_figure(_("Named players"), CellKind.COUNT, named),
        key_figure(_("Hands"), CellKind.COUNT, whole.hands),
        key_figure(_("Theoretical"), CellKind.MONEY, round(whole.theoretical), signed=True),
        key_figure(_("Actual"), CellKind.MONEY, whole.paid + whole.adjustments, signed=True),
    ]
    past = _past_threshold(checked, players, passed, heading.currency.text(threshold))
    return Register(heading, checked.calendar, subject.period.remarks, [listed, past], figures)


def _add_play(
    players: defaultdict[str, _Play], rounds: TableRounds, worths: Mapping[str, _Worth]
) -> None:
    timer = DealingTimer()
    times = {sums.round: timer.share_of(sums) for sums in round_sums(rounds, by_time=True)}
    for played, boxes in rounds.with_boxes():
        for box in boxes:
            players[name_key(box.player)].add(box, worths[played.rules])
        for key in {name_key(box.player) for box in boxes}:
            players[key].time_ms += times[played.round]
            players[key].days.add(played.day)


def _whole(players: Mapping[str, _Play]) -> _Play:
    whole = _Play()
    for play in players.values():
        whole.hands += play.hands
        whole.antes += play.antes
        # The rows are rounded, and the total is theirs.
        whole.theoretical += round(play.theoretical)
        whole.paid += play.paid
        whole.adjustments += play.adjustments
    return whole


def _players(
    players: Mapping[str, _Play], passed: list[PlayerDay], if_empty: str, notes: list[str]
) -> RegisterTable:
    def amounts(play: _Play) -> RegisterRow:
        average = round(play.antes / play.hands) if play.hands else None
        results = (play.paid, play.adjustments, play.paid + play.adjustments)
        return [play.hands, play.antes, average, round(play.theoretical), *results]

    columns = [
        RegisterColumn(_("Player"), CellKind.TEXT, 125),
        RegisterColumn(_("Also written"), CellKind.TEXT, OnPaper.BENEATH),
        RegisterColumn(_("Days"), CellKind.COUNT, 28),
        RegisterColumn(_("Hours"), CellKind.DECIMAL, 32),
        RegisterColumn(_("Hands"), CellKind.COUNT, 36),
        RegisterColumn(_("Antes"), CellKind.MONEY, OnPaper.LEFT_OUT),
        RegisterColumn(_("Average Ante"), CellKind.MONEY, 42),
        RegisterColumn(_("Theoretical"), CellKind.MONEY, 54, signed=True),
        RegisterColumn(_("As paid"), CellKind.MONEY, 54, signed=True),
        RegisterColumn(_("Adjustments"), CellKind.MONEY, 56, signed=True),
        RegisterColumn(_("Actual"), CellKind.MONEY, 54, signed=True),
        RegisterColumn(_("Days past threshold"), CellKind.COUNT, 46),
    ]
    passes, rows = Counter(day.key for day in passed), list[RegisterRow]()
    for key in sorted(players.keys() - {""}, key=lambda key: (-players[key].antes, key)):
        play = players[key]
        name, *others = _spellings(play)
        attended = (len(play.days), play.time_ms / HOUR_MS)
        rows.append([name, "; ".join(others), *attended, *amounts(play), passes[key] or None])
    if "" in players:
        rows.append([_("Boxes with no name"), "", None, None, *amounts(players[""]), None])
    total = [_("Total"), "", None, None, *amounts(_whole(players)), len(passed) or None]
    return RegisterTable(_("Players"), columns, rows, if_empty, total, notes)


def _spellings(play: _Play) -> list[str]:
    return [spelling for spelling, _count in play.spellings.most_common()]


def _past_threshold(
    checked: CheckedRecords, players: Mapping[str, _Play], passed: list[PlayerDay], threshold: str
) -> RegisterTable:
    columns = [
        RegisterColumn(_("Gaming day"), CellKind.DAY, 60),
        RegisterColumn(_("Player"), CellKind.TEXT, 180),
        RegisterColumn(_("Tables"), CellKind.TEXT, 200),
        RegisterColumn(_("Actual"), CellKind.MONEY, 70, signed=True),
    ]
    rows = [
        [
            date.fromisoformat(day.day),
            _spellings(players[day.key])[0],
            ", ".join(sorted({checked.tables[journal].name for journal in day.journals})),
            day.result,
        ]
        for day in passed
    ]
    title = _("Past the daily threshold")
    if not checked.settings.player_threshold:
        return RegisterTable(title, columns, rows, _("No daily threshold is set in Settings."))
    note = _(
        "The threshold now in force is a win or loss of more than {amount} in one gaming day, over "
        "all tables and after that day’s adjustments. Boxes with no name cannot be counted."
    )
    nobody = _("No named player passed it.")
    return RegisterTable(title, columns, rows, nobody, notes=[note.format(amount=threshold)])


def _notes(rule_sets: Mapping[str, Rules], worths: Mapping[str, _Worth]) -> Iterator[str]:
    yield _(
        "Actual is the result as paid, with the adjustments posted in this period. Hours are those "
        "of the rounds that the player was in, however many boxes they held; rounds entered later "
        "add none. Void hands are left out. Players with the most in Antes come first."
    )
    yield _(
        "Names are one player if they differ only in case, accents, spaces, the order of their "
        "words or a number’s leading zeros."
    )
    yield _(
        "Theoretical assumes that a player bets and folds correctly, and never exchanges. One who "
        "exchanges well loses less. It leaves out the jackpot, and any maximum payout beyond what "
        "binds at the lowest stakes."
    )
    text = _(
        "Under “{rules}”, the house’s edge is taken as {seeing}% of the Ante, {blind}% on a blind "
        "box, and {bonus}% of a bonus stake."
    )
    for key, worth in worths.items():
        edges = {name: amount_text(round(-10_000 * m), 2) for name, m in worth._asdict().items()}
        yield text.format(rules=rules_name(rule_sets[key].name), **edges)
