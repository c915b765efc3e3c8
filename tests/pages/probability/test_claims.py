"""What each takeaway on the probability page claims, checked with exact fractions, SciPy and quadrature."""

import math
from fractions import Fraction

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import mahalanobis

from pages.probability.argmax import LIKELIHOODS, TASKS
from pages.probability.counted_points import SAMPLES
from tests.claims import Claims

fruit = Claims("fruit")
FRUIT, BOX = "(apple|orange)", "(red|blue)"


def likelihoods(case, seen):
    """P(fruit | red) and P(fruit | blue)."""
    assert seen == case.seen
    return [Fraction(int(box[seen == "orange"]), int(sum(box))) for box in case.contents]


def areas(case):
    if_red, if_blue = likelihoods(case, case.seen)
    return Fraction(case.red) * if_red, (1 - Fraction(case.red)) * if_blue


def red_given_fruit(case):
    return areas(case)[0] / sum(areas(case))


@fruit.says(r"No fruit can be taken from an empty box\. Put at least one fruit in each box\.")
def _(case):
    assert (0, 0) in case.contents


@fruit.says(rf"An {FRUIT} can never be taken here, so a probability “given an \1” is not defined\.")
def _(case, seen):
    assert seen == case.seen
    assert sum(areas(case)) == 0


@fruit.says(rf"The prior says that the box is certainly {BOX}, and no fruit can change that\.")
def _(case, box):
    assert case.red == red_given_fruit(case) == (box == "red")


@fruit.says(
    rf"Both boxes hold the same share of {FRUIT}s, so the fruit tells you nothing\. "
    r"The probability of the red box stays at #\."
)
def _(case, seen, stays):
    assert len(set(likelihoods(case, seen))) == 1
    assert stays == red_given_fruit(case) == case.red


@fruit.says(rf"Only the {BOX} box holds any {FRUIT}s, so seeing one proves that the box is \1\.")
def _(case, box, seen):
    assert [p > 0 for p in likelihoods(case, seen)] == [box == "red", box == "blue"]
    assert red_given_fruit(case) == (box == "red")


@fruit.says(
    rf"An {FRUIT} is (more|less) likely from the red box than from the blue box\. "
    r"So seeing one (raises|lowers) the probability of the red box from # to #\."
)
def _(case, seen, likely, moves, before, after):
    if_red, if_blue = likelihoods(case, seen)
    assert if_red > if_blue if likely == "more" else if_red < if_blue
    assert (before, after) == (case.red, red_given_fruit(case))
    assert 0 < before < after < 1 if moves == "raises" else 0 < after < before < 1


def test_fruit():
    awkward = [((3, 0), (2, 0)), ((3, 0), (2, 2)), ((3, 1), (2, 0)), ((12, 11), (11, 10)), ((2, 4), (3, 6))]
    fruit.check(*({"contents": boxes, "red": red} for boxes in awkward for red in (0, 1e-4, 0.4, 0.9999, 1)))


argmax = Claims("argmax")


def bayes(case):
    """Each candidate's prior, likelihood and their product, in exact arithmetic."""
    first, names = Fraction(str(case.prior)), TASKS[case.task].candidates
    prior = dict(zip(names, (first, (1 - first) * 3 / 4, (1 - first) / 4), strict=True))
    fit = {name: Fraction(str(p)) for name, p in zip(names, case.likelihoods or LIKELIHOODS[case.task], strict=True)}
    return prior, fit, {name: prior[name] * fit[name] for name in names}


def highest(values):
    return [name for name, value in values.items() if value == max(values.values())]


def leads_in(case):
    """Whether the winner has the highest prior, and whether it has the highest likelihood."""
    prior, fit, product = bayes(case)
    (winner,) = highest(product)
    return winner in highest(prior), winner in highest(fit)


@argmax.says(r"The machine picks “([^”]+)”, whose posterior is (over )?#\.")
def _(case, name, over, chance):
    product = bayes(case)[2]
    posterior = product[name] / sum(product.values())
    assert highest(product) == [name]
    assert posterior > float(chance) if over else chance == float(posterior)
    assert (float(chance) == 1) == (posterior == 1)


@argmax.says(r"No other candidate has a higher prior or a higher likelihood\.")
def _(case):
    assert leads_in(case) == (True, True)


@argmax.says(r"The candidate “([^”]+)” has a higher likelihood, but its prior is too low\.")
def _(case, rival):
    assert leads_in(case) == (True, False)
    assert rival in highest(bayes(case)[1])


@argmax.says(r"The candidate “([^”]+)” has a higher prior, but its likelihood is too low\.")
def _(case, rival):
    assert leads_in(case) == (False, True)
    assert rival in highest(bayes(case)[0])


@argmax.says(r"It has neither the highest prior nor the highest likelihood, but it has the highest product\.")
def _(case):
    assert leads_in(case) == (False, False)


@argmax.says(r"There is a tie, because (.+) have the same prior × likelihood\.")
def _(case, names):
    tied = [f"“{name}”" for name in highest(bayes(case)[2])]
    assert names.split(" and ") == tied == case.scene.slots["winner"].split(" or ")


@argmax.says(
    r"Every candidate has a prior or a likelihood of 0\. This input could never occur, so there is no posterior\."
)
def _(case):
    assert not any(bayes(case)[2].values())


def test_argmax():
    argmax.check(
        {"prior": 0.5, "likelihoods": (0.1, 0.4, 0.5)},
        {"likelihoods": (0.15, 0.8, 0)},
        {"prior": 0.2, "likelihoods": (0.9, 0.3, 0.9)},
        {"prior": 0.98, "likelihoods": (1, 0.05, 0.05)},
        {"prior": 0.98, "likelihoods": (1, 0.0001, 0)},
        {"prior": 1, "likelihoods": (0, 1, 1)},
    )


joint = Claims("joint-table")


def means_of_x(case):
    """Before and after Y is known. Gaussian noise on X moves neither; noise on Y lets every row have a say."""
    cells, values = np.array(case.cells), np.arange(1, 4)
    rows = stats.norm.pdf(case.row, values, 0.4) if case.kind == "continuous" else values == case.row
    return np.average(values, weights=cells.sum(axis=0)), np.average(values, weights=rows @ cells)


@joint.says(r"The cells sum to #, not 1, so they are read as counts\.")
def _(case, total):
    assert total == np.sum(case.cells)
    assert float(total) != 1


@joint.says(r"A table of zeros is not a distribution\. Give at least one cell a number above 0\.")
def _(case):
    assert not np.any(case.cells)


@joint.says(r"Y = # never happens, so a probability “given Y = \1” is not defined\.")
def _(case, row):
    assert (row, case.kind, case.cells[case.row - 1]) == (case.row, "discrete", (0, 0, 0))


@joint.says(r"Learning that Y = # does not change the expectation of X, which stays at #\.")
def _(case, row, mean):
    before, after = means_of_x(case)
    assert (row, mean) == (case.row, before)
    assert after == pytest.approx(before, rel=1e-11)


@joint.says(r"Learning that Y = # (raises|lowers) the expectation of X from # to #\.")
def _(case, row, moves, before, after):
    assert (row, before, after) == (case.row, *means_of_x(case))
    assert after > before if moves == "raises" else after < before


@joint.says(
    r"Of the # points, # have Y = #, and # of those have X = 3\. "
    r"So the joint probability is \4/\1 = \4/\2 × \2/\1, which is the product rule\."
)
def _(case, total, in_row, row, cell):
    counts = np.array(SAMPLES[case.sample])
    assert "{1}x{0}".format(*counts.shape) == case.sample
    y, x = np.array([place for place, count in np.ndenumerate(counts) for _ in range(count)]).T + 1
    assert row == min(case.row, len(counts))
    given = x[y == int(row)]
    assert (total, in_row, cell) == (len(x), len(given), np.sum(given == 3))
    shown = [each.value for each in case.scene.readouts.values()]
    assert shown == pytest.approx([given.mean(), x.mean(), given.var(), x.var(), np.mean(given == 3)])


def test_joint_table():
    tables = [
        ((1, 2, 3), (4, 5, 6), (0, 0, 0)),
        ((1, 0, 1), (1, 1, 1), (0, 1, 0)),
        ((0, 0, 0), (0, 0, 0), (0, 1, 0)),
        ((12345, 12345, 12345), (12345, 12345, 12345), (12345, 12345, 12346)),
    ]
    joint.check(*({"cells": cells, "kind": kind} for cells in tables for kind in ("discrete", "continuous")))


density = Claims("density")


def density_at(case, x):
    humps = [(0.4, -0.54), (0.6, 0.36)] if case.two_peaks else [(1, 0)]
    return sum(weight * stats.norm.pdf(x, case.mu + shift, case.sigma) for weight, shift in humps)


def peak_of(case):
    return density_at(case, case.mu + np.linspace(-1, 1, 20_001)).max()


@density.says(r"A single point has no width, so its probability is 0, however high the density is there\.")
def _(case):
    assert case.a == case.b
    assert case.scene.readouts["area"].value == 0


@density.says(r"The density peaks at #\. It may be above 1, because only areas under it are probabilities\.")
def _(case, peak):
    assert peak == peak_of(case)
    assert peak > 1


@density.says(r"The total area is always 1, so a wide density is low: this one peaks at #\.")
def _(case, peak):
    assert peak == peak_of(case)
    assert peak < 1


@density.says(r"The area from # to # is #\.")
def _(case, low, high, area):
    ends = sorted((case.a, case.b))
    assert [low, high] == ends
    assert low < high
    x = np.linspace(*ends, 20_001)
    assert area == np.trapezoid(density_at(case, x), x)
    assert area > 0


def test_density():
    density.check({"sigma": 0.3989}, {"sigma": 0.39895}, {"a": 0.5, "b": -0.5}, {"a": 1, "b": 1.0001})


covariance = Claims("covariance")


def drawn_points(scene):
    dots = [mark for mark in scene.panels[0].marks if mark.layer_name in ("positive", "negative")]
    return np.concatenate([mark.x for mark in dots]), np.concatenate([mark.y for mark in dots])


def x_and_y(case):
    if case.shape == "cloud":
        return drawn_points(case.scene)
    x = case.centre + (np.arange(20_000) + 0.5) / 10_000 - 1
    return x, x**2


@covariance.says(r"The positive and negative products add up to 0, so the covariance is 0\.")
def _(case):
    assert np.cov(*x_and_y(case))[0, 1] == pytest.approx(0, abs=1e-12)


@covariance.says(r"The best straight line (rises|falls), and the correlation is #\.")
def _(case, slope, rho):
    fit = stats.linregress(*x_and_y(case))
    assert rho == fit.rvalue
    assert np.sign(fit.slope) == np.sign(rho) == (1 if slope == "rises" else -1)
    assert case.scene.readouts["covariance"].value == pytest.approx(np.cov(*x_and_y(case), bias=True)[0, 1])


@covariance.says(r"X tells us Y exactly, but correlation measures only how well a straight line fits\.")
def _(case):
    x, y = drawn_points(case.scene)
    assert y == pytest.approx(x**2)
    assert abs(case.scene.readouts["correlation"].value) < 1


@covariance.says(r"Changing the spread of Y does not change the correlation\.")
def _(case):
    other = covariance.demo.at(shape="cloud", tilt=case.tilt, spread=0.33)
    assert np.corrcoef(*drawn_points(other)) == pytest.approx(np.corrcoef(*x_and_y(case)))


def test_covariance():
    covariance.check({"centre": 1e-5}, {"centre": -1e-5}, {"shape": "cloud", "tilt": 0})


gaussian = Claims("log-gaussian")


def plane(case):
    """μ, A, B, Σ, and ln p(A) − ln p(B)."""
    mu, a = np.array(case.mean[0]), np.array(case.probe[0])
    b, cross = mu + (a - mu) * [1, -1], case.rho * case.sigma1 * case.sigma2
    sigma = np.array([[case.sigma1**2, cross], [cross, case.sigma2**2]])
    return mu, a, b, sigma, np.subtract(*stats.multivariate_normal(mu, sigma).logpdf([a, b]))


@gaussian.says(
    r"A is level with μ, so A and its mirror image B are the same point\. Drag A up or down to separate them\."
)
def _(case):
    _, a, b, _, _ = plane(case)
    assert a == pytest.approx(b)


@gaussian.says(
    r"With no correlation the ellipses are not tilted, so A and B lie on one contour and have the same density\."
)
def _(case):
    assert case.rho == 0
    assert plane(case)[-1] == pytest.approx(0, abs=1e-9)


@gaussian.says(
    r"A and B lie on exactly opposite sides of μ\. A Gaussian is symmetric about its mean, so they have the same density\."
)
def _(case):
    mu, a, b, _, gap = plane(case)
    assert (a + b) / 2 == pytest.approx(mu)
    assert gap == pytest.approx(0, abs=1e-9)


@gaussian.says(r"A and B lie on almost the same contour, so their densities differ by less than 0\.1%\.")
def _(case):
    assert math.exp(abs(plane(case)[-1])) < 1.001


@gaussian.says(
    r"A and B are equally far from μ, yet the density is # times as high at (A|B)\. "
    r"Counted in standard deviations, \2 is # from μ and (A|B) is #\."
)
def _(case, ratio, dense, near, thin, far):
    mu, a, b, sigma, gap = plane(case)
    assert dense + thin == ("AB" if gap > 0 else "BA")
    assert ratio == math.exp(abs(gap))
    assert [near, far] == [mahalanobis({"A": a, "B": b}[name], mu, np.linalg.inv(sigma)) for name in (dense, thin)]
    assert near < far
    assert ratio > 1


def entropies(case):
    """H[x₁, x₂] and H[x₁] + H[x₂], which the readouts must show too."""
    joint = stats.multivariate_normal(cov=plane(case)[3]).entropy()
    total = stats.norm(scale=[case.sigma1, case.sigma2]).entropy().sum()
    assert [each.value for each in case.scene.readouts.values()] == pytest.approx(
        [joint, total, total - joint], abs=1e-9
    )
    return joint, total


@gaussian.says(
    r"The entropy of the pair is # nats, which is less than the sum of the two entropies, #\. "
    r"The gap is the information that x₁ and x₂ share\."
)
def _(case, joint, total):
    assert (joint, total) == entropies(case)
    assert joint < total


@gaussian.says(
    r"With no correlation, x₁ and x₂ are independent\. The entropy of the pair equals the sum of the two entropies, # nats\."
)
def _(case, total):
    assert case.rho == 0
    assert (total, total) == entropies(case)


def test_log_gaussian():
    probes = [(1, 0), (0, 1), (0, 0), (1, 1e-4), (2, 3e-4)]
    gaussian.check({"rho": 1e-12}, {"rho": 0, "entropies": True}, *({"probe": (probe,)} for probe in probes))
