"""Pictures of where windows lie and of what a unit sees."""

from collections.abc import Callable, Mapping, Sequence
from itertools import product

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from dlbook.figures.diagram import Point, arrow, grid, sheet, window
from dlbook.figures.grids import note, page, titled
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, COLORS, FAINT, GRAY, GREEN, INK, RED


def counts(maps: Mapping[str, np.ndarray]) -> Figure:
    """Grids of 6×6 counts side by side, by title."""
    figure, axes = page(7.2 * len(maps) - 0.8, 7.3)
    for index, (title, array) in enumerate(maps.items()):
        titled(axes, array, (7.2 * index, 1.1), title)
    return figure


def first_windows(axes: Axes, source: Point, target: Point, k: int, s: int, outputs: int) -> None:
    """Frame the first two windows of a row and the outputs that they give."""
    for j, color in enumerate((RED, GREEN)[:outputs]):
        inset = 0.09 * j  # keeps the shared edge of two frames visible
        side = k - 2 * inset
        window(axes, (source[0] + s * j + inset, source[1] + inset), side, side, color)
        window(axes, (target[0] + j + inset, target[1]), 1, 1 - inset, color)


def settings(image: np.ndarray, k: int, outputs: Mapping[tuple[int, int], np.ndarray]) -> Figure:
    """A 6×6 image and its feature map for four pairs (padding, stride)."""
    figure, axes = page(31.4, 17.8)
    for index, ((padding, stride), output) in enumerate(outputs.items()):
        left, top = 17 * (index % 2), 1.3 + 8.2 * (index // 2)
        source = left + 1 - padding, top
        middle = top + len(image) / 2 + padding
        target = left + 9.5, middle - len(output) / 2
        grid(axes, np.pad(image, padding), source, fontsize=8)
        axes.add_patch(Rectangle((left + 1, top + padding), *image.shape, fill=False, ec=INK))
        grid(axes, output, target, fontsize=8)
        arrow(axes, (left + 7.1 + padding, middle), (left + 9.5, middle))
        first_windows(axes, source, target, k, stride, len(output))
        size = f"{len(output)}×{len(output)}"
        note(axes, (left + 6, top - 0.7), f"$P={padding}$, $s={stride}$:  {size}")
    return figure


def geometry(
    size: int, count: Callable[[int, int, int], int]
) -> tuple[Figure, Callable[[int, int, int], None]]:
    """A sheet, and a function of (kernel, padding, stride) that draws the windows on it.

    ``count`` takes the same three and gives the size of the output.
    """
    figure, axes = page(23, 12, width=6.2)

    def squares(at: Point, side: int, color: str) -> None:
        (x, y), steps = at, range(side + 1)
        lines = [[(x + i, y), (x + i, y + side)] for i in steps]
        lines += [[(x, y + i), (x + side, y + i)] for i in steps]
        axes.add_patch(Rectangle(at, side, side, fc=to_rgba(color, 0.2), lw=0))
        axes.add_collection(LineCollection(lines, colors=GRAY, linewidths=0.5))

    def draw(k: int, padding: int, stride: int) -> None:
        outputs = count(k, padding, stride)
        source = 5 - size / 2 - padding, 6.5 - size / 2 - padding
        target = 17.5 - outputs / 2, 6.5 - outputs / 2
        squares(source, size + 2 * padding, GRAY)
        squares((5 - size / 2, 6.5 - size / 2), size, BLUE)
        squares(target, outputs, BLUE)
        corners = np.array(list(product(stride * np.arange(outputs) + 0.5, repeat=2))) + source
        axes.plot(*corners.T, "o", color=INK, markersize=3)
        first_windows(axes, source, target, k, stride, outputs)
        note(axes, (17.5, 0.7), f"<<output || Ausgabe>> {outputs}×{outputs}")

    note(axes, (5, 0.7), f"<<input || Eingabe>> {size}×{size}")
    arrow(axes, (10.6, 6.5), (12.4, 6.5))
    return figure, draw


def cones(stacks: Mapping[str, Sequence[tuple[int, int]]], size: int) -> Figure:
    """For stacks of (kernel, stride) on a row of pixels: all that the central top unit sees."""
    figure, panels = canvas(len(stacks), height=2.3)
    for axes, (title, layers) in zip(panels, stacks.items(), strict=True):
        rows = [np.arange(size, dtype=float)]
        for k, s in layers:
            rows.append(np.convolve(rows[-1], np.ones(k) / k, "valid")[::s])
        seen = {len(rows[-1]) // 2}
        for level in range(len(layers), -1, -1):
            row = rows[level]
            fills = [RED if unit in seen else FAINT for unit in range(len(row))]
            axes.scatter(
                row, np.full(len(row), level), 42, fills, edgecolors=GRAY, lw=0.5, zorder=3
            )
            if level:
                k, s = layers[level - 1]
                links = [(unit, s * unit + u) for unit in seen for u in range(k)]
                lines = [[(row[a], level), (rows[level - 1][b], level - 1)] for a, b in links]
                axes.add_collection(LineCollection(lines, colors=RED, linewidths=0.8))
                seen = {below for _, below in links}
        note(axes, ((size - 1) / 2, -0.5), f"<<field: || Feld:>> {len(seen)} <<pixels || Pixel>>")
        sheet(axes, (-0.7, size - 0.3), (-0.8, len(layers) + 0.3))
        axes.set_title(title)
    return figure


def fields(growth: Mapping[str, tuple[list[int], list[int]]], influence: np.ndarray) -> Figure:
    """Predicted and measured fields by depth, beside the gradient of one unit within its field."""
    figure, (left, right) = canvas(2, width_ratios=(1.25, 1))
    for color, marker, (name, (theory, measured)) in zip(
        COLORS, "os^", growth.items(), strict=False
    ):
        depths = np.arange(1, len(theory) + 1)
        left.plot(depths, theory, color=color, linewidth=1)
        left.plot(depths, measured, marker, color=color, label=name, markersize=5)
    left.set(xlabel="<<layers || Schichten>> $L$", ylabel="<<field in pixels || Feld in Pixeln>>")
    left.set_ylim(0, 1.4 * max(theory[-1] for theory, _ in growth.values()))
    left.legend(loc="upper left")
    image = right.imshow(influence / influence.max())
    columns = np.flatnonzero(influence.any(axis=0))
    window(right, (columns[0] - 0.5, columns[0] - 0.5), len(columns), len(columns))
    right.set(xlabel="<<column || Spalte>>", ylabel="<<row || Zeile>>")
    figure.colorbar(image, label="<<relative gradient || relativer Gradient>>")
    return figure
