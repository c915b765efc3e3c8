"""Numbers and names as people read them, and the small parts that sentences are built from."""

import math
import re

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def number(value: float, spec: str = ".3g") -> str:
    """`format(value, spec)` with a real minus, ∞, powers of ten written out, and no negative zero."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    if spec.endswith("f") and abs(value) >= 1e7:
        spec = ".2e"
    mantissa, _, exponent = format(value, spec).partition("e")
    if not re.search("[1-9]", mantissa):
        return mantissa.lstrip("-")
    mantissa = mantissa.replace("-", "−")
    return f"{mantissa}×10{superscript(int(exponent))}" if exponent else mantissa


def superscript(power: int) -> str:
    return str(power).translate(_SUPERSCRIPT)


def subscript(index: int) -> str:
    return str(index).translate(_SUBSCRIPT)


def plural(count: int, noun: str, nouns: str = "") -> str:
    """“1 point”, “1,200 points”."""
    return f"{count:,} {noun if count == 1 else nouns or noun + 's'}"


def quoted(text: str) -> str:
    """A visitor's text, cut short enough for a notice."""
    return f"“{text[:24]}…”" if len(text) > 25 else f"“{text}”"
