"""What the information demos' takeaways claim, checked with SciPy, scikit-learn and exact arithmetic."""

import math
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations

import numpy as np
import pytest
from scipy import stats
from scipy.optimize import minimize
from sklearn.metrics import mutual_info_score
from sklearn.metrics.cluster import contingency_matrix, expected_mutual_information

from core.data.columns import Column
from core.probability.mixture import Mixture
from tests.claims import NUMBER, Claims, Printed

AMOUNT = f"({NUMBER} (?:bits|nats))"


def in_unit(case, nats):
    return nats / math.log(2) if case.unit == "bits" else nats


def assert_amount(case, text, nats):
    """A printed number with its unit."""
    value, unit = text.split()
    assert unit == case.unit
    assert Printed(value) == in_unit(case, nats)


# Entropy

entropy = Claims("entropy")


def chances(case):
    return np.array(case.p or [case.q] + [(1 - case.q) / (case.outcomes - 1)] * (case.outcomes - 1))


@entropy.says(r"One outcome is certain, so seeing it tells you nothing new\. The entropy is 0\.")
def _(case):
    assert chances(case).max() == pytest.approx(1)
    assert stats.entropy(chances(case)) == 0


@entropy.says(
    rf"For two independent draws, the probabilities multiply and the surprises add\. So the entropy doubles, to {AMOUNT}\."
)
def _(case, pair):
    assert case.twice
    assert_amount(case, pair, 2 * stats.entropy(chances(case)))


@entropy.says(rf"The # outcomes are equally likely\. This gives the largest possible entropy, {AMOUNT}\.")
def _(case, count, most):
    assert chances(case) == pytest.approx([1 / count] * int(count))
    assert_amount(case, most, math.log(count))


@entropy.says(
    r"Outcome 0 would be infinitely surprising, but it never happens, so it adds no area\. "
    rf"The other outcomes give an entropy of {AMOUNT}\."
)
def _(case, rest):
    assert chances(case)[0] == 0
    assert_amount(case, rest, stats.entropy(chances(case)[1:]))


@entropy.says(
    rf"Outcome 0 has probability #, so its surprise is {AMOUNT}\. "
    rf"The entropy is the average surprise over all outcomes: {AMOUNT}\."
)
def _(case, chance, surprise, average):
    assert chance == chances(case)[0]
    assert_amount(case, surprise, -math.log(chances(case)[0]))
    assert_amount(case, average, stats.entropy(chances(case)))


def test_entropy():
    entropy.check({"q": 1 / 3, "outcomes": 3}, {"q": 0.5000001}, {"q": 1e-9}, {"q": 0, "outcomes": 3}, {"q": 0.9999})


# KL divergence

kl = Claims("kl")


def distributions(case):
    """By name: the probabilities, or the densities times the spacing of a fine grid."""
    left = 1 - case.closeness
    if case.kind == "gaussians":
        x = np.linspace(-18, 18, 1441)
        return {
            "p": stats.norm.pdf(x) / 40,
            "q": stats.norm.pdf(x, left * case.mean, left * case.sd + case.closeness) / 40,
        }
    count = max(len(case.p), len(case.q))
    p, q = (np.pad(each, (0, count - len(each))) for each in (case.p, case.q))
    return {"p": p, "q": left * q + case.closeness * p}


def divergences(case):
    """The one on show, and the one the other way round."""
    if case.kind == "gaussians":  # Gauss–Hermite quadrature is exact for a log ratio of Gaussians.
        mean, sd = (1 - case.closeness) * case.mean, (1 - case.closeness) * case.sd + case.closeness
        z, weights = np.polynomial.hermite_e.hermegauss(5)
        pairs = [((0, 1), (mean, sd)), ((mean, sd), (0, 1))]
        ratios = [stats.norm.logpdf(a[0] + a[1] * z, *a) - stats.norm.logpdf(a[0] + a[1] * z, *b) for a, b in pairs]
        both = [np.average(ratio, weights=weights) for ratio in ratios]
    else:
        p, q = distributions(case).values()
        both = [stats.entropy(p, q), stats.entropy(q, p)]
    return both[::-1] if case.swap else both


@kl.says(
    r"KL\((.) ‖ (.)\) is infinite\. Outcome (.) can happen under \1, but \2 gives it probability 0, so its surprise is infinite\."
)
def _(case, first, second, outcome):
    assert first + second == ("qp" if case.swap else "pq")
    assert distributions(case)[first][ord(outcome) - ord("a")] > 0
    assert distributions(case)[second][ord(outcome) - ord("a")] == 0


@kl.says(rf"Believing (.) when the truth is (.) adds {AMOUNT} to the average surprise\.")
def _(case, second, first, cost):
    assert first + second == ("qp" if case.swap else "pq")
    assert_amount(case, cost, divergences(case)[0])


@kl.says(
    r"With the two swapped, KL is infinite, because (.) gives probability 0 to an outcome that can happen under (.)\."
)
def _(case, first, second):
    assert divergences(case)[1] == math.inf
    assert (distributions(case)[second][distributions(case)[first] == 0] > 0).any()


@kl.says(r"Here q equals p, so KL is 0 in both directions, and the cross entropy equals the entropy\.")
def _(case):
    assert distributions(case)["q"] == pytest.approx(distributions(case)["p"], abs=1e-5)
    assert case.scene.readouts["cross_entropy"].text == case.scene.readouts["entropy"].text


@kl.says(r"Here swapping the two gives the same number, but usually it does not\.")
def _(case):
    assert Printed(case.scene.readouts["kl"].text) == in_unit(case, divergences(case)[1])


@kl.says(rf"With the two swapped, KL is {AMOUNT}, so the order matters\.")
def _(case, cost):
    assert_amount(case, cost, divergences(case)[1])
    assert case.scene.takeaway.replace("\u00a0", " ").count(f" {cost}") == 1


def test_kl():
    kl.check({"p": (0.2, 0.8), "q": (0.8, 0.2)}, {"kind": "gaussians", "sd": 1}, {"closeness": 0.999}, count=120)


# Coding

coding = Claims("coding")


def least_cost(weights):
    """Of any prefix code: the sum of the weights that are made by merging the two least, again and again."""
    weights, cost = sorted(weights), 0
    while len(weights) > 1:
        cost += weights[0] + weights[1]
        weights = sorted([weights[0] + weights[1], *weights[2:]])
    return cost


def counts(case):
    return [count for _, count in Counter(case.text).most_common()]


def extra_digits(case):
    """Ties allow several wrong codes, so the exported one is checked to be a best code for its frequencies."""
    lengths, n = list(case.scene.exported["Digits in the wrong code's word"].values()), np.array(counts(case))
    expects = (1 - case.wrong) * n + case.wrong * n[::-1]
    assert sum(Fraction(1, 2**length) for length in lengths) == 1
    assert expects @ lengths == pytest.approx(least_cost(expects))
    return n @ lengths - least_cost(n)


@coding.says(r"The text is empty, so there is nothing to code\. Type something\.")
def _(case):
    assert case.text == ""


@coding.says(r"The text has only one kind of symbol, so the entropy is 0 and the code needs no digits\.")
def _(case):
    assert len(set(case.text)) == 1


@coding.says(r"The right code sends these # symbols in # binary digits\.")
def _(case, symbols, digits):
    assert (symbols, digits) == (len(case.text), least_cost(counts(case)))


@coding.says(r"That is exactly the lower bound set by the entropy\.")
def _(case):
    assert least_cost(counts(case)) == pytest.approx(len(case.text) * stats.entropy(counts(case), base=2))


@coding.says(r"The lower bound set by the entropy is #\.")
def _(case, bound):
    assert bound == len(case.text) * stats.entropy(counts(case), base=2)
    assert bound <= least_cost(counts(case))


@coding.says(r"The wrong code needs # more\.")
def _(case, extra):
    assert extra == extra_digits(case)
    assert extra > 0


@coding.says(r"The wrong code is just as short\.")
def _(case):
    assert extra_digits(case) == 0


def test_coding():
    rng = np.random.default_rng(0)
    texts = ["ab", "abc", *("".join(rng.choice(list("aaaabbcdefg "), size)) for size in rng.integers(2, 300, 15))]
    settings = [{"wrong": 0.5}, {"wrong": 1, "unit": "nats"}]
    coding.check(*({"text": text} | values for text in texts for values in settings), count=20)


# Jensen's inequality

jensen = Claims("jensen")


def gap_and_kl(case):
    others = int(case.count) - 1
    p = np.array([case.weight, *[(1 - case.weight) / others] * others])
    x = case.a * (case.b / case.a) ** (np.arange(others + 1) / others)
    return math.log(np.average(x, weights=p) / stats.gmean(x, weights=p)), stats.entropy(p, p * x)


@jensen.says(r"The (?:two )?values are equal, so x never varies\.")
def _(case):
    assert case.a == case.b


@jensen.says(r"The value (a|b) has probability 1, so x never varies\.")
def _(case, end):
    assert case.weight == {"a": 1, "b": 0}[end]


@jensen.says(r"There is no gap, q equals p, and KL is 0\.")
def _(case):
    assert gap_and_kl(case) == pytest.approx((0, 0))


@jensen.says(
    rf"At the mean of x, the chord lies {AMOUNT} above the curve\. This gap equals KL\(p ‖ q\)\. "
    r"No chord goes below a convex curve, so KL is never negative\."
)
def _(case, gap):
    for nats in gap_and_kl(case):
        assert_amount(case, gap, nats)
        assert nats > 0


@jensen.says(
    rf"With # values, the mean of the heights lies {AMOUNT} above the curve\. "
    r"Any mean of these points is in the shaded shape, which never goes below the curve\."
)
def _(case, count, gap):
    assert count == int(case.count) > 2
    for nats in gap_and_kl(case):
        assert_amount(case, gap, nats)
        assert nats > 0


def test_jensen():
    jensen.check({"a": 1, "b": 1.001}, {"weight": 1e-6}, *({"count": "3", "weight": end} for end in (0, 1)))


# KL and likelihood

likelihood = Claims("kl-likelihood")
GRID = np.linspace(-24, 24, 2401)
LOG_HUMPS = np.logaddexp(stats.norm.logpdf(GRID, -2, 0.5), stats.norm.logpdf(GRID, 2, 0.5)) - math.log(2)


def kl_on_grid(mean, sd, *, reverse=False):
    first, second = (LOG_HUMPS, stats.norm.logpdf(GRID, mean, sd))[:: -1 if reverse else 1]
    return np.trapezoid(np.exp(first) * (first - second), GRID)


@cache
def best_gaussian():
    """Its mean, σ and KL, by a search."""
    found = minimize(lambda x: kl_on_grid(*x), [1, 1], bounds=[(-3, 3), (0.2, 3)], tol=1e-12)
    return (*found.x, found.fun)


def kl_of_likeliest(case):
    return kl_on_grid(*stats.norm.fit(Mixture([0.5, 0.5], [-2, 2], [0.5, 0.5]).sample(case.seed, case.count)[0]))


@likelihood.says(
    rf"KL\(p ‖ q\) is {AMOUNT}\. It grows where p is high and q is low\. "
    rf"The reverse KL is {AMOUNT}\. It grows where q is high and p is low\."
)
def _(case, forward, reverse):
    assert_amount(case, forward, kl_on_grid(case.mean, case.sd))
    assert_amount(case, reverse, kl_on_grid(case.mean, case.sd, reverse=True))


@likelihood.says(
    rf"No Gaussian has a KL below {AMOUNT}\. The best one has the mean and variance of p, "
    r"so it covers both peaks and is highest where there is little data\."
)
def _(case, least):
    mean, sd, nats = best_gaussian()
    assert_amount(case, least, nats)
    assert_amount(case, least, kl_on_grid(case.mean, case.sd))
    assert (mean, sd**2) == pytest.approx((0, 2**2 + 0.5**2), abs=1e-3)
    assert np.interp(mean, GRID, LOG_HUMPS) < LOG_HUMPS.max() - math.log(100)


@likelihood.says(rf"KL is {AMOUNT}, and the least possible is #\.")
def _(case, now, least):
    assert_amount(case, now, kl_on_grid(case.mean, case.sd))
    assert least == in_unit(case, best_gaussian()[2])


@likelihood.says(r"Maximising the likelihood of these # points comes very close, with a KL of #\.")
def _(case, count, fitted):
    assert (count, fitted) == (case.count, in_unit(case, kl_of_likeliest(case)))
    assert kl_of_likeliest(case) < 1.02 * best_gaussian()[2]


@likelihood.says(r"With only # points the estimate of KL is rough\. Maximising the likelihood gives a KL of #\.")
def _(case, count, fitted):
    assert (count, fitted) == (case.count, in_unit(case, kl_of_likeliest(case)))
    assert kl_of_likeliest(case) > 1.01 * best_gaussian()[2]
    assert count < 1000


def test_kl_likelihood():
    likelihood.check(*({"count": count, "seed": seed} for count in (10, 100) for seed in range(10)))


def test_the_presets_for_the_least_kl_have_it():
    reverse = minimize(lambda x: kl_on_grid(*x, reverse=True), [1.5, 1], bounds=[(-3, 3), (0.2, 3)]).fun
    for label, name, least in (("Least KL", "kl", best_gaussian()[2]), ("Least reverse KL", "reverse_kl", reverse)):
        assert Printed(likelihood.demo.at(**likelihood.demo.preset(label), unit="nats").readouts[name].text) == least


# Cross entropy

loss = Claims("cross-entropy")


def winners(case):
    cat, dog = (Fraction(each).limit_denominator(10**7) for each in (case.cat, case.dog))
    shares = {"cat": cat, "dog": min(dog, 1 - cat), "fox": max(1 - cat - dog, 0)}
    return {name for name, share in shares.items() if share == max(shares.values())}


@loss.says(
    r"The model gave the true class probability 0, so the loss is infinite\. No number of good predictions can make up for it\."
)
def _(case):
    assert case.cat == 0


@loss.says(r"The model is certain and right\. The prediction equals the target, so the loss is 0\.")
def _(case):
    assert case.cat == 1


@loss.says(r"The cat ties for first place\.")
def _(case):
    assert winners(case) > {"cat"}


@loss.says(r"The model (correctly|wrongly) predicts (cat|dog|fox)\.")
def _(case, how, animal):
    assert winners(case) == {animal}
    assert (how == "correctly") == (animal == "cat")


@loss.says(r"The model is wrong: dog and fox tie for first place\.")
def _(case):
    assert winners(case) == {"dog", "fox"}


@loss.says(rf"The loss is {AMOUNT}\. It depends only on the probability of the true class, #\.")
def _(case, amount, chance):
    assert chance == case.cat
    assert_amount(case, amount, -math.log(case.cat))


def test_cross_entropy():
    ties = [(0.2, 0.4), (0.1, 0.45), (0.4, 0.4), (0.4, 0.2), (0.5, 0.9), (1 / 3, 1 / 3), (1 / 7, 3 / 7), (3 / 7, 1 / 7)]
    loss.check(*({"cat": cat, "dog": dog} for cat, dog in ties))


# Mutual information

mutual = Claims("mutual-information")


def information_of(table):
    table = np.array(table, dtype=float)
    return stats.entropy(table.ravel(), np.outer(table.sum(axis=1), table.sum(axis=0)).ravel())


def typed(case):
    return np.array(case.table or case.cells)


def binned(case):
    """Each row's two bins, from the sizes of the bins that the screen lists."""
    found = []
    for column, grid in zip(case.own, case.scene.grids, strict=True):
        sizes = [int(row[1].replace(",", "")) for row in grid.rows]
        if column.labels:
            ranked = sorted(set(column.values), key=lambda value: (-np.sum(column.values == value), value))
            bins = np.minimum([ranked.index(value) for value in column.values], len(sizes) - 1)
        else:
            bins = np.searchsorted(np.cumsum(sizes), stats.rankdata(column.values, "min"))
        assert np.bincount(bins).tolist() == sizes
        found.append(bins)
    return found


@mutual.says(
    rf"Y is (always|never) flipped, so it tells you X exactly\. The mutual information is the whole entropy of X, {AMOUNT}\."
)
def _(case, how, shared):
    assert case.flip == {"always": 1, "never": 0}[how]
    assert_amount(case, shared, math.log(2))


@mutual.says(r"Y is flipped half the time, so it is independent of X\. The mutual information is 0\.")
def _(case):
    assert case.flip == pytest.approx(0.5)


@mutual.says(
    rf"Seeing Y lowers the entropy of X from # to {AMOUNT}\. The drop, {AMOUNT}, is their mutual information\."
)
def _(case, before, after, drop):
    assert before == in_unit(case, math.log(2))
    assert_amount(case, after, stats.bernoulli.entropy(case.flip))
    assert_amount(case, drop, information_of([[1 - case.flip, case.flip], [case.flip, 1 - case.flip]]))


@mutual.says(r"Every cell is 0, so there is no distribution to measure\. Type a probability or a count in a cell\.")
def _(case):
    assert typed(case).size
    assert not typed(case).any()


@mutual.says(r"The cells sum to #, not 1, so they are read as counts\.")
def _(case, total):
    assert total == typed(case).sum()
    assert typed(case).sum() != pytest.approx(1)


@mutual.says(r"X and Y are independent: p\(x, y\) = p\(x\) p\(y\) in every cell, so the mutual information is 0\.")
def _(case):
    assert np.linalg.matrix_rank(typed(case)) == 1


@mutual.says(rf"On average, seeing X or Y lowers the entropy of the other by {AMOUNT}\.")
def _(case, drop):
    assert np.linalg.matrix_rank(typed(case)) > 1
    for table in (typed(case), typed(case).T):
        rows = table[table.any(axis=1)]
        left = np.average(stats.entropy(rows, axis=1), weights=rows.sum(axis=1))
        assert_amount(case, drop, stats.entropy(table.sum(axis=0)) - left)


@mutual.says(rf"In these bins, your columns share {AMOUNT}\.")
def _(case, shared):
    assert_amount(case, shared, mutual_info_score(*binned(case)))


@mutual.says(rf"Shuffled rows average {AMOUNT}, (by chance alone|so this is no sign of dependence)\.")
def _(case, chance, verdict):
    x, y = binned(case)
    if len(x) <= 5:
        average = np.mean([information_of(contingency_matrix(x, each)) for each in set(permutations(y))])
    else:
        average = expected_mutual_information(contingency_matrix(x, y, sparse=True), len(x))
    assert_amount(case, chance, average)
    assert (mutual_info_score(x, y) > average + 1e-9) == (verdict == "by chance alone")


@mutual.says(rf"With # noise in Y, the columns would share {AMOUNT}\.")
def _(case, share, noisy):
    table = contingency_matrix(*binned(case))
    replaced = case.flip * table.sum(axis=0) / table.sum() + (1 - case.flip) * np.eye(table.shape[1])
    assert share == case.flip
    assert_amount(case, noisy, information_of(table @ replaced))


def test_mutual_information():
    five = Column("x", np.arange(5.0)), Column("y", np.array([3.0, 1, 4, 0, 9]))
    tables = [[[1e6, 1e6], [1e6, 999_999]], [[3, 1], [0, 0]], [[2, 4], [3, 6]], [[0.5, 0], [0, 0.5]]]
    mutual.check(({}, five), ({"bins": 2}, five), {"flip": 0.5000001}, *({"cells": each} for each in tables), count=40)
