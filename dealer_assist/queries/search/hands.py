"""Finding hands in every table's journal, a page at a time."""

import heapq
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from dealer_assist.game.money import Currency
from dealer_assist.game.refusal import Refusal
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.index import BoxRow, RoundRow
from dealer_assist.journal.reader import Journal
from dealer_assist.progress import Progress, no_progress
from dealer_assist.queries.cases import DisputeNumber
from dealer_assist.queries.records import Records
from dealer_assist.queries.rounds import first_round_where, rounds_where
from dealer_assist.queries.search.conditions import BEGAN_IN_REACH, Match, hit_groups, parameters
from dealer_assist.queries.search.filters import HandFilters
from dealer_assist.queries.search.meanings import Meanings

PAGE_HANDS = 60
# Rounds are read in stretches that double. The first is short because most searches end in it,
# and the longest is short enough that a search can be cancelled between two.
_FIRST_STRETCH, _LONGEST_STRETCH = 20, 10_000


class Hit(NamedTuple):
    journal: str
    table: str
    currency: Currency
    round: RoundRow
    box: BoxRow | None
    """None for a round still in play, or one voided before any stake."""
    match: Match
    group: int
    """Its place among the search's `hit_groups`."""

    @property
    def key(self) -> tuple[str, int, int | None]:
        return self.journal, self.round.round, self.box.box if self.box else None


class HitPage(NamedTuple):
    hits: list[Hit]
    meanings: Meanings | None
    """How the text was read, if there is any."""
    unreadable: dict[str, Refusal]
    """By table. The other tables are still searched."""
    rest: "HandSearch | None"


class HandSearch(NamedTuple):
    """Plain data, so that any thread can run it on its own `Records`."""

    filters: HandFilters
    disputes: Mapping[DisputeNumber, HandRef] = {}
    """Those at the desk, by number. The tables know nothing of them."""
    meanings: Meanings | None = None
    """Kept from the first page, so that all pages read the text alike."""
    listed: Mapping[str, Hit] = {}
    """By journal, the last hit on earlier pages."""

    def page(self, records: Records, progress: Progress = no_progress) -> HitPage:
        """Group by group, and in each the last recorded first."""
        unreadable: dict[str, Refusal] = {}
        tables = [table for table in records.tables if self.filters.table in (None, table.name)]
        meanings, text = self.meanings, " ".join(self.filters.text.split())
        if text and meanings is None:
            meanings = Meanings.of(text, records, self.disputes)
            for table in tables:
                progress(0, 0)
                with _noting_damage(table, unreadable):
                    meanings.look_in(table)
        search = self._replace(meanings=meanings)

        def hits_at(table: Journal) -> Iterator[Hit]:
            with _noting_damage(table, unreadable):
                yield from _hits(search, table, records.people, progress)

        merged = heapq.merge(*map(hits_at, tables), key=_listing_order)
        hits = list(islice(merged, PAGE_HANDS))
        rest = search._replace(listed={**self.listed, **{hit.journal: hit for hit in hits}})
        return HitPage(hits, meanings, unreadable, rest if next(merged, None) else None)


def _listing_order(hit: Hit) -> tuple[int, int]:
    return hit.group, -(hit.round.paid_ms or hit.round.began_ms)


@contextmanager
def _noting_damage(table: Journal, unreadable: dict[str, Refusal]) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        unreadable[table.name] = refusal


def _hits(
    search: HandSearch, table: Journal, people: Mapping[str, str], progress: Progress
) -> Iterator[Hit]:
    """A table's hits after those already listed. Only the first page's worth may be taken."""
    disputes = {n: hand for n, hand in search.disputes.items() if hand.journal == table.id}
    values = parameters(search.filters, search.meanings, people, disputes)
    oldest, newest = _round_numbers(table, BEGAN_IN_REACH if search.filters.time else "1", values)
    last = search.listed.get(table.id)
    for place, group in enumerate(hit_groups(search.filters, search.meanings)):
        top, unlisted = newest, "1"
        if last and place < last.group:
            continue
        if last and place == last.group:
            top, unlisted = last.round.round, "(r.round < :last_round OR b.box > :last_box)"
            values["last_round"], values["last_box"] = last.key[1:]
        sql = " UNION ".join(
            f"""SELECT r.round AS number, b.* FROM rounds r LEFT JOIN boxes b ON b.round = r.round
                WHERE r.round BETWEEN :bottom AND :top AND {unlisted} AND {alternative}"""
            for alternative in group.alternatives
        )
        sql += f" ORDER BY number DESC, box LIMIT {PAGE_HANDS + 1}"
        for stretch in _stretches(table, oldest, top):
            progress(0, 0)
            for played, box in _read(table, sql, values | stretch):
                currency = table.rules(played.rules).currency
                yield Hit(table.id, table.name, currency, played, box, group.match, place)


def _round_numbers(table: Journal, where: str, values: dict[str, object]) -> tuple[int, int]:
    """The lowest and the highest, or an empty range."""
    sql = f"""SELECT (SELECT min(round) FROM rounds r WHERE {where}) AS lowest,
        (SELECT max(round) FROM rounds r WHERE {where}) AS highest"""
    [row] = table.select(sql, values)
    return row["lowest"] or 1, row["highest"] or 0


def _stretches(table: Journal, oldest: int, top: int) -> Iterator[dict[str, object]]:
    length = _FIRST_STRETCH
    while top >= oldest:
        yield {"top": top, "bottom": max(top - length + 1, oldest)}
        # Asking for the next round skips any gap that damage has left in the numbers.
        below = first_round_where(table, "round <= ?", [top - length], "round DESC")
        top, length = below.round if below else oldest - 1, min(2 * length, _LONGEST_STRETCH)


def _read(
    table: Journal, sql: str, values: dict[str, object]
) -> list[tuple[RoundRow, BoxRow | None]]:
    with table.snapshot():
        rows = list(table.select(sql, values))
        numbers = [row.pop("number") for row in rows]
        wanted = f"round IN ({', '.join('?' * len(numbers))})"
        rounds = {played.round: played for played in rounds_where(table, wanted, numbers)}
    return [
        (rounds[number], BoxRow(**row) if row["box"] else None)
        for number, row in zip(numbers, rows, strict=True)
    ]
