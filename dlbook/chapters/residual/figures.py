"""Blocks with and without a skip connection, and how networks made of them behave."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from dlbook.figures.curves import curves, spread
from dlbook.figures.diagram import arrow, box
from dlbook.figures.grids import full_sheet, shape_text
from dlbook.figures.stages import Stages, chain
from dlbook.figures.style import canvas
from dlbook.notebook.palette import COLORS, GRAY, INK, RED


def blocks(drawn: Mapping[str, tuple[Stages, bool]]) -> Figure:
    """Draw, under each title, a branch and whether a skip connection runs around it."""
    figure, axes = full_sheet(4.0, (-0.42, len(drawn) - 0.42), (5.3, -0.9))
    for x, (title, ((source, *layers), skip)) in enumerate(drawn.items()):
        axes.text(x, -0.55, title, ha="center", size=10)
        start = box(axes, (x, 0), shape_text(source[2]), GRAY, size=8.5)
        heights = np.linspace(0, 4, len(layers) + 2)[1:-1]
        boxes = chain(axes, x, heights.tolist(), layers)
        end = box(axes, (x, 4.9), "ReLU", GRAY, size=8.5)
        arrow(axes, start, boxes[0])
        if not skip:
            arrow(axes, boxes[-1], end)
            continue
        plus = box(axes, (x, 4), "+", RED, shape="circle")
        arrow(axes, boxes[-1], plus)
        arrow(axes, plus, end)
        axes.plot([x + 0.19, x + 0.36, x + 0.36, x + 0.3], [0, 0, 4, 4], color=RED, linewidth=1)
        arrow(axes, (x + 0.33, 4), plus, RED)
        axes.text(x + 0.39, 2, r"$\boldsymbol{x}$", color=RED)
    return figure


def panels(runs: Mapping[str, Mapping[str, np.ndarray]], xlabel: str, ylabel: str) -> Figure:
    """Draw a panel per title, with a curve (seeds, points) per label, on one logarithmic scale."""
    figure, grid = canvas(len(runs), sharey=True)
    for axes, (title, labelled) in zip(grid, runs.items(), strict=True):
        points = np.arange(1, next(iter(labelled.values())).shape[1] + 1)
        curves(axes, points, labelled, title=title, xlabel=xlabel, yscale="log")
        axes.xaxis.get_major_locator().set_params(integer=True)
    grid[0].set_ylabel(ylabel)
    return figure


def variances(measured: Mapping[str, np.ndarray], predicted: list[np.ndarray]) -> Figure:
    """Draw each theory as a dotted line over its measurement (nets, depth + 1)."""
    figure, axes = canvas(width=6.0)
    depths = np.arange(len(predicted[0]))
    for (label, values), color in zip(measured.items(), COLORS, strict=False):
        spread(axes, depths, values, label=label, color=color, linewidth=2.6)
    lines = axes.plot(depths, np.transpose(predicted), ":", color=INK, linewidth=1.2)
    lines[0].set_label("<<theory || Theorie>>")
    axes.set(yscale="log", xlabel="<<block || Block>> $l$", ylabel=r"$\mathrm{Var}(x^{[l]})$")
    axes.legend()
    return figure
