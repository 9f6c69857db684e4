"""Three ways to average a stream of values, and the streams that tell them apart."""

import numpy as np

from dlbook.scratch.rules import Array, ema


def moving_average(values: np.ndarray, decay: Array, start: float = 0.0) -> np.ndarray:
    """Return the exponential moving average after each of ``values`` (steps, ...).

    >>> moving_average(np.array([4.0, 8.0]), decay=0.5).tolist()
    [2.0, 5.0]
    """
    average, averages = start, []
    for value in values:
        average = ema(average, value, decay)
        averages.append(average)
    return np.array(averages)


def window_mean(values: np.ndarray, length: int) -> np.ndarray:
    """Return the mean of the last ``length`` values, or of all while there are fewer.

    >>> window_mean(np.array([4.0, 8.0, 2.0]), length=2).tolist()
    [4.0, 6.0, 5.0]
    """
    return np.array([values[max(t - length, 0) : t].mean() for t in range(1, len(values) + 1)])


def changing_signal(steps: int) -> np.ndarray:
    """Return a level that holds for the first third, drops, and then climbs steadily."""
    progress = np.arange(steps) / steps
    return np.where(progress < 1 / 3, 2.0, -1 + 7.5 * np.maximum(progress - 0.6, 0))


def squared_errors(
    signal: np.ndarray, decays: Array, runs: int, rng: np.random.Generator, noise: float = 1.0
) -> np.ndarray:
    """Return the mean squared error (steps, decays) of averages of a signal under noise."""
    truth = signal[:, None, None]
    values = rng.normal(truth, noise, size=(len(signal), runs, 1))
    return np.mean((moving_average(values, decays) - truth) ** 2, axis=1)


def tracking_error(
    decays: Array, slope: float, noise: float, runs: int, rng: np.random.Generator
) -> np.ndarray:
    """Return the squared errors (runs, decays) of averages that follow a noisy ramp.

    The ramp lasts twelve of the longest horizons, so that the start is forgotten.
    """
    ramp = slope * np.arange(round(12 / (1 - decays.max())))
    average = np.zeros((runs, len(decays)))
    for level in ramp:
        average = ema(average, rng.normal(level, noise, size=(runs, 1)), decays)
    return (average - ramp[-1]) ** 2
