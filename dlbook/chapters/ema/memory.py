"""Measure how much an average remembers of each age, without the formulas that predict it."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

from dlbook.experiments.ema import moving_average


class Memory(NamedTuple):
    """The ``weights`` (decays, ages) of some averages, and numbers (decays,) that describe them."""

    decays: np.ndarray
    horizons: np.ndarray
    weights: np.ndarray
    mass: np.ndarray  # the weight within one horizon
    half_life: np.ndarray
    mean_age: np.ndarray
    equal_window: np.ndarray  # the length of a window that leaves as much noise


def impulse(steps: int) -> np.ndarray:
    """A single 1, followed by zeros. Averaging it reveals the weight of each age."""
    return 1.0 * (np.arange(steps) == 0)


@cache
def measured_memory() -> Memory:
    """The memory of four common decay rates."""
    decays, ages = np.array([0.8, 0.9, 0.99, 0.999]), np.arange(30_000)
    horizons = np.rint(1 / (1 - decays)).astype(int)
    weights = moving_average(impulse(len(ages)), decays).T
    return Memory(
        decays,
        horizons,
        weights,
        mass=weights.cumsum(axis=1)[range(len(decays)), horizons - 1],
        half_life=np.array([brentq(lambda k, a=decay: a**k - 0.5, 0, 1000) for decay in decays]),
        mean_age=weights @ ages,
        equal_window=1 / (weights**2).sum(axis=1),
    )
