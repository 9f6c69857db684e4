"""Follow a signal forward and its error backward through dense layers without biases."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from dlbook.scratch.tensor import Tensor

Activation: TypeAlias = Callable[[Tensor], Tensor]
Layers: TypeAlias = Sequence[np.ndarray]


def identity(z: Tensor) -> Tensor:
    """The activation function of a linear network."""
    return z * 1


def slope(phi: Activation, z: ArrayLike) -> np.ndarray:
    """Return the derivative of ``phi`` at each entry of ``z``.

    >>> slope(Tensor.tanh, [0.0])
    array([1.])
    """
    points = Tensor(np.asarray(z), requires_grad=True)
    phi(points).sum().backward()
    return np.asarray(points.grad)


def forward(weights: Layers, x: np.ndarray, phi: Activation) -> Layers:
    """Return each layer's pre-activations z, one row per example."""
    zs, a = [], x
    for W in weights:
        zs.append(a @ W.mT)
        a = phi(Tensor(zs[-1])).data
    return zs


def backward(
    weights: Layers,
    zs: Layers,
    delta: np.ndarray,
    phi: Activation,
) -> Layers:
    """Return all error signals, given the last (:eq:`backprop-delta`)."""
    deltas = [delta]
    for W, z in zip(weights[:0:-1], zs[-2::-1], strict=True):
        deltas.append(slope(phi, z) * (deltas[-1] @ W))
    return deltas[::-1]


def normal_weights(widths: Sequence[int], rng: np.random.Generator) -> Layers:
    """Draw a standard normal matrix (n_out, n_in) between each two widths."""
    return [rng.normal(size=(n_out, n_in)) for n_in, n_out in pairwise(widths)]


def second_moments(
    phi: Activation,
    variances: Sequence[float],
    *,
    depth: int,
    width: int,
    seeds: Sequence[int],
    batch_size: int = 16,
) -> np.ndarray:
    """Measure the mean squares of z and of δ in random networks with these weight variances.

    The input and the last error signal are standard normal. The result has the shape
    (2, variances, seeds, layers), with z first.
    """
    moments = np.empty((2, len(variances), len(seeds), depth))
    for run, seed in enumerate(seeds):
        rng = np.random.default_rng(seed)
        standard = normal_weights([width] * (depth + 1), rng)
        x, delta = rng.normal(size=(2, batch_size, width))
        for row, variance in enumerate(variances):
            weights = [np.sqrt(variance) * W for W in standard]
            zs = forward(weights, x, phi)
            signals = [zs, backward(weights, zs, delta, phi)]
            moments[:, row, run] = np.square(signals).mean(axis=(2, 3))
    return moments


def wide_limit(phi: Activation, gain: float, depth: int) -> np.ndarray:
    """Predict Var z by layer for n Var w = ``gain``, taking every z to be normally distributed.

    >>> wide_limit(identity, gain=2, depth=3).round(6)
    array([2., 4., 8.])
    """
    points = np.linspace(-8, 8, 801)
    density = np.exp(-(points**2) / 2)
    variances = [gain]
    for _ in range(depth - 1):
        a = phi(Tensor(np.sqrt(variances[-1]) * points)).data
        variances.append(gain * np.average(a**2, weights=density))
    return np.array(variances)
