"""The counts of a class's votes, as CSV. The presenter's tab has them, and the server keeps nothing."""

import csv
import io
from collections.abc import Iterable, Mapping
from string import ascii_uppercase
from typing import Any

from dashboard.export.csv_export import as_text

HEADER = [
    "class",
    "time",
    "lesson",
    "step",
    "question",
    "round",
    "answer",
    "text",
    "right",
    "count",
    "total",
    "present",
]


def counts_csv(rounds: Iterable[Mapping[str, Any]]) -> str:
    """One row for each answer in each round, and one for each challenge."""
    out = io.StringIO()
    table = csv.writer(out)
    table.writerow(HEADER)
    for each in rounds:
        counts = list(map(int, each["counts"]))
        place = [each["code"] or "hands", each["time"], each["lesson"], each["step"], each["heading"], each["number"]]
        answers = [(ascii_uppercase[i], text, int(i == each["right"])) for i, text in enumerate(each["answers"])]
        for answer, count in zip(answers or [("goal", "Met the goal", 1)], counts, strict=True):
            table.writerow(
                as_text(str(cell)) for cell in [*place, *answer, count, sum(counts), each.get("present", "")]
            )
    return "\ufeff" + out.getvalue()  # The mark tells Excel that this is UTF-8.
