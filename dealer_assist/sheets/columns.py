"""The columns of a hand sheet, and the ways people head them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from dealer_assist.sheets.findings import quoted


class Cells(NamedTuple):
    """One row's text. The last five are only compared: an export writes them."""

    round: str
    box: str
    ante: str
    bonus: str
    player: str
    blind: str
    exchange: str
    discards: str
    reshuffled: str
    decision: str
    cards: str
    dealer: str
    paid: str
    time: str
    date: str
    net: str
    table: str
    rule_set: str
    currency: str
    training: str


REQUIRED = ("round", "box", "ante", "decision")
INPUTS = Cells._fields[:-5]

# Best first. "dealer" beside "dealer's cards" is a person's name, so there it comes second.
_SPELLINGS = {
    "round": "round roundno roundnr roundnumber roundid roundlabel handno handnumber game gameno",
    "box": "box boxno boxnr boxnumber seat seatno spot position",
    "ante": "ante antebet antestake anteamount",
    "bonus": "bonus bonusbet bonusstake bonusamount sidebet",
    "player": "player playername playersname guest patron",
    "blind": "blind blindbox playedblind",
    "exchange": "exchange exchanged exchanges cardsexchanged buy bought cardsbought",
    "discards": "discards discard discarded discardedcards",
    "decision": "decision playerdecision playersdecision action",
    "cards": "cards playercards playerscards boxcards finalcards finalhand playerhand "
    "playershand hand",
    "dealer": "dealercards dealerscards dealer dealerhand dealershand",
    "paid": "paid netpaid paidnet amountpaid actuallypaid reallypaid",
    "time": "time datetime dateandtime timestamp starttime started began",
}
_MEANINGS = {
    spelling: (column, rank)
    for column in Cells._fields
    for rank, spelling in enumerate(_SPELLINGS.get(column, column.replace("_", "")).split())
}
_UNIT = re.compile(r"\(.*\)|\[.*\]|(?<=[ ,_])(?:in )?(?:eur|usd|gbp|chf|pln|czk|rub|uah)$")


class Header:
    """What one row would mean if it were the header."""

    def __init__(self, titles: Sequence[str]) -> None:
        self.titles = titles
        self.positions: dict[str, int] = {}
        self.twice: list[str] = []
        meanings = [
            (*meaning, _UNIT.search(title.casefold()) is not None, position)
            for position, title in enumerate(titles)
            if (meaning := _MEANINGS.get(_key(title)))
        ]
        best: dict[str, tuple[int, bool]] = {}
        for column, rank, has_unit, position in sorted(meanings):
            if column not in best:
                best[column], self.positions[column] = (rank, has_unit), position
            elif best[column] == (rank, has_unit) and column in INPUTS:
                self.twice.append(column)

    @property
    def missing(self) -> list[str]:
        return [column for column in REQUIRED if column not in self.positions]

    @property
    def inputs_found(self) -> int:
        return sum(column in self.positions for column in INPUTS)

    def misspellings(self) -> Iterator[str]:
        """Unknown columns are ignored, which for "bonsu" would change the money."""
        absent = [column for column in _SPELLINGS if column not in self.positions]
        for title in self.titles:
            if _key(title) not in _MEANINGS:
                for column in get_close_matches(_key(title), absent, 1, 0.78):
                    yield f"The column {quoted(title)} is ignored. Should it be {column!r}?"


def _key(title: str) -> str:
    plain = unicodedata.normalize("NFKC", title[:80]).casefold().strip()
    return "".join(filter(str.isalnum, _UNIT.sub("", plain.replace("#", ""))))
