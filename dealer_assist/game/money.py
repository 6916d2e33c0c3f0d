"""Money is an integer count of the currency's smallest unit."""

import re
from decimal import Decimal
from typing import NamedTuple

from dealer_assist.game.refusal import Refusal
from dealer_assist.text import _
from dealer_assist.text.amounts import amount_text, count_text

# Times the longest odds allowed, this still fits SQLite's 64-bit integers.
LARGEST_AMOUNT = 10**12

# A space may only set off thousands: 12 50 could be 12.50 or 1250.
_TYPED_AMOUNT = re.compile(r"([+-] ?)?((\d+|[1-9]\d{0,2}( \d{3})+)([.,]\d*)?|[.,]\d+)", re.ASCII)
_COULD_BE_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}", re.ASCII)


class Currency(NamedTuple):
    code: str
    decimals: int

    @property
    def unit(self) -> int:
        return int(10**self.decimals)

    def minor(self, amount: Decimal | int) -> int:
        """Convert exactly, or refuse: money is never rounded on the way in."""
        amount = Decimal(amount)
        if not amount.is_finite() or amount.copy_abs() > LARGEST_AMOUNT // self.unit:
            message = _("{amount} is too large an amount.")
            raise Refusal("bad_amount", message.format(amount=str(amount)[:24]))
        exact = amount.quantize(Decimal(1).scaleb(-self.decimals))
        if exact != amount:
            message = _("{amount} has more decimals than {currency}'s {places}.").format(
                amount=str(amount)[:24], currency=self.code, places=self.decimals
            )
            raise Refusal("bad_amount", message)
        return int(exact.scaleb(self.decimals))

    def parse(self, text: str) -> int:
        """Read an amount typed into a form, with a decimal point or comma.

        No text is read as one amount in one language and as another in the next.
        """
        spaced = " ".join(text.split()).replace("−", "-")
        if not _TYPED_AMOUNT.fullmatch(spaced):
            message = _("{text!r} is not an amount: type digits, with no thousands separator.")
            raise Refusal("bad_amount", message.format(text=text[:24]))
        typed = spaced.replace(" ", "")
        grouped = _COULD_BE_THOUSANDS.fullmatch(typed)
        # With three decimals 1,250 is plain, except to someone who is shown thousands that way.
        if grouped and (self.decimals < 3 or grouped[1] in count_text(1000)):
            message = _("{amount} is unclear: leave out the thousands separator.")
            raise Refusal("bad_amount", message.format(amount=typed))
        return self.minor(Decimal(typed.replace(",", ".")))

    def plain(self, amount: int) -> str:
        """For programs: -1234.50."""
        whole, part = divmod(abs(amount), self.unit)
        fraction = f".{part:0{self.decimals}}" if self.decimals else ""
        return f"{'-' if amount < 0 else ''}{whole}{fraction}"

    def column(self, amount: int, *, signed: bool = False) -> str:
        """For columns, which line up on all their decimals: −1,234.00."""
        return amount_text(amount, self.decimals, signed=signed)

    def text(self, amount: int, *, signed: bool = False) -> str:
        """For sentences and the table: 20, or 1,234.50."""
        return amount_text(amount, self.decimals, signed=signed, short=True)


def chip_breakdown(amount: int, chips: tuple[int, ...]) -> tuple[list[tuple[int, int]], int]:
    """(chip, count) pairs, largest first, and whatever no chips can make."""
    ordered = sorted(chips, reverse=True)
    counts, left = _fill(abs(amount), ordered, {})
    return [(chip, count) for chip, count in zip(ordered, counts, strict=True) if count], left


_Filling = tuple[tuple[int, ...], int]


def _fill(amount: int, chips: list[int], known: dict[tuple[int, int], _Filling]) -> _Filling:
    # Largest first can strand a remainder (30 from 25s and 10s), so step back a few chips.
    if not chips:
        return (), amount
    key = (amount, len(chips))
    if key not in known:
        most = amount // chips[0]
        best: _Filling = ((), amount + 1)
        for count in range(most, max(most - 5, -1), -1):
            rest, left = _fill(amount - count * chips[0], chips[1:], known)
            if left < best[1]:
                best = ((count, *rest), left)
            if not left or len(known) > 2000:
                break
        known[key] = best
    return known[key]
