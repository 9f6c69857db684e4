"""Curves, points and images for code that runs in the page. Elsewhere Matplotlib draws them.

Each ``title`` says what the plot shows, also to those who cannot see it.
"""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

Sketch = dict[str, Any]
Logarithmic = Literal["", "x", "y", "xy"]
MOST_NUMBERS = 200_000


def with_matplotlib(sketch: Sketch) -> None:
    """Draw in the build, a notebook or a script."""
    import_module("dlbook.figures.sketches").show(sketch)


draw: Callable[[Sketch], None] = with_matplotlib  # the page puts its own here


def sketch(kind: str, series: Mapping[Any, Any], **settings: Any) -> None:
    """Hand named arrays to whatever draws."""
    arrays = {str(name): np.asarray(values, dtype=float) for name, values in series.items()}
    if not 0 < sum(array.size for array in arrays.values()) <= MOST_NUMBERS:
        raise ValueError(f"a plot takes 1 to {MOST_NUMBERS} numbers")
    for name, array in arrays.items():
        if array.ndim != 2 or (kind != "images" and array.shape[1] != 2):
            shape = "(height, width)" if kind == "images" else "(points, 2)"
            raise ValueError(f"{name!r} has the shape {array.shape}, not {shape}")
    draw(dict(kind=kind, series=arrays, **settings))


def curves(
    series: Mapping[Any, ArrayLike],
    x: ArrayLike | None = None,
    *,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    log: Logarithmic = "",
) -> None:
    """Draw a named line for each list of values over ``x`` (by default 1, 2, ...)."""
    lines = {}
    for name, values in series.items():
        y = np.asarray(values, dtype=float)
        along = np.arange(1, y.size + 1) if x is None else np.asarray(x)
        if y.ndim != 1 or y.shape != along.shape:
            raise ValueError(f"{name!r} has the shape {y.shape}, not ({along.size},)")
        lines[name] = np.column_stack([along, y])
    sketch("lines", lines, title=title, xlabel=xlabel, ylabel=ylabel, log=log)


def points(
    series: Mapping[Any, ArrayLike],
    *,
    title: str = "",
    xlabel: str = "",
    ylabel: str = "",
    joined: bool = False,
) -> None:
    """Draw each named array (points, 2) as dots, or ``joined`` as a path."""
    sketch("paths" if joined else "dots", series, title=title, xlabel=xlabel, ylabel=ylabel, log="")


def images(series: Mapping[Any, ArrayLike], *, title: str = "") -> None:
    """Draw each named array (height, width) from black at its smallest to white at its largest."""
    sketch("images", series, title=title)
