"""What lives where in a data folder."""

import os
from pathlib import Path

TABLE_JOURNAL = "journal.db"
DESK_JOURNAL = "desk.db"
COLLECTED = "floor"
"""Holds `<journal id>.db`: copies of other terminals' journals, and this one's predecessors."""
ATTACHMENTS = "attachments"


def default_data_folder() -> Path:
    if chosen := os.environ.get("DEALER_ASSIST_DATA"):
        return Path(chosen)
    from platformdirs import user_data_path

    return user_data_path("dealer-assist", appauthor=False)


def own_journals(folder: Path) -> list[Path]:
    """The journals that this machine writes, the table's first."""
    return [path for name in (TABLE_JOURNAL, DESK_JOURNAL) if (path := folder / name).is_file()]


def collected_journals(folder: Path) -> list[Path]:
    return sorted((folder / COLLECTED).glob("[!.]*.db"))
