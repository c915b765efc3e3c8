"""The values and claims of “Multiplicity”, checked with exact arithmetic and SciPy."""

import math
from itertools import pairwise

import numpy as np
import pytest
from scipy import stats

from pages.course.chapter import DEMOS
from tests.claims import Claims, Printed
from tests.support import assert_fact, readouts, right_answer

DEMO = DEMOS["multiplicity"]
claims = Claims(DEMO.id)


def drawn_counts(scene, objects):
    return np.round(scene.panels[0].marks[0].exported[1] * objects).astype(int).tolist()


@claims.says(r"# objects can make this histogram in ([\d,.]+)(?:×10(\S+))? ways, so \(ln W\)/N = #\.")
def _(case, objects, digits, power, per_object):
    counts = drawn_counts(case.scene, case.objects)
    log_ways = math.lgamma(sum(counts) + 1) - sum(math.lgamma(n + 1) for n in counts)
    assert objects == sum(counts) == case.objects
    assert per_object == log_ways / case.objects
    exponent = int((power or "0").translate(str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹", "0123456789")))
    assert digits == math.exp(log_ways - exponent * math.log(10))


@claims.says(r"Only one bin is used, so there is only one way, and ln W = 0\.")
def _(case):
    assert np.count_nonzero(drawn_counts(case.scene, case.objects)) == 1


@claims.says(r"As N grows, \(ln W\)/N tends to the entropy of the shares, # nats\.")
def _(case, limit):
    shares = case.scene.supplied["shares"]
    assert limit == stats.entropy(shares)
    assert readouts(DEMO.id, shares=shares, objects=10**6)["per_object"] == pytest.approx(float(limit), abs=4e-4)


def test_claims():
    claims.check()


def test_five_three_two():
    found = readouts(DEMO.id, **DEMO.preset("5 : 3 : 2"))
    assert found == pytest.approx({"ways": 2520, "per_object": 0.7832, "entropy": 1.0297, "most": 1.0986}, abs=5e-5)
    per_object = [readouts(DEMO.id, objects=total)["per_object"] for total in (10, 1000, 10**6)]
    assert_fact("info.multiplicity", [*per_object, found["entropy"]])
    assert "flat" in right_answer(DEMO.id)


def test_figure_1_30():
    names = ("Figure 1.30, narrow", "Figure 1.30, broad", "Thirty equal bins")
    found = [readouts(DEMO.id, **DEMO.preset(name))["entropy"] for name in names]
    assert found == [Printed("1.77"), Printed("3.09"), Printed("3.401")]
    assert_fact("info.fig130.standin", found[:2])


def test_a_number_of_ways_beyond_any_float_is_still_written_out():
    digits = str(math.comb(1000, 500) * math.comb(500, 300))
    assert len(digits) == 445
    assert DEMO.at(objects=1000).readouts["ways"].text == f"{int(digits[:8]) / 1e7:.2f}×10⁴⁴⁴"


def test_another_way_moves_the_letters_and_keeps_the_histogram():
    scenes = [DEMO.at(objects=6, seed=seed) for seed in range(8)]
    ways = ["".join(scene.panels[0].marks[2].style["text"]) for scene in scenes]
    assert {"".join(sorted(way)) for way in ways} == {"ABCDEF"}
    assert all(way != following for way, following in pairwise(ways))
    assert all(drawn_counts(scene, 6) == [3, 2, 1] for scene in scenes)
