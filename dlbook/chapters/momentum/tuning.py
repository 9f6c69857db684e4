"""Find the fastest settings on a quadratic by search, without the formulas that predict them."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.typing import ArrayLike
from scipy.optimize import minimize_scalar

from dlbook.scratch import rules


def slowest_factor(eta: float, alpha: float, curvatures: ArrayLike, summed: bool = False) -> float:
    """By how much a step shrinks the distance in the long run, in the slowest direction.

    A step is linear in weight and average, so this is the largest modulus of its eigenvalues.
    """
    w, mu = np.eye(2)
    gradient = np.reshape(curvatures, (-1, 1)) * w
    if summed:
        w, state = rules.sgd(w, gradient, {"buffer": mu}, 2, lr=eta, momentum=alpha)
    else:
        w, state = rules.momentum(w, gradient, {"mu": mu}, 2, lr=eta, alpha=alpha)
    return abs(np.linalg.eigvals(np.stack([w, *state.values()], axis=1))).max()


def lowest_point(function: Callable[[float], float]) -> float:
    """Where between 0 and 1 a function is smallest."""
    return minimize_scalar(function, bounds=(0, 1), options=dict(xatol=1e-8)).x


def tuned_rate(h_min: float, h_max: float, alpha: float) -> dict[str, float]:
    """The best rate ``eta`` for a decay rate, its factor ``r``, and the setting."""
    eta = lowest_point(lambda eta: slowest_factor(eta, alpha, [h_min, h_max]))
    setting = dict(h_min=h_min, h_max=h_max, c=h_max / h_min, alpha=alpha)
    return dict(setting, eta=eta, r=slowest_factor(eta, alpha, [h_min, h_max]))


@cache
def tuned_momentum(h_min: float, h_max: float) -> dict[str, float]:
    """The same as :func:`tuned_rate`, for the best decay rate."""
    alpha = lowest_point(lambda alpha: tuned_rate(h_min, h_max, alpha)["r"])
    return tuned_rate(h_min, h_max, alpha)
