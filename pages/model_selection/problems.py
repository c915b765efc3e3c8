"""Practice on model selection, with numbers small enough to work by hand."""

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


ALL = (leave_one_out_constant, one_fold_of_a_line, best_penalised_score)
