import csv
import re
from fractions import Fraction

import numpy as np
import pytest

from core import sine
from core.data.columns import DAY, Column
from dashboard.export.csv_export import as_csv
from pages.course.chapter import DEMOS
from tests.support import at_question, readouts, right_answer


def near(value):
    return pytest.approx(value, abs=5e-4)


def exact(text):
    return Fraction(text.replace("×10", "e").translate(str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹−", "-0123456789-", ",")))


def test_degree():
    assert readouts("degree", degree=3) == near({"train_rms": 0.187, "test_rms": 0.374})
    assert readouts("degree", degree=9) == near({"train_rms": 0, "test_rms": 1.300})
    assert "least norm" in DEMOS["degree"].at(degree=10).takeaway
    assert at_question("degree", degree=0)["test_rms"] == near(0.790)
    assert at_question("degree", degree=0)["test_rms"] < at_question("degree")["test_rms"]
    assert right_answer("degree") == "Degree 0, the flat line"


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
    assert [round(float(exact(text)), 2) for text in computed[1:] if text] == [
        float(exact(text)) for text in printed[1:] if text
    ]


def test_printed_weights_go_when_the_data_is_no_longer_the_books():
    assert len(DEMOS["degree"].at(seed=1).grids[0].rows) == 1


def test_crowded_inputs_get_a_sentence_and_keep_their_handles():
    scene = DEMOS["degree"].at(degree=9, points=[(i / 1000, (-1) ** i) for i in range(9)] + [(1, 0)])
    assert "rounding" in scene.takeaway
    assert len(scene.panels[0].handles) == 10


def test_least_squares():
    assert readouts("least-squares")["error"] == near(2.060)
    assert readouts("least-squares", intercept=0.82, slope=-1.27)["error"] == near(1.068)
    solved = DEMOS["least-squares"].at().actions["Solve"]
    assert [solved["slope"], solved["intercept"]] == pytest.approx(np.polyfit(sine.BISHOP_X, sine.BISHOP_T, 1))


def test_the_question_starts_at_the_best_line():
    values = DEMOS["least-squares"].words.question.values
    assert [values["slope"], values["intercept"]] == near(np.polyfit(sine.BISHOP_X, sine.BISHOP_T, 1))
    assert right_answer("least-squares") == "No, this line is the best"


def test_more_data():
    assert at_question("more-data") == near({"train_rms": 0, "test_rms": 1.300})
    assert at_question("more-data", count=1000) == pytest.approx({"train_rms": 0.3, "test_rms": 0.3}, abs=0.02)
    assert right_answer("more-data") == "It rises to about the size of the noise"


def test_ridge():
    assert readouts("ridge")["test_rms"] == near(0.366)
    assert readouts("ridge", ln_lambda=0)["test_rms"] == near(0.625)
    training = [at_question("ridge", ln_lambda=stop)["train_rms"] for stop in range(-40, 4)]
    assert training == sorted(training)
    assert right_answer("ridge") == "No penalty, λ = 0"


def test_resample_parts_add_up_to_a_simulated_error():
    rng = np.random.default_rng(0)
    x = rng.random(100_000)
    t = np.sin(2 * np.pi * x) + 0.3 * rng.standard_normal(len(x))
    simulated = np.mean((sine.refits(10, 3, 30, 0).predict(x) - t[:, None]) ** 2)
    found = readouts("resample")
    assert found["bias_squared"] + found["variance"] + found["noise"] == pytest.approx(simulated, rel=0.01)
    assert at_question("resample", degree=9)["variance"] > at_question("resample")["variance"]
    assert right_answer("resample") == "More than the lines do"


def test_a_table_is_reported_in_its_own_units():
    year, rain = np.arange(2015.0, 2021), np.array([12.5, 13.25, 15, 14.75, 17.5, 21.25])
    scene = DEMOS["degree"].at((Column("year", year), Column("rain", rain)), degree=1)
    slope, intercept = np.polyfit(year, rain, 1)
    assert scene.grids[0].caption.endswith("u = year − 2018")
    assert [float(text) for text in scene.grids[0].rows[0][1:3]] == near([intercept + 2018 * slope, slope])
    assert scene.readouts["train_rms"].value == pytest.approx(np.std(rain - intercept - slope * year))
    assert scene.readouts["test_rms"].label == "Held-out error"


def test_a_line_has_no_valley_to_be_at_the_bottom_of():
    assert "needs no penalty" in DEMOS["ridge"].at(degree=1, ln_lambda=-40).takeaway
    assert "needs no penalty" not in DEMOS["ridge"].at(degree=9, ln_lambda=-40).takeaway


YEARS = np.arange(2001.0, 2013)
SALES = np.array([20.3, 21.1, 23.7, 25.5, 28.0, 30.5, 32.8, 36.2, 39.9, 42.8, 46.4, 50.2])
STEPS = np.arange(40.0)
WAVE = 5 + np.sin(STEPS / 5) + np.random.default_rng(0).normal(0, 0.2, 40)
TABLES = {
    "built in": (),
    "years": (Column("year", YEARS), Column("sales", SALES)),
    "prices": (Column("year", 1980 + STEPS), Column("price", 30_000 * WAVE)),
    "dates": (Column("day", (18_000 + 30 * STEPS) * DAY, dates=True), Column("level", WAVE)),
    "minutes": (Column("time", 18_000 * DAY + 60_000 * STEPS, dates=True), Column("level", WAVE)),
    "tiny": (Column("size", -1e-30 * (7 + STEPS)), Column("mass", 1e-9 * WAVE)),
}


def as_defined(definition, x):
    """The values of u, from its printed definition."""
    if not definition:
        return x
    if since := re.fullmatch(r"u = (days|seconds) since (.+)", definition):
        return (x - np.datetime64(since[2], "ms").astype(float)) / (DAY if since[1] == "days" else 1000)
    sign, origin, step = re.fullmatch(r"u = \(?\w+ ([+−]) ([^)]+)(?:\) / (.+))?", definition).groups()
    return (x + float(exact(sign + origin))) / float(exact(f"1×{step}") if step else 1)


def drawn(scene, name):
    panel = scene.panels[0]
    curve = next(mark for mark in panel.marks if mark.name == name)
    return panel.x.units.restore(curve.x[::6]), panel.y.units.restore(curve.y[::6])


def worked_out(weights, u):
    return np.array([float(sum(w * Fraction(each) ** j for j, w in enumerate(weights))) for each in u])


def assert_three_figures(found, curve, floor=0.0):
    assert (np.abs(found - curve) <= 0.5 * 10 ** (np.floor(np.log10(np.maximum(np.abs(curve), floor))) - 2)).all()


@pytest.mark.parametrize("own", TABLES.values(), ids=TABLES)
def test_the_equation_as_printed_gives_the_drawn_curve(own):
    for degree in range(16):
        scene = DEMOS["degree"].at(own, degree=degree)
        terms = "".join(scene.slots[f"term{j}"] for j in range(16)).replace("\u00a0", "")
        weights = [exact(text) for text in re.findall(r"[+−]?[\d.]+(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?", terms)]
        x, curve = drawn(scene, "Fit")
        u = as_defined(scene.slots["where"].removeprefix("with "), x)
        assert_three_figures(worked_out(weights, u), curve, 0 if own else 0.1)
        assert weights == [exact(text) for text in scene.grids[0].rows[0][1:] if text]


@pytest.mark.parametrize("own", TABLES.values(), ids=TABLES)
def test_ridges_weights_give_its_curve_in_the_table_and_in_full_in_the_export(own):
    for ln_lambda in (-40, -10, 3):
        scene = DEMOS["ridge"].at(own, ln_lambda=ln_lambda)
        x, curve = drawn(scene, "Fit")
        rows = [row for row in csv.reader(as_csv(scene).decode().splitlines()) if row[0] == "Values"]
        u = as_defined(rows[0][1].partition("powers of ")[2], x)
        assert_three_figures(worked_out(list(map(exact, scene.grids[0].rows[0][1:])), u), curve, 0 if own else 0.1)
        assert worked_out([Fraction(row[-1]) for row in rows], u) == pytest.approx(curve, rel=1e-7, abs=0)


def on_table(demo, label, own):
    return demo.at(own, **demo.preset(label, demo.state({"own": True}), own))


@pytest.mark.parametrize("x", [1980 + STEPS, np.append(STEPS[1:], 5000)], ids=["even", "an outlier"])
def test_the_best_line_is_the_tables_own_and_in_its_units(x):
    price = 900 * x + 1000 * WAVE
    own, demo = (Column("year", x), Column("price", price)), DEMOS["least-squares"]
    scene = on_table(demo, "The best line", own)
    along, heights = drawn(scene, "Your line")
    assert heights == pytest.approx(np.polyval(np.polyfit(x, price, 1), along))
    plane = scene.panels[1]
    assert plane.y.real(plane.handles[0].y) == pytest.approx([np.polyfit(x, price, 1)[0]])
    assert plane.handles[0].y < plane.y.high
    assert demo.sliders["slope"].on_table(own).units == plane.y.units


def test_solve_reaches_a_line_that_is_steeper_than_the_slider():
    solved = DEMOS["least-squares"].at(points=[(0.4, -1), (0.5, 1)]).actions["Solve"]
    assert solved == pytest.approx({"slope": 20, "intercept": -9})


def test_the_least_training_error_passes_through_every_point_of_a_small_table():
    assert on_table(DEMOS["degree"], "Least training error", TABLES["years"]).readouts["train_rms"].value == 0


@pytest.mark.parametrize("demo", ["degree", "ridge", "more-data"])
def test_an_exact_line_is_not_called_a_bad_fit(demo):
    own = Column("x", STEPS), Column("y", 2 * STEPS + 1)
    for degree in (1, 3, 9):
        scene = DEMOS[demo].at(
            own, degree=degree, **{"ridge": {"ln_lambda": -30}, "more-data": {"count": 40}}.get(demo, {})
        )
        assert scene.readouts["test_rms"].text == "0.000"
        assert not re.search("over-fit|under-fit|too strong|too weak", scene.takeaway)


@pytest.mark.parametrize("seed", [0, 5])
def test_the_noise_slider_scales_each_points_distance_from_the_sine(seed):
    def distances(noise):
        x, t = np.transpose(DEMOS["degree"].at(seed=seed, noise=noise).supplied["points"])
        return t - np.sin(2 * np.pi * x)

    assert distances(0.6) == pytest.approx(2 * distances(0.3))
    assert distances(0) == pytest.approx(0, abs=1e-15)


def test_without_noise_degree_9_does_not_over_fit():
    assert readouts("degree", degree=9, noise=0)["test_rms"] < 1e-3
    assert readouts("resample", degree=9, noise=0)["total"] < 1e-6
    assert len(DEMOS["degree"].at(noise=0).grids[0].rows) == 1, "the book's weights are for the book's noise"


def test_both_errors_approach_the_chosen_noise():
    found = readouts("more-data", count=1000, noise=0.5)
    assert found == pytest.approx({"train_rms": 0.5, "test_rms": 0.5}, rel=0.07)


def test_the_residuals_join_each_point_to_the_fitted_curve():
    (mark,) = [each for each in DEMOS["degree"].at(residuals=True).panels[0].marks if each.layer_name == "residuals"]
    x, (t, y, _) = mark.x[::3], mark.y.reshape(-1, 3).T
    assert len(x) == 10
    assert y == pytest.approx(np.polyval(np.polyfit(x, t, 3), x))
