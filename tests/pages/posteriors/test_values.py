import csv
import math

import numpy as np
import pytest
from scipy.stats import norm

from dashboard.export.csv_export import as_csv
from pages.course.chapter import DEMOS
from pages.posteriors import prior_shift, three_approaches
from tests.support import at_question, readouts, right_answer


def exported(demo, **values):
    """The CSV's rows for each series."""
    rows = list(csv.DictReader(as_csv(DEMOS[demo].at(**values)).decode("utf-8-sig").splitlines()))
    return {name: [row for row in rows if row["series"] == name] for name in {row["series"] for row in rows}}


def clinic_loss(boundary, cost):
    return 0.2 * cost * norm.cdf(boundary, 2) + 0.8 * norm.sf(boundary)


@pytest.mark.parametrize("cost", [0.1, 1, 10, 100])
@pytest.mark.parametrize("seed", range(3))
def test_both_models_follow_the_best_boundary_and_the_threshold_stays(cost, seed):
    found, as_trained = (
        three_approaches.compute(three_approaches.Settings(c, "generative", seed, 1, False, 0.4)).boundaries
        for c in (cost, 1)
    )
    best = 1 + math.log(4 / cost) / 2
    assert found["best"] == pytest.approx(best)
    assert found["generative"] == pytest.approx(best, abs=0.35)
    assert found["discriminative"] == pytest.approx(best, abs=0.35)
    assert found["threshold"] == as_trained["threshold"]
    losses = readouts("three-approaches", miss_cost=cost, seed=seed)
    for name, boundary in found.items():
        assert losses[name] == pytest.approx(clinic_loss(boundary, cost))


def test_the_lines_that_compare_the_approaches_pass_through_their_boundaries():
    lines = DEMOS["three-approaches"].at().panels[1].marks
    for line in lines[:3]:
        boundary = readouts("three-approaches", approach=line.layer_name, miss_cost=7)["boundary"]
        assert np.interp(math.log(7), np.log(line.x), line.y) == pytest.approx(boundary)


def test_only_the_threshold_must_be_retrained():
    demo = DEMOS["three-approaches"]
    before, after = at_question(demo.id), at_question(demo.id, **demo.words.question.reveal)
    del before["boundary"], after["boundary"]
    assert max(before.values()) < 1.1 * before["best"]
    assert {name for name, loss in after.items() if loss > 1.1 * after["best"]} == {"threshold"}
    assert right_answer(demo.id) == "Only the discriminant function"
    retrain = demo.at(**demo.words.question.reveal).actions["Train again at this loss"]
    assert at_question(demo.id, **demo.words.question.reveal, **retrain)["threshold"] < after["threshold"] / 2


def test_correcting_for_one_in_eleven():
    found = vars(prior_shift.compute(prior_shift.Settings(1 / 11, 2.1)))
    assert (found["balanced_boundary"], round(found["corrected_boundary"], 3)) == (1, 2.151)
    assert (round(found["balanced_error"], 3), round(found["corrected_error"], 3)) == (0.159, 0.065)


def test_a_balanced_90_per_cent_means_47():
    found = at_question("prior-shift")
    assert f"{found['balanced']:.0%}" == "90%"
    assert f"{found['corrected']:.0%}" == right_answer("prior-shift") == "47%"


def test_two_results_of_40_per_cent_give_64():
    found, step = at_question("combine"), math.log(8 / 3)
    assert found == pytest.approx({"combined": 0.64, "product": 4 / 13, "xray_evidence": step, "blood_evidence": step})
    assert right_answer("combine") == "64%"


def test_a_prior_of_one_per_cent_is_accepted():
    assert not DEMOS["combine"].checked({"prior": "0.01"})[1]
    assert readouts("combine", prior=0.01)["combined"] == pytest.approx(44 / 45)


def test_combine_exports_probabilities_even_beyond_its_axis():
    rows = exported("combine", xray=0.99, blood=0.99, prior=0.01)
    assert [float(row["x"]) for row in rows["Then blood"]] == pytest.approx([0.99, 99**3 / (99**3 + 1)], rel=1e-9)
    assert [row["y"] for row in rows["Then blood"] + rows["Prior"]] == ["Both", "Both", ""]


@pytest.mark.parametrize(("demo", "values"), [("novelty", {}), ("three-approaches", {"approach": "threshold"})])
def test_the_heights_that_part_the_patients_are_not_exported(demo, values):
    rows = exported(demo, **values)
    assert [row["y"] for row in rows["Sick patients"] + rows["Healthy patients"]] == [""] * 200


@pytest.mark.parametrize(("patient", "text"), [(0, "0.014%"), (-4, "4.5×10⁻⁸")])
def test_a_small_posterior_does_not_read_as_zero(patient, text):
    assert DEMOS["prior-shift"].at(prevalence=0.001, patient=patient).readouts["corrected"].text == text


def test_rejection_misses_the_outlier():
    found = at_question("novelty")
    assert (round(found["posterior"], 5), f"{found['density']:.2e}") == (0.99998, "2.97e-07")
    assert right_answer("novelty") == "It says “sick”"
