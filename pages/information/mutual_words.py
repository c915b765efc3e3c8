"""The takeaways, question, formulas and derivation of the mutual-information demo."""

import numpy as np

from pages.information.common import LOGS, NEGLIGIBLE, amount
from pages.kit import Answer, Formula, Numbers, Question, Rows, number, read_as_counts


def bit_takeaway(flip: float, found: Numbers, unit: str) -> str:
    shared = amount(found["information"], unit)
    if flip in (0, 1):
        return (
            f"A copy that is {'always' if flip else 'never'} flipped gives X away completely: they share all {shared}."
        )
    if found["information"] < NEGLIGIBLE:
        return "Flipped half the time, Y is independent of X: the table is the product of its marginals, and they share nothing."
    doubt = f"from {number(found['entropy_x'], '.3f')} to {amount(found['x_given_y'], unit)}"
    return f"Seeing Y cuts the doubt about X {doubt}. The drop, {shared}, is their mutual information."


def typed_takeaway(table: Rows, found: Numbers, unit: str) -> str:
    total = float(np.sum(table))
    if not total:
        return "Every cell is 0, so there is no distribution to measure. Type a probability or a count in a cell."
    counts = read_as_counts(total)
    if found["information"] < NEGLIGIBLE:
        return (
            f"{counts}X and Y are independent: the table equals the product of its marginals, and they share nothing."
        )
    return (
        f"{counts}Seeing either of X and Y removes {amount(found['information'], unit)} of the doubt about the other."
    )


def own_takeaway(flip: float, found: Numbers, unit: str) -> str:
    shared, chance = amount(found["information"], unit), amount(found["chance"], unit)
    noise = f" With {number(100 * flip)}% noise in Y, they would share {amount(found['noisy'], unit)}." * (flip > 0)
    if found["information"] <= found["chance"] + NEGLIGIBLE:
        return f"In these bins your columns share {shared}, which is no sign of dependence: shuffled rows would average {chance}.{noise}"
    return f"In these bins your columns share {shared}. Shuffled rows would average {chance}, by chance alone.{noise}"


QUESTION = Question(
    "X is a fair bit, and its copy Y is always flipped. How much does Y tell you about X?",
    [
        Answer("Nothing", "Y is always wrong, but reliably so. It is flipping half the time that destroys everything."),
        Answer("One bit", "Flip Y back and you have X. Information is about dependence, not agreement.", right=True),
        Answer("Minus one bit", "The correlation is −1. But mutual information is a KL, and so never negative."),
    ],
    values={"flip": 1},
)

FORMULAS = [
    Formula(
        "Mutual information",
        r"I[X, Y] = \mathrm{KL}(p(x, y) \| p(x) p(y))",
        r"= \slot{information}\ \slot{unit}",
        symbols=f"p(x, y): the joint table. p(x) p(y): the product of its marginals. {LOGS}",
        equation="1.120",
    ),
    Formula(
        "The doubt that it removes",
        r"I[X, Y] = H[Y] - H[Y \mid X] = H[X] - H[X \mid Y]",
        r"= \slot{entropy_x} - \slot{x_given_y}",
        symbols="H[X | Y]: the conditional entropy, or the doubt about X that is left, on average, once Y is known.",
        equation="1.121",
    ),
    Formula(
        "The chain rule",
        r"H[X, Y] = H[X] + H[Y \mid X]",
        r"= \slot{entropy_x} + \slot{y_given_x} = \slot{joint_entropy}",
        symbols="To describe both, describe X, and then what X leaves open about Y.",
        equation="1.112",
    ),
]

DERIVATION = r"""
Once $X = x$ is known, $Y$ follows $p(y \mid x)$, which has its own entropy. The average over $x$ is the
**conditional entropy**:

$$
H[Y \mid X] = -\sum_x p(x) \sum_y p(y \mid x) \log p(y \mid x) = -\sum_{x, y} p(x, y) \log p(y \mid x) .
$$

Take $-\log$ of the product rule $p(x, y) = p(x)\, p(y \mid x)$, and average. That gives the **chain rule**,
$H[X, Y] = H[X] + H[Y \mid X]$.

**A test of independence.** $X$ and $Y$ are independent exactly when $p(x, y) = p(x)\, p(y)$. KL measures how far that is
from true:

$$
I[X, Y] = \sum_{x, y} p(x, y) \log \frac{p(x, y)}{p(x)\, p(y)} \ge 0 ,
$$

with equality only for independent variables. Correlation sees only straight-line trends, but this sees any dependence. In the
preset “Uncorrelated”, $Y = (X - 1)^2$: the correlation is 0, yet $X$ decides $Y$.

**A drop in uncertainty.** The ratio in the log is $p(x \mid y) / p(x)$, and also $p(y \mid x) / p(y)$. So

$$
I[X, Y] = H[X] - H[X \mid Y] = H[Y] - H[Y \mid X] .
$$

Observing $Y$ turns the prior $p(x)$ into the posterior $p(x \mid y)$, and $I$ is the doubt that this removes on average. It is
the same either way round. For the noisy bit it is one bit, less the entropy of the flip.

**On a table of data**, counts stand in for probabilities, and the result depends on the bins. Too few hide detail. Too many
leave each cell a handful of rows, so that even unrelated columns seem to share something. The line “By chance” is the exact
average over all ways to shuffle one column.
"""
