import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from core.bayesian.coin import Beta, bootstrap, posterior

shapes, counts = st.floats(1, 30), st.integers(0, 25)


@given(shapes, shapes)
def test_beta_agrees_with_scipy(a, b):
    ours, theirs, w = Beta(a, b), stats.beta(a, b), np.linspace(0, 1, 11)
    assert (ours.mean, ours.sd) == pytest.approx((theirs.mean(), theirs.std()))
    assert ours.density(w) == pytest.approx(theirs.pdf(w))


@given(shapes, shapes, counts, counts)
def test_the_posterior_is_the_likelihood_times_the_prior_with_an_area_of_1(a, b, heads, tails):
    w = np.linspace(0, 1, 4001)
    product = stats.binom.pmf(heads, heads + tails, w) * stats.beta.pdf(w, a, b)
    expected = product / integrate.simpson(product, x=w)
    assert posterior(Beta(a, b), heads, tails).density(w) == pytest.approx(expected, rel=5e-3, abs=1e-9)


@given(st.lists(st.booleans(), min_size=1, max_size=30), st.integers(0, 100))
def test_a_bootstrap_sets_heads_are_binomial(tosses, seed):
    count, estimates = len(tosses), bootstrap(tosses, seed, 2000)
    found = np.bincount(np.round(estimates * count).astype(int), minlength=count + 1)
    low, high = stats.binom.interval(1 - 1e-8, 2000, stats.binom.pmf(range(count + 1), count, np.mean(tosses)))
    assert ((low <= found) & (found <= high)).all()


def test_bad_arguments_say_why():
    with pytest.raises(ValueError, match="above 0"):
        Beta(0, 1)
    with pytest.raises(ValueError, match="number of tosses"):
        bootstrap([], 0, 10)
