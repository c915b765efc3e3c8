"""A change of variable: why a density needs the Jacobian, and why its peak moves."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from core.probability import change_of_variable, gaussian
from core.probability.change_of_variable import Exp, Sigmoid, Transform, transformed_density
from core.probability.draws import normal
from core.probability.sampling import bin_shares
from pages.kit import Axis, Choice, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider
from pages.kit.marks import area_under, histogram, line, polygons, spoilers, spot
from pages.kit.memo import memo
from pages.kit.text import distinct_spec, number

TRANSFORMS: dict[str, Transform] = {"exp": Exp(), "logistic": Sigmoid(), "decreasing": Exp(-1)}
DRAWS = 4000
HALF_WIDTH = 0.1
X_AXIS = Axis("x", -3, 3, ticks={-2: "−2", 0: "0", 2: "2"})
X_GRID = np.linspace(-3, 3, 91)


class View(Record):
    formula: str
    reach: float
    top: float
    grid: Array
    """Values of y, closest together where the density can change fastest."""


NEAR_ZERO = 5 * np.linspace(0.005, 1, 150) ** 2
VIEWS = {
    "exp": View("eˣ", 5, 1.2, NEAR_ZERO),
    "logistic": View("1/(1 + e⁻ˣ)", 1, 4.2, Sigmoid()(np.linspace(-7, 7, 181))),
    "decreasing": View("e⁻ˣ", 5, 1.2, NEAR_ZERO),
}


class Settings(Record):
    sigma: Annotated[float, Slider("Standard deviation σ", 0.4, 1.8, 1, step=0.02)]
    g: Annotated[str, Choice("Function g", {"exp": "eˣ", "logistic": "Logistic", "decreasing": "e⁻ˣ"})]
    x: Annotated[float, Slider("Strip at x", -1.5, 1.5, 0.7, step=0.05, folded=True)]
    mean: Annotated[float, Slider("Mean μ of X", -1, 1, 0, step=0.05, folded=True)]
    seed: Annotated[int, Seed(folded=True)]


class Result(Record):
    p_x: Callable[[ArrayLike], Array]
    p_y: Callable[[ArrayLike], Array]
    edges: Array
    heights: Array
    """The histogram of the draws of Y, as a density."""
    peaks: list[float]
    """Where the density of Y is highest. There are two such places if it has two equal peaks."""
    median: float
    mean_y: float
    wrong_area: float
    stretch: float
    density: float


@memo
def noise(seed: int) -> Array:
    return np.sort(normal(seed, DRAWS))


def compute(settings: Settings) -> Result:
    g, mean, sigma = TRANSFORMS[settings.g], settings.mean, settings.sigma
    p_x = partial(gaussian.density, mean=mean, sd=sigma)
    p_y = partial(transformed_density, p_x, g)
    edges, mode = np.linspace(0, VIEWS[settings.g].reach, 41), g.mode(mean, sigma)
    return Result(
        p_x,
        p_y,
        edges,
        heights=bin_shares(g(mean + sigma * noise(settings.seed)), edges) / edges[1],
        peaks=[1 - mode, mode] if is_symmetric(settings) and sigma**2 > 2 else [mode],
        median=float(g(mean)),
        mean_y=change_of_variable.gaussian_expectation(g, mean, sigma),
        wrong_area=change_of_variable.area_without_jacobian(g, mean, sigma),
        stretch=abs(float(g.slope(settings.x))),
        density=float(p_y(g(settings.x))),
    )


def is_symmetric(settings: Settings) -> bool:
    return settings.g == "logistic" and settings.mean == 0


def y_panel(settings: Settings, result: Result, image: Array) -> Panel:
    view, p_y, edges, heights = VIEWS[settings.g], result.p_y, result.edges, result.heights
    bars = histogram(edges, heights, Role.DATA, "Draws of Y", opacity=0.18)
    y, wrong = view.grid, result.p_x(TRANSFORMS[settings.g].inverse(view.grid))
    marks = spoilers(
        bars.stands_for(edges[:-1] + edges[1] / 2, heights).in_legend().layer("histogram"),
        area_under(image, p_y(image), Role.ACCENT, "The new strip", opacity=0.7).in_legend().layer("new_strip"),
        line(y, wrong, Role.MODEL, "Without the Jacobian", width=2, dash="dot").in_legend().layer("wrong"),
        line(y, p_y(y), Role.TRUTH, "Density of Y", width=3, dash="solid").in_legend().layer("y_density"),
        *(spot(peak, float(p_y(peak)), Role.TRUTH, f"mode {peak:.2f}").layer("peak") for peak in result.peaks),
        spot(result.median, float(result.p_x(settings.mean)), Role.MODEL, hollow=True).layer("wrong"),
    )
    return Panel("The density of Y = g(X)", Axis("y", 0, view.reach), Axis("Density", 0, view.top), marks, weight=1.5)


def draw(settings: Settings, result: Result) -> Scene:
    x, transform, view, p_x = settings.x, TRANSFORMS[settings.g], VIEWS[settings.g], result.p_x
    strip = np.linspace(x - HALF_WIDTH, x + HALF_WIDTH, 7)
    image, handle = transform(strip), Handle("The strip", x, 0, moves_x="x")
    before = [
        area_under(strip, p_x(strip), Role.ACCENT, "The strip", opacity=0.7).layer("strip"),
        line(X_GRID, p_x(X_GRID), Role.TRUTH, "Density of X", dash="solid").layer("x_density"),
    ]
    curve = np.column_stack([strip, image])
    up, across = [(strip[0], 0), *curve, (strip[-1], 0)], [(X_AXIS.low, image[0]), *curve, (X_AXIS.low, image[-1])]
    through = [
        polygons([np.array(up)], Role.ACCENT, "Up from the strip to g", opacity=0.45).decoration(),
        polygons([np.array(across)], Role.ACCENT, "Across to the new strip", opacity=0.45).decoration(),
        line(X_GRID, transform(X_GRID), Role.INK, "The function g", width=2).layer("g"),
    ]
    return Scene(
        panels=[
            y_panel(settings, result, image),
            Panel("The density of X", X_AXIS, Axis("Density", 0, 1.2), before, handles=[handle]),
            Panel(f"The function g(x) = {view.formula}", X_AXIS, Axis("y", 0, view.reach), through, layer="band"),
        ],
        readouts={
            "mode": Readout("Mode of Y", result.peaks[-1], ".3f", Role.TRUTH),
            "median": Readout("Median of Y", result.median),
            "mean_y": Readout("Mean of Y", result.mean_y),
            "wrong_area": Readout("Area without Jacobian", result.wrong_area, ".3f", Role.MODEL),
            "stretch": Readout("Stretch |dy/dx|", result.stretch, ".3g", Role.ACCENT),
            "density": Readout("Density at g(x)", result.density, ".3g", Role.ACCENT),
        },
        takeaway=takeaway(result, symmetric=is_symmetric(settings)),
        slots={"before": number(float(p_x(x))), "y": number(float(transform(x)))},
        note=f"Drag the strip along x. Wherever it is, the strip and the new strip have equal areas. The histogram has {DRAWS:,} draws.",
    )


def takeaway(result: Result, *, symmetric: bool) -> str:
    peaks, mode, median, area = result.peaks, result.peaks[-1], result.median, result.wrong_area
    if abs(area - 1) < 0.005:
        wrong = "Without the Jacobian, the curve happens to have an area near 1, but its shape is wrong."
    else:
        wrong = f"Without the Jacobian, the curve is not a density: its area is {area:.3f}, not 1."
    if len(peaks) == 2:
        left, right = (number(peak, distinct_spec(*peaks)) for peak in peaks)
        return f"X has one peak, but Y has two, at {left} and {right}. {wrong}"
    if symmetric:
        return f"By symmetry, Y peaks at 0.5, which is also where g sends the peak of X. {wrong}"
    spec = distinct_spec(median, mode)
    return f"g sends the peak of X to {number(median, spec)}, but the density of Y is highest at {number(mode, spec)}. {wrong}"


PRESETS: Presets = {
    "Log-normal": {"sigma": 1},
    "Exercise 1.4": {"g": "logistic", "mean": 1},
    "Two peaks": {"g": "logistic", "sigma": 1.8},
    "Decreasing g": {"g": "decreasing", "sigma": 0.6, "x": -0.7},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
