import itertools
import math
import re
from collections import Counter
from functools import cache

import mpmath
import numpy as np
import pytest
from scipy.spatial.distance import cdist
from scipy.stats import chi, zscore
from sklearn.datasets import load_wine

from core.data.columns import Column
from core.probability import draws
from tests.claims import NUMBER, Claims

cells, shell, radius, distances = map(Claims, ("cells", "shell", "gaussian-radius", "distances"))


@cache
def rows(own):
    """The features, and each row's class as the screen names it."""
    if not own:
        x, labels = load_wine(return_X_y=True)
        return x, [f"Cultivar {label + 1}" for label in labels]
    return np.transpose([c.values for c in own[:-1]]), [f"“{own[-1].labels[int(v)]}”" for v in own[-1].values]


def grid(case):
    """Each row's cell, and the query's."""
    x = rows(case.own)[0]
    z = (x - x.min(axis=0)) / np.ptp(x, axis=0)
    query = [case.across, case.up, *np.median(z, axis=0)[2:]]
    *found, queried = (
        tuple(min(int(v * case.cells), case.cells - 1) for v in row[: case.dimension]) for row in [*z, query]
    )
    return found, queried


def votes(case):
    found, queried = grid(case)
    return Counter(name for name, cell in zip(rows(case.own)[1], found, strict=True) if cell == queried)


@cells.says(r"With # features?, the # (?:wines|rows) fill")
def _(case, features, count):
    found, queried = grid(case)
    assert (features, count) == (len(queried), len(found))


@cells.says(r"all # cells\.")
def _(case, total):
    found, queried = grid(case)
    assert total == len(set(found)) == case.cells ** len(queried)


@cells.says(r"# of the # cells \((under )?#\)\.")
def _(case, filled, total, under, share):
    found, queried = grid(case)
    count = case.cells ** len(queried)
    assert (filled, total) == (len(set(found)), count)
    assert filled / count < share if under else share == filled / count


@cells.says(r"The new point's cell is empty, so the grid has no answer\.")
def _(case):
    assert not votes(case)


@cells.says(r"The # votes in the new point's cell end in a tie\.")
def _(case, total):
    (_, first), (_, second) = votes(case).most_common(2)
    assert (total, first) == (votes(case).total(), second)


@cells.says(r"The new point's cell picks (.+), with # of # votes?\.")
def _(case, name, won, total):
    tally = votes(case)
    assert total == tally.total()
    assert won == tally.pop(name)
    assert won > max(tally.values(), default=0)


def different_products(dimension, order):
    return len({tuple(sorted(factors)) for factors in itertools.product(range(dimension), repeat=order)})


@cells.says(r"With one feature, each order has just one product, and so one weight\.")
def _(case):
    assert len(grid(case)[1]) == 1


@cells.says(
    r"Swapping two factors gives the same product, so the # products of order 2 need only # weights\. "
    r"Order 3 needs ([\d +…]+) = #\."
)
def _(case, products, pairs, added, triples):
    dimension = len(grid(case)[1])
    counts = [different_products(dimension, order) for order in range(4)]
    assert [products, pairs, triples] == [dimension**2, *counts[2:]]
    assert [each.value for each in case.scene.readouts.values()] == [dimension**2, *counts[2:], sum(counts)]
    parts = [str(different_products(d, 2)) for d in range(1, dimension + 1)]
    assert re.fullmatch(re.escape(added).replace("…", ".+"), " + ".join(parts))
    rows = np.array([[int(cell.replace(",", "")) for cell in row[1:]] for row in case.scene.grids[0].rows]).T
    assert (rows[0] == np.arange(1, dimension + 1)).all()
    assert (rows[1:] == rows[:-1].cumsum(axis=1)).all()


def test_cells():
    cells.check(
        {"up": 0.3}, {"dimension": 1, "across": 1}, {"dimension": 13, "cells": 10}, {"dimension": 1, "weights": True}
    )


def assert_tiny(text, value):
    """For a printed number that may be too small for a float."""
    digits, _, power = text.translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789", "%")).partition("×10")
    scaled = value * (100 if text.endswith("%") else 1) / mpmath.mpf(10) ** int(power or 0)
    assert abs(scaled - float(digits)) <= 0.501 * 10.0 ** -len(digits.partition(".")[2])
    assert (float(digits) == 0) == (value == 0)


def as_printed(case, words):
    return re.findall(f"{words} ({NUMBER})", case.scene.takeaway)[-1]


@shell.says(r"In # dimensions?, the outer # of the radius holds (?:#|nearly all) of the volume\.")
def _(case, dimension, epsilon, share):
    expected = 1 - (1 - mpmath.mpf(case.epsilon)) ** case.dimension
    assert (dimension, epsilon) == (case.dimension, case.epsilon)
    assert expected > 0.999 if share is None else share == float(expected) and 0 < share < 1


@shell.says(rf"The share left in the core is only {NUMBER}\.")
def _(case):
    assert_tiny(as_printed(case, "is only"), (1 - mpmath.mpf(case.epsilon)) ** case.dimension)


@shell.says(r"A shell with no thickness holds none of the volume\.")
def _(case):
    assert case.epsilon == 0


@shell.says(r"A shell that is as thick as the radius is the whole ball\.")
def _(case):
    assert case.epsilon == 1


@shell.says(r"In one dimension, the ball and its cube are the same line segment\.")
def _(case):
    assert case.dimension == 1


@shell.says(
    rf"In # dimensions, the ball fills {NUMBER} of its cube\. It still touches every face, but the corners are # radii from the centre\."
)
def _(case, dimension, corner):
    volume = mpmath.mpf(1 + case.dimension % 2)
    for d in range(2 + case.dimension % 2, case.dimension + 1, 2):
        volume *= 2 * mpmath.pi / d
    assert (dimension, corner) == (case.dimension, math.hypot(*[1] * case.dimension))
    assert_tiny(as_printed(case, "fills"), volume / 2**case.dimension)


@shell.says(r"Here x = D/2 = #\. One step to the right multiplies the gamma function by x: Γ\(#\) = # × # = #\.")
def _(case, x, following_x, factor, here, following):
    half = min(case.dimension, 6) / 2
    expected = [math.gamma(half), math.gamma(half + 1)]
    assert [x, following_x, factor, here, following] == [half, half + 1, half, *expected]
    shown = [each.value for each in case.scene.readouts.values()]
    assert shown == pytest.approx([*expected, half, math.pi**half / expected[1]])


def test_shell():
    shell.check(
        {"dimension": 1, "view": "cube"}, {"dimension": 1000, "view": "cube"}, {"dimension": 2, "epsilon": 1e-5}
    )


@radius.says(r"In one dimension, the most likely distance from the centre is 0\.")
def _(case):
    assert chi.pdf(np.linspace(0, 5, 51), case.dimension).argmax() == 0


@radius.says(r"The density peaks at the centre, but in # dimensions a draw lies # away on average\.")
def _(case, dimension, mean):
    half = mpmath.mpf(case.dimension) / 2
    assert (dimension, mean) == (case.dimension, float(mpmath.sqrt(2) * mpmath.gamma(half + 0.5) / mpmath.gamma(half)))


@radius.says(rf"The probability of landing within # of the centre is (over )?{NUMBER}\.")
def _(case, reach, over):
    inside = mpmath.gammainc(case.dimension / 2, 0, case.radius**2 / 2, regularized=True)
    assert reach == case.radius
    if over:
        assert inside > float(as_printed(case, "is over"))
    else:
        assert_tiny(as_printed(case, "of the centre is"), inside)


def test_gaussian_radius():
    radius.check({"dimension": 1, "radius": 35}, {"dimension": 1000, "radius": 0.5}, count=30)


@cache
def search(noise, k, seed, own):
    """The mean of nearest ÷ farthest, and the accuracy of the vote, by measuring every distance."""
    x, names = rows(own)
    order = draws.permutation(seed, len(x))
    x = np.hstack([zscore(x)[order], draws.coarse_normal(seed, 0, len(x), noise).T])
    apart, names = cdist(x, x), np.array(names)[order]
    ranked = np.argsort(apart, axis=1)[:, 1:]
    # Among equal counts, a Counter gives the one that it met first, which is the nearest.
    picks = [Counter(names[nearest[:k]]).most_common(1)[0][0] for nearest in ranked]
    return np.mean(np.sort(apart)[:, 1] / apart.max(axis=1)), np.mean(names == picks)


@distances.says(r"With only the # real features,")
def _(case, real):
    assert (case.noise, real) == (0, rows(case.own)[0].shape[1])


@distances.says(r"With # noise features?,")
def _(case, noise):
    assert noise == case.noise > 0


@distances.says(r"the nearest neighbour is on average # as far away as the farthest\.")
def _(case, ratio):
    assert ratio == search(case.noise, case.k, case.seed, case.own)[0]


@distances.says(r"The vote is right # of the time(?:, against # without noise)?\.")
def _(case, accuracy, clean):
    assert accuracy == search(case.noise, case.k, case.seed, case.own)[1]
    assert clean is None or clean == search(0, case.k, case.seed, case.own)[1]


def test_distances():
    distances.check(*({"k": k, "noise": 300} for k in (2, 4, 6)), {"noise": 1}, count=10)


def test_no_result_depends_on_the_names_of_the_classes():
    """Ratings from 1 to 5 give many equal distances, and many tied votes."""
    rng = np.random.default_rng(0)
    features, kinds = [Column(name, rng.integers(1, 6, 60).astype(float)) for name in "xy"], np.arange(60) % 4
    for claims, settings in ((cells, [{"cells": 2}, {"cells": 3}]), (distances, [{"k": 2}, {"k": 5, "noise": 20}])):
        results = []
        for names in list(itertools.permutations("abcd"))[::8]:
            numbered = np.array([sorted(names).index(name) for name in names], dtype=float)
            own = (*features, Column("kind", numbered[kinds], tuple("abcd")))
            back = {f"“{name}”": str(kind) for kind, name in enumerate(names)}
            said = " ".join(claims.demo.at(own, **values).takeaway for values in settings)
            results.append(re.sub("“.”", lambda found, back=back: back[found[0]], said))
        assert len(set(results)) == 1
