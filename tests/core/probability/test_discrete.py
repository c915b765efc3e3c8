import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.probability.discrete import from_counts, pinned, tilted


def test_pinning_a_probability_keeps_the_others_in_proportion():
    assert pinned([0.2, 0.2, 0.6], 0, [0, 0.6]) == pytest.approx(np.array([[0, 0.25, 0.75], [0.6, 0.1, 0.3]]))
    assert pinned([0.2, 0.2, 0.6], 1, 0.6) == pytest.approx([0.1, 0.6, 0.3])
    assert pinned([1, 0, 0], 0, 0.5) == pytest.approx([0.5, 0.25, 0.25])


@pytest.mark.parametrize(
    ("counts", "axis", "cause"),
    [([0, 0], None, "all 0"), ([[1, 2], [0, 0]], 1, "all 0"), ([2, -1], None, "at least 0")],
)
def test_counts_that_give_no_distribution_say_why(counts, axis, cause):
    with pytest.raises(ValueError, match=cause):
        from_counts(counts, axis)


@given(st.integers(2, 12), st.floats(-1, 1))
def test_a_tilt_moves_the_mean_in_proportion(count, tilt):
    p = tilted(count, tilt)
    assert p.min() >= 0
    assert p.sum() == pytest.approx(1)
    assert p @ np.arange(1, count + 1) == pytest.approx((count + 1) * (1 / 2 + tilt / 6))
