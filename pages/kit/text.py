"""Numbers and names as people read them, and the small parts that sentences are built from."""

import html
import math
from collections.abc import Iterable
from functools import partial

import numpy as np

from core.arrays import SUM_TOLERANCE
from core.data.columns import DAY, Units

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")

plain = partial(html.escape, quote=False)
"""Text for a chart. Plotly reads a little HTML in any text."""


def number(value: float, spec: str = ".3g") -> str:
    """`format(value, spec)` with a real minus, ∞, powers of ten written out, and no negative zero.

    With a "g" format, a number below a thousand million is written in full: 2015 and 25,021, not 2.5×10⁴.
    """
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if spec.endswith("f") and abs(value) >= 1e7:
        spec = ".2e"
    if spec.endswith("g") and abs(value) < 1e9 and (abs(value) >= 1e4 or "e+" in format(value, spec)):
        rounded = format(value, spec)
        spec = ("," if abs(value) >= 1e4 else "") + (".0f" if "e" in rounded else spec.lstrip(","))
    mantissa, _, exponent = format(value, spec).partition("e")
    if not mantissa.strip("+-0.,%"):
        return mantissa.lstrip("-")
    mantissa = mantissa.replace("-", "−")
    return f"{mantissa}×10{superscript(int(exponent))}" if exponent else mantissa


def distinct_spec(*values: float, least: int = 3) -> str:
    """The shortest "g" format in which different values read differently, for a sentence that compares them."""
    specs = (f".{digits}g" for digits in range(least, 18))
    return next(spec for spec in specs if len({format(value, spec) for value in set(values)}) == len(set(values)))


def value_spec(units: Units) -> str:
    """A format that tells apart values a hundredth of the column's scale apart, whatever their offset."""
    size = abs(units.offset) + abs(units.scale)
    return f".{min(15, 3 + max(0, math.floor(math.log10(size)) - math.floor(math.log10(abs(units.scale)))))}g"


def value_text(value: float, units: Units) -> str:
    """A value of a visitor's column, in the column's own units: a number or a date."""
    if not units.dates:
        return number(value, value_spec(units))
    detail = "D" if units.scale >= 100 * DAY else "m" if units.scale >= DAY / 12 else "s"
    return str(np.datetime64(round(value), "ms").astype(f"datetime64[{detail}]")).replace("T", " ")


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPT)


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPT)


def plural(count: int, noun: str, nouns: str = "") -> str:
    """“1 point”, “1,200 points”."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def term(value: float, spec: str) -> str:
    """A number that carries on a sum, with its sign set apart: “+ 0.25”, “− 3.10”."""
    text = number(value, spec)
    return f"− {text[1:]}" if text.startswith("−") else f"+ {text}"


def percent(p: float) -> str:
    """A percentage that is never rounded to 0% or 100%."""
    doubt = min(p, 1 - p)
    if doubt < 1e-5:
        return "under 0.001%" if p < 0.5 else "over 99.999%"
    return f"{p:.{max(0, int(-math.log10(doubt * 1.000001)) - 1)}%}"


def listed(values: Iterable[float]) -> str:
    """“-1, 0.5, 2”, for a problem."""
    return ", ".join(f"{value:g}" for value in values)


def listed_points(points: Iterable[Iterable[float]]) -> str:
    """“$(0, 1)$, $(0.5, -1)$”, for a problem."""
    return ", ".join(f"$({listed(point)})$" for point in points)


def sentences(*parts: str) -> str:
    """The parts that are not empty, in a row."""
    return " ".join(filter(None, parts))


def read_as_counts(total: float) -> str:
    """For a typed table: says so if its cells do not sum to 1, and is otherwise empty."""
    counted = total > 0 and abs(total - 1) > SUM_TOLERANCE
    return f"The cells sum to {number(total, '.10g')}, not 1, so they are read as counts. " if counted else ""
