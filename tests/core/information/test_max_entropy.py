import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from core.information.max_entropy import GeneralisedGaussian, bin_probabilities, binned_entropy
from tests.support import assert_fact

sds = st.floats(0.1, 2)


@pytest.mark.parametrize(
    ("key", "shape", "sd"), [("uniform", 0, 1), ("gauss", 1, 1), ("laplace", 2, 1), ("gauss_sd_0_1", 1, 0.1)]
)
def test_reference_values(key, shape, sd):
    assert_fact("info.differential", GeneralisedGaussian(shape, sd).entropy(), key)


@given(st.floats(0.1, 3), sds)
def test_against_scipy(shape, sd):
    ours, x = GeneralisedGaussian(shape, sd), np.linspace(0, 4 * sd, 17)
    theirs = stats.gennorm(2 / shape, scale=sd / stats.gennorm.std(2 / shape))
    assert ours.pdf(-x) == pytest.approx(theirs.pdf(x))
    assert ours.tail(x) == pytest.approx(theirs.sf(x))
    assert ours.entropy() == pytest.approx(theirs.entropy())
    assert theirs.sf(ours.reach) < 5e-13


@pytest.mark.parametrize("shape", [0, 1e-300, 1e-9, 1e-4])
def test_a_shape_near_0_is_uniform(shape):
    """A width of 3, cut into bins of 0.4: seven whole bins, and a quarter of one at each end."""
    shares = bin_probabilities(GeneralisedGaussian(shape, 3 / math.sqrt(12)), 0.4)
    assert shares[shares > 1e-9] == pytest.approx(np.array([0.1, *[0.4] * 7, 0.1]) / 3, abs=1e-6)


@given(st.floats(0, 3), sds)
def test_narrow_bins_give_the_differential_entropy_and_no_shape_beats_the_gaussian(shape, sd):
    density, width = GeneralisedGaussian(shape, sd), sd / 200
    assert bin_probabilities(density, width).sum() == pytest.approx(1, abs=1e-11)
    assert binned_entropy(density, width) + math.log(width) == pytest.approx(density.entropy(), abs=2e-3)
    assert density.entropy() <= stats.norm.entropy(scale=sd) + 1e-12
