"""The regression on 16 noisy points of a wave, in which stopping can be solved exactly."""

from typing import NamedTuple

import numpy as np

from dlbook.data.dataset import Dataset
from dlbook.experiments.shrinkage import cosines, noisy_wave
from dlbook.notebook import generator

RATE = 0.8


class Regression(NamedTuple):
    """Features and targets, the Hessian's eigenvalues and axes, and the best fit along those."""

    x: np.ndarray
    y: np.ndarray
    curvatures: np.ndarray
    axes: np.ndarray
    w_star: np.ndarray


def wave_data(noise: float = 0.4) -> tuple[Dataset, Dataset, list[Dataset]]:
    """The training points, fresh points for validation, and 200 other training sets."""
    rng = generator(2)
    points, fresh = noisy_wave(16, rng, noise), noisy_wave(1000, rng, noise)
    return points, fresh, [noisy_wave(16, rng, noise) for _ in range(200)]


def wave_regression() -> Regression:
    """Fit as many cosines as there are training points."""
    points, _, _ = wave_data()
    x, y = cosines(points.x), points.y
    curvatures, axes = np.linalg.eigh(x.T @ x / len(x))
    return Regression(x, y, curvatures, axes, np.linalg.solve(x, y) @ axes)
