"""The numbers of the worked examples and of the exercises' solutions."""

import numpy as np
import torch

from dlbook.chapters.momentum.figures import PLAIN
from dlbook.experiments.descent import Trajectory, descend, replay, torch_replay
from dlbook.experiments.momentum import largest_rate
from dlbook.notebook import device, insert, precision, table
from dlbook.scratch import rules


def parabola_runs() -> tuple[Trajectory, Trajectory]:
    """Forty steps on ``w**2 / 2`` from ``w = 1``, without and with momentum."""
    return (
        descend(rules.sgd, lambda w: w, 1.0, 40, lr=0.5),
        descend(rules.momentum, lambda w: w, 1.0, 40, lr=0.5, alpha=0.9),
    )


def by_hand() -> tuple[np.ndarray, np.ndarray]:
    """Tabulate three steps on the parabola; return the whole paths without and with momentum."""
    plain, heavy = parabola_runs()
    mu, w = heavy.states["mu"], heavy.weights
    table(
        "hand",
        ["$t$", "$g_t = w_{t-1}$", r"$\mu_t$", "$w_t$", f"$w_t$ {PLAIN}"],
        [[t, heavy.gradients[t - 1], mu[t - 1], w[t], plain.weights[t]] for t in (1, 2, 3)],
        ["", ".4f", ".4f", ".4f", ".4f"],
    )
    insert(mu=mu, w=w, lowest=w.min(), turn=w.argmin())
    return plain.weights, w


def first_steps() -> list[float]:
    """PyTorch's first step as a multiple of ours at the same rate, without and with dampening."""
    ours = replay(rules.momentum, [1.0], lr=1.0, alpha=0.9).updates[0]
    settings = dict(lr=1.0, momentum=0.9, device=device(), dtype=precision())
    ratios = [
        torch_replay(torch.optim.SGD, [1.0], 0.0, dampening=dampening, **settings).updates[0] / ours
        for dampening in (0.0, 0.9)
    ]
    insert(too_long=ratios)
    return ratios


def hand_exercises() -> None:
    """Steps on a parabola, the rates that a curvature of 20 allows, and converted rates."""
    run = descend(rules.momentum, lambda w: 4 * w, 2.0, 3, lr=0.5, alpha=0.5)
    insert(two_g=run.gradients, two_mu=run.states["mu"], two_w=run.weights)
    insert(
        allowed=[largest_rate(rules.momentum, 20.0, alpha=alpha) for alpha in (0.0, 0.8)],
        allowed_torch=largest_rate(rules.sgd, 20.0, momentum=0.8),
        converted=[0.01 / (1 - 0.9), 0.01 / (1 - 0.99), 0.01 * (1 - 0.99) / (1 - 0.9)],
    )


def alternating_average() -> float:
    """What remains of gradients that alternate between 1 and -1, at α = 0.9."""
    average = replay(rules.momentum, (-1.0) ** np.arange(301), alpha=0.9).states["mu"][-1]
    insert(alternating=average)
    return average


def coasting_distance() -> float:
    """How far a weight moves on after a steady gradient of 1 has ended, at η = 1 and α = 0.9."""
    w = replay(rules.momentum, np.r_[np.ones(300), np.zeros(300)], lr=1.0, alpha=0.9).weights
    distance = w[300] - w[-1]
    insert(coasted=distance)
    return distance


def best_momentum() -> tuple[float, np.ndarray]:
    """The ravine's best α, and the moduli (curvatures, 2) of the recursion's roots under it."""
    root = 50**0.5  # of the condition number; the best rate is its inverse
    alpha = ((root - 1) / (root + 1)) ** 2
    roots = [np.roots([1, -(1 + alpha - (1 - alpha) * h / root), alpha]) for h in (1, 50)]
    insert(best_alpha=alpha, best_eta=50**-0.5, best_factor=alpha**0.5, plain_factor=49 / 51)
    return alpha, np.abs(roots)
