"""Practice on likelihoods and posteriors, with numbers small enough to work by hand."""

import math

from core import bayesian, polynomial
from core.bayesian.likelihood import maximise
from pages.kit.problem import Picker, Problem
from pages.kit.text import listed

INPUTS = (0, 0.5, 1)


def most_likely_precision(pick: Picker) -> Problem:
    middle, below, above = pick((-0.5, 0, 0.5)), pick((0.3, 0.6, 0.9)), pick((0.3, 0.6))
    t = [round(middle - below, 1), middle, round(middle + above, 1)]
    best = maximise(polynomial.Problem(INPUTS, t, 0), 0)
    return Problem(
        prompt=(
            f"A constant is fitted to the targets ${listed(t)}$ by maximum likelihood. "
            r"What is $\beta_\text{ML}$?"
        ),
        answer=best.beta,
        solution=(
            rf"The most likely constant is the mean, ${round(best.curve.weights[0], 4) + 0:g}$. The squared residuals add up to "
            rf"${best.squared_error:.4g}$, so $\beta_\text{{ML}} = 3 / {best.squared_error:.4g} = {best.beta:.4g}$."
        ),
        demo="likelihood",
        values={"points": tuple(zip(INPUTS, t, strict=True)), "degree": 0},
        readout="beta_ml",
    )


def intercept_after_one_point(pick: Picker) -> Problem:
    alpha, beta, t = pick((1, 2, 4)), pick((4, 5, 12)), pick((-1, 0.5, 1))
    answer = math.sqrt(bayesian.fit([0], [t], 1, alpha, beta).covariance[0, 0])
    return Problem(
        prompt=(
            rf"A line $w_0 + w_1 x$ has a prior of precision $\alpha = {alpha}$, and sees the one point $(0, {t:g})$ with "
            rf"$\beta = {beta}$. What is the posterior standard deviation of $w_0$?"
        ),
        answer=answer,
        solution=(
            rf"At $x = 0$ the point measures $w_0$ alone. Precisions add, to $\alpha + \beta = {alpha + beta}$, so the standard "
            rf"deviation is $1/\sqrt{{{alpha + beta}}} = {answer:.4g}$. The target plays no part."
        ),
        demo="posterior",
        values={"points": ((0, t),), "alpha": alpha, "beta": beta},
        readout="sd_w0",
    )


def penalty_of_a_prior(pick: Picker) -> Problem:
    prior_sd, noise_sd = pick((2, 5, 10)), pick((0.1, 0.2, 0.5))
    ln_alpha, ln_beta = math.log(prior_sd**-2), math.log(noise_sd**-2)
    return Problem(
        prompt=(
            f"Each weight has a prior standard deviation of {prior_sd}, and the noise has one of {noise_sd}. "
            r"At what $\ln\lambda$ does ridge give the MAP curve?"
        ),
        answer=ln_alpha - ln_beta,
        solution=(
            rf"A precision is one over a variance: $\alpha = 1/{prior_sd}^2$ and $\beta = 1/{noise_sd}^2$. So "
            rf"$\lambda = \alpha/\beta = {(noise_sd / prior_sd) ** 2:.4g}$, and $\ln\lambda = {ln_alpha - ln_beta:.4g}$."
        ),
        demo="map-ridge",
        values={"ln_alpha": ln_alpha, "ln_beta": ln_beta},
        readout="ln_lambda",
    )


def band_of_a_constant(pick: Picker) -> Problem:
    alpha, beta, count = pick((1, 2, 4)), pick((1, 2, 4)), pick((2, 3, 4, 8))
    answer = math.sqrt(bayesian.fit([0] * count, [0] * count, 0, alpha, beta).predict(0)[1])
    precision = alpha + count * beta
    return Problem(
        prompt=(
            rf"A constant $y = w_0$ has seen {count} points, with $\alpha = {alpha}$ and $\beta = {beta}$. "
            "What is the standard deviation $s$ of a new target?"
        ),
        answer=answer,
        solution=(
            rf"Here $\phi(x) = 1$, so $S^{{-1}} = \alpha + N\beta = {precision}$. Add the noise: "
            rf"$s = \sqrt{{1/{beta} + 1/{precision}}} = {answer:.4g}$."
        ),
        demo="predictive",
        values={"seen": count, "degree": 0, "alpha": alpha, "beta": beta},
        readout="sd",
    )


ALL = (most_likely_precision, intercept_after_one_point, penalty_of_a_prior, band_of_a_constant)
