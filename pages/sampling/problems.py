"""Practice on sampling, with numbers for a pocket calculator."""

import math

from core.probability import gaussian
from core.probability.change_of_variable import Exp, transformed_density
from core.probability.monte_carlo import DIE, standard_error
from core.probability.sampling import Exponential, Steps, bin_probabilities
from pages.kit.problem import Picker, Problem


def exponential_draw(pick: Picker) -> Problem:
    rate, u = pick((0.5, 1.5, 2)), pick((0.2, 0.4, 0.75, 0.8, 0.95))
    answer = float(Exponential(rate).quantile(u))
    return Problem(
        prompt=(
            "Which draw from an exponential distribution with rate "
            rf"$\lambda = {rate}$ does $x = F^{{-1}}(u)$ give for $u = {u}$?"
        ),
        answer=answer,
        hint=r"The CDF is $F(x) = 1 - e^{-\lambda x}$. Set it equal to $u$, and solve for $x$.",
        slips={
            r"You used $\ln u$ in place of $\ln(1 - u)$.": -math.log(u) / rate,
            "You multiplied by the rate. Divide by it.": answer * rate**2,
            "That is $F(u)$. You need the inverse of $F$.": 1 - math.exp(-rate * u),
            "You used the logarithm to base 10. Use the natural logarithm.": answer / math.log(10),
        },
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
        hint="Sketch $F$. It rises where there is density, and is flat across the gap. Find where it reaches the given height.",
        slips={
            "You left out the gap. The second piece starts at 3.": answer - 2,
            "That is the distance into the second piece. Add the place where that piece starts.": answer - 3,
            "You did not divide by the density of the second piece.": 3 + u - first,
        },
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
        hint="Turn the condition on $Y$ into a condition on $X$. Then use the distribution of $X$.",
        slips={
            "You took $Y$ to be uniform. That needs the CDF of $X$ itself, which has rate 1.": 0.1,
            r"That is $P(Y \le 0.9)$.": 1 - answer,
            "You multiplied by the rate where you should divide by it.": 0.1**rate,
        },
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
        hint=r"Use $p_Y(y) = p_X(x)\, |dx/dy|$, at the $x$ that gives this $y$.",
        slips={
            "You left out the Jacobian factor.": float(gaussian.density(x)),
            "You multiplied by $dy/dx$. Divide by it.": float(gaussian.density(x)) * math.exp(x),
            r"You put $y$ into the Gaussian. Put in $x = \ln y$.": float(gaussian.density(math.exp(x))) / math.exp(x),
        },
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
        hint="Find the variance of one roll first. The variance of a mean of $N$ independent rolls is $N$ times smaller.",
        slips={
            "That is the variance of the mean. Take its square root.": answer**2,
            r"You divided the standard deviation by $N$. Divide it by $\sqrt N$.": answer / math.sqrt(rolls),
            "That is the standard deviation of one roll.": answer * math.sqrt(rolls),
        },
        solution=(
            rf"One roll has variance $91/6 - 3.5^2 = 35/12$. So the standard error is $\sqrt{{35 / (12 \times {rolls})}} = "
            rf"{answer:.4g}$."
        ),
        demo="sample-mean",
        values={"f": "die", "draws": rolls},
        readout="standard_error",
    )


def density_after_a_linear_map(pick: Picker) -> Problem:
    a, b, c, d = pick((1.5, 2)), pick((0.5, 1)), pick((-1, -0.5, 0.5)), pick((1, 1.5, 2))
    determinant = a * d - b * c
    answer = 1 / determinant
    return Problem(
        prompt=(
            r"The point $\mathbf x$ is uniform on the unit square, and "
            r"$\mathbf y = \mathbf A \mathbf x$. The rows of $\mathbf A$ are "
            rf"$({a}, {b})$ and $({c}, {d})$. What is the density of $\mathbf y$ inside the image of the square?"
        ),
        answer=answer,
        hint="The same probability is spread over a new area. The determinant says how much the map multiplies areas.",
        slips={
            "You multiplied by the determinant. Divide by it.": determinant,
            "You used only the diagonal. The determinant is $ad - bc$.": 1 / (a * d),
            "You added the two products. The determinant is $ad - bc$.": 1 / (a * d + b * c),
        },
        solution=(
            rf"Areas are multiplied by $|\det \mathbf A| = {a} \times {d} - {b} \times ({c}) = {determinant:g}$. "
            f"The density was 1, so it becomes $1 / {determinant:g} = {answer:.4g}$."
        ),
        demo="jacobian-2d",
    )


def density_of_a_power(pick: Picker) -> Problem:
    power, x = pick((2, 3)), pick((0.2, 0.3, 0.4, 0.8, 0.9))
    stretch = power * x ** (power - 1)
    return Problem(
        prompt=f"$X$ is uniform from 0 to 1, and $Y = X^{power}$. What is the density of $Y$ at $y = {x**power:g}$?",
        answer=1 / stretch,
        hint=r"Find the $x$ that gives this $y$. Then use $p_Y(y) = p_X(x)\, |dx/dy|$.",
        slips={
            "You left out the Jacobian factor.": 1,
            "You multiplied by $dy/dx$. Divide by it.": stretch,
            "You worked out $dy/dx$ at $y$. Work it out at $x$.": 1 / (power * (x**power) ** (power - 1)),
            "That is the CDF of $Y$. The density is its slope.": x,
        },
        solution=(
            f"There $x = {x}$ and $dy/dx = {stretch:g}$. "
            f"The density of $X$ is 1, so $p_Y = 1 / {stretch:g} = {1 / stretch:.4g}$."
        ),
        demo="jacobian",
    )


def draws_for_an_error(pick: Picker) -> Problem:
    sigma, error = pick((2, 3, 5)), pick((0.02, 0.05, 0.1, 0.25))
    answer = round((sigma / error) ** 2)
    return Problem(
        prompt=(
            f"A quantity has the variance {sigma**2}. How many independent draws bring the standard error of its "
            f"sample mean down to {error}?"
        ),
        answer=answer,
        hint=r"The standard error is $\sqrt{\operatorname{var}[f] / N}$. Solve for $N$.",
        slips={
            r"That is $\sqrt N$. Square it.": round(sigma / error),
            "You did not square the standard error.": round(sigma**2 / error),
            "You used the variance as the standard deviation.": answer * sigma**2,
        },
        solution=rf"Solve $\sqrt{{{sigma**2} / N}} = {error}$: $N = {sigma**2} / {error}^2 = {answer}$.",
        demo="sample-mean",
    )


ALL = (
    exponential_draw,
    draw_across_a_gap,
    through_the_wrong_cdf,
    log_normal_density,
    error_of_an_average,
    density_after_a_linear_map,
    density_of_a_power,
    draws_for_an_error,
)
