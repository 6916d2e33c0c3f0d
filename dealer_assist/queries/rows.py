"""Rows of the search tables, from a journal of any format."""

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
    rows = table.select(lambda db: db["rounds"].rows_where(where, arguments, order_by, limit=limit))
    return (RoundRow(**row) for row in rows)


def boxes_where(
    table: Journal, where: str, arguments: Sequence[object] = (), order_by: str = "round, box"
) -> Iterator[BoxRow]:
    rows = table.select(lambda db: db["boxes"].rows_where(where, arguments, order_by))
    return (BoxRow(**row) for row in rows)


def box_column(table: Journal, name: str) -> str:
    """For SQL that adds up a wager. A journal from before that wager has no column for it."""
    return name if name in set(table.select(lambda db: db["boxes"].columns_dict)) else "0"
