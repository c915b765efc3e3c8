import numpy as np
import pytest
from scipy import integrate, stats

from core.decision.regions import Plane
from tests.support import assert_fact

MEANS, THIRDS = np.array([(-1.5, 0), (1.5, 0), (0, 2)]), np.full(3, 1 / 3)


@pytest.mark.parametrize(
    ("sigma", "cost", "theta"), [(2, 1, 0), (0.5, 1, 0), (3, 20, 0), (2, 1, 0.51), (1, 5, 0.7), (3, 100, 0.99)]
)
def test_outcomes_agree_with_simulation(sigma, cost, theta):
    sds, rng = np.array([1, 1, sigma]), np.random.default_rng(1)
    noise = stats.norm.ppf(stats.qmc.Sobol(2, rng=rng).random_base2(17))
    loss = np.array([[0, cost, cost, 1 - theta], [1, 0, 1, 1 - theta], [1, 1, 0, 1 - theta]])
    shares = []
    for mean, sd in zip(MEANS, sds, strict=True):
        joint = stats.norm.pdf((mean + sd * noise)[:, None], MEANS, sds[:, None]).prod(axis=-1)
        shares.append(np.bincount((joint @ loss).argmin(axis=1), minlength=4) / len(noise) / 3)
    plane = Plane(MEANS, sds, THIRDS, (cost, 1, 1), theta)
    np.testing.assert_allclose(plane.outcomes(), shares, atol=2e-4)
    np.testing.assert_array_equal(plane.loss, loss)


@pytest.mark.parametrize("sigma", [0.5, 0.8, 1.3, 2, 2.5, 3])
def test_the_chance_of_being_right_agrees_with_exact_boundaries(sigma):
    """In the right half of the plane, C₂ meets C₃ on a circle. So each vertical line has its mass in closed form."""

    def right_at(x):
        a, b = 1 / 2 - 1 / (2 * sigma**2), 2 / sigma**2
        c = (x - 1.5) ** 2 / 2 - (x**2 + 4) / (2 * sigma**2) - 2 * np.log(sigma)
        ends = np.sort(np.roots([a, b, c]).real)  # C₃ wins where a y² + b y + c > 0. Complex roots enclose nothing.
        inside_2, inside_3 = np.ptp(stats.norm.cdf(ends)), np.ptp(stats.norm.cdf(ends, 2, sigma))
        won_2, won_3 = (inside_2, 1 - inside_3) if a > 0 else (1 - inside_2, inside_3)
        return stats.norm.pdf(x, 1.5) * won_2 + stats.norm.pdf(x, 0, sigma) * won_3

    exact = 2 / 3 * integrate.quad(right_at, 0, 20, epsabs=1e-6, limit=200)[0]
    found = np.trace(Plane(MEANS, (1, 1, sigma), THIRDS, (1, 1, 1), 0).outcomes())
    assert found == pytest.approx(exact, abs=5e-5)
    assert round(found, 3) == round(exact, 3)


def test_two_classes_on_a_line_match_the_closed_form():
    table = Plane([(-1, 0), (1, 0)], (1, 1), (0.5, 0.5), (1, 1), 0.9).outcomes()
    assert table[:, 2].sum() == pytest.approx(stats.norm.cdf(np.log(3) - 1) - stats.norm.cdf(-np.log(3) - 1), abs=1e-4)
    assert table[0, 1] == pytest.approx(stats.norm.sf(1 + np.log(3)) / 2, abs=1e-4)


def test_posteriors_far_from_every_class():
    assert_fact(
        "decide.far_tail", Plane([(0, 0), (1, 0)], (1, 1), (0.5, 0.5), (1, 1), 0).posteriors((40, 3))[0], "p_40"
    )


def test_degenerate_classes():
    def decided(means, priors, theta):
        return Plane(means, (1, 1, 1), priors, (1, 1, 1), theta).outcomes().sum(axis=0)

    assert decided(MEANS, THIRDS, 1) == pytest.approx([0, 0, 0, 1])
    assert decided(MEANS, (0.5, 0.5, 0), 0) == pytest.approx([0.5, 0.5, 0, 0], abs=1e-6)
    assert decided(0 * MEANS, THIRDS, 0) == pytest.approx([1, 0, 0, 0])


@pytest.mark.parametrize("costs", [(1, 1, 1), (3, 1, 1), (1, 1.5, 1.2), (100, 100, 1)])
@pytest.mark.parametrize("theta", [0, 0.1, 0.22, 0.3, 0.35])
def test_it_may_reject_just_when_some_posterior_makes_that_cheapest(costs, theta):
    plane = Plane(MEANS, (1, 1, 1), THIRDS, costs, theta)
    risks = np.random.default_rng(0).dirichlet([1, 1, 1], 50_000) @ plane.loss
    assert plane.may_reject == (risks.argmin(axis=1) == 3).any()


def test_mismatched_classes_are_refused():
    with pytest.raises(ValueError, match="each class needs"):
        Plane(MEANS, (1, 1), THIRDS, (1, 1, 1), 0)
