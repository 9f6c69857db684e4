"""Figures on activation functions: their shapes, open and closed units, and dead ones."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from matplotlib.colors import ListedColormap, to_rgba
from matplotlib.figure import Figure

from dlbook.figures.curves import curves
from dlbook.figures.diagram import network
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, GRAY, INK, ORANGE, RED

RATE = r"<<learning rate || Lernrate>> $\eta$"
ERROR = "<<training error || Trainingsfehler>> (%)"


def gallery(z: np.ndarray, functions: Mapping[str, tuple[np.ndarray, np.ndarray]]) -> Figure:
    """A panel per activation function, with its values and its slopes."""
    figure, panels = canvas(len(functions), height=2.6, sharey=True)
    for axes, (title, (values, slopes)) in zip(panels, functions.items(), strict=True):
        jumps = 1 + np.flatnonzero(abs(np.diff(slopes)) > 0.5)
        axes.axhline(0, color=GRAY, linewidth=0.5)
        axes.plot(z, values, color=BLUE, label=r"$\varphi(z)$")
        for branch in np.split(np.column_stack([z, slopes]), jumps):
            (line,) = axes.plot(*branch.T, "--", color=ORANGE)
        line.set_label(r"$\varphi'(z)$")
        axes.set(title=title, xlabel="$z$", ylim=(-1.2, 2.2))
    panels[0].legend(loc="upper left")
    panels[0].set_ylabel("<<value and slope || Wert und Steigung>>")
    return figure


def subnetworks(masks: Sequence[Sequence[np.ndarray]]) -> Figure:
    """One network under several inputs, each with the units that it leaves active."""
    figure, panels = canvas(len(masks), height=2.4)
    for number, (axes, active) in enumerate(zip(panels, masks, strict=True), 1):
        network(axes, [len(mask) for mask in active], active)
        axes.set_title(f"<<input || Eingabe>> {number}")
    return figure


def comparison(
    sizes: Mapping[str, np.ndarray], rates: Sequence[float], errors: Mapping[str, np.ndarray]
) -> Figure:
    """The size of error signals (seeds, layers), and error rates (rates, seeds) after training."""
    figure, (left, right) = canvas(2, height=3.1)
    layers = np.arange(1, next(iter(sizes.values())).shape[1] + 1)
    curves(left, layers, sizes, yscale="log", xlabel="<<layer || Schicht>> $l$")
    left.set(ylabel=r"<<size of || Größe von>> $\delta^{[l]}$", xticks=[1, *layers[4::5]])
    percent = {label: 100 * values.T for label, values in errors.items()}
    curves(right, rates, percent, xscale="log", xlabel=RATE, ylabel=ERROR, ylim=(0, 100))
    right.get_legend().remove()
    return figure


def zero_share(biases: np.ndarray, measured: np.ndarray, theory: Callable) -> Figure:
    """The measured share of zeros (seeds, biases) over its prediction."""
    figure, axes = canvas(height=2.5)
    fine = np.linspace(biases[0], biases[-1], 100)
    axes.plot(fine, 100 * theory(fine), color=INK, linewidth=1, label=r"$\Phi(-b)$")
    points = np.tile(biases, len(measured)), 100 * measured.ravel()
    axes.plot(*points, "o", color=BLUE, alpha=0.5, label="<<measured || gemessen>>")
    axes.set(xlabel="<<bias || Bias>> $b$", ylabel="<<zeros || Nullen>> (%)")
    axes.legend()
    return figure


def activity(maps: Mapping[str, np.ndarray], shown: int) -> Figure:
    """Which units (rows) are active on the first examples (columns), and which on none at all."""
    figure, panels = canvas(len(maps), height=2.8, sharey=True)
    colors = ListedColormap([to_rgba(RED, 0.25), to_rgba(BLUE, 0), to_rgba(BLUE)])
    for axes, (title, active) in zip(panels, maps.items(), strict=True):
        states = np.where(active.any(axis=1, keepdims=True), active[:, :shown], -1)
        extent = (0.5, shown + 0.5, len(active) + 0.5, 0.5)
        axes.imshow(states, cmap=colors, vmin=-1, vmax=1, aspect="auto", extent=extent)
        axes.set(title=title, xlabel="<<example || Beispiel>>")
    panels[0].set_ylabel("<<hidden unit || verborgenes Neuron>>")
    return figure


def dying(rates: Sequence[float], shares: Mapping[str, np.ndarray]) -> Figure:
    """Shares (rates, seeds) against the learning rate."""
    figure, axes = canvas(height=2.8)
    percent = {label: 100 * values.T for label, values in shares.items()}
    curves(axes, rates, percent, xlabel=RATE, ylabel="<<share || Anteil>> (%)", ylim=(0, 100))
    axes.legend(loc="center left", bbox_to_anchor=(0, 0.25))
    return figure


def recovery(x: np.ndarray, paths: Mapping[str, np.ndarray]) -> Figure:
    """Paths (steps, [w, b, loss]) of one unit; it is dead where w x + b <= 0 for all ``x``."""
    figure, (left, right) = canvas(2, height=2.9)
    w = np.array([-1, 0, 2.3])
    left.fill_between(w, -2, -np.outer(x, w).max(0), color=RED, alpha=0.15, linewidth=0)
    left.text(-0.9, -0.4, r"$z \leq 0$" + "\n<<for both $x$ || für beide $x$>>")
    stuck, *others = paths.values()
    left.plot(*stuck[:2, :2].T, "o-", color=BLUE)
    left.plot(*others[0][1:, :2].T, "--", color=ORANGE)
    left.plot(1, 0, "*", color=INK, markersize=9)
    left.text(stuck[0, 0], stuck[0, 1] + 0.12, "<<start || Start>>", ha="center")
    left.set(xlim=(-1, 2.3), ylim=(-2, 0.6), xlabel="<<weight || Gewicht>> $w$")
    left.set_ylabel("<<bias || Bias>> $b$")
    losses = {label: path[:, 2] for label, path in paths.items()}
    curves(right, np.arange(len(stuck)), losses, xlabel="<<step || Schritt>> $t$")
    right.set_ylabel(r"<<loss || Verlust>> $\mathcal{L}$")
    return figure
