"""A change of variable in the plane: a patch keeps its probability, so its area sets its density."""

from typing import Annotated

import numpy as np

from core.arrays import Array
from core.probability import draws, gaussian
from core.probability.plane_maps import Linear, Polar, mapped_density, radius_cdf, radius_density, standard_gaussian
from pages.kit import Axis, Choice, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.marks import Mark, Side, area_under, dots, label, layer, line, paths, polygons, segments, spot
from pages.kit.shapes import circle
from pages.kit.text import number

REACH = 4
DRAWS = draws.normal(0, (80, 2))
SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]]) / 2
"""The patch of a linear map, around its centre."""
POLAR_SIDES = np.array([0.5, 0.8])
"""The size of the patch in polar coordinates, along r and along θ."""
GRID = np.array([ends for k in range(-2, 3) for ends in ([[k, -2], [k, 2]], [[-2, k], [2, k]])])
ANGLES = {-np.pi: "−π", -np.pi / 2: "−π/2", 0: "0", np.pi / 2: "π/2", np.pi: "π"}
Z, RADII = np.linspace(-4, 4, 65), np.linspace(0, REACH, 61)
FLAT = 1e-9
"""A map whose determinant is smaller than this is treated as flattening the plane."""


class Settings(Record):
    stretch: Annotated[float, Slider("Stretch a", -2, 2.5, 2, step=0.05)]
    shear: Annotated[float, Slider("Shear b", -1.5, 1.5, 1, step=0.05)]
    map: Annotated[str, Choice("Map", {"linear": "Linear", "polar": "Polar coordinates"})]
    stretch_up: Annotated[float, Slider("Upward stretch d", 0.5, 2.5, 1.5, step=0.05, folded=True)]
    x1: Annotated[float, Slider("Patch at x₁", -1.5, 1.5, 0.5, step=0.05, folded=True)]
    x2: Annotated[float, Slider("Patch at x₂", -1.5, 1.5, 0.5, step=0.05, folded=True)]
    radius: Annotated[float, Slider("Radius r", 0.25, 3.75, 1.5, step=0.05, folded=True)]
    angle: Annotated[float, Slider("Angle θ", -2.7, 2.7, 0.8, step=0.1, folded=True)]


class Result(Record):
    g: Linear | Polar
    x: Array
    y: Array
    """The centre of the patch, before the map and after it."""
    probability: float
    area: float
    """The area of the image, divided by that of the patch."""
    jacobian: float
    before: float
    after: float
    entropy: float


def compute(settings: Settings) -> Result:
    g: Linear | Polar
    if settings.map == "polar":
        g, y = Polar(), np.array([settings.radius, settings.angle])
        x, area, entropy = g.inverse(y), 1 / settings.radius, g.GAUSSIAN_ENTROPY_CHANGE
        inner, outer = radius_cdf(settings.radius + POLAR_SIDES[0] * np.array([-0.5, 0.5]))
        probability = float((outer - inner) * POLAR_SIDES[1] / (2 * np.pi))
    else:
        g = Linear([[settings.stretch, settings.shear], [0, settings.stretch_up]])
        x = np.array([settings.x1, settings.x2])
        y, area, probability = g(x), abs(g.determinant), float(gaussian.interval_mass(x - 0.5, x + 0.5).prod())
        if area < FLAT:
            return Result(g, x, y, probability, 0, np.nan, float(standard_gaussian(x)), np.nan, np.nan)
        entropy = g.entropy_change()
    before, after = float(standard_gaussian(x)), float(mapped_density(standard_gaussian, g, y))
    return Result(g, x, y, probability, area, abs(float(g.jacobian(y))), before, after, entropy)


def plane_marks(grid: list[Array], points: Array) -> list[Mark]:
    return layer(
        "draws",
        paths(grid, Role.GUIDE, "Grid", width=1, opacity=0.4, dash="solid").decoration(),
        dots(points[:, 0], points[:, 1], Role.GUIDE, "Draws", size=5, opacity=0.7),
    )


def patch_marks(
    corners: Array, area: float, at: tuple[float, float], *, is_new: bool, side: Side = "bottom right"
) -> list[Mark]:
    """A patch, with its area written at a fixed place where the draws are few."""
    role, name = (Role.ACCENT, "new") if is_new else (Role.DATA, "old")
    return layer(
        "image" if is_new else "patch",
        polygons([corners], role, f"The {name} patch", opacity=0.35, edge=2),
        label(*at, f" {name} area {area:.2f}", role, side),
    )


def linear_panels(settings: Settings, result: Result) -> list[Panel]:
    """Both patches share one pair of axes, so that their areas can be compared by eye."""
    g, (x1, x2), patch = result.g, result.x, result.x + SQUARE
    moved, inside = g(DRAWS), (abs(DRAWS - result.x) < 0.5).all(axis=1)
    start, end = DRAWS[inside].T, moved[inside].T
    plane = [
        *plane_marks(list(g(GRID)), moved),
        *patch_marks(g(patch), result.area, (-REACH, 3.3), is_new=True),
        *patch_marks(patch, 1, (-REACH, 3.3), is_new=False, side="top right"),
        *layer(
            "moves",
            dots(DRAWS[:, 0], DRAWS[:, 1], Role.DATA, "Old places", size=5, opacity=0.6, hollow=True).in_legend(),
            segments(start[0], start[1], end[0], end[1], Role.INK, "Moves", width=1.2).in_legend(),
            dots(end[0], end[1], Role.ACCENT, "New places", size=7),
        ),
    ]
    # The horizontal line through the patch stays horizontal, so both densities can be drawn along it.
    through = np.column_stack([Z, np.full_like(Z, x2)])
    heights, shown = standard_gaussian(through), slice(None if result.area else 0)
    cut = [
        line(Z, heights, Role.DATA, "Old density", width=2, dash="dash").in_legend().layer("old_height"),
        spot(x1, result.before, Role.DATA).layer("old_height"),
        line(g(through)[shown, 0], heights[shown] * result.jacobian, Role.ACCENT, "New density").in_legend().spoiler(),
        *([spot(result.y[0], result.after, Role.ACCENT).spoiler()] if result.area else []),
    ]
    across, up = Axis("x₁ before, y₁ after", -REACH, REACH), Axis("x₂ before, y₂ after", -3, REACH)
    handle = Handle("The patch", x1, x2, moves_x="x1", moves_y="x2")
    return [
        Panel("The plane, and a linear map of it", across, up, plane, handles=[handle], square=True, weight=1.4),
        Panel("The density across the patch", across, Axis("Density", 0, 0.3), cut, layer="new_height"),
    ]


def polar_panels(settings: Settings, result: Result) -> list[Panel]:
    g, r = result.g, settings.radius
    box = result.y + SQUARE * POLAR_SIDES
    sector = g.inverse(np.concatenate([np.linspace(box[0], box[3], 9), np.linspace(box[2], box[1], 9), box[:1]]))
    rays = np.array([[[0, angle], [3, angle]] for angle in np.linspace(-np.pi, np.pi, 9)])
    rings = [np.array([[k, -np.pi], [k, np.pi]]) for k in (1, 2, 3)]
    web = [*g.inverse(rays[1:]), *(k * circle(41) for k in (1, 2, 3))]
    size = float(POLAR_SIDES.prod())
    before = [*plane_marks(web, DRAWS), *patch_marks(sector, size * r, (-REACH, 4.2), is_new=False)]
    after = [*plane_marks([*rays, *rings], g(DRAWS)), *patch_marks(box, size, (0, 5), is_new=True)]
    inside = np.linspace(0, r, 31)
    radial = [
        area_under(inside, radius_density(inside), Role.ACCENT, "Within the radius r").layer("within"),
        line(RADII, np.exp(-(RADII**2) / 2), Role.MODEL, "Without the factor r", width=2, dash="dot")
        .in_legend()
        .layer("wrong"),
        *layer(
            "radius_density",
            line(RADII, radius_density(RADII), Role.TRUTH, "Density of r", dash="solid").in_legend(),
            spot(r, float(radius_density(r)), Role.ACCENT),
        ),
    ]
    radius, angle = Axis("Radius r", 0, REACH), Axis("Angle θ", -3.5, 5, ticks=ANGLES)
    handle = Handle("The patch", r, settings.angle, moves_x="radius", moves_y="angle")
    return [
        Panel("Before: x", Axis("x₁", -REACH, REACH), Axis("x₂", -REACH, 4.2), before, square=True, weight=1.2),
        Panel("After: y = (r, θ)", radius, angle, after, handles=[handle]),
        Panel("The density of the radius", radius, Axis("Density", 0, 1.1), radial, weight=0.9),
    ]


def draw(settings: Settings, result: Result) -> Scene:
    is_polar, volume = settings.map == "polar", 2 * np.pi * float(radius_cdf(settings.radius))
    return Scene(
        panels=(polar_panels if is_polar else linear_panels)(settings, result),
        readouts={
            "area": Readout("Area multiplied by", result.area, ".3f", Role.ACCENT),
            "jacobian": Readout("Factor |det J|", result.jacobian, otherwise="none"),
            "before": Readout("Old density", result.before, ".4f", Role.DATA),
            "after": Readout("New density", result.after, ".4f", Role.ACCENT, otherwise="none"),
            "probability": Readout("Probability in patch", result.probability),
            "entropy": Readout("Entropy added, in nats", result.entropy, ".4f", otherwise="none"),
        },
        takeaway=takeaway(settings, result, volume),
        slots={"volume": number(volume, ".3f")},
        idle=("stretch", "shear", "stretch_up", "x1", "x2") if is_polar else ("radius", "angle"),
    )


def takeaway(settings: Settings, result: Result, volume: float) -> str:
    if settings.map == "polar":
        return (
            f"Polar coordinates multiply the density by the radius, here {number(settings.radius, '.4g')}. "
            f"The integral of exp(−r²/2) out to this radius is {volume:.3f}, and over the whole plane it is 2π."
        )
    if not result.area:
        return "With a = 0, the map flattens the plane onto a line. It cannot be undone, and y has no density."
    area = number(result.area, ".4g")
    if area == "1":
        effect = "The patch keeps its area, so the density keeps its height."
    else:
        effect = f"The map multiplies every area by {area}, so it divides the density by {area}."
    if settings.stretch < 0:
        return f"{effect} It also mirrors the plane: det A is negative, so we need its absolute value."
    return f"{effect} The shear b has no effect on this."


PRESETS: Presets = {
    "Only a shear": {"stretch": 1, "shear": 1.5, "stretch_up": 1},
    "A mirror": {"stretch": -1, "shear": 0, "stretch_up": 1},
    "Exercise 1.7": {"map": "polar", "radius": 3.75},
    "Exercise 1.32": {"stretch": 2, "shear": 1, "stretch_up": 1.5},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
