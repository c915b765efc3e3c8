"""Fitting a Gaussian: known values, and each sentence of its takeaway, by SciPy."""

import math

import pytest
from scipy import stats

from pages.course.chapter import DEMOS
from tests.claims import Claims
from tests.support import at_question, readouts, right_answer

DEMO, claims = DEMOS["gaussian-fit"], Claims("gaussian-fit")


def test_four_points():
    assert points(DEMO.at()) == [4, 7, 13, 16]
    shown = readouts("gaussian-fit")
    assert (shown["mean"], shown["variance"], shown["unbiased"]) == pytest.approx((10, 22.5, 30))
    assert DEMO.at().actions["Use the ML fit"] == pytest.approx({"mu": 10, "sigma": math.sqrt(22.5)})


def test_each_view_has_the_readouts_of_its_own_picture():
    one, many = readouts("gaussian-fit"), readouts("gaussian-fit", view="many")
    assert one.keys() - many.keys() == {"log_likelihood", "highest"}
    assert many.keys() - one.keys() == {"expected", "found"}
    assert one["highest"] == pytest.approx(stats.norm.logpdf([4, 7, 13, 16], 10, one["sd"]).sum())
    assert DEMO.at(count=1).readouts["highest"].text == "no limit"


def test_two_points_find_half():
    assert at_question("gaussian-fit")["expected"] == 0.5
    assert right_answer("gaussian-fit") == "Half of it"


@pytest.mark.parametrize(
    ("preset", "share"), [("Two points each", 0.5), ("Divide by N − 1", 1), ("Know the true mean", 1)]
)
def test_the_estimates_of_exercises_1_12_and_1_13(preset, share):
    shown = readouts("gaussian-fit", **DEMO.preset(preset))
    assert shown["expected"] == share
    assert shown["found"] == pytest.approx(share, rel=0.05)


def points(scene):
    return [x for x, _ in scene.supplied["points"]]


@claims.says(
    r"The points have no spread, so the ML variance is 0\. A narrower Gaussian on them is always more likely\."
)
def _(case):
    assert len(set(points(case.scene))) == 1


@claims.says(r"For these # points, the most likely Gaussian has mean # and variance #\.")
def _(case, count, mean, variance):
    best_mean, sd = stats.norm.fit(points(case.scene))
    assert (count, mean, variance) == (len(case.points) or case.count, best_mean, sd**2)


def shortfall(case):
    x = points(case.scene)
    return stats.norm(*stats.norm.fit(x)).logpdf(x).sum() - stats.norm(case.mu, case.sigma).logpdf(x).sum()


@claims.says(r"Yours is as likely as that one\.")
def _(case):
    assert shortfall(case) < 0.005


@claims.says(r"Your log likelihood is # lower\.")
def _(case, gap):
    assert gap == shortfall(case)


@claims.says(r"With one point, N − 1 is 0, so there is no unbiased estimate\.")
def _(case):
    assert (len(points(case.scene)), case.estimate) == (1, "unbiased")


@claims.says(r"Over # samples of # points?, the estimate averages # of the true variance\.")
def _(case, samples, count, share):
    """The sum of all their squares, divided by σ², is χ²."""
    assert count == len(points(case.scene))
    freedom, divisor = count - (case.estimate != "known"), count - (case.estimate == "unbiased")
    low, high = stats.chi2.interval(1 - 1e-6, samples * freedom) if freedom else (0, 0)
    assert low / samples / divisor - 5e-4 <= share <= high / samples / divisor + 5e-4


@claims.says(r"We expect only \(N − 1\)/N = #, because it measures from the sample's own mean\.")
def _(case, share):
    assert case.estimate == "ml"
    assert share == 1 - 1 / len(points(case.scene))


@claims.says(r"(Dividing by N − 1 removes the bias|Measured from the true mean, it has no bias)\.")
def _(case, words):
    assert case.estimate == ("known" if "true mean" in words else "unbiased")


def test_takeaways():
    single = [{"count": 1, "view": "many", "estimate": estimate} for estimate in ("ml", "unbiased", "known")]
    claims.check({"mu": 10, "sigma": 4.75}, {"points": [(0.1, 0)] * 3}, *single, count=30)
