"""Where a ball's volume lies, and how little of its cube it fills."""

import math
from typing import Annotated

import numpy as np
from scipy.special import gamma

from core.dimensionality import half_volume_depth, log_ball_in_cube, log_ball_volume, log_core_fraction, shell_fraction
from pages.dimensionality.gamma_panels import MOST_DIMENSIONS, gamma_panels
from pages.dimensionality.tiny import from_log, small_readout
from pages.kit import Axis, Choice, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider, Switch
from pages.kit.marks import Mark, Side, Trace, boxes, label, line, polygons, segments, spoilers, spot
from pages.kit.shapes import circle
from pages.kit.text import number, plural

DIMENSION = Slider("Dimensions D", 1, 1000, 20, log=True, whole=True)
EPSILONS = np.linspace(0, 1, 121) ** 3
FAMILIAR: dict[int, Side] = {1: "bottom right", 2: "bottom right", 3: "top left"}
"""The dimensions to compare with, and the side of its curve on which each is named."""
CIRCLE = circle(61)
BARE = Axis.bare(-1.05, 1.05)


class Settings(Record):
    dimension: Annotated[int, DIMENSION]
    epsilon: Annotated[float, Slider("Thickness ε", 0, 1, 0.05, step=0.01)]
    view: Annotated[str, Choice("Compare", {"peel": "Shell and core", "cube": "Ball and cube"})]
    show_gamma: Annotated[bool, Switch("Show the gamma function", folded=True)]


class Result(Record):
    """Shares that may be too small for a float are held as logs."""

    dimension: int
    share: float
    log_core: float
    half_depth: float
    log_in_cube: float
    log_volume: float


def compute(settings: Settings) -> Result:
    dimension = min(settings.dimension, MOST_DIMENSIONS) if settings.show_gamma else settings.dimension
    epsilon = settings.epsilon
    return Result(
        dimension=dimension,
        share=float(shell_fraction(epsilon, dimension)),
        log_core=float(log_core_fraction(epsilon, dimension)),
        half_depth=float(half_volume_depth(dimension)),
        log_in_cube=float(log_ball_in_cube(dimension)),
        log_volume=float(log_ball_volume(dimension)),
    )


def shell_and_core(name: str, core: float) -> list[Trace]:
    shell = polygons([CIRCLE, core * CIRCLE[::-1]], Role.ACCENT, "Outer shell", opacity=0.75)
    inside = polygons([core * CIRCLE], Role.DATA, "Core", opacity=0.3)
    return [shell.decoration().layer(f"{name}_shell"), inside.decoration().layer(f"{name}_core")]


def shell_panels(dimension: int, epsilon: float, share: float, log_core: float) -> list[Panel]:
    familiar = shell_fraction(EPSILONS, np.array(list(FAMILIAR))[:, None])
    curves: list[Mark] = [
        line(EPSILONS, familiar, Role.GUIDE, "One, two and three dimensions", width=1.4).layer("familiar"),
        *(
            label(0.45, float(shell_fraction(0.45, d)), f" D = {d} ", Role.GUIDE, side).layer("familiar")
            for d, side in FAMILIAR.items()
        ),
        line(EPSILONS, shell_fraction(EPSILONS, dimension), Role.ACCENT, "Share in the shell", width=3).spoiler(),
        segments(epsilon, 0, epsilon, share, Role.INK, "This shell").decoration().spoiler(),
        spot(
            epsilon, share, Role.ACCENT, f"D = {dimension}", "bottom left" if epsilon > 0.8 else "bottom right"
        ).spoiler(),
    ]
    x, y = Axis("Shell thickness ε", -0.02, 1.02), Axis("Share of the volume", 0, 1.04, percent=True)
    handles = [Handle("Shell thickness", epsilon, 0, moves_x="epsilon")]
    cut = [part.in_legend() for part in shell_and_core("cut", 1 - epsilon)]
    by_volume = shell_and_core("volume", math.exp(log_core / 2))
    return [
        Panel("The share in the outer shell", x, y, curves, handles=handles, weight=1.7, layer="share_curve"),
        Panel("The ball, cut in half", BARE, BARE, cut, square=True),
        Panel("Shares of the volume", BARE, BARE, spoilers(*by_volume), square=True),
    ]


def cube_panels(dimension: int, share: float) -> list[Panel]:
    curve: list[Mark] = [
        line(DIMENSION.stops, np.exp(log_ball_in_cube(DIMENSION.stops)), Role.DATA, "Ball over cube", width=3),
        spot(dimension, share, Role.DATA, f"D = {dimension}"),
    ]
    # The plane through one axis and a long diagonal cuts the cube in a 2√(D - 1) × 2 rectangle.
    width = math.sqrt(dimension - 1)
    scale, side = 1 / max(1, width), math.sqrt(share)
    cube = boxes(-width * scale, width * scale, -scale, scale, Role.ACCENT, "Cube", opacity=0.25, edge=1)
    ball = polygons([scale * CIRCLE * [min(1, width), 1]], Role.DATA, "Ball", opacity=0.7, edge=1).layer("cut_ball")
    cut = [part.in_legend().decoration() for part in (cube, ball)]
    by_volume = [
        boxes(-1, 1, -1, 1, Role.ACCENT, "Cube", opacity=0.25, edge=1).decoration(),
        boxes(-side, side, -side, side, Role.DATA, "Ball", opacity=0.7).decoration(),
    ]
    x = Axis("Dimensions D", 0.9, 1150, log=True, ticks={d: str(d) for d in (1, 3, 10, 30, 100, 1000)})
    y = Axis("Share of the cube", -0.03, 1.04, percent=True)
    return [
        Panel("The share in the ball", x, y, curve, weight=1.7, layer="ball_curve"),
        Panel("A cut through the cube", BARE, BARE, cut, square=True, layer="cut_cube"),
        Panel("Shares of the volume", BARE, BARE, by_volume, square=True, layer="cube_volume"),
    ]


def draw(settings: Settings, result: Result) -> Scene:
    dimension, epsilon = result.dimension, settings.epsilon
    share, log_core, log_share = result.share, result.log_core, result.log_in_cube
    slots = {
        "epsilon": number(epsilon, "g"),
        "dimension": str(dimension),
        "fraction": number(share, ".4g"),
        "ball_share": from_log(log_share),
        "inner": number(1 - epsilon, "g"),
    }
    if settings.show_gamma:
        return gamma_scene(result, slots)
    if settings.view == "cube":
        return Scene(
            panels=cube_panels(dimension, math.exp(log_share)),
            readouts={
                "in_cube": small_readout("Ball ÷ cube", log_share, Role.DATA, ".2%"),
                "corner": Readout("Centre to corner", math.sqrt(dimension), ".2f", Role.ACCENT),
                "volume": small_readout("The ball's volume", result.log_volume),
            },
            takeaway=cube_takeaway(dimension, log_share),
            slots=slots,
            note="The ball has radius 1. The cut runs through the centre and four corners, and is shrunk to fit.",
            idle=["epsilon"],
        )
    return Scene(
        panels=shell_panels(dimension, epsilon, share, log_core),
        readouts={
            "share": Readout("In the outer shell", share, ".3g" if 0 < share < 0.001 else ".1%", Role.ACCENT),
            "core": small_readout("In the core", log_core, Role.DATA, ".1%"),
            "half_depth": Readout("The ε that holds half", result.half_depth, ".3g"),
        },
        takeaway=shell_takeaway(dimension, epsilon, share, log_core),
        slots=slots,
        note="One disc shows how thick the shell is. In the other, areas are in proportion to volumes. Drag ε along its axis.",
    )


def gamma_scene(result: Result, slots: dict[str, str]) -> Scene:
    x = result.dimension / 2
    here, following = float(gamma(x)), float(gamma(x + 1))
    return Scene(
        panels=gamma_panels(x),
        readouts={
            "gamma": Readout("Γ(x)", here, role=Role.DATA),
            "next_gamma": Readout("Γ(x + 1)", following, role=Role.ACCENT),
            "gamma_ratio": Readout("Γ(x + 1) ÷ Γ(x)", following / here, ".3g"),
            "volume": small_readout("The ball's volume", result.log_volume),
        },
        takeaway=f"Here x = D/2 = {x:g}. One step to the right multiplies the gamma function by x: "
        f"Γ({x + 1:g}) = {x:g} × {here:.3f} = {following:.3f}.",
        slots=slots,
        note="The gamma function Γ joins the factorials with a smooth curve. The ball's volume needs it at D/2 + 1.",
        idle=["epsilon", "view"],
        limits={"dimension": MOST_DIMENSIONS},
    )


def cube_takeaway(dimension: int, log_share: float) -> str:
    if dimension == 1:
        return "In one dimension, the ball and its cube are the same line segment."
    fills = f"{math.exp(log_share):.2%}" if log_share > math.log(0.001) else from_log(log_share, ".2g")
    return (
        f"In {dimension:,} dimensions, the ball fills {fills} of its cube. It still touches every face, "
        f"but the corners are {number(math.sqrt(dimension))} radii from the centre."
    )


def shell_takeaway(dimension: int, epsilon: float, share: float, log_core: float) -> str:
    if epsilon == 0:
        return "A shell with no thickness holds none of the volume."
    if epsilon == 1:
        return "A shell that is as thick as the radius is the whole ball."
    start = f"In {plural(dimension, 'dimension')}, the outer {number(100 * epsilon, 'g')}% of the radius holds"
    if share < 0.9995:
        return f"{start} {number(100 * share, '.3g')}% of the volume."
    return f"{start} nearly all of the volume. The share left in the core is only {from_log(log_core, '.2g')}."


PRESETS: Presets = {
    "An orange": {"dimension": 3},
    "100 dimensions": {"dimension": 100},
    "A cube, 3-D": {"dimension": 3, "view": "cube"},
    "A cube, 10-D": {"dimension": 10, "view": "cube"},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
