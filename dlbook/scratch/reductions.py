"""Reductions that take more than a line. Each returns its value and its derivative."""

from typing import Any, NamedTuple, TypeAlias

import numpy as np

from dlbook.scratch.node import Derivative
from dlbook.scratch.values import Values

Axes: TypeAlias = int | tuple[int, ...] | None


class Winners(NamedTuple):
    """The ``values`` that ``max(dim)`` or ``min(dim)`` found, and their ``indices``."""

    values: Any
    indices: Any

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        raise TypeError("max(dim) and min(dim) give (values, indices); write x.max(dim).values")


def settings(
    dim: Any, keepdim: bool, axis: Any = None, keepdims: bool = False
) -> tuple[Axes, bool]:
    """Read PyTorch's ``dim`` and ``keepdim``, or NumPy's ``axis`` and ``keepdims``.

    >>> settings(None, False, axis=[0, 1], keepdims=True)
    ((0, 1), True)
    """
    if dim is not None and axis is not None:
        raise TypeError("give dim or axis, not both")
    dim = axis if dim is None else dim
    if isinstance(dim, Values):
        raise TypeError("dim must be an integer; for the larger of x and y write x + F.relu(y - x)")
    if isinstance(dim, list | tuple):
        dim = tuple(dim) or None  # to PyTorch, no axis means all of them
    return dim, keepdim or keepdims


def extreme(name: str, x: np.ndarray, dim: Axes, keepdim: bool) -> tuple[np.ndarray, Derivative]:
    """Take the ``"max"`` or ``"min"``. Ties share the gradient."""
    best = np.asarray(getattr(x, name)(dim, keepdims=True))

    def derivative(g: np.ndarray) -> np.ndarray:
        winners = (x == best).astype(g.dtype)
        return winners * (g.reshape(best.shape) / winners.sum(dim, keepdims=True))

    return best if keepdim else best.squeeze(dim), derivative


def first_extreme(
    name: str, x: np.ndarray, dim: Axes, keepdim: bool
) -> tuple[np.ndarray, np.ndarray, Derivative]:
    """Take the ``"max"`` or ``"min"`` and its position. In a tie, the first gets the gradient."""
    if dim is None or isinstance(dim, tuple):
        raise TypeError(f"dim must be one axis, got {dim}; for several, write x.amax(dim)")
    where = x.argmax(dim, keepdims=True) if name == "max" else x.argmin(dim, keepdims=True)
    best = np.take_along_axis(x, where, dim)

    def derivative(g: np.ndarray) -> np.ndarray:
        gradient = np.zeros_like(x)
        np.put_along_axis(gradient, where, g.reshape(where.shape), dim)
        return gradient

    dropped = () if keepdim else dim
    return best.squeeze(dropped), where.squeeze(dropped).copy(), derivative


def deviation(
    x: np.ndarray, dim: Axes, keepdim: bool, unbiased: bool
) -> tuple[np.ndarray, Derivative]:
    """Take the standard deviation. Where it is 0, its derivative is taken to be 0."""
    sigma = np.asarray(x.std(dim, ddof=int(unbiased), keepdims=True))

    def derivative(g: np.ndarray) -> np.ndarray:
        count = x.size // sigma.size - int(unbiased)
        centered = x - x.mean(dim, keepdims=True)
        return g.reshape(sigma.shape) * centered / (count * np.where(sigma == 0, np.inf, sigma))

    return sigma if keepdim else sigma.squeeze(dim), derivative
