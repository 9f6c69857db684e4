"""Results from the literature, in a look that sets them apart from the book's own."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.colors import to_rgba
from matplotlib.figure import Figure

from dlbook.figures.style import canvas
from dlbook.notebook.palette import GRAY, INK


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
