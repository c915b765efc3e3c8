"""Unequal losses: the loss matrix moves the boundary."""

import math
from typing import Annotated

from core.arrays import Array
from core.decision import ZERO_ONE, posterior_threshold, risks
from core.probability.discrete import two_classes
from pages.decisions import loss_charts as charts
from pages.decisions.chances import chance, chance_readout
from pages.decisions.clinic import certainty, prior_slider
from pages.decisions.populations import Performance, Population, cheapest_rule, performance, population
from pages.kit import Choice, Demo, Grid, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.rows import Rows, Table
from pages.kit.text import number

CHARTS = {"results": "Test results", "patient": "One patient", "boundaries": "Every boundary", "roc": "ROC curve"}


class Settings(Record):
    miss_cost: Annotated[float, Slider("Loss for a miss", 1, 1000, 10, log=True, clears=("loss",), accepts=(0, 1000))]
    loss: Annotated[Rows, Table("Loss matrix", charts.TRUTHS, charts.DECISIONS, high=1000)]
    chart: Annotated[str, Choice("Chart", CHARTS)]
    data: Annotated[str, Choice("Data", {"clinic": "The clinic", "cancer": "Breast cancer"}, is_data=True, folded=True)]
    prior: Annotated[float, prior_slider(folded=True)]
    patient: Annotated[float, Slider("P(sick | x)", 0, 1, 0.2, step=0.01, folded=True)]


class Result(Record):
    people: Population
    loss: Rows
    break_even: float
    risks: Array
    """The expected loss of treating one patient, and of sending that patient home."""
    cheapest: Performance
    accurate: Performance
    """The rule with the fewest mistakes."""


def compute(settings: Settings) -> Result:
    loss = settings.loss or ((0, settings.miss_cost), (1, 0))
    people = population(settings.data, settings.prior)
    cheapest, accurate = (
        performance(*cheapest_rule(each, settings.data, settings.prior), people.priors, loss)
        for each in (loss, ZERO_ONE)
    )
    return Result(
        people, loss, posterior_threshold(loss), risks(two_classes(settings.patient), loss), cheapest, accurate
    )


def chart_panel(settings: Settings, result: Result) -> Panel:
    match settings.chart:
        case "patient":
            return charts.patient_panel(result.loss, settings.patient, result.risks)
        case "boundaries":
            return charts.boundaries_panel(result.people, result.loss, result.cheapest, result.accurate)
        case "roc":
            return charts.roc_panel(result.people, result.cheapest)
    return charts.results_panel(result.people, result.cheapest, result.accurate)


def draw(settings: Settings, result: Result) -> Scene:
    loss, cheapest, size = result.loss, result.cheapest, result.people.size
    shares, boundary = cheapest.shares, cheapest.boundary if math.isfinite(cheapest.boundary) else math.nan
    counts = [[name, *(f"{size * p:,.0f}" for p in row)] for name, row in zip(charts.TRUTHS, shares, strict=True)]
    who = "patients, on average" if settings.data == "clinic" else "biopsies (sick is malignant)"
    unused = {"prior": settings.data == "cancer", "patient": settings.chart != "patient"}
    return Scene(
        panels=[charts.matrix_panel(loss, shares), chart_panel(settings, result)],
        readouts={
            "break_even": chance_readout("Break-even posterior", result.break_even, otherwise="none"),
            "boundary": Readout("Boundary", boundary, ".3f", Role.TRUTH, otherwise="none"),
            "expected_loss": Readout("Expected loss", cheapest.expected_loss, ".3f", Role.ACCENT),
            "error": Readout("Error rate", cheapest.error, ".1%"),
        },
        slots={
            "from_sick": number(shares[0] @ loss[0], ".3f"),
            "from_healthy": number(shares[1] @ loss[1], ".3f"),
            "miss_share": charts.share_text(shares[0, 1]),
            "false_alarm_share": charts.share_text(shares[1, 0]),
            "healthy_chance": number(1 - settings.patient),
            "if_treated": number(result.risks[0]),
            "if_sent_home": number(result.risks[1]),
        },
        grids=[Grid(f"Of {size:,} {who}", ["", "Treated", "Sent home"], counts)],
        takeaway=takeaway(cheapest, result.accurate, float(result.people.priors[0])),
        note=result.people.note,
        supplied={"loss": loss},
        idle=[name for name, is_unused in unused.items() if is_unused],
        in_use={"miss_cost": loss[0][1]} if settings.loss else {},
    )


def takeaway(cheapest: Performance, accurate: Performance, prior: float) -> str:
    loss, before, error = (
        number(cheapest.expected_loss, ".3f"),
        number(accurate.expected_loss, ".3f"),
        chance(cheapest.error),
    )
    if math.isinf(cheapest.boundary):
        cause = (
            certainty(prior) if prior in (0, 1) else "With these losses, the test result does not change the decision."
        )
        return f"{cause} It is best to treat {'nobody' if cheapest.boundary > 0 else 'everyone'}, with an expected loss of {loss}."
    if cheapest.treats_low_results:
        return (
            "This matrix charges more for right decisions than for wrong ones. "
            f"So the best rule treats patients with low results, with an expected loss of {loss}."
        )
    if math.isclose(cheapest.boundary, accurate.boundary, abs_tol=1e-9):
        return f"Here the best boundary also makes the fewest mistakes. Its error rate is {error}, and its expected loss is {loss}."
    side = "below" if cheapest.boundary < accurate.boundary else "above"
    where = f"The best boundary, {number(cheapest.boundary, '.3f')}, lies {side} the one with the fewest mistakes."
    if loss == before:
        return f"{where} Both have an expected loss of about {loss}."
    return (
        f"{where} It lowers the expected loss from {before} to {loss}, "
        f"while the error rate goes from {chance(accurate.error)} to {error}."
    )


PRESETS: Presets = {
    "Equal costs": {"miss_cost": 1},
    "A miss costs 10": {"miss_cost": 10},
    "A miss costs 1000": {"miss_cost": 1000},
    "Real biopsies": {"data": "cancer"},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
