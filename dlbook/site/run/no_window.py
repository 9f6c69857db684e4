"""The backend that pyplot gets in a cell: a figure reaches the page through ``figure()`` alone."""

from typing import Any, NoReturn

from matplotlib.backend_bases import FigureManagerBase
from matplotlib.backends.backend_agg import FigureCanvasAgg

from dlbook.site.run.worker import UNSEEN


def show(*_: Any, **__: Any) -> NoReturn:
    """What ``plt.show()`` calls."""
    raise ValueError(UNSEEN)


class FigureManager(FigureManagerBase):
    show = show


class FigureCanvas(FigureCanvasAgg):
    manager_class = FigureManager
