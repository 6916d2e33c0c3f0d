"""Rows of the search tables, from a journal of any format.

They are read with `db.query`, because `rows_where` would take a dropped table for an empty one.
"""

from collections.abc import Iterator, Sequence

from dealer_assist.journal.index import BoxRow, RoundRow
from dealer_assist.journal.reader import Journal


def rounds_where(
    table: Journal,
    where: str,
    arguments: Sequence[object] = (),
    order_by: str = "round",
    limit: int | None = None,
) -> Iterator[RoundRow]:
    sql = f"SELECT * FROM rounds WHERE {where} ORDER BY {order_by} LIMIT {limit or -1}"
    return (RoundRow(**row) for row in table.select(lambda db: db.query(sql, arguments)))


def boxes_where(
    table: Journal, where: str, arguments: Sequence[object] = (), order_by: str = "round, box"
) -> Iterator[BoxRow]:
    sql = f"SELECT * FROM boxes WHERE {where} ORDER BY {order_by}"
    return (BoxRow(**row) for row in table.select(lambda db: db.query(sql, arguments)))


def round_row(table: Journal, number: int) -> RoundRow | None:
    return next(rounds_where(table, "round = ?", [number]), None)


def box_row(table: Journal, number: int, box: int) -> BoxRow | None:
    return next(boxes_where(table, "round = ? AND box = ?", [number, box]), None)


def box_column(table: Journal, name: str) -> str:
    """For SQL that adds up a wager. A journal from before that wager has no column for it."""
    return name if name in set(table.select(lambda db: db["boxes"].columns_dict)) else "0"
