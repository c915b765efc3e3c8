"""The map of the regions demo, with each name put where there is room for it."""

import numpy as np

from core.arrays import Array, Indices
from core.decision.regions import Plane
from pages.kit import Axis, Panel, Role
from pages.kit.marks import Mark, Side, label, layer, paths, polygons, spot
from pages.kit.memo import memo
from pages.kit.outlines import Outlines, Window
from pages.kit.roles import CLASSES
from pages.kit.rows import Rows
from pages.kit.scene import point_handles
from pages.kit.shapes import circle

X, Y = (-8, 8), (-6.8, 4.8)
NAMES = ("C₁", "C₂", "C₃")
WINDOW = Window(X, Y, 64)
ROLES, ORDERS = (*CLASSES, Role.GUIDE), (*(f"say {name}" for name in NAMES), "reject")
CIRCLE = circle(33)
SIDES: dict[Side, tuple[float, float]] = {
    "middle right": (1, 0),
    "middle left": (-1, 0),
    "bottom center": (0, -1),
    "top center": (0, 1),
}
LEAST_ROOM = 0.3
AROUND = circle(13)[:-1]
"""The directions in which a class's name can stand from its mean."""
NAME_RADIUS, WIDE_ENOUGH = 0.6, 1.7
"""The room that a class's name needs, and the σ from which its circle has that room inside."""


@memo
def outlines(plane: Plane) -> tuple[Outlines, Indices]:
    """The regions, and the decision at each node of the window."""
    scores = plane.scores(WINDOW.nodes)
    return WINDOW.by_scores(scores), scores.argmax(axis=0)


def map_panel(plane: Plane, probe: Rows) -> Panel:
    drawn, decisions = outlines(plane)
    marks: list[Mark] = [
        polygons(drawn.regions[d], ROLES[d], f"Region: {ORDERS[d]}", opacity=(0.22, 0.22, 0.16, 0.45)[d])
        .decoration()
        .spoiler()
        .layer("regions" if d < 3 else "rejected")
        for d in range(len(ORDERS))
    ]
    circles = plane.means[:, None] + plane.sds[:, None, None] * CIRCLE
    marks += [
        paths(drawn.boundaries, Role.INK, "Decision boundary", width=2).in_legend().spoiler().layer("boundaries"),
        paths(circles, Role.GUIDE, "One σ from a mean", width=1.5).in_legend().layer("circles"),
        *names(plane, np.array(probe[0]), decisions),
    ]
    means = point_handles("means", plane.means.tolist(), [f"Mean of {name}" for name in NAMES])
    handles = [*point_handles("probe", probe, ["Probe"]), *means]
    return Panel(
        "Three classes, two measurements",
        Axis("x₁", *X),
        Axis("x₂", *Y),
        marks,
        handles=handles,
        square=True,
        weight=2.3,
    )


def beside_means(plane: Plane, decisions: Indices) -> Array:
    """Where to name each class: the highest place around its mean that is clear of every line, or else the clearest."""
    is_boundary = (np.diff(decisions, axis=0)[:, 1:] != 0) | (np.diff(decisions, axis=1)[1:] != 0)
    boundary = WINDOW.nodes[1:, 1:][is_boundary] - WINDOW.step / 2
    reach = NAME_RADIUS + 0.05 + np.where(plane.sds < WIDE_ENOUGH, plane.sds, 0.45)
    places = plane.means[:, None] + reach[:, None, None] * AROUND
    to_means = np.linalg.norm(places[:, :, None] - plane.means, axis=-1)
    to_boundary = np.linalg.norm(places[:, :, None] - boundary, axis=-1).min(axis=-1, initial=NAME_RADIUS)
    to_rim = np.minimum(places - (X[0], Y[0]), (X[1], Y[1]) - places).min(axis=-1)
    room = np.min([to_boundary, to_rim, abs(to_means - plane.sds).min(axis=-1), to_means.min(axis=-1) - 0.4], axis=0)
    is_by_another = to_means.min(axis=-1) < reach[:, None] - 1e-9
    return np.asarray(places[range(len(places)), (room - is_by_another + 0.01 * AROUND[:, 1]).argmax(axis=1)])


def names(plane: Plane, probe: Array, decisions: Indices) -> list[Mark]:
    """The classes are named by their means, the probe on its clearest side, and each region where it has most room."""
    x, y = WINDOW.nodes[..., 0], WINDOW.nodes[..., 1]
    marks: list[Mark] = []
    taken = np.zeros(x.shape, dtype=bool)
    places = beside_means(plane, decisions)
    for (a, b), (u, v), sd, role, name in zip(plane.means, places, plane.sds, CLASSES, NAMES, strict=True):
        marks += layer("means", spot(a, b, role), label(u, v, name, role, "middle center"))
        taken |= ((x - a) ** 2 + (y - b) ** 2 < sd**2) | ((abs(x - u) < 0.4) & (abs(y - v) < 0.5))

    room = WINDOW.clearance(decisions, taken)
    middles = probe + np.array(list(SIDES.values())) * (1.5, 1)
    column, row = np.clip(np.rint((middles - WINDOW.corner) / WINDOW.step).astype(int), 0, len(room) - 1).T
    best = int(room[row, column].argmax())
    side, step = list(SIDES.items())[best]
    marks += [
        spot(probe[0], probe[1], Role.INK).layer("probe"),
        label(probe[0] + 0.65 * step[0], probe[1] + 0.6 * step[1], "Probe", side=side).layer("probe"),
    ]

    for a, b in (probe, middles[best]):
        room = np.minimum(room, np.sqrt((x - a) ** 2 / 4 + (y - b) ** 2) - 0.5)
    for decision, (order, role) in enumerate(zip(ORDERS, ROLES, strict=True)):
        inside = np.where(decisions == decision, room, 0)
        node = inside.argmax()
        text = order if inside.flat[node] > LEAST_ROOM else ""
        marks.append(
            label(x.flat[node], y.flat[node], text, role if decision < 3 else Role.INK, "middle center")
            .spoiler()
            .layer("regions")
        )
    return marks
