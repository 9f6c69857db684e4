"""Figures on the start of training: histograms, fans, and variances through depth."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from numpy.lib.stride_tricks import sliding_window_view

from dlbook.figures.curves import curves, spread
from dlbook.figures.diagram import arrow, network
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, COLORS, GRAY, INK, ORANGE

LAYER = "<<layer || Schicht>> $l$"


def ladder(attempts: Mapping[str, Mapping[int, np.ndarray]]) -> Figure:
    """A panel per attempt, with a histogram of the activations for each layer."""
    figure, panels = canvas(len(attempts), height=3.3, sharey=True)
    edges = np.linspace(-1, 1, 42)
    for axes, (title, layers) in zip(panels, attempts.items(), strict=True):
        for row, values in enumerate(layers.values()):
            counts = np.histogram(values, edges)[0]
            heights = row - 0.8 * counts / counts.max()
            axes.stairs(heights, edges, baseline=row, fill=True, color=BLUE, alpha=0.8)
            axes.axhline(row, color=GRAY, linewidth=0.5)
        axes.set(title=title, xlabel="<<activation || Aktivierung>> $a$", xticks=[-1, 0, 1])
    panels[0].set_yticks(range(len(layers)), map(str, layers))
    panels[0].set(ylabel=LAYER, ylim=(len(layers) - 0.9, -1))
    return figure


def learned_units(weights: Mapping[str, np.ndarray]) -> Figure:
    """The incoming weights (64, units) of each hidden unit as an image, in a row per start."""
    figure, panels = canvas(1, len(weights), height=2.7)
    for axes, (title, matrix) in zip(panels, weights.items(), strict=True):
        tiles = np.pad(matrix.T.reshape(-1, 8, 8), [(0, 0), (0, 0), (0, 1)])
        row = np.ma.hstack(list(tiles))[:, :-1]
        row[:, 8::9] = np.ma.masked  # the gaps between the images
        axes.imshow(row)
        axes.set_xticks(9 * np.arange(len(tiles)) + 3.5, map(str, range(1, len(tiles) + 1)))
        axes.set(title=title, yticks=[], frame_on=False)
    panels[-1].set_xlabel("<<hidden unit || verborgenes Neuron>>")
    return figure


def fans(n_in: int, n_out: int) -> Figure:
    """One layer twice: the terms of a pre-activation, and the terms of an error signal."""
    figure, (left, right) = canvas(2, height=2.5)
    inputs, outputs = network(left, [n_in, n_out])
    for x, y in inputs:
        arrow(left, (x, y), (0.96, 0.04 * y + 0.96 * outputs[1][1]), BLUE)
    left.text(1.08, outputs[1][1], "$z_i$", va="center", fontsize=12)
    left.text(-0.1, inputs[1][1], "$a_j$", va="center", ha="right", fontsize=12)
    left.set_title(rf"<<forward || vorwärts>>: $n_\mathrm{{in}} = {n_in}$ <<terms || Summanden>>")
    network(right, [n_in, n_out])
    for x, y in outputs:
        arrow(right, (x, y), (0.04, 0.04 * y + 0.96 * inputs[1][1]), ORANGE)
    right.text(1.08, outputs[1][1], r"$\delta_i^{[l+1]}$", va="center", fontsize=12)
    right.text(-0.1, inputs[1][1], r"$\delta_j^{[l]}$", va="center", ha="right", fontsize=12)
    right.set_title(
        rf"<<backward || rückwärts>>: $n_\mathrm{{out}} = {n_out}$ <<terms || Summanden>>"
    )
    return figure


def half_the_moment(z: np.ndarray, density: np.ndarray) -> Figure:
    """A symmetric density, and the integrand of its second moment, split at zero."""
    figure, panels = canvas(2, height=2.3, sharex=True)
    for axes, height, label in zip(
        panels, [density, z**2 * density], ["$p(z)$", r"$z^2\,p(z)$"], strict=True
    ):
        axes.plot(z, height, color=INK, linewidth=1)
        axes.fill_between(z, height, where=z >= 0, color=BLUE, alpha=0.35, linewidth=0)
        axes.set(xlabel="<<pre-activation || Voraktivierung>> $z$", ylabel=label, ylim=(0, 0.43))
    panels[0].text(-3.9, 0.25, "<<set to 0 || wird zu 0>>")
    panels[0].text(1.6, 0.25, "<<passes || bleibt>>")
    panels[1].text(1.5, 0.33, r"$\mathbb{E}[\mathrm{ReLU}(z)^2]$", ha="center")
    return figure


def through_depth(
    labels: Sequence[str], measured: np.ndarray, pytorch: np.ndarray, predicted: np.ndarray
) -> Figure:
    """Forward and backward variances (2, schemes, [seeds,] layers) under their prediction."""
    figure, panels = canvas(2, height=3.6, sharey=True)
    layers = np.arange(1, predicted.shape[-1] + 1)
    for side, axes in enumerate(panels):
        for row, (label, color) in enumerate(zip(labels, COLORS, strict=False)):
            spread(axes, layers, measured[side, row], color=color, linewidth=2.6, label=label)
            axes.plot(layers[::7], pytorch[side, row, ::7], "o", color=INK, fillstyle="none")
            axes.plot(layers, predicted[side, row], "--", color=INK, linewidth=0.8)
        axes.set(xlabel=LAYER, yscale="log")
    panels[0].set(title="<<forward || vorwärts>>", ylabel=r"Var $z^{[l]}$")
    panels[1].set(title="<<backward || rückwärts>>", ylabel=r"Var $\delta^{[l]}$")
    panels[0].legend(title="Var $w$", loc="lower left")
    panels[1].lines[-1].set_label("<<prediction || Vorhersage>>")
    panels[1].lines[-2].set_label("PyTorch")
    panels[1].legend(handles=panels[1].lines[-2:], loc="lower right")
    return figure


def by_gain(
    gains: Sequence[float], moments: Mapping[str, np.ndarray]
) -> tuple[Figure, Callable[[float], None]]:
    """A panel per activation function, and a function that draws the moments of one gain."""
    figure, panels = canvas(len(moments), sharey=True)
    layers = np.arange(1, next(iter(moments.values())).shape[-1] + 1)
    for axes, title in zip(panels, moments, strict=True):
        axes.axhline(1, color=GRAY, linewidth=0.6)
        axes.set(title=title, xlabel=LAYER, yscale="log", xlim=(1, layers[-1]), ylim=(1e-9, 1e9))
    panels[0].set_ylabel("<<variance || Varianz>>")
    handles = [
        Line2D([], [], color=BLUE, label="$z$ (<<forward || vorwärts>>)"),
        Line2D([], [], color=ORANGE, linestyle="--", label=r"$\delta$ (<<backward || rückwärts>>)"),
    ]
    figure.legend(handles=handles, loc="outside upper center", ncols=2)

    def draw(gain: float) -> None:
        for axes, values in zip(panels, moments.values(), strict=True):
            z, delta = values[:, list(gains).index(gain)]
            spread(axes, layers, z, color=BLUE)
            spread(axes, layers, delta, color=ORANGE, linestyle="--")

    return figure, draw


def training(
    losses: Mapping[str, np.ndarray], rates: Sequence[float], errors: Mapping[str, np.ndarray]
) -> Figure:
    """Losses (seeds, steps) in means of ten steps, and final error rates (rates, seeds)."""
    figure, (left, right) = canvas(2, height=3.1)
    means = {
        label: sliding_window_view(runs, 10, axis=1)[:, ::10].mean(-1)
        for label, runs in losses.items()
    }
    steps = 10 * np.arange(1, next(iter(means.values())).shape[1] + 1)
    curves(left, steps, means, xlabel="<<step || Schritt>> $t$", ylim=(0, 2.6))
    left.set_ylabel("<<training loss || Trainingsverlust>>")
    percent = {label: 100 * values.T for label, values in errors.items()}
    curves(right, rates, percent, xscale="log", xlabel=r"<<learning rate || Lernrate>> $\eta$")
    right.set(ylabel="<<training error || Trainingsfehler>> (%)", ylim=(0, 100))
    left.get_legend().remove()
    right.get_legend().remove()
    figure.legend(*left.get_legend_handles_labels(), loc="outside upper center", ncols=len(losses))
    return figure
