"""Paths through a ravine and over ripples, with and without momentum."""

from collections.abc import Callable, Mapping

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from dlbook.experiments.descent import NARROW, Trajectory
from dlbook.experiments.momentum import rugged
from dlbook.figures.curves import curves
from dlbook.figures.ravine import ravine, trail
from dlbook.figures.style import canvas
from dlbook.figures.sweeps import RATE, STEP, over_rates
from dlbook.notebook.palette import BLUE, GRAY, ORANGE

PLAIN, HEAVY = "<<without momentum || ohne Momentum>>", "<<with momentum || mit Momentum>>"
LOSS = r"<<loss || Verlust>> $\mathcal{L}$"


def three_rates(paths: Mapping[float, np.ndarray]) -> Figure:
    """A panel of the ravine for each learning rate."""
    figure, panels = canvas(len(paths), height=2.5, sharey=True)
    for axes, (rate, weights) in zip(panels, paths.items(), strict=True):
        ravine(axes)
        trail(axes, weights, BLUE)
        axes.set_title(rf"$\eta = {rate}$")
        axes.label_outer()
    return figure


def averaging(run: Trajectory) -> Figure:
    """The gradient and its average, along the ravine and across it."""
    figure, panels = canvas(2, height=2.6)
    steps = np.arange(1, len(run.gradients) + 1)
    titles = [
        "<<along the ravine || längs der Schlucht>> ($w_1$)",
        "<<across the ravine || quer zur Schlucht>> ($w_2$)",
    ]
    for i, axes in enumerate(panels):
        axes.bar(steps, run.gradients[:, i], color=BLUE, alpha=0.45, label="$g_t$")
        axes.plot(steps, run.states["mu"][:, i], "o-", color=ORANGE, label=r"$\mu_t$")
        axes.set(xlabel=STEP, ylabel="<<gradient || Gradient>>", title=titles[i])
    panels[1].legend(ncols=2)
    return figure


def race(
    baseline: np.ndarray, paths: Mapping[tuple[float, float], np.ndarray]
) -> tuple[Figure, Callable[[float, float], None]]:
    """The ravine and the loss of a baseline, and a function that adds the path of (rate, decay)."""
    figure, (left, right) = canvas(2, width_ratios=[3, 2])
    ravine(left)
    right.plot(
        NARROW(baseline),
        "--",
        color=BLUE,
        label="<<best without momentum || bester Lauf ohne Momentum>>",
    )
    chosen = Line2D([], [], color=ORANGE, label=HEAVY)
    right.set(xlabel=STEP, ylabel=LOSS, yscale="log", xlim=(0, len(baseline)), ylim=(1e-8, 1e4))
    right.legend(handles=[*right.lines, chosen], loc="lower left")

    def draw(rate: float, decay: float) -> None:
        trail(left, paths[rate, decay], ORANGE)
        right.plot(np.clip(NARROW(paths[rate, decay]), 1e-10, 1e6), color=ORANGE)

    return figure, draw


def stability(decays: np.ndarray, limits: np.ndarray, steps: np.ndarray) -> Figure:
    """Measured limits of the rate over their formula, and the steps needed at the best rate."""
    figure, (left, right) = canvas(2)
    fine = np.linspace(0, decays[-1], 100)
    bound = 2 * (1 + fine) / (1 - fine)
    left.fill_between(fine, 1, bound, color=BLUE, alpha=0.12, linewidth=0)
    left.plot(fine, bound, color=BLUE, label="<<theory || Theorie>>")
    left.plot(decays, limits, "o", color=ORANGE, label="<<measured || gemessen>>")
    left.text(0.68, 2, "<<converges || konvergiert>>")
    left.text(0.3, 12, "<<diverges || divergiert>>")
    left.set(xlabel=r"$\alpha$", ylabel=r"$\eta h$", yscale="log", ylim=(1, 100))
    left.legend(loc="upper left")
    right.plot(decays, steps, "o-", color=ORANGE)
    right.axhline(steps[0], color=BLUE, linestyle="--", label=PLAIN)
    right.set(xlabel=r"$\alpha$", ylabel="<<steps needed || benötigte Schritte>>", ylim=(0, None))
    right.legend(loc="upper left")
    return figure


def inertia(speeds: Mapping[str, np.ndarray], paths: Mapping[str, np.ndarray]) -> Figure:
    """Step lengths under a constant gradient, and paths into a parabola."""
    figure, (left, right) = canvas(2)
    steps = np.arange(len(paths[PLAIN]))
    length = r"<<step length || Schrittlänge>> / $\eta g$"
    curves(left, steps[1:], speeds, xlabel=STEP, ylabel=length, title="Plateau")
    right.axhline(0, color=GRAY, linewidth=0.6)
    curves(right, steps, paths, xlabel=STEP, ylabel="$w_t$", title="<<Parabola || Parabel>>")
    return figure


def ripples(
    paths: Mapping[str, np.ndarray], rates: np.ndarray, shares: Mapping[str, np.ndarray]
) -> Figure:
    """Two paths on the rugged loss, and how often each method finds its global minimum."""
    figure, (left, right) = canvas(2)
    w = np.linspace(-3.5, 6.2, 250)
    left.plot(w, rugged(w), color=GRAY, linewidth=1)
    for (label, path), color, marker in zip(paths.items(), (BLUE, ORANGE), "so", strict=True):
        left.plot(path[:60], rugged(path[:60]), marker, color=color, markersize=3, label=label)
        left.plot(path[-1], rugged(path[-1]), "*", color=color, markersize=14)
    left.set(xlabel="$w$", ylabel=LOSS)
    left.legend()
    share = "<<share in the global minimum || Anteil im globalen Minimum>>"
    curves(right, rates, shares, xlabel=RATE, ylabel=share, xscale="log", ylim=(-0.05, 1.35))
    right.set_yticks([0, 0.5, 1])
    return figure


def on_digits(rates: np.ndarray, losses: Mapping[str, np.ndarray]) -> Figure:
    """The final loss of a network against the learning rate."""
    figure, axes = canvas(width=5.6)
    over_rates(axes, rates, losses)
    return figure
