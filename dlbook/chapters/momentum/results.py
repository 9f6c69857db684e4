"""Experiments with and without momentum: in a ravine, on a plateau, over ripples, on digits."""

from functools import cache
from typing import NamedTuple

import numpy as np

from dlbook.chapters.momentum import figures
from dlbook.chapters.momentum.examples import parabola_runs
from dlbook.chapters.momentum.figures import HEAVY, PLAIN
from dlbook.experiments.descent import NARROW, START, descend, replay
from dlbook.experiments.momentum import (
    largest_rate,
    rugged_gradient,
    share_at_minimum,
    steps_until,
)
from dlbook.experiments.sweeps import digit_splits, sweep
from dlbook.notebook import Slider, explorer, figure, generator, insert, seed
from dlbook.scratch import rules

DECAYS = {PLAIN: 0.0, HEAVY: 0.9}


class Race(NamedTuple):
    """How the runs through the ravine end at η = 0.1, for three decay rates α."""

    loss_ratio: float  # α = 0.6: the final loss over that of the best run without momentum
    across: float  # α = 0.3: the final distance from the floor
    overshoot: float  # α = 0.9: the farthest point beyond the minimum


class Ripples(NamedTuple):
    """Where one run ends, and the share of starts (rates,) that settle in the global minimum."""

    end: float
    share: np.ndarray


def three_rates() -> dict[float, np.ndarray]:
    """Descend the ravine for 30 steps without momentum; return each rate's last weights (2,)."""
    paths = {
        rate: descend(rules.sgd, NARROW.gradient, START, 30, lr=rate).weights
        for rate in (0.01, 0.038, 0.041)
    }
    figure("ravine", figures.three_rates(paths))
    return {rate: path[-1] for rate, path in paths.items()}


def descent_limit() -> None:
    """The largest rate that the ravine's walls allow, and how slow it is along the floor."""
    limit = largest_rate(rules.sgd, 50.0)
    insert(limit=limit, floor_factor=1 - limit)


def averaging() -> None:
    """Average the gradients of a zigzag through the ravine."""
    zigzag = descend(rules.sgd, NARROW.gradient, START, 25, lr=0.038)
    figure("averaging", figures.averaging(replay(rules.momentum, zigzag.gradients, alpha=0.9)))


def race() -> Race:
    """Let the reader race momentum against the best of 101 rates without it."""
    rates, decays = [0.02, 0.038, 0.06, 0.1, 0.14, 0.3], [0.0, 0.3, 0.6, 0.8, 0.9]
    paths = {
        (lr, alpha): descend(rules.momentum, NARROW.gradient, START, 60, lr=lr, alpha=alpha).weights
        for lr in rates
        for alpha in decays
    }
    plain_rates = np.linspace(0.03, 0.04, 101)[:, None]
    candidates = descend(rules.sgd, NARROW.gradient, START, 60, lr=plain_rates).weights
    baseline = candidates[:, NARROW(candidates[-1]).argmin()]
    explorer(
        "race",
        *figures.race(baseline, paths),
        Slider("<<learning rate || Lernrate>> η", rates, 0.1),
        Slider("<<momentum || Momentum>> α", decays, 0.6),
    )
    return Race(
        loss_ratio=float(NARROW(paths[0.1, 0.6][-1]) / NARROW(baseline[-1])),
        across=abs(paths[0.1, 0.3][-1, 1]),
        overshoot=paths[0.1, 0.9][:, 0].max(),
    )


@cache
def ravine_limits() -> tuple[np.ndarray, np.ndarray]:
    """The decay rates 0, 0.1, ..., 0.9, 0.95, and the largest stable learning rate of each."""
    decays = np.r_[np.arange(10) / 10, 0.95]
    return decays, largest_rate(rules.momentum, np.full(len(decays), 50.0), alpha=decays)


def steps_needed() -> np.ndarray:
    """For each decay of :func:`ravine_limits`, the fewest steps to a millionth of the loss."""
    decays, limits = ravine_limits()
    rates = limits[:, None, None] * np.linspace(0.02, 0.995, 80)[:, None]
    alpha = decays[:, None, None]
    runs = descend(rules.momentum, NARROW.gradient, START, 400, lr=rates, alpha=alpha)
    needed = steps_until(NARROW(runs.weights), 1e-6).min(axis=1)
    figure("stability", figures.stability(decays, 50 * limits, needed))
    summed_limit = largest_rate(rules.sgd, 1.0, momentum=0.9)
    insert(needed=needed, averaged_limit=50 * limits[9], summed_limit=summed_limit)
    return needed


def inertia() -> tuple[np.ndarray, np.ndarray]:
    """Show a plateau and a parabola; return the plateau's steps (40,) without and with momentum."""
    label, slope = "<<averaged || gemittelt>>", -np.ones(40)
    plain = replay(rules.sgd, slope, lr=1.0).updates
    averaged = replay(rules.momentum, slope, lr=1.0, alpha=0.9).updates
    summed = replay(rules.sgd, slope, lr=1.0, momentum=0.9).updates
    speeds = {PLAIN: plain, label: averaged, "<<summed || summiert>> (PyTorch)": summed}
    halving, swinging = parabola_runs()
    figure("inertia", figures.inertia(speeds, {PLAIN: halving.weights, label: swinging.weights}))
    return plain, averaged


def ripples() -> tuple[np.ndarray, Ripples, Ripples]:
    """Roll down a rugged loss; return the rates, and the outcomes without and with momentum."""
    paths = {
        label: descend(rules.momentum, rugged_gradient, 6.0, 300, lr=0.07, alpha=alpha).weights
        for label, alpha in DECAYS.items()
    }
    rates = np.geomspace(0.01, 0.3, 22)
    shares = {label: share_at_minimum(rates, alpha) for label, alpha in DECAYS.items()}
    figure("ripples", figures.ripples(paths, rates, shares))
    plain, heavy = (Ripples(paths[label][-1], shares[label]) for label in DECAYS)
    return rates, plain, heavy


def on_digits() -> tuple[np.ndarray, np.ndarray]:
    """Train at the rates 1/16, 1/8, ..., 8; return the median losses without and with momentum."""
    train, rates = digit_splits(generator(2))[:1], 2.0 ** np.arange(-4, 4)
    losses = {
        label: sweep(
            rules.momentum,
            rates,
            train,
            seed=seed(3),
            seeds=9,
            steps=100,
            batch_size=128,
            alpha=alpha,
        ).loss[0]
        for label, alpha in DECAYS.items()
    }
    plain, heavy = (np.median(loss, axis=1) for loss in losses.values())
    insert(best=[plain.min(), heavy.min()], best_rate=rates[[plain.argmin(), heavy.argmin()]])
    figure("digits", figures.on_digits(rates, losses))
    return plain, heavy
