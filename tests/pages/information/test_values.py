import csv
import io
import math
import re
from collections import Counter
from itertools import combinations_with_replacement

import numpy as np
import pytest
from scipy import integrate, stats
from sklearn.metrics import mutual_info_score

from core.data.columns import Column
from dashboard.export.csv_export import as_csv
from dashboard.frames.figure import figure
from dashboard.frames.sweeps import Renderer
from pages.course.chapter import DEMOS, TOPIC_OF
from pages.information import kl_likelihood, mutual_information
from pages.kit.memo import Store, remembering_in
from pages.kit.words.steps import LIVE_NUMBER
from tests.support import at_question, readouts, right_answer

TOPIC = TOPIC_OF["entropy"]
MUTUAL = DEMOS["mutual-information"]
IN_NATS = ("multiplicity", "max-entropy")
"""These rest on formulas with ln in them, such as Stirling's, and on figures that the book gives in nats."""


def near(value):
    return pytest.approx(value, abs=5e-4)


def preset(demo, name, **changes):
    return readouts(demo, **DEMOS[demo].preset(name) | changes)


def texts_at(panel, y):
    """From left to right."""
    written = [trace for trace in figure([panel])["data"] if "text" in trace]
    points = sorted(point for trace in written for point in zip(trace["x"], trace["y"], trace["text"], strict=True))
    return [text for _, level, text in points if level == y]


@pytest.mark.parametrize("demo", [each for each in TOPIC.demos if each.id not in IN_NATS], ids=lambda demo: demo.id)
def test_every_amount_follows_the_shared_unit(demo):
    assert demo.controls["unit"].shared
    for values in [{}, *demo.presets.values()]:
        bits, nats = demo.at(**values), demo.at(**values, unit="nats")
        assert "bits" not in nats.takeaway
        for name, readout in bits.readouts.items():
            if readout.unit:
                assert (readout.unit, nats.readouts[name].unit) == ("bits", "nats")
                assert nats.readouts[name].value == pytest.approx(readout.value * math.log(2))


def test_entropy():
    assert readouts("entropy")["entropy"] == near(0.469)
    assert at_question("entropy", q=0.01)["entropy"] == near(0.081)
    assert right_answer("entropy") == "It falls"
    names = ("Fair coin", "A certain outcome", "Eight equal", "Eight unequal")
    assert [preset("entropy", name)["entropy"] for name in names] == pytest.approx([1, 0, 3, 2])
    assert "never happens" in DEMOS["entropy"].at(q=0, outcomes=3).takeaway


@pytest.mark.parametrize("twice", [False, True])
def test_the_rectangles_have_the_entropy_as_their_area(twice):
    p = [0.5, 0, 0.3, 0.2]
    scene = DEMOS["entropy"].at(p=p, twice=twice)
    filled = [mark for mark in scene.panels[0].marks if "fill" in getattr(mark, "style", {})]
    x, y = (np.concatenate([getattr(mark, letter) for mark in filled]).reshape(-1, 6) for letter in "xy")
    expected = (1 + twice) * stats.entropy(p, base=2)
    assert (x[:, 2] - x[:, 0]) @ (y[:, 1] - y[:, 0]) == pytest.approx(expected)
    assert scene.readouts["pair" if twice else "entropy"].value == pytest.approx(expected)


def test_kl():
    assert readouts("kl") == near({"cross_entropy": 2, "entropy": 1.141, "kl": 0.859, "reverse_kl": 1.837})
    assert at_question("kl", swap=True) == near(
        {"cross_entropy": 3.837, "entropy": 2, "kl": 1.837, "reverse_kl": 0.859}
    )
    assert right_answer("kl") == "It gets larger"
    assert DEMOS["kl"].at(swap=True).slots["pq_kl"] == "0.859", "the formulas keep the order that they are written in"
    assert preset("kl", "q = p")["kl"] == 0


def test_kl_with_impossible_outcomes():
    assert readouts("kl", p=(0.5, 0.5, 0), q=(0.5, 0.5, 0))["kl"] == 0
    scene = DEMOS["kl"].at(p=(0.3, 0.3, 0.4), q=(0.5, 0.5, 0))
    assert scene.readouts["kl"].text == scene.readouts["cross_entropy"].text == "∞"
    assert "Outcome c can happen under p, but q gives it probability 0" in scene.takeaway
    assert (
        "infinite, because q gives probability 0"
        in DEMOS["kl"].at(p=(0.3, 0.3, 0.4), q=(0.5, 0.5, 0), swap=True).takeaway
    )


def test_kl_refuses_bars_that_do_not_sum_to_1_and_explains_missing_ones():
    assert "must sum to 1, but sum to 0.6" in str(DEMOS["kl"].checked({"q": "0.3_0.3"})[1]["q"])
    scene = DEMOS["kl"].at(q=(0.5, 0.5))
    assert scene.readouts["kl"].text == "∞"
    assert "shorter list" in scene.note


def test_kl_between_gaussians():
    found = preset("kl", "Gaussians", unit="nats")
    assert (found["kl"], found["reverse_kl"]) == pytest.approx((math.log(2) - 0.25, 2 - math.log(2)))
    assert found["cross_entropy"] == pytest.approx(-stats.norm.expect(stats.norm(1, 2).logpdf))
    assert preset("kl", "Gaussians", closeness=1)["kl"] == 0


def test_coding():
    book = "The book's eight"
    counts = sorted(Counter(DEMOS["coding"].preset(book)["text"]).values(), reverse=True)
    assert counts == [32, 16, 8, 4, 1, 1, 1, 1]
    assert list(preset("coding", book).values()) == pytest.approx([2, 2, 2, 2])
    assert preset("coding", book, wrong=1)["wrong_length"] == pytest.approx(
        np.dot(counts, [6, 6, 6, 6, 4, 3, 2, 1]) / 64
    )
    lengths = np.array(list(combinations_with_replacement(range(1, 9), 8)))
    assert (lengths[(0.5**lengths).sum(axis=1) <= 1] @ counts).min() == 2 * 64
    assert right_answer("coding") == "A little longer than the entropy"


def test_the_listed_words_give_the_digits_in_the_takeaway():
    scene = DEMOS["coding"].at(text="abracadabra", wrong=1)
    counts, right, wrong = (row[1:] for row in scene.grids[0].rows)
    digits = [sum(int(n) * len(word) for n, word in zip(counts, words, strict=True)) for words in (right, wrong)]
    assert digits[0] == 23
    assert "in 23 binary digits" in scene.takeaway
    assert f"needs {digits[1] - 23} more" in scene.takeaway


def test_markup_in_the_text_is_drawn_as_plain_text():
    assert texts_at(DEMOS["coding"].at(text="<b&").panels[1], 2.25) == ["&lt;", "b", "&amp;"]


def test_only_the_expected_frequencies_are_rewritten_while_the_code_stays_the_same():
    before, after = (figure(DEMOS["coding"].at(wrong=wrong).panels)["data"] for wrong in (0.9, 0.95))
    changed = [new["text"] for old, new in zip(before, after, strict=True) if old.get("text") != new.get("text")]
    assert [len(texts) for texts in changed] == [len(set("abracadabra"))]


def test_the_message_on_the_chart_decodes_to_the_text():
    scene = DEMOS["coding"].at()
    for row, words in zip((2, 1), scene.grids[0].rows[1:], strict=True):
        *sent, total = texts_at(scene.panels[1], row)
        symbols, text, word = dict(zip(words[1:], scene.grids[0].header[1:], strict=True)), "", ""
        for digit in "".join(sent):
            word += digit
            if word in symbols:
                text, word = text + symbols[word], ""
        assert (text, word, int(total)) == ("abracadabra", "", len("".join(sent)))


def test_coding_degenerate_texts():
    empty = DEMOS["coding"].at(text="")
    assert "text is empty" in empty.takeaway
    assert {readout.text for readout in empty.readouts.values()} == {"no text"}
    assert set(readouts("coding", text="aaaa").values()) == {0}
    assert "one kind of symbol" in DEMOS["coding"].at(text="aaaa").takeaway
    assert DEMOS["coding"].at(text=" \n\t\ud83d").grids[0].header == ["", "␣", "↵", "U+9", "U+D83D"]


def test_jensen():
    assert at_question("jensen", unit="nats") == near({"chord": 0.511, "curve": 0, "gap": 0.511})
    assert right_answer("jensen") == "Above 0"
    found = readouts("jensen", weight=0.25, a=0.5, b=2)
    assert found == pytest.approx({"chord": -0.5, "curve": -math.log2(1.625), "gap": math.log2(1.625) - 0.5})
    for values in ({"a": 0.7, "b": 0.7, "weight": 0.3}, {"weight": 0}, {"weight": 1}):
        assert 0 <= readouts("jensen", **values)["gap"] < 1e-25


def test_kl_likelihood():
    assert readouts("kl-likelihood", unit="nats")["kl"] == near(15.307)
    best = at_question("kl-likelihood", unit="nats", **DEMOS["kl-likelihood"].words.question.reveal)["kl"]
    assert best == near(0.724)
    settings = [{"mean": mean, "sd": sd, "unit": "nats"} for mean in (-2, -0.1, 0, 1, 2) for sd in (0.5, 1, 2, 2.1, 3)]
    found = [readouts("kl-likelihood", **values) for values in settings]
    assert best < min(each["kl"] for each in found)
    assert right_answer("kl-likelihood") == "A wide one over both peaks"
    assert preset("kl-likelihood", "Least reverse KL", unit="nats")["reverse_kl"] == near(math.log(2))
    assert min(each["reverse_kl"] for each in found) == near(math.log(2))


@pytest.mark.parametrize(("mean", "sd"), [(2, 0.5), (0, 0.4), (-3, 3), (0.7, 1.3)])
def test_both_divergences_equal_adaptive_integrals(mean, sd):
    def log_p(x):
        return np.logaddexp(*stats.norm.logpdf(x, [-2, 2], 0.5)) - math.log(2)

    def kl(first, second):
        return integrate.quad(lambda x: np.exp(first(x)) * (first(x) - second(x)), -40, 40, points=[-6, -2, 0, 2, 6])[0]

    log_q, found = stats.norm(mean, sd).logpdf, readouts("kl-likelihood", mean=mean, sd=sd, unit="nats")
    assert (found["kl"], found["reverse_kl"]) == pytest.approx((kl(log_p, log_q), kl(log_q, log_p)), rel=1e-8)
    assert found["nll"] == pytest.approx(-log_q(kl_likelihood.sample(2000, 0)).mean())


def test_the_likeliest_gaussian_for_much_data_has_the_least_kl():
    likeliest = DEMOS["kl-likelihood"].at(count=10_000).actions["Maximise likelihood"]
    assert (likeliest["mean"], likeliest["sd"]) == near(stats.norm.fit(kl_likelihood.sample(10_000, 0)))
    found = readouts("kl-likelihood", count=10_000, unit="nats", **likeliest)
    assert (found["kl"], found["nll"] - found["entropy"]) == pytest.approx((0.724, 0.724), abs=0.01)


def test_the_likeliest_gaussian_is_accepted_even_when_all_the_points_come_from_one_hump():
    seed = next(seed for seed in range(20_000) if kl_likelihood.sample(10, seed).std() < 0.4)
    likeliest = DEMOS["kl-likelihood"].at(count=10, seed=seed).actions["Maximise likelihood"]
    assert (likeliest["mean"], likeliest["sd"]) == near(stats.norm.fit(kl_likelihood.sample(10, seed)))
    assert DEMOS["kl-likelihood"].at(count=10, seed=seed, **likeliest).readouts["nll"].value < 1


def test_cross_entropy():
    assert at_question("cross-entropy", unit="nats") == near({"loss": 0.916, "mistake": 0})
    assert at_question("cross-entropy", unit="nats", dog=0.6) == near({"loss": 0.916, "mistake": 1})
    assert right_answer("cross-entropy") == "No, it stays the same"
    scene = DEMOS["cross-entropy"].at(cat=0)
    assert (scene.readouts["loss"].text, "probability 0" in scene.takeaway) == ("∞", True)
    assert DEMOS["cross-entropy"].at(cat=0.4, dog=0.2).readouts["mistake"].text == "a tie"
    assert "predicts fox" in DEMOS["cross-entropy"].at(cat=0.1, dog=0.1).takeaway


def test_mutual_information():
    expected = {"joint_entropy": 1.469, "information": 0.531, "x_given_y": 0.469, "y_given_x": 0.469}
    assert readouts("mutual-information") == near(expected | {"entropy_x": 1, "entropy_y": 1})
    assert preset("mutual-information", "Perfect copy")["information"] == pytest.approx(1)
    assert at_question("mutual-information")["information"] == pytest.approx(1)
    assert right_answer("mutual-information") == "Everything"
    assert preset("mutual-information", "Pure noise")["information"] == 0
    found = preset("mutual-information", "Uncorrelated")
    assert (found["information"], found["y_given_x"], found["x_given_y"]) == pytest.approx(
        (math.log2(3) - 2 / 3, 0, 2 / 3)
    )


def test_an_independent_table_shows_zero():
    scene = MUTUAL.at(**MUTUAL.presets["Independent"])
    assert scene.readouts["information"].value >= 0
    assert scene.readouts["information"].text == "0.000"
    assert scene.takeaway.startswith("X and Y are independent")


def test_cells_that_do_not_sum_to_1_are_counts_and_the_screen_says_so():
    scene = MUTUAL.at(table=[[45, 5, 0], [5, 45, 0], [0, 0, 0]])
    assert scene.takeaway.startswith("The cells sum to 100, not 1, so they are read as counts.")
    assert scene.readouts["information"].value == near(0.531)
    assert "counts" not in MUTUAL.at(cells=MUTUAL.at().supplied["cells"]).takeaway
    empty = MUTUAL.at(table=np.zeros((3, 3)))
    assert (empty.readouts["information"].text, empty.takeaway[:15]) == ("no table", "Every cell is 0")


def test_a_table_of_numbers_is_binned_by_rank():
    rng = np.random.default_rng(0)
    x = rng.lognormal(0, 3, 1200)
    y = np.log(x) ** 2 + rng.standard_normal(1200)
    for bins in (2, 5, 12):
        scene = MUTUAL.at((Column("x", x), Column("y", y)), bins=bins, unit="nats")
        expected = mutual_info_score(*(each.argsort().argsort() * bins // 1200 for each in (x, y)))
        assert scene.readouts["information"].value == pytest.approx(expected)
        assert f"cut into {bins} bins" in scene.grids[0].caption
        assert "bins" not in scene.idle


def test_noise_on_a_table_is_like_shuffling_that_share_of_the_rows():
    rng = np.random.default_rng(0)
    x = rng.integers(0, 3, 200_000)
    y = (x + (rng.random(len(x)) < 0.2)) % 3
    own = Column("x", x.astype(float), ("a", "b", "c")), Column("y", y.astype(float))
    found = [MUTUAL.at(own, flip=flip, unit="nats").readouts["noisy"].value for flip in (0, 0.3, 1)]
    noisy = np.where(rng.random(len(y)) < 0.3, rng.permutation(y), y)
    assert found == pytest.approx([mutual_info_score(x, y), mutual_info_score(x, noisy), 0], abs=0.004)


def test_a_large_table_is_shown_without_noise_and_its_sweep_is_small():
    rng = np.random.default_rng(0)
    x = rng.integers(0, 16, 200_000)
    y = (x + rng.integers(0, 5, len(x))) % 16
    own = Column("x", x.astype(float)), Column("y", y.astype(float))
    found = MUTUAL.at(own, bins=16, unit="nats").readouts
    assert found["noisy"].value < found["information"].value == pytest.approx(mutual_info_score(x, y))
    assert sum(map(len, Renderer(own).whole_sweep(MUTUAL, MUTUAL.state({"own": True, "bins": 16}), "flip"))) < 300_000


def test_only_the_table_that_is_drawn_can_be_typed_in():
    for values, shown, size in (({}, "cells", 2), (MUTUAL.presets["Uncorrelated"], "table", 3)):
        scene = MUTUAL.at(**values)
        assert {"cells", "table"} - set(scene.idle) == {shown}
        assert len(scene.panels[1].x.ticks) == len(scene.panels[1].y.ticks) == size


def test_thousands_of_labels_are_grouped_and_counted_once_for_a_sweep(monkeypatch):
    positions = np.concatenate([np.zeros(3000), np.ones(2000), np.arange(2, 5002)])
    own = Column("name", positions, tuple(f"n{k}" for k in range(5002))), Column("y", np.arange(10_000.0))
    passes, count_pairs = [], mutual_information.count_pairs
    monkeypatch.setattr(mutual_information, "count_pairs", lambda *given: passes.append(1) or count_pairs(*given))
    with remembering_in(Store()):
        scenes = [MUTUAL.at(own, flip=flip, labels=3) for flip in (0, 0.2, 0.4)]
    assert len(passes) == 1
    assert "the other 5,000 (50.0% of rows) are grouped" in scenes[0].grids[0].caption
    assert scenes[0].grids[0].rows == [["n0", "3,000"], ["n1", "2,000"], ["(5,000 others)", "5,000"]]


def test_five_rows_in_five_bins_prove_nothing():
    scene = MUTUAL.at((Column("x", np.arange(5.0)), Column("y", np.array([3.0, 1, 4, 0, 9]))))
    assert scene.readouts["information"].value == pytest.approx(math.log2(5))
    assert "no sign of dependence" in scene.takeaway


def exported(demo, series, own=(), **values):
    """The (x, y) cells of one series of the CSV, or (name, value) for full-precision numbers."""
    rows = csv.DictReader(io.StringIO(as_csv(DEMOS[demo].at(own, **values)).decode("utf-8-sig")))
    return [(row["x"] or row["y_label"], row["y"]) for row in rows if row["series"] == series]


def test_exports_hold_values_and_not_drawing_positions():
    assert exported("entropy", "The others", p=(0.5, 0.25, 0.25)) == [("0.25", "2.0")] * 2 + [
        ("1.0", "0.25"),
        ("2.0", "0.25"),
    ]
    assert exported("kl", "Truth p") == [("a", "0.49"), ("b", "0.49"), ("c", "0.01"), ("d", "0.01")]
    assert [(x, float(y)) for x, y in exported("kl", "Subtracts from KL")] == [
        (x, near(0.01 * math.log2(0.04))) for x in "cd"
    ]
    assert exported("coding", "Right code") == [("23.0", "")]
    assert exported("coding", "Frequency in the text", text="abaa") == [("a", "0.75"), ("b", "0.25")]
    assert exported("cross-entropy", "Prediction y") == [("cat", "0.4"), ("dog", "0.35"), ("fox", "0.25")]
    assert exported("mutual-information", "p(x, y)", flip=0.2)[:2] == [("X = 0, Y = 0", "0.4"), ("X = 0, Y = 1", "0.1")]
    own = Column("x", np.array([0.0, 0, 0, 1, 1]), ("u", "v")), Column("y", np.array([7.0, 7, 9, 9, 9]))
    assert exported("mutual-information", "p(x, y)", own)[1] == ("X bin 1 (u), Y bin 2 (9)", "0.2")


def test_sliders_show_the_values_that_edited_data_has():
    assert DEMOS["entropy"].at(p=(0.7, 0.2, 0.1)).in_use == {"q": 0.7, "outcomes": 3}
    assert MUTUAL.at(cells=[[30, 10], [10, 30]]).in_use == {"flip": 0.25}
    assert math.isnan(MUTUAL.at(cells=[[30, 10], [5, 30]]).in_use["flip"])
    own = Column("x", np.arange(9.0) % 3), Column("y", np.arange(9.0) % 2, ("u", "v"))
    assert MUTUAL.at(own).limits == {"bins": 3, "labels": 2}


def test_entropy_keeps_its_handles_when_a_bar_is_dragged():
    before, after = (DEMOS["entropy"].at(outcomes=3, p=p).panels for p in ((), (0.7, 0.2, 0.1)))
    assert [g.label for panel in before for g in panel.handles] == [g.label for panel in after for g in panel.handles]


def test_the_handles_of_q_sit_on_the_blended_bars_and_a_drag_starts_from_those():
    scene, p = DEMOS["kl"].at(closeness=1), [0.49, 0.49, 0.01, 0.01]
    assert [handle.y for handle in scene.panels[0].handles] == p + p
    assert scene.supplied["q"] == p


@pytest.mark.parametrize(("closeness", "mean", "sd"), [(0, 1, 2), (0.5, 0.5, 1.5), (1, 0, 1)])
def test_the_handle_of_a_gaussian_q_sits_on_the_solid_curve_and_a_drag_moves_that_curve(closeness, mean, sd):
    (handle,) = DEMOS["kl"].at(kind="gaussians", closeness=closeness).panels[0].handles
    assert (handle.x, handle.y) == pytest.approx((mean, stats.norm.pdf(0, scale=sd)))
    assert DEMOS["kl"].controls[handle.moves_x].clears == ("closeness",)


def test_a_swap_changes_the_chart_and_leaves_each_divergence_in_its_place_and_colour():
    assert exported("kl", "Truth q", swap=True) == [(x, "0.25") for x in "abcd"]
    assert exported("kl", "Belief p", swap=True) == exported("kl", "Truth p")
    before, after = (list(DEMOS["kl"].at(swap=swap).readouts.values())[:2] for swap in (False, True))
    assert before == after


@pytest.mark.parametrize(("demo", "name", "panel"), [("entropy", "p", 1), ("kl", "q", 0)])
def test_bars_show_their_values_and_a_small_one_does_not_read_as_zero(demo, name, panel):
    marks = DEMOS[demo].at(**{name: (0.7, 0.299, 0.001, 0)}).panels[panel].marks
    assert ["0.70", "0.30", "&lt;.01", "0"] in [getattr(mark, "style", {}).get("text") for mark in marks]


def test_the_formula_for_the_cross_entropy_follows_the_swap():
    scene = DEMOS["kl"].at(swap=True)
    filled = LIVE_NUMBER.sub(lambda slot: scene.texts[slot[1]], DEMOS["kl"].words.formulas[2].numbers)
    assert filled.endswith("E(q, p) = 2.000 + 1.837 = 3.837")


def test_the_lower_bound_is_labelled_in_the_unit_of_the_readout():
    assert "11 × H" in texts_at(DEMOS["coding"].at().panels[1], 3)
    assert "11 × H / ln 2" in texts_at(DEMOS["coding"].at(unit="nats").panels[1], 3)


@pytest.mark.parametrize("demo", TOPIC.demos, ids=lambda demo: demo.id)
def test_a_question_that_names_one_unit_names_the_other_with_the_same_amount(demo):
    """A question keeps the visitor's unit."""
    for text in (
        demo.words.question.heading,
        demo.words.question.text,
        *(part for answer in demo.words.question.answers for part in (answer.text, answer.why)),
    ):
        bits, nats = (re.findall(rf"([\d.]+) {unit}", text) for unit in ("bit", "nat"))
        assert [float(each) * math.log(2) for each in bits] == pytest.approx(list(map(float, nats)), abs=1e-3)
        assert ("bits" in text) <= ("nats" in text)
