import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from core.probability.frequencies import after_runs, count_pairs, draw_pairs, share_error

tables = st.lists(st.integers(0, 5), min_size=6, max_size=6).filter(any).map(lambda n: np.reshape(n, (2, 3)) / sum(n))


@given(tables, st.integers(0, 1000))
def test_counts_are_those_of_a_binomial(joint, seed):
    counts = count_pairs(*draw_pairs(joint, seed, 2000), (2, 3))
    low, high = stats.binom.interval(1 - 1e-7, 2000, joint)
    assert counts.sum() == 2000
    assert ((low <= counts) & (counts <= high)).all()
    assert not counts[joint == 0].any()


@given(tables, st.integers(0, 40))
def test_more_draws_only_add_to_the_end(joint, count):
    assert np.array_equal(draw_pairs(joint, 3, count), np.array(draw_pairs(joint, 3, 40))[:, :count])


@given(st.floats(0.001, 0.999), st.integers(1, 10_000))
def test_the_standard_error_is_a_binomials_spread(p, count):
    assert share_error(p, count) == pytest.approx(stats.binom(count, p).std() / count)


@given(st.text("ab", max_size=30), st.integers(1, 5))
def test_draws_after_runs_are_those_that_a_text_search_finds(text, length):
    expected = [i for i in range(len(text)) if text[:i].endswith("a" * length)]
    assert after_runs([letter == "a" for letter in text], length).tolist() == expected
