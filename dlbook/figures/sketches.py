"""Draw with Matplotlib what :mod:`dlbook.practice.plot` describes."""

import os

from matplotlib.figure import Figure

from dlbook.figures.curves import DASHES
from dlbook.figures.style import WIDTH, canvas
from dlbook.notebook import figure
from dlbook.notebook.record import RECORD
from dlbook.practice.plot import Sketch


def drawn(sketch: Sketch) -> Figure:
    """The figure of a sketch."""
    kind, series = sketch["kind"], sketch["series"]
    if kind == "images":
        drawing, panels = canvas(
            len(series), width=min(WIDTH, 1.8 * len(series) + 1), height=2.2, squeeze=False
        )
        for axes, (name, image) in zip(panels[0], series.items(), strict=True):
            axes.imshow(image, cmap="gray")
            axes.set(title=name, xticks=[], yticks=[])
    else:
        drawing, axes = canvas(width=6)
        for index, (name, xy) in enumerate(series.items()):
            dashes = "" if kind == "dots" else DASHES[index % len(DASHES)]
            axes.plot(*xy.T, label=name, linestyle=dashes, marker="" if kind == "lines" else ".")
        axes.set(xlabel=sketch["xlabel"], ylabel=sketch["ylabel"])
        axes.set(**{f"{axis}scale": "log" for axis in sketch["log"]})
        axes.legend()
    drawing.suptitle(sketch["title"], size="medium")
    return drawing


def show(sketch: Sketch) -> None:
    """Hand a sketch to the page or the notebook; in a script, open a window."""
    if "DLBOOK_LANGUAGE" in os.environ:
        name = f"sketch-{len(RECORD.figures)}"
        figure(name, drawn(sketch))
        RECORD.figures[name]["alt"] = sketch["title"]
    else:
        from matplotlib import pyplot

        pyplot.figure(FigureClass=lambda **_: drawn(sketch))  # type: ignore[arg-type]
        pyplot.show()
