"""Pictures of pooling and of a whole convolutional network."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from dlbook.figures.curves import curves
from dlbook.figures.diagram import arrow, window
from dlbook.figures.grids import note, page, picture, shape_text, titled
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, COLORS, GREEN, ORANGE, PAPER, PURPLE

STAGES = {
    "input": ("<<image || Bild>>", PURPLE),
    "Conv2d": ("<<conv. || Faltung>>", BLUE),
    "ReLU": ("ReLU", ORANGE),
    "MaxPool2d": ("<<pooling || Pooling>>", GREEN),
    "Flatten": ("<<flatten || Vektor>>", PURPLE),
    "Linear": ("<<dense || vollverb.>>", PURPLE),
}


def bars(horizontal: np.ndarray, vertical: np.ndarray) -> Figure:
    """Two classes of three 3×3 images, each with its sum."""
    figure, axes = page(17.4, 8.6, width=5.4)
    classes = {"<<horizontal || waagerecht>>": horizontal, "<<vertical || senkrecht>>": vertical}
    for row, (name, images) in enumerate(classes.items()):
        top = 1.1 + 4.2 * row
        for column, (image, sign) in enumerate(zip(images, "++=", strict=True)):
            titled(axes, image, (4.6 * column, top), name)
            note(axes, (4.6 * column + 3.8, top + 1.5), sign, fontsize=13)
        titled(axes, images.sum(axis=0), (13.8, top), "<<sum || Summe>>")
    return figure


def quarters(arrays: Mapping[str, np.ndarray]) -> Figure:
    """Three grids by title, of which the middle one feeds the others; quarters share a color."""
    columns = sum(len(array) + 2.4 for array in arrays.values()) - 1.2
    figure, axes = page(columns, 5.4, width=0.42 * columns)
    left = 0.4
    for index, (title, array) in enumerate(arrays.items()):
        half = len(array) / 2
        titled(axes, array, (left, 3.1 - half), title)
        for color, (i, j) in zip(COLORS[1:], np.ndindex(2, 2), strict=False):
            corner = left + half * j + 0.04, 3.14 + half * (i - 1)
            window(axes, corner, half - 0.08, half - 0.08, color)
        if index == 1:
            arrow(axes, (left - 0.3, 3.1), (left - 2.1, 3.1))
            arrow(axes, (left + len(array) + 0.3, 3.1), (left + len(array) + 2.1, 3.1))
        left += len(array) + 2.4
    return figure


def pipeline(stages: Sequence[tuple[str, np.ndarray, int]]) -> Figure:
    """Each stage's output as a stack of maps or a column, with its shape and its parameters."""
    figure, axes = page(len(stages) + 0.1, 3.2)
    for index, (kind, output, parameters) in enumerate(stages):
        (name, color), center = STAGES[kind], index + 0.33
        if output.ndim == 3:
            count, width = len(output), output.shape[1] / 40
            height = width
        else:
            count, width, height = 1, 0.1, len(output) ** 0.5 / 12
        for offset in 0.026 * ((count - 1) / 2 - np.arange(count)):
            corner = center - width / 2 + offset, 1.5 - height / 2 - offset
            for fill in (PAPER, to_rgba(color, 0.3)):
                axes.add_patch(Rectangle(corner, width, height, fc=fill, ec=color, lw=0.6))
        note(axes, (center, 0.6), name)
        note(axes, (center, 2.45), shape_text(output.shape), fontsize=8.5)
        if parameters:
            note(axes, (center, 2.85), f"{parameters}\n<<parameters || Parameter>>", fontsize=8.5)
    for first, last, name in ((1, 3, "Block 1"), (4, 6, "Block 2"), (7, 8, "<<Head || Kopf>>")):
        axes.plot([first - 0.05, last + 0.7], [0.38, 0.38], color=BLUE, linewidth=0.8)
        note(axes, ((first + last) / 2 + 0.33, 0.2), name)
    return figure


def inside(rows: Mapping[str, np.ndarray]) -> Figure:
    """A row for each titled stack of maps (count, height, width), on one scale per row."""
    figure, panels = canvas(rows=len(rows), height=1.12 * len(rows))
    for axes, (title, maps) in zip(panels, rows.items(), strict=True):
        scaled = np.pad(maps / np.abs(maps).max(), [(0, 0), (0, 0), (0, 1)])
        signed = maps.min() < 0
        strip, width = np.hstack(list(scaled))[:, :-1], maps.shape[-1]
        picture(axes, strip, title)
        gaps = np.indices(strip.shape)[1] % (width + 1) == width
        axes.images[0].set_data(np.ma.masked_where(gaps, strip))
        axes.images[0].set(cmap="RdBu" if signed else "gray", clim=(-1 if signed else 0, 1))
    return figure


def under_shifts(shifts: Sequence[int], errors: Mapping[str, np.ndarray]) -> Figure:
    """Error rates (seeds, shifts) by network."""
    figure, axes = canvas(width=5.8)
    curves(
        axes,
        shifts,
        {name: 100 * runs for name, runs in errors.items()},
        xlabel="<<shift to the right in pixels || Verschiebung nach rechts in Pixeln>>",
        ylabel="<<test error in % || Testfehlerrate in %>>",
        xticks=shifts,
        ylim=(0, None),
    )
    return figure
