"""Combining models: on the log-odds scale, independent evidence adds."""

from typing import Annotated, Literal, cast

import numpy as np
from scipy.special import expit

from core.decision.reweighting import combine, log_odds
from core.probability.discrete import two_classes
from pages.decisions.chances import chance, chance_readout
from pages.kit import Axis, Demo, Handle, Panel, Presets, Readout, Record, Role, Scene, Slider
from pages.kit.marks import Mark, Side, arrow, label, layer, line, spoilers, spot
from pages.kit.memo import memo
from pages.kit.shapes import dense_at_ends
from pages.kit.text import number

XRAY, BLOOD = Role.DATA, Role.ACCENT
ODDS_TICKS = {float(log_odds(p)): f"{p:.0%}" for p in (0.01, 0.1, 0.5, 0.9, 0.99)}
ODDS_AXIS = Axis("P(sick), on a log-odds scale", -5.2, 5.2, ticks=ODDS_TICKS, to_real=expit)
REACH = 5.0
"""Where an arrow stops if it would run off the axis. Its label still has the true number."""
ROWS_AXIS = Axis("", 0.1, 3.9, ticks={3: "X-ray", 2: "Blood", 1: "Both"}, categories=True)
GRID = dense_at_ends(101)


class Settings(Record):
    xray: Annotated[float, Slider("P(sick | X-ray)", 0.01, 0.99, 0.4, step=0.01)]
    blood: Annotated[float, Slider("P(sick | blood)", 0.01, 0.99, 0.4, step=0.01)]
    prior: Annotated[float, Slider("Prior P(sick)", 0.01, 0.99, 0.2, step=0.01)]


class Result(Record):
    combined: float
    product: float
    """What comes of multiplying and normalising, without dividing by the prior."""
    xray_evidence: float
    blood_evidence: float


def compute(settings: Settings) -> Result:
    first, second, start = two_classes(settings.xray), two_classes(settings.blood), log_odds(settings.prior)
    return Result(
        combined=float(combine(first, second, two_classes(settings.prior))[0]),
        product=float(combine(first, second, (0.5, 0.5))[0]),  # Dividing by equal priors changes nothing.
        xray_evidence=float(log_odds(settings.xray) - start),
        blood_evidence=float(log_odds(settings.blood) - start),
    )


@memo
def curves(blood: float, prior: float) -> list[Mark]:
    both = combine(two_classes(GRID), two_classes(blood), two_classes(prior))[:, 0]
    return [
        line([0, 1], [0, 1], XRAY, "X-ray alone", width=1.6, dash="dot").in_legend(),
        line(GRID, both, Role.MODEL, "Both tests").in_legend().spoiler(),
    ]


def typed(p: float) -> str:
    """A slider's probability, with the digits that were typed."""
    return f"{100 * p:.6g}%"


def inward(x: float, level: Literal["top", "bottom"]) -> Side:
    """The side of a point on the log-odds axis that keeps its label inside the panel."""
    return cast(Side, f"{level} {'left' if x > 3.5 else 'right' if x < -3.5 else 'center'}")


def odds_panel(settings: Settings, result: Result) -> Panel:
    """An arrow from the prior for each test, and then one arrow after the other."""
    prior, combined = settings.prior, result.combined
    start, xray, blood, both = log_odds([prior, settings.xray, settings.blood, combined]).tolist()
    total = xray + result.blood_evidence
    tip, end = np.clip([total, both], -REACH, REACH).tolist()
    then_blood = arrow(xray, 0.94, tip, 0.94, BLOOD, "Then blood", width=3.5).stands_for([xray, total], 1)
    marks = [
        line([start, start], [0.6, 3.55], Role.GUIDE, "Prior", width=2).stands_for(start, np.nan).layer("prior"),
        label(start, 3.55, f"prior {typed(prior)}", Role.GUIDE, inward(start, "top")).layer("prior"),
        arrow(start, 3, xray, 3, XRAY, "X-ray evidence", width=3.5).layer("xray"),
        arrow(start, 2, blood, 2, BLOOD, "Blood evidence", width=3.5).layer("blood"),
        *layer("sum", *spoilers(arrow(start, 1.14, xray, 1.14, XRAY, "X-ray first", width=3.5), then_blood)),
        label(xray, 3.08, typed(settings.xray), XRAY).layer("xray"),
        label(blood, 2.08, typed(settings.blood), BLOOD).layer("blood"),
        label(end, 0.55, chance(combined), Role.MODEL, inward(end, "bottom")).spoiler().layer("both"),
        spot(end, 0.68, Role.MODEL).stands_for(both, 1).spoiler().layer("both"),
    ]
    return Panel("From the prior to each posterior", ODDS_AXIS, ROWS_AXIS, marks, weight=1.4)


def change_panel(xray: float, blood: float, prior: float, combined: float) -> Panel:
    marks = [
        *curves(blood, prior),
        line([xray, xray], [xray, combined], BLOOD, "The blood test's part", dash="solid").spoiler(),
        spot(xray, xray, XRAY),
        spot(xray, combined, Role.MODEL).spoiler(),
    ]
    x, y = Axis.share("P(sick | X-ray)"), Axis.share("P(sick)")
    handle = Handle("The X-ray's posterior", xray, xray, moves_x="xray")
    return Panel("What the blood test changes", x, y, marks, handles=[handle], layer="every_xray")


def draw(settings: Settings, result: Result) -> Scene:
    xray, blood, prior, combined = settings.xray, settings.blood, settings.prior, result.combined
    return Scene(
        panels=[odds_panel(settings, result), change_panel(xray, blood, prior, combined)],
        readouts={
            "combined": chance_readout("P(sick | both)", combined, Role.MODEL),
            "product": chance_readout("If the prior counts twice", result.product),
            "xray_evidence": Readout("X-ray adds to log odds", result.xray_evidence, "+.2f", XRAY),
            "blood_evidence": Readout("Blood adds to log odds", result.blood_evidence, "+.2f", BLOOD),
        },
        slots={
            "prior_odds": number(prior / (1 - prior)),
            "xray_factor": number(np.exp(result.xray_evidence)),
            "blood_factor": number(np.exp(result.blood_evidence)),
            "xray_healthy": number(1 - xray),
            "blood_healthy": number(1 - blood),
            "prior_healthy": number(1 - prior),
            "sick": number(xray * blood / prior),
            "healthy": number((1 - xray) * (1 - blood) / (1 - prior)),
        },
        takeaway=takeaway(xray, blood, prior, combined),
    )


def takeaway(xray: float, blood: float, prior: float, combined: float) -> str:
    base, result = f"the prior of {typed(prior)}", chance(combined)
    if xray == blood == prior:
        return f"Both tests only repeat {base}. Neither adds any evidence, so together they still give {result}."
    if prior in (xray, blood):
        silent = f"The {'X-ray' if xray == prior else 'blood test'} only repeats {base}, so it adds no evidence."
        return f"{silent} The other test alone gives the answer, {result}."
    given = f"{typed(xray)} and {typed(blood)}"
    if min(xray, blood) > prior:
        return f"{given} are both above {base}, so both point to sickness. Together they give {result}, more than either alone."
    if max(xray, blood) < prior:
        return f"{given} are both below {base}, so both point to health. Together they give {result}, less than either alone."
    return f"{given} lie on opposite sides of {base}, so the tests disagree. Together they give {result}, which lies between them."


PRESETS: Presets = {
    "Two weak signs": {"xray": 0.4, "blood": 0.4, "prior": 0.2},
    "Two strong signs": {"xray": 0.7, "blood": 0.6, "prior": 0.1},
    "They disagree": {"xray": 0.7, "blood": 0.05, "prior": 0.2},
    "No news": {"xray": 0.1, "blood": 0.1, "prior": 0.1},
    "A common illness": {"xray": 0.4, "blood": 0.4, "prior": 0.7},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
