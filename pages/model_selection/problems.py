"""Practice on model selection, with numbers small enough to work by hand."""

import math

from core import polynomial, selection
from core.bayesian.likelihood import maximise
from core.selection.folds import Folds
from pages.kit.problem import Picker, Problem
from pages.kit.text import listed, listed_points


def leave_one_out_constant(pick: Picker) -> Problem:
    x, t = [0, 0.5, 1], [pick((-1, -0.5, 0)), pick((0, 0.5)), pick((1, 1.5))]
    answer = Folds(x, t, 3, 0).rms(0)
    squares = " + ".join(f"({each - (sum(t) - each) / 2:g})^2" for each in t)
    return Problem(
        prompt=f"A constant is fitted to the targets ${listed(t)}$. What is its leave-one-out RMS error?",
        answer=answer,
        hint="There are three rounds. In each, fit the constant to two targets, and test it on the third.",
        slips={
            "That is the training error. Leave each target out of the mean that predicts it.": answer * 2 / 3,
            "You did not take the square root.": answer**2,
            "You did not divide by the number of points.": answer * math.sqrt(3),
        },
        solution=(
            "Predict each target by the mean of the other two, and average the squared residuals: "
            rf"$\sqrt{{[{squares}]/3}} = {answer:.4g}$."
        ),
        demo="cross-validation",
        values={"points": tuple(zip(x, t, strict=True)), "degree": 0, "folds": 3},
        readout="cv_rms",
    )


def one_fold_of_a_line(pick: Picker) -> Problem:
    x, t = [0, 0.25, 0.5, 0.75], [pick((-1, -0.5)), pick((-0.5, 0)), pick((0.5, 1)), pick((0.5, 1.5))]
    points, deal = tuple(zip(x, t, strict=True)), Folds(x, t, 2, 1)
    first, third = (round(each, 9) + 0 for each in deal.fits([0], 1)[0].predict(x[::2]).tolist())
    answer = float((deal.squared_errors(1)[0] / 2) ** 0.5)
    return Problem(
        prompt=(
            f"The points {listed_points(points)} are dealt into two folds. The first and third are "
            "held out, and a straight line is fitted. What is its RMS error on them?"
        ),
        answer=answer,
        hint="The line sees only the second and fourth points, so it passes through both. Use it to predict the other two.",
        slips={
            "That is the training error. Measure the error on the points that were held out.": 0,
            "You did not take the square root.": answer**2,
            "You divided by all four points. Only two were held out.": answer / math.sqrt(2),
        },
        solution=(
            f"The line through the second and fourth points predicts ${first:g}$ at $x = 0$ and ${third:g}$ at $x = 0.5$. "
            rf"So the error is $\sqrt{{[({t[0] - first:g})^2 + ({t[2] - third:g})^2]/2}} = {answer:.4g}$."
        ),
        demo="cross-validation",
        values={"points": points, "degree": 1, "folds": 2},
        readout="fold_rms",
    )


def best_penalised_score(pick: Picker) -> Problem:
    x, t, beta, penalty = [0, 1], [pick((-1, -0.5, 0)), pick((0.5, 1, 1.5))], pick((1, 2, 4)), pick((1, 2))
    fits = [maximise(polynomial.Problem(x, t, 1), degree) for degree in (0, 1)]
    likelihoods = [each.log_likelihood(beta) for each in fits]
    scores = selection.penalised(likelihoods, [1, 2], penalty)
    return Problem(
        prompt=(
            rf"A constant and a line are fitted to $(0, {t[0]:g})$ and $(1, {t[1]:g})$, with known noise $\beta = {beta}$. "
            f"Each weight costs {penalty}. What is the higher penalised log likelihood?"
        ),
        answer=float(scores.max()),
        hint=(
            r"The log likelihood is $-\frac\beta2 \sum_n \{y(x_n) - t_n\}^2 + \frac N2 \ln\frac\beta{2\pi}$. "
            "A constant has one weight, and a line has two."
        ),
        slips={
            "You left out the penalty.": max(likelihoods),
            "That is the lower of the two scores.": scores.min(),
            r"You left out the term $\frac N2 \ln\frac\beta{2\pi}$.": scores.max() - likelihoods[1],
        },
        solution=(
            rf"The line meets both points, so its log likelihood is $\frac22 \ln\frac{{{beta}}}{{2\pi}} = {likelihoods[1]:.4g}$. "
            rf"The constant's squared residuals add up to ${fits[0].squared_error:.4g}$, and $\beta/2$ times that brings it down to "
            f"${likelihoods[0]:.4g}$. The line pays for two weights and the constant for one, "
            f"so the scores are ${scores[1]:.4g}$ and ${scores[0]:.4g}$."
        ),
        demo="criteria",
        values={"points": tuple(zip(x, t, strict=True)), "beta": beta, "penalty": penalty},
        readout="score",
    )


def runs_of_a_search(pick: Picker) -> Problem:
    degrees, penalties, folds = pick((4, 6, 9)), pick((3, 5, 7)), pick((4, 5, 10))
    answer = degrees * penalties * folds + 1
    return Problem(
        prompt=(
            f"You try every pair of {degrees} degrees and {penalties} penalties, by cross-validation with {folds} folds. "
            "Then you fit the winner to all the data. How many fits is that in all?"
        ),
        answer=answer,
        hint="Count the candidates first. Each is fitted once for every fold that is held out.",
        slips={
            "You left out the last fit, to all the data.": answer - 1,
            "You added the degrees and the penalties. Every pair is a candidate.": (degrees + penalties) * folds + 1,
            "You left out the folds.": degrees * penalties + 1,
            "You used $S - 1$ rounds. Each of the $S$ folds is held out once.": degrees * penalties * (folds - 1) + 1,
        },
        solution=(
            "Each candidate is fitted once for each fold, and the winner once more: "
            rf"${degrees} \times {penalties} \times {folds} + 1 = {answer}$."
        ),
        demo="cross-validation",
    )


def score_by_bic(pick: Picker) -> Problem:
    degree, count, likelihood = pick((2, 3, 5)), pick((20, 50, 100)), pick((-4.5, -6, -8.2))
    cost = math.log(count) / 2
    answer = float(selection.penalised([likelihood], [degree + 1], cost)[0])
    return Problem(
        prompt=(
            f"A polynomial of degree {degree} is fitted to {count} points with known noise, "
            f"and reaches the log likelihood ${likelihood}$. "
            "What is its score by BIC, in the form of a log likelihood minus a penalty?"
        ),
        answer=answer,
        hint=r"BIC charges $\frac12 \ln N$ for each parameter. Count the weights with care.",
        slips={
            "You counted $M$ weights. A polynomial of degree $M$ has $M + 1$.": answer + cost,
            "That is the score by AIC, which charges 1 for each parameter.": likelihood - degree - 1,
            "You left out the ½ in the penalty.": answer - cost * (degree + 1),
            "You added the penalty. Subtract it.": likelihood + cost * (degree + 1),
        },
        solution=rf"It has {degree + 1} weights, so the score is ${likelihood} - \frac{{{degree + 1}}}2 \ln {count} = {answer:.4g}$.",
        demo="criteria",
    )


def evidence_for_a_coin(pick: Picker) -> Problem:
    low, high, heads = pick((0.2, 0.3, 0.5)), pick((0.8, 0.9)), pick((2, 3, 4))
    likelihoods = [mu**heads * (1 - mu) for mu in (low, high)]
    answer = sum(likelihoods) / 2
    return Problem(
        prompt=(
            f"A model says that a coin's probability of heads is either {low} or {high}, with equal priors. "
            f"You see {heads} heads, and then a tail. What is the model's evidence, the probability that it gives to this sequence?"
        ),
        answer=answer,
        hint=(
            "Work out the likelihood of the whole sequence for each value of the parameter. "
            "The evidence averages them over the prior."
        ),
        slips={
            "That is the largest likelihood. The evidence is the average over the prior.": max(likelihoods),
            "You left out the prior.": sum(likelihoods),
            "You averaged the parameter. Average the likelihoods.": ((low + high) / 2) ** heads
            * (1 - (low + high) / 2),
        },
        solution=(
            rf"Average the two likelihoods: $\frac12 \times {low}^{heads} \times {1 - low:g} + "
            rf"\frac12 \times {high}^{heads} \times {1 - high:g} = {answer:.4g}$."
        ),
        demo="criteria",
    )


def error_to_report(pick: Picker) -> Problem:
    best, worse = pick((0.31, 0.34, 0.36)), pick((0.52, 0.58))
    training, tests = (0.55, 0.27, 0.04), (pick((0.66, 0.7)), pick((0.43, 0.46)), pick((0.39, 0.78)))
    errors = zip(training, (0.62, best, worse), tests, strict=True)
    return Problem(
        prompt=(
            f"Three candidates have these (training, validation, test) errors: {listed_points(errors)}. "
            "You choose one of them in the proper way. What error should you report for it?"
        ),
        answer=tests[1],
        hint="One set is for fitting, one is for choosing, and one is for reporting. No set may do two of these jobs.",
        slips={
            "That is the validation error. It is too low on average, because it chose the winner.": best,
            "That is a training error. It says little about new data.": min(training),
            "That candidate did not win. Choose by the validation error alone.": tests[2],
        },
        solution=(
            f"The second has the lowest validation error, {best}, so it wins. "
            f"Report its test error, {tests[1]}, which played no part in the choice."
        ),
        demo="validation",
    )


ALL = (
    leave_one_out_constant,
    one_fold_of_a_line,
    best_penalised_score,
    runs_of_a_search,
    score_by_bic,
    evidence_for_a_coin,
    error_to_report,
)
