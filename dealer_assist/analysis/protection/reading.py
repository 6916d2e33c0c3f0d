"""Finished rounds from the search tables, in the order in which they were dealt."""

from collections.abc import Callable, Iterator, Sequence
from heapq import merge
from typing import cast

from dealer_assist.analysis.protection.late_edits import helped_boxes
from dealer_assist.analysis.protection.observed import SeenBox, SeenRound
from dealer_assist.game.box import Decision
from dealer_assist.game.cards import Cards
from dealer_assist.game.settlement import Outcome
from dealer_assist.journal.index import BoxRow, Flag, is_swept
from dealer_assist.queries.table_rounds import TableRounds

_EDITED = (Flag.APPROVED | Flag.LATE_EDIT).value


def seen_rounds(scope: Sequence[TableRounds], name_of: Callable[[str], str]) -> Iterator[SeenRound]:
    return merge(*(_of_table(rounds, name_of) for rounds in scope), key=lambda seen: seen.day)


def _of_table(rounds: TableRounds, name_of: Callable[[str], str]) -> Iterator[SeenRound]:
    journal = rounds.journal
    for played, boxes in rounds.with_boxes():
        if not boxes:
            continue
        flags = played.flags
        helped = helped_boxes(journal.round(played.round)) if flags & _EDITED else set()
        yield SeenRound(
            journal=journal.id,
            table=journal.name,
            number=played.round,
            day=played.day,
            dealer="" if flags & Flag.ENTERED_LATER.value else name_of(played.dealer),
            deck=played.deck,
            rules=journal.rules(played.rules),
            dealer_cards=_cards(played.dealer_cards),
            boxes=tuple(_seen(box, helped) for box in boxes if box.outcome != Outcome.VOID),
            voided=tuple(_seen(box, helped) for box in boxes if box.outcome == Outcome.VOID),
        )


def _seen(box: BoxRow, helped: set[int]) -> SeenBox:
    return SeenBox(
        player=box.player,
        ante=box.ante,
        bonus=box.bonus,
        blind=bool(box.blind),
        bet=box.decision == Decision.BET,
        cards=_cards(box.cards),
        bonus_won=box.bonus_net > 0,
        paid=box.paid - box.jackpot_net,
        favoured=box.paid > box.computed or box.box in helped,
        swept=is_swept(box),
        jackpot=box.jackpot > 0,
        jackpot_won=box.jackpot_net > -box.jackpot,
    )


def _cards(text: str) -> Cards:
    return cast(Cards, tuple(text.split()))
