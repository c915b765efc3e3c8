"""The values and claims of “Best function”, checked by integrating over both x and t on a grid."""

from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from pages.course.chapter import DEMOS
from tests.claims import Claims
from tests.support import readouts, right_answer

DEMO = DEMOS["best-function"]
claims = Claims(DEMO.id)
X, T = (np.arange(4000) + 0.5) / 4000, np.linspace(-3, 3, 61)[:, None]
CHANCES = [
    0.1 * (0.7 * stats.norm.pdf(T, X, 0.2) + 0.3 * stats.norm.pdf(T, -X, 0.2)),
    0.1 * stats.norm.pdf(T, 0.5 - X, 0.2),
]
"""For each target, the probability of each t at each x."""


def on_the_grid(case):
    """The loss, the least loss, and the derivative at every x for each target."""
    loss, least, derivatives = 0, 0, []
    for chances, knots in zip(CHANCES[: 1 + case.two], (case.knots, case.second_knots), strict=False):
        mean, start = (chances * T).sum(axis=0), np.interp(X, *np.transpose(sorted(knots, key=lambda row: row[0])))
        y = start + case.blend * (mean - start)
        loss += (chances * (y - T) ** 2).sum(axis=0).mean()
        least += (chances * (mean - T) ** 2).sum(axis=0).mean()
        derivatives.append(2 * (chances * (y - T)).sum(axis=0))
    return loss, least, np.array(derivatives)


@claims.says(r"Your expected loss is #\. Of this, # is noise, and # can be removed by moving to the mean at every x\.")
def _(case, loss, noise, excess):
    expected, least, _ = on_the_grid(case)
    assert [float(loss), float(noise), float(excess)] == pytest.approx([expected, least, expected - least], abs=7e-4)
    assert excess > 0


@claims.says(
    r"(Your function is the mean of t|Each function is the mean of its own target), "
    r"so the derivative is 0 at every x\. The remaining loss of # is noise\."
)
def _(case, which, noise):
    loss, least, derivatives = on_the_grid(case)
    assert which.startswith("Each") == case.two
    assert np.abs(derivatives).max() < 1e-9
    assert noise == loss == pytest.approx(least)


def test_claims():
    claims.check({"two": True, "blend": 1}, {"blend": 0.98}, count=25)


def test_known_values():
    assert readouts(DEMO.id) == pytest.approx({"loss": 0.44, "least": 0.32, "excess": 0.12, "derivative": 0.9})
    for best in (readouts(DEMO.id, blend=1), readouts(DEMO.id, **DEMO.preset("The best function"))):
        assert best == pytest.approx({"loss": 0.32, "least": 0.32, "excess": 0, "derivative": 0})
    assert readouts(DEMO.id, **DEMO.preset("Too far"))["derivative"] == pytest.approx(-0.45)
    assert right_answer(DEMO.id) == "No"


def test_exercise_1_25_adds_the_second_targets_loss():
    found = readouts(DEMO.id, **DEMO.preset("Exercise 1.25"))
    assert (found["loss"], found["least"]) == pytest.approx((0.44 + 1 / 12 + 0.04, 0.36))


def test_the_drawn_derivative_of_a_zigzag():
    values = {**DEMO.preset("A zigzag"), "blend": 0.3}
    x, drawn = next(mark.exported for mark in DEMO.at(**values).panels[1].marks if mark.name == "Derivative")
    expected = on_the_grid(SimpleNamespace(**DEMO.arguments(DEMO.state(values))))[2][0]
    assert np.interp(X, x, drawn) == pytest.approx(expected, abs=1e-9)
