"""Figures of the chapter on dropout."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from dlbook.figures.curves import curves, spread
from dlbook.figures.diagram import grid, network, sheet
from dlbook.figures.overfitting import percent
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, GRAY, ORANGE

DROP = "<<drop probability || Ausfallwahrscheinlichkeit>> $p$"


def thinned(masks: Sequence[Sequence[Sequence[int]]]) -> Figure:
    """A full network, and what is left of it under each example's masks, one per layer."""
    figure, panels = canvas(len(masks) + 1, height=2.5)
    widths = [len(mask) for mask in masks[0]]
    network(panels[0], widths)
    panels[0].set_title("<<inference || Inferenz>>")
    for number, (axes, active) in enumerate(zip(panels[1:], masks, strict=True), 1):
        network(axes, widths, active)
        axes.set_title(f"<<training, example || Training, Beispiel>> {number}")
    return figure


def masked_batch(a: np.ndarray, mask: np.ndarray, result: np.ndarray) -> Figure:
    """A batch of activations, its mask and the result, as grids of numbers."""
    figure, axes = canvas(height=1.7)
    rows, columns = a.shape
    names = ("<<activations || Aktivierungen>>", "<<mask || Maske>>", "<<result || Ergebnis>>")
    lefts = (0, columns + 1.2, 2 * columns + 4.6)
    for values, name, left in zip((a, mask, result), names, lefts, strict=True):
        grid(axes, values, (left, 0))
        axes.text(left + columns / 2, -0.3, name, ha="center")
    for x, sign in ((columns + 0.6, r"$\odot$"), (2 * columns + 2.9, r"$/\ (1-p)\ =$")):
        axes.text(x, rows / 2, sign, ha="center", va="center", fontsize=12)
    sheet(axes, (-0.1, lefts[-1] + columns + 0.1), (rows + 0.1, -0.9), equal=True)
    return figure


def penalty(p: np.ndarray, measured: np.ndarray, clean: float, weight: float) -> Figure:
    """Simulated squared errors under dropout, over ``clean + weight * p / (1 - p)``."""
    figure, axes = canvas(width=5.6, height=2.7)
    fine = np.linspace(0, p.max(), 60)
    axes.plot(fine, clean + weight * fine / (1 - fine), label="<<theory || Theorie>>")
    axes.plot(p, measured, "o", color=ORANGE, label="<<random masks || zufällige Masken>>")
    axes.axhline(clean, color=GRAY, linestyle=":", label="<<no dropout || ohne Dropout>>")
    axes.set(xlabel=DROP, ylabel="<<mean squared error || mittlerer quadr. Fehler>>")
    axes.legend()
    return figure


def failures(shares: Sequence[float], changed: Mapping[str, np.ndarray]) -> Figure:
    """The share of changed answers (seeds, shares) when hidden units fail."""
    figure, axes = canvas(width=5.6, height=2.7)
    curves(axes, shares, changed, ylabel="<<changed answers || geänderte Antworten>>")
    axes.set_xlabel("<<share of hidden units switched off || Anteil abgeschalteter Neuronen>>")
    percent(axes)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return figure


def ensemble(excess: np.ndarray) -> Figure:
    """By how much the error of an ensemble (seeds, sizes) exceeds that of the full network."""
    figure, axes = canvas(width=5.6, height=2.7)
    sizes = np.arange(1, excess.shape[1] + 1)
    spread(axes, sizes, 100 * excess, color=BLUE, label="<<ensemble || Ensemble>>")
    axes.axhline(0, color=ORANGE, linestyle="--", label="<<full network || volles Netz>>")
    axes.set(xscale="log", xlabel="<<number of masks averaged || Anzahl gemittelter Masken>>")
    ticks = 2 ** np.arange(int(np.log2(sizes[-1])) + 1)
    axes.set_xticks(ticks, [str(tick) for tick in ticks])
    axes.minorticks_off()
    axes.set_ylabel("<<extra error (points) || Mehrfehler (Prozentpunkte)>>")
    axes.legend()
    return figure
