"""Answers in closed form, such as ln 3 − (2/3) ln 2. They are parsed, and never run as code."""

import ast
import math
import operator
import re
from collections.abc import Callable

from core.refusal import Refusal, quoted
from pages.kit.typed import half_width, readings

LONGEST = 80

_SPELLINGS = str.maketrans(
    {"−": "-", "×": "*", "·": "*", "÷": "/", "^": "**", "²": "**2 ", "³": "**3 ", "₂": "2 ", "√": "sqrt", "π": "pi"}
)
_UNIT = re.compile(r"(?<=[\d)])\s*(bit|nat)s?\s*$", re.IGNORECASE)
_EQUALS_SIGN = re.compile(r"^\s*[=≈~]")
_DECIMAL_COMMA = re.compile(r"(?<=\d),(?=\d\d?(?!\d))|(?<=\b0),(?=\d)")
_NUMBER = r"(?:\d+\.?\d*|\.\d+)(?:e[+-]?\d+)?"
# A function may leave out its brackets only where it is plain what it applies to: ln 2 + 1, but not ln 2/3.
_BARE_ARGUMENT = re.compile(rf"(ln|sqrt|log2(?= )) ?({_NUMBER}|pi)(?= ?(?:[-+)]|\*(?!\*)|$))")
_UNWRITTEN_PRODUCT = re.compile(r"(?:(?<=[\d)])(?<!log2)|(?<=pi)) ?(?=[(a-df-z]|e(?![+-]?\d))")
_DOUBTFUL_DIVISOR = re.compile(rf"/ ?{_NUMBER}(?:pi|sqrt|e(?![\dx+-]))")
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "ln": math.log,
    "log2": math.log2,
    "sqrt": math.sqrt,
    "exp": math.exp,
}
_CONSTANTS = {"pi": math.pi, "e": math.e}
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: math.pow,
    ast.USub: operator.neg,
}


def answer_readings(text: str) -> list[float]:
    """What a typed answer can mean: a number in any of its spellings, or else the value of an expression.

    An equals sign before it is left out, and so is the unit after it.
    """
    text = _UNIT.sub("", _EQUALS_SIGN.sub("", half_width(text)))
    try:
        return readings(text)
    except Refusal:
        plain = " ".join(text.lower().translate(_SPELLINGS).split())
        if (
            len(plain) > LONGEST
            or not re.search(r"\d|\bpi\b", plain)
            or not re.search(r"[-+*/(]|ln|log|sqrt|pi", plain)
        ):
            raise
    if re.search(r"log(?!2[ (])", plain):
        raise Refusal(f"{quoted(text.strip())} does not say which logarithm it means: write ln(…) or log2(…)")
    python = _UNWRITTEN_PRODUCT.sub("*", _BARE_ARGUMENT.sub(r"\1(\2)", _DECIMAL_COMMA.sub(".", plain)))
    try:
        is_clear = re.fullmatch(r"[a-z0-9.+*/() -]+", python) and not _DOUBTFUL_DIVISOR.search(plain)
        value = _value(ast.parse(python, mode="eval").body) if is_clear else math.nan
    except (SyntaxError, LookupError, ValueError, ArithmeticError):
        value = math.nan
    if not math.isfinite(value):
        raise Refusal(
            f"{quoted(text.strip())} cannot be worked out: write it with all its brackets, as in ln(2)/(3*pi)"
        )
    return [value]


def answer_unit(text: str) -> str:
    """Either "bits" or "nats", if a typed answer ends in one of them."""
    return f"{found[1].lower()}s" if (found := _UNIT.search(half_width(text))) else ""


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as number):
            return float(number)
        case ast.Name(id=name):
            return _CONSTANTS[name]
        case ast.UnaryOp(op=sign, operand=operand):
            return _OPERATORS[type(sign)](_value(operand))
        case ast.BinOp(left=left, op=sign, right=right):
            return _OPERATORS[type(sign)](_value(left), _value(right))
        case ast.Call(func=ast.Name(id=name), args=[argument], keywords=[]):
            return _FUNCTIONS[name](_value(argument))
    raise ValueError(type(node).__name__)
