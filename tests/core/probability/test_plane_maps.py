import math

import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from scipy import integrate, stats

from core.probability.plane_maps import Linear, Polar, mapped_density, radius_cdf, radius_density, standard_gaussian

numbers = st.floats(-3, 3)


@given(st.tuples(numbers, numbers, numbers, numbers), numbers, numbers)
def test_a_linear_map_of_a_gaussian_is_scipys_gaussian(entries, x1, x2):
    matrix = np.reshape(entries, (2, 2))
    assume(abs(entries[0] * entries[3] - entries[1] * entries[2]) > 0.1)
    g, after = Linear(matrix), stats.multivariate_normal(cov=matrix @ matrix.T)
    y = matrix @ [x1, x2]
    assert g([x1, x2]) == pytest.approx(y)
    assert mapped_density(standard_gaussian, g, y) == pytest.approx(after.pdf(y))
    assert g.entropy_change() == pytest.approx(after.entropy() - 2 * stats.norm.entropy(), abs=1e-8)


@given(st.floats(0.01, 5), numbers)
def test_polar_coordinates_give_a_rayleigh_radius_and_a_uniform_angle(r, angle):
    assert Polar()(Polar().inverse([r, angle])) == pytest.approx([r, angle])
    assert mapped_density(standard_gaussian, Polar(), [r, angle]) == pytest.approx(stats.rayleigh.pdf(r) / math.tau)
    assert radius_density(r) == pytest.approx(stats.rayleigh.pdf(r))
    assert radius_cdf(r) == pytest.approx(integrate.quad(stats.rayleigh.pdf, 0, r)[0])


def test_the_entropy_in_polar_coordinates():
    expected = stats.rayleigh.entropy() + math.log(math.tau) - 2 * stats.norm.entropy()
    assert pytest.approx(expected) == Polar.GAUSSIAN_ENTROPY_CHANGE


def test_a_standard_gaussians_radius_peaks_at_1():
    r = np.linspace(0, 4, 4001)
    assert r[radius_density(r).argmax()] == 1


def test_bad_matrices_are_refused():
    with pytest.raises(ValueError, match="flattens the plane"):
        mapped_density(standard_gaussian, Linear([[1, 2], [2, 4]]), [0, 0])
    with pytest.raises(ValueError, match="2 × 2"):
        Linear(np.eye(3))
