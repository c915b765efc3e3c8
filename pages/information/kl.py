"""KL divergence: how much a wrong belief adds to the average surprise."""

import math
from typing import Annotated

import numpy as np
from numpy.typing import NDArray

from core.arrays import Array
from core.information import NATS_PER, cross_entropy, entropy, kl_divergence, kl_terms
from core.information.differential import gaussian_entropy, gaussian_kl, kl_integrand
from core.probability.discrete import blend
from core.probability.gaussian import density, log_density
from pages.information.bar_chart import PROBABILITY, SHIFT, WIDTH, outcome_axis, paired_bars
from pages.information.common import LOG, NEGLIGIBLE, Unit, amount, amount_axis, in_unit, readout
from pages.kit import Axis, Choice, Demo, Handle, Panel, Presets, Record, Role, Scene, Slider, Switch
from pages.kit.marks import Mark, area_under, bars, boxes, hline, label, layer, line, segments, spot
from pages.kit.rows import Bars, Row
from pages.kit.scene import bar_handles
from pages.kit.text import number

NAMES = tuple("abcdef")
X = np.linspace(-6, 6, 145)
TOP_DENSITY = 0.52
KL_ROLES = {("p", "q"): Role.HELD_OUT, ("q", "p"): Role.ACCENT}
"""Each order of p and q keeps its colour when the two are swapped."""
CLOSENESS = ("closeness",)
"""An edit of q clears this slider, which would otherwise hold q away from the pointer."""


class Settings(Record):
    closeness: Annotated[float, Slider("Move q towards\u00a0p", 0, 1, 0, step=0.02)]
    swap: Annotated[bool, Switch("Swap truth and belief")]
    kind: Annotated[str, Choice("Distributions", {"bars": "Bars", "gaussians": "Gaussians"}, folded=True, is_data=True)]
    p: Annotated[Row, Bars("p", (0.49, 0.49, 0.01, 0.01), most=len(NAMES), names=NAMES)]
    q: Annotated[Row, Bars("q", (0.25, 0.25, 0.25, 0.25), most=len(NAMES), names=NAMES, clears=CLOSENESS)]
    mean: Annotated[float, Slider("Starting mean of q", -3, 3, 1, step=0.1, folded=True, clears=CLOSENESS)]
    sd: Annotated[float, Slider("Starting σ of q", 0.5, 3, 2, step=0.05, folded=True, clears=CLOSENESS)]
    unit: Unit

    @property
    def order(self) -> tuple[str, str]:
        """The letter of the truth, and then that of the belief."""
        return ("q", "p") if self.swap else ("p", "q")


class Result(Record):
    """For bars, the arrays have one value for each outcome. For Gaussians, they hold the values at X."""

    truth: Array
    belief: Array
    terms: Array
    q_parameters: Row
    """The mean and standard deviation of the Gaussian q."""
    kl: float
    reverse_kl: float
    entropy: float
    cross_entropy: float


def compute(settings: Settings) -> Result:
    order, unit = -1 if settings.swap else 1, settings.unit
    q_parameters = tuple(blend([settings.mean, settings.sd], [0, 1], settings.closeness).tolist())
    if settings.kind == "bars":
        count = max(len(settings.p), len(settings.q))
        p, start = (np.array(each + (0.0,) * (count - len(each))) for each in (settings.p, settings.q))
        truth, belief = (p, blend(start, p, settings.closeness))[::order]
        terms, own, cross = kl_terms(truth, belief), entropy(truth), cross_entropy(truth, belief)
        forward, reverse = kl_divergence(truth, belief), kl_divergence(belief, truth)
    else:
        first, second = ((0.0, 1.0), q_parameters)[::order]
        logs = [log_density(X, *each) for each in (first, second)]
        (truth, belief), terms = np.exp(logs), kl_integrand(*logs)
        forward, reverse, own = gaussian_kl(*first, *second), gaussian_kl(*second, *first), gaussian_entropy(first[1])
        cross = own + forward
    amounts = in_unit(unit, kl=forward, reverse_kl=reverse, entropy=own, cross_entropy=cross)
    return Result(truth, belief, terms / NATS_PER[unit], q_parameters, **amounts)


def signed_parts(settings: Settings, terms: Array) -> list[tuple[NDArray[np.bool], Role, str]]:
    return [(terms >= 0, KL_ROLES[settings.order], "Adds to KL"), (terms < 0, Role.DATA, "Subtracts from KL")]


def bar_panels(settings: Settings, result: Result) -> list[Panel]:
    (first, second), terms, x = settings.order, result.terms, np.arange(len(result.terms))
    outcomes, y = outcome_axis("", NAMES[: len(x)]), amount_axis("", -1.1, 3.1 if settings.swap else 1.9, settings.unit)
    drawn = {first: (x - SHIFT, result.truth, Role.TRUTH), second: (x + SHIFT, result.belief, Role.MODEL)}
    handles = []
    for name, listed in (("p", settings.p), ("q", settings.q)):
        at, heights, _ = drawn[name]
        handles += bar_handles(name, at[: len(listed)], heights[: len(listed)], f"{name}, bar")
    at, start = drawn["q"][0][: len(settings.q)], settings.q
    pairs = [
        *paired_bars(result.truth, result.belief, (f"Truth {first}", f"Belief {second}"), ("truth", "belief")),
        segments(at - WIDTH / 2, start, at + WIDTH / 2, start, drawn["q"][2], "q at the start", width=2, dash="dot")
        .stands_for(at, start)
        .in_legend(),
    ]
    signed: list[Mark] = [hline(0, Role.GUIDE, "Zero", dash="solid").decoration()]
    for part, role, name in signed_parts(settings, terms):
        signed.append(bars(x[part], terms[part], role, name, opacity=0.4).spoiler())
        for k in x[part]:
            height = min(max(terms[k], 0), 0.75 * y.high)
            signed.append(label(k, height, number(terms[k], "+.2f"), role).spoiler())
    return [
        Panel(
            "The probability of each outcome", outcomes, PROBABILITY, pairs, handles=handles, weight=1.5, layer="start"
        ),
        Panel("What each outcome adds to KL", outcomes, y, signed, weight=1.4, layer="terms"),
    ]


def gaussian_panels(settings: Settings, result: Result) -> list[Panel]:
    (first, second), (mean, sd), unit = settings.order, result.q_parameters, settings.unit
    peak = Handle("The mean of q", mean, float(density(mean, mean, sd)), moves_x="mean")
    q_role = Role.TRUTH if settings.swap else Role.MODEL
    curves = [
        line(X, result.truth, Role.TRUTH, f"Truth {first}").in_legend().layer("truth"),
        line(X, result.belief, Role.MODEL, f"Belief {second}").in_legend().layer("belief"),
        line(X, density(X, settings.mean, settings.sd), q_role, "q at the start", width=1.3, dash="dot").in_legend(),
        # The empty label keeps the number of traces the same, so that the chart is not rebuilt.
        spot(mean, peak.y, q_role) if peak.y > TOP_DENSITY else label(0, 0, ""),
    ]
    signed = [
        area_under(X, result.terms * part, role, name, opacity=0.45).in_legend().spoiler()
        for part, role, name in signed_parts(settings, result.terms)
    ]
    x, title = Axis("x", -6, 6), f"KL: area of {first} {LOG[unit]}({first}/{second})"
    return [
        Panel("Two densities", x, Axis("Density", 0, TOP_DENSITY), curves, handles=[peak], weight=1.5, layer="start"),
        Panel(title, x, amount_axis("", -0.6, 1.2, unit), signed, weight=1.4, layer="terms"),
    ]


def surprise_panel(settings: Settings, result: Result) -> Panel:
    """The entropy, and beside it the cross entropy, which is the entropy plus KL."""
    own, total, role = result.entropy, result.cross_entropy, KL_ROLES[settings.order]
    is_small = settings.kind == "bars" and len(result.terms) <= 4
    y = amount_axis("", 0, (2.8 if is_small else 4) + 2 * settings.swap, settings.unit)
    highest = 0.82 * y.high  # The number of a bar that runs off the chart stays below its top.
    seen = min(total, highest) - own
    marks = [
        *layer("entropy", bars([0, 1], own, Role.TRUTH, "Entropy", opacity=0.4).in_legend()),
        *layer("entropy", label(0, min(own, highest), number(own, ".2f"), Role.TRUTH)),
        boxes(0.65, 1.35, own, total, role, "KL", opacity=0.4, edge=1.4).stands_for(1, result.kl).spoiler(),
        label(1, own + seen / 2, "KL" if seen > 0.12 * y.high else "", role, "middle center").spoiler(),
        label(1, min(total, highest), number(total, ".2f")).spoiler(),
    ]
    return Panel("Average surprise", outcome_axis("", ("Truth", "Belief")), y, marks, weight=0.8, layer="kl")


def draw(settings: Settings, result: Result) -> Scene:
    (first, second), unit, has_bars = settings.order, settings.unit, settings.kind == "bars"
    divergences = {
        "kl": readout(f"KL({first} ‖ {second})", result.kl, unit, KL_ROLES[first, second]),
        "reverse_kl": readout(f"KL({second} ‖ {first})", result.reverse_kl, unit, KL_ROLES[second, first]),
    }
    pq, qp = ("reverse_kl", "kl") if settings.swap else ("kl", "reverse_kl")
    return Scene(
        panels=[*(bar_panels if has_bars else gaussian_panels)(settings, result), surprise_panel(settings, result)],
        readouts={
            pq: divergences[pq],
            qp: divergences[qp],
            "entropy": readout(f"Entropy H({first})", result.entropy, unit, Role.TRUTH),
            "cross_entropy": readout("Cross entropy", result.cross_entropy, unit),
        },
        takeaway=takeaway(settings, result),
        slots={
            "unit": unit,
            "first": first,
            "second": second,
            "pq_kl": divergences[pq].text,
            "qp_kl": divergences[qp].text,
            "truth_a": number(result.truth[0], ".2f"),
            "belief_a": number(result.belief[0], ".2f"),
            "term_a": number(result.terms[0], "+.2f"),
        },
        note=note(settings),
        supplied={"q": np.minimum(result.truth if settings.swap else result.belief, 1).tolist()} if has_bars else {},
        idle=["mean", "sd"] if has_bars else ["p", "q"],
    )


def note(settings: Settings) -> str:
    if settings.kind == "gaussians":
        return (
            "p has mean 0 and σ = 1. Dragging the peak of q puts the slider back to 0, so q gets its starting σ again."
        )
    edit = "Drag a bar, or type its value. The other bars of its colour change too, because they must add up to 1."
    if len(settings.p) != len(settings.q):
        return f"{edit} The shorter list gives probability 0 to the outcomes that it leaves out."
    return edit


def takeaway(settings: Settings, result: Result) -> str:
    (first, second), forward, reverse, unit = settings.order, result.kl, result.reverse_kl, settings.unit
    if math.isinf(forward):
        return (
            f"KL({first}\u00a0‖\u00a0{second}) is infinite. Outcome {NAMES[result.terms.argmax()]} can happen under {first}, "
            f"but {second} gives it probability 0, so its surprise is infinite."
        )
    cost = f"Believing {second} when the truth is {first} adds {amount(forward, unit)} to the average surprise."
    if math.isinf(reverse):
        return (
            f"{cost} With the two swapped, KL is infinite, "
            f"because {first} gives probability 0 to an outcome that can happen under {second}."
        )
    if max(forward, reverse) < NEGLIGIBLE:
        return "Here q equals p, so KL is 0 in both directions, and the cross entropy equals the entropy."
    if amount(forward, unit) == amount(reverse, unit):
        return f"{cost} Here swapping the two gives the same number, but usually it does not."
    return f"{cost} With the two swapped, KL is {amount(reverse, unit)}, so the order matters."


PRESETS: Presets = {
    "Swapped": {"swap": True},
    "q = p": {"closeness": 1},
    "q has a zero": {"p": (0.3, 0.3, 0.4), "q": (0.5, 0.5, 0)},
    "Gaussians": {"kind": "gaussians"},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
