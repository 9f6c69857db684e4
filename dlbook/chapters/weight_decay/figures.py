"""Figures of the chapter on weight decay, ridge and lasso."""

from collections.abc import Mapping

import numpy as np
from matplotlib.figure import Figure

from dlbook.figures.curves import curves, level_lines
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, COLORS, GRAY, INK, ORANGE, RED

TITLES = ("L2 (Ridge)", "L1 (Lasso)")


def geometry(hessian: np.ndarray, best: np.ndarray, solutions: np.ndarray) -> Figure:
    """A quadratic loss, and the balls of both norms through the penalized minima (2, 2)."""
    figure, panels = canvas(2, height=3.1)

    def loss(w: np.ndarray) -> np.ndarray:
        return np.einsum("...i,ij,...j", w - best, hessian, w - best)

    turn = np.linspace(0, 2 * np.pi, 81)
    circle = np.stack([np.cos(turn), np.sin(turn)])
    for axes, order, w, title in zip(panels, (2, 1), solutions, TITLES, strict=True):
        level_lines(axes, loss, (-1.5, 3.5), (-1.5, 2.3), loss(w) * np.array([0.1, 0.4, 1, 2, 3.5]))
        ball = circle / np.linalg.norm(circle, order, axis=0) * np.linalg.norm(w, order)
        axes.fill(*ball, color=BLUE, alpha=0.25)
        for line in (axes.axhline, axes.axvline):
            line(0, color=GRAY, linewidth=0.6)
        for point, color, mark in ((best, INK, r"^\ast"), (w, RED, r"_\lambda")):
            name = rf"$\boldsymbol{{w}}{mark}$"
            axes.plot(*point, "o", color=color, markersize=6)
            axes.annotate(name, point, (5, 5), textcoords="offset points", color=color)
        axes.set(title=title, aspect="equal")
    return figure


def thresholds(free: np.ndarray, penalized: np.ndarray) -> Figure:
    """What ridge and lasso (2, points) make of an unpenalized weight."""
    figure, axes = canvas(width=5, height=2.8)
    axes.plot(free, free, ":", color=GRAY, label="<<no penalty || ohne Strafterm>>")
    curves(axes, free, dict(zip(TITLES, penalized, strict=True)))
    axes.set(xlabel=r"$w^\ast$", ylabel=r"$w_\lambda$")
    axes.grid()
    return figure


def paths(strengths: np.ndarray, ours: np.ndarray, theirs: np.ndarray, used: np.ndarray) -> Figure:
    """Ridge and lasso weights (2, strengths, d) as lines, and scikit-learn's as dots."""
    figure, panels = canvas(2, sharey=True)
    for axes, lines, dots, title in zip(panels, ours, theirs, TITLES, strict=True):
        for j, matters in enumerate(used):
            color, label = (COLORS[j], f"$w_{j + 1}$") if matters else (GRAY, None)
            axes.plot(strengths, lines[:, j], color=color, lw=1.7 if matters else 0.8, label=label)
            axes.plot(strengths[::3], dots[::3, j], "o", color=color, markersize=3)
        axes.set(xscale="log", xlabel=r"$\lambda$", title=title)
    panels[0].set_ylabel("<<weight || Gewicht>>")
    panels[1].legend()
    return figure


def noisy_decay(runs: Mapping[str, np.ndarray], theory: np.ndarray) -> Figure:
    """Mean weights (steps, 2) under weak and strong gradient noise, over plain decay."""
    figure, panels = canvas(len(runs), sharey=True)
    names = ("<<weak noise || schwaches Rauschen>>", "<<strong noise || starkes Rauschen>>")
    for axes, (title, weights) in zip(panels, runs.items(), strict=True):
        for w, name, color, dash in zip(weights.T, names, (BLUE, ORANGE), ("-", "--"), strict=True):
            axes.plot(w, color=color, linestyle=dash, label=name, linewidth=2.2)
        axes.plot(theory, ":", color=INK, label=r"$(1-\eta\lambda)^t$")
        axes.set(title=title, xlabel="<<step || Schritt>> $t$")
    panels[0].set_ylabel("<<mean weight || mittleres Gewicht>>")
    panels[1].legend()
    return figure
