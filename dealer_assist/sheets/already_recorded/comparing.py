"""A sheet's round and a recorded one, in one shape.

Rounds are compared by what happened in them, never by how a file spelt it.
"""

import hashlib
from collections.abc import Iterable, Sequence
from functools import cached_property

from dealer_assist.game.box import Box
from dealer_assist.game.cards import HAND_SIZE
from dealer_assist.game.settlement import settle
from dealer_assist.journal.index import BoxRow, RoundRow
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.boxes import boxes_of
from dealer_assist.sheets.columns import STAKES
from dealer_assist.sheets.moments import Moment
from dealer_assist.sheets.rounds import SheetRound
from dealer_assist.text import _

# Spreadsheets drop the seconds when they save a time again.
SAME_MINUTE_MS = 59_999
_DEALER = 0
_LATER_STAKES = [stake for stake in STAKES if stake not in ("ante", "bonus")]


class RoundFacts:
    """Each box comes with its final cards, and whether it is void."""

    def __init__(
        self, dealer: Sequence[str], boxes: Iterable[tuple[Box | BoxRow, Sequence[str], bool]]
    ) -> None:
        self.hands = {_DEALER: frozenset(dealer)} if len(dealer) == HAND_SIZE else {}
        """Those whose five cards are known, by box."""
        self.players: dict[int, tuple[str, ...]] = {}
        """By box, and empty where none is named."""
        lines = []
        for box, cards, void in boxes:
            number = box.number if isinstance(box, Box) else box.box
            self.players[number] = tuple(box.player.casefold().split())
            if len(cards) == HAND_SIZE:
                self.hands[number] = frozenset(cards)
            later = [f"{name}={getattr(box, name)}" for name in _LATER_STAKES if getattr(box, name)]
            play = (int(box.blind), box.exchange, "".join(sorted(cards)))
            line = (number, box.ante, box.bonus, *play, "void" if void else box.decision, *later)
            lines.append(",".join(map(str, line)))
        self.text = ";".join(["".join(sorted(self.hands.get(_DEALER, ()))), *sorted(lines)])
        """The stakes, decisions and cards. Journals store its digest, so it must never change."""


class PaperRound:
    """A round of the sheet."""

    def __init__(self, sheet_round: SheetRound, moment: Moment) -> None:
        self.round, self.moment, self.label = sheet_round, moment, _label_key(sheet_round.label)
        boxes = ((box, box.cards or (), box.void) for _place, box, _paid in sheet_round.boxes)
        self.facts = RoundFacts(sheet_round.dealer_cards, boxes)
        text = f"{self.label}\n{self.facts.text}"
        self.digest = hashlib.sha256(text.encode(errors="replace")).hexdigest()[:32]
        self.has_cards = bool(self.facts.hands)
        """A whole hand is a fingerprint. Two rounds in which all fold can be alike by chance."""


class RecordedRound:
    def __init__(self, table: Journal, row: RoundRow) -> None:
        self.table, self.row = table, row

    @cached_property
    def boxes(self) -> list[BoxRow]:
        return boxes_of(self.table, self.row.round)

    @cached_property
    def facts(self) -> RoundFacts:
        boxes = ((box, box.cards.split(), box.outcome == "void") for box in self.boxes)
        return RoundFacts(self.row.dealer_cards.split(), boxes)

    @cached_property
    def label(self) -> str:
        """A round dealt at the table goes by its number."""
        late = self.table.round(self.row.round).start.late if self.row.digest else None
        return _label_key(late.label if late else str(self.row.round))

    def is_timed_like(self, paper: PaperRound) -> bool:
        return paper.moment.began_ms is not None and not is_untimed(self.row)

    def began_within(self, ms: int, paper: PaperRound) -> bool:
        gap = abs(self.row.began_ms - (paper.moment.began_ms or 0))
        return self.is_timed_like(paper) and gap <= ms

    def has_time_of(self, paper: PaperRound, ms: int = SAME_MINUTE_MS) -> bool:
        """Where either lacks a time of day, the gaming day must do."""
        if self.is_timed_like(paper):
            return self.began_within(ms, paper)
        return self.row.day == str(paper.moment.day)

    def has_facts_of(self, paper: PaperRound) -> bool:
        return self.facts.text == paper.facts.text

    def names_another_player(self, paper: PaperRound) -> bool:
        """Where both name a box's player."""
        named = self.facts.players
        return any(
            who and named.get(n) not in (None, (), who) for n, who in paper.facts.players.items()
        )

    def _has_other_claims(self, paper: PaperRound) -> bool:
        """Claims and meter readings are not among the facts, so what they win is compared."""
        rules, dealer = self.table.rules(self.row.rules), paper.round.dealer
        nets = {box.box: box.computed for box in self.boxes}
        return bool(rules.pays_first or rules.jackpot) and any(
            settle(rules, box, dealer).net != nets[box.number]
            for _place, box, _paid in paper.round.boxes
        )

    def difference(self, paper: PaperRound) -> str | None:
        """What the record says otherwise, so that a correction on paper is not lost unnoticed."""
        paid, day = {box.box: box.paid for box in self.boxes}, paper.moment.day
        if not self.has_facts_of(paper):
            text = _(
                "This is round {round} of {table}, which is recorded with other stakes, "
                "decisions or cards."
            )
        elif self._has_other_claims(paper):
            text = _(
                "This is round {round} of {table}, which is recorded with another claim or meter "
                "reading."
            )
        elif any(net not in (None, paid[box.number]) for _place, box, net in paper.round.boxes):
            text = _(
                "This is round {round} of {table}, which is recorded with another amount paid."
            )
        elif day and self.row.day != str(day) and not self.has_time_of(paper):
            text = _(
                "This is round {round} of {table}, which is recorded with the gaming day {day}."
            )
        elif self.names_another_player(paper):
            text = _("This is round {round} of {table}, which is recorded with another player.")
        else:
            return None
        return text.format(round=self.row.round, table=self.table.name, day=self.row.day)


def is_untimed(row: RoundRow) -> bool:
    """Entered later with no time of day, so that it begins at the moment of its entry."""
    return row.digest is not None and row.began_ms == row.paid_ms


def _label_key(label: str) -> str:
    """Spreadsheets turn the label 007 into 7."""
    return label.lstrip("0") if label.isdigit() else label.casefold()
