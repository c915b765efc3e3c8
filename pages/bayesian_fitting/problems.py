"""Practice on likelihoods and posteriors, with numbers small enough to work by hand."""

import math

from core import bayesian, polynomial
from core.bayesian.likelihood import maximise
from pages.kit.problem import Picker, Problem
from pages.kit.text import listed, listed_points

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
        hint="The precision is one over the variance. The most likely variance is the mean squared residual.",
        slips={
            "That is the variance. The precision is one over it.": 1 / best.beta,
            "You divided by $N - 1$. Maximum likelihood divides by $N$.": 2 / best.squared_error,
            "That is one over the standard deviation. The precision is one over the variance.": math.sqrt(best.beta),
        },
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
        hint="At $x = 0$ the slope plays no part. The precision of the posterior is that of the prior plus that of the data.",
        slips={
            "You left out the prior.": beta**-0.5,
            "That is the variance. Take its square root.": answer**2,
            "You added the variances. Here it is the precisions that add.": math.sqrt(1 / alpha + 1 / beta),
        },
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
        hint="Turn each standard deviation into a precision. Then compare what MAP minimises with what ridge minimises.",
        slips={
            r"That is $\lambda$. The question asks for its logarithm.": math.exp(ln_alpha - ln_beta),
            r"You used $\beta/\alpha$. The penalty is $\alpha/\beta$.": ln_beta - ln_alpha,
            "You did not square the standard deviations.": (ln_alpha - ln_beta) / 2,
            "You used the logarithm to base 10. Use the natural logarithm.": (ln_alpha - ln_beta) / math.log(10),
        },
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
        hint="A new target is uncertain for two reasons: the noise, and the doubt about $w_0$. Add their variances.",
        slips={
            "You left out the noise.": precision**-0.5,
            "You left out the doubt about $w_0$.": beta**-0.5,
            "That is the variance. Take its square root.": answer**2,
            "You added the standard deviations. Add the variances.": beta**-0.5 + precision**-0.5,
        },
        solution=(
            rf"Here $\phi(x) = 1$, so $S^{{-1}} = \alpha + N\beta = {precision}$. Add the noise: "
            rf"$s = \sqrt{{1/{beta} + 1/{precision}}} = {answer:.4g}$."
        ),
        demo="predictive",
        values={"seen": count, "degree": 0, "alpha": alpha, "beta": beta},
        readout="sd",
    )


def log_likelihood_of_a_fit(pick: Picker) -> Problem:
    residuals, sigma = (pick((-0.6, -0.4)), pick((0.1, 0.3)), pick((0.5, 0.7))), pick((0.2, 0.25, 0.5))
    beta, squares = sigma**-2, sum(each**2 for each in residuals)
    misfit, constant = beta * squares / 2, 1.5 * math.log(beta / (2 * math.pi))
    answer = constant - misfit
    return Problem(
        prompt=(
            f"A curve has the residuals ${listed(residuals)}$ on three points. The noise is Gaussian, with the standard "
            f"deviation {sigma}. What is the log likelihood, in natural logarithms?"
        ),
        answer=answer,
        hint="The points are independent, so add the logarithms of three Gaussian densities. Each includes the factor in front.",
        slips={
            r"You left out the term $\frac N2 \ln\frac\beta{2\pi}$.": -misfit,
            "You counted the factor in front once. It appears for each point.": constant / 3 - misfit,
            "You left out the ½ in the exponent.": answer - misfit,
            "That is the negative log likelihood.": -answer,
        },
        solution=(
            rf"The precision is $\beta = 1/{sigma}^2 = {beta:g}$, "
            f"and the squared residuals add up to ${squares:g}$. So the log likelihood is "
            rf"$-\frac{{{beta:g}}}2 \times {squares:g} + \frac32 \ln\frac{{{beta:g}}}{{2\pi}} = {answer:.4g}$."
        ),
        demo="likelihood",
    )


def most_probable_slope(pick: Picker) -> Problem:
    points, alpha, beta = ((1, pick((0.5, 1, 2))), (2, pick((2.5, 3, 5)))), pick((3, 5, 8)), pick((2, 4))
    products = sum(x * t for x, t in points)
    answer = beta * products / (alpha + 5 * beta)
    return Problem(
        prompt=(
            rf"The model $y = wx$ sees the points {listed_points(points)}. The prior on $w$ has mean 0 and precision "
            rf"$\alpha = {alpha}$, and the noise has precision $\beta = {beta}$. What is the MAP estimate of $w$?"
        ),
        answer=answer,
        hint=r"MAP minimises $\frac\beta2 \sum_n (w x_n - t_n)^2 + \frac\alpha2 w^2$. Set the derivative to zero.",
        slips={
            "You left out the prior. That is the maximum likelihood estimate.": products / 5,
            r"You swapped $\alpha$ and $\beta$.": alpha * products / (beta + 5 * alpha),
            r"You left out $\beta$.": products / (alpha + 5),
        },
        solution=(
            r"Setting the derivative to zero gives $w = \beta \sum_n x_n t_n / (\alpha + \beta \sum_n x_n^2)$. That is "
            rf"${beta} \times {products:g} / ({alpha} + {beta} \times 5) = {answer:.4g}$."
        ),
        demo="map-ridge",
    )


def mean_of_a_prediction(pick: Picker) -> Problem:
    t, alpha, beta = [pick((0.5, 1)), pick((0.8, 1.2)), pick((1, 1.5))], pick((3, 4, 6)), pick((2, 5))
    answer = float(bayesian.fit(INPUTS, t, 0, alpha, beta).predict(0)[0])
    return Problem(
        prompt=(
            rf"A constant $y = w_0$ has seen the targets {listed(t)}, with $\alpha = {alpha}$ and $\beta = {beta}$. "
            "What is the mean $m$ of the predictive distribution?"
        ),
        answer=answer,
        hint=r"Here $\phi(x) = 1$. Find $S^{-1} = \alpha + N\beta$ first, and then use $m = \beta S \sum_n t_n$.",
        slips={
            "You left out the prior, which pulls the mean towards 0.": sum(t) / 3,
            r"You left out the factor $\beta$ in front.": answer / beta,
            r"You counted $\beta$ once in $S^{-1}$. Each point adds it.": beta * sum(t) / (alpha + beta),
        },
        solution=(
            rf"The posterior has the precision $S^{{-1}} = \alpha + N\beta = {alpha + 3 * beta}$. "
            rf"So $m = \beta S \sum_n t_n = {beta} \times {sum(t):g} / {alpha + 3 * beta} = {answer:.4g}$."
        ),
        demo="predictive",
        values={"points": tuple(zip(INPUTS, t, strict=True)), "seen": 3, "degree": 0, "alpha": alpha, "beta": beta},
        readout="mean",
    )


ALL = (
    most_likely_precision,
    intercept_after_one_point,
    penalty_of_a_prior,
    band_of_a_constant,
    log_likelihood_of_a_fit,
    most_probable_slope,
    mean_of_a_prediction,
)
