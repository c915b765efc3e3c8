"""Each page's notebook is valid and runs, and its tasks tell a right answer from a wrong one."""

import io
from contextlib import redirect_stdout
from functools import cache

import matplotlib
import matplotlib.pyplot as plt
import nbformat
import pytest

from dashboard.export.notebook import notebook
from pages.course.chapter import TOPIC_BY_ID

matplotlib.use("Agg")
TASKS = {
    f"{demo.id}-{task.function}": (topic, task)
    for topic in TOPIC_BY_ID.values()
    for demo in topic.demos
    for task in demo.words.code.tasks
}
every_topic = pytest.mark.parametrize("topic", TOPIC_BY_ID.values(), ids=TOPIC_BY_ID)
every_task = pytest.mark.parametrize(("topic", "task"), TASKS.values(), ids=TASKS)


@cache
def code_cells(topic):
    return [cell.source for cell in nbformat.reads(notebook(topic), 4).cells if cell.cell_type == "code"]


def printed(*cells):
    names = {}
    with redirect_stdout(io.StringIO()) as output:
        for cell in cells:
            exec(cell, names)
    return output.getvalue()


def verdict(topic, task, answer):
    """What the task's cell prints, after the two opening cells, with `answer` in place of the empty function."""
    (cell,) = (cell for cell in code_cells(topic) if cell.startswith(task.head))
    return printed(*code_cells(topic)[:2], f"{answer}\n{cell.splitlines()[-1]}")


@every_topic
def test_an_untouched_notebook_is_valid_and_runs(topic, monkeypatch):
    nbformat.validate(nbformat.reads(notebook(topic), 4))
    plots = []

    def show():
        plots.extend(plt.gcf().axes[:1])
        plt.close()

    monkeypatch.setattr(plt, "show", show)
    output = printed(*code_cells(topic))
    tasks = [task for page, task in TASKS.values() if page is topic]
    assert len({task.function for task in tasks}) == len(tasks) >= 3
    assert output.count("Not done yet") == len(tasks)
    assert "✓" not in output
    assert not any(task.solution in cell for task in tasks for cell in code_cells(topic))
    assert len(plots) == len(topic.demos)
    assert all(plot.has_data() and plot.get_xlabel() and plot.get_ylabel() for plot in plots)


@every_task
def test_the_solution_passes(topic, task):
    assert verdict(topic, task, task.solution).startswith("✓ Right.")


@every_task
def test_a_likely_slip_is_named(topic, task):
    assert task.slips
    for slip in task.slips:
        said = verdict(topic, task, task.head + task.solution.removeprefix(task.head).replace(*slip.change))
        assert said.startswith("✗")
        assert slip.says in said


@every_task
def test_other_wrong_answers_get_the_hint(topic, task):
    copied = next(iter(task.checks.values()))
    for body in (f"return {copied}", "return 1 / 0", "return 'a text'", "return [[1], [2, 3]]", "return np.nan"):
        said = verdict(topic, task, f"{task.head}\n    {body}")
        assert said.startswith("✗")
        assert task.hint in said
    assert "Not done yet" in verdict(topic, task, f"{task.head}\n    pass")
