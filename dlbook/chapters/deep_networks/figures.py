"""Pictures of what depth does: bending, folding and untangling."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure

from dlbook.figures.curves import curves, spread
from dlbook.figures.points import classes
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, GRAY, GREEN, INK, ORANGE


def xor(
    x: np.ndarray, labels: np.ndarray, hidden: np.ndarray, losses: Mapping[str, np.ndarray]
) -> Figure:
    """Draw XOR's corners before and after a hidden layer, and the training losses."""
    figure, (first, second, third) = canvas(3, height=2.6, width_ratios=[1, 1.15, 1.45])
    classes(first, x, labels, size=90)
    first.set(xlabel="$x_1$", ylabel="$x_2$", title="<<input || Eingabe>>")
    first.set(xlim=(-0.4, 1.4), ylim=(-0.4, 1.4), xticks=[0, 1], yticks=[0, 1])
    classes(second, hidden, labels, size=90)
    second.axline((0.5, 0), slope=0.5, color=INK, linewidth=1)
    second.set(xlabel="$a_1$", ylabel="$a_2$", title="<<hidden layer || verborgene Schicht>>")
    second.set(xlim=(-0.4, 2.4), ylim=(-0.4, 1.4), xticks=[0, 1, 2], yticks=[0, 1])
    steps = np.arange(1, next(iter(losses.values())).shape[1] + 1)
    curves(third, steps, losses, xlabel="<<step || Schritt>> $t$", ylim=(-0.01, 0.5))
    third.axhline(0.25, color=GRAY, linewidth=0.8, linestyle=":")
    third.set(ylabel="<<squared loss || quadratischer Verlust>>", title="<<training || Training>>")
    return figure


def pieces(
    parameters: Sequence[int], deep: np.ndarray, shallow: np.ndarray, untrained: np.ndarray
) -> Figure:
    """Draw the counted pieces at depth 1, 2, ... over their formulas."""
    figure, axes = canvas(width=6, height=3)
    depths = np.arange(1, len(parameters) + 1)
    axes.plot(parameters, 2**depths, color=BLUE, linewidth=1)
    axes.plot(parameters, 2 * depths + 1, color=ORANGE, linewidth=1)
    axes.plot(parameters, deep, "o", color=BLUE, label="<<deep, sawtooth || tief, Sägezahn>>")
    axes.plot(parameters, shallow, "s", color=ORANGE, label="<<shallow, best || flach, Maximum>>")
    label = "<<deep, random weights || tief, zufällige Gewichte>>"
    spread(axes, parameters, untrained, color=GREEN, linestyle="--", label=label)
    axes.set(yscale="log", xticks=parameters, xlabel="<<parameters || Parameter>>")
    axes.set(ylabel="<<linear pieces || lineare Stücke>>")
    axes.legend()
    return figure


def untangling(views: Sequence[np.ndarray], labels: np.ndarray) -> Figure:
    """Draw the input and a two-dimensional view of each hidden layer."""
    figure, panels = canvas(len(views), height=2.3)
    for layer, (axes, view) in enumerate(zip(panels, views, strict=True)):
        classes(axes, view, labels, size=7)
        for cloud in axes.collections:
            cloud.set_rasterized(True)
        axes.set(xticks=[], yticks=[])
        if layer:
            axes.axvline(0, color=INK, linewidth=0.8)
            axes.set(title=f"<<layer || Schicht>> {layer}", xlabel="<<score || Score>>")
    panels[0].set(title="<<input || Eingabe>>", xlabel="$x_1$", ylabel="$x_2$")
    panels[1].set(ylabel="<<main other direction || stärkste Restrichtung>>")
    return figure


def data_hunger(sizes: Sequence[int], errors: np.ndarray) -> Figure:
    """Draw test errors (seeds, 3, sizes) against the amount of training data."""
    figure, axes = canvas(width=6.6, height=2.8)
    names = [
        "<<linear, raw input || linear, rohe Eingabe>>",
        "<<linear, hand-made features || linear, Merkmale von Hand>>",
        "<<deep network || tiefes Netz>>",
    ]
    curves(axes, sizes, dict(zip(names, 100 * errors.swapaxes(0, 1), strict=True)), xscale="log")
    axes.set_xticks(sizes, [str(size) for size in sizes])
    axes.set(xlabel="<<training examples || Trainingsbeispiele>> $n$")
    axes.set(ylabel="<<test error (%) || Testfehler (%)>>")
    axes.legend(loc="center left", bbox_to_anchor=(1, 0.5))
    return figure


def sawtooth(x: np.ndarray, folded: Sequence[np.ndarray]) -> tuple[Figure, Callable[[int], None]]:
    """Empty axes, and a function that draws the output of some layers over that of one fewer."""
    figure, axes = canvas(height=2.3)
    axes.set(xlim=(0, 1), ylim=(-0.03, 1.03), xlabel="$x$", ylabel="<<output || Ausgabe>>")

    def draw(layers: int) -> None:
        axes.plot(x, folded[layers - 1], "--", color=ORANGE, linewidth=1)
        axes.plot(x, folded[layers], color=BLUE)

    return figure, draw
