"""The loaded die: known values, and each sentence of its takeaway, by SciPy."""

import numpy as np
import pytest
from scipy import stats

from pages.course.chapter import DEMOS
from tests.claims import Claims
from tests.support import readouts, right_answer

DEMO, claims = DEMOS["expectation"], Claims("expectation")


def test_a_fair_die():
    shown = readouts("expectation", **DEMO.preset("A fair die"))
    assert (shown["mean"], shown["variance"], shown["f_of_mean"]) == pytest.approx((3.5, 35 / 12, 12.25))
    assert shown["expected_f"] == pytest.approx(15.167, abs=5e-4)
    assert right_answer("expectation") == "No, it is larger"


@pytest.mark.parametrize("function", DEMO.controls["function"].options)
def test_the_variance_of_a_function_as_in_exercise_1_5(function):
    shown = readouts("expectation", function=function, tilt=0.6)
    assert shown["variance_f"] == pytest.approx(shown["expected_f_squared"] - shown["expected_f"] ** 2)


@pytest.mark.parametrize(
    ("preset", "expected"),
    [
        ("Variance as an average", {"expected_f": 35 / 12}),
        ("Only 1 and 6", {"mean": 3.5, "variance": 6.25}),
        ("Always 4", {"mean": 4, "variance": 0}),
    ],
)
def test_presets(preset, expected):
    shown = readouts("expectation", **DEMO.preset(preset))
    assert {name: shown[name] for name in expected} == pytest.approx(expected)


def die(case):
    faces = np.arange(1, 7)
    heights = np.array(case.heights or 1 + case.tilt * (faces - 3.5) / 2.5)
    heights = heights if heights.any() else np.ones(6)
    return stats.rv_discrete(values=(faces, heights / heights.sum()))


@claims.says(r"The die always shows #, so its variance is 0, and E\[f\(X\)\] equals f\(E\[X\]\)\.")
def _(case, face):
    assert die(case).pmf(int(face)) == 1
    assert case.scene.readouts["expected_f"].value == case.scene.readouts["f_of_mean"].value


@claims.says(
    r"The two dice are independent\. Their means add up: # \+ # = #\. Their variances add up too: # \+ # = #\."
)
def _(case, *printed):
    x, z = die(case), stats.randint(1, 5)
    expected = [x.mean(), z.mean(), x.mean() + z.mean(), x.var(), z.var(), x.var() + z.var()]
    assert list(printed) == expected
    names = "mean", "second_mean", "total_mean", "variance", "second_variance", "total_variance"
    assert [case.scene.readouts[name].value for name in names] == pytest.approx(expected, abs=1e-9)


@claims.says(r"The die balances at #\.")
def _(case, mean):
    assert mean == die(case).mean()


@claims.says(r"E\[X²\] is #, but the square of the mean is #\. They differ by the variance, #\.")
def _(case, square, squared, variance):
    assert (square, squared, variance) == (die(case).moment(2), die(case).mean() ** 2, die(case).var())


@claims.says(r"The average squared distance from that point is the variance, #\.")
def _(case, variance):
    assert variance == die(case).var()
    assert variance == case.scene.readouts["expected_f"].value


@claims.says(r"For a straight line, E\[f\(X\)\] equals f\(E\[X\]\): both are #\.")
def _(case, both):
    assert both == die(case).expect(lambda x: 2 * x + 1)
    assert both == 2 * die(case).mean() + 1


@claims.says(r"E\[ln X\] is #, which is below the logarithm of the mean, #\.")
def _(case, average, at_mean):
    assert (average, at_mean) == (die(case).expect(np.log), np.log(die(case).mean()))
    assert average < at_mean


def test_takeaways():
    claims.check({"heights": (0, 0, 1, 0.001, 0, 0), "function": "log"})
