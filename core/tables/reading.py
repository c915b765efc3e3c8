"""How a file is read, and what was found in it."""

from dataclasses import dataclass, field

import pandas as pd


@dataclass(frozen=True)
class Question:
    """Cells of a column, or a whole line, that can be read in two ways. The option named by `keyword` settles it."""

    keyword: str
    column: str
    cells: str
    readings: dict[str, str]
    """For each value of the option, how those cells then read."""
    usual: str | None = None
    """What `read_table` assumes, with a warning."""


@dataclass
class Reading:
    """The fields up to `missing` are the keywords of `read_table`. Any that is None is filled in from the file."""

    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None
    header_row: int | None = None
    decimal: str | None = None
    date_order: str | None = None
    missing: tuple[str, ...] = ()
    frame: pd.DataFrame = field(default_factory=pd.DataFrame)
    """If it is very large, its columns are compact. Pass each through `cells.expanded` before using its values."""
    sheets: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    """This includes answered questions. A column of doubtful numbers or dates stays text until its answer is given."""
    suspects: dict[str, list[str]] = field(default_factory=dict)
    """For each column that has any, the cells that probably stand for a missing value."""
    notes: list[str] = field(default_factory=list)
    progress: float = 0
    """From 0 to 1, for another thread to show. Splitting the rows is the first half, and converting them the second."""
