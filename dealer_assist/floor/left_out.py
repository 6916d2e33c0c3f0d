"""Entries that collecting saw and could not take, remembered after the share or stick has gone."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec

from dealer_assist.data_folder import NOTES
from dealer_assist.files import write_whole
from dealer_assist.journal.flaws import Flaw


@dataclass(frozen=True, slots=True)
class LeftOutEntries:
    journal: str
    name: str
    """As its first entry gives it, or empty if that has not come."""
    first_seq: int
    last_seq: int
    tip: str
    fault: str = ""
    """Release 1 noted why entries were refused here, in English."""
    flaw: Flaw | None = None

    @property
    def why_refused(self) -> str:
        """Empty if these entries are sound, but earlier ones are missing."""
        if self.flaw:
            return self.flaw.text
        return self.fault and f"{self.fault[0].upper()}{self.fault[1:]}."

    @property
    def key(self) -> str:
        """Only the furthest entries seen beyond a gap are remembered."""
        if self.flaw or self.fault:
            return f"refused-{self.journal}-{self.first_seq}"
        return f"gap-{self.journal}"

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
