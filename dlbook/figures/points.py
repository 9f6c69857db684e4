"""Labeled points in the plane."""

import numpy as np
from matplotlib.axes import Axes

from dlbook.notebook.palette import COLORS


def classes(axes: Axes, x: np.ndarray, labels: np.ndarray, size: float = 9) -> None:
    """Scatter points (n, 2), each class with its own color and marker."""
    for label, color, marker in zip(np.unique(labels), COLORS, "o^s", strict=False):
        first, second = x[labels == label].T
        axes.scatter(first, second, s=size, c=color, marker=marker, linewidths=0)
