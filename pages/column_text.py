"""The values of a visitor's column as text, in sentences and on ticks."""

import math

from core.columns import Units
from pages.kit import number


def value_spec(units: Units) -> str:
    """A format that tells apart values a hundredth of the column's scale apart, whatever their offset."""
    size = abs(units.offset) + units.scale
    digits = min(15, 3 + max(0, math.floor(math.log10(size)) - math.floor(math.log10(units.scale))))
    return f".{max(digits, math.floor(math.log10(size)) + 1) if size < 1e9 else digits}g"


def value_text(value: float, units: Units) -> str:
    return number(value, value_spec(units))


def unit_ticks(units: Units) -> dict[float, str]:
    """For `Axis.ticks`, where the column has been scaled to 0…1: a few round values."""
    power = 10.0 ** math.floor(math.log10(units.scale / 6))
    step = next(m * power for m in (1, 2, 5, 10) if units.scale / (m * power) <= 6)
    first = math.ceil(units.offset / step)
    values = [i * step for i in range(first, first + 7) if i * step <= units.offset + units.scale]
    return {float(units.standardise(value)): value_text(value, units) for value in values}
