"""How large a sheet may be. A table's year is 1,750,000 rows, or about 400 MB as exported."""

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _, ngettext
from dealer_assist.text.amounts import count_text

MB = 1_000_000
MOST_ROWS = 5_000_000
LARGEST_FILE_BYTES = 1000 * MB
MOST_COLUMNS = 256
HEADER_WITHIN_ROWS = 100
WORKSHEET_ROWS = 1_048_576


def too_many_rows() -> Refusal:
    return _too_large(_("The sheet is too large: it has too many rows."))


def too_many_bytes(size: int) -> Refusal:
    cause = _("The sheet is too large: it has {size} MB.")
    return _too_large(cause.format(size=count_text(size // MB)))


def _too_large(cause: str) -> Refusal:
    limit = ngettext(
        "The limit is {rows} row and {size} MB. Split it into several files.",
        "The limit is {rows} rows and {size} MB. Split it into several files.",
        MOST_ROWS,
    ).format(rows=count_text(MOST_ROWS), size=count_text(LARGEST_FILE_BYTES // MB))
    return Refusal("sheet_too_large", f"{cause} {limit}")
