"""The values and claims of “Jacobian in 2D”, checked against the drawn shapes and with SciPy."""

import math

import numpy as np
import pytest
from scipy import integrate, stats

from pages.course.chapter import DEMOS
from tests.claims import Claims
from tests.support import readouts, right_answer

DEMO = DEMOS["jacobian-2d"]
claims = Claims(DEMO.id)


def drawn_areas(scene):
    """The signed areas of the patch and of its image, by the shoelace formula."""
    marks = {getattr(mark, "name", ""): mark for panel in scene.panels for mark in panel.marks}
    shapes = marks["The old patch"], marks["The new patch"]
    return [-np.trapezoid(shape.y[:-1], shape.x[:-1]) for shape in shapes]


def check_linear(case, factor):
    matrix = np.array([[case.stretch, case.shear], [0, case.stretch_up]])
    x, (patch, image) = np.array([case.x1, case.x2]), drawn_areas(case.scene)
    after = stats.multivariate_normal(cov=matrix @ matrix.T).pdf(matrix @ x)
    assert factor == abs(image / patch)
    assert factor == stats.norm.pdf(x).prod() / after
    assert case.scene.readouts["after"].value == pytest.approx(after)


@claims.says(r"The map multiplies every area by #, so it divides the density by #\.")
def _(case, area, density):
    check_linear(case, area)
    check_linear(case, density)


@claims.says(r"The patch keeps its area, so the density keeps its height\.")
def _(case):
    check_linear(case, pytest.approx(1, abs=5e-4))


@claims.says(r"The shear b has no effect on this\.")
def _(case):
    unsheared = DEMO.at(stretch=case.stretch, stretch_up=case.stretch_up, shear=0)
    assert drawn_areas(case.scene) == pytest.approx(drawn_areas(unsheared))


@claims.says(r"It also mirrors the plane: det A is negative, so we need its absolute value\.")
def _(case):
    assert math.prod(drawn_areas(case.scene)) < 0


@claims.says(r"With a = 0, the map flattens the plane onto a line\. It cannot be undone, and y has no density\.")
def _(case):
    assert drawn_areas(case.scene)[1] == pytest.approx(0, abs=1e-9)
    assert math.isnan(case.scene.readouts["after"].value)


@claims.says(r"Polar coordinates multiply the density by the radius, here #\.")
def _(case, radius):
    patch, image = drawn_areas(case.scene)
    assert abs(patch / image) == pytest.approx(case.radius, rel=3e-3)
    assert (
        radius == case.scene.readouts["after"].value / case.scene.readouts["before"].value == pytest.approx(case.radius)
    )


@claims.says(r"The integral of exp\(−r²/2\) out to this radius is #, and over the whole plane it is 2π\.")
def _(case, volume):
    assert volume == math.tau * stats.chi2.cdf(case.radius**2, 2)


def test_claims():
    claims.check({"stretch": 0})


def test_exercise_1_32():
    found = readouts(DEMO.id, **DEMO.preset("Exercise 1.32"))
    assert found["area"] == 3
    assert found["after"] == pytest.approx(found["before"] / 3)
    assert found["entropy"] == pytest.approx(1.0986, abs=5e-5)


def test_exercise_1_7():
    over_a_line = integrate.quad(lambda x: math.exp(-(x**2) / 2), -np.inf, np.inf)[0]
    assert float(DEMO.at(**DEMO.preset("Exercise 1.7")).slots["volume"]) == pytest.approx(over_a_line**2, abs=0.01)


@pytest.mark.parametrize(("preset", "signed_area"), [("Only a shear", 1), ("A mirror", -1)])
def test_a_shear_and_a_mirror_keep_the_density(preset, signed_area):
    scene = DEMO.at(**DEMO.preset(preset))
    assert drawn_areas(scene) == pytest.approx([1, signed_area])
    assert scene.readouts["after"].value == pytest.approx(scene.readouts["before"].value)
    assert right_answer(DEMO.id) == "No"


def test_the_probability_in_the_patch():
    assert readouts(DEMO.id)["probability"] == pytest.approx((stats.norm.cdf(1) - 0.5) ** 2)
    ring = stats.rayleigh.cdf(1.75) - stats.rayleigh.cdf(1.25)
    assert readouts(DEMO.id, map="polar")["probability"] == pytest.approx(ring * 0.8 / math.tau)
