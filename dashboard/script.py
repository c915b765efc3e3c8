"""A demo's readouts as a stand-alone Python script, cut from the demo's own source."""

import ast
import importlib
import inspect
import pprint
import textwrap
from functools import cache

from core.columns import Column, Columns
from dashboard import addresses
from pages.kit import Demo
from pages.kit.demo import State


def script(demo: Demo, state: State, own: Columns = ()) -> str:
    """It needs only the installed package, and prints one `name = value` line a readout."""
    arguments = demo.arguments(state, own)
    imports, definitions = _gather(demo)
    if arguments.get("own"):
        imports = {*imports, "import numpy as np", "from prml_explorer.core.columns import Column"}
    given = "".join(f"    {name}={_literal(arguments[name])},\n" for name in inspect.signature(demo.numbers).parameters)
    shown = list(demo.scene(**arguments).readouts)
    blocks = [
        f'"""PRML Explorer: {demo.title}\n\nRecomputes the readouts of /{addresses.link(demo, state)}\n"""\n\n'
        + "\n".join(sorted(imports, key=lambda line: ("prml_explorer" in line, line.startswith("from"), line))),
        *definitions,
        f'found = {demo.numbers.__name__}(\n{given})\nfor name in {shown}:\n    print(name, "=", float(found[name]))\n',
    ]
    return "\n\n\n".join(blocks)


def _literal(value: object) -> str:
    if isinstance(value, tuple) and value and isinstance(value[0], Column):
        return "(\n" + "".join(map(_column, value)) + "    )"
    return pprint.pformat(value, compact=True, width=100).replace("\n", "\n        ")


def _column(column: Column) -> str:
    values = textwrap.fill(repr(column.values.tolist()), 120, subsequent_indent=" " * 12, break_on_hyphens=False)
    return f"        Column({column.name!r}, np.array({values}), {column.labels!r}, {column.dates}),\n"


@cache
def _gather(demo: Demo) -> tuple[set[str], list[str]]:
    """The import lines, and the definitions in `pages` that `numbers` rests on, each after those that it uses."""
    imports: set[str] = set()
    definitions: dict[ast.stmt, str] = {}
    started: set[ast.stmt] = set()

    def include(module: str, name: str) -> None:
        source, statements = _module(module)
        match statements.get(name):
            case ast.ImportFrom(module=str(origin)) if origin.startswith("pages"):
                include(origin, name)
            case ast.ImportFrom(module=str(origin), names=aliases):
                package = "prml_explorer." * (origin.partition(".")[0] == "core")
                imports.update(f"from {package}{origin} import {ast.unparse(a)}" for a in aliases if _bound(a) == name)
            case ast.Import() as statement:
                imports.add(ast.unparse(statement))
            case ast.stmt() as statement if statement not in started:
                started.add(statement)
                for used in _names_used(statement):
                    include(module, used)
                lines = source.splitlines()
                decorators = [
                    f"@{ast.unparse(d)}" for d in getattr(statement, "decorator_list", []) if ast.unparse(d) != "memo"
                ]
                definitions[statement] = "\n".join([*decorators, *lines[statement.lineno - 1 : statement.end_lineno]])

    include(demo.numbers.__module__, demo.numbers.__name__)
    return imports, list(definitions.values())


def _names_used(statement: ast.stmt) -> list[str]:
    nodes = list(ast.walk(statement))
    local = {node.arg for node in nodes if isinstance(node, ast.arg)}
    local |= {node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)}
    return [node.id for node in nodes if isinstance(node, ast.Name) and node.id not in local and node.id != "memo"]


def _bound(alias: ast.alias) -> str:
    return alias.asname or alias.name


@cache
def _module(name: str) -> tuple[str, dict[str, ast.stmt]]:
    """A module's source, and the top-level statement that binds each of its names."""
    source = inspect.getsource(importlib.import_module(name))
    statements: dict[str, ast.stmt] = {}
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Import | ast.ImportFrom):
            names = list(map(_bound, statement.names))
        elif isinstance(statement, ast.FunctionDef | ast.ClassDef):
            names = [statement.name]
        else:
            names = [n.id for n in ast.walk(statement) if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
        statements |= dict.fromkeys(names, statement)
    return source, statements
