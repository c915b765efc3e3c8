"""Points to draw along, for shapes and curves that several demos need."""

import numpy as np

from core.arrays import Array


def circle(points: int) -> Array:
    """The unit circle as a closed path (points, 2)."""
    angles = np.linspace(0, 2 * np.pi, points)
    return np.column_stack([np.cos(angles), np.sin(angles)])


def dense_at_ends(points: int) -> Array:
    """From 0 to 1, and closest together at the ends, where a curve against a probability is steepest."""
    return np.asarray((1 - np.cos(np.linspace(0, np.pi, points))) / 2)
