"""Decision theory (PRML 1.5)."""

from pages.decisions import classifiers, exercises, loss_matrix, regions, regression_loss, reject, threshold
from pages.kit import Topic

TOPIC = Topic(
    id="decisions",
    number=8,
    name="Decisions",
    title="Decision boundaries",
    summary="Turn probabilities into choices: where to draw the line, what mistakes cost, and when not to decide.",
    demos=[threshold.DEMO, regions.DEMO, classifiers.DEMO, loss_matrix.DEMO, reject.DEMO, regression_loss.DEMO],
    exercises=exercises.ALL,
)
