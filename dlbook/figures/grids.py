"""Rows of number grids and galleries of images, for the chapters on convolutional networks."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from dlbook.figures.diagram import Point, grid, sheet
from dlbook.figures.style import WIDTH, canvas


def full_sheet(
    height: float, xlim: Point, ylim: Point, width: float = WIDTH
) -> tuple[Figure, Axes]:
    """A figure that one empty sheet fills."""
    figure, axes = canvas(width=width, height=height)
    figure.set_layout_engine("none")
    axes.set_position((0, 0, 1, 1))
    sheet(axes, xlim, ylim)
    return figure, axes


def page(columns: float, rows: float, width: float = WIDTH) -> tuple[Figure, Axes]:
    """An empty sheet of so many square cells, with y growing downward."""
    return full_sheet(width * rows / columns, (-0.2, columns - 0.2), (rows, 0), width)


def shape_text(shape: Sequence[int]) -> str:
    """Write a shape as "3×224×224"."""
    return "×".join(map(str, shape))


def note(axes: Axes, at: Point, text: str, **style: Any) -> None:
    """Center text on a point."""
    axes.text(*at, text, ha="center", va="center", **style)


def titled(axes: Axes, array: ArrayLike, at: Point, title: str, **style: Any) -> None:
    """Draw a grid with its top left corner ``at``, under a title."""
    grid(axes, array, at, **style)
    note(axes, (at[0] + np.shape(array)[1] / 2, at[1] - 0.5), title)


def picture(axes: Axes, image: np.ndarray, title: str = "", signed: bool = False) -> None:
    """Show an image in gray from 0 to 1, or with positive values blue and negative ones red."""
    limit = float(np.quantile(np.abs(image), 0.99)) or 1.0
    colors, low, high = ("RdBu", -limit, limit) if signed else ("gray", 0, 1)
    axes.imshow(image, cmap=colors, vmin=low, vmax=high)
    axes.set_title(title)
    axes.set_axis_off()


def gallery(images: Mapping[str, np.ndarray], height: float = 2.1) -> Figure:
    """Images side by side, by title. Those with negative values are shown in color."""
    figure, panels = canvas(len(images), height=height)
    for axes, (title, image) in zip(panels, images.items(), strict=True):
        picture(axes, image, title, signed=image.min() < 0)
    return figure
