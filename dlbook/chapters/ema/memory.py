"""Measure how much an average remembers of each age, without the formulas that predict it."""

from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.optimize import brentq

from dlbook.experiments.ema import moving_average


class Memory(NamedTuple):
    """The ``weights`` (decays, ages) of some averages, and numbers (decays,) that describe them."""

    decays: np.ndarray
    horizons: np.ndarray  # the length of a window that reacts as strongly to a new value
    weights: np.ndarray
    mass: np.ndarray  # the weight within one horizon
    half_life: np.ndarray
    mean_age: np.ndarray
    equal_window: np.ndarray  # the length of a window that leaves as much noise


def impulse(steps: int) -> np.ndarray:
    """A single 1, followed by zeros. Averaging it reveals the weight of each age."""
    return 1.0 * (np.arange(steps) == 0)


@cache
def measured_memory(rates: tuple[float, ...] = (0.8, 0.9, 0.99, 0.999)) -> Memory:
    """The memory of some decay rates, by default of four common ones."""
    decays, ages = np.array(rates), np.arange(30_000)
    weights = moving_average(impulse(len(ages)), decays).T
    windows = {length: impulse(length).mean() for length in range(1, 1500)}
    horizons = np.array([min(windows, key=lambda n: abs(windows[n] - w[0])) for w in weights])
    return Memory(
        decays,
        horizons,
        weights,
        mass=weights.cumsum(axis=1)[range(len(decays)), horizons - 1],
        half_life=np.array([brentq(lambda k, a=decay: a**k - 0.5, 0, 1000) for decay in decays]),
        mean_age=weights @ ages,
        equal_window=1 / (weights**2).sum(axis=1),
    )


@cache
def lags_and_variances() -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The horizons 1.5, 1.6, ..., 60, with the lag of each and its variance under unit noise."""
    horizons, ages = np.arange(15, 601) / 10, np.arange(2000)
    weights = moving_average(impulse(len(ages)), 1 - 1 / horizons)
    return horizons, ages @ weights, (weights**2).sum(axis=0)


def ramp_errors(slope: float, noise: float) -> tuple[np.ndarray, np.ndarray]:
    """Many horizons, and the mean squared error with which each follows a noisy ramp."""
    horizons, lags, variances = lags_and_variances()
    return horizons, (slope * lags) ** 2 + noise**2 * variances
