import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from pages.course.chapter import DEMOS
from tests.support import at_question, exported, readouts, right_answer


def test_kepler():
    assert readouts("kepler")["saturn"] == pytest.approx(9.5, abs=0.05)
    assert at_question("kepler")["saturn"] == pytest.approx(29.5, abs=0.05)
    assert at_question("kepler")["miss"] < 0.001
    assert right_answer("kepler") == "It will be right to within 1%"


def test_keplers_export_holds_the_planets_years():
    years = [float(row["y"]) for row in exported(DEMOS["kepler"].at(), "Known planets")]
    assert years == pytest.approx([0.241, 0.615, 1, 1.881, 11.86])


def test_keplers_handle_sits_at_the_predicted_year_on_the_labelled_axis():
    panel = DEMOS["kepler"].at(exponent=2).panels[0]
    heights, years = list(panel.y.ticks), np.array(list(panel.y.ticks.values()), dtype=float)
    assert np.exp(np.interp(panel.handles[0].y, heights, np.log(years))) == pytest.approx(5.203**2)


def test_the_landing_demo_and_its_problems_load_nothing_heavy():
    code = (
        "import sys; from pages.course.chapter import TOPICS; from pages.kit.problem import Picker;"
        "TOPIC = TOPICS[0];"
        "TOPIC.demos[0].at(); [make(Picker(0, 0)) for make in TOPIC.problems];"
        "print(sorted({'sklearn', 'pandas', 'scipy.stats', 'scipy.optimize'} & set(sys.modules)))"
    )
    ran = subprocess.run(
        [sys.executable, "-c", code], cwd=Path(__file__).parents[3], capture_output=True, text=True, check=True
    )
    assert ran.stdout.strip() == "[]"


def test_digits():
    asked = at_question("digits")
    assert (asked["train_accuracy"], round(asked["test_accuracy"], 2)) == (1, 0.78)
    assert round(readouts("digits", size=1000)["test_accuracy"], 2) == 0.93
    assert right_answer("digits") == "About 80%"


@pytest.mark.parametrize("digit", [0, 400, 796, 999_999_999])
def test_digits_next_mistake_is_another_misread_digit(digit):
    demo = DEMOS["digits"]
    target = demo.at(size=1000, digit=digit).actions["Next mistake"]
    assert target["digit"] != digit
    assert "misreads" in demo.at(size=1000, **target).takeaway


def test_digits_can_be_cleared_and_drawn():
    demo = DEMOS["digits"]
    assert "blank page" in demo.at(**demo.at().actions["Clear and draw"]).takeaway
    ring = [[0, 0, 8, 16, 16, 8, 0, 0], *[[0, 8, 16, 0, 0, 16, 8, 0]] * 6, [0, 0, 8, 16, 16, 8, 0, 0]]
    assert readouts("digits", size=1000, pixels=ring)["reading"] == 0
    assert readouts("digits", size=1000, pixels=[[0, 0, 0, 16, 16, 0, 0, 0]] * 8)["reading"] == 1


def test_digits_exports_the_ink_in_each_pixel():
    pixels = np.arange(64).reshape(8, 8) % 17
    assert [float(row["y"]) for row in exported(DEMOS["digits"].at(pixels=pixels), "Ink")] == list(pixels.ravel())
