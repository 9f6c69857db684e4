"""Gradient clipping: a limit on the step when gradients explode."""

import math
from collections.abc import Iterable

import numpy as np

from dlbook.scratch.arguments import require_range
from dlbook.scratch.optim import distinct
from dlbook.scratch.rules import Array
from dlbook.scratch.tensor import Tensor


def total_norm(gradients: Iterable[Array]) -> float:
    """Return the length of all gradients, arrays or PyTorch tensors, taken as one vector.

    >>> total_norm([np.array([3.0]), np.array([4.0])])
    5.0
    """
    lengths = []
    for g in gradients:
        unit = float(abs(g).max()) or 1.0  # squaring an exploded float32 gradient would overflow
        lengths.append(unit * math.sqrt(((g / unit) ** 2).sum()) if unit < math.inf else unit)
    return math.hypot(*lengths)


def clip_by_norm(gradients: list[Array], max_norm: float) -> list[Array]:
    """Shorten the gradients to ``max_norm`` at most, and keep their direction.

    >>> clip_by_norm([np.array([3.0, 4.0])], max_norm=1.0)[0].round(4)
    array([0.6, 0.8])
    """
    require_range(0, math.inf, max_norm=max_norm)
    factor = min(float(max_norm) / (total_norm(gradients) + 1e-6), 1.0)  # 1e-6 as in PyTorch
    return [factor * g for g in gradients]


def clip_grad_norm_(parameters: Tensor | Iterable[Tensor], max_norm: float) -> float:
    """Apply :func:`clip_by_norm` to ``grad`` of the parameters, and return the former norm.

    >>> w = Tensor([3.0, 4.0], requires_grad=True)
    >>> (w * w / 2).sum().backward()
    >>> clip_grad_norm_([w], max_norm=1.0), w.grad.round(4)
    (5.0, array([0.6, 0.8]))
    """
    gradients = _gradients(parameters)
    before = total_norm(gradients)
    for g, clipped in zip(gradients, clip_by_norm(gradients, max_norm), strict=True):
        g[...] = clipped
    return before


def clip_grad_value_(parameters: Tensor | Iterable[Tensor], clip_value: float) -> None:
    """Limit each entry of ``grad`` by itself, which can turn the gradient.

    >>> w = Tensor([0.5, 4.0], requires_grad=True)
    >>> (w * w / 2).sum().backward()
    >>> clip_grad_value_([w], clip_value=1.0)
    >>> w.grad
    array([0.5, 1. ])
    """
    require_range(0, math.inf, clip_value=clip_value)
    for g in _gradients(parameters):
        g[...] = g.clip(-clip_value, clip_value)


def _gradients(parameters: Tensor | Iterable[Tensor]) -> list[np.ndarray]:
    listed = [parameters] if isinstance(parameters, Tensor) else distinct(parameters)
    return [w.grad for w in listed if w.grad is not None]
