"""One rule for four tasks of AI: choose the output that is most probable, given the input."""

import math
from collections.abc import Sequence
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.probability.bayes_rule import evidence, posterior
from core.probability.discrete import pinned
from pages.kit import Axis, Choice, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.marks import Mark, boxes, label, spoilers
from pages.kit.rows import Bars, Row
from pages.kit.text import number, percent


class Task(Record):
    name: str
    candidates: tuple[str, str, str]
    prior: str
    likelihood: str
    posterior: str


TASKS = {
    "speech": Task(
        "Speech recognition",
        ("ice cream", "I scream", "eyes cream"),
        "how often people say it",
        "match to the sound",
        "what was said?",
    ),
    "completion": Task(
        "Input completion",
        ("the", "toast", "jam"),
        "how common the word is",
        "match to “peanut butter and”",
        "which word comes next?",
    ),
    "translation": Task(
        "Machine translation",
        ("lawyer", "avocado", "advocate"),
        "how common it is in English",
        "match to the French “avocat”",
        "which translation?",
    ),
    "retrieval": Task(
        "Information retrieval",
        ("Car reviews", "Big cats", "Rainforests"),
        "how popular the page is",
        "match to the query “jaguar diet”",
        "which page is wanted?",
    ),
}
TASK_NAMES = {name: task.name for name, task in TASKS.items()}
LIKELIHOODS = {
    "speech": (0.2, 0.3, 0.5),
    "completion": (0.02, 0.2, 0.9),
    "translation": (0.6, 0.9, 0.3),
    "retrieval": (0.05, 0.7, 0.2),
}
OTHER_PRIORS = (0.15, 0.05)
ROWS = np.array([2.0, 1.0, 0.0])
LENGTH = Axis("", 0, 1.25, ticks={}, to_real=np.asarray)


class Settings(Record):
    prior: Annotated[float, Slider("Top bar's prior", 0, 1, 0.8, step=0.02)]
    task: Annotated[str, Choice("Task", TASK_NAMES, clears=("likelihoods",), is_data=True)]
    likelihoods: Annotated[Row, Bars("Likelihoods", least=3, most=3, probabilities=False)]


class Result(Record):
    """Each array has one number for each candidate. The posteriors are NaN if the input can never occur."""

    priors: Array
    likelihoods: Array
    posteriors: Array
    evidence: float


def priors(prior: float) -> Array:
    return pinned([0, *OTHER_PRIORS], 0, prior)


def compute(settings: Settings) -> Result:
    before, fits = priors(settings.prior), np.array(settings.likelihoods or LIKELIHOODS[settings.task])
    total = evidence(before, fits)
    return Result(before, fits, posterior(before, fits) if total else np.full(3, np.nan), total)


def leaders(values: Array) -> list[int]:
    """The arg max, with any ties."""
    return [i for i, value in enumerate(values) if value > 0 and math.isclose(value, max(values))]


def bar_marks(values: Array, role: Role, name: str) -> list[Mark]:
    def bars(which: list[int], name: str, opacity: float) -> Mark:
        ends, rows = values[which], ROWS[which]
        return boxes(0, ends, rows - 0.36, rows + 0.36, role, name, opacity=opacity).stands_for(ends, rows)

    return [
        bars([0, 1, 2], name, 0.25),
        bars(leaders(values), f"The greatest {name.lower()}", 0.8),
        *(label(v, row, f"\u2003\u00a0{number(v)}", role, "middle right") for v, row in zip(values, ROWS, strict=True)),
    ]


def draw(settings: Settings, result: Result) -> Scene:
    words, before, fits = TASKS[settings.task], result.priors, result.likelihoods
    after = np.nan_to_num(result.posteriors)
    best = int(after.argmax())
    rows = Axis("", -0.5, 2.5, ticks=dict(zip(ROWS.tolist(), words.candidates, strict=True)), categories=True)
    handles = [
        Handle(f"Likelihood of {name}", fits[i], ROWS[i], moves_x=("likelihoods", 0, i))
        for i, name in enumerate(words.candidates)
    ]
    handle = Handle("The first prior", settings.prior, ROWS[0], moves_x="prior")
    prior_bars, fit_bars = bar_marks(before, Role.GUIDE, "Prior"), bar_marks(fits, Role.DATA, "Likelihood")
    answer = spoilers(*bar_marks(after, Role.MODEL, "Posterior"))
    return Scene(
        panels=[
            Panel(f"Prior: {words.prior}", LENGTH, rows, prior_bars, handles=[handle], layer="prior"),
            Panel(f"Likelihood: {words.likelihood}", LENGTH, rows, fit_bars, handles=handles, layer="likelihood"),
            Panel(f"Posterior: {words.posterior}", LENGTH, rows, answer, layer="posterior"),
        ],
        stacked=True,
        readouts={
            **{
                name: Readout(f"P({text} | input)", p, ".3g", role=Role.MODEL, otherwise="undefined")
                for name, text, p in zip(("first", "second", "third"), words.candidates, result.posteriors, strict=True)
            },
            "evidence": Readout("P(input)", result.evidence, ".3g"),
        },
        takeaway=takeaway(words.candidates, before, fits, after),
        slots={
            "winner": " or ".join(f"“{words.candidates[i]}”" for i in leaders(after)) or "undefined",
            "fit": number(fits[best]),
            "before": number(before[best]),
            "after": number(after[best]) if after.any() else "undefined",
            **{
                f"product{i}": f"{number(p)} × {number(fit)} = {number(p * fit)}"
                for i, (p, fit) in enumerate(zip(before, fits, strict=True), 1)
            },
        },
        supplied={"likelihoods": fits},
    )


def takeaway(candidates: Sequence[str], before: Array, fits: Array, after: Array) -> str:
    top = leaders(after)
    if not top:
        return (
            "Every candidate has a prior or a likelihood of 0. This input could never occur, so there is no posterior."
        )
    if len(top) > 1:
        tied = " and ".join(f"“{candidates[i]}”" for i in top)
        return f"There is a tie, because {tied} have the same prior × likelihood."
    (best,) = top
    chance = percent(after[best]) if np.count_nonzero(after) > 1 else "100%"
    wins = f"The machine picks “{candidates[best]}”, whose posterior is {chance}."
    closest, commonest = (f"“{candidates[leaders(values)[0]]}”" for values in (fits, before))
    match best in leaders(before), best in leaders(fits):
        case True, True:
            return f"{wins} No other candidate has a higher prior or a higher likelihood."
        case True, False:
            return f"{wins} The candidate {closest} has a higher likelihood, but its prior is too low."
        case False, True:
            return f"{wins} The candidate {commonest} has a higher prior, but its likelihood is too low."
    return f"{wins} It has neither the highest prior nor the highest likelihood, but it has the highest product."


PRESETS: Presets = {
    "At the beach": {"task": "speech", "prior": 0.8},
    "In a horror film": {"task": "speech", "prior": 0.1},
    "Autocomplete": {"task": "completion"},
    "Web search": {"task": "retrieval"},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
