"""What the takeaways on using posteriors claim, checked with SciPy, scikit-learn and exact fractions."""

import math
from fractions import Fraction
from functools import cache

import numpy as np
import pytest
from scipy.special import expit
from scipy.stats import norm
from sklearn.linear_model import LogisticRegression

from pages.decisions.clinic import RESULTS
from tests.claims import Claims


def joint(x, prior=0.2):
    return prior * norm.pdf(x, 2), (1 - prior) * norm.pdf(x)


def posterior(x, prior=0.2):
    sick, healthy = joint(x, prior)
    return sick / (sick + healthy)


def loss(boundary, prior=0.2, cost=1):
    return prior * cost * norm.cdf(boundary, 2) + (1 - prior) * norm.sf(boundary)


combine = Claims("combine")


def together(case):
    xray, blood, prior = (Fraction(p) / (1 - Fraction(p)) for p in (case.xray, case.blood, case.prior))
    odds = prior * (xray / prior) * (blood / prior)
    return float(odds / (1 + odds))


@combine.says(r"Both tests only repeat the prior of #\. Neither adds any evidence, so together they still give #\.")
def _(case, prior, result):
    assert prior == case.prior == case.xray == case.blood
    assert result == together(case) == pytest.approx(case.prior)


@combine.says(
    r"The (X-ray|blood test) only repeats the prior of #, so it adds no evidence\. The other test alone gives the answer, #\."
)
def _(case, test, prior, result):
    idle, other = (case.xray, case.blood) if test == "X-ray" else (case.blood, case.xray)
    assert prior == case.prior == idle
    assert result == together(case) == pytest.approx(other)


@combine.says(
    r"# and # are both (above|below) the prior of #, so both point to (\w+)\. Together they give #, (\w+) than either alone\."
)
def _(case, xray, blood, side, prior, state, result, than):
    assert (xray, blood, prior, result) == (case.xray, case.blood, case.prior, together(case))
    low, high = sorted([case.xray, case.blood])
    if side == "above":
        assert (state, than) == ("sickness", "more")
        assert case.prior < low <= high < together(case)
    else:
        assert (state, than) == ("health", "less")
        assert together(case) < low <= high < case.prior


@combine.says(
    r"# and # lie on opposite sides of the prior of #, so the tests disagree\. Together they give #, which lies between them\."
)
def _(case, xray, blood, prior, result):
    assert (xray, blood, prior, result) == (case.xray, case.blood, case.prior, together(case))
    low, high = sorted([case.xray, case.blood])
    assert low < case.prior < high
    assert low < together(case) < high


def test_combine():
    combine.check({"xray": 0.2}, {"blood": 0.2}, {"xray": 0.201, "blood": 0.202})


novelty = Claims("novelty")


@novelty.says(r"At x = # the posterior for “(\w+)” is #, so the case is (rejected as doubtful|not rejected)\.")
def _(case, x, verdict, sure, decision):
    p = posterior(case.patient) if verdict == "sick" else 1 - posterior(case.patient)
    assert (x, sure) == (case.patient, p)
    assert 0.5 <= float(sure) < 1
    assert (decision == "not rejected") == (p > case.theta)


@novelty.says(r"But its density, #, is so low that it is flagged as novel\.")
def _(case, density):
    assert density == sum(joint(case.patient)) < case.floor
    assert "not rejected" in case.scene.takeaway


@novelty.says(r"Its density, #, is high enough that it is not flagged as novel\.")
def _(case, density):
    assert density == sum(joint(case.patient)) >= case.floor


def test_novelty():
    novelty.check({"patient": 3.98, "theta": 0.99, "floor": 0.01})


shift = Claims("prior-shift")


@shift.says(r"Half the population is sick, just as in training, so there is nothing to correct\.")
def _(case):
    assert case.prevalence == 0.5


@shift.says(r"When # are sick, the model's # really means #\.")
def _(case, share, said, meant):
    assert (share, said, meant) == (
        case.prevalence,
        posterior(case.patient, 0.5),
        posterior(case.patient, case.prevalence),
    )
    assert 0 < float(meant) < 1


@shift.says(
    r"The correction moves the boundary from 1 to #, and (?:lowers the error rate from # to|the error rate stays near) #\."
)
def _(case, boundary, before, after):
    best = 1 + math.log(1 / case.prevalence - 1) / 2
    assert boundary == best
    assert after == loss(best, case.prevalence)
    assert (after if before is None else before) == loss(1, case.prevalence)
    assert before is None or before > after > 0


def test_prior_shift():
    shift.check({"prevalence": 0.499}, {"prevalence": 0.001, "patient": -4}, {"prevalence": 0.9, "patient": 6})


approaches = Claims("three-approaches")


@approaches.says(
    r"The best boundary is #, however large the extra group of healthy patients is\. "
    r"A generative model would have to learn their hump, but the decision does not need it\."
)
def _(case, boundary):
    x = np.linspace(-4, 5, 9001)
    sick, healthy = 0.2 * norm.pdf(x, 2), 0.8 * norm.pdf(x) + case.extra * norm.pdf(x, -2.7, 0.35)
    assert float(boundary) == pytest.approx(x[np.argmax(case.miss_cost * sick > healthy)], abs=0.007)
    least = np.trapezoid(np.minimum(case.miss_cost * sick, healthy), x) / (1 + case.extra)
    assert case.scene.readouts["best"].value == pytest.approx(least, abs=1e-4)
    densities, posteriors = (panel.marks for panel in case.scene.panels)
    assert [np.trapezoid(curve.y, curve.x) for curve in densities] == pytest.approx([1, 1], abs=2e-3)
    assert posteriors[1].y == pytest.approx(expit(2 * posteriors[1].x - 2 - np.log(4)), abs=2e-3)


@cache
def fits(seed):
    x, labels = RESULTS.sample(seed, 500)
    sick = labels == 0
    return x, sick, LogisticRegression(C=1e9, solver="newton-cholesky", tol=1e-10).fit(x[:, None], sick)


@approaches.says(r"The expected losses are # \(generative\), # \(discriminative\) and # \(function\)\.")
def _(case, generative, discriminative, threshold):
    (x, sick, logistic), cost = fits(case.seed), case.miss_cost
    high, low = x[sick].mean(), x[~sick].mean()
    variance = np.mean((x - np.where(sick, high, low)) ** 2)
    crossing = (high + low) / 2 + variance / (high - low) * math.log((~sick).sum() / sick.sum() / cost)
    assert generative == loss(crossing, cost=cost)
    assert discriminative == loss((-math.log(cost) - logistic.intercept_[0]) / logistic.coef_[0, 0], cost=cost)
    cuts = np.convolve(np.sort(x), [0.5, 0.5], "valid")
    spent = np.where(x > cuts[:, None], ~sick, case.trained_cost * sick).sum(axis=1)
    assert any(threshold == loss(cut, cost=cost) for cut in cuts[spent < spent.min() + 1e-9])


@approaches.says(r"The discriminant function was trained for this loss\.")
@approaches.says(r"Now change the loss for a miss\.")
def _(case):
    assert case.miss_cost == case.trained_cost


@approaches.says(r"The two models follow the new loss, but the discriminant function keeps its old boundary\.")
def _(case):
    def boundary(approach, cost):
        values = {"approach": approach, "miss_cost": cost, "trained_cost": case.trained_cost, "seed": case.seed}
        return approaches.demo.at(**values).readouts["boundary"].value

    names = ("generative", "discriminative", "threshold")
    assert [boundary(name, case.miss_cost) == boundary(name, case.trained_cost) for name in names] == [
        False,
        False,
        True,
    ]


def test_three_approaches():
    approaches.check(count=30)
