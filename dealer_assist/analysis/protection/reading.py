"""Finished rounds from the search tables, in the order in which they were dealt."""

from collections.abc import Callable, Iterator, Sequence
from heapq import merge
from itertools import groupby
from operator import itemgetter
from typing import cast

from dealer_assist.analysis.protection.late_edits import helped_boxes
from dealer_assist.analysis.protection.observed import SeenBox, SeenRound
from dealer_assist.game.cards import Cards
from dealer_assist.journal.index import Flag
from dealer_assist.queries.table_rounds import TableRounds

_ROUNDS = """
    SELECT round, day, dealer, deck, rules, dealer_cards, chosen.flags,
        box, player, ante, bonus, blind, decision, cards, outcome, bonus_net, computed, paid
    FROM chosen JOIN boxes USING (round) ORDER BY round, box
"""
_ROUND_COLUMNS = 7
_EDITED = (Flag.APPROVED | Flag.LATE_EDIT).value


def seen_rounds(scope: Sequence[TableRounds], name_of: Callable[[str], str]) -> Iterator[SeenRound]:
    return merge(*(_of_table(rounds, name_of) for rounds in scope), key=lambda seen: seen.day)


def _of_table(rounds: TableRounds, name_of: Callable[[str], str]) -> Iterator[SeenRound]:
    journal = rounds.journal
    for head, rows in groupby(rounds.query(_ROUNDS), key=itemgetter(*range(_ROUND_COLUMNS))):
        number, day, dealer, deck, rules, dealer_cards, flags = head
        helped = helped_boxes(journal.round(number)) if flags & _EDITED else set()
        boxes: list[SeenBox] = []
        voided: list[SeenBox] = []
        for row in rows:
            box, player, ante, bonus, blind, decision, cards, outcome, bonus_net, computed, paid = (
                row[_ROUND_COLUMNS:]
            )
            favoured = paid > computed or box in helped
            bet, won = decision == "bet", bonus_net > 0
            seen = SeenBox(
                player, ante, bonus, bool(blind), bet, _cards(cards), won, paid, favoured
            )
            (voided if outcome == "void" else boxes).append(seen)
        yield SeenRound(
            journal.id,
            journal.name,
            number,
            day,
            "" if flags & Flag.ENTERED_LATER.value else name_of(dealer),
            deck,
            journal.rules(rules),
            _cards(dealer_cards),
            tuple(boxes),
            tuple(voided),
        )


def _cards(text: str) -> Cards:
    return cast(Cards, tuple(text.split()))
