import math
from collections import Counter
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.information.multiplicity import log_multiplicity, multiplicity, nearest_counts
from tests.support import assert_fact

some_counts = st.lists(st.integers(0, 300), min_size=2, max_size=30)


@pytest.mark.parametrize(("index", "total"), [(0, 10), (1, 1000), (2, 10**6)])
def test_reference_values(index, total):
    assert_fact("info.multiplicity", log_multiplicity(nearest_counts([0.5, 0.3, 0.2], total)) / total, index)


def test_against_listing_every_way():
    listed = Counter(tuple(map(way.count, range(3))) for way in product(range(3), repeat=7))
    assert {counts: multiplicity(counts) for counts in listed} == listed


@given(some_counts)
def test_against_exact_factorials(counts):
    exact = math.factorial(sum(counts)) // math.prod(map(math.factorial, counts))
    assert multiplicity(counts) == exact
    assert log_multiplicity(counts) == pytest.approx(math.log(exact), abs=1e-9)


@given(some_counts.filter(any), st.integers(1, 10**6))
def test_rounded_counts_keep_the_total_and_stay_within_one_object(weights, total):
    shares = np.divide(weights, sum(weights))
    counts, exact = nearest_counts(shares, [total, sum(weights)])
    assert counts.sum() == total
    assert np.abs(counts - total * shares).max() < 1
    assert exact.tolist() == weights


def test_half_an_object_is_refused():
    with pytest.raises(ValueError, match="whole numbers"):
        multiplicity([1.5, 2])
