"""Finding hands in every table's journal, a page at a time."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from itertools import islice
from typing import Any, NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.connection import sqlite3
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.index import BoxRow, RoundRow
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Cancelled, Progress, no_progress
from dealer_assist.queries.records import Records
from dealer_assist.queries.search.names import Names, TableNames
from dealer_assist.queries.search.plan import Leg, Plan, Route, plan_for
from dealer_assist.queries.search.query import Hit, Match, Mispaid, Query, Window, fold

PAGE_ROUNDS = 20
_NEWEST = 2**62
_PROBE_ROWS = 200
_STEPS_BETWEEN_CHECKS = 20_000
# A round that began this long before a window may still have been in play within it.
_LONG_ROUND_MS = 10 * 60_000
_ROUND_COLUMNS = len(RoundRow._fields)


class Page(NamedTuple):
    hits: list[Hit]
    rest: "Search | None"
    unreadable: dict[str, Refusal]
    """By table. The other tables are still searched."""


class Search(NamedTuple):
    """Plain data, so that any thread can run it on its own `Records`."""

    plans: list[Plan]
    window: Window | None
    page_rounds: int
    before: Mapping[str, int]
    """By journal: only rounds below this are still to come."""
    mispaid: Mispaid | None = None

    def page(self, records: Records, progress: Progress = no_progress) -> Page:
        """The last recorded first. Around a time: all in one page, the best and nearest first."""
        unreadable: dict[str, Refusal] = {}
        hits: list[Hit] = []
        keys: list[list[tuple[int, int, str]]] = []
        for plan in self.plans:
            table, before = records.journal(plan.journal), self.before.get(plan.journal, _NEWEST)
            with _noting_damage(table, unreadable):
                if self.window:
                    hits += _around(table, plan, self.window, progress)
                else:
                    keys.append(_next_rounds(table, plan, before, self.page_rounds, progress))
        if window := self.window:
            hits.sort(key=lambda hit: _distance_ms(hit.round, window.around_ms))
            hits.sort(
                key=lambda hit: (hit.match, not (self.mispaid and self.mispaid.fits(hit.box)))
            )
            return Page(hits, None, unreadable)
        taken = list(islice(heapq.merge(*keys, reverse=True), self.page_rounds))
        places = {(journal, number): place for place, (_, number, journal) in enumerate(taken)}
        for plan in self.plans:
            if numbers := [str(number) for journal, number in places if journal == plan.journal]:
                table, where = records.journal(plan.journal), f"r.round IN ({','.join(numbers)})"
                with _noting_damage(table, unreadable):
                    hits += _hits(table, plan, "", where, no_progress)
        hits.sort(key=lambda hit: places[hit.journal, hit.round.round])
        reached = {**self.before, **{journal: number for _, number, journal in taken}}
        rest = self._replace(before=reached) if len(taken) == self.page_rounds else None
        return Page(hits, rest, unreadable)


class Finder:
    def __init__(self, records: Records) -> None:
        self.records = records
        self._names: dict[str, TableNames] = defaultdict(TableNames)
        self.staff = Names()
        self.catch_up()

    def catch_up(self) -> None:
        """Learn the names that have been written since the last call."""
        for table in self.records.tables:
            # A search meets the same damage, and reports it.
            with suppress(Refusal):
                self._names[table.id].catch_up(table)
        for name in self.records.people.values():
            self.staff.add(name)

    def knows_player(self, typed: str) -> bool:
        return any(names.players.matching(typed) for names in self._names.values())

    def is_player(self, typed: str) -> bool:
        return any(names.players.has(typed) for names in self._names.values())

    def has_player_word(self, typed: str) -> bool:
        return any(names.players.has_word(typed) for names in self._names.values())

    def begins_player(self, typed: str) -> bool:
        return any(names.players.begin_with(typed) for names in self._names.values())

    def players_like(self, typed: str) -> list[str]:
        return [name for names in self._names.values() for name in names.players.matching(typed)]

    def decks_like(self, typed: str) -> list[str]:
        return [name for names in self._names.values() for name in names.decks.matching(typed)]

    def tables_like(self, typed: str) -> list[Journal]:
        """A bare 1 finds Table 1, and finds Table 12 only if there is no Table 1."""
        wanted = fold(typed)
        named = [(fold(table.name), table) for table in self.records.tables]
        return (
            [table for name, table in named if name == wanted]
            or [table for name, table in named if wanted in name.split()]
            or [table for name, table in named if wanted in name]
        )

    def search(self, query: Query, disputed: Iterable[HandRef] = ()) -> Search:
        """`disputed` are the hands with a dispute at the desk, which the tables know nothing of."""
        dealers = self.staff.best(query.dealer) if query.dealer else []
        dealer_ids = [person for person, name in self.records.people.items() if name in dealers]
        by_table = defaultdict(list)
        for hand in disputed if query.flag else ():
            by_table[hand.journal].append((hand.round, hand.box))
        plans = [
            plan_for(query, table.id, self._names[table.id], dealer_ids, by_table[table.id])
            for table in self.tables_like(query.table)
        ]
        # A search for whole rounds fills the screen with far fewer of them.
        by_box = query.box or query.flag or any(plan.needs_box for plan in plans)
        page_rounds = PAGE_ROUNDS if by_box else PAGE_ROUNDS // 3 + 1
        return Search(plans, query.window, page_rounds, {}, query.mispaid)


@contextmanager
def _noting_damage(table: Journal, unreadable: dict[str, Refusal]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        unreadable[table.name] = refusal


def _rows(table: Journal, sql: str, values: Mapping[str, object], progress: Progress) -> list[Any]:
    """Run a query that `progress` can cancel midway, which the journal would take for damage."""
    cancelled = False

    def check() -> bool:
        nonlocal cancelled
        try:
            progress(0, 0)
        except Cancelled:
            cancelled = True
        return cancelled

    table.connection.set_progress_handler(check, _STEPS_BETWEEN_CHECKS)
    try:
        return table.connection.execute(sql, values).fetchall()
    except sqlite3.Error:
        if cancelled:
            raise Cancelled from None
    finally:
        table.connection.set_progress_handler(None, 0)
    return list(table.query(sql, values))


def _next_rounds(
    table: Journal, plan: Plan, before: int, count: int, progress: Progress
) -> list[tuple[int, int, str]]:
    found: dict[int, int] = {}
    for leg in _shortest_route(table, plan, before):
        number = f"{leg.alias}.round"
        if leg.alias == "b":
            join = "CROSS JOIN rounds r ON r.round = b.round"
        else:
            join = f"{'CROSS' if plan.needs_box else 'LEFT'} JOIN boxes b ON b.round = r.round"
        # Once there is a page's worth, a later leg matters only where it is newer.
        after = heapq.nlargest(count, found)[-1] if len(found) >= count else 0
        where = " AND ".join(
            [leg.where, f"{number} < :before AND {number} > :after", *plan.required]
        )
        sql = f"""SELECT DISTINCT {number}, coalesce(r.paid_ms, r.began_ms) FROM {leg.source} {join}
            WHERE {where} ORDER BY {number} DESC LIMIT {count}"""
        found.update(_rows(table, sql, {**plan.values, "before": before, "after": after}, progress))
    return [(found[number], number, table.id) for number in heapq.nlargest(count, found)]


def _shortest_route(table: Journal, plan: Plan, before: int) -> Route:
    def rows_per_round(leg: Leg) -> float:
        number = f"{leg.alias}.round"
        sql = f"""SELECT {number} FROM {leg.source} WHERE {leg.where} AND {number} < :before
            ORDER BY {number} DESC LIMIT 1 OFFSET {_PROBE_ROWS}"""
        reached = table.value(sql, {**plan.values, "before": before})
        return _PROBE_ROWS / (min(before, table.last_round()) + 1 - reached) if reached else 0.0

    if len(plan.routes) > 1:
        return min(plan.routes, key=lambda route: (sum(map(rows_per_round, route)), len(route)))
    return plan.routes[0] if plan.routes else [Leg("b" if plan.needs_box else "r", "", "1")]


def _around(table: Journal, plan: Plan, window: Window, progress: Progress) -> list[Hit]:
    first, last, _ = window
    where = f"""r.began_ms BETWEEN {first} - {_LONG_ROUND_MS} AND {last}
        AND coalesce(r.paid_ms, {first}) >= {first}"""
    return _hits(table, plan, "INDEXED BY rounds_by_time", where, progress)


def _hits(table: Journal, plan: Plan, index: str, where: str, progress: Progress) -> list[Hit]:
    exact = " AND ".join(is_so for is_so, _ in plan.remembered) or "1"
    possible = " AND ".join(f"({is_so} OR {unsaid})" for is_so, unsaid in plan.remembered) or "1"
    sql = f"""SELECT r.*, b.*, CASE WHEN {exact} THEN {Match.EXACT}
            WHEN b.box IS NULL OR {possible} THEN {Match.POSSIBLE} ELSE {Match.OTHERWISE} END
        FROM rounds r {index} LEFT JOIN boxes b ON b.round = r.round
        WHERE {" AND ".join([where, *plan.required])} ORDER BY +r.round DESC, +b.box"""
    hits = []
    for row in _rows(table, sql, plan.values, progress):
        played = RoundRow._make(row[:_ROUND_COLUMNS])
        box = BoxRow._make(row[_ROUND_COLUMNS:-1]) if row[_ROUND_COLUMNS] else None
        currency = table.rules(played.rules).currency
        hits.append(Hit(table.id, table.name, currency, played, box, Match(row[-1])))
    return hits


def _distance_ms(played: RoundRow, at_ms: int) -> int:
    # A round entered later was not in play until the time of its entry.
    ended_ms = min(played.paid_ms or _NEWEST, played.began_ms + _LONG_ROUND_MS)
    return max(played.began_ms - at_ms, at_ms - ended_ms, 0)
