"""Filters as SQL over `rounds r LEFT JOIN boxes b`. A round in play has no box rows yet."""

import json
from collections.abc import Iterable, Mapping
from enum import Enum, auto
from typing import NamedTuple

from dealer_assist.journal.calendar import DAY_MS, MINUTE_MS
from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.index import Flag
from dealer_assist.journal.schema import RARE_HANDS, RARE_HANDS_SQL
from dealer_assist.queries.cases import DisputeNumber, given_number
from dealer_assist.queries.search.filters import HandFilters
from dealer_assist.queries.search.meanings import Meanings

_NO_LIMIT = 2**62

# The lower bound lets the index serve, and is far longer than an argument can hold a round up.
BEGAN_IN_REACH = f"r.began_ms BETWEEN :first_ms - {DAY_MS} AND :last_ms"
# A round that was entered later was not in play until the time of its entry.
_IN_PLAY = f"""+{BEGAN_IN_REACH} AND (r.status = 'open' OR
    coalesce(r.paid_ms, r.began_ms) >= :first_ms AND
    (r.began_ms >= :first_ms - {10 * MINUTE_MS} OR NOT r.flags & {Flag.ENTERED_LATER.value}))"""
# A flag that no box carries belongs to the whole round.
_FLAGGED = """r.flags & :flag AND (b.flags & :flag OR NOT EXISTS
    (SELECT 1 FROM boxes other WHERE other.round = r.round AND other.flags & :flag))"""
_NO_BOX = "b.box IS NULL"
_NOT_SHOWN = "b.hand IS NULL"


class Match(Enum):
    """A player who disputes a hand remembers it otherwise than the record does."""

    EXACT = auto()
    UNKNOWN = auto()
    """The record does not say: the cards were not shown, no player was named, or play goes on."""
    DIFFERENT = auto()
    """The time and place fit, but the cards, hand, result or amount do not."""


class HitGroup(NamedTuple):
    """A part of the results. No hand is in two."""

    match: Match
    alternatives: list[str]
    """A hand must meet one. They are kept apart so that each can use its own index."""


def hit_groups(filters: HandFilters, meanings: Meanings | None) -> list[HitGroup]:
    """In the order in which they are listed."""
    if meanings and meanings.is_nothing:
        return []
    place, claims = _all(_place(filters)), _claims(filters)
    numbered, named = _text(meanings) if meanings else ([], ["1"])
    exact = _all([place, *claims])
    groups = [
        # One numbered hand must not be buried under those of a member with the same number.
        HitGroup(Match.EXACT, [_all([exact, way]) for way in numbered]),
        HitGroup(Match.EXACT, [_all([exact, way, _not(_any(numbered))]) for way in named]),
    ]
    if filters.time:
        text = _any([*numbered, *named])
        text_unsaid = []
        if meanings and meanings.players:
            text_unsaid.append("coalesce(b.player, '') = ''")
        if meanings and meanings.cards:
            text_unsaid.append(_NOT_SHOWN)
        text_may_fit = _any([text, *text_unsaid])
        may_fit = _all([text_may_fit, *map(_any, claims.items())])
        # Cards may be misremembered. A name or a number is not.
        same_person = "1" if meanings and meanings.cards else text_may_fit
        groups += [
            HitGroup(Match.UNKNOWN, [_all([place, may_fit, _not(_all([text, *claims]))])]),
            HitGroup(Match.DIFFERENT, [_all([place, same_person, _not(may_fit)])]),
        ]
    return [group for group in groups if group.alternatives]


def parameters(
    filters: HandFilters,
    meanings: Meanings | None,
    people: Mapping[str, str],
    disputes: Mapping[DisputeNumber, HandRef],
) -> dict[str, object]:
    """The values that the conditions name. `disputes` are those of the table being searched."""
    meant = meanings or Meanings("")
    by_number = [hand for n, hand in disputes.items() if given_number(n) == meant.dispute]
    at_desk = disputes.values() if filters.flag is Flag.DISPUTED else []
    lists = {
        "dealer": [person for person, name in people.items() if name == filters.dealer],
        "dealers": [person for person, name in people.items() if name in meant.dealers],
        "players": list(meant.players),
        "decks": list(meant.decks),
        "dispute_rounds": [hand.round for hand in by_number],
        "dispute_boxes": [f"{hand.round}/{hand.box}" for hand in by_number],
        "desk_rounds": [hand.round for hand in at_desk],
        "desk_boxes": [f"{hand.round}/{hand.box}" for hand in at_desk],
    }
    return {
        **{name: json.dumps(values) for name, values in lists.items()},
        **(filters.time._asdict() if filters.time else {}),
        "box": filters.box,
        "outcome": filters.outcome and filters.outcome.value,
        "hand": filters.hand and filters.hand.value,
        "least": filters.amount_from or 0,
        "most": _NO_LIMIT if filters.amount_to is None else filters.amount_to,
        "flag": filters.flag and filters.flag.value,
        "round": meant.round,
    }


def _place(filters: HandFilters) -> list[str]:
    """What no hand is listed without."""
    conditions = []
    if filters.time:
        conditions.append(_IN_PLAY)
    if filters.box:
        conditions.append(f"b.box = :box OR {_NO_BOX}")
    if filters.dealer:
        conditions.append(_in("r.dealer", "dealer"))
    if filters.flag:
        # The first repeats the second for the round alone, which saves reading most boxes.
        conditions.append(f"r.flags & :flag OR {_in('r.round', 'desk_rounds')}")
        conditions.append(_any([_FLAGGED, _one_of_the_hands("desk")]))
    return conditions


def _claims(filters: HandFilters) -> dict[str, str]:
    """What a player may recall wrongly, each with the case in which the record does not say."""
    claims = {}
    if filters.outcome:
        # Not translated: SQL.
        claims["coalesce(b.outcome, r.status) = :outcome"] = _NO_BOX
    if filters.hand:
        # SQLite uses a partial index only if the query repeats its condition.
        rare = f" AND b.hand IN {RARE_HANDS_SQL}" if filters.hand in RARE_HANDS else ""
        claims[f"b.hand = :hand{rare}"] = _NOT_SHOWN
    if filters.amount_from is not None or filters.amount_to is not None:
        # The plus keeps SQLite off the indexes, which do not give a range in order of round.
        amounts = ("+b.ante", "+abs(b.computed)", "+abs(b.paid)")
        claims[_any(f"{amount} BETWEEN :least AND :most" for amount in amounts)] = _NO_BOX
    return claims


def _text(meanings: Meanings) -> tuple[list[str], list[str]]:
    """The ways to meet the text: by a number, and by a name or cards."""
    numbered = {
        "r.round = :round": meanings.round,
        _one_of_the_hands("dispute"): meanings.dispute,
    }
    named = {
        f"b.player != '' AND {_in('b.player', 'players')}": meanings.players,
        _in("r.dealer", "dealers"): meanings.dealers,
        _in("r.deck", "decks"): meanings.decks,
    }
    holding = [
        _all(f"instr({held}, '{card}') > 0" for card in meanings.cards)
        for held in ("b.cards", "r.dealer_cards")
        if meanings.cards
    ]
    return (
        [sql for sql, meant in numbered.items() if meant],
        [sql for sql, meant in named.items() if meant] + holding,
    )


def _one_of_the_hands(name: str) -> str:
    box = _in("r.round || '/' || b.box", f"{name}_boxes")
    return f"{_in('r.round', f'{name}_rounds')} AND ({_NO_BOX} OR {box})"


def _in(column: str, list_name: str) -> str:
    return f"{column} IN (SELECT value FROM json_each(:{list_name}))"


def _all(conditions: Iterable[str]) -> str:
    return " AND ".join(f"({condition})" for condition in conditions) or "1"


def _any(conditions: Iterable[str]) -> str:
    return " OR ".join(f"({condition})" for condition in conditions) or "0"


def _not(condition: str) -> str:
    """True also where a missing box makes the condition NULL."""
    return f"({condition}) IS NOT TRUE"
