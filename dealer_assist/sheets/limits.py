"""How large a sheet may be. A table's year is 1,750,000 rows, or about 400 MB as exported."""

from dealer_assist.game.refusal import Refusal

MB = 1_000_000
MOST_ROWS = 5_000_000
LARGEST_FILE_BYTES = 1000 * MB
MOST_COLUMNS = 256
HEADER_WITHIN_ROWS = 100
WORKSHEET_ROWS = 1_048_576


def too_large(cause: str) -> Refusal:
    return Refusal(
        "sheet_too_large",
        f"The sheet is too large: {cause}. The limit is {MOST_ROWS:,} rows and "
        f"{LARGEST_FILE_BYTES // MB:,} MB. Split it into several files.",
    )
