"""What lives where in a data folder."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from platformdirs import user_data_path

TABLE_JOURNAL = "journal.db"
DESK_JOURNAL = "desk.db"
COLLECTED = "floor"
"""Holds `<journal id>.db`: copies of other terminals' journals, and this one's predecessors."""
APART = Path(COLLECTED, "apart")
"""Holds histories that no total counts, each as a data folder so that any command can read it."""
NOTES = Path(COLLECTED, "notes")
"""Holds what collecting saw and could not take."""
RESERVATIONS = Path(COLLECTED, "reservations.json")
"""Holds the reservations on a server whose outcome has not reached this desk."""
ATTACHMENTS = "attachments"
MACHINE_CERTIFICATE = Path("keys", "machine.p12")
CASINO_CERTIFICATE = Path("keys", "casino.p12")
"""Signs PDFs in place of the machine's own."""
BACKUPS = "backups"
"""Where backups go if no other folder is set."""
PRACTICE = "practice"
PRACTICE_SCORES = Path(PRACTICE, "scores.jsonl")
"""Trainees' scores, which are no part of the records."""
MANIFEST = "backup.json"
"""Marks a backup, which is otherwise laid out as a data folder."""
JOINING = ".joining.json"
"""Holds the wrong PINs given while joining a floor, until there is a journal to take them."""


def default_data_folder() -> Path:
    if chosen := os.environ.get("DEALER_ASSIST_DATA"):
        return Path(chosen)
    return user_data_path("dealer-assist", appauthor=False)


def make_private(folder: Path) -> None:
    """Make the folder if need be, and shut out everyone but its owner."""
    # On Windows, Python turns this mode into an owner-only access list.
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    mode = folder.stat().st_mode
    # A sticky folder, such as /tmp, is everyone's. Some disks keep no modes at all.
    if mode & 0o077 and not mode & stat.S_ISVTX:
        with suppress(OSError):
            folder.chmod(stat.S_IMODE(mode) & ~0o077)


def own_journals(folder: Path) -> list[Path]:
    """The journals that this machine writes, the table's first."""
    return [path for name in (TABLE_JOURNAL, DESK_JOURNAL) if (path := folder / name).is_file()]


def collected_journals(folder: Path) -> list[Path]:
    return sorted((folder / COLLECTED).glob("[!.]*.db"))


def apart_journals(folder: Path, journal_id: str = "") -> list[Path]:
    """Tables not yet accepted, and second histories; all, or those of one journal id."""
    return sorted((folder / APART).glob(f"{journal_id or '[!.]'}*/{TABLE_JOURNAL}"))


def collected_path(folder: Path, journal_id: str) -> Path:
    return folder / COLLECTED / f"{journal_id}.db"


def restored_marker(journal_path: Path) -> Path:
    """Holds the id of a restored journal, until its successor has begun."""
    return journal_path.with_suffix(".restored")
