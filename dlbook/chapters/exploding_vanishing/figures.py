"""Figures on products through depth: one path, the backward pass, saturation and a cliff."""

from collections.abc import Callable, Mapping, Sequence
from itertools import pairwise

import numpy as np
from matplotlib.figure import Figure

from dlbook.figures.curves import DASHES, curves, spread
from dlbook.figures.diagram import arrow, box, network, sheet
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, COLORS, GRAY, INK, ORANGE, RED

LAYER = "<<layer || Schicht>> $l$"


def single_path(signals: Mapping[float, np.ndarray]) -> Figure:
    """A network with its one path highlighted, and the signal along it for each weight."""
    figure, axes = canvas(height=2.7)
    count = len(next(iter(signals.values())))
    top = np.array([layer[0] for layer in network(axes, [3] * count)])
    axes.plot(*top.T, color=ORANGE, linewidth=4, zorder=2)
    for x, y in top[:-1]:
        axes.text(x + 0.5, y + 0.2, "$w$", ha="center", fontsize=11)
    for (x, y), label in zip(top[[0, -1]], "xy", strict=True):
        axes.text(x, y + 0.35, f"${label}$", ha="center", fontsize=11)
    for row, (w, values) in enumerate(signals.items()):
        height = -1.9 - 0.55 * row
        axes.text(-0.95, height, f"$w = {w}$")
        for x, value in enumerate(values):
            axes.text(x, height, f"{value:.3g}", ha="center")
    axes.set(xlim=(-1, count - 0.6), ylim=(height - 0.2, 1.9))
    return figure


def power_law(depth: int) -> tuple[Figure, Callable[[float], None]]:
    """The gain of a path against its length, and a function that draws it for one weight."""
    figure, axes = canvas()
    layers, limits = np.arange(depth + 1.0), np.finfo(np.float32)
    axes.axhspan(float(limits.max), 1e60, color=RED, alpha=0.15, linewidth=0)
    axes.axhspan(1e-60, float(limits.smallest_subnormal), color=BLUE, alpha=0.15, linewidth=0)
    axes.text(3, 1e46, "float32: <<overflow to || Überlauf zu>> inf")
    axes.text(3, 1e-55, "float32: <<underflow to || Unterlauf zu>> 0")
    axes.axhline(1, color=GRAY, linewidth=0.6)
    axes.set(yscale="log", xlim=(0, depth), ylim=(1e-60, 1e60), yticks=np.logspace(-60, 60, 7))
    axes.set(xlabel="<<depth || Tiefe>> $L$", ylabel="<<gain || Verstärkung>> $w^L$")

    def draw(w: float) -> None:
        axes.plot(layers[::10], w ** layers[::10], color=ORANGE, linewidth=2.4)

    return figure, draw


def both_passes(depth: int = 3) -> Figure:
    """Pre-activations flowing to the right, error signals to the left, and each step's factor."""
    figure, axes = canvas(height=2.5)
    sheet(axes, (0.35, depth + 0.75), (-0.55, 1.5))
    layers = range(1, depth + 1)
    zs = [box(axes, (x, 1), f"$z^{{[{x}]}}$", fontsize=11) for x in layers]
    deltas = [box(axes, (x, 0), rf"$\delta^{{[{x}]}}$", ORANGE, fontsize=11) for x in layers]
    start = box(axes, (0.45, 1), "$x$", GRAY, fontsize=11)
    loss = box(axes, (depth + 0.6, 0.5), r"$\mathcal{L}$", GRAY, fontsize=11)
    for left, right in pairwise([start, *zs, loss]):
        arrow(axes, left, right, BLUE)
    for right, left in pairwise([loss, *deltas[::-1]]):
        arrow(axes, right, left, ORANGE)
    axes.text(0.7, 1.12, "$W^{[1]}$", ha="center")
    for x in layers[:-1]:
        axes.text(x + 0.5, 1.12, rf"$\varphi$, <<then || dann>> $W^{{[{x + 1}]}}$", ha="center")
        back = rf"$W^{{[{x + 1}]\top}}$, <<then || dann>> $\varphi'(z^{{[{x}]}})$"
        axes.text(x + 0.5, -0.3, back, ha="center")
        arrow(axes, zs[x - 1], deltas[x - 1])
        axes.text(x + 0.04, 0.47, "<<stored || gespeichert>>", color=GRAY)
    return figure


def saturation(z: np.ndarray, values: Mapping[str, np.ndarray], slopes: Sequence) -> Figure:
    """Activation functions beside their derivatives."""
    figure, (left, right) = canvas(2, height=2.6)
    label = "<<pre-activation || Voraktivierung>> $z$"
    curves(left, z, values, xlabel=label, ylabel=r"$\varphi(z)$")
    curves(right, z, dict(zip(values, slopes, strict=True)), xlabel=label, ylabel=r"$\varphi'(z)$")
    return figure


def through_depth(
    sizes: Mapping[str, np.ndarray], scales: Sequence[float], predicted: np.ndarray
) -> Figure:
    """A column per network, of sizes (2, scales, seeds, layers); the first has a prediction."""
    figure, panels = canvas(len(sizes), 2, height=4.5, sharex=True, sharey=True)
    layers = np.arange(1, predicted.shape[-1] + 1)
    for column, (title, values) in zip(panels.T, sizes.items(), strict=True):
        for axes, side in zip(column, values, strict=True):
            for runs, scale, color, dash in zip(side, scales, COLORS, DASHES, strict=False):
                spread(axes, layers, runs, color=color, linestyle=dash, label=f"$s = {scale:g}$")
        column[0].set(title=title, yscale="log", ylim=(1e-20, 1e20), yticks=np.logspace(-20, 20, 5))
        column[0].minorticks_off()
        column[1].set_xlabel(LAYER)
    for axes, side in zip(panels[:, 0], predicted, strict=True):
        axes.plot(layers[2::5], side[:, 2::5].T, "o", color=INK, fillstyle="none")
    panels[0, 0].set_ylabel("<<size of || Größe von>> $z^{[l]}$")
    panels[1, 0].set_ylabel(r"<<size of || Größe von>> $\delta^{[l]}$")
    handles = panels[0, 0].get_legend_handles_labels()
    figure.legend(*handles, loc="outside upper center", ncols=len(scales))
    return figure


def cliff(loss: Callable[[np.ndarray], np.ndarray], paths: Mapping[str, np.ndarray]) -> Figure:
    """The same loss in a panel per path, with the steps of that path."""
    figure, panels = canvas(len(paths), height=2.7, sharey=True)
    w = np.linspace(0, max(1.15, *(path[0] for path in paths.values())), 200)
    for axes, (title, path) in zip(panels, paths.items(), strict=True):
        axes.plot(w, loss(w), color=BLUE)
        axes.plot(path, loss(path), "o-", color=ORANGE, linewidth=1)
        axes.text(path[0] - 0.04, loss(path)[0], "<<start || Start>>", ha="right")
        axes.set(
            title=title,
            xlabel="<<weight || Gewicht>> $w$",
            ylim=(-0.3, max(7, 1.2 * loss(path)[0])),
        )
    panels[0].set_ylabel(r"<<loss || Verlust>> $\mathcal{L}$")
    return figure
