"""What each box of a table has been staking."""

from dealer_assist.journal.index import Flag
from dealer_assist.journal.reader import Journal

_ROUNDS_OF_A_BOX = 5
_ROUNDS_SEARCHED = 50
_RECENT_ANTES = f"""
    SELECT box, ante FROM (
        SELECT box, ante, row_number() OVER (PARTITION BY box ORDER BY round DESC) AS age
        FROM boxes JOIN rounds USING (round)
        WHERE round > ? AND shift = ? AND NOT rounds.flags & {Flag.ENTERED_LATER.value}
    )
    WHERE age <= {_ROUNDS_OF_A_BOX} GROUP BY box, ante ORDER BY ante
"""


def recent_antes(table: Journal, shift: int) -> dict[int, list[int]]:
    """By box, the different Antes of its last rounds in this shift, smallest first."""
    antes: dict[int, list[int]] = {}
    for row in table.select(_RECENT_ANTES, [table.last_round() - _ROUNDS_SEARCHED, shift]):
        antes.setdefault(row["box"], []).append(row["ante"])
    return antes
