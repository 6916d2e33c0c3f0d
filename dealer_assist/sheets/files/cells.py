"""Every cell is text, and every row a list. These kinds carry what only a workbook knows."""


class NumberCell(str):
    """A numeric cell. Its point is a decimal point, whatever the typed cells use."""


class StruckCell(str):
    """All or part of its text is struck out."""


class CoveredCell(str):
    """An empty cell that lies under the merged cell from `top_row`, which shows `shown`."""

    shown: str
    top_row: int


class LeftOutRow(list[str]):
    """A row that is hidden or struck out, as the sentence `why` tells."""

    def __init__(self, cells: list[str], why: str) -> None:
        super().__init__(cells)
        self.why = why


def stripped(cell: str) -> str:
    return cell.strip() if type(cell) is str else cell


def is_filled(row: list[str]) -> bool:
    return any(map(str.strip, row))
