"""The slips on which floats, fills and credits were counted."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from dealer_assist.journal.events.shifts import (
    ChipCount,
    ChipSlip,
    ChipsMoved,
    ShiftClosed,
    ShiftOpened,
)
from dealer_assist.journal.reader import Journal


class SlipUse(NamedTuple):
    journal: str
    table: str
    seq: int
    at_ms: int
    actor: str
    shift: int
    kind: ChipCount
    amount: int
    slip: ChipSlip

    @property
    def key(self) -> tuple[ChipCount, str]:
        return slip_key(self.kind, self.slip.number)


def slip_key(kind: ChipCount, number: str) -> tuple[ChipCount, str]:
    """Each kind has its own series, so one shift's closing slip may open the next.

    Capitals, punctuation and a number's leading zeros make no other slip, but T1-11 is not T11-1.
    """
    parts = re.findall(r"\d+|[^\W\d_]+", number.casefold())
    return kind, " ".join(part.lstrip("0") for part in parts).strip()


def slips_of(table: Journal) -> Iterator[SlipUse]:
    for seq, at_ms, _part, actor, event in table.entries(ShiftOpened, ShiftClosed, ChipsMoved):
        match event:
            case ShiftOpened(shift, _day, int(amount), ChipSlip() as slip):
                kind = ChipCount.OPENING_FLOAT
            case ShiftClosed(shift, int(amount), ChipSlip() as slip):
                kind = ChipCount.CLOSING_FLOAT
            case ChipsMoved(shift, move, amount, ChipSlip() as slip):
                kind = ChipCount(move)
            case _:
                continue
        yield SlipUse(table.id, table.name, seq, at_ms, actor, shift, kind, amount, slip)


def repeated_slips(uses: Iterable[SlipUse]) -> Iterator[tuple[SlipUse, SlipUse]]:
    """A number's first use, with each later one."""
    first: dict[object, SlipUse] = {}
    for use in sorted(uses, key=lambda use: use.at_ms):
        if first.setdefault(use.key, use) is not use:
            yield first[use.key], use
