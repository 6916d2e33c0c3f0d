"""Rows of the search table `boxes`, from a journal of any format."""

from collections.abc import Sequence

from dealer_assist.journal.events.cases import HandRef
from dealer_assist.journal.index import BoxRow, Flag
from dealer_assist.journal.reader import Journal


# Not translated: SQL.
def boxes_where(
    table: Journal, where: str, arguments: Sequence[object] = (), order_by: str = "round, box"
) -> list[BoxRow]:
    sql = f"SELECT * FROM boxes WHERE {where} ORDER BY {order_by}"
    return [BoxRow(**row) for row in table.select(sql, arguments)]


def boxes_of(table: Journal, number: int) -> list[BoxRow]:
    return boxes_where(table, "round = ?", [number])


def flagged_as_disputed(table: Journal) -> list[HandRef]:
    boxes = boxes_where(table, "flags & ?", [Flag.DISPUTED.value])
    return [HandRef(table.id, box.round, box.box) for box in boxes]


def players_since(table: Journal, number: int) -> list[str]:
    """The names in the rounds after this one, newest first."""
    rows = boxes_where(table, "round > ? AND player != ''", (number,), "round DESC, box")
    return list(dict.fromkeys(row.player for row in rows))


def box_column(table: Journal, name: str) -> str:
    """For SQL that adds up a wager. A journal from before that wager has no column for it."""
    return name if name in table.columns_of("boxes") else "0"
