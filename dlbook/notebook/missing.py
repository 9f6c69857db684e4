"""NaN and emptiness stop the build, unless the code says that it means them."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any

import numpy as np

from dlbook.notebook.record import CheckError
from dlbook.notebook.settings import in_notebook

MEANT = ContextVar("missing values are meant", default=False)


@contextmanager
def allow_missing() -> Iterator[None]:
    """Let values, tables, figures and claims in this block be NaN, infinite or empty."""
    token = MEANT.set(True)
    try:
        yield
    finally:
        MEANT.reset(token)


def faults(value: Any, infinite: bool) -> Iterator[str]:
    """What is missing in a nested value."""
    if isinstance(value, Mapping):
        value = list(value.values())
    elif hasattr(value, "detach"):
        value = value.tolist()
    if isinstance(value, list | tuple | range | set):
        yield from [] if value else ["is empty"]
        for item in value:
            yield from faults(item, infinite)
    elif isinstance(value, float | np.ndarray | np.floating):
        array = np.asarray(value)
        yield from [] if array.size else ["is empty"]
        if array.dtype.kind == "f" and np.isnan(array).any():
            yield "holds NaN"
        elif array.dtype.kind == "f" and not infinite and np.isinf(array).any():
            yield "holds ∞"


def require_present(value: Any, subject: str, infinite: bool = False) -> None:
    """Refuse a value that is empty or holds NaN, or ∞ unless ``infinite``."""
    if not (MEANT.get() or in_notebook()) and (fault := next(faults(value, infinite), None)):
        raise CheckError(f"{subject} {fault}; if that is meant, say `with allow_missing():`")


def require_drawn(artists: Iterable[Any], name: str) -> None:
    """Refuse curves, points, bars, bands and images of which a part would silently not show."""
    from matplotlib import collections, image, lines, patches

    artists = list(artists)
    require_present(artists, f"the figure {name!r}")
    for artist in artists:
        data: Any
        match artist:
            case lines.Line2D():
                data = artist.get_xydata()
            case collections.PathCollection():
                data = np.ma.filled(artist.get_offsets(), np.nan)
            case collections.PolyCollection():
                data = [path.vertices for path in artist.get_paths()]
            case image.AxesImage():
                data = np.asarray(artist.get_array())
            case patches.Rectangle():
                data = artist.get_bbox().get_points()
            case _:
                continue
        require_present(data, f"a {type(artist).__name__} of the figure {name!r}")
