"""Amounts and counts, with the current language's separators."""

from functools import cache

from dealer_assist.text.language import _, current_language


def amount_text(amount: int, decimals: int, *, signed: bool = False, short: bool = False) -> str:
    """An amount in the smallest unit, as −1,234.00. `short` leaves out decimals that are zero."""
    whole, part = divmod(abs(amount), 10**decimals)
    group, point = _separators(current_language())
    sign = "−" if amount < 0 else "+" if signed and amount else ""
    fraction = f"{point}{part:0{decimals}}" if part or (decimals and not short) else ""
    return f"{sign}{f'{whole:,}'.replace(',', group)}{fraction}"


def count_text(count: int) -> str:
    return amount_text(count, 0)


def number_text(number: float, places: int, *, signed: bool = False) -> str:
    """A figure that is no money, such as a rate or a size: −1,234.5."""
    digits = f"{number:.{places}f}".replace(".", "")
    return amount_text(int(digits), places, signed=signed)


def percent_text(share: float, places: int = 0, *, signed: bool = False) -> str:
    """0.125 is 12.5%."""
    return _("{number}%").format(number=number_text(100 * share, places, signed=signed))


def decimal_point() -> str:
    return _separators(current_language())[1]


# Asked once, since a long listing formats half a million amounts.
@cache
def _separators(language: str) -> tuple[str, str]:
    # Babel is slow to import, and a process that only checks entries shows no amount.
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return get_group_symbol(language), get_decimal_symbol(language)
