"""The figure that the second mock exam asks about. Its panels' letters give nothing away."""

from collections.abc import Callable, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import MultipleLocator

from dlbook.figures.curves import level_lines
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, INK, RED


def path_panels(loss: Callable[[np.ndarray], np.ndarray], paths: Sequence[np.ndarray]) -> Figure:
    """Three paths (steps + 1, 2) on a unit grid, with the point after the first step marked."""
    figure, panels = canvas(3, sharey=True)
    for axes, letter, path in zip(panels, "ABC", paths, strict=True):
        level_lines(axes, loss, (-11, 4), (-5, 5), levels=[4, 16, 50, 120, 240])
        axes.plot(*path.T, "o-", color=BLUE, linewidth=1, markersize=2.5)
        axes.plot(*path[0], "s", color=INK, markersize=5)
        axes.plot(*path[1], "D", color=RED, markersize=5)
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_major_locator(MultipleLocator(2))
            axis.set_minor_locator(MultipleLocator(1))
        axes.set_title(letter)
        axes.grid(which="both")
        axes.label_outer()
    return figure
