"""Initial weights, with the names of ``torch.nn.init``.

A function whose name ends in ``_`` fills a tensor or an array in place and returns it. Weights are
shaped (n_out, n_in) or (filters, channels, height, width). Pass an ``rng`` for repeatable draws.
"""

import math
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from dlbook.scratch.arguments import require_choice, require_non_negative
from dlbook.scratch.tensor import Tensor, as_tensor

Weights = TypeVar("Weights", Tensor, np.ndarray)
Rng: TypeAlias = np.random.Generator | None


def fans(shape: tuple[int, ...]) -> tuple[int, int]:
    """Count the inputs that one output sums (fan-in) and the outputs one input feeds (fan-out).

    >>> fans((100, 400)), fans((16, 6, 5, 5))
    ((400, 100), (150, 400))
    """
    if len(shape) < 2 or min(shape) < 1:
        raise ValueError(f"shape must have two or more axes, none of them empty, got {shape}")
    kernel = math.prod(shape[2:])
    return shape[1] * kernel, shape[0] * kernel


def lecun_variance(shape: tuple[int, ...]) -> float:
    """Keep the variance of the forward pass through linear units (:eq:`init-lecun`).

    >>> lecun_variance((100, 400))
    0.0025
    """
    n_in, _ = fans(shape)
    return 1 / n_in


def glorot_variance(shape: tuple[int, ...]) -> float:
    """Compromise between the forward and the backward pass (:eq:`init-glorot`).

    >>> glorot_variance((100, 400))
    0.004
    """
    n_in, n_out = fans(shape)
    return 2 / (n_in + n_out)


def he_variance(shape: tuple[int, ...], mode: str = "fan_in") -> float:
    """Make up for the half of the second moment that ReLU removes (:eq:`init-he`).

    >>> he_variance((100, 400))
    0.005
    """
    require_choice(("fan_in", "fan_out"), mode=mode)
    n_in, n_out = fans(shape)
    return 2 / (n_in if mode == "fan_in" else n_out)


def calculate_gain(nonlinearity: str, param: float | None = None) -> float:
    """Return PyTorch's factor on the standard deviation; ``param`` is leaky ReLU's slope.

    >>> calculate_gain("tanh") == 5 / 3
    True
    """
    slope = 0.01 if param is None else param
    gains = {"linear": 1.0, "conv2d": 1.0, "sigmoid": 1.0, "tanh": 5 / 3, "relu": math.sqrt(2)}
    gains["leaky_relu"] = math.sqrt(2 / (1 + slope**2))
    require_choice(gains, nonlinearity=nonlinearity)
    return gains[nonlinearity]


def constant_(tensor: Weights, val: ArrayLike) -> Weights:
    """Fill with ``val``.

    >>> constant_(np.empty(2), 0.5)
    array([0.5, 0.5])
    """
    if not isinstance(tensor, Tensor | np.ndarray):
        raise TypeError(f"tensor must be a tensor, such as layer.weight, got {tensor!r}")
    as_tensor(tensor).overwrite(val)
    return tensor


def zeros_(tensor: Weights) -> Weights:
    """Fill with zeros.

    >>> zeros_(np.empty(2))
    array([0., 0.])
    """
    return constant_(tensor, 0)


def ones_(tensor: Weights) -> Weights:
    """Fill with ones.

    >>> ones_(np.empty(2))
    array([1., 1.])
    """
    return constant_(tensor, 1)


def normal_(tensor: Weights, mean: float = 0.0, std: float = 1.0, *, rng: Rng = None) -> Weights:
    """Draw from a normal distribution.

    >>> print(normal_(np.empty(10_000), std=3, rng=np.random.default_rng(0)).std().round())
    3.0
    """
    require_non_negative(std=std)
    return constant_(tensor, np.random.default_rng(rng).normal(mean, std, tensor.shape))


def uniform_(tensor: Weights, a: float = 0.0, b: float = 1.0, *, rng: Rng = None) -> Weights:
    """Draw uniformly from ``a`` to ``b``.

    >>> print(uniform_(np.empty(10_000), 2, 4, rng=np.random.default_rng(0)).mean().round())
    3.0
    """
    if not a <= b:
        raise ValueError(f"a must not exceed b, got a={a} and b={b}")
    return constant_(tensor, np.random.default_rng(rng).uniform(a, b, tensor.shape))


def lecun_normal_(tensor: Weights, *, rng: Rng = None) -> Weights:
    """Draw normal weights with :func:`lecun_variance`.

    >>> print(lecun_normal_(np.empty((100, 400)), rng=np.random.default_rng(0)).var().round(4))
    0.0025
    """
    return normal_(tensor, std=math.sqrt(lecun_variance(tensor.shape)), rng=rng)


def xavier_normal_(tensor: Weights, gain: float = 1.0, *, rng: Rng = None) -> Weights:
    """Draw normal weights with :func:`glorot_variance`, named after Xavier Glorot.

    >>> print(xavier_normal_(np.empty((100, 400)), rng=np.random.default_rng(0)).var().round(4))
    0.004
    """
    return normal_(tensor, std=math.sqrt(gain**2 * glorot_variance(tensor.shape)), rng=rng)


def kaiming_normal_(
    tensor: Weights,
    a: float = 0.0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    *,
    rng: Rng = None,
) -> Weights:
    """Draw normal weights with :func:`he_variance`, named after Kaiming He; ``a`` is the leak.

    >>> print(kaiming_normal_(np.empty((100, 400)), rng=np.random.default_rng(0)).var().round(4))
    0.005
    """
    variance = he_variance(tensor.shape, mode) * calculate_gain(nonlinearity, a) ** 2 / 2
    return normal_(tensor, std=math.sqrt(variance), rng=rng)


def lecun_uniform_(tensor: Weights, *, rng: Rng = None) -> Weights:
    """Draw uniform weights with :func:`lecun_variance`.

    >>> print(lecun_uniform_(np.empty((100, 400)), rng=np.random.default_rng(0)).var().round(4))
    0.0025
    """
    return _uniform_with(lecun_variance(tensor.shape), tensor, rng)


def xavier_uniform_(tensor: Weights, gain: float = 1.0, *, rng: Rng = None) -> Weights:
    """Draw uniform weights with :func:`glorot_variance`, named after Xavier Glorot.

    >>> print(xavier_uniform_(np.empty((100, 400)), rng=np.random.default_rng(0)).var().round(4))
    0.004
    """
    return _uniform_with(gain**2 * glorot_variance(tensor.shape), tensor, rng)


def kaiming_uniform_(
    tensor: Weights,
    a: float = 0.0,
    mode: str = "fan_in",
    nonlinearity: str = "leaky_relu",
    *,
    rng: Rng = None,
) -> Weights:
    """Draw uniform weights with :func:`he_variance`, named after Kaiming He; ``a`` is the leak.

    >>> print(kaiming_uniform_(np.empty((100, 400)), rng=np.random.default_rng(0)).var().round(4))
    0.005
    """
    variance = he_variance(tensor.shape, mode) * calculate_gain(nonlinearity, a) ** 2 / 2
    return _uniform_with(variance, tensor, rng)


def _uniform_with(variance: float, tensor: Weights, rng: Rng) -> Weights:
    bound = math.sqrt(3 * variance)  # the variance on (-b, b) is b**2 / 3
    return uniform_(tensor, -bound, bound, rng=rng)
