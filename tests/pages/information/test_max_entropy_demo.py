"""The values and claims of “Maximum entropy”, checked with SciPy's distributions."""

import math

import numpy as np
import pytest
from scipy import stats

from pages.course.chapter import DEMOS
from tests.claims import Claims
from tests.support import readouts, right_answer

DEMO = DEMOS["max-entropy"]
claims = Claims(DEMO.id)
NAMED = {"uniform ": stats.uniform, "Gaussian ": stats.norm, "Laplace ": stats.laplace}


def with_sd(family, sd):
    return family(scale=sd / family.std())


def source(case):
    if not case.shape:
        return with_sd(stats.uniform, case.sigma)
    return stats.gennorm(2 / case.shape, scale=case.sigma / stats.gennorm.std(2 / case.shape))


@claims.says(r"This (\w+ )?density has a differential entropy of # nats\.")
def _(case, name, entropy):
    assert entropy == (with_sd(NAMED[name], case.sigma) if name else source(case)).entropy()


@claims.says(r"It is negative because the density is above 1 in places, where the surprise −ln p is below 0\.")
def _(case):
    assert source(case).entropy() < 0
    assert source(case).pdf(0) > 1


@claims.says(r"No other density with this variance has as much\.")
def _(case):
    assert source(case).entropy() == pytest.approx(stats.norm.entropy(scale=case.sigma))


@claims.says(r"A Gaussian with the same variance has # more\.")
def _(case, gap):
    assert gap == stats.norm.entropy(scale=case.sigma) - source(case).entropy()


def test_claims():
    claims.check()


def test_the_presets():
    found = {name: readouts(DEMO.id, **DEMO.preset(name))["entropy"] for name in DEMO.presets}
    expected = {"Gaussian": 1.4189, "Laplace": 1.3466, "Uniform": 1.2425, "Negative entropy": -0.8836}
    assert found == pytest.approx(expected, abs=5e-5)
    assert right_answer(DEMO.id) == "A differential entropy can"


@pytest.mark.parametrize("width", [0.05, 0.5, 2])
def test_the_entropy_of_the_bins(width):
    edges = (np.arange(-600, 600) + 0.5) * width
    expected, found = stats.entropy(np.diff(with_sd(stats.laplace, 1).cdf(edges))), readouts(DEMO.id, width=width)
    assert (found["binned"], found["corrected"]) == pytest.approx((expected, expected + math.log(width)))


@pytest.mark.parametrize("shape", [0, 0.05, 1, 2, 2.5])
def test_the_drawn_density_has_the_area_1(shape):
    curve = next(mark for mark in DEMO.at(shape=shape, sigma=0.5).panels[0].marks if mark.name == "Your density")
    assert np.trapezoid(curve.y, curve.x) == pytest.approx(1, abs=0.015)
