import csv
import gc
import math
import tracemalloc

import numpy as np
import pytest
from scipy import stats
from sklearn.datasets import load_breast_cancer
from sklearn.neighbors import KNeighborsClassifier

from core.data.columns import Column
from dashboard.export.csv_export import as_csv
from dashboard.frames.figure import figure
from pages.course.chapter import DEMOS
from pages.decisions.learning import built_in
from pages.kit.memo import Store, remembering_in
from tests.support import at_question, own_columns, readouts, right_answer


def near(value):
    return pytest.approx(value, abs=5e-4)


def mark(scene, name):
    return next(each for panel in scene.panels for each in panel.marks if getattr(each, "name", "") == name)


def shaded_area(scene, name):
    shape = mark(scene, name)
    rings = np.split(shape.x + 1j * shape.y, np.flatnonzero(np.isnan(shape.x)) + 1)[:-1]
    return sum(abs((ring[:-1].conj() * np.roll(ring[:-1], 1)).imag.sum()) / 2 for ring in rings)


def test_threshold():
    assert (readouts("threshold")["error"], readouts("threshold")["least"]) == near((0.159, 0.112))
    assert DEMOS["threshold"].at().actions["Go to the crossing"]["boundary"] == near(1.693)
    assert "two boundaries, −3.373 and 2.039" in DEMOS["threshold"].at(sick_sd=2).takeaway
    assert min(np.arange(-4, 6, 0.25), key=lambda b: at_question("threshold", boundary=b)["error"]) > 1
    assert right_answer("threshold") == "Above 1"


def test_a_crossing_beyond_the_chart_can_be_reached():
    there = DEMOS["threshold"].at(sick_mean=0.2).actions["Go to the crossing"]
    assert there["boundary"] == near(0.1 + math.log(4) / 0.2)
    found = readouts("threshold", sick_mean=0.2, **there)
    assert found["error"] == pytest.approx(found["least"])


@pytest.mark.parametrize("boundary", [-1, 1, 3.33])
def test_the_shaded_areas_are_the_readouts(boundary):
    scene, found = DEMOS["threshold"].at(boundary=boundary), readouts("threshold", boundary=boundary)
    areas = [shaded_area(scene, name) for name in ("Misses", "False alarms", "Avoidable")]
    assert areas == near([found["misses"], found["false_alarms"], found["error"] - found["least"]])


def test_regions():
    demo = DEMOS["regions"]
    assert readouts("regions")["correct"] == near(0.789)
    joint = stats.norm.pdf((0, -6), [(-1.5, 0), (1.5, 0), (0, 2)], [[1], [1], [2]]).prod(axis=1)
    assert joint.argmax() == 2
    assert "goes to C₃, though its mean is the farthest" in demo.at(**demo.words.question.values).takeaway
    assert right_answer("regions") == "$C_3$"
    assert "missing C₁ costs more" in demo.at(miss_cost=20, probe=[(0.5, 0)]).takeaway


def test_classifiers():
    found, data = at_question("classifiers"), built_in("moons", 0)
    nearest = KNeighborsClassifier(1).fit(data.x, data.labels)
    assert found["train_error"] == 0
    assert found["test_error"] == pytest.approx(1 - nearest.score(data.test_x, data.test_labels))
    assert found["optimal_error"] < at_question("classifiers", flexibility=7)["test_error"] < found["test_error"] - 0.02
    assert right_answer("classifiers") == "It falls"


@pytest.mark.parametrize("model", ["neighbours", "logistic", "gaussian"])
def test_a_visitors_ten_classes_are_learnt_in_their_own_units(model):
    rng, kind = np.random.default_rng(0), np.arange(30_000) % 10
    year, price = (
        1990 + 5 * (kind % 5) + rng.normal(0, 0.5, kind.size),
        1e6 * (kind // 5 + rng.normal(3, 0.1, kind.size)),
    )
    own = Column("year", year), Column("price", price), Column("kind", kind.astype(float), tuple("abcdefghij"))
    scene = DEMOS["classifiers"].at(own, model=model)
    assert scene.readouts["test_error"].value < 0.002
    assert scene.readouts["test_error"].label == "Held-out error"
    assert "all 28,000 training rows" in scene.note
    assert not scene.panels[0].handles
    drawn = figure(scene.panels)
    assert drawn["layout"]["xaxis"]["range"] == pytest.approx([1987, 2013], abs=1.5)
    rows = [trace for trace in drawn["data"] if trace.get("name") == "Training rows"]
    assert len({symbol for trace in rows for symbol in trace["marker"]["symbol"]}) == 10


@pytest.mark.parametrize("rows", [48, 600])
@pytest.mark.parametrize("model", ["neighbours", "logistic", "gaussian"])
def test_nothing_depends_on_what_the_classes_are_called(model, rows):
    """Ratings from 1 to 4 give many tied votes. A new name moves a class in the alphabet, and so changes its code."""
    a, b, noise = np.random.default_rng(rows).integers(1, 5, (3, rows)).astype(float)
    kind = (a + b + noise) // 4 % 3

    def drawn(codes, names):
        own = Column("a", a), Column("b", b), Column("result", codes, names)
        scene = DEMOS["classifiers"].at(own, model=model)
        return scene.takeaway, as_csv(scene).decode().replace("retake", "fail")

    assert drawn(kind, ("fail", "merit", "pass")) == drawn((kind - 1) % 3, ("merit", "pass", "retake"))


@pytest.mark.parametrize("model", ["neighbours", "gaussian"])
def test_no_memo_keeps_the_rows_of_a_large_table(model):
    rng, kind = np.random.default_rng(0), np.arange(40_000) % 2.0
    own = *(Column(name, rng.normal(3 * kind)) for name in "ab"), Column("kind", kind)
    with remembering_in(Store()):
        DEMOS["classifiers"].at(own, model=model)
        tracemalloc.start()
        DEMOS["classifiers"].at(own, model=model, seed=1)
        gc.collect()
        kept = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
    assert kept < kind.nbytes / 2


@pytest.mark.parametrize(
    ("model", "settings"), [("neighbours", [31, 21, 15, 11, 9, 7, 5, 3, 1]), ("gaussian", np.arange(9) / 8)]
)
def test_the_export_gives_each_error_its_real_setting(model, settings):
    rows = csv.DictReader(as_csv(DEMOS["classifiers"].at(model=model)).decode("utf-8-sig").splitlines())
    assert [float(row["x"]) for row in rows if row["series"] == "Training"] == list(settings)


def test_the_presets_about_models_leave_the_data_alone():
    demo = DEMOS["classifiers"]
    assert [label for label in demo.presets if demo.brings_data(demo.preset(label))] == ["Real wines", "A class of one"]


def test_the_slider_shows_the_cost_of_a_miss_that_was_typed():
    demo = DEMOS["loss-matrix"]
    assert not demo.at().in_use
    assert demo.at(loss=[(0, 40), (1, 0)]).in_use == {"miss_cost": 40}
    assert demo.at(loss=[(0, 0), (1, 0)]).in_use == {"miss_cost": 0}
    assert demo.at(miss_cost=0).takeaway == demo.at(loss=[(0, 0), (1, 0)]).takeaway


def test_further_features_are_said_to_be_left_out():
    assert "first two features" in DEMOS["classifiers"].at(own_columns("classes", 40)).note


def test_loss_matrix():
    expected = {"break_even": 1 / 11, "boundary": 0.542, "expected_loss": 0.380, "error": 0.250}
    assert readouts("loss-matrix") == near(expected)
    assert "from 0.795 to 0.380, while the error rate goes from 11.2% to 25.0%" in DEMOS["loss-matrix"].at().takeaway
    assert readouts("loss-matrix", loss=[(0, 30), (3, 0)]) == pytest.approx(
        expected | {"expected_loss": 1.14}, abs=2e-3
    )
    assert at_question("loss-matrix")["break_even"] < 0.2
    assert right_answer("loss-matrix") == "Yes"


def test_each_decision_for_one_patient_costs_its_column_of_the_matrix_on_average():
    scene = DEMOS["loss-matrix"].at(chart="patient", patient=0.25, loss=[(2, 10), (4, 1)])
    assert (scene.slots["if_treated"], scene.slots["if_sent_home"]) == ("3.5", "3.25")
    assert [np.interp(0.25, mark(scene, name).x, mark(scene, name).y) for name in ("Treat", "Send home")] == near(
        [3.5, 3.25]
    )


def test_the_biopsy_counts_are_the_real_ones():
    x, benign = load_breast_cancer(return_X_y=True)
    scene = DEMOS["loss-matrix"].at(data="cancer")
    home = x[:, 0] <= scene.readouts["boundary"].value
    counts = np.bincount(2 * benign + home).reshape(2, 2)
    assert [[int(cell) for cell in row[1:]] for row in scene.grids[0].rows] == counts.tolist()
    assert shaded_area(scene, "False alarms") == pytest.approx(counts[1, 0] / 569, abs=0.01)
    least = min(np.where(x[:, 0] > cut, benign, 10 * (1 - benign)).mean() for cut in x[:, 0])
    assert scene.readouts["expected_loss"].value == pytest.approx(least)


def test_reject():
    found, band = readouts("reject"), mark(DEMOS["reject"].at(), "Rejected").x
    assert found["rejected"] == near(0.218)
    assert found["error"] == pytest.approx(0.0493, abs=5e-5)
    assert (np.nanmin(band), np.nanmax(band)) == near((1, 2.386))
    assert at_question("reject", theta=0.5)["rejected"] == 0
    assert right_answer("reject") == "None"
    assert math.isnan(readouts("reject", theta=1)["error"])


def test_regression_loss():
    assert at_question("regression-loss", prediction=1) == near({"loss": 1.24, "least": 0.88, "best": 0.4})
    assert readouts("regression-loss", q=1)["best"] == near(0.887)
    assert right_answer("regression-loss") == "0.4, the mean"


def test_the_best_prediction_can_be_reached():
    demo = DEMOS["regression-loss"]
    assert demo.at(shape="skewed", q=4, x=1.5).actions["Go to the best"]["prediction"] == near(2.096)
    skewed = demo.state({"shape": "skewed"})
    assert demo.preset("Squared: the mean", skewed)["prediction"] == near(1)
    assert demo.preset("Absolute: the median", skewed)["prediction"] == near(math.log(2))


@pytest.mark.parametrize(
    ("demo", "values", "words"),
    [
        ("threshold", {"prior": 0}, "nobody is sick"),
        ("threshold", {"prior": 1}, "everyone is sick"),
        ("threshold", {"sick_mean": 0}, "identical"),
        ("threshold", DEMOS["threshold"].presets["No boundary"], "always says “healthy”, with an error rate of 20.0%"),
        ("regions", {"prior": 0}, "prior of 0"),
        ("regions", {"theta": 1}, "whole plane is rejected"),
        ("regions", {"means": [(0, 0), (0, 0), (1, 1)]}, "C₁ and C₂ are identical"),
        ("classifiers", DEMOS["classifiers"].presets["A class of one"], "only 1 training point"),
        ("classifiers", {"points": [(0, 0, 1)]}, "of one class"),
        ("classifiers", {"points": [(0, 0, 1), (1, 1, 0)]}, "takes part in every vote"),
        ("loss-matrix", {"prior": 0}, "treat nobody"),
        ("loss-matrix", {"loss": [(0, 5), (0, 0)]}, "treat everyone"),
        ("loss-matrix", {"loss": [(1, 0), (0, 1)], "data": "cancer"}, "with low results"),
        ("reject", {"theta": 1}, "everyone is rejected"),
        ("reject", {"prior": 0}, "nobody is rejected"),
        ("reject", {"sick_mean": 0, "theta": 0.9}, "so everyone is rejected"),
        ("reject", {"sick_mean": 0, "theta": 0.7}, "so nobody is rejected"),
    ],
)
def test_each_degenerate_case_is_explained(demo, values, words):
    assert words in DEMOS[demo].at(**values).takeaway


@pytest.mark.parametrize("q", [0.3, 1, 2, 10])
def test_the_shapes_of_the_minkowski_loss(q):
    scene = DEMOS["regression-loss"].at(q=q, show_loss=True)
    curve = scene.panels[0].marks[1]
    assert np.interp([-1.1, 0, 0.5, 1], curve.x, curve.y) == pytest.approx([1.1**q, 0, 0.5**q, 1], rel=0.04, abs=1e-3)
    t = np.linspace(-4, 4, 8001)
    chances = 0.001 * (0.7 * stats.norm.pdf(t, 1, 0.2) + 0.3 * stats.norm.pdf(t, -1, 0.2))
    best = scene.readouts["best"].value
    left, least, right = (chances @ np.abs(best + step - t) ** q for step in (-0.02, 0, 0.02))
    assert scene.readouts["least"].value == pytest.approx(least, rel=1e-3)
    assert least < min(left, right)
