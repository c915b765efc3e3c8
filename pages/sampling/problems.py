"""Practice on sampling, with numbers for a pocket calculator."""

from core.probability import gaussian
from core.probability.change_of_variable import Exp, transformed_density
from core.probability.monte_carlo import DIE, standard_error
from core.probability.sampling import Exponential, Steps, bin_probabilities
from pages.kit.problem import Picker, Problem


def exponential_draw(pick: Picker) -> Problem:
    rate, u = pick((0.5, 1.5, 2)), pick((0.2, 0.4, 0.75, 0.8, 0.95))
    answer = float(Exponential(rate).quantile(u))
    return Problem(
        prompt=rf"Which draw from an exponential distribution with rate $\lambda = {rate}$ does $x = F^{{-1}}(u)$ give for $u = {u}$?",
        answer=answer,
        solution=rf"Solve $u = 1 - e^{{-\lambda x}}$: $x = -\ln(1 - {u}) / {rate} = {answer:.4g}$.",
        demo="inverse-cdf",
        values={"u": u, "rate": rate},
        readout="x",
    )


def draw_across_a_gap(pick: Picker) -> Problem:
    (first, second), u = pick(((0.2, 0.8), (0.4, 0.6), (0.5, 0.5))), pick((0.6, 0.7, 0.8, 0.9))
    heights = (first, 0, 0, second, 0, 0)
    answer = float(Steps(heights).quantile(u))
    return Problem(
        prompt=f"A density is ${first}$ from 0 to 1, ${second}$ from 3 to 4, and zero elsewhere. What is $F^{{-1}}({u})$?",
        answer=answer,
        solution=(
            f"$F$ stays at ${first}$ from 1 to 3, and then climbs with slope ${second}$. "
            f"So $x = 3 + ({u} - {first})/{second} = {answer:.4g}$."
        ),
        demo="inverse-cdf",
        values={"u": u, "shape": "shaped", "heights": heights},
        readout="x",
    )


def through_the_wrong_cdf(pick: Picker) -> Problem:
    rate = pick((0.5, 0.8, 1.5, 2.5, 3))
    answer = float(bin_probabilities(Exponential(1), Exponential(rate).quantile([0.9, 1]))[0])
    return Problem(
        prompt=f"$X$ is exponential with rate 1, and $Y = 1 - e^{{-{rate} X}}$. What is $P(Y > 0.9)$?",
        answer=answer,
        solution=(
            rf"$Y > 0.9$ means $X > \ln 10 / {rate}$. As $P(X > x) = e^{{-x}}$, "
            rf"that has probability $0.1^{{1/{rate}}} = {answer:.4g}$."
        ),
        demo="cdf-uniform",
        values={"rate": rate},
        readout="probability",
    )


def log_normal_density(pick: Picker) -> Problem:
    x = pick((-1.5, -1, -0.5, 0.5, 1, 1.5))
    g = Exp()
    answer = float(transformed_density(gaussian.density, g, g(x)))
    return Problem(
        prompt=f"$X$ is a standard Gaussian and $Y = e^X$. What is the density of $Y$ at $y = e^{{{x}}}$?",
        answer=answer,
        solution=(
            f"There $p_X({x}) = {gaussian.density(x):.4g}$, and the stretch is $dy/dx = e^{{{x}}} = {g.slope(x):.4g}$. "
            f"Divide: ${answer:.4g}$."
        ),
        demo="jacobian",
        values={"x": x},
        readout="density",
    )


def error_of_an_average(pick: Picker) -> Problem:
    rolls = pick((4, 25, 50, 100, 400))
    answer = float(standard_error(DIE, rolls))
    return Problem(
        prompt=f"What is the standard error of the mean score of {rolls} rolls of a fair die?",
        answer=answer,
        solution=(
            rf"One roll has variance $91/6 - 3.5^2 = 35/12$. So the standard error is $\sqrt{{35 / (12 \times {rolls})}} = "
            rf"{answer:.4g}$."
        ),
        demo="sample-mean",
        values={"f": "die", "draws": rolls},
        readout="standard_error",
    )


ALL = (exponential_draw, draw_across_a_gap, through_the_wrong_cdf, log_normal_density, error_of_an_average)
