"""Dates as people spell them: 2024-01-31, 31/01/2024, 1/31/24, 31 Jan 2024, Sep-22 and 113/01/31, with or without a time."""

import re

import pandas as pd

from .cells import matches

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_NAME = rf"(?P<name>(?i:{'|'.join(_MONTHS)}))(?i:uary|ruary|ch|il|e|y|ust|t|tember|ober|ember)?\.?"
_D, _M, _Y = "(?P<day>[0-9][0-9]?)", "(?P<month>[0-9][0-9]?)", "(?P<year>[0-9]{4}|[0-9][0-9])"
_FULL_YEAR, _MM, _DD = "(?P<year>[12][0-9]{3})", "(?P<month>0[1-9]|1[0-2])", "(?P<day>[0-3][0-9])"
_TIME = (
    r"(?:,?[T ](?P<before>[上下]午)? ?(?P<hour>[01]?[0-9]|2[0-3]):(?P<minute>[0-5][0-9])(?::(?P<second>[0-5][0-9](?:\.[0-9]+)?))?"
    "[ \u202f]?(?P<after>[AaPp][Mm]|[上下]午)? ?(?:Z|UTC|GMT)?(?:(?P<sign>[-+])(?P<hours>[01]?[0-9]):?(?P<minutes>[0-5][0-9])?)?)?"
)
_CERTAIN = [
    f"(?P<year>[0-9]{{4}})[-/.年]{_M}[-/.月]{_D}日?",
    f"{_FULL_YEAR}[-/]{_MM}",
    f"{_FULL_YEAR}年{_M}月",
    f"{_M}/{_FULL_YEAR}",
    f"{_D}[- ]{_NAME}[- ]{_Y}",
    f"{_NAME}(?: {_D},?)? {_FULL_YEAR}",
    f"{_NAME}-{_Y}",
]
ORDERS = {
    "DMY": [f"{_D}[-/.]{_M}[-/.]{_Y}"],
    "MDY": [f"{_M}[-/]{_D}[-/]{_Y}"],  # Nobody writes the month first with dots.
    "YMD": [f"{_Y}[-/.]{_M}[-/.]{_D}", f"(?P<year>(?:19|20)[0-9][0-9]){_MM}{_DD}"],
    "Minguo": [f"(?P<year>[01]?[0-9][0-9])[-/.年]{_M}[-/.月]{_D}日?", f"(?P<year>[01]?[0-9][0-9]){_MM}{_DD}"],
    "numbers": [],
}
"""The layouts that each date order adds. Taiwan's Minguo years count from 1912. With "numbers", 20240131 is a number."""
DATE = re.sub(r"\?P<\w+>", "?:", f"(?:{'|'.join([*_CERTAIN, *ORDERS['DMY'], ORDERS['Minguo'][0]])}){_TIME}")


def read_dates(cells: pd.Series, order: str) -> pd.Series:
    """The cells that are dates in this order, as datetimes. Times with a zone become UTC."""
    cells = pd.Series(cells, dtype="large_string[pyarrow]")  # With this dtype, `extract` is ten times as fast.
    found = [pd.Series(dtype="datetime64[us]")]
    for layout in [*ORDERS[order], *_CERTAIN]:
        if len(cells) and (fits := matches(cells, layout + _TIME)).any():
            found.append(_assembled(cells[fits].str.extract(f"^{layout}{_TIME}$"), minguo=layout in ORDERS["Minguo"]))
            cells = cells[~fits]
    return pd.Series(pd.concat(found)).dropna().sort_index()


def _assembled(parts: pd.DataFrame, *, minguo: bool) -> pd.Series:
    def number(name: str, default: str = "0") -> pd.Series:
        return parts.get(name, pd.Series("", parts.index)).replace("", default).astype("float64[pyarrow]").astype(float)

    year = number("year")
    # Years of two digits are read as spreadsheets read them, from 1930 to 2029.
    year = year + 1911 if minguo else year.mask(parts["year"].str.len() == 2, 1930 + (year - 30) % 100)
    month = parts["name"].str.lower().map(_MONTHS.index) + 1 if "name" in parts else number("month")
    days = pd.to_datetime(pd.DataFrame({"year": year, "month": month, "day": number("day", "1")}), errors="coerce")
    half = parts["before"] + parts["after"]
    hour = number("hour").mask(matches(half, ".+"), number("hour") % 12 + 12 * matches(half, "[Pp下]."))
    zone = (60 * number("hours") + number("minutes")) * (1 - 2 * matches(parts["sign"], "-"))
    seconds = 60 * (60 * hour + number("minute") - zone) + number("second")
    return days.dt.as_unit("us") + (1e6 * seconds).round().astype("int64").astype("timedelta64[us]")
