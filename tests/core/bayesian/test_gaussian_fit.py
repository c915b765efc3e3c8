import itertools
import statistics

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from core.bayesian.gaussian_fit import (
    expected_share,
    fit,
    likelihood_contours,
    log_likelihood,
    unbiased_variance,
    variance_about,
)
from tests.support import assert_fact

samples = st.lists(st.integers(-500, 500).map(lambda n: n / 10), min_size=2, max_size=20, unique=True)


def test_a_large_offset_costs_no_digits():
    x = 1e9 + np.array([4, 7, 13, 16])
    assert_fact("gauss.ml.offset", [*fit(x), unbiased_variance(x)])


def test_the_bias():
    assert_fact("gauss.ml.bias", expected_share([1, 2, 3, 10, 100]))


@pytest.mark.parametrize("count", [2, 3, 5])
def test_the_bias_over_every_possible_sample_of_a_die(count):
    """It holds for any distribution, so listing all the samples of a die gives it exactly."""
    rolls = np.array(list(itertools.product(range(1, 7), repeat=count)))
    means, variances = fit(rolls)
    assert means.mean() == pytest.approx(3.5)
    assert variances.mean() == pytest.approx(expected_share(count) * 35 / 12)
    assert unbiased_variance(rolls).mean() == pytest.approx(35 / 12)
    assert variance_about(rolls, 3.5).mean() == pytest.approx(35 / 12)


@given(samples, st.floats(-50, 50), st.floats(0.1, 50))
def test_the_fit_is_the_most_likely_gaussian(x, mean, sd):
    best_mean, variance = fit(x)
    assert (best_mean, variance) == pytest.approx((statistics.mean(x), statistics.pvariance(x)), abs=1e-9)
    assert unbiased_variance(x) == pytest.approx(statistics.variance(x))
    assert log_likelihood(x, mean, sd) == pytest.approx(stats.norm(mean, sd).logpdf(x).sum())
    assert log_likelihood(x, mean, sd) <= log_likelihood(x, best_mean, variance**0.5) + 1e-9


@given(samples, st.floats(0.1, 5))
def test_a_contour_is_closed_and_level(x, drop):
    mean, sd = stats.norm.fit(x)
    (ring,) = likelihood_contours(mean, sd**2, len(x), [drop])
    levels = stats.norm.logpdf(x, ring[:, :1], ring[:, 1:]).sum(axis=1)
    assert levels == pytest.approx(stats.norm.logpdf(x, mean, sd).sum() - drop, abs=1e-6)
    assert ring[0] == pytest.approx(ring[-1], abs=1e-4)
    assert (ring.min(axis=0) < (mean, sd)).all()
    assert (ring.max(axis=0) > (mean, sd)).all()


def test_equal_values_have_no_variance():
    assert fit([0.1] * 7) == (0.1, 0)


@pytest.mark.parametrize(("function", "x"), [(fit, []), (fit, 3), (unbiased_variance, [3])])
def test_too_few_values_are_refused(function, x):
    with pytest.raises(ValueError, match="at least"):
        function(x)
