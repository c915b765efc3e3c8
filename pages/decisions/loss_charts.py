"""The loss matrix as a picture, and the four charts that can stand beside it."""

import numpy as np

from core.arrays import Array
from core.decision.screening import average_loss
from pages.decisions.clinic import HEALTHY, SICK
from pages.decisions.clinic_marks import boundary_marks, class_curves, mistake_marks
from pages.decisions.populations import Performance, Population
from pages.kit import Axis, Handle, Panel, Role
from pages.kit.marks import Mark, apart, boxes, label, layer, line, spot, vline
from pages.kit.rows import Rows
from pages.kit.text import number

TRUTHS, DECISIONS = ("Sick", "Healthy"), ("Treat", "Send home")
CELLS = (
    (0, 0, "Correct", Role.GUIDE, "matrix"),
    (1, 1, "Correct", Role.GUIDE, "matrix"),
    (0, 1, "Miss", SICK, "miss"),
    (1, 0, "False alarm", HEALTHY, "false_alarm"),
)
"""Each cell's row, column, name, colour and layer."""


def share_text(share: float) -> str:
    return f"{number(100 * share)}%"


def matrix_panel(loss: Rows, shares: Array) -> Panel:
    marks: list[Mark] = []
    losses = []
    for i, j, name, role, cell in CELLS:
        y, ink = 1 - i, Role.INK if i == j else role
        box = boxes(j - 0.48, j + 0.48, y - 0.47, y + 0.47, role, name, opacity=0.05 if i == j else 0.14, edge=1.4)
        losses.append(label(j, y, number(loss[i][j], ".4g"), ink, "middle center"))
        marks += layer(
            cell,
            box.decoration(),
            label(j, y + 0.31, name, ink, "middle center"),
        )
        marks.append(
            label(j, y - 0.31, f"{share_text(shares[i, j])} of patients", side="middle center").layer("shares")
        )
    marks.append(apart(losses, Role.INK, "The losses", size=24).layer("matrix"))
    columns = Axis("", -0.5, 1.5, ticks={0: "We treat", 1: "We send home"}, categories=True)
    rows = Axis("True class", -0.5, 1.5, ticks={1: TRUTHS[0], 0: TRUTHS[1]}, categories=True)
    return Panel("The loss matrix", columns, rows, marks, weight=1.1, text_room=(18, 13))


def results_panel(people: Population, cheapest: Performance, accurate: Performance) -> Panel:
    sides = ("treat", "send home") if cheapest.treats_low_results else ("send home", "treat")
    marks = [
        *mistake_marks(cheapest.rule, people.x, people.heights),
        *class_curves(people.x, people.heights, people.y_axis.high),
        vline(accurate.boundary, Role.GUIDE, "Fewest mistakes", width=2).in_legend().layer("fewest_mistakes"),
        *boundary_marks(cheapest.boundary, "Least loss", Role.TRUTH, people.x_axis, 0.93 * people.y_axis.high, sides),
    ]
    return Panel("The boundary with the least loss", people.x_axis, people.y_axis, marks)


def loss_axis(loss: Rows, room: float) -> Axis:
    """Its height follows the safer decision, so that it holds still while a miss gets more costly."""
    return Axis("Expected loss", 0, room * (float(np.max(loss, axis=0).min()) or 1))


def patient_panel(loss: Rows, patient: float, risks: Array) -> Panel:
    """The expected loss of a decision is a straight line in the posterior, from the healthy row to the sick row."""
    marks: list[Mark] = [vline(patient, Role.INK, "The patient").layer("patient")]
    for j, (role, name) in enumerate(((HEALTHY, "treat"), (SICK, "send_home"))):
        p = np.linspace(0, 1, 41)  # Two points would do, but a steep line must be cut close to the top of the chart.
        losses = line(p, p * loss[0][j] + (1 - p) * loss[1][j], role, DECISIONS[j]).in_legend()
        marks += layer(name, losses, spot(patient, risks[j], role))
    x_axis, y_axis = Axis("Posterior P(sick | x)", -0.03, 1.03), loss_axis(loss, 2.6)
    handle = Handle("The patient", patient, 0.55 * y_axis.high, moves_x="patient")
    return Panel("Two decisions for one patient", x_axis, y_axis, marks, handles=[handle])


def boundaries_panel(people: Population, loss: Rows, cheapest: Performance, accurate: Performance) -> Panel:
    curve = average_loss(people.rates[..., ::-1] if cheapest.treats_low_results else people.rates, people.priors, loss)
    marks: list[Mark] = [
        line(people.thresholds, curve, Role.ACCENT, "Expected loss"),
        spot(cheapest.boundary, cheapest.expected_loss, Role.TRUTH, "least loss", "bottom center"),
    ]
    if not cheapest.treats_low_results:
        marks.append(spot(accurate.boundary, accurate.expected_loss, Role.GUIDE, "fewest mistakes", hollow=True))
    x_axis = Axis("Boundary", people.x_axis.low, people.x_axis.high)
    return Panel("The loss of every boundary", x_axis, loss_axis(loss, 1.25), marks, layer="loss_curve")


def roc_panel(people: Population, cheapest: Performance) -> Panel:
    healthy, sick = cheapest.rates[1, 0], cheapest.rates[0, 0]
    marks = [
        line(people.rates[:, 1, 0], people.rates[:, 0, 0], Role.INK, "Every boundary", width=1.8),
        spot(healthy, sick, Role.TRUTH, "least loss").layer("roc_point"),
    ]
    x_axis = Axis.share("Healthy patients treated")
    y_axis = Axis("Sick patients treated", 0, 1.06, percent=True)
    return Panel("The ROC curve", x_axis, y_axis, marks, layer="roc")
