import numpy as np
import pytest

from core import sine
from core.columns import Column
from pages.chapter import DEMOS
from tests.support import at_question, readouts, right_answer


def near(value):
    return pytest.approx(value, abs=5e-4)


def test_degree():
    assert readouts("degree", degree=3) == near({"train_rms": 0.187, "test_rms": 0.374})
    assert readouts("degree", degree=9) == near({"train_rms": 0, "test_rms": 1.300})
    assert "least norm" in DEMOS["degree"].at(degree=10).takeaway
    assert at_question("degree", degree=0)["test_rms"] == near(0.790)
    assert at_question("degree", degree=0)["test_rms"] < at_question("degree")["test_rms"]
    assert right_answer("degree") == "The constant"


@pytest.mark.parametrize(
    ("demo", "preset"),
    [
        ("degree", "Constant"),
        ("degree", "Line"),
        ("degree", "Cubic"),
        ("ridge", "Table 1.2, “−18”"),
        ("ridge", "Table 1.2, “0”"),
    ],
)
def test_computed_weights_equal_the_printed_ones(demo, preset):
    computed, printed = DEMOS[demo].at(**DEMOS[demo].presets[preset]).grids[0].rows
    assert computed[1:] == printed[1:]


def test_printed_weights_go_when_the_data_is_no_longer_the_books():
    assert len(DEMOS["degree"].at(seed=1).grids[0].rows) == 1


def test_crowded_inputs_get_a_sentence_and_keep_their_handles():
    scene = DEMOS["degree"].at(degree=9, points=[(i / 1000, (-1) ** i) for i in range(9)] + [(1, 0)])
    assert "rounding" in scene.takeaway
    assert len(scene.panels[0].grips) == 10


def test_least_squares():
    assert readouts("least-squares")["error"] == near(2.060)
    assert readouts("least-squares", intercept=0.82, slope=-1.27)["error"] == near(1.068)
    solved = DEMOS["least-squares"].at().actions["Solve"]
    assert [solved["slope"], solved["intercept"]] == pytest.approx(np.polyfit(sine.BISHOP_X, sine.BISHOP_T, 1))


def test_the_degree_9_cost_is_a_bowl():
    assert np.linalg.svd(np.vander(sine.BISHOP_X, 10), compute_uv=False).min() > 1e-8
    assert right_answer("least-squares") == "No"


def test_more_data():
    assert at_question("more-data") == near({"train_rms": 0, "test_rms": 1.300})
    assert at_question("more-data", count=1000) == pytest.approx({"train_rms": 0.3, "test_rms": 0.3}, abs=0.02)
    assert right_answer("more-data") == "It rises"


def test_ridge():
    assert readouts("ridge")["test_rms"] == near(0.366)
    assert readouts("ridge", ln_lambda=0)["test_rms"] == near(0.625)
    training = [at_question("ridge", ln_lambda=stop)["train_rms"] for stop in range(-40, 4)]
    assert training == sorted(training)
    assert right_answer("ridge") == "λ = 0"


def test_resample_parts_add_up_to_a_simulated_error():
    rng = np.random.default_rng(0)
    x = rng.random(100_000)
    t = np.sin(2 * np.pi * x) + 0.3 * rng.standard_normal(len(x))
    simulated = np.mean((sine.refits(10, 3, 30, 0).predict(x) - t[:, None]) ** 2)
    found = readouts("resample")
    assert found["bias_squared"] + found["variance"] + found["noise"] == pytest.approx(simulated, rel=0.01)
    assert at_question("resample", degree=9)["variance"] > at_question("resample")["variance"]
    assert right_answer("resample") == "More"


def test_a_table_is_reported_in_its_own_units():
    year, rain = np.arange(2015.0, 2021), np.array([12.5, 13.25, 15, 14.75, 17.5, 21.25])
    scene = DEMOS["degree"].at((Column("year", year), Column("rain", rain)), degree=1)
    slope, intercept = np.polyfit(year, rain, 1)
    assert scene.grids[0].rows[0][1:3] == [f"{intercept:.4g}".replace("-", "−"), f"{slope:.4g}"]
    assert scene.readouts["train_rms"].value == pytest.approx(np.std(rain - intercept - slope * year))
    assert scene.readouts["test_rms"].label == "Held-out RMS"


def test_a_line_has_no_valley_to_be_at_the_bottom_of():
    assert "needs no penalty" in DEMOS["ridge"].at(degree=1, ln_lambda=-40).takeaway
    assert "needs no penalty" not in DEMOS["ridge"].at(degree=9, ln_lambda=-40).takeaway
