"""Numbers as people type them, and as links spell them."""

import re
from fractions import Fraction

from core.refusal import Refusal, quoted

_DECIMAL = r"[+-]?(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:e[+-]?\d{1,3})?"
_TYPED = re.compile(rf"({_DECIMAL})(?: ?/ ?({_DECIMAL}))? ?(%?)", re.ASCII)
_COMMA_GROUPS = re.compile(r"(?<![\d.,e])[1-9]\d{0,2}(?:,\d{3})+(?!\d)")
_SPACE_GROUPS = re.compile(r"(?<![\d.,e])[1-9]\d{0,2}(?: \d{3})+(?!\d)")
_SUPERSCRIPT = re.compile("[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+")
_FROM_SUPERSCRIPT = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789")
_FROM_FULL_WIDTH = {code + 0xFEE0: code for code in range(ord("!"), ord("~") + 1)} | {ord("。"): ord(".")}
_POWER_OF_TEN = re.compile(
    r"(?:(?<=[\d.,]) ?(?P<times>[×x*·⋅]) ?|(?<![\d.,]))10 ?(?:\^|\*\*) ?(?P<power>[+-]?\d+|\([+-]?\d+\))"
)


def readings(text: str) -> list[float]:
    """What a typed number can mean. 0.25, 0,25, 1/4, 25% and 2.5×10⁻¹ are the same, but 1,250 is two things."""
    plain = _plain(text)
    spellings = dict.fromkeys([plain.replace(",", "."), _COMMA_GROUPS.sub(lambda m: m[0].replace(",", ""), plain)])
    found = [value for value in map(_value, spellings) if value is not None]
    if not found:
        raise Refusal(f"{quoted(text.strip())} is not a number")
    return found


def half_width(text: str) -> str:
    """A Chinese keyboard can type ２, （ and 。 in place of 2, ( and the decimal point."""
    return text.translate(_FROM_FULL_WIDTH)


def _plain(text: str) -> str:
    """With a keyboard's minus, no spaces between thousands, and 1.6×10⁴ or 1.6*10^4 as 1.6e4."""
    text = re.sub("^([+-]) ", r"\1", " ".join(half_width(text).lower().replace("−", "-").split()))
    text = _SPACE_GROUPS.sub(lambda groups: groups[0].replace(" ", ""), text)
    text = _SUPERSCRIPT.sub(lambda power: f"^{power[0].translate(_FROM_SUPERSCRIPT)}", text)
    return _POWER_OF_TEN.sub(lambda ten: ("e" if ten["times"] else "1e") + ten["power"].strip("()"), text)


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
