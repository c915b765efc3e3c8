"""What it means to learn from data. This is the landing page."""

from pages.kit import Topic
from pages.start import argmax, digits, exercises, kepler

TOPIC = Topic(
    id="start",
    number=1,
    name="Start",
    title="Learning from data",
    summary="Find a pattern in the planets, teach a machine to read digits, and meet the one rule behind much of AI.",
    demos=[kepler.DEMO, digits.DEMO, argmax.DEMO],
    exercises=exercises.ALL,
)
