"""One coin, two views: maximum likelihood with the bootstrap, and a prior that becomes a posterior."""

import math
from typing import Annotated

import numpy as np

from core.arrays import Array
from core.bayesian.coin import Beta, bootstrap, posterior
from core.probability import draws
from pages.kit import Axis, Demo, Panel, Presets, Readout, Record, Role, Scene, Seed, Slider, Text
from pages.kit.marks import Mark, area, bars, dots, label, layer, line, segments, spot
from pages.kit.text import number, plural, sentences

MOST, REPEATS, PER_ROW = 50, 1000, 25
STREAM = 29
"""On this stream, seed 0 begins with three heads, as the book's example does."""
W = np.linspace(0, 1, 101)
W_AXIS = Axis("Probability of heads w", -0.04, 1.04, ticks={w: f"{w:g}" for w in (0, 0.25, 0.5, 0.75, 1)})
TOP = 6.6
"""The curves are cut off here, and the tosses stand above."""


class Settings(Record):
    tosses: Annotated[int, Slider("Number of tosses N", 0, MOST, 3, whole=True, clears=("typed",))]
    a: Annotated[float, Slider("Prior heads a", 1, 12, 2, accepts=(1, 100))]
    b: Annotated[float, Slider("Prior tails b", 1, 12, 2, accepts=(1, 100))]
    truth: Annotated[float, Slider("The coin's true w", 0, 1, 0.5, step=0.05, folded=True)]
    seed: Annotated[int, Seed(clears=("typed",))]
    typed: Annotated[str, Text("Your own tosses, such as HHT", "", MOST, folded=True)]


class Result(Record):
    tosses: Array
    """1 for heads, and 0 for tails."""
    heads: int
    tails: int
    prior: Beta
    posterior: Beta
    ml: float
    estimates: Array
    """The ML estimate from each bootstrap data set."""


def own_tosses(typed: str) -> list[bool]:
    return [letter == "H" for letter in typed.upper() if letter in "HT"]


def compute(settings: Settings) -> Result:
    drawn = draws.uniform(settings.seed, settings.tosses, STREAM) < settings.truth
    tosses = np.array(own_tosses(settings.typed) or drawn, dtype=np.float64)
    count, heads, prior = len(tosses), int(tosses.sum()), Beta(settings.a, settings.b)
    return Result(
        tosses,
        heads,
        count - heads,
        prior,
        posterior(prior, heads, count - heads),
        ml=heads / count if count else math.nan,
        estimates=bootstrap(tosses, settings.seed, REPEATS) if count else np.zeros(0),
    )


def counted(result: Result) -> str:
    return f"{plural(result.heads, 'head')} and {plural(result.tails, 'tail')}"


def toss_marks(result: Result) -> list[Mark]:
    row, column = np.divmod(np.arange(len(result.tosses)), PER_ROW)
    x, y, is_head = column / (PER_ROW - 1), TOP + 1.05 - 0.55 * row, result.tosses == 1
    return layer(
        "tosses",
        dots(x[is_head], y[is_head], Role.DATA, "Heads", size=10).decoration().in_legend(),
        dots(x[~is_head], y[~is_head], Role.DATA, "Tails", size=8, hollow=True).decoration().in_legend(),
    )


def belief_panel(result: Result) -> Panel:
    # With an area of 1, the likelihood is the posterior of a flat prior.
    scaled, after = posterior(Beta(1, 1), result.heads, result.tails), result.posterior
    ml = [] if math.isnan(result.ml) else [result.ml]
    peak = np.minimum(scaled.density(ml), TOP)
    marks = [
        area(W, np.minimum(after.density(W), TOP), 0, Role.MODEL, "Posterior", opacity=0.22, edge=2)
        .stands_for(W, after.density(W))
        .in_legend()
        .spoiler()
        .layer("posterior"),
        curve(result.prior, Role.GUIDE, "Prior").layer("prior"),
        curve(scaled, Role.DATA, "Likelihood").spoiler().layer("likelihood"),
        segments(ml, 0, ml, peak, Role.DATA, "The ML estimate", dash="dash").spoiler().layer("ml"),
        *toss_marks(result),
        label(ml[0] if ml else 0, peak[0] + 0.08 if ml else 0, "ML" if ml else "", Role.DATA).spoiler().layer("ml"),
        spot(after.mean, 0, Role.MODEL, "Posterior mean", "bottom left" if after.mean > 0.5 else "bottom right")
        .spoiler()
        .layer("posterior"),
    ]
    y = Axis("Density", -0.85, TOP + 1.45, ticks={n: str(n) for n in (0, 2, 4, 6)})
    return Panel("What the tosses say about w", W_AXIS, y, marks, weight=1.6)


def curve(beta: Beta, role: Role, name: str) -> Mark:
    """The part of a density that fits under the tosses."""
    heights = beta.density(W)
    return line(W, np.minimum(heights, TOP), role, name).stands_for(W, heights).in_legend()


def bootstrap_panel(result: Result) -> Panel:
    values, counts = np.unique(result.estimates, return_counts=True)
    most, width = counts.max(initial=1), min(0.05, 0.8 / max(len(result.tosses), 1))
    tallest = float(values[counts.argmax()]) if len(values) else 0.5
    marks = [
        bars(values, counts / most, Role.DATA, "Bootstrap estimates", width=width, edge=0, opacity=0.7)
        .stands_for(values, counts)
        .spoiler(),
        label(
            tallest,
            1.02,
            f"{most:,} of {REPEATS:,}" if len(values) else "No tosses to pick from",
            Role.DATA,
            "top left" if tallest > 0.8 else "top right" if tallest < 0.2 else "top center",
        ).spoiler(),
    ]
    x = Axis("ML estimate of w", W_AXIS.low, W_AXIS.high, ticks=W_AXIS.ticks)
    return Panel("The bootstrap", x, Axis("Number of data sets", 0, 1.2, ticks={}), marks, layer="bootstrap")


def draw(settings: Settings, result: Result) -> Scene:
    count, after, is_own = len(result.tosses), result.posterior, bool(own_tosses(settings.typed))
    spread = float(result.estimates.std()) if count else math.nan
    ignored = any(letter not in "HT ," for letter in settings.typed.upper())
    return Scene(
        panels=[belief_panel(result), bootstrap_panel(result)],
        readouts={
            "ml": Readout("ML estimate", result.ml, role=Role.DATA, otherwise="undefined"),
            "bootstrap_sd": Readout("Bootstrap spread", spread, role=Role.DATA, otherwise="undefined"),
            "posterior_mean": Readout("Posterior mean", after.mean, role=Role.MODEL),
            "posterior_sd": Readout("Posterior spread", after.sd, role=Role.MODEL),
            "prior_mean": Readout("Prior mean", result.prior.mean),
        },
        takeaway=takeaway(result),
        slots={
            "heads": str(result.heads),
            "tails": str(result.tails),
            "n": str(count),
            "posterior_a": number(after.a, "g"),
            "posterior_b": number(after.b, "g"),
            "repeats": f"{REPEATS:,}",
        },
        in_use={"tosses": count} if is_own else {},
        idle=["truth"] if is_own else [],
        note="In your own tosses, only the letters H and T are counted." if ignored else "",
    )


def takeaway(result: Result) -> str:
    bayes = number(result.posterior.mean, ".3f")
    if not len(result.tosses):
        return f"With no tosses there is no ML estimate. The posterior is still the prior, whose mean is {bayes}."
    unseen = "tails" if not result.tails else "heads" if not result.heads else ""
    return sentences(
        f"After {counted(result)}, ML gives heads a probability of {number(result.ml)}"
        + (f", so it never expects {unseen}." if unseen else "."),
        f"With the prior, the probability is {bayes}.",
    )


PRESETS: Presets = {
    "A flat prior": {"a": 1, "b": 1},
    "Probably fair": {"a": 12, "b": 12},
    "Data outweighs the prior": {"tosses": MOST, "a": 1, "b": 6},
    "Three heads": {"typed": "HHH"},
}
DEMO = Demo(Settings, compute, draw, PRESETS)
