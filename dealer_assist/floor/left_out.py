"""Entries that collecting saw and could not take, remembered after the share or stick has gone."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from dealer_assist.data_folder import NOTES
from dealer_assist.files import write_whole


@dataclass(frozen=True, slots=True)
class LeftOutEntries:
    journal: str
    name: str
    first_seq: int
    last_seq: int
    tip: str
    fault: str = ""
    """Why these entries were refused. Empty if they are sound, but earlier ones are missing."""

    @property
    def key(self) -> str:
        """Only the furthest entries seen beyond a gap are remembered."""
        return f"refused-{self.journal}-{self.first_seq}" if self.fault else f"gap-{self.journal}"

    def save(self, folder: Path) -> bool:
        """Say whether it is new."""
        path, content = folder / NOTES / f"{self.key}.json", msgspec.json.encode(self)
        is_new = not path.exists() or path.read_bytes() != content
        if is_new:
            write_whole(path, content)
        return is_new


def load_left_out(folder: Path) -> list[LeftOutEntries]:
    found = []
    for path in sorted((folder / NOTES).glob("[!.]*.json")):
        # Collecting again writes a lost file afresh.
        with suppress(OSError, ValueError, msgspec.DecodeError):
            found.append(msgspec.json.decode(path.read_bytes(), type=LeftOutEntries))
    return found
