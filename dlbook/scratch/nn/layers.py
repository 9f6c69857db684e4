"""Layers with weights. They start in float32, from the same distributions as PyTorch's."""

import math
from collections.abc import Sequence

import numpy as np
from numpy.typing import DTypeLike

from dlbook.scratch import functional as F
from dlbook.scratch import init
from dlbook.scratch.arguments import Size, pair, require_count, require_non_negative, require_range
from dlbook.scratch.nn.module import Module, Parameter
from dlbook.scratch.tensor import Tensor, TensorLike, as_tensor


class Linear(Module):
    """A dense layer from (..., in_features) to (..., out_features) (:eq:`dense-layer`).

    >>> Linear(3, 2, rng=np.random.default_rng(0))(np.ones((5, 3))).shape
    (5, 2)
    """

    def __init__(
        self,
        in_features: int,
        out_features: int,
        bias: bool = True,
        *,
        dtype: DTypeLike = np.float32,
        rng: init.Rng = None,
    ) -> None:
        require_count(in_features=in_features, out_features=out_features)
        self.in_features, self.out_features = in_features, out_features
        self.weight, self.bias = _default_weights((out_features, in_features), bias, dtype, rng)

    def forward(self, input: TensorLike) -> Tensor:
        return F.linear(input, self.weight, self.bias)


class Conv2d(Module):
    """A convolutional layer on (batch, channels, height, width) (:eq:`convolution-channels`).

    >>> Conv2d(1, 6, 5, rng=np.random.default_rng(0))(np.ones((2, 1, 32, 32))).shape
    (2, 6, 28, 28)
    """

    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Size,
        stride: Size = 1,
        padding: Size | str = 0,
        dilation: Size = 1,
        groups: int = 1,
        bias: bool = True,
        *,
        dtype: DTypeLike = np.float32,
        rng: init.Rng = None,
    ) -> None:
        require_count(in_channels=in_channels, out_channels=out_channels, groups=groups)
        if in_channels % groups or out_channels % groups:
            raise ValueError(f"groups={groups} must divide in_channels and out_channels")
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, groups
        self.kernel_size, self.stride = pair("kernel_size", kernel_size), pair("stride", stride)
        self.padding = padding if isinstance(padding, str) else pair("padding", padding, minimum=0)
        self.dilation = pair("dilation", dilation)
        shape = (out_channels, in_channels // groups, *self.kernel_size)
        self.weight, self.bias = _default_weights(shape, bias, dtype, rng)

    def forward(self, input: TensorLike) -> Tensor:
        settings = self.stride, self.padding, self.dilation, self.groups
        return F.conv2d(input, self.weight, self.bias, *settings)


class BatchNorm(Module):
    """What :class:`BatchNorm1d` and :class:`BatchNorm2d` share: all but the number of axes.

    ``momentum`` is the weight of the newest batch in the running statistics, 1 - α in the book.
    """

    ranks: tuple[int, ...]
    buffer_names = ("running_mean", "running_var", "num_batches_tracked")

    def __init__(
        self,
        num_features: int,
        eps: float = 1e-5,
        momentum: float = 0.1,
        affine: bool = True,
        *,
        dtype: DTypeLike = np.float32,
    ) -> None:
        require_count(num_features=num_features)
        require_non_negative(eps=eps)
        require_range(0, 1, momentum=momentum)
        self.num_features, self.eps, self.momentum = num_features, eps, momentum
        self.weight = Parameter(np.ones(num_features, dtype)) if affine else None
        self.bias = Parameter(np.zeros(num_features, dtype)) if affine else None
        self.running_mean = Tensor(np.zeros(num_features, dtype))
        self.running_var = Tensor(np.ones(num_features, dtype))
        self.num_batches_tracked = Tensor(np.zeros((), np.int64))

    def forward(self, input: TensorLike) -> Tensor:
        x = as_tensor(input)
        if x.ndim not in self.ranks or x.shape[1] != self.num_features:
            axes = " or ".join(map(str, self.ranks))
            raise ValueError(
                f"input must have {axes} axes, with num_features={self.num_features} along the "
                f"second, got {x.shape}"
            )
        state = self.running_mean, self.running_var, self.weight, self.bias
        output = F.batch_norm(x, *state, self.training, self.momentum, self.eps)
        self.num_batches_tracked.data += self.training
        return output


class BatchNorm1d(BatchNorm):
    """Batch normalization of (batch, features) or (batch, channels, length).

    >>> layer = BatchNorm1d(1, dtype=float)
    >>> _ = layer([[1.0], [2.0], [3.0], [4.0]])
    >>> layer.running_mean.data, layer.running_var.data.round(4)
    (array([0.25]), array([1.0667]))
    """

    ranks = (2, 3)


class BatchNorm2d(BatchNorm):
    """Batch normalization of (batch, channels, height, width), with statistics per channel.

    >>> BatchNorm2d(1, eps=0.0)([[[[1.0, 3.0]]]]).data
    array([[[[-1.,  1.]]]])
    """

    ranks = (4,)


class LayerNorm(Module):
    """Normalization of each example over its last axes, the same in training and evaluation.

    >>> LayerNorm(2, eps=0.0)([[1.0, 3.0]]).data
    array([[-1.,  1.]])
    """

    def __init__(
        self,
        normalized_shape: int | Sequence[int],
        eps: float = 1e-5,
        elementwise_affine: bool = True,
        bias: bool = True,
        *,
        dtype: DTypeLike = np.float32,
    ) -> None:
        require_non_negative(eps=eps)
        shape = tuple(np.atleast_1d(normalized_shape).tolist())
        self.normalized_shape, self.eps = shape, eps
        self.weight = Parameter(np.ones(shape, dtype)) if elementwise_affine else None
        self.bias = Parameter(np.zeros(shape, dtype)) if elementwise_affine and bias else None

    def forward(self, input: TensorLike) -> Tensor:
        return F.layer_norm(input, self.normalized_shape, self.weight, self.bias, self.eps)


def _default_weights(
    shape: tuple[int, ...], bias: bool, dtype: DTypeLike, rng: init.Rng
) -> tuple[Tensor, Tensor | None]:
    """Draw a weight and a bias as PyTorch does: uniformly, with variance 1 / (3 n_in)."""
    rng, bound = np.random.default_rng(rng), 1 / math.sqrt(init.fans(shape)[0])

    def draw(*shape: int) -> Tensor:
        return Parameter(init.uniform_(np.empty(shape, dtype), -bound, bound, rng=rng))

    return draw(*shape), draw(shape[0]) if bias else None
