"""The Gaussian in two dimensions, and its logarithm, which is a quadratic."""

import math
from dataclasses import replace
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.information.differential import gaussian_entropy, gaussian_pair_entropy
from core.probability.gaussian import covariance_2d, ellipse, log_density_nd, mahalanobis, quadratic_form, sample
from pages.kit import Axis, Demo, Grid, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider, Switch
from pages.kit.marks import dots, hline, line, polygons, segments, spot, vline
from pages.kit.rows import Points, Rows
from pages.kit.scene import point_handles
from pages.kit.text import distinct_spec, number, term

REACH, DRAWS = 3.5, 100
ALONG = np.linspace(-REACH, REACH, 73)
RHOS = np.sin(np.linspace(-1.4, 1.4, 61))
X1, X2 = Axis("x₁", -REACH, REACH), Axis("x₂", -REACH, REACH)


class Settings(Record):
    rho: Annotated[float, Slider("Correlation ρ", -0.9, 0.9, 0.8, step=0.05)]
    sigma1: Annotated[float, Slider("Standard deviation σ₁", 0.6, 2, 1, step=0.05)]
    sigma2: Annotated[float, Slider("Standard deviation σ₂", 0.6, 2, 1, step=0.05)]
    mean: Annotated[Rows, Points("The mean μ", (-1.5, 1.5), (-1.5, 1.5), default=((0, 0),))]
    probe: Annotated[Rows, Points("Point A", (-3, 3), (-3, 3), default=((1, 1),))]
    seed: Annotated[int, Seed()]
    entropies: Annotated[bool, Switch("Show the entropies", folded=True)]


class Result(Record):
    covariance: Array
    cloud: Array
    points: Array
    """A, and its mirror image B, which lies just as far from the mean."""
    log_densities: Array
    distances: Array
    """The Mahalanobis distances of A and B from the mean."""
    ratio: float
    log_slice: Array
    """The log density along the vertical line through A and B."""
    quadratic: tuple[Array, Array, float]


def compute(settings: Settings) -> Result:
    mu, (x1, x2) = settings.mean[0], settings.probe[0]
    covariance = covariance_2d(settings.sigma1, settings.sigma2, settings.rho)
    points = np.array([[x1, x2], [x1, 2 * mu[1] - x2]])
    logs = log_density_nd(points, mu, covariance)
    return Result(
        covariance,
        sample(settings.seed, DRAWS, mu, covariance),
        points,
        logs,
        mahalanobis(points, mu, covariance),
        ratio=math.exp(logs[0] - logs[1]),
        log_slice=log_density_nd(np.column_stack([np.full_like(ALONG, x1), ALONG]), mu, covariance),
        quadratic=quadratic_form(mu, covariance),
    )


def plane_panel(settings: Settings, result: Result) -> Panel:
    mu, (a, b), (x, y) = settings.mean[0], result.points, result.cloud.T
    rings = ellipse(mu, result.covariance, [1, 2, 3])
    marks = [
        polygons(rings, Role.TRUTH, "Contours", opacity=0, edge=1.5).spoiler().layer("contours"),
        dots(x, y, Role.DATA, f"{DRAWS} points", size=5, opacity=0.5).in_legend().spoiler().layer("cloud"),
        vline(a[0], Role.MODEL, "The slice", dash="dash").in_legend().layer("slice"),
        spot(mu[0], mu[1], Role.INK, "μ\u2003", "middle left").layer("mean"),
        segments(mu[0], mu[1], a[0], [a[1], b[1]], Role.INK, "Equal distances", width=1.2).layer("points"),
        spot(a[0], a[1], Role.INK, "\u2003A", "middle right").layer("points"),
        spot(b[0], b[1], Role.ACCENT, "\u2003B", "middle right").layer("points"),
    ]
    handles = point_handles("probe", settings.probe, ["Point A"]) + point_handles("mean", settings.mean, ["The mean"])
    return Panel("The density, from above", X1, X2, marks, square=True, weight=1.6, handles=handles)


def slice_panel(result: Result) -> Panel:
    (a, b), (log_a, log_b) = result.points, result.log_densities
    marks = [
        line(ALONG, result.log_slice, Role.MODEL, "The log density", width=3).spoiler(),
        spot(a[1], log_a, Role.INK, "A").spoiler(),
        spot(b[1], log_b, Role.ACCENT, "B", "top left").spoiler(),
    ]
    return Panel("The log density along the slice", X2, Axis("ln p(x)", -14, 1), marks, layer="parabola")


def with_entropies(scene: Scene, settings: Settings, result: Result) -> Scene:
    """The pair, beside the independent pair that has the same two marginals."""
    rho, sds, mu, (x, y) = settings.rho, (settings.sigma1, settings.sigma2), settings.mean[0], result.cloud.T
    joint, total = float(gaussian_pair_entropy(*sds, rho)), float(gaussian_entropy(sds).sum())
    actual, independent = (ellipse(mu, covariance_2d(*sds, each), [2])[0] for each in (rho, 0))
    plane = [
        polygons([actual], Role.TRUTH, "p(x₁, x₂)", opacity=0.15, edge=2).in_legend(),
        line(independent[:, 0], independent[:, 1], Role.MODEL, "p(x₁) p(x₂)", dash="dash", width=2).in_legend(),
        dots(x, y, Role.DATA, f"{DRAWS} points", size=5, opacity=0.5),
    ]
    curves = [
        hline(total, Role.MODEL, "H[x₁] + H[x₂]", dash="dash", width=2).in_legend(),
        line(RHOS, gaussian_pair_entropy(*sds, RHOS), Role.TRUTH, "H[x₁, x₂]", dash="solid").in_legend(),
        segments(rho, joint, rho, total, Role.ACCENT, "Gap", width=4).in_legend(),
        spot(rho, joint, Role.TRUTH),
    ]
    spec = distinct_spec(joint, total, least=4)
    unequal = (
        f"The entropy of the pair is {number(joint, spec)} nats, which is less than the sum of the two entropies, "
        f"{number(total, spec)}. The gap is the information that x₁ and x₂ share."
    )
    equal = (
        "With no correlation, x₁ and x₂ are independent. "
        f"The entropy of the pair equals the sum of the two entropies, {total:.3f} nats."
    )
    axes = Axis("Correlation ρ", -1, 1), Axis("Entropy (nats)", 0.8, 4.4)
    return replace(
        scene,
        panels=[
            Panel("The density, from above", X1, X2, plane, square=True, layer="independent_pair"),
            Panel("The entropy of the pair", *axes, curves, layer="entropies"),
        ],
        readouts={
            "joint_entropy": Readout("H[x₁, x₂]", joint, role=Role.TRUTH, unit="nats"),
            "entropy_sum": Readout("H[x₁] + H[x₂]", total, role=Role.MODEL, unit="nats"),
            "entropy_gap": Readout("Gap", total - joint, role=Role.ACCENT, unit="nats"),
        },
        takeaway=unequal if joint < total else equal,
        grids=[],
        note="Each contour is 2 standard deviations from the mean. The dashed one shows the same two variables, made "
        "independent. H is the differential entropy, which the Information page explains.",
    )


def draw(settings: Settings, result: Result) -> Scene:
    covariance, (log_a, log_b) = result.covariance, result.log_densities
    precision, linear, constant = result.quadratic
    terms = {"x1x2": -precision[0, 1], "x2x2": -precision[1, 1] / 2, "x1": linear[0], "x2": linear[1]}
    table = np.column_stack([covariance, precision, linear])
    rows = [[name, *(number(value, ".2f") for value in row)] for name, row in zip(("x₁", "x₂"), table, strict=True)]
    scene = Scene(
        panels=[plane_panel(settings, result), slice_panel(result)],
        readouts={
            "log_a": Readout("ln p(A)", log_a, role=Role.INK),
            "log_b": Readout("ln p(B)", log_b, role=Role.ACCENT),
            "ratio": Readout("p(A) ÷ p(B)", result.ratio, ".4g"),
        },
        takeaway=takeaway(settings.rho, result.points[0] - settings.mean[0], result),
        slots={
            "x1x1": number(-precision[0, 0] / 2, ".2f"),
            **{name: term(value, ".2f") for name, value in terms.items()},
            "constant": term(constant, ".2f"),
            **{f"cov{i + 1}{j + 1}": number(value) for (i, j), value in np.ndenumerate(covariance)},
            "density_b": number(math.exp(log_b)),
            "density_a": number(math.exp(log_a)),
        },
        grids=[Grid("The covariance, and the quadratic's coefficients", ["", "Σ", "", "Σ⁻¹", "", "Σ⁻¹μ"], rows)],
        note="Drag μ or A. B is the mirror image of A, equally far from μ. The contours are 1, 2 and 3 standard deviations from μ.",
    )
    return with_entropies(scene, settings, result) if settings.entropies else scene


def takeaway(rho: float, offset: Array, result: Result) -> str:
    """`offset` leads from μ to A."""
    if offset[1] == 0:
        return "A is level with μ, so A and its mirror image B are the same point. Drag A up or down to separate them."
    if rho == 0:
        return (
            "With no correlation the ellipses are not tilted, so A and B lie on one contour and have the same density."
        )
    if offset[0] == 0:
        return "A and B lie on exactly opposite sides of μ. A Gaussian is symmetric about its mean, so they have the same density."
    dense, thin = "AB" if result.ratio > 1 else "BA"
    ratio = max(result.ratio, 1 / result.ratio)
    if ratio < 1.001:
        return "A and B lie on almost the same contour, so their densities differ by less than 0.1%."
    near, far = sorted(result.distances)
    spec = distinct_spec(near, far)
    return (
        f"A and B are equally far from μ, yet the density is {number(ratio, '.4g')} times as high at {dense}. "
        f"Counted in standard deviations, {dense} is {number(near, spec)} from μ and {thin} is {number(far, spec)}."
    )


PRESETS: Presets = {
    "Round": {"rho": 0},
    "Negative correlation": {"rho": -0.8},
    "Off centre": {"mean": ((-1, 0.5),), "probe": ((0, 1.5),)},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
