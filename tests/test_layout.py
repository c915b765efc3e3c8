"""The rules of docs/design.md on which folder may import which."""

import ast
import re
from collections import defaultdict
from functools import cache
from graphlib import TopologicalSorter

import pytest

from bench.harness import ROOT
from pages.course.chapter import ORDER

TOPIC_PACKAGES = {f"pages.{topic.replace('-', '_')}" for topic in ORDER}


@cache
def imports():
    """Every module of ours with all that it imports, even inside a function or only for the type checker."""
    paths = [path for top in ("core", "pages", "dashboard") for path in (ROOT / top).rglob("*.py")]
    modules = {".".join(path.relative_to(ROOT).with_suffix("").parts): path for path in paths}
    found = {}
    for module, path in modules.items():
        names = found[module.removesuffix(".__init__")] = set()
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import):
                names.update(alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                assert bool(node.level) == (module.startswith("core.") and not is_library(node)), (
                    f"{module}: imports are relative within core, so that it also imports as prml_explorer.core"
                )
                origin = ".".join(
                    filter(None, [*(module.split(".")[: -node.level] if node.level else []), node.module])
                )
                for inner in (f"{origin}.{alias.name}" for alias in node.names):
                    names.add(inner if {inner, f"{inner}.__init__"} & modules.keys() else origin)
    return found


def is_library(node):
    return not node.level and node.module.partition(".")[0] not in ("core", "pages", "dashboard")


def inside(module, packages):
    return any(f"{module}.".startswith(f"{package}.") for package in packages)


@pytest.mark.parametrize(
    ("package", "banned"),
    [
        ("core", {"pages", "dashboard", "streamlit", "plotly"}),
        ("pages", {"dashboard", "streamlit", "plotly"}),
        ("pages.kit", {"pages.course", *TOPIC_PACKAGES}),
        *((topic, {"pages.course"}) for topic in sorted(TOPIC_PACKAGES)),
        ("dashboard", {"bench", "tests", *TOPIC_PACKAGES}),
        *((f"dashboard.{name}", {"streamlit", "dashboard.views"}) for name in ("frames", "visits", "markup", "export")),
    ],
)
def test_imports_only_go_down(package, banned):
    modules = {module: names for module, names in imports().items() if inside(module, [package])}
    assert modules
    assert [(module, name) for module, names in modules.items() for name in names if inside(name, banned)] == []


@pytest.mark.parametrize("depth", [2, None], ids=["folders", "modules"])
def test_there_is_no_import_cycle(depth):
    graph = defaultdict(set)
    for module, names in imports().items():
        importer, *imported = (".".join(name.split(".")[:depth]) for name in (module, *names))
        graph[importer] |= set(imported) - {importer}
    TopologicalSorter(graph).prepare()  # It raises CycleError, which lists the cycle.


def test_the_projects_own_files_are_read_as_they_were_at_the_start():
    """`text_of` gives what the server read when it started. Reading the disk later could mix two versions."""
    paths = [path for top in ("core", "pages", "dashboard") for path in (ROOT / top).rglob("*.py")]
    readers = {path.name for path in paths if re.search(r"\.read_text\(.utf", path.read_text("utf-8"))}
    assert readers == {"files.py", "release.py"}
