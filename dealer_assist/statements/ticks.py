"""The marks on a chart's axis, the same on screen and on paper."""

from math import ceil, floor, log10


def round_ticks(low: float, high: float) -> list[float]:
    """Round values that enclose the range."""
    if low == high:
        high = low + 1
    rough = (high - low) / 5
    power = 10.0 ** floor(log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough)
    return [step * count for count in range(floor(low / step), ceil(high / step) + 1)]
