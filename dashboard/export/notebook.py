"""A page's snippets, plots and tasks as a Jupyter notebook."""

import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from pprint import pformat
from typing import cast

import nbformat
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from dashboard.markup.snippet import OWN_DATA
from pages.course.chapter import Topic
from pages.kit.words.code import Task
from pages.kit.words.demo_words import Formula, Words
from pages.kit.words.files import text_of

_HOW = """This notebook goes with page {number} of PRML Explorer, and with chapter 1 of Bishop's *Pattern Recognition and
Machine Learning*. It needs only NumPy and Matplotlib.

Run the cells from the top, with Shift+Enter. Then change a number, and run that cell and its plot again. In each of the
{tasks} **tasks**, you complete a function. Running its cell tells you whether it is right.

If NumPy is new to you: `*` and `**` (a power) work on each entry of an array, `@` multiplies matrices, and `.T` transposes
one. In a table, `axis=0` works down each column, and `axis=1` along each row."""
_KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
_FOLDED = {"jupyter": {"source_hidden": True}, "cellView": "form"}
"""JupyterLab reads the first key, and Colab the second."""


@cache
def notebook(topic: Topic) -> str:
    """The text of the file. It is the same at every call, because the cells are numbered and not given random ids."""
    tasks = [task for demo in topic.demos for task in demo.words.code.tasks]
    cells = [
        _text(f"# {topic.title}", topic.about, _HOW.format(number=topic.number, tasks=len(tasks))),
        _code("import matplotlib.pyplot as plt\nimport numpy as np"),
        _code(_checker(tasks), metadata=_FOLDED),
        *(cell for demo in topic.demos for cell in _demo_cells(demo.words)),
    ]
    for number, cell in enumerate(cells):
        cell.id = f"prml-explorer-{number}"
    return str(nbformat.writes(new_notebook(cells=cells, metadata={"kernelspec": _KERNEL}))) + "\n"


def _checker(tasks: list[Task]) -> str:
    table = {
        task.function: {
            "checks": task.checks,
            "hint": task.hint,
            "slips": [(slip.gives, slip.says) for slip in task.slips],
        }
        for task in tasks
    }
    source = text_of(Path(__file__).with_name("task_check.py"))
    return f"{source}\n\nTASKS.update({pformat(table, width=110, sort_dicts=False)})"


def _demo_cells(words: Words) -> Iterator[NotebookNode]:
    code, formulas = words.code, [_formula(each) for each in words.formulas if not each.when]
    yield _text(f"## {words.name}: {words.title}", *formulas, code.text, OWN_DATA if code.stand_ins else "")
    yield _code(code.source)
    legend = "plt.legend()\n" if re.search(r"\blabel=", code.plot) else ""
    yield _code(f"{code.plot}\n{legend}plt.show()")
    for task in code.tasks:
        yield _text(f"### Task: {task.title}", task.text)
        yield _code(f"{task.head}\n    return ...  # Put your answer in place of the dots.\n\n\ncheck({task.function})")


def _formula(formula: Formula) -> str:
    number = f" (PRML {formula.equation})" if formula.equation else ""
    tex = formula.tex.replace(r"\allowbreak", "")  # Older versions of MathJax do not know it.
    return f"**{_plain(formula.name)}**{number}\n\n$$ {tex} $$\n\n{_plain(formula.symbols)}"


def _plain(text: str) -> str:
    """Plain text as Markdown. The star of w* would otherwise begin italics."""
    return re.sub(r"[*_`<~]", r"\\\g<0>", text)


def _text(*paragraphs: str) -> NotebookNode:
    return cast(NotebookNode, new_markdown_cell("\n\n".join(filter(None, paragraphs))))


def _code(source: str, **fields: object) -> NotebookNode:
    return cast(NotebookNode, new_code_cell(source, **fields))
