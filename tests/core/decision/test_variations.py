import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from core.decision.variations import average_over_inputs, conditional_loss, functional_derivative

KNOTS = np.linspace(0, 1, 5)
heights = st.lists(st.floats(-2, 2), min_size=5, max_size=5)


def test_the_loss_at_one_input_is_scipys_expectation():
    target = stats.gamma(3, loc=-1, scale=0.5)
    assert conditional_loss(2, target.mean(), target.var()) == pytest.approx(target.expect(lambda t: (2 - t) ** 2))


@given(heights)
def test_the_average_is_exact_for_a_bent_line_squared(y):
    def f(x):
        return np.interp(x, KNOTS, y) ** 2 * x

    assert average_over_inputs(f, KNOTS) == pytest.approx(integrate.quad(f, 0, 1, points=KNOTS)[0], abs=1e-12)


@given(heights, heights)
def test_the_derivative_predicts_the_effect_of_any_small_change(y, change):
    """Here p(x) = 2x and E[t | x] = sin 3x. The loss is quadratic, so a central difference is exact."""

    def loss(step):
        def weighted(x):
            return 2 * x * (np.interp(x, KNOTS, np.add(y, np.multiply(step, change))) - np.sin(3 * x)) ** 2

        return integrate.quad(weighted, 0, 1, points=KNOTS)[0]

    def predicted(x):
        return np.interp(x, KNOTS, change) * functional_derivative(np.interp(x, KNOTS, y), np.sin(3 * x), 2 * x)

    assert integrate.quad(predicted, 0, 1, points=KNOTS)[0] == pytest.approx((loss(0.1) - loss(-0.1)) / 0.2, abs=1e-9)
