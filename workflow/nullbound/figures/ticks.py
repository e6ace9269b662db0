"""Where an axis has its ticks, and what they say."""

import math
from collections.abc import Iterable

from nullbound.printing.numbers import RAISED

Ticks = list[tuple[float, str]]  # position and label


def _multiples(low: float, high: float, most: int, least_step: float = 0) -> list[float]:
    """Of the smallest round step that cuts the range into no more than `most` parts."""
    rough = max((high - low) / most, least_step)
    unit = 10.0 ** math.floor(math.log10(rough))
    step = next(unit * each for each in (1, 2, 5, 10) if unit * each >= rough * (1 - 1e-9))
    return [step * at for at in range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)]


def _plain(value: float) -> str:
    return f"{value + 0.0:,.10g}".replace("-", "−")


def power_of_ten(exponent: int) -> str:
    return _plain(10.0**exponent) if -3 <= exponent <= 3 else "10" + _plain(exponent).translate(RAISED)


def linear(low: float, high: float, most: int = 5) -> Ticks:
    return [(value, _plain(value)) for value in _multiples(low, high, most)]


def whole(low: float, high: float, most: int = 5) -> Ticks:
    """For counts."""
    return [(value, _plain(value)) for value in _multiples(low, high, most, least_step=1)]


def years(low: float, high: float, most: int = 8) -> Ticks:
    return [(value, f"{value:.0f}") for value in _multiples(low, high, most, least_step=1)]


def decades(low: float, high: float, most: int = 6) -> Ticks:
    """For an axis that holds log10 values."""
    return [(value, power_of_ten(round(value))) for value in _multiples(low, high, most, least_step=1)]


def ratios(low: float, high: float, most: int = 5) -> Ticks:
    """For an axis that holds the log10 of ratios, however narrow their range."""
    if high - low > 2.5:
        return decades(low, high, most)
    if high - low > 0.9:
        powers = range(math.floor(low), math.ceil(high) + 1)
        values = [step * 10.0**power for power in powers for step in (1, 2, 5)]
    else:
        values = _multiples(10**low, 10**high, most)
    return [(math.log10(each), _plain(each)) for each in values if 10**low <= each <= 10**high]


def padded(values: Iterable[float]) -> tuple[float, float]:
    """A range that holds the values with a little to spare."""
    values = list(values)
    low, high = min(values), max(values)
    pad = 0.06 * (high - low) or 0.06 * abs(high) or 0.5
    return low - pad, high + pad
