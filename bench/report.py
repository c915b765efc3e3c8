"""Printing the results as Markdown tables."""

from collections.abc import Iterable, Sequence

import numpy as np


def table(title: str, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n### {title}\n\n| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)


def p95(seconds: Sequence[float]) -> str:
    return f"{np.percentile(seconds, 95):.2f} s" if seconds else "none answered"
