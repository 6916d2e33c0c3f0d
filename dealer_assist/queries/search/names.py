"""The players, decks and flags that occur in a table's journal, for matching by part."""

from typing import Any

from dealer_assist.game.rule_text import fingerprint
from dealer_assist.journal.events.house import RulesSaved
from dealer_assist.journal.reader import Journal
from dealer_assist.queries.search.query import fold

# Past this many new entries it is quicker to read the indexes afresh.
_MOST_TO_FOLLOW = 20_000


class Names:
    def __init__(self) -> None:
        self._folded: dict[str, str] = {}
        self._whole: set[str] = set()
        self._last: tuple[str, list[str]] | None = None

    def add(self, name: str) -> None:
        if name not in self._folded:
            self._folded[name] = fold(name)
            self._whole.add(" ".join(self._folded[name].split()))
            self._last = None

    def has(self, typed: str) -> bool:
        return " ".join(fold(typed).split()) in self._whole

    def has_word(self, typed: str) -> bool:
        return any(fold(typed) in self._folded[name].split() for name in self.matching(typed))

    def begin_with(self, typed: str) -> bool:
        wanted = fold(typed)
        return any(self._folded[name].startswith(wanted) for name in self.matching(typed))

    def matching(self, typed: str) -> list[str]:
        """Those that hold every typed word, in any order."""
        if self._last is None or self._last[0] != typed:
            first, *rest = fold(typed).split() or [""]
            found = [name for name, folded in self._folded.items() if first in folded]
            self._last = typed, [n for n in found if all(w in self._folded[n] for w in rest)]
        return self._last[1]

    def best(self, typed: str) -> list[str]:
        """An id typed in full means that one alone: "D-1" is not also "D-10"."""
        found, wanted = self.matching(typed), fold(typed)
        return [name for name in found if self._folded[name] == wanted] or found


class TableNames:
    def __init__(self) -> None:
        self.players, self.decks = Names(), Names()
        self.flags: set[int] = set()
        self.most_boxes = 0
        self._seq = 0

    def catch_up(self, table: Journal) -> None:
        with table.snapshot():
            head = table.head().seq
            if head == self._seq:
                return
            if self._seq and 0 < head - self._seq < _MOST_TO_FOLLOW:
                self._follow(table)
            else:
                self._load(table)
            rule_sets = (table.rules(fingerprint(saved.text)) for saved in table.events(RulesSaved))
            self.most_boxes = max(rules.boxes for rules in rule_sets)
            self._seq = head

    def _load(self, table: Journal) -> None:
        for player in _distinct(table, "boxes", "player", "player != ''"):
            self.players.add(player)
        for deck in _distinct(table, "rounds", "deck", "deck != ''"):
            self.decks.add(deck)
        self.flags.update(_distinct(table, "rounds", "flags", "flags != 0"))

    def _follow(self, table: Journal) -> None:
        sql = """SELECT player, deck, r.flags FROM rounds r LEFT JOIN boxes USING (round)
            WHERE r.round IN (SELECT round FROM entries NOT INDEXED WHERE seq > ?)"""
        for player, deck, flags in table.query(sql, [self._seq]):
            self.players.add(player or "")
            self.decks.add(deck)
            self.flags.add(flags)


def _distinct(table: Journal, rows: str, column: str, where: str) -> list[Any]:
    """Hop through the index from value to value, where DISTINCT might read all of it."""
    lowest = f"SELECT min({column}) FROM {rows} WHERE {where}"
    sql = f"""WITH RECURSIVE seen(value) AS (
        {lowest} UNION ALL SELECT ({lowest} AND {column} > value) FROM seen WHERE value IS NOT NULL)
        SELECT value FROM seen WHERE value IS NOT NULL"""
    return [value for (value,) in table.query(sql)]
