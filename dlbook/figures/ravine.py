"""The narrow ravine, and the paths of optimizers through it."""

import numpy as np
from matplotlib.axes import Axes

from dlbook.experiments.descent import NARROW
from dlbook.figures.curves import level_lines
from dlbook.notebook.palette import INK


def ravine(axes: Axes) -> None:
    """Draw the level lines of the narrow quadratic, and a cross at its minimum."""
    level_lines(axes, NARROW, (-11, 4), (-2, 2), levels=[1, 5, 15, 30, 50, 75, 110])
    axes.plot(0, 0, "+", color=INK, markersize=9, zorder=3)
    axes.set(xticks=[-10, -5, 0], yticks=[-2, -1, 0, 1, 2])


def trail(axes: Axes, weights: np.ndarray, color: str) -> None:
    """Draw a path (steps, 2), cut off where it has left the picture far behind."""
    near = np.logical_and.accumulate(abs(weights).max(axis=1) < 1e3)
    axes.plot(*weights[near].T, "o-", color=color, linewidth=0.9, markersize=2.5)
