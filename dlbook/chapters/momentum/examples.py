"""The numbers of the worked examples and of the exercises' solutions."""

import numpy as np
import torch

from dlbook.chapters.momentum.figures import PLAIN
from dlbook.chapters.momentum.tuning import tuned_momentum, tuned_rate
from dlbook.experiments.descent import (
    NARROW,
    Trajectory,
    descend,
    replay,
    torch_descend,
    torch_replay,
)
from dlbook.notebook import device, insert, precision, table
from dlbook.scratch import rules

HAND = dict(lr=0.5, alpha=0.9)


def parabola_runs(lr: float, alpha: float) -> tuple[Trajectory, Trajectory]:
    """Forty steps on ``w**2 / 2`` from ``w = 1``, without and with momentum."""
    return (
        descend(rules.sgd, lambda w: w, 1.0, 40, lr=lr),
        descend(rules.momentum, lambda w: w, 1.0, 40, lr=lr, alpha=alpha),
    )


def by_hand() -> tuple[np.ndarray, np.ndarray]:
    """Tabulate three steps on the parabola; return the whole paths without and with momentum."""
    plain, heavy = parabola_runs(**HAND)
    mu, w = heavy.states["mu"], heavy.weights
    table(
        "hand",
        ["$t$", "$g_t = w_{t-1}$", r"$\mu_t$", "$w_t$", f"$w_t$ {PLAIN}"],
        [[t, heavy.gradients[t - 1], mu[t - 1], w[t], plain.weights[t]] for t in (1, 2, 3)],
        ["", ".4f", ".4f", ".4f", ".4f"],
    )
    insert(hand=HAND, mu=mu, w=w, lowest=w.min(), turn=w.argmin())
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


def zigzag_and_coasting() -> None:
    """At α = 0.9, what is left of alternating gradients, and how far a last step of 1 carries."""
    alpha = 0.9
    average = replay(rules.momentum, (-1.0) ** np.arange(301), alpha=alpha).states["mu"][-1]
    w = replay(rules.momentum, np.r_[np.ones(300), np.zeros(300)], lr=1.0, alpha=alpha).weights
    insert(zigzag_alpha=alpha, alternating=average, coasted=w[300] - w[-1])


def best_settings() -> None:
    """The fastest settings in the ravine, without and with momentum."""
    floor, walls = NARROW.curvatures
    plain, heavy = tuned_rate(floor, walls, alpha=0), tuned_momentum(floor, walls)
    insert(plain_factor=plain["r"], best_factor=heavy["alpha"] ** 0.5)
    insert(best_alpha=heavy["alpha"], best_eta=heavy["eta"])


def torch_overshoots() -> list[float]:
    """The lowest weight of the example by hand under PyTorch's momentum, then under Nesterov's."""
    lr, alpha = HAND["lr"] * (1 - HAND["alpha"]), HAND["alpha"]
    runs = (
        torch_descend(torch.optim.SGD, lambda w: w, 1.0, 40, lr=lr, momentum=alpha, nesterov=ahead)
        for ahead in (False, True)
    )
    return [run.weights.min() for run in runs]
