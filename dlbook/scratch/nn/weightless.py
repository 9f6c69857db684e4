"""Layers without weights: each remembers the settings of one function."""

import numpy as np
from numpy.typing import ArrayLike

from dlbook.scratch import functional as F
from dlbook.scratch.arguments import Size, require_range
from dlbook.scratch.nn.module import Module
from dlbook.scratch.tensor import Tensor, TensorLike, as_tensor


class Dropout(Module):
    """Dropout with a new mask in each training call, unless one is given (:eq:`dropout`).

    >>> Dropout(0.5, rng=np.random.default_rng(0)).eval()([1.0, 2.0])
    Tensor([1., 2.])
    """

    def __init__(self, p: float = 0.5, *, rng: np.random.Generator | None = None) -> None:
        require_range(0, 1, p=p)
        self.p, self.rng = p, np.random.default_rng(rng)

    def forward(self, input: TensorLike, mask: ArrayLike | None = None) -> Tensor:
        return F.dropout(input, self.p, self.training, rng=self.rng, mask=mask)


class Identity(Module):
    """A layer that changes nothing.

    >>> Identity()([1.0])
    Tensor([1.])
    """

    def forward(self, input: TensorLike) -> Tensor:
        return as_tensor(input)


class Flatten(Module):
    """One vector for each example.

    >>> Flatten()(np.ones((2, 3, 4))).shape
    (2, 12)
    """

    def __init__(self, start_dim: int = 1) -> None:
        self.start_dim = start_dim

    def forward(self, input: TensorLike) -> Tensor:
        return as_tensor(input).flatten(self.start_dim)


class Sigmoid(Module):
    """:func:`~dlbook.scratch.functional.sigmoid` as a layer.

    >>> Sigmoid()(0.0)
    Tensor(0.5)
    """

    def forward(self, input: TensorLike) -> Tensor:
        return F.sigmoid(input)


class Tanh(Module):
    """:func:`~dlbook.scratch.functional.tanh` as a layer.

    >>> Tanh()(0.0)
    Tensor(0.)
    """

    def forward(self, input: TensorLike) -> Tensor:
        return F.tanh(input)


class ReLU(Module):
    """:func:`~dlbook.scratch.functional.relu` as a layer.

    >>> ReLU()([-1.0, 2.0])
    Tensor([0., 2.])
    """

    def forward(self, input: TensorLike) -> Tensor:
        return F.relu(input)


class LeakyReLU(Module):
    """:func:`~dlbook.scratch.functional.leaky_relu` as a layer.

    >>> LeakyReLU(0.5)(-1.0)
    Tensor(-0.5)
    """

    def __init__(self, negative_slope: float = 0.01) -> None:
        self.negative_slope = negative_slope

    def forward(self, input: TensorLike) -> Tensor:
        return F.leaky_relu(input, self.negative_slope)


class GELU(Module):
    """:func:`~dlbook.scratch.functional.gelu` as a layer.

    >>> GELU()(10.0)
    Tensor(10.)
    """

    def __init__(self, approximate: str = "none") -> None:
        self.approximate = approximate

    def forward(self, input: TensorLike) -> Tensor:
        return F.gelu(input, self.approximate)


class Softmax(Module):
    """:func:`~dlbook.scratch.functional.softmax` as a layer.

    >>> Softmax()([3.0, 3.0])
    Tensor([0.5, 0.5])
    """

    def __init__(self, dim: int | None = None) -> None:
        self.dim = dim

    def forward(self, input: TensorLike) -> Tensor:
        return F.softmax(input, self.dim)


class LogSoftmax(Module):
    """:func:`~dlbook.scratch.functional.log_softmax` as a layer.

    >>> LogSoftmax()([3.0])
    Tensor([0.])
    """

    def __init__(self, dim: int | None = None) -> None:
        self.dim = dim

    def forward(self, input: TensorLike) -> Tensor:
        return F.log_softmax(input, self.dim)


class MaxPool2d(Module):
    """:func:`~dlbook.scratch.functional.max_pool2d` as a layer.

    >>> MaxPool2d(2)(np.ones((1, 3, 8, 8))).shape
    (1, 3, 4, 4)
    """

    def __init__(
        self, kernel_size: Size, stride: Size | None = None, padding: Size = 0, dilation: Size = 1
    ) -> None:
        self.kernel_size, self.stride = kernel_size, stride
        self.padding, self.dilation = padding, dilation

    def forward(self, input: TensorLike) -> Tensor:
        return F.max_pool2d(input, self.kernel_size, self.stride, self.padding, self.dilation)


class AvgPool2d(Module):
    """:func:`~dlbook.scratch.functional.avg_pool2d` as a layer.

    >>> AvgPool2d(2)(np.ones((1, 3, 8, 8))).shape
    (1, 3, 4, 4)
    """

    def __init__(self, kernel_size: Size, stride: Size | None = None, padding: Size = 0) -> None:
        self.kernel_size, self.stride = kernel_size, stride
        self.padding = padding

    def forward(self, input: TensorLike) -> Tensor:
        return F.avg_pool2d(input, self.kernel_size, self.stride, self.padding)


class GlobalAvgPool2d(Module):
    """The mean of each feature map: PyTorch's ``AdaptiveAvgPool2d(1)`` and ``Flatten`` in one.

    >>> GlobalAvgPool2d()(np.ones((2, 3, 8, 8))).shape
    (2, 3)
    """

    def forward(self, input: TensorLike) -> Tensor:
        return as_tensor(input).mean((2, 3))


class MSELoss(Module):
    """:func:`~dlbook.scratch.functional.mse_loss` as a layer.

    >>> MSELoss()([1.0], [3.0])
    Tensor(4.)
    """

    def __init__(self, *, reduction: str = "mean") -> None:
        self.reduction = reduction

    def forward(self, input: TensorLike, target: TensorLike) -> Tensor:
        return F.mse_loss(input, target, reduction=self.reduction)


class BCEWithLogitsLoss(Module):
    """:func:`~dlbook.scratch.functional.binary_cross_entropy_with_logits` as a layer.

    >>> BCEWithLogitsLoss()([-1000.0], [1.0])
    Tensor(1000.)
    """

    def __init__(self, *, reduction: str = "mean") -> None:
        self.reduction = reduction

    def forward(self, input: TensorLike, target: TensorLike) -> Tensor:
        return F.binary_cross_entropy_with_logits(input, target, reduction=self.reduction)


class CrossEntropyLoss(Module):
    """:func:`~dlbook.scratch.functional.cross_entropy` as a layer.

    >>> CrossEntropyLoss()([[0.0, -1000.0]], [1])
    Tensor(1000.)
    """

    def __init__(self, *, reduction: str = "mean", label_smoothing: float = 0.0) -> None:
        self.reduction, self.label_smoothing = reduction, label_smoothing

    def forward(self, input: TensorLike, target: TensorLike) -> Tensor:
        return F.cross_entropy(
            input, target, reduction=self.reduction, label_smoothing=self.label_smoothing
        )
