"""Practice on information measures, with numbers small enough to work by hand."""

import math

from core.information import NATS_PER, bernoulli_entropy, entropy, information, kl_divergence
from pages.kit.problem import Picker, Problem
from pages.kit.text import listed

BIT = NATS_PER["bits"]
HALVINGS = ((2, 4, 4), (2, 4, 8, 8), (4, 4, 4, 8, 8), (2, 8, 8, 8, 8), (2, 4, 8, 16, 16), (4, 4, 8, 8, 8, 8))
"""Distributions, as the denominators of their probabilities."""


def entropy_of_halvings(pick: Picker) -> Problem:
    sizes = pick(HALVINGS)
    p = [1 / size for size in sizes]
    answer = float(entropy(p)) / BIT
    terms = " + ".join(rf"\frac1{{{size}}} \cdot {size.bit_length() - 1}" for size in sizes)
    return Problem(
        prompt=f"What is the entropy, in bits, of the distribution ({', '.join(f'1/{size}' for size in sizes)})?",
        answer=answer,
        unit="bits",
        hint=r"The surprise of an outcome is $-\log_2 p$. The entropy is the average surprise.",
        slips={
            "That is in nats. For bits, use the logarithm to base 2.": answer * BIT,
            "You left out the minus sign.": -answer,
            "You did not weight each surprise by its probability.": sum(map(math.log2, sizes)),
            "That would be the entropy if all outcomes were equally likely.": math.log2(len(sizes)),
        },
        solution=(
            f"An outcome with probability $2^{{-k}}$ brings $k$ bits. "
            f"Weight each by its probability: $$H = {terms} = {answer:.4g}.$$"
        ),
        demo="entropy",
        values={"q": p[0], "outcomes": len(p), "p": p},
        readout="entropy",
    )


def kl_between_coins(pick: Picker) -> Problem:
    p, q = pick((0.5, 0.8, 0.9)), pick((0.1, 0.25, 0.4))
    answer = float(kl_divergence([p, 1 - p], [q, 1 - q]))
    return Problem(
        prompt=(
            f"A coin lands heads with probability $p = {p}$, but you believe $q = {q}$. "
            rf"What is $\mathrm{{KL}}(p \| q)$, in nats?"
        ),
        answer=answer,
        unit="nats",
        hint=r"There is one term $p \ln(p/q)$ for heads, and another for tails.",
        slips={
            r"You swapped truth and belief. That is $\mathrm{KL}(q \| p)$.": float(
                kl_divergence([q, 1 - q], [p, 1 - p])
            ),
            "You left out the term for tails.": p * math.log(p / q),
            "That is in bits. For nats, use the natural logarithm.": answer / BIT,
            "That is the cross entropy. Subtract the entropy of $p$.": answer + float(bernoulli_entropy(p)),
        },
        solution=(
            r"Weight each log ratio by the true probability: "
            rf"${p} \ln \frac{{{p}}}{{{q}}} + {1 - p:g} \ln \frac{{{1 - p:g}}}{{{1 - q:g}}} = {answer:.4g}$."
        ),
        demo="kl",
        values={"p": (p, round(1 - p, 2)), "q": (q, round(1 - q, 2)), "unit": "nats"},
        readout="kl",
    )


def huffman_by_hand(pick: Picker) -> Problem:
    a, b, c = pick((5, 6, 8)), pick((3, 4)), pick((1, 2))
    total, digits = a + b + c + 1, a + 2 * b + 3 * (c + 1)
    return Problem(
        prompt=f"Four symbols occur {a}, {b}, {c} and 1 times. How many bits a symbol does their Huffman code use, on average?",
        answer=digits / total,
        unit="bits",
        hint="Join the two rarest groups again and again. Each join adds one digit to the words of the symbols in those groups.",
        slips={
            "That is the length of the whole message. Divide by the number of symbols in it.": digits,
            "You did not weight the lengths by how often each symbol occurs.": 9 / 4,
            "That code gives every symbol two digits. Huffman's code gives a common symbol fewer.": 2,
        },
        solution=(
            f"Join the two rarest ({c} + 1), then that group and the {b}, then the rest. The words have 1, 2, 3 and 3 digits, "
            rf"so the average is $({a} + 2 \cdot {b} + 3 \cdot {c + 1}) / {total} = {digits / total:.4g}$."
        ),
        demo="coding",
        values={"text": "a" * a + "b" * b + "c" * c + "d", "wrong": 0},
        readout="right_length",
    )


def loss_of_a_prediction(pick: Picker) -> Problem:
    cat, dog = pick((0.05, 0.2, 0.3, 0.6)), pick((0.1, 0.25, 0.35))
    answer = float(information(cat))
    return Problem(
        prompt=(
            f"A classifier gives cat {cat}, dog {dog} and fox {1 - cat - dog:.2g}. The photo shows a cat. "
            "What is the cross-entropy loss, in nats?"
        ),
        answer=answer,
        unit="nats",
        hint=r"The loss is $-\sum_k t_k \ln y_k$, where $t_k$ is 1 for the true class and 0 for the others.",
        slips={
            "That is in bits. For nats, use the natural logarithm.": answer / BIT,
            "You left out the minus sign.": -answer,
            "You used the logarithm to base 10. Use the natural logarithm.": answer / math.log(10),
            "You weighted the logarithm by the prediction. The weight is the target, which is 1.": cat * answer,
        },
        solution=rf"The target is $(1, 0, 0)$, so only the cat's term is left: $-\ln {cat} = {answer:.4g}$.",
        demo="cross-entropy",
        values={"cat": cat, "dog": dog, "unit": "nats"},
        readout="loss",
    )


def noisy_bit(pick: Picker) -> Problem:
    flip = pick((0.02, 0.04, 0.2, 0.3, 0.8, 0.9))
    left = float(bernoulli_entropy(flip)) / BIT
    return Problem(
        prompt=f"A fair bit $X$ is flipped with probability {flip} to give $Y$. What is $I[X, Y]$, in bits?",
        answer=1 - left,
        unit="bits",
        hint=r"Use $I[X, Y] = H[Y] - H[Y \mid X]$. Once you know $X$, what is still in doubt about $Y$?",
        slips={
            r"That is $H[Y \mid X]$. Subtract it from $H[Y]$.": left,
            "That is in nats. For bits, use the logarithm to base 2.": (1 - left) * BIT,
            "You took $H[Y]$ in bits, but the conditional entropy in nats.": 1 - left * BIT,
        },
        solution=(
            r"$Y$ is fair too, so $H[Y] = 1$. Given $X$, only the flip is in doubt: "
            rf"$$H[Y \mid X] = -{flip} \log_2 {flip} - {1 - flip:g} \log_2 {1 - flip:g} = {left:.4f}.$$ So $I = {1 - left:.4f}$."
        ),
        demo="mutual-information",
        values={"flip": flip},
        readout="information",
    )


def ways_to_fill_the_bins(pick: Picker) -> Problem:
    counts = pick((3, 4, 5)), pick((2, 3)), pick((1, 2))
    total, orders = sum(counts), [math.factorial(count) for count in counts]
    answer = math.factorial(total) // math.prod(orders)
    return Problem(
        prompt=(
            f"In how many ways can {total} different objects be put into three bins, so that the bins hold {listed(counts)} of them? "
            "The order inside a bin does not matter."
        ),
        answer=answer,
        hint="Count all the orders of the objects in a row. Then divide out the orders inside each bin.",
        slips={
            "You counted the orders inside the bins as different.": math.factorial(total),
            "You divided by the counts. Divide by their factorials.": math.factorial(total) / math.prod(counts),
            "You filled only the first bin.": math.comb(total, counts[0]),
            "You counted every way to fill three bins, whatever they hold.": 3**total,
        },
        solution=rf"The multiplicity is $W = {total}! / ({counts[0]}! \, {counts[1]}! \, {counts[2]}!) = {answer}$.",
        demo="multiplicity",
        values={"objects": total, "shares": [count / total for count in counts]},
        readout="ways",
    )


def most_entropy_at_a_variance(pick: Picker) -> Problem:
    sigma = pick((0.1, 0.2, 0.5, 1.5, 2))
    answer = (1 + math.log(2 * math.pi * sigma**2)) / 2
    return Problem(
        prompt=f"What is the largest differential entropy, in nats, that a density with the variance {sigma**2:g} can have?",
        answer=answer,
        unit="nats",
        hint=(
            "The Gaussian has the most. "
            r"Take the expectation of $-\ln \mathcal N(x \mid \mu, \sigma^2)$, and use $\mathbb E[(x - \mu)^2] = \sigma^2$."
        ),
        slips={
            "You left out the ½ that comes from the exponent of the Gaussian.": answer - 0.5,
            "You used the variance as the standard deviation.": answer + math.log(sigma),
            "You did not halve the result.": 2 * answer,
            "That is in bits. For nats, use the natural logarithm.": answer / BIT,
        },
        solution=(
            rf"The Gaussian has the most: $H = \frac12 \{{1 + \ln(2\pi \times {sigma**2:g})\}} = {answer:.4g}$."
            + (" A differential entropy can be negative." if answer < 0 else "")
        ),
        demo="max-entropy",
        values={"sigma": sigma},
        readout="most",
    )


def entropy_that_is_left(pick: Picker) -> Problem:
    rows = (pick((1, 2)), pick((3, 6))), (pick((4, 8)), pick((0, 1)))
    sizes = [sum(row) for row in rows]
    total = sum(sizes)
    each = [float(bernoulli_entropy(row[0] / sum(row))) / BIT + 0 for row in rows]
    answer = (sizes[0] * each[0] + sizes[1] * each[1]) / total
    return Problem(
        prompt=(
            f"With $X = 0$, the values $Y = 0$ and $Y = 1$ occur {rows[0][0]} and {rows[0][1]} times. With $X = 1$, they occur "
            rf"{rows[1][0]} and {rows[1][1]} times. By these counts, what is $H[Y \mid X]$, in bits?"
        ),
        answer=answer,
        unit="bits",
        hint="Find the entropy of $Y$ for each value of $X$. Then average the two, with the probabilities of $X$ as weights.",
        slips={
            "You did not weight the two entropies by the probabilities of $X$.": sum(each),
            "That is the joint entropy. Subtract $H[X]$.": answer + float(bernoulli_entropy(sizes[0] / total)) / BIT,
            "That is $H[Y]$, before $X$ is known.": float(bernoulli_entropy((rows[0][0] + rows[1][0]) / total)) / BIT,
            "That is in nats. For bits, use the logarithm to base 2.": answer * BIT,
        },
        solution=(
            f"The entropy of $Y$ is ${each[0]:.4g}$ bits when $X = 0$, and ${each[1]:.4g}$ when $X = 1$. Weight them: "
            rf"$\frac{{{sizes[0]}}}{{{total}}} \times {each[0]:.4g} + \frac{{{sizes[1]}}}{{{total}}} \times {each[1]:.4g} = {answer:.4g}$."
        ),
        demo="mutual-information",
        values={"cells": rows, "unit": "bits"},
        readout="y_given_x",
    )


def kl_between_gaussians(pick: Picker) -> Problem:
    mean, sd = pick((-2, -1, 1, 1.5, 3)), pick((0.5, 1.5, 2, 3))
    answer = math.log(sd) + (1 + mean**2) / (2 * sd**2) - 0.5
    return Problem(
        prompt=(
            rf"The truth is $p = \mathcal N(0, 1)$, and you believe $q = \mathcal N({mean}, {sd}^2)$. "
            rf"What is $\mathrm{{KL}}(p \| q)$, in nats?"
        ),
        answer=answer,
        unit="nats",
        hint=(
            r"Write out $\ln p(x) - \ln q(x)$, and take its expectation under $p$. "
            r"There $\mathbb E[x] = 0$ and $\mathbb E[x^2] = 1$."
        ),
        slips={
            r"You swapped truth and belief. That is $\mathrm{KL}(q \| p)$.": (sd**2 + mean**2 - 1) / 2 - math.log(sd),
            r"You left out the $-\frac12$ that comes from the exponent of $p$.": answer + 0.5,
            "You left out the factors in front of the two Gaussians.": answer - math.log(sd),
        },
        solution=(
            r"With $q = \mathcal N(m, s^2)$, the expectation of $\ln p - \ln q$ is $\ln s + (1 + m^2) / (2 s^2) - \frac12$. "
            rf"That is $\ln {sd} + {1 + mean**2:g} / {2 * sd**2:g} - 0.5 = {answer:.4g}$."
        ),
        demo="kl",
        values={"kind": "gaussians", "mean": mean, "sd": sd, "unit": "nats"},
        readout="kl",
    )


ALL = (
    entropy_of_halvings,
    kl_between_coins,
    huffman_by_hand,
    loss_of_a_prediction,
    noisy_bit,
    ways_to_fill_the_bins,
    most_entropy_at_a_variance,
    entropy_that_is_left,
    kl_between_gaussians,
)
