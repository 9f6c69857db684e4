"""Small problems in one and two dimensions, and small networks that solve them."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from math import comb

import numpy as np

from dlbook.scratch import nn


def noisy_wave(n: int, noise: float, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Draw inputs (n, 1) between -2 and 2, and their targets sin(2x) plus noise."""
    x = rng.uniform(-2, 2, size=(n, 1))
    return x, np.sin(2 * x) + noise * rng.normal(size=x.shape)


def spirals(
    n: int, classes: int, turns: float, noise: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Draw points (n, 2) on one spiral arm per class, and their labels (n,)."""
    labels = np.arange(n) % classes
    radius = rng.uniform(0.3, 2, size=n)
    angle = np.pi * turns * radius + 2 * np.pi * labels / classes + noise * rng.normal(size=n)
    return radius[:, None] * np.column_stack([np.cos(angle), np.sin(angle)]), labels


def plane(reach: float, points: int) -> np.ndarray:
    """Return a square grid around the origin, of shape (points, points, 2)."""
    ticks = np.linspace(-reach, reach, points)
    return np.stack(np.meshgrid(ticks, ticks), axis=-1)


def dense_network(
    widths: Sequence[int], activation: Callable[[], nn.Module], rng: np.random.Generator
) -> nn.Sequential:
    """Stack float64 layers of these widths, with the activation after all but the last."""
    layers: list[nn.Module] = []
    for n_in, n_out in pairwise(widths):
        layers += [nn.Linear(n_in, n_out, dtype=float, rng=rng), activation()]
    return nn.Sequential(*layers[:-1])


def best_guessers(
    candidates: Sequence[int], examples: int, repeats: int, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """Pick the best of several coin-tossing classifiers on validation data.

    Returns the winner's validation and test error, each of shape (repeats, len(candidates)).
    """
    validation, test = rng.binomial(examples, 0.5, (2, repeats, max(candidates))) / examples
    winners = np.column_stack([validation[:, :count].argmin(axis=1) for count in candidates])
    return np.take_along_axis(validation, winners, 1), np.take_along_axis(test, winners, 1)


def expected_best_error(candidates: Sequence[int], examples: int) -> np.ndarray:
    """Return the expected validation error of that winner, from the binomial distribution.

    >>> expected_best_error([1, 2], examples=2)
    array([0.5   , 0.3125])
    """
    exactly = [comb(examples, k) / 2**examples for k in range(examples)]
    above = 1 - np.cumsum(exactly)  # P(more than k mistakes)
    return np.array([np.sum(above**count) / examples for count in candidates])
