"""Linear models, in which early stopping and penalties can be solved exactly.

The loss is half the mean squared error, of features ``x`` (n, d) against targets ``y`` (n,).
"""

import numpy as np
from numpy.typing import ArrayLike

from dlbook.data.dataset import Dataset
from dlbook.scratch.penalties import soft_threshold
from dlbook.scratch.rules import State, adam, adamw

NOISY_RUNS = 500


def wave(position: np.ndarray) -> np.ndarray:
    """The function behind :func:`noisy_wave`."""
    return np.sin(2 * np.pi * position)


def noisy_wave(count: int, rng: np.random.Generator, noise: float = 0.4) -> Dataset:
    """Noisy values of :func:`wave`, one from each of ``count`` equal parts of [0, 1]."""
    position = (np.arange(count) + rng.uniform(0.2, 0.8, count)) / count
    return Dataset(position, wave(position) + rng.normal(0, noise, count))


def cosines(position: np.ndarray, count: int = 16) -> np.ndarray:
    """Features (n, count): ever faster cosines, with ever smaller amplitudes."""
    k = np.arange(count)
    return np.cos(np.pi * k * position[:, None]) / (1 + (k / 3) ** 3)


def sparse_problem(rng: np.random.Generator, count: int = 60) -> tuple[Dataset, np.ndarray]:
    """A regression on eight features of which three matter, and its true weights."""
    weights = np.array([3, -2, 1, 0, 0, 0, 0, 0.0])
    x = rng.normal(size=(count, len(weights)))
    return Dataset(x, x @ weights + rng.normal(size=count)), weights


def descend(x: np.ndarray, y: np.ndarray, lr: float, steps: int) -> np.ndarray:
    """Run gradient descent from zero and return every iterate, (steps + 1, d)."""
    path = [np.zeros(x.shape[1])]
    for _ in range(steps):
        gradient = x.T @ (x @ path[-1] - y) / len(x)
        path.append(path[-1] - lr * gradient)
    return np.array(path)


def ridge(x: np.ndarray, y: np.ndarray, strength: float) -> np.ndarray:
    """Minimize the loss plus the L2 penalty (:eq:`ridge-solution`)."""
    n, d = x.shape
    return np.linalg.solve(x.T @ x + n * strength * np.eye(d), x.T @ y)


def lasso(
    x: np.ndarray,
    y: np.ndarray,
    strength: float,
    steps: int = 400,
) -> np.ndarray:
    """Minimize the loss plus the L1 penalty: a gradient step, then a threshold."""
    lr = len(x) / np.linalg.norm(x, 2) ** 2  # one over the largest curvature
    w = np.zeros(x.shape[1])
    for _ in range(steps):
        gradient = x.T @ (x @ w - y) / len(x)
        w = soft_threshold(w - lr * gradient, lr * strength)
    return w


def squared_error(x: np.ndarray, y: np.ndarray, weights: ArrayLike) -> np.ndarray:
    """The mean squared error of each row of ``weights`` (..., d)."""
    return np.mean((np.asarray(weights) @ x.mT - y) ** 2, axis=-1)


def noisy_decay(
    noise: np.ndarray, lr: float, strength: float, rng: np.random.Generator, steps: int = 300
) -> tuple[np.ndarray, np.ndarray]:
    """Mean weights (steps + 1, noise) under Adam with L2 and AdamW, if gradients are pure noise."""
    coupled = decoupled = np.ones((NOISY_RUNS, len(noise)))
    first: State = {}
    second: State = {}
    means = [(coupled.mean(0), decoupled.mean(0))]
    for t in range(1, steps + 1):
        g = rng.normal(0, noise, coupled.shape)
        coupled, first = adam(coupled, g + strength * coupled, first, t, lr)
        decoupled, second = adamw(decoupled, g, second, t, lr, strength)
        means.append((coupled.mean(0), decoupled.mean(0)))
    with_l2, with_decay = np.swapaxes(np.array(means), 0, 1)
    return with_l2, with_decay
