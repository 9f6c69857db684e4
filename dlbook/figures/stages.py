"""A network's stages as slabs or boxes, drawn from the shapes and counts of a real model."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.text import Text

from dlbook.figures.diagram import arrow, box
from dlbook.figures.grids import full_sheet, shape_text
from dlbook.notebook.palette import BLUE, GRAY, GREEN, ORANGE, PURPLE

#: A stage is a tuple (kind, window, shape, parameters, multiply-adds).
Stages = Sequence[tuple[str, str, tuple[int, ...], int, int]]

LOOKS = {
    "input": ("<<input || Eingabe>>", GRAY),
    "convolution": ("<<conv || Faltung>>", BLUE),
    "max": ("<<max pool || Max-Pool>>", ORANGE),
    "mean": ("<<mean || Mittel>>", ORANGE),
    "dense": ("<<dense || vollverb.>>", GREEN),
    "inception": ("Inception", PURPLE),
    "block": ("<<block || Block>>", PURPLE),
}


def architecture(stages: Stages) -> Figure:
    """Draw each stage's output as a slab, over its shape and its share of the costs."""
    count = len(stages)
    crowded, left = count > 13, -0.5 - 0.15 * count
    size = 7.5 if count > 9 else 8.5
    figure, axes = full_sheet(
        3.7 if crowded else 3.2, (left, count - 0.4), (-4.3, 5.5 if crowded else 4.3)
    )
    channels = np.array([stage[2][0] for stage in stages])
    sides = np.array([stage[2][-1] if len(stage[2]) > 1 else 1 for stage in stages])
    half_widths = 0.04 + 0.38 * np.sqrt(channels / channels.max())
    half_heights = 1.5 * np.sqrt(sides / sides.max())
    colors = [LOOKS[stage[0]][1] for stage in stages]
    slabs = [
        [(x - w, 1.5 - h), (x + w, 1.5 - h), (x + w, 1.5 + h), (x - w, 1.5 + h)]
        for x, (w, h) in enumerate(zip(half_widths, half_heights, strict=True))
    ]
    tints = [to_rgba(color, 0.4) for color in colors]
    axes.add_collection(PolyCollection(slabs, facecolors=tints, edgecolors=colors))
    links = [[(a[1][0], 1.5), (b[0][0], 1.5)] for a, b in pairwise(slabs)]
    axes.add_collection(LineCollection(links, colors=GRAY, linewidths=0.8))
    for x, (kind, window, shape, *_) in enumerate(stages):
        label = LOOKS[kind][0] + (" " if crowded else "\n") + window
        axes.text(x, 3.15, label, size=size, ha="center", va="bottom", rotation=90 * crowded)
        for y, text in ((-0.45, shape[0]), (-1.0, shape[-1] if len(shape) > 1 else "–")):
            axes.text(x, y, str(text), size=size - 0.7 * crowded, ha="center", va="center")
    for column, floor in ((3, -2.6), (4, -4.1)):
        costs = np.array([stage[column] for stage in stages])
        _shares(axes, costs / costs.sum(), floor, colors, size)
    rows = {
        -0.45: "<<channels || Kanäle>> $C$",
        -1.0: "<<size || Größe>> $m$",
        -2.35: "<<parameters || Parameter>>",
        -3.85: "<<multiply-adds || Multiply-Adds>>",
    }
    for y, text in rows.items():
        axes.text(left + 0.005 * count, y, text, size=8.5, va="center")
    return figure


def _shares(axes: Axes, shares: np.ndarray, floor: float, colors: list[str], size: float) -> None:
    tops = floor + 0.8 * shares / shares.max()
    bars = [
        [(x - 0.3, floor), (x + 0.3, floor), (x + 0.3, top), (x - 0.3, top)]
        for x, top in enumerate(tops)
    ]
    axes.add_collection(PolyCollection(bars, facecolors=colors, linewidths=0))
    axes.plot([-0.4, len(shares) - 0.6], [floor, floor], color=GRAY, linewidth=0.5)
    for x in np.flatnonzero(shares >= 0.05).tolist():
        axes.text(x, tops[x] + 0.06, f"{shares[x]:.0%}", size=size - 0.7, ha="center")


def chain(axes: Axes, x: float, heights: Sequence[float], stages: Stages) -> list[Text]:
    """Draw stages as boxes with their output shapes, one above the other, joined by arrows."""
    boxes = [
        box(
            axes,
            (x, y),
            f"{LOOKS[kind][0]} {window}\n{shape_text(shape)}",
            LOOKS[kind][1],
            size=8.5,
        )
        for y, (kind, window, shape, *_) in zip(heights, stages, strict=True)
    ]
    for start, end in pairwise(boxes):
        arrow(axes, start, end)
    return boxes
