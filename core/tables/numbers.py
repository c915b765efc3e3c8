"""Numbers such as 1,234.5, 1.234,5, (12), €5, 12 kg and 40%. The patterns work in both Python's `re` and Arrow."""

import numpy as np
import pandas as pd

from .cells import matches

_GAP = "[ '’\u00a0\u2009\u202f]"
_CURRENCY = "(?:[$€£¥₹₩₽]|(?:R|NT|US|HK)\\$|USD|EUR|GBP|CHF|TWD|NTD|元|円)"
UNIT = (
    f"(?:{_CURRENCY}|%|‰|°[CF]?|[kcmµμn]?m[²³23]?|[kmµμ]?g|[mM]?[lL]|[mµμn]?s|min|h|[kM]?(?:W|Wh|Hz|Pa|J|B|V)|hPa"
    "|km/h|m/s|mph|lbs?|oz|ft|in|mi|ppm|kcal|days|years)"
)
PLAIN = r"[-+]?(?:(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:[eE][-+]?[0-9]+)?|(?i:inf|infinity))"
_DIGITS = {
    point: (
        rf"(?:(?:[1-9][0-9]{{0,2}}(?:(?:[{group}]|{_GAP})[0-9]{{3}})+|[1-9][0-9]?(?:[{group}][0-9][0-9])+[{group}][0-9]{{3}})(?:[{point}][0-9]+)?"
        rf"|(?:[0-9]+(?:[{point}][0-9]+)?|[{point}][0-9]+{bare})(?:[eE][-+]?[0-9]+)?|(?i:inf|infinity)|∞)"
    )
    for point, group, bare in ((".", ",", r"|[0-9]+\."), (",", ".", ""))
}
_BEFORE, _AFTER = rf"(?:{_CURRENCY}{_GAP}?)?", rf"(?:{_GAP}?{UNIT})?"
_SPELLING = {
    point: rf"(?:[-+]?{_BEFORE}{digits}{_AFTER}|{_BEFORE}(?:-{digits}|{digits}-){_AFTER}|{_BEFORE}\({_BEFORE}{digits}{_AFTER}\))"
    for point, digits in _DIGITS.items()
}
NUMBER = f"(?:{_SPELLING['.']}|{_SPELLING[',']})"
_SIGNS = f"[-+()]|{_GAP}"
TO_ASCII = str.maketrans("０１２３４５６７８９．，－＋％−–", "0123456789.,-+%--")


def in_ascii(cells: pd.Series) -> pd.Series:
    """Replace full-width and typographic digits and signs with plain ones."""
    if cells.str.contains(f"[{''.join(map(chr, TO_ASCII))}]").any():
        for typographic, plain in TO_ASCII.items():
            cells = cells.str.replace(chr(typographic), chr(plain))
    return cells


def read_numbers(cells: pd.Series, mark: str) -> pd.Series:
    """Convert the cells that are numbers with this decimal mark. Cells in a less common unit are left out."""
    if mark == "." and matches(cells, PLAIN).all():
        return cells.astype("float64[pyarrow]").astype(float)  # Arrow rounds correctly. `pandas.to_numeric` does not.
    cells = cells[matches(cells, _SPELLING[mark])]
    units = cells.str.replace(rf"^(.*?){_DIGITS[mark]}", r"\1", regex=True).str.replace(_SIGNS, "", regex=True)
    # A bare 5 among kilograms is 5 kg, but among percentages it could be 5% or 500%.
    unit = next(iter((units if (units == "%").any() else units[units != ""]).mode()), "")
    cells = cells[units.isin([unit, unit if unit == "%" else ""])]
    bare = cells.str.replace(rf"^.*?({_DIGITS[mark]})(?:{_GAP}?{UNIT}|[-)])*$", r"\1", regex=True)
    bare = bare.str.replace(f"[{'.,'.replace(mark, '')}]|{_GAP}", "", regex=True).str.replace(",", ".")
    values = read_numbers(bare.str.replace("∞", "inf"), ".")  # These are plain numbers now.
    return values.mask(cells.str.contains(r"(?:^|[^eE])-|\("), -values) / (100 if unit == "%" else 1)


def whole_if_possible(column: pd.Series) -> pd.Series:
    """Years and counts as integers, however they were written."""
    is_whole = column.dtype == float and ((column.abs() < 2**53) & (column == column.round())).all()
    return column.astype(np.int64) if is_whole else column
