"""Every kind of problem, solved again from the numbers in its prompt, by another method and with none of our code."""

import heapq
import re
from itertools import combinations_with_replacement, product
from math import comb, exp, log, sqrt

import numpy as np
import pytest
from scipy import special, stats
from scipy.integrate import quad
from scipy.optimize import brentq, minimize_scalar
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import Ridge
from sklearn.metrics import log_loss, mutual_info_score
from sklearn.model_selection import KFold, LeaveOneOut, cross_val_predict

from dashboard.markup.prose import prose
from pages.course import practice
from pages.course.chapter import TOPICS
from pages.kit.problem import Picker

KINDS = {kind.__name__: kind for topic in TOPICS for kind in topic.problems}
bell = stats.norm.pdf


def peak(f, low=-20, high=20):
    return minimize_scalar(lambda x: -f(x), bounds=(low, high), method="bounded", options={"xatol": 1e-10}).x


def slope(f, x):
    return (f(x + 1e-6) - f(x - 1e-6)) / 2e-6


def integral(f, low, high, **options):
    return quad(f, low, high, **options)[0]


def share(first, *others):
    return first / (first + sum(others))


def rms(errors):
    return sqrt(np.mean(np.square(errors)))


def posterior_of_a_constant(targets, alpha, beta):
    """Its mean and variance, on a fine grid."""
    w = np.linspace(-8, 8, 4001)
    weights = bell(w, 0, alpha**-0.5) * bell(np.c_[targets], w, beta**-0.5).prod(axis=0)
    return np.average(w, weights=weights), float(np.cov(w, aweights=weights, ddof=0))


def best_penalised_score(n):
    x, t, beta, cost = n[0:4:2], n[1:4:2], n[4], n[5]
    fits = [np.polyval(np.polyfit(x, t, degree), x) for degree in (0, 1)]
    return max(stats.norm.logpdf(t, y, beta**-0.5).sum() - cost * weights for weights, y in enumerate(fits, 1))


def bias_of_the_variance(n):
    """The expectation of a quadratic form in independent draws is its trace times their variance."""
    count, sigma = int(n[0]), n[1]
    return np.trace((np.eye(count) - 1 / count) / count) * sigma**2


def next_toss_of_a_coin(n):
    def belief(mu):
        return stats.beta.pdf(mu, n[0], n[1]) * stats.binom.pmf(n[2], n[3], mu)

    return integral(lambda mu: mu * belief(mu), 0, 1) / integral(belief, 0, 1)


def density_after_a_linear_map(n):
    """One over the area of the image, by the shoelace formula."""
    x, y = n.reshape(2, 2) @ [[0, 1, 1, 0], [0, 0, 1, 1]]
    return 2 / abs(x @ np.roll(y, 1) - y @ np.roll(x, 1))


def huffman_by_hand(n):
    heap, digits = sorted(n), 0
    while len(heap) > 1:
        joined = heapq.heappop(heap) + heapq.heappop(heap)
        heapq.heappush(heap, joined)
        digits += joined
    return digits / n.sum()


def ball_in_a_box(n):
    """Each new dimension stacks slices, which are smaller balls."""
    return np.prod([integral(lambda z, d=d: (1 - z**2) ** (d / 2), -1, 1) / 2 for d in range(int(n[0]))])


def width_of_the_rejected(n):
    ends = [brentq(lambda x, p=p: special.expit(-n[3] * x) - p, -9, 9) for p in (n[4], 1 - n[4])]
    return ends[0] - ends[1]


def corrected_posterior(n):
    """Find the likelihoods that give the model's posterior, and use them with the true priors."""
    ratio = brentq(lambda r: share(r * 0.5, 0.5) - n[0], 0, 1000)
    return share(ratio, n[1])


def two_tests(n):
    ratios = [brentq(lambda r, p=p: share(r * n[0], 1 - n[0]) - p, 0, 1000) for p in n[1:]]
    return share(np.prod(ratios) * n[0], 1 - n[0])


def share_of_cells_filled(n):
    """Follow the expected number of filled cells, one point at a time."""
    cells, filled = n[1] ** n[0], 0
    for _ in range(int(n[2])):
        filled += 1 - filled / cells
    return filled / cells


def covariance_with_the_square(n):
    x = stats.uniform(n[0], n[1] - n[0])
    return x.moment(3) - x.moment(1) * x.moment(2)


def with_and_against_the_correlation(n):
    gaussian = stats.multivariate_normal([0, 0], [[1, n[3]], [n[3], 1]])
    return gaussian.pdf(n[4:6]) / gaussian.pdf(n[6:8])


def leave_one_out_constant(n):
    return rms(cross_val_predict(DummyRegressor(), np.zeros((3, 1)), n, cv=LeaveOneOut()) - n)


def error_from_bias_and_variance(n):
    """The prediction minus the target, if both were Gaussian."""
    return stats.norm(n[1] - n[0], np.hypot(n[2], n[3])).moment(2)


def error_of_a_boundary(n):
    healthy, sick = stats.uniform(n[0], n[1] - n[0]), stats.uniform(n[2], n[3] - n[2])
    return n[4] / 100 * sick.cdf(n[5]) + (1 - n[4] / 100) * healthy.sf(n[5])


def one_test_for_and_one_against(n):
    xray, blood = stats.bernoulli(n[1:3] / 100), stats.bernoulli(n[3:5] / 100)
    return share(*([n[0], 1 - n[0]] * xray.pmf(1) * blood.pmf(0)))


def entropy_that_is_left(n):
    table = n[[3, 4, 6, 7]].reshape(2, 2)
    return stats.entropy(table.ravel(), base=2) - stats.entropy(table.sum(axis=1), base=2)


def noisy_bit(n):
    flips = round(100 * n[0])
    return mutual_info_score(None, None, contingency=[[100 - flips, flips], [flips, 100 - flips]]) / log(2)


SHORT = {
    "year_of_saturn": lambda n: exp(n[0] * log(n[1])),
    "chance_of_the_recording": lambda n: n[:3] @ n[3:],
    "posterior_of_the_best_match": lambda n: (n[:3] * n[3:])[n[3:].argmax()] / (n[:3] @ n[3:]),
    "accuracy_to_report": lambda n: np.mean(np.arange(n[3]) >= n[2]),
    "exponent_from_one_planet": lambda n: brentq(lambda k: n[0] ** k - n[1], 0, 5),
    "scores_to_probability": lambda n: special.softmax(n).max(),
    "parameters_of_a_reader": lambda n: np.ones(n.astype(int)).size + n[2],
    "cost_of_a_line": lambda n: np.linalg.norm(np.polyval(n[1::-1], n[2::2]) - n[3::2]) ** 2 / 2,
    "rms_of_a_constant": lambda n: n[2::2].std(),
    "shrunken_constant": lambda n: Ridge(n[7], fit_intercept=False).fit(np.ones((3, 1)), n[1:4]).coef_[0],
    "slope_of_the_best_line": lambda n: stats.linregress(n[2:10:2], n[3:10:2]).slope,
    "cost_with_a_penalty": lambda n: np.linalg.norm([sqrt(n[3]), *(sqrt(n[4]) * n[:3])]) ** 2 / 2,
    "which_box": lambda n: share(n[4] * share(*n[:2]), (1 - n[4]) * share(*n[2:4])),
    "mean_of_a_row": lambda n: np.repeat(n[:3], n[3:15].reshape(3, 4)[int(n[15]) - 1, :3].astype(int)).mean(),
    "height_of_a_bell": lambda n: 1 / integral(lambda x: exp(-(x**2) / (2 * n[0])), -9, 9),
    "sick_after_a_positive_test": lambda n: share(n[0] * n[1], (100 - n[0]) * n[2]),
    "fruit_from_three_boxes": lambda n: np.average(n[0:6:2] / (n[0:6:2] + n[1:6:2]), weights=n[6:]),
    "variance_of_a_loaded_die": lambda n: np.repeat(n[:3], np.round(10 * n[3:]).astype(int)).var(),
    "most_likely_variance": lambda n: stats.norm.fit(n[:4])[1] ** 2,
    "exponential_draw": lambda n: stats.expon.ppf(n[2], scale=1 / n[0]),
    "draw_across_a_gap": lambda n: stats.rv_histogram(([n[0], 0, n[3]], n[[1, 2, 4, 5]]), density=True).ppf(n[7]),
    "through_the_wrong_cdf": lambda n: stats.expon.sf(brentq(lambda x: 1 - exp(n[2] * x) - n[3], 0, 99)),
    "log_normal_density": lambda n: stats.lognorm.pdf(exp(n[0]), 1),
    "error_of_an_average": lambda n: stats.randint(1, 7).std() / sqrt(n[0]),
    "density_of_a_power": lambda n: slope(lambda y: stats.uniform.cdf(y ** (1 / n[2])), n[3]),
    "draws_for_an_error": lambda n: brentq(lambda count: sqrt(n[0] / count) - n[1], 1, 1e6),
    "most_likely_precision": lambda n: peak(lambda beta: stats.norm.logpdf(n, n.mean(), beta**-0.5).sum(), 0.1, 99),
    "intercept_after_one_point": lambda n: sqrt(posterior_of_a_constant([n[4]], n[2], n[5])[1]),
    "penalty_of_a_prior": lambda n: log(stats.norm(0, n[1]).var() / stats.norm(0, n[0]).var()),
    "band_of_a_constant": lambda n: sqrt(posterior_of_a_constant(np.zeros(int(n[1])), n[2], n[3])[1] + 1 / n[3]),
    "log_likelihood_of_a_fit": lambda n: stats.norm.logpdf(n[:3], 0, n[3]).sum(),
    "most_probable_slope": lambda n: Ridge(n[5] / n[6], fit_intercept=False).fit(np.c_[n[0:4:2]], n[1:4:2]).coef_[0],
    "mean_of_a_prediction": lambda n: posterior_of_a_constant(n[1:4], n[4], n[5])[0],
    "one_fold_of_a_line": lambda n: rms(np.polyval(np.polyfit(n[2::4], n[3::4], 1), n[::4]) - n[1::4]),
    "runs_of_a_search": lambda n: (
        1 + len([*product(np.ndindex(*n[:2].astype(int)), KFold(int(n[2])).split(range(20)))])
    ),
    "score_by_bic": lambda n: -(np.vander([0], int(n[0]) + 1).size * log(n[1]) - 2 * n[2]) / 2,
    "evidence_for_a_coin": lambda n: stats.geom.pmf(n[2] + 1, 1 - n[:2]).mean(),
    "error_to_report": lambda n: n[2::3][n[1::3].argmin()],
    "cells_to_fill": lambda n: np.empty([int(n[1])] * int(n[0]), bool).size,
    "share_in_the_peel": lambda n: stats.powerlaw.sf(1 - n[0], n[1]),
    "likeliest_radius": lambda n: peak(stats.chi(n[0]).logpdf, 0.1),
    "weights_of_a_cubic": lambda n: sum(len([*combinations_with_replacement(range(int(n[1])), m)]) for m in range(4)),
    "peel_that_holds_half": lambda n: 1 - stats.powerlaw.median(n[0]),
    "break_even": lambda n: brentq(lambda p: n[0] * p - n[1] * (1 - p), 0, 1),
    "cheapest_boundary": lambda n: peak(
        lambda x: -n[5] * n[4] * stats.norm.cdf(x, n[0]) - n[6] * (100 - n[4]) * stats.norm.sf(x, n[2]), -3, 5
    ),
    "useless_test": lambda n: min(n[0] * (1 - p) + (100 - n[0]) * p for p in np.linspace(0, 1, 11)) / 100,
    "squared_loss": lambda n: integral(
        lambda t: (n[7] - t) ** 2 * (n[3] * bell(t, n[0], n[1]) + (1 - n[3]) * bell(t, n[4], n[5])), -4, 4
    ),
    "least_expected_loss": lambda n: (n[:3] @ n[3:].reshape(3, 3)).min(),
    "loss_of_a_function": lambda n: integral(
        lambda x: stats.norm((n[6] - n[2]) * x, sqrt(n[3] * x**2 + n[5])).moment(2), n[0], n[1]
    ),
    "density_of_a_result": lambda n: (bell(n[4], n[0]) + 4 * bell(n[4], n[2])) / 5,
    "posterior_of_a_generative_model": lambda n: share(n[4] * bell(n[5], n[0]), (1 - n[4]) * bell(n[5], n[2])),
    "loss_after_the_costs_change": lambda n: np.ptp([n[0], 1 - n[0]] @ np.array([[0, n[1]], [n[2], 0]])),
    "entropy_of_halvings": lambda n: stats.entropy(n[::2] / n[1::2], base=2),
    "kl_between_coins": lambda n: stats.entropy([n[0], 1 - n[0]], [n[1], 1 - n[1]]),
    "loss_of_a_prediction": lambda n: log_loss([0], [n], labels=[0, 1, 2]),
    "ways_to_fill_the_bins": lambda n: comb(int(n[0]), int(n[1])) * comb(int(n[0] - n[1]), int(n[2])),
    "most_entropy_at_a_variance": lambda n: integral(
        lambda x: special.entr(bell(x, 0, sqrt(n[0]))), -20, 20, points=[-1, 1]
    ),
    "kl_between_gaussians": lambda n: integral(lambda x: special.rel_entr(bell(x), bell(x, n[2], n[3])), -9, 9),
}


def samples(name):
    return {each.prompt: each for each in (KINDS[name](Picker(seed, 0)) for seed in range(60))}.values()


@pytest.mark.parametrize("name", KINDS)
def test_the_answer_follows_from_the_prompt(name):
    solve = SHORT.get(name) or globals()[name]
    for each in samples(name):
        numbers = np.array(re.findall(r"-?\d+(?:\.\d+)?", each.prompt), float)
        assert each.answer == pytest.approx(solve(numbers), rel=1e-5, abs=1e-7), each.prompt


@pytest.mark.parametrize("name", KINDS)
def test_the_solution_reaches_the_answer_in_tidy_numbers(name):
    for each in samples(name):
        texts = [each.prompt, each.hint, each.solution, *each.slips]
        assert any(practice.is_right(shown, each) for shown in re.findall(r"-?\d+(?:\.\d+)?", each.solution))
        assert not re.search(r"\.\d{8}|\de[-+]\d|-0(?![.\d])", " ".join(texts)), each.prompt
    assert not re.search(r"[$\\]", re.sub("<[^>]+>", "", "".join(map(prose, texts))))
