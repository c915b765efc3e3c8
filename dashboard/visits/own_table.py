"""A visitor's table, with the columns that they chose for each kind of demo. Importing this loads pandas."""

import secrets
from dataclasses import dataclass, field, replace

import numpy as np
import pandas as pd

from core.refusal import Refusal
from core.tables import choosing
from dashboard.frames import budget, queues
from dashboard.visits import linked_table
from pages.course.packing import pack, unpack
from pages.kit.controls import Need
from pages.kit.text import plural

LINK_ROWS, LINK_LETTERS, LINK_BYTES = 200, 7000, 100_000


def hold_frame(frame: pd.DataFrame, *, new: bool = True) -> None:
    """Count a frame against the budget for as long as it exists. Raises Full if it does not fit."""
    budget.hold(frame, int(frame.memory_usage(deep=True).sum()), new=new)


@dataclass(eq=False)
class OwnTable:
    frame: pd.DataFrame
    name: str
    picks: dict[Need, list[str]] = field(default_factory=dict)
    code: str = ""
    """The packed rows, if they came in a link. The address then keeps them."""
    credit: str = ""
    how_read: list[str] = field(default_factory=list)
    """The choices that were made in reading its file, in words. The file itself is not kept."""
    id: str = field(default_factory=lambda: secrets.token_hex(16))
    _chosen: dict[Need, choosing.Chosen] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        hold_frame(self.frame, new=False)

    @classmethod
    def from_link(cls, code: str, need: Need) -> "OwnTable":
        frame = linked_table.from_csv(unpack(code, LINK_BYTES))
        if len(frame) > LINK_ROWS:
            raise Refusal(f"a link holds at most {LINK_ROWS} rows")
        # The link was made with just the columns that its demo takes. It may since have reached another kind of demo.
        table = cls(frame, "the link's table", {need: list(frame.columns)}, code)
        return table if table.suits(need) else cls(frame, table.name, code=code)

    def names(self, need: Need) -> list[str]:
        """The picked columns, or sensible ones. Failing both, those whose refusal names the cause."""
        if need not in self.picks:
            self.picks[need] = queues.TABLES.run(lambda: choosing.suggest(self.frame, need))
        return self.picks[need]

    def chosen(self, need: Need) -> choosing.Chosen:
        """Raises Refusal, with what to do, if the table cannot serve this kind of demo."""
        if need not in self._chosen:
            names = self.names(need)
            self._chosen[need] = queues.TABLES.run(lambda: self._choose(names, need))
        return self._chosen[need]

    def _choose(self, names: list[str], need: Need) -> choosing.Chosen:
        """A column whose values are those of the table shares its memory. Any other counts against the budget."""
        chosen = choosing.choose(self.frame, names, need)
        columns, size = [], 40 * len(chosen.left_out)  # A tuple takes 40 bytes for each integer.
        for name, column in zip(names, chosen.columns, strict=True):
            cells = self.frame[name]
            shared = cells.dtype == np.float64 and np.array_equal(cells, column.values)
            columns.append(replace(column, values=cells.to_numpy()) if shared else column)
            size += 0 if shared else column.values.nbytes + 60 * len(column.labels)
        chosen = replace(chosen, columns=tuple(columns))
        budget.hold(chosen, size, new=False)
        return chosen

    def suits(self, need: Need) -> bool:
        try:
            self.chosen(need)
        except Refusal:
            return False
        return True

    def summary(self, need: Need) -> str:
        chosen = self.chosen(need)
        used = f"Using {plural(len(chosen.columns[0].values), 'row')} of {self.name}. {self.credit}".rstrip()
        if not (count := len(chosen.left_out)):
            return used
        which = ", ".join(map(str, chosen.left_out[:8])) + (", …" if count > 8 else "")
        left_out = f"{plural(count, 'row was', 'rows were')} left out for a missing value"
        return f"{used} {left_out}: data {'rows' if count > 1 else 'row'} {which}."

    def packed(self, need: Need) -> str:
        """The chosen columns for a link, or nothing if they are too large for one."""
        if len(self.frame) > LINK_ROWS:
            return ""
        text = linked_table.to_csv(self.frame, self.names(need))
        code = pack(text)
        return code if len(code) <= LINK_LETTERS and len(text.encode()) <= LINK_BYTES else ""
