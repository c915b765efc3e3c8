"""A visitor's values as text, and as ticks on an axis that must stay draggable."""

import math

import numpy as np

from core.columns import DAY, Units
from pages.kit import number


def value_spec(units: Units) -> str:
    """A format that tells apart values a hundredth of the column's scale apart, whatever their offset."""
    size = abs(units.offset) + units.scale
    digits = min(15, 3 + max(0, math.floor(math.log10(size)) - math.floor(math.log10(units.scale))))
    return f".{max(digits, math.floor(math.log10(size)) + 1) if size < 1e9 else digits}g"


def reading(value: float, units: Units) -> str:
    """A value in its column's own units. A date shows its time of day if the column spans only a few days."""
    if not units.dates:
        return number(value, value_spec(units))
    moment = str(np.datetime64(round(value), "ms")).replace("T", " ")
    return moment[:-13] if units.scale > 5 * DAY else moment[:-7] if units.scale > DAY / 100 else moment[:-4]


def unit_ticks(units: Units) -> dict[float, str]:
    """For `Axis.ticks`, where the column has been scaled to 0…1: a few round values, or two dates."""
    if units.dates:
        return {z: reading(float(units.restore(z)), units) for z in (0.2, 0.8)}
    power = 10.0 ** math.floor(math.log10(units.scale / 6))
    step = next(m * power for m in (1, 2, 5, 10) if units.scale / (m * power) <= 6)
    first = math.ceil(units.offset / step)
    values = [i * step for i in range(first, first + 7) if i * step <= units.offset + units.scale]
    return {float(units.standardise(value)): reading(value, units) for value in values}
