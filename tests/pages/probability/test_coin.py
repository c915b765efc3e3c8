"""The coin: known values, and each sentence of its takeaway, by SciPy."""

import math

import pytest
from scipy import stats

from pages.course.chapter import DEMOS
from tests.claims import Claims
from tests.support import at_question, readouts, right_answer

DEMO, claims = DEMOS["coin"], Claims("coin")


@pytest.mark.parametrize("data", [{}, DEMO.preset("Three heads")])
def test_three_heads(data):
    shown = readouts("coin", **data)
    assert (shown["ml"], shown["bootstrap_sd"], shown["posterior_mean"]) == pytest.approx((1, 0, 5 / 7))
    assert readouts("coin", **data, **DEMO.preset("A flat prior"))["posterior_mean"] == pytest.approx(0.8)


def test_maximum_likelihood_never_expects_tails():
    assert at_question("coin")["ml"] == 1
    assert right_answer("coin") == "Never"


def test_own_tosses():
    shown = readouts("coin", typed="hht, HTH hh t H!", a=1, b=1)
    assert (shown["ml"], shown["posterior_mean"]) == pytest.approx((0.7, 8 / 12))
    assert shown["posterior_sd"] == pytest.approx(stats.beta(8, 4).std())
    assert shown["bootstrap_sd"] == pytest.approx(math.sqrt(0.7 * 0.3 / 10), rel=0.07)
    assert "only the letters H and T" in DEMO.at(typed="110").note


def test_presets_about_the_prior():
    assert readouts("coin", **DEMO.preset("Probably fair"))["posterior_mean"] == pytest.approx(15 / 27)
    shown = readouts("coin", **DEMO.preset("Data outweighs the prior"))
    assert abs(shown["posterior_mean"] - shown["ml"]) < abs(shown["posterior_mean"] - shown["prior_mean"]) / 5


def drawn(case, name):
    return next(len(mark.x) for mark in case.scene.panels[0].marks if getattr(mark, "name", "") == name)


@claims.says(r"With no tosses there is no ML estimate\. The posterior is still the prior, whose mean is #\.")
def _(case, mean):
    assert case.tosses == drawn(case, "Heads") == drawn(case, "Tails") == 0
    assert mean == stats.beta(case.a, case.b).mean()


@claims.says(
    r"After # heads? and # tails?, ML gives heads a probability of #(?:, so it never expects (heads|tails))?\. "
    r"With the prior, the probability is #\."
)
def _(case, heads, tails, ml, never, bayes):
    assert (heads, tails) == (drawn(case, "Heads"), drawn(case, "Tails"))
    assert ml == heads / (heads + tails)
    assert never == ("heads" if heads == 0 else "tails" if tails == 0 else None)
    assert bayes == stats.beta(case.a + heads, case.b + tails).mean()


def test_takeaways():
    claims.check({"typed": "TTHT"})
