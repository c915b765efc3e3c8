"""Guides and lessons name layers, readouts and controls, so a name that docs/names.md lists must keep working."""

import re

from bench.names import FILE, listed
from pages.course.chapter import DEMOS


def test_every_listed_name_exists():
    rows = [line.split(" | ") for line in FILE.read_text("utf-8").splitlines() if line.startswith("| `")]
    assert rows
    for (demo,), *groups in ([re.findall(r"`([^`]+)`", cell) for cell in row] for row in rows):
        for group, present in zip(groups, listed(DEMOS[demo]), strict=True):
            assert set(group) <= set(present), demo
