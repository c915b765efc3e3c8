import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, special, stats

from core import dimensionality as dim
from tests.support import assert_fact


def test_shells():
    assert_fact("dim.shell", dim.shell_fraction(0.1, [1, 2, 5, 20, 1000]))
    assert_fact("dim.shell.extreme", dim.shell_fraction([1e-6, 1e-18, 1e-12], [1e6, 1e6, 3]))
    assert list(dim.shell_fraction([0, 1], 7)) == [0, 1]


@given(st.floats(0, 1), st.integers(1, 60))
def test_shells_in_exact_arithmetic(epsilon, d):
    assert dim.shell_fraction(epsilon, d) == pytest.approx(
        float(1 - (1 - Fraction(epsilon)) ** d), rel=1e-12, abs=1e-300
    )
    assert (1 - dim.half_volume_depth(d)) ** d == pytest.approx(0.5)


def test_balls():
    assert_fact("dim.ball", np.exp(dim.log_ball_volume([1, 2, 3, 4, 5, 6, 10, 20, 100])))
    assert_fact("dim.sphere_area", np.exp(dim.log_sphere_area([1, 2, 3, 7, 20])))
    at_400, at_1000, at_million = dim.log_ball_volume([400, 1000, 10**6])
    assert_fact("dim.ball.extreme", {"V400": np.exp(at_400), "lnV1000": at_1000, "lnV1e6": at_million})
    ratios = np.exp(dim.log_ball_in_cube([2, 3, 10]))
    assert_fact("dim.ball_in_cube", {"ratio": ratios, "log10_D1000": dim.log_ball_in_cube(1000) / np.log(10)})


def test_the_radius_of_a_gaussian():
    assert_fact("dim.radial_mode", dim.radius_mode([1, 2, 20], 0.5))
    assert_fact("dim.radial.mass", [np.exp(dim.log_mass_within(1, d)) for d in (1, 2, 20, 100)])
    for d in (1000, 10**6):
        mode, (mean, sd) = dim.radius_mode(d), dim.radius_moments(d)
        found = {"mode": mode, "density_at_mode": dim.radius_density(mode, d), "mean": mean, "sd": sd}
        assert_fact("dim.radial.extreme", found, str(d))


@pytest.mark.parametrize("d", [1, 2, 20, 300])
def test_the_radius_and_its_draws_follow_the_chi_distribution(d):
    r = np.linspace(0, 20, 41)
    np.testing.assert_allclose(dim.radius_density(r, d), stats.chi(d).pdf(r), rtol=1e-10)
    assert dim.radius_moments(d) == pytest.approx((stats.chi(d).mean(), stats.chi(d).std()))
    assert stats.kstest(dim.gaussian_radii(0, 2000, d)[-1], stats.chi(d).cdf).pvalue > 0.01


def test_the_density_along_a_ray():
    gaussian = stats.multivariate_normal(np.zeros(3))
    assert dim.density_along_ray(3) == pytest.approx(gaussian.pdf([1, 2, 2]) / gaussian.pdf([0, 0, 0]))


@pytest.mark.parametrize(("r", "d"), [(1, 1000), (8, 1000), (1, 260), (1, 280)])
def test_tiny_masses_equal_a_poisson_tail(r, d):
    tail = special.logsumexp(stats.poisson(r**2 / 2).logpmf(np.arange(d // 2, d)))
    assert dim.log_mass_within(r, d) == pytest.approx(tail, rel=1e-12)
    assert dim.log_mass_within(0, d) == -math.inf


def test_counts_are_exact():
    assert_fact("dim.cells", [dim.cell_count(*each) for each in [(3, 1), (3, 2), (3, 3), (4, 12), (10, 20)]])
    assert_fact(
        "dim.terms", [dim.polynomial_terms(*each) for each in [(10, 3), (100, 3), (12, 9), (1000, 10), (10**6, 3)]]
    )
    assert dim.cell_count(np.int64(10), np.int64(20)) == 10**20


def test_uniform_occupancy():
    assert dim.uniform_occupancy(200, 5, 4) == pytest.approx(0.274, abs=5e-4)
    assert dim.uniform_occupancy(3, 2, 2) == pytest.approx(
        np.mean([len(set(p)) / 4 for p in product(range(4), repeat=3)])
    )
    assert dim.uniform_occupancy(200, 10, 20) == pytest.approx(2e-18, rel=1e-12, abs=0)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: dim.shell_fraction(1.5, 3), "epsilon"),
        (lambda: dim.shell_fraction(0.1, 0), "dimension"),
        (lambda: dim.log_ball_volume(-2), "dimension"),
        (lambda: dim.radius_density(-1, 3), "r must"),
        (lambda: dim.cell_count(2.5, 3), "whole number"),
    ],
)
def test_bad_arguments_are_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@pytest.mark.parametrize("x", [0.5, 1, 2.5, 4])
def test_the_area_under_the_gamma_integrand(x):
    assert integrate.quad(dim.volumes.gamma_integrand, 0, np.inf, args=(x,))[0] == pytest.approx(math.gamma(x))
