"""SGD on noisy quadratics under fixed and scheduled rates, and PyTorch's own schedules."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from numpy.typing import ArrayLike

from dlbook.experiments.descent import NARROW, START, descend, noisy
from dlbook.scratch.rules import sgd
from dlbook.scratch.scores import comparable


def noisy_parabola(
    lr: ArrayLike, h: float, sigma: float, start: np.ndarray, steps: int, rng: np.random.Generator
) -> np.ndarray:
    """The weights (steps + 1, ...) of SGD on ``h * w**2 / 2``, one run per entry of ``start``."""
    return descend(sgd, noisy(lambda w: h * w, sigma, rng), start, steps, lr=lr).weights


def tuned_in_ravine(
    factor: Callable[[int], float], steps: int, rng: np.random.Generator, runs: int = 200
) -> tuple[float, np.ndarray]:
    """The best initial rate for a schedule in the ravine with unit noise, and its mean losses.

    The losses (steps + 1,) come from fresh runs, so that no luck of the search remains in them.
    """

    def mean_loss(rates: np.ndarray, count: int) -> np.ndarray:
        start = np.broadcast_to(START, (len(rates), count, 2))
        gradient = noisy(NARROW.gradient, 1.0, rng)
        run = descend(sgd, gradient, start, steps, lambda t: rates[:, None, None] * factor(t))
        return NARROW(run.weights).mean(axis=-1)

    rates = np.geomspace(0.004, 0.128, 16)
    with np.errstate(all="ignore"):  # the largest rates diverge unless they decay at once
        best = rates[comparable(mean_loss(rates, runs // 4)[-1]).argmin()]
    return best, mean_loss(np.array([best]), runs)[:, 0]


def torch_rates(
    scheduler: Callable[..., Any], lr: float, steps: int, **settings: Any
) -> np.ndarray:
    """The rates (steps,) that an optimizer holds at each update under a PyTorch scheduler.

    >>> torch_rates(torch.optim.lr_scheduler.StepLR, 1.0, 3, step_size=2, gamma=0.5).tolist()
    [1.0, 1.0, 0.5]
    """
    optimizer = torch.optim.SGD([torch.zeros(1)], lr=lr)
    schedule, rates = scheduler(optimizer, **settings), []
    for _ in range(steps):
        rates.append(optimizer.param_groups[0]["lr"])
        optimizer.step()
        schedule.step()
    return np.array(rates)
