"""The counting demo: known values, and each sentence of its takeaway, in exact fractions."""

import math
from fractions import Fraction

import pytest
from scipy import stats

from pages.course.chapter import DEMOS
from pages.kit.marks import Label
from tests.claims import Claims
from tests.support import readouts, right_answer

DEMO, claims = DEMOS["frequencies"], Claims("frequencies")
FRUIT = "(apple|orange|lime)"


def labels(scene, layer):
    return [mark.text for mark in scene.panels[0].marks if isinstance(mark, Label) and mark.layer_name == layer]


def test_the_lectures_boxes():
    shown = readouts("frequencies", draws=100)
    assert (shown["probability"], shown["probability_given"]) == pytest.approx((0.45, 2 / 3))
    assert shown["standard_error"] == pytest.approx(0.0497, abs=5e-5)
    assert DEMO.at().grids[0].rows[-1] == ["Total", "0.550", "0.450", "1.000"]


def test_the_three_boxes_of_exercise_1_3():
    values = {"chances": (0.2, 0.2, 0.6), "contents": ((3, 4, 3), (1, 1, 0), (3, 3, 4)), "box": "green"}
    assert readouts("frequencies", **values, fruit="apple")["probability"] == pytest.approx(0.34)
    assert readouts("frequencies", **values)["probability_given"] == pytest.approx(0.5)


def test_the_long_run_is_close_to_the_probabilities():
    shown = readouts("frequencies", **DEMO.preset("The long run"))
    assert (shown["share"], shown["share_given"]) == pytest.approx((0.45, 2 / 3), abs=0.015)


def test_the_table_adds_up():
    scene = DEMO.at(**DEMO.preset("Ten draws"))
    a, b, c, d = map(int, labels(scene, "counts")[2:])
    assert list(map(int, labels(scene, "totals")[2:])) == [a + b, c + d, a + c, b + d, 10]
    assert scene.readouts["share_given"].value == pytest.approx(b / (b + d))


def test_no_apple_is_due():
    assert readouts("frequencies", **DEMO.words.question.values)["share"] == 1
    assert right_answer("frequencies") == "No, nothing has changed"
    after = [readouts("frequencies", draws=10_000, seed=seed)["after_run"] for seed in range(40)]
    assert sum(after) / 40 == pytest.approx(0.45, abs=0.02)
    assert math.isnan(readouts("frequencies", **DEMO.words.question.values)["after_run"])


def chance(case, fruit):
    """An empty box is picked again."""
    assert fruit == case.fruit
    column = ["apple", "orange", "lime"].index(fruit)
    boxes = [(Fraction(p), row) for p, row in zip(case.chances, case.contents, strict=False) if any(row)]
    return sum(p * Fraction(int(row[column]), int(sum(row))) for p, row in boxes) / sum(p for p, _ in boxes)


@claims.says(r"There is nothing to draw\. Put some fruit in a box whose probability is above 0\.")
def _(case):
    assert all(p * sum(row) == 0 for p, row in zip(case.chances, case.contents, strict=False))


@claims.says(rf"The probability of {FRUIT}s is # here, so their share is exactly \2 after any number of draws\.")
def _(case, fruit, p):
    assert float(p) == chance(case, fruit) == case.scene.readouts["share"].value


@claims.says(
    rf"# draws? gave # {FRUIT}s?, which is a share of #\. "
    r"The probability is #, and a share typically misses it by about # at this N\."
)
def _(case, draws, count, fruit, share, p, error):
    counts = stats.binom(case.draws, float(chance(case, fruit)))
    low, high = counts.interval(1 - 1e-6)
    assert low <= count <= high
    assert (draws, share, p, error) == (case.draws, count / draws, chance(case, fruit), counts.std() / case.draws)


def test_takeaways():
    claims.check({"contents": ((0, 3, 0), (0, 7, 0), (0, 1, 0)), "chances": (0.1, 0.7, 0.2)})
