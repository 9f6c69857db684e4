"""Networks and their blocks, drawn from the shapes and counts of real models."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.text import Text

from dlbook.figures.curves import curves
from dlbook.figures.diagram import arrow, box, sheet
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, FAINT, GRAY, GREEN, INK, ORANGE, PURPLE, RED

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


def diagram(height: float, xlim: tuple[float, float], ylim: tuple[float, float]) -> Any:
    """A figure that one empty sheet fills."""
    figure, axes = canvas(height=height)
    figure.set_layout_engine("none")
    axes.set_position((0, 0, 1, 1))
    sheet(axes, xlim, ylim)
    return figure, axes


def shape_text(shape: Sequence[int]) -> str:
    """Write a shape as "3×224×224"."""
    return "×".join(map(str, shape))


def architecture(stages: Stages) -> Figure:
    """Draw each stage's output as a slab, over its shape and its share of the costs."""
    count = len(stages)
    crowded, left = count > 13, -0.5 - 0.15 * count
    size = 7.5 if count > 9 else 8.5
    figure, axes = diagram(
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


def inception_module(branches: Sequence[Stages], output_shape: Sequence[int]) -> Figure:
    """Draw parallel branches, each of which starts with the shared input."""
    figure, axes = diagram(3.2, (-0.6, len(branches) - 0.4), (3.4, -0.4))
    middle = (len(branches) - 1) / 2
    box(axes, (middle, 0), f"<<input || Eingabe>>: {shape_text(branches[0][0][2])}", GRAY)
    joined = f"<<concatenate the channels || Kanäle aneinanderhängen>>: {shape_text(output_shape)}"
    box(axes, (middle, 3), joined, PURPLE)
    for x, (_, *layers) in enumerate(branches):
        heights = [1.0, 2.0] if len(layers) == 2 else [1.5]
        boxes = chain(axes, x, heights, layers)
        arrow(axes, (x, 0.38), boxes[0])
        arrow(axes, boxes[-1], (x, 2.55))
    for y, edge in ((0.4, 0.16), (2.53, 2.84)):
        axes.plot([0, 2 * middle, middle, middle], [y, y, y, edge], color=GRAY, linewidth=1)
    return figure


def stacked_fields(depths: Mapping[int, int], channels: int, weights: Sequence[int]) -> Figure:
    """Draw, along one axis, the pixels that reach one output; ``depths`` maps kernel to layers."""
    figure, panels = canvas(len(depths), height=2.1)
    top = max(depths.values())
    for axes, (kernel, depth), count in zip(panels, depths.items(), weights, strict=True):
        half, rise = kernel // 2, top / depth
        links = [
            [(x, (depth - level) * rise), (x + shift, (depth - level - 1) * rise)]
            for level in range(depth)
            for x in range(-level * half, level * half + 1)
            for shift in range(-half, half + 1)
        ]
        axes.add_collection(LineCollection(links, colors=BLUE, linewidths=0.8, alpha=0.7))
        x, level = (grid.ravel() for grid in np.meshgrid(np.arange(-4, 5), np.arange(depth + 1)))
        fills = np.where(abs(x) <= level * half, BLUE, FAINT)
        axes.scatter(x, (depth - level) * rise, s=70, c=fills, marker="s", zorder=3)
        sheet(axes, (-4.6, 4.6), (-0.3, top + 0.3))
        axes.set_title(
            f"$L={depth}$, $k={kernel}$: ${count // channels**2}\\,C^2$ <<weights || Gewichte>>"
        )
    return figure


def published_errors(
    names: Sequence[str], errors: Sequence[float], against: Mapping[str, Sequence[float]]
) -> Figure:
    """Draw published top-5 errors against each quantity, hollow and on gray, unlike our own."""
    figure, panels = canvas(len(against), height=3.0, sharey=True)
    figure.suptitle(
        "<<Published, not measured here || Veröffentlicht, nicht hier gemessen>>",
        size=10,
        style="italic",
    )
    percent = 100 * np.asarray(errors)
    for axes, (label, values) in zip(panels, against.items(), strict=True):
        axes.scatter(values, percent, s=45, marker="D", facecolors="none", edgecolors=INK)
        for index, (name, x, y) in enumerate(zip(names, values, percent, strict=True)):
            offset = (0, -14 if index == 2 else 7)  # the third result lies close to the second
            axes.annotate(name, (x, y), offset, textcoords="offset points", ha="center", size=8.5)
        axes.set(xlabel=label, ylim=(0, 18), facecolor=to_rgba(GRAY, 0.12), xmargin=0.2)
        axes.xaxis.get_major_locator().set_params(integer=True, nbins=5)
    panels[0].set_ylabel("<<top-5 error || Top-5-Fehler>> (%)")
    return figure


def training_and_mistakes(
    losses: Mapping[str, np.ndarray], images: np.ndarray, labels: np.ndarray, guesses: np.ndarray
) -> Figure:
    """Draw loss curves (seeds, steps) beside up to twelve misread images (n, 1, 28, 28)."""
    figure, (left, right) = canvas(2, height=2.9)
    steps = np.arange(1, next(iter(losses.values())).shape[1] + 1)
    curves(left, steps, losses, xlabel="<<step || Schritt>> $t$")
    left.set_ylabel("<<loss of the mini-batch || Verlust des Mini-Batches>>")
    for index, (image, label, guess) in enumerate(zip(images[:12], labels, guesses, strict=False)):
        y, x = 1.4 * (index // 4), 1.1 * (index % 4)
        right.imshow(image[0], cmap="gray_r", extent=(x, x + 1, y + 1, y))
        right.text(x + 0.5, y + 1.24, f"{label} → {guess}", ha="center", size=8.5, color=RED)
    sheet(right, (0, 4.3), (4.2, 0), equal=True)
    right.set_title("<<label → decision || Label → Entscheidung>>")
    return figure
