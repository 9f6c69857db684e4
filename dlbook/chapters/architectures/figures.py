"""Building blocks of the classic networks, and the training of a LeNet."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from dlbook.figures.curves import curves
from dlbook.figures.diagram import arrow, box, sheet
from dlbook.figures.grids import full_sheet, shape_text
from dlbook.figures.stages import Stages, chain
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, FAINT, GRAY, PURPLE, RED


def inception_module(branches: Sequence[Stages], output_shape: Sequence[int]) -> Figure:
    """Draw parallel branches, each of which starts with the shared input."""
    figure, axes = full_sheet(3.2, (-0.6, len(branches) - 0.4), (3.4, -0.4))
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


def stacked_fields(
    stacks: Sequence[tuple[int, int]], channels: int, weights: Sequence[int]
) -> Figure:
    """Draw, along one axis, the pixels that reach one output; a stack is (kernel, layers)."""
    figure, panels = canvas(len(stacks), height=2.1)
    top = max(depth for _, depth in stacks)
    reach = max(kernel // 2 * depth for kernel, depth in stacks) + 1
    for axes, (kernel, depth), count in zip(panels, stacks, weights, strict=True):
        half, rise = kernel // 2, top / depth
        links = [
            [(x, (depth - level) * rise), (x + shift, (depth - level - 1) * rise)]
            for level in range(depth)
            for x in range(-level * half, level * half + 1)
            for shift in range(-half, half + 1)
        ]
        axes.add_collection(LineCollection(links, colors=BLUE, linewidths=0.8, alpha=0.7))
        x, level = np.mgrid[-reach : reach + 1, : depth + 1].reshape(2, -1)
        fills = np.where(abs(x) <= level * half, BLUE, FAINT)
        axes.scatter(x, (depth - level) * rise, s=70, c=fills, marker="s", zorder=3)
        sheet(axes, (-reach - 0.6, reach + 0.6), (-0.3, top + 0.3))
        axes.set_title(
            f"$L={depth}$, $k={kernel}$: ${count // channels**2}\\,C^2$ <<weights || Gewichte>>"
        )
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
