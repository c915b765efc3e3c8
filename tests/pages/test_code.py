"""Each demo's NumPy snippet stands alone, and computes the numbers that the demo shows."""

import ast

import pytest

from pages.course.chapter import DEMOS
from tests.support import readouts

WITH_CODE = {name: demo for name, demo in DEMOS.items() if demo.words.code}
every_demo = pytest.mark.parametrize("demo", WITH_CODE.values(), ids=WITH_CODE)


def run(source):
    names = {}
    exec(source, names)
    return names


@every_demo
def test_the_snippet_computes_the_readouts(demo, capsys):
    code = demo.words.code
    names, shown = run(code.source), readouts(demo.id, **code.values)
    assert code.readouts
    for readout, variable in code.readouts.items():
        assert names[variable] == pytest.approx(shown[readout], rel=1e-5, abs=code.within or 1e-12), variable
    assert capsys.readouterr().out


@every_demo
def test_the_snippet_is_short_and_needs_only_numpy(demo):
    source = demo.words.code.source
    assert 10 <= len(source.splitlines()) <= 25
    assert [line for line in source.splitlines() if len(line) > 52] == []
    nodes = list(ast.walk(ast.parse(source)))
    imported = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    imported |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert imported <= {"numpy", "math", "collections"}
