"""What a report says of its own integrity, from all that was checked for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from dealer_assist.floor.findings import FloorFinding, Trouble
from dealer_assist.integrity.verify import Integrity
from dealer_assist.journal.events.house import JournalKind
from dealer_assist.journal.reader import Journal


class Check(NamedTuple):
    journal: Journal
    result: Integrity
    rounds: range = range(0)

    @property
    def is_final(self) -> bool:
        """It failed, or it took in the whole journal."""
        return not self.result.ok or bool(self.result.journals)


@dataclass(frozen=True, slots=True)
class Verdict:
    of_rounds: Sequence[Check]
    of_sources: Sequence[Check]
    omissions: Sequence[str]
    doubts: Sequence[FloorFinding]

    @property
    def _failed(self) -> list[Check]:
        return [check for check in (*self.of_rounds, *self.of_sources) if not check.result.ok]

    @property
    def _forked(self) -> list[str]:
        """`verify` counts these tables as faults, and a report must not say otherwise."""
        return [f.table for f in self.doubts if f.trouble is Trouble.TWO_HISTORIES]

    @property
    def sound(self) -> bool:
        return not (self._failed or self._forked or self.omissions)

    @property
    def headline(self) -> str:
        if self._failed:
            return self._failed[0].result.headline
        if self._forked:
            return f"NOT VERIFIED: {self._forked[0]} has two histories that nobody has reviewed."
        if self.omissions:
            return "Incomplete: part of the record is missing or could not be read."
        caveat = " A journal may be missing: see Integrity." if self.doubts else ""
        if len(self.of_rounds) == 1:
            return self.of_rounds[0].result.headline + caveat
        if not self.of_rounds:
            return "There was no table’s record to check." + caveat
        count = len({check.journal for check in (*self.of_rounds, *self.of_sources)})
        return f"Verified for this report: no fault found in {count} journals.{caveat}"

    def lines(self, *, with_findings: bool) -> tuple[str, ...]:
        """What is wrong, and then what was checked."""
        lines = [*self.omissions, *(finding.text for finding in self.doubts)]
        for journal, result, _ in self._failed:
            told = f"{result.headline} {result.detail if with_findings else ''}"
            lines.append(_naming(journal, told))
        checked = [_naming(c.journal, c.result.detail) for c in self.of_rounds if c.result.ok]
        if held := self._held():
            # On the same line if there is only one, which keeps a full hand on its page.
            checked = [f"{checked[0]} {held}"] if len(checked) == 1 else [*checked, held]
        return (*lines, *checked)

    def _held(self) -> str:
        if not all(check.result.ok for check in self.of_sources):
            return ""
        kinds = {check.journal.identity.kind for check in self.of_sources}
        parts = {
            JournalKind.TABLE: "each other entry used here",
            JournalKind.DESK: "the desk’s whole journal",
        }
        named = ", and ".join(part for kind, part in parts.items() if kind in kinds)
        return f"Also checked: {named}." if named else ""


def _naming(journal: Journal, told: str) -> str:
    return told if journal.name in told else f"{journal.name}: {told}"
