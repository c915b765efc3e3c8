"""The curse of dimensionality (PRML 1.4)."""

from pages.dimensionality import cells, distances, exercises, gaussian_radius, shell
from pages.kit import Topic

TOPIC = Topic(
    id="dimensionality",
    number=7,
    name="Dimensions",
    title="The curse of dimensionality",
    summary="Add features, and watch cells empty, volume flee to the surface, and every point become equally far away.",
    demos=[cells.DEMO, shell.DEMO, gaussian_radius.DEMO, distances.DEMO],
    exercises=exercises.ALL,
)
