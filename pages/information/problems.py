"""Practice on information measures, with numbers small enough to work by hand."""

from core.information import NATS_PER, bernoulli_entropy, entropy, information, kl_divergence
from pages.kit.problem import Picker, Problem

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
        solution=f"An outcome with probability $2^{{-k}}$ brings $k$ bits. Weight each by its probability: $H = {terms} = {answer:.4g}$.",
        demo="entropy",
        values={"q": p[0], "outcomes": len(p), "p": p},
        readout="entropy",
    )


def kl_between_coins(pick: Picker) -> Problem:
    p, q = pick((0.5, 0.8, 0.9)), pick((0.1, 0.25, 0.4))
    answer = float(kl_divergence([p, 1 - p], [q, 1 - q]))
    return Problem(
        prompt=rf"A coin lands heads with probability $p = {p}$, but you believe $q = {q}$. What is $\mathrm{{KL}}(p \| q)$, in nats?",
        answer=answer,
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
        solution=(
            r"$Y$ is fair too, so $H[Y] = 1$. Given $X$, only the flip is in doubt: "
            rf"$H[Y \mid X] = -{flip} \log_2 {flip} - {1 - flip:g} \log_2 {1 - flip:g} = {left:.4f}$. So $I = {1 - left:.4f}$."
        ),
        demo="mutual-information",
        values={"flip": flip},
        readout="information",
    )


ALL = (entropy_of_halvings, kl_between_coins, huffman_by_hand, loss_of_a_prediction, noisy_bit)
