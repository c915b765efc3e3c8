"""Practice on the rules of probability, expectations, densities and estimates."""

import math

from core.probability.bayes_rule import evidence, posterior
from core.probability.covariance import moments_of_square
from core.probability.discrete import from_counts
from core.probability.gaussian import covariance_2d, density, log_density_nd
from core.probability.joint_table import conditional, mean_and_variance
from pages.kit.problem import Picker, Problem
from pages.kit.text import listed, listed_points


def which_box(pick: Picker) -> Problem:
    red, contents = pick((0.1, 0.2, 0.3, 0.6, 0.8)), ((pick((2, 3, 4)), pick((4, 6))), (pick((3, 5, 8)), pick((2, 3))))
    (red_apples, red_oranges), (blue_apples, blue_oranges) = contents
    prior, likelihood = [red, 1 - red], from_counts(contents, axis=1)[:, 0]
    total, answer = evidence(prior, likelihood), float(posterior(prior, likelihood)[0])
    in_red = rf"\frac{{{red_apples}}}{{{red_apples + red_oranges}}} \times {red:g}"
    in_blue = rf"\frac{{{blue_apples}}}{{{blue_apples + blue_oranges}}} \times {1 - red:g}"
    return Problem(
        prompt=(
            f"A red box holds {red_apples} apples and {red_oranges} oranges, and a blue box {blue_apples} apples and "
            f"{blue_oranges} oranges. Red is chosen with probability {red:g}. You draw an apple: how likely is the red box?"
        ),
        answer=answer,
        hint="First find the probability of an apple, from both boxes together. Then use Bayes' rule.",
        slips={
            "You left out the prior.": likelihood[0] / likelihood.sum(),
            r"That is $P(\text{apple} \mid \text{red})$. The question asks for the reverse.": likelihood[0],
            "You did not divide by the probability of an apple.": red * likelihood[0],
            "That is the posterior of the blue box.": 1 - answer,
        },
        solution=rf"$P(a) = {in_red} + {in_blue} = {total:.4g}$, so $P(r \mid a) = {in_red} / {total:.4g} = {answer:.4g}$.",
        demo="fruit",
        values={"red": red, "seen": "apple", "contents": contents},
        readout="posterior",
    )


def mean_of_a_row(pick: Picker) -> Problem:
    cells, row = [[pick(range(1, 9)) for _ in range(3)] for _ in range(3)], pick((1, 2, 3))
    answer = mean_and_variance([1, 2, 3], conditional(from_counts(cells), row - 1))[0]
    listed = "; ".join(f"{a}, {b} and {c} times with $Y = {y}$" for y, (a, b, c) in enumerate(cells, 1))
    terms = " + ".join(rf"{x} \times {count}" for x, count in enumerate(cells[row - 1], 1))
    return Problem(
        prompt=rf"$X$ took the values 1, 2 and 3 this often: {listed}. By these counts, what is $\mathbb E[X \mid Y = {row}]$?",
        answer=answer,
        hint=f"Only the counts with $Y = {row}$ matter. Turn them into probabilities that add up to 1.",
        slips={
            "You divided by the total of the whole table. Divide by the total of that row.": answer
            * sum(cells[row - 1])
            / sum(map(sum, cells)),
            "You did not divide by the total of the row.": answer * sum(cells[row - 1]),
            "You averaged the counts. Average the values of $X$, with the counts as weights.": sum(cells[row - 1]) / 3,
        },
        solution=f"Keep that row alone, and divide by its own total: $({terms}) / {sum(cells[row - 1])} = {answer:.4g}$.",
        demo="joint-table",
        values={"row": row, "cells": cells},
        readout="mean_given",
    )


def height_of_a_bell(pick: Picker) -> Problem:
    sigma = pick((0.1, 0.15, 0.25, 0.3, 0.5, 0.8))
    answer = float(density(0, 0, sigma))
    return Problem(
        prompt=f"A Gaussian has the variance {sigma**2:g}. What is its density at its mean?",
        answer=answer,
        hint="At the mean, the exponential in the Gaussian's formula equals 1. Only the factor in front of it is left.",
        slips={
            "You used the variance as the standard deviation.": answer / sigma,
            r"You left out the square root of $2\pi\sigma^2$.": answer**2,
            r"You left out the factor $\sqrt{2\pi}$.": 1 / sigma,
        },
        solution=(
            rf"Here $\sigma = \sqrt{{{sigma**2:g}}} = {sigma:g}$, "
            rf"so the peak is $1 / ({sigma:g} \sqrt{{2\pi}}) = {answer:.4g}$."
        ),
        demo="density",
        values={"sigma": sigma},
        readout="peak",
    )


def covariance_with_the_square(pick: Picker) -> Problem:
    c = pick((-0.6, -0.45, -0.25, 0.2, 0.3, 0.6))
    mean, covariance = moments_of_square(c)
    answer = float(covariance[0, 1])
    return Problem(
        prompt=rf"$X$ is uniform from ${c - 1:g}$ to ${c + 1:g}$, and $Y = X^2$. What is $\operatorname{{cov}}[X, Y]$?",
        answer=answer,
        hint=(
            r"Use $\mathbb E[XY] - \mathbb E[X]\, \mathbb E[Y]$. "
            "Here $XY = X^3$, and the density is the same all along the interval."
        ),
        slips={
            r"That is $\mathbb E[XY]$. Subtract the product of the means.": answer + mean.prod(),
            r"You used $\mathbb E[X]^2$ for $\mathbb E[X^2]$.": answer + mean.prod() - c**3,
            "The covariance of $X$ and $X^2$ is 0 when the interval is centred on 0, and this one is not.": 0,
        },
        solution=(
            rf"Integrate with the density $\frac12$: $\mathbb E[X] = {c:g}$, $\mathbb E[X^2] = {mean[1]:.4g}$ and "
            rf"$\mathbb E[X^3] = {answer + mean.prod():.4g}$. So $\mathbb E[XY] - \mathbb E[X]\, \mathbb E[Y] = {answer:.4g}$."
        ),
        demo="covariance",
        values={"centre": c},
        readout="covariance",
    )


def with_and_against_the_correlation(pick: Picker) -> Problem:
    rho, x = pick((0.2, 0.4, 0.5, 0.6)), pick((1, 2))
    log_a, log_b = log_density_nd([[x, 1], [x, -1]], [0, 0], covariance_2d(1, 1, rho))
    answer = math.exp(log_a - log_b)
    return Problem(
        prompt=(
            f"A 2-D Gaussian has mean 0, both variances 1 and the correlation {rho:g}. "
            f"How many times as dense is it at $({x}, 1)$ as at $({x}, -1)$?"
        ),
        answer=answer,
        hint=(
            "The factor in front cancels. "
            r"The exponent is $-(x_1^2 - 2\rho x_1 x_2 + x_2^2) / (2 - 2\rho^2)$, so see which term differs."
        ),
        slips={
            r"You did not divide by $1 - \rho^2$.": math.exp(2 * rho * x),
            "That is the logarithm of the ratio.": log_a - log_b,
            "Your ratio is upside down.": 1 / answer,
            "You left out the ½ in the exponent.": answer**2,
        },
        solution=(
            r"Only the cross term of the log density differs, and it is $\rho x_1 x_2 / (1 - \rho^2)$. "
            rf"So the ratio is $\exp(2 \times {rho:g} \times {x} / {1 - rho**2:g}) = {answer:.4g}$."
        ),
        demo="log-gaussian",
        values={"rho": rho, "probe": ((x, 1),)},
        readout="ratio",
    )


def sick_after_a_positive_test(pick: Picker) -> Problem:
    prior, found, false_alarm = pick((0.005, 0.01, 0.02, 0.04)), pick((0.8, 0.9, 0.95)), pick((0.03, 0.05, 0.1))
    priors, likelihood = [prior, 1 - prior], [found, false_alarm]
    total, answer = evidence(priors, likelihood), float(posterior(priors, likelihood)[0])
    return Problem(
        prompt=(
            f"A disease affects {100 * prior:g}% of people. A test is positive for {found:.0%} of the sick, and for "
            f"{false_alarm:.0%} of the healthy. Your test is positive. What is the probability that you are sick?"
        ),
        answer=answer,
        hint="Imagine 10,000 people. Count the sick who test positive, and the healthy who test positive.",
        slips={
            r"That is $P(\text{positive} \mid \text{sick})$. The question asks for the reverse.": found,
            "You left out the prior.": found / (found + false_alarm),
            "You did not divide by the probability of a positive test.": prior * found,
            "You left the sick out of the denominator.": prior * found / ((1 - prior) * false_alarm),
        },
        solution=(
            rf"A test is positive with probability ${found} \times {prior} + {false_alarm} \times {1 - prior:g} = {total:.4g}$. "
            rf"By Bayes' rule, the answer is ${found} \times {prior} / {total:.4g} = {answer:.4g}$."
        ),
        demo="fruit",
    )


def fruit_from_three_boxes(pick: Picker) -> Problem:
    chances = pick(((0.5, 0.3, 0.2), (0.1, 0.3, 0.6), (0.7, 0.2, 0.1)))
    boxes = (pick((1, 2)), pick((3, 8))), (pick((2, 3)), pick((2, 3))), (pick((7, 9)), pick((1, 3)))
    shares = from_counts(boxes, axis=1)[:, 0]
    answer = evidence(chances, shares)
    terms = " + ".join(rf"{p} \times \frac{{{a}}}{{{a + b}}}" for p, (a, b) in zip(chances, boxes, strict=True))
    return Problem(
        prompt=(
            f"Three boxes hold these numbers of (apples, oranges): {listed_points(boxes)}. You choose a box with the "
            f"probabilities {listed(chances)}, and draw one fruit from it. What is the probability of an apple?"
        ),
        answer=answer,
        hint="Use the product rule for each box together with an apple. Then use the sum rule over the boxes.",
        slips={
            "You poured all the fruit into one box. A box is chosen first.": sum(a for a, _ in boxes)
            / sum(map(sum, boxes)),
            "You gave the three boxes equal weight. Weight each by its probability.": shares.mean(),
            "That is the probability of an orange.": 1 - answer,
        },
        solution=f"Weight each box's share of apples by the probability of that box: ${terms} = {answer:.4g}$.",
        demo="frequencies",
        values={"fruit": "apple", "chances": chances, "contents": [(*box, 0) for box in boxes]},
        readout="probability",
    )


def variance_of_a_loaded_die(pick: Picker) -> Problem:
    faces, chances = (
        pick(((1, 2, 6), (1, 3, 4), (2, 5, 6), (1, 4, 6))),
        pick(((0.5, 0.3, 0.2), (0.2, 0.2, 0.6), (0.1, 0.5, 0.4))),
    )
    mean, answer = mean_and_variance(faces, chances)
    square = answer + mean**2
    return Problem(
        prompt=(
            f"A loaded die shows only the faces {listed(faces)}, with the probabilities {listed(chances)}. "
            "What is the variance of its score $X$?"
        ),
        answer=answer,
        hint=r"Work out $\mathbb E[X]$ and $\mathbb E[X^2]$. Each is a sum that is weighted by the probabilities.",
        slips={
            r"That is $\mathbb E[X^2]$. Subtract the square of the mean.": square,
            "You subtracted the mean. Subtract its square.": square - mean,
            "That is the standard deviation. The variance is its square.": math.sqrt(answer),
            "You gave the three faces equal weight.": mean_and_variance(faces, [1 / 3] * 3)[1],
        },
        solution=(
            rf"Weight by the probabilities: $\mathbb E[X] = {mean:.4g}$ and $\mathbb E[X^2] = {square:.4g}$. "
            rf"So the variance is ${square:.4g} - {mean:.4g}^2 = {answer:.4g}$."
        ),
        demo="expectation",
        values={"heights": [chances[faces.index(face)] if face in faces else 0 for face in range(1, 7)]},
        readout="variance",
    )


def most_likely_variance(pick: Picker) -> Problem:
    data = pick((2, 3, 4)), pick((6, 7)), pick((9, 11, 12)), pick((14, 15, 17))
    mean, answer = mean_and_variance(data, [0.25] * 4)
    return Problem(
        prompt=(
            f"A Gaussian is fitted to the points {listed(data)} by maximum likelihood. "
            rf"What is its variance $\sigma^2_\text{{ML}}$?"
        ),
        answer=answer,
        hint="The most likely mean is the mean of the points. The most likely variance comes from their squared distances to it.",
        slips={
            "You divided by $N - 1$, which gives the unbiased estimate. Maximum likelihood divides by $N$.": answer
            * 4
            / 3,
            "That is the standard deviation. The variance is its square.": math.sqrt(answer),
            "You did not divide by the number of points.": 4 * answer,
        },
        solution=(
            rf"The mean is $\mu_\text{{ML}} = {mean:g}$. The squared distances to it add up to ${4 * answer:g}$, "
            rf"so $\sigma^2_\text{{ML}} = {4 * answer:g} / 4 = {answer:.4g}$."
        ),
        demo="gaussian-fit",
        values={"points": [(x, 0) for x in data]},
        readout="variance",
    )


def bias_of_the_variance(pick: Picker) -> Problem:
    sigma, count = pick((2, 3, 4)), pick((2, 3, 4, 5, 8))
    answer = sigma**2 * (count - 1) / count
    return Problem(
        prompt=(
            f"You draw {count} points from a Gaussian with the standard deviation {sigma}, and fit its mean and variance by maximum "
            r"likelihood. You repeat this many times. What is the average of $\sigma^2_\text{ML}$?"
        ),
        answer=answer,
        hint=(
            "The points are closer to their own mean than to the true mean. "
            "So the estimate is too small, by a factor that depends on $N$."
        ),
        slips={
            "That is the true variance. The estimate is biased.": sigma**2,
            "Your factor is upside down. The estimate is too small on average.": sigma**2 * count / (count - 1),
            "You used the standard deviation in place of the variance.": answer / sigma,
        },
        solution=(
            r"The estimate is $(N - 1)/N$ times the true variance on average: "
            rf"$\frac{{{count - 1}}}{{{count}}} \times {sigma**2} = {answer:.4g}$."
        ),
        demo="gaussian-fit",
    )


def next_toss_of_a_coin(pick: Picker) -> Problem:
    heads, tails, prior = pick((3, 4, 5, 7)), pick((0, 1)), pick((2, 3, 5))
    tosses = heads + tails
    answer = (heads + prior) / (tosses + 2 * prior)
    return Problem(
        prompt=(
            rf"A coin lands heads with an unknown probability $w$, whose prior is Beta({prior}, {prior}). You see {heads} heads in "
            rf"{tosses} tosses. What is the posterior mean of $w$? Beta($a$, $b$) has a density proportional to "
            r"$w^{a - 1} (1 - w)^{b - 1}$, and the mean $a / (a + b)$."
        ),
        answer=answer,
        hint=r"Each head multiplies the density by $w$, and each tail by $1 - w$. Which Beta distribution is the result?",
        slips={
            "You left out the prior. That is the maximum likelihood estimate.": heads / tosses,
            "That is the peak of the posterior. The question asks for its mean.": (heads + prior - 1)
            / (tosses + 2 * prior - 2),
            "You left out the tosses. That is the mean of the prior.": 0.5,
        },
        solution=(
            f"Add the heads to $a$ and the tails to $b$. The posterior is Beta({heads + prior}, {tails + prior}), "
            f"and its mean is ${heads + prior} / {tosses + 2 * prior} = {answer:.4g}$."
        ),
        demo="coin",
        values={"tosses": tosses, "typed": "H" * heads + "T" * tails, "a": prior, "b": prior},
        readout="posterior_mean",
    )


ALL = (
    which_box,
    mean_of_a_row,
    height_of_a_bell,
    covariance_with_the_square,
    with_and_against_the_correlation,
    sick_after_a_positive_test,
    fruit_from_three_boxes,
    variance_of_a_loaded_die,
    most_likely_variance,
    bias_of_the_variance,
    next_toss_of_a_coin,
)
