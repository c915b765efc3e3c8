import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats

from core import decision
from core.decision import REJECT, best_rule, expected_loss, log_posteriors, outcomes, posteriors, reject_rule
from tests.support import assert_fact

HALVES, UNIT, CANCER = (0.5, 0.5), (1, 1), [[0, 1000], [1, 0]]
tenths = st.integers(-30, 30).map(lambda n: n / 10)
widths = st.sampled_from([0.5, 1, 1.5, 3])
two_classes = st.tuples(
    st.tuples(tenths, tenths), st.tuples(widths, widths), st.integers(0, 10).map(lambda n: (n / 10, 1 - n / 10))
)
costs = st.tuples(st.integers(0, 9), st.integers(0, 9))


@pytest.mark.parametrize(
    ("name", "classes", "loss"),
    [
        ("decide.equal", ((-1, 1), UNIT, HALVES), decision.ZERO_ONE),
        ("decide.priors", ((-1, 1), UNIT, (0.3, 0.7)), decision.ZERO_ONE),
        ("decide.two_boundaries", ((0, 1), (1, 2), HALVES), decision.ZERO_ONE),
        ("decide.no_boundary", ((0, 0), (1, 2), (0.1, 0.9)), decision.ZERO_ONE),
        ("decide.loss.gauss", ((2, 0), UNIT, (0.01, 0.99)), CANCER),
    ],
)
def test_boundaries_and_risk(name, classes, loss):
    rule = best_rule(*classes, loss)
    assert_fact(name, {"boundaries": rule.boundaries, "risk": expected_loss(rule, *classes, loss)})


def test_the_least_risk_need_not_be_the_highest_posterior():
    risks = decision.risks([0.01, 0.99], CANCER)
    assert_fact(
        "decide.loss", {"threshold": decision.posterior_threshold(CANCER), "risks": risks, "best": risks.argmin()}
    )
    assert math.isnan(decision.posterior_threshold([[0, 5], [0, 1]]))


def test_far_tails():
    near, apart = ((0, 1), UNIT, HALVES), ((-40, 40), UNIT, HALVES)
    logs = decision.log_outcomes(best_rule(*apart), *apart)
    found = {
        "p_40": posteriors(40, *near)[0],
        "ln_p_1000": log_posteriors(1000, *near)[0],
        "p_between": posteriors(0.01, *apart)[0],
        "ln_error": np.logaddexp(logs[0, 1], logs[1, 0]),
    }
    assert_fact("decide.far_tail", found)


@pytest.mark.parametrize("x", [1e9, 1e17, 1e200])
def test_posteriors_where_the_squares_cancel_or_overflow(x):
    assert log_posteriors(x, (0, 1), UNIT, HALVES) == pytest.approx([0.5 - x, 0], rel=1e-14)
    assert posteriors([-x, x], (0, 1), (2, 1), HALVES).tolist() == [[1, 0], [1, 0]]
    assert posteriors(x, (0, 1), (2, 1), (0, 1)).tolist() == [0, 1]


def test_posteriors_are_bayes_rule_for_any_shape():
    x, classes = np.linspace(-4, 4, 12).reshape(3, 4), ((-1, 0, 2), (1, 0.5, 2), (0.2, 0.3, 0.5))
    joint = stats.norm.pdf(x[..., None], *classes[:2]) * classes[2]
    np.testing.assert_allclose(np.exp(decision.log_joint(x, *classes)), joint, rtol=1e-12)
    np.testing.assert_allclose(posteriors(x, *classes), joint / joint.sum(-1, keepdims=True), rtol=1e-12)


def test_rejection():
    classes = (-1, 1), UNIT, HALVES
    rule = reject_rule(*classes, 0.9)
    rejected, error = outcomes(rule, *classes)[:, REJECT].sum(), expected_loss(rule, *classes)
    found = {
        "half_width": np.ptp(rule.boundaries) / 2,
        "p_reject": rejected,
        "p_error": error,
        "p_error_given_accept": error / (1 - rejected),
        "expected_loss": expected_loss(rule, *classes, [[0, 1, 0.1], [1, 0, 0.1]]),
    }
    assert_fact("decide.reject", found)
    assert reject_rule(*classes, 1).decisions.tolist() == [REJECT]
    assert reject_rule(*classes, 0.5).decisions.tolist() == reject_rule(*classes, 0.2).decisions.tolist() == [0, 1]


def test_the_error_in_the_rest_survives_when_almost_no_one_is_left():
    classes = (0.1, 0), UNIT, HALVES
    rejected, error = decision.rejection_rates(reject_rule(*classes, 0.99), *classes)
    edge = 0.05 + 10 * math.log(99)
    assert rejected == pytest.approx(1)
    assert error == pytest.approx(1 / (1 + math.exp(stats.norm.logsf(edge - 0.1) - stats.norm.logsf(edge))))
    assert math.isnan(decision.rejection_rates(reject_rule(*classes, 1), *classes)[1])


def test_nearly_equal_widths_keep_the_near_boundary():
    assert best_rule((2, 0), (1 + 1e-15, 1), (0.2, 0.8)).boundaries[1] == pytest.approx(1 + math.log(2), rel=1e-13)


@given(two_classes, st.tuples(costs, costs))
def test_the_best_rule_reaches_the_least_risk_at_every_point(classes, loss):
    x = np.linspace(-25, 25, 20001)
    least = (stats.norm.pdf(x[:, None], *classes[:2]) * classes[2] @ np.array(loss)).min(axis=1)
    found = expected_loss(best_rule(*classes, loss), *classes, loss)
    assert found == pytest.approx(integrate.trapezoid(least, x), abs=2e-5)


@given(two_classes, st.sampled_from([0.55, 0.83, 0.99]))
def test_the_reject_rule_follows_the_largest_posterior(classes, theta):
    x = np.linspace(-7, 7, 301) + 1e-3
    joint = stats.norm.pdf(x[:, None], *classes[:2]) * classes[2]
    expected = np.where(joint.max(1) <= theta * joint.sum(1), REJECT, joint.argmax(1))
    assert reject_rule(*classes, theta).decide(x).tolist() == expected.tolist()


@pytest.mark.parametrize("theta", [0.5, 0.8])
def test_outcomes_agree_with_simulated_patients(theta):
    means, sds, priors = np.array([2, 0]), np.array([2, 1]), np.array([0.2, 0.8])
    rng = np.random.default_rng(0)
    truth = rng.choice(2, 400_000, p=priors)
    joint = stats.norm.pdf(rng.normal(means[truth], sds[truth])[:, None], means, sds) * priors
    decided = np.where(joint.max(1) <= theta * joint.sum(1), REJECT, joint.argmax(1))
    shares = np.bincount(3 * truth + decided, minlength=6).reshape(2, 3) / len(truth)
    np.testing.assert_allclose(outcomes(reject_rule(means, sds, priors, theta), means, sds, priors), shares, atol=3e-3)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: posteriors(0, (0, 1), UNIT, (0.3, 0.3)), "sum to 1"),
        (lambda: posteriors(0, (0, 1), (1, 0), HALVES), "sds must be above 0"),
        (lambda: posteriors(0, (0, 1, 2), UNIT, HALVES), "one number for each class"),
        (lambda: posteriors(math.nan, (0, 1), UNIT, HALVES), "x must be finite"),
        (lambda: best_rule([0], [1], [1]), "needs 2 classes"),
        (lambda: best_rule((0, 1), UNIT, HALVES, [1, 2]), "2 by 2"),
        (lambda: reject_rule((0, 1), UNIT, HALVES, 1.5), "θ must lie between"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


@given(two_classes)
def test_the_bound_is_the_area_under_the_geometric_mean_and_is_never_below_the_least_error(classes):
    means, sds, priors = classes
    x = np.linspace(-30, 30, 3001)
    area = np.trapezoid(np.sqrt((stats.norm.pdf(x[:, None], means, sds) * priors).prod(axis=1)), x)
    assert decision.error_bound(*classes) == pytest.approx(area, rel=1e-6)
    assert expected_loss(best_rule(*classes), *classes) <= area + 1e-9
