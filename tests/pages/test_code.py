"""Each demo's NumPy snippet stands alone, and computes the numbers that the demo shows."""

import ast

import numpy as np
import pytest
from scipy.stats import binom

from core import bayesian, sine
from core.data import datasets, digits
from core.data.curve_data import CurveData
from core.probability import draws
from pages.course.chapter import DEMOS
from pages.decisions import learning
from pages.posteriors import approach_charts
from tests.support import every_demo, readouts


def demo_data(demo_id):
    """The data that a demo runs on, in the order of its snippet's `stand_ins`."""
    match demo_id:
        case "digits":
            images = datasets.digits()
            return images.x[:20] / 16, images.labels[:20], digits.held_out(0)[0].ravel() / 16
        case "more-data":
            pool = CurveData.from_sample(0).extended(1000, 0)
            return pool.x, pool.t
        case "resample":
            return (sine.resamples(10, 30, 0)[1].T,)
        case "cells":
            features = datasets.wine().x[:, :4]
            return ((features - features.min(axis=0)) / np.ptp(features, axis=0),)
        case "distances":
            wines = datasets.wine()
            noise = draws.coarse_normal(0, 0, len(wines.x), 100).T
            return wines.x, wines.labels, noise[np.argsort(draws.permutation(0, len(wines.x)))]
        case "classifiers":
            cases = learning.built_in("moons", 0)
            return cases.x, cases.labels, cases.test_x, cases.test_labels
        case "three-approaches":
            cases = approach_charts.trained(0)
            return cases.labels == 0, cases.x
    return ()


def run(source, data):
    """The variables after a run in an empty namespace. Once those in `data` exist, they get their values from there."""
    names = {}
    for statement in ast.parse(source).body:
        exec(compile(ast.Module([statement], []), "snippet", "exec"), names)
        if data.keys() <= names.keys():
            names.update(data)
    return names


@every_demo
def test_the_snippet_computes_the_readouts(demo, capsys):
    code = demo.words.code
    names = run(code.source, dict(zip(code.stand_ins, demo_data(demo.id), strict=True)))
    shown = readouts(demo.id, **code.values)
    assert code.readouts
    for readout, variable in code.readouts.items():
        within = code.within.get(readout, 0)
        assert within <= 0.02 * abs(shown[readout]), "a wrong formula could pass so wide a tolerance"
        assert names[variable] == pytest.approx(shown[readout], rel=1e-5, abs=within or 1e-9), variable
    assert capsys.readouterr().out


def test_what_no_readout_shows_is_right_too():
    ridge, line, criteria, cells, shell, jacobian = (
        run(DEMOS[name].words.code.source, {})
        for name in ("ridge", "posterior", "criteria", "cells", "shell", "jacobian")
    )
    x, t = sine.sample(0)
    # At the minimum, the cost with the penalty equals tᵀ(t - Φw) / 2.
    assert ridge["E_tilde"] == pytest.approx(t @ (t - ridge["Phi"] @ ridge["w"]) / 2)
    assert [line["m0"], line["m1"]] == pytest.approx(bayesian.fit(x, t, 1, alpha=1, beta=11.1).mean.weights)
    evidences = [bayesian.fit(x, t, degree, alpha=0.005, beta=11.1).log_evidence for degree in range(10)]
    assert criteria["evidence"] == pytest.approx(evidences)
    assert cells["expected"] == pytest.approx(binom.sf(0, 178, 1 / 625))
    assert shell["in_cube"] == pytest.approx(readouts("shell", dimension=20, view="cube")["in_cube"], rel=1e-9, abs=0)
    assert jacobian["area"] == pytest.approx(1)


@every_demo
def test_the_snippet_is_short_and_needs_only_numpy(demo):
    source = demo.words.code.source
    assert 10 <= len(source.splitlines()) <= 25
    assert [line for line in source.splitlines() if len(line) > 52] == []
    nodes = list(ast.walk(ast.parse(source)))
    imported = {alias.name for node in nodes if isinstance(node, ast.Import) for alias in node.names}
    imported |= {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert imported <= {"numpy", "math"}
