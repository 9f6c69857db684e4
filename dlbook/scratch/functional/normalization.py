"""Batch and layer normalization: one operation, applied over different axes."""

from collections.abc import Sequence

import numpy as np

from dlbook.scratch.arguments import require_non_negative, require_range, require_shape
from dlbook.scratch.backprop import unbroadcast
from dlbook.scratch.rules import ema
from dlbook.scratch.speed.layout import average
from dlbook.scratch.tensor import Tensor, TensorLike, as_real, as_tensor, record


def normalize_over(
    x: Tensor, axes: tuple[int, ...], eps: float = 1e-5
) -> tuple[Tensor, np.ndarray, np.ndarray]:
    """Return ``x`` with mean 0 and variance 1 over ``axes``, its mean and its biased variance.

    This is :eq:`batchnorm-normalize`, with :eq:`batchnorm-backward` as its derivative.

    >>> normalize_over(Tensor([1.0, 3.0]), axes=(0,), eps=0.0)
    (Tensor([-1.,  1.]), array([2.]), array([1.]))
    """
    require_non_negative(eps=eps)
    mean = average(x.data, axes)
    x_hat = x.data - mean
    variance = average(x_hat * x_hat, axes)
    scale = 1 / np.sqrt(variance + float(eps))
    x_hat *= scale

    def derivative(g: np.ndarray) -> np.ndarray:
        gradient = x_hat * -average(g * x_hat, axes)  # through the variance
        gradient -= average(g, axes)  # through the mean
        gradient += g  # directly
        gradient *= scale
        return gradient

    return record("normalize", x_hat, (x, derivative)), mean, variance


def batch_norm(
    input: TensorLike,
    running_mean: "Tensor | np.ndarray | None",
    running_var: "Tensor | np.ndarray | None",
    weight: "TensorLike | None" = None,
    bias: "TensorLike | None" = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    """Normalize each channel of (batch, channels, ...), then scale and shift it.

    Training uses the statistics of the batch and updates the running ones in place
    (:eq:`batchnorm-running`). Evaluation uses the running ones.

    >>> batch_norm([[1.0], [2.0], [3.0], [4.0]], None, None, training=True).data.ravel().round(4)
    array([-1.3416, -0.4472,  0.4472,  1.3416])
    """
    x = as_real(input)
    require_range(0, 1, momentum=momentum)
    require_non_negative(eps=eps)
    if x.ndim < 2:
        raise ValueError(f"input must be (batch, channels, ...), got {x.shape}")
    channels = x.shape[1:2]
    require_shape(channels, running_mean=running_mean, running_var=running_var)
    gamma, beta = _checked_weights(x, channels, weight, bias)
    per_channel = channels + (1,) * (x.ndim - 2)
    if training:
        x_hat = _normalize_batch(x, running_mean, running_var, momentum, eps)
    elif running_mean is None or running_var is None:
        raise ValueError("running_mean and running_var are needed unless training=True")
    else:
        mean, variance = np.asarray(running_mean), np.asarray(running_var)
        x_hat = (x - mean.reshape(per_channel)) / np.sqrt(variance + float(eps)).reshape(
            per_channel
        )
    return _scale_and_shift(x_hat, gamma, beta, channels, per_channel)


def layer_norm(
    input: TensorLike,
    normalized_shape: int | Sequence[int],
    weight: "TensorLike | None" = None,
    bias: "TensorLike | None" = None,
    eps: float = 1e-5,
) -> Tensor:
    """Normalize each example over its last axes, then scale and shift it.

    >>> layer_norm([[1.0, 3.0], [0.0, 10.0]], (2,), eps=0.0).data.tolist()
    [[-1.0, 1.0], [-1.0, 1.0]]
    """
    x = as_real(input)
    shape = tuple(np.atleast_1d(normalized_shape).tolist())
    if x.shape[-len(shape) :] != shape:
        raise ValueError(f"input {x.shape} must end in normalized_shape {shape}")
    gamma, beta = _checked_weights(x, shape, weight, bias)
    x_hat, _, _ = normalize_over(x, tuple(range(-len(shape), 0)), eps)
    return _scale_and_shift(x_hat, gamma, beta, shape, shape)


def _normalize_batch(
    x: Tensor,
    running_mean: "Tensor | np.ndarray | None",
    running_var: "Tensor | np.ndarray | None",
    momentum: float,
    eps: float,
) -> Tensor:
    count = x.data.size // x.shape[1]
    if count < 2:
        raise ValueError(f"input needs more than one value per channel in training, got {x.shape}")
    x_hat, mean, variance = normalize_over(x, (0, *range(2, x.ndim)), eps)
    unbiased = variance * count / (count - 1)
    for running, batch in (running_mean, mean), (running_var, unbiased):
        if running is not None:
            as_tensor(running).overwrite(ema(np.asarray(running), batch.ravel(), 1 - momentum))
    return x_hat


def _scale_and_shift(
    x_hat: Tensor,
    gamma: Tensor | None,
    beta: Tensor | None,
    weight_shape: tuple[int, ...],
    shape: tuple[int, ...],
) -> Tensor:
    """Apply :eq:`batchnorm-affine`, with the weights broadcast from ``shape``."""
    factor = 1 if gamma is None else gamma.data.reshape(shape)
    y = x_hat.data * factor
    if beta is not None:
        y += beta.data.reshape(shape)

    def summed(g: np.ndarray) -> np.ndarray:
        return unbroadcast(g, shape).reshape(weight_shape)

    return record(
        "scale_and_shift",
        y,
        (x_hat, lambda g: g * factor),
        (gamma, lambda g: summed(g * x_hat.data)),
        (beta, summed),
    )


def _checked_weights(
    x: Tensor, shape: tuple[int, ...], weight: "TensorLike | None", bias: "TensorLike | None"
) -> tuple[Tensor | None, Tensor | None]:
    gamma, beta = (None if value is None else as_tensor(value, like=x) for value in (weight, bias))
    require_shape(shape, weight=gamma, bias=beta)
    return gamma, beta
