"""Numbers as people read and type them."""

import math
import re
from fractions import Fraction

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
_SUBSCRIPT = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_DECIMAL = r"[+-]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:e[+-]?\d{1,3})?"
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?")
_TYPED = re.compile(rf"({_DECIMAL})(?: ?/ ?({_DECIMAL}))? ?(%?)", re.ASCII)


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


def readings(text: str) -> list[float]:
    """What a typed number can mean. 0.25, 0,25, 1/4, 25% and 2.5e-1 are the same, but 1,250 is two things."""
    text = text.strip()
    plain = text.lower().replace("−", "-")
    spellings = [plain.replace(",", ".")] + [plain.replace(",", "")] * bool(_THOUSANDS.fullmatch(plain))
    found = [value for value in map(_value, spellings) if value is not None]
    if not found:
        raise ValueError(f"{quoted(text)} is not a number")
    return found


def _value(text: str) -> float | None:
    match = _TYPED.fullmatch(text)
    if not match:
        return None
    top, bottom, percent = match.groups()
    try:
        return (
            float(Fraction(top) / Fraction(bottom or 1) / (100 if percent else 1)) if bottom or percent else float(top)
        )
    except (ZeroDivisionError, OverflowError):
        return None


def write_number(value: float) -> str:
    """The shortest text that reads back as exactly this value."""
    return repr(float(value) + 0.0).removesuffix(".0")
