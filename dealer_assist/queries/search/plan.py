"""A query as SQL for one table's journal.

The plan names the index to walk, and a unary plus keeps every other condition off the indexes:
SQLite has no statistics here, and a wrong guess would read a year of play.
"""

import json
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import permutations
from typing import NamedTuple

from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.journal.index import Flag
from dealer_assist.journal.schema import RARE_HANDS, RARE_HANDS_SQL
from dealer_assist.queries.search.names import TableNames
from dealer_assist.queries.search.query import Mispaid, Query

# So many names match a letter or two that walking the rounds meets one of them at once.
_MOST_LEGS = 24


class Leg(NamedTuple):
    """A walk down one index, newest round first."""

    alias: str
    """b for boxes, or r for rounds."""
    index_name: str
    where: str

    @property
    def source(self) -> str:
        table = "boxes b" if self.alias == "b" else "rounds r"
        return f"{table} INDEXED BY {self.index_name}" if self.index_name else table


Route = list[Leg]
"""Legs that between them pass every round that can match."""


@dataclass
class Plan:
    journal: str
    values: dict[str, object] = field(default_factory=dict)
    required: list[str] = field(default_factory=list)
    remembered: list[tuple[str, str]] = field(default_factory=list)
    """What a player may recall wrongly: (it is so, the record does not say)."""
    routes: list[Route] = field(default_factory=list)
    needs_box: bool = False

    def bind(self, value: object) -> str:
        name = f"v{len(self.values)}"
        self.values[name] = value
        return f":{name}"

    def one_of(self, values: Sequence[object]) -> str:
        if len(values) <= _MOST_LEGS:
            return f"IN ({', '.join(map(self.bind, values))})"
        return f"IN (SELECT value FROM json_each({self.bind(json.dumps(values))}))"

    def route(self, alias: str, index: str, where: str, values: Sequence[object]) -> None:
        self.routes.append([Leg(alias, index, where + self.bind(value)) for value in values])


def plan_for(
    query: Query,
    journal_id: str,
    names: TableNames,
    dealer_ids: Sequence[str],
    disputed: Collection[tuple[int, int]],
) -> Plan:
    plan = Plan(journal_id)
    _place(plan, query, names, dealer_ids)
    _player(plan, query, names)
    _holdings(plan, query)
    if query.amount is not None:
        _amount(plan, query.amount)
    if query.flag:
        _flag(plan, query.flag, names, disputed if query.flag is Flag.DISPUTED else ())
    if query.window is None:
        if query.mispaid:
            _mispaid(plan, query.mispaid)
        for is_so, not_said in plan.remembered:
            plan.required.append(f"({is_so} OR {not_said})" if query.unshown else is_so)
        plan.needs_box |= (
            bool(query.hand or query.cards or query.ranks or query.outcome)
            or query.amount is not None
        )
    return plan


def _place(plan: Plan, query: Query, names: TableNames, dealer_ids: Sequence[str]) -> None:
    if query.round is not None:
        plan.required.append(f"+r.round = {plan.bind(query.round)}")
        plan.route("r", "", "r.round = ", [query.round])
    if query.day:
        plan.required.append(f"+r.day = {plan.bind(query.day.isoformat())}")
        plan.route("r", "rounds_by_day", "r.day = ", [query.day.isoformat()])
    if query.box is not None:
        # A round in play has no box rows yet, and may be the very one that is disputed.
        plan.required.append(f"(+b.box = {plan.bind(query.box)} OR +r.status = 'open')")
        if not 1 <= query.box <= names.most_boxes:
            plan.routes.append([])
    for column, typed, values in (
        ("dealer", query.dealer, dealer_ids),
        ("deck", query.deck, names.decks.best(query.deck) if query.deck else ()),
    ):
        if typed:
            plan.required.append(f"+r.{column} {plan.one_of(values)}")
            if len(values) <= _MOST_LEGS:
                plan.route("r", f"rounds_by_{column}", f"r.{column} = ", values)


def _player(plan: Plan, query: Query, names: TableNames) -> None:
    if not query.player:
        return
    # Member 22 is not also Member 2217, though Ann may be on the way to Anna.
    is_numbered = query.player[-1].isdigit()
    players = (names.players.best if is_numbered else names.players.matching)(query.player)
    is_so = f"+b.player {plan.one_of(players)}"
    if query.window:
        plan.required.append(f"({is_so} OR coalesce(b.player, '') = '')")
        plan.remembered.append((is_so, "1"))
        return
    plan.required.append(is_so)
    plan.needs_box = True
    if len(players) <= _MOST_LEGS:
        plan.route("b", "boxes_by_player", "b.player != '' AND b.player = ", players)


def _holdings(plan: Plan, query: Query) -> None:
    for alias, table, prefix, hand, cards, ranks in (
        ("b", "boxes", "b.", query.hand, query.cards, query.ranks),
        ("r", "rounds", "r.dealer_", query.dealer_hand, query.dealer_cards, query.dealer_ranks),
    ):
        unseen = f"+{prefix}hand IS NULL"
        if len(cards) == len(set(cards)) == HAND_SIZE and not query.unshown:
            # A hand is stored in the order in which it was entered.
            orders = plan.one_of([" ".join(order) for order in permutations(cards)])
            where = f"{prefix}cards != '' AND {prefix}cards {orders}"
            plan.routes.append([Leg(alias, f"{table}_by_cards", where)])
        plan.remembered += [(f"instr({prefix}cards, {plan.bind(c)})", unseen) for c in cards]
        for rank, count in Counter(ranks).items():
            held = f"length({prefix}cards) - length(replace({prefix}cards, {plan.bind(rank)}, ''))"
            plan.remembered.append((f"{held} >= {count}", unseen))
        if len(ranks) > HAND_SIZE and not query.unshown:
            plan.routes.append([])
        if hand:
            plan.remembered.append((f"+{prefix}hand = {plan.bind(hand.value)}", unseen))
        if hand and hand in RARE_HANDS and not query.unshown:
            # The name is written out: SQLite would sort if it could not see which term is narrower.
            where = f"{prefix}hand = '{hand.value}' AND {prefix}hand IN {RARE_HANDS_SQL}"
            plan.routes.append([Leg(alias, f"{table}_by_hand", where)])
    if query.outcome:
        plan.remembered.append((f"+b.outcome = {plan.bind(query.outcome.value)}", "0"))


def _amount(plan: Plan, amount: int) -> None:
    value = plan.bind(abs(amount))
    plan.remembered.append((f"{value} IN (+b.ante, +abs(b.computed), +abs(b.paid))", "0"))
    plan.routes.append(
        [
            Leg("b", "boxes_by_ante", f"b.ante = {value}"),
            Leg("b", "boxes_by_computed", f"abs(b.computed) = {value}"),
            Leg("b", "boxes_by_paid", f"abs(b.paid) = {value} AND b.paid != b.computed"),
        ]
    )


def _mispaid(plan: Plan, mispaid: Mispaid) -> None:
    plan.required.append(f"+b.paid {'<' if mispaid is Mispaid.UNDER else '>'} +b.computed")
    plan.routes.append([Leg("b", "boxes_paid_differently", "b.paid != b.computed")])
    plan.needs_box = True


def _flag(plan: Plan, flag: Flag, names: TableNames, disputed: Collection[tuple[int, int]]) -> None:
    bit = flag.value
    # A flag that no box carries belongs to the whole round.
    on_a_box = f"SELECT 1 FROM boxes o WHERE o.round = r.round AND o.flags & {bit}"
    flagged = f"r.flags & {bit} AND (b.flags & {bit} OR NOT EXISTS ({on_a_box}))"
    values = [value for value in names.flags if value & bit]
    plan.route("r", "rounds_flagged", "r.flags != 0 AND r.flags = ", values)
    if disputed:
        hands = plan.one_of([number * 100 + box for number, box in disputed])
        flagged += f" OR r.round * 100 + b.box {hands}"
        rounds = plan.one_of([number for number, _ in disputed])
        plan.routes[-1].append(Leg("r", "", f"r.round {rounds}"))
    plan.required.append(f"({flagged})")
