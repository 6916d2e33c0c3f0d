"""Every cell is text. These two kinds carry what only a workbook knows."""


class NumberCell(str):
    """A numeric cell. Its point is a decimal point, whatever the typed cells use."""

    __slots__ = ()


class CoveredCell(str):
    """An empty cell that lies under the merged cell from `top_row`, which shows `shown`."""

    __slots__ = ("shown", "top_row")
    shown: str
    top_row: int


def stripped(cell: str) -> str:
    return cell if type(cell) is NumberCell else cell.strip()


def is_filled(row: list[str]) -> bool:
    return any(map(str.strip, row))
