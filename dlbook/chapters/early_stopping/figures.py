"""Figures of the chapter on overfitting and early stopping."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from dlbook.data.dataset import Dataset
from dlbook.figures.curves import curves, spread
from dlbook.figures.overfitting import NORM, TRAINING, VALIDATION, digit_rows, fit_panel, percent
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, COLORS, GRAY, GREEN, INK, RED

EPOCH = "<<epoch || Epoche>>"


def three_fits(
    data: Dataset, grid: np.ndarray, truth: np.ndarray, fits: Mapping[int, np.ndarray]
) -> Figure:
    """The same points, fitted with different numbers of weights."""
    figure, panels = canvas(len(fits), height=2.8, sharey=True)
    for axes, (count, fit) in zip(panels, fits.items(), strict=True):
        fit_panel(axes, data, grid, truth)
        axes.plot(grid, fit, color=GREEN, linewidth=2.2)
        axes.set_title(f"{count} <<weights || Gewichte>>")
        axes.label_outer()
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=2)
    return figure


def labeled_digits(data: Dataset, truth: np.ndarray) -> Figure:
    """A row of training images above their labels; wrong labels carry a cross."""
    figure, axes = canvas(height=0.9)
    digit_rows(axes, data.x[None])
    wrong = data.y != truth
    labels = [f"{label} ✗" if bad else f"{label}" for label, bad in zip(data.y, wrong, strict=True)]
    axes.set_xticks(np.arange(len(truth)) + 0.5, labels, fontsize=11)
    for text, bad in zip(axes.get_xticklabels(), wrong, strict=True):
        text.set_color(RED if bad else INK)
    return figure


def learning_curves(train: np.ndarray, validation: np.ndarray, best: int, stop: int) -> Figure:
    """One run's losses from epoch 0 on, with the epochs at which it stops and is restored."""
    figure, axes = canvas()
    losses = {TRAINING: train, VALIDATION: validation}
    curves(axes, range(len(train)), losses, xlabel=EPOCH, ylabel="<<loss || Verlust>>")
    axes.axvspan(best, stop, color=GRAY, alpha=0.15, linewidth=0, label="<<patience || Geduld>>")
    restored = "<<restored weights || wiederhergestellte Gewichte>>"
    axes.plot(best, validation[best], "*", color=RED, markersize=13, label=restored)
    axes.set(xlim=(0, len(train) - 1), ylim=(0, 2.7))
    axes.legend(loc="upper right", ncols=2)
    return figure


def memorizing(norm: np.ndarray, true: np.ndarray, wrong: np.ndarray, best: float) -> Figure:
    """The weight norm and the shares of learned labels, each (seeds, epochs + 1)."""
    figure, (left, right) = canvas(2)
    epochs = range(norm.shape[1])
    shares = {
        "<<true labels || richtige Labels>>": true,
        "<<wrong labels || falsche Labels>>": wrong,
    }
    curves(left, epochs, shares, xlabel=EPOCH, ylabel="<<share learned || gelernter Anteil>>")
    spread(right, epochs, norm, color=BLUE)
    right.set(xlabel=EPOCH, ylabel=NORM, ylim=(0, None))
    percent(left)
    for axes in (left, right):
        axes.axvline(best, color=RED, linestyle=":")
    return figure


def shrinkage(h: np.ndarray, lr: float, steps: Sequence[int], shares: np.ndarray) -> Figure:
    """Measured shares (steps, curvatures) of the best fit, over both theories."""
    figure, axes = canvas()
    grid = np.geomspace(h.min(), h.max(), 120)
    for t, share, color in zip(steps, shares, COLORS, strict=False):
        axes.plot(grid, 1 - (1 - lr * grid) ** t, color=color, label=f"$t = {t}$")
        axes.plot(grid, grid / (grid + 1 / (lr * t)), "--", color=color, linewidth=1.1)
        axes.plot(h, share, "o", color=color)
    ridge = Line2D([], [], linestyle="--", color=GRAY, label=r"Ridge, $\lambda = 1/(\eta t)$")
    axes.set(xscale="log", xlabel="<<curvature || Krümmung>> $h$", ylabel=r"$w_t\,/\,w^\ast$")
    handles = [*axes.get_legend_handles_labels()[0], ridge]
    figure.legend(handles=handles, loc="outside upper center", ncols=len(handles))
    return figure
