"""Reverse-mode automatic differentiation: an array that remembers how it was computed.

Every operation hands :func:`record` its value and, for each input, a *derivative*: a function
from the gradient ``g`` of the result to the gradient of that input.

A :class:`Tensor` inherits what has no derivative of its own: reading its values (:mod:`.values`),
its place in the graph (:mod:`.node`) and operators such as ``-=`` (:mod:`.inplace`).
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, TypeAlias

import numpy as np
from numpy.lib.array_utils import normalize_axis_index
from numpy.typing import ArrayLike

from dlbook.scratch import advice, reductions
from dlbook.scratch.backprop import backpropagate
from dlbook.scratch.indexing import numpy_index, scattered
from dlbook.scratch.inplace import InPlace
from dlbook.scratch.node import Derivative, recording
from dlbook.scratch.reductions import Axes
from dlbook.scratch.speed.dtypes import gives_way
from dlbook.scratch.speed.layout import spread
from dlbook.scratch.values import real_numbers

TensorLike: TypeAlias = "Tensor | ArrayLike"


@contextmanager
def no_grad() -> Iterator[None]:
    """Compute without recording a graph, in this thread and for this block.

    >>> with no_grad():
    ...     (2 * Tensor(1.0, requires_grad=True)).requires_grad
    False
    """
    token = recording.set(False)
    try:
        yield
    finally:
        recording.reset(token)


def record(operation: str, value: ArrayLike, *inputs: tuple[Tensor | None, Derivative]) -> Tensor:
    """Make a node of the graph from a value and its (input, derivative) pairs.

    An absent input, such as a bias that is ``None``, is skipped.

    >>> x = Tensor(0.0, requires_grad=True)
    >>> record("sin", np.sin(x.data), (x, lambda g: g * np.cos(x.data))).backward()
    >>> x.grad
    array(1.)
    """
    result = Tensor.wrap(value)
    parents, derivatives, needed = [], [], False
    for parent, derivative in inputs if recording.get() else ():
        if parent is not None:
            parents.append(parent)
            derivatives.append(derivative)
            needed |= parent.requires_grad
    if needed:
        result.connect(operation, tuple(parents), tuple(derivatives))
    return result


@advice.on_class(advice.TENSOR)
class Tensor(InPlace):
    """An array ``data`` and, after :meth:`backward`, its gradient ``grad``.

    It starts from a copy of ``array``. ``operation`` and ``parents`` tell how it was computed, and
    ``name`` labels it in a drawing.

    >>> x = Tensor([1.0, 2.0], requires_grad=True)
    >>> (x * x).sum().backward()
    >>> x.grad
    array([2., 4.])
    """

    def __init__(self, array: TensorLike, requires_grad: bool = False, name: str = "") -> None:
        if not isinstance(requires_grad, bool | np.bool_):
            raise TypeError("requires_grad must be a bool; for a shape write Tensor(np.zeros(...))")
        data = real_numbers(array)
        self._data = data.astype(float if requires_grad and data.dtype.kind != "f" else data.dtype)
        self.requires_grad, self.name = bool(requires_grad), name

    @staticmethod
    def wrap(array: ArrayLike) -> Tensor:
        """Make a constant around an array, without a copy."""
        tensor = object.__new__(Tensor)
        tensor._data = np.asarray(array)
        return tensor

    def __repr__(self) -> str:
        values = np.array2string(self.data, separator=", ", prefix="Tensor(")
        return f"Tensor({values}{', requires_grad=True' if self.requires_grad else ''})"

    def backward(self, gradient: ArrayLike | None = None, retain_graph: bool = False) -> None:
        """Add the gradient of this tensor to ``grad`` of each input, and free the graph.

        >>> x = Tensor([1.0, 2.0], requires_grad=True)
        >>> (3 * x).backward(gradient=[1.0, 10.0])
        >>> x.grad
        array([ 3., 30.])
        """
        start = self.start_gradient(gradient)
        taken = {id(start)}
        for node, g in backpropagate(self, {self: start}):
            if node.operation == "input" or node.retains_grad:
                if node._grad is not None:
                    node._grad += g
                else:  # a sum hands one array to both terms, but each needs its own
                    node._grad = np.array(g) if g.base is not None or id(g) in taken else g
                    taken.add(id(g))
            if not retain_graph:
                node.parents = node.derivatives = ()

    def start_gradient(self, gradient: ArrayLike | None) -> np.ndarray:
        """Return the gradient that a backward pass starts from: 1, unless one is given."""
        if not self.requires_grad:
            raise RuntimeError("this tensor depends on no tensor with requires_grad=True")
        if gradient is None and self.data.size != 1:
            raise ValueError(f"gradient is needed for shape {self.shape}; or sum() first")
        start = np.ones(self.shape) if gradient is None else as_tensor(gradient).data
        if start.shape != self.shape:
            raise ValueError(f"gradient must have shape {self.shape}, got {start.shape}")
        return start.astype(self.dtype, copy=False)

    def retain_grad(self) -> None:
        """Let :meth:`backward` fill ``grad`` of this intermediate result too.

        >>> h = 3 * Tensor(2.0, requires_grad=True)
        >>> h.retain_grad()
        >>> (h * h).backward()
        >>> h.grad
        array(12.)
        """
        self.retains_grad = True

    def detach(self) -> Tensor:
        """Return the same data, cut off from the graph.

        >>> Tensor(1.0, requires_grad=True).detach()
        Tensor(1.)
        """
        return Tensor.wrap(self.data).viewing(self)

    def clone(self) -> Tensor:
        """Return a copy that stays in the graph. ``detach().clone()`` takes a snapshot."""
        return record("clone", np.copy(self.data), (self, lambda g: g))

    def float(self) -> Tensor:
        """Convert to float32.

        >>> (Tensor([1.0, -1.0]) > 0).float()
        Tensor([1., 0.])
        """
        if self.dtype == np.float32:
            return self
        return record("float", self.data.astype(np.float32), (self, lambda g: g))

    # Arithmetic. The backward pass undoes broadcasting, so no derivative has to.

    def __add__(self, other: TensorLike) -> Tensor:
        a, b = operands(self, other)
        return record("add", a.data + b.data, (a, lambda g: g), (b, lambda g: g))

    def __sub__(self, other: TensorLike) -> Tensor:
        a, b = operands(self, other)
        return record("sub", a.data - b.data, (a, lambda g: g), (b, lambda g: -g))

    def __mul__(self, other: TensorLike) -> Tensor:
        a, b = operands(self, other)
        x, y = a.data, b.data
        return record("mul", x * y, (a, lambda g: g * y), (b, lambda g: g * x))

    def __truediv__(self, other: TensorLike) -> Tensor:
        a, b = operands(self, other)
        y, quotient = b.data, a.data / b.data
        return record("div", quotient, (a, lambda g: g / y), (b, lambda g: -g * quotient / y))

    def __pow__(self, other: TensorLike) -> Tensor:
        a, b = operands(self, other)
        x, n = a.data, b.data
        power = x**n
        # Both guards keep 0 * inf, which is NaN, out of the derivatives at x = 0.
        return record(
            "pow",
            power,
            (a, lambda g: g * n * x ** np.where(n == 0, 0, n - 1)),
            (b, lambda g: g * power * np.log(np.where(x == 0, 1, x))),
        )

    def __matmul__(self, other: TensorLike) -> Tensor:
        """Multiply matrices, or stacks of them (:eq:`matmul-backward`)."""
        a, b = operands(self, other)
        x, y = a.data, b.data
        if 0 in (x.ndim, y.ndim) or x.shape[-1] != y.shape[-min(y.ndim, 2)]:
            raise ValueError(f"cannot multiply matrices of shapes {x.shape} and {y.shape}")
        if x.ndim == 1 or y.ndim == 1:
            return _vector_product(a, b)
        return record("matmul", x @ y, (a, lambda g: g @ y.mT), (b, lambda g: x.mT @ g))

    def __neg__(self) -> Tensor:
        return record("neg", -self.data, (self, lambda g: -g))

    def __radd__(self, other: ArrayLike) -> Tensor:
        return as_tensor(other, like=self) + self

    def __rsub__(self, other: ArrayLike) -> Tensor:
        return as_tensor(other, like=self) - self

    def __rmul__(self, other: ArrayLike) -> Tensor:
        return as_tensor(other, like=self) * self

    def __rtruediv__(self, other: ArrayLike) -> Tensor:
        return as_tensor(other, like=self) / self

    def __rpow__(self, other: ArrayLike) -> Tensor:
        return as_tensor(other, like=self) ** self

    def __rmatmul__(self, other: ArrayLike) -> Tensor:
        return as_tensor(other, like=self) @ self

    # Elementwise functions

    def exp(self) -> Tensor:
        """Take the exponential, which is its own derivative.

        >>> Tensor(0.0).exp()
        Tensor(1.)
        """
        y = np.exp(as_real(self).data)
        return record("exp", y, (self, lambda g: g * y))

    def log(self) -> Tensor:
        """Take the natural logarithm.

        >>> Tensor(1.0).log()
        Tensor(0.)
        """
        x = as_real(self).data
        return record("log", np.log(x), (self, lambda g: g / x))

    def sqrt(self) -> Tensor:
        """Take the square root.

        >>> Tensor(9.0).sqrt()
        Tensor(3.)
        """
        y = np.sqrt(as_real(self).data)
        return record("sqrt", y, (self, lambda g: g / (2 * y)))

    def sin(self) -> Tensor:
        """Take the sine.

        >>> Tensor(0.0).sin()
        Tensor(0.)
        """
        x = as_real(self).data
        return record("sin", np.sin(x), (self, lambda g: g * np.cos(x)))

    def cos(self) -> Tensor:
        """Take the cosine.

        >>> Tensor(0.0).cos()
        Tensor(1.)
        """
        x = as_real(self).data
        return record("cos", np.cos(x), (self, lambda g: -g * np.sin(x)))

    def tanh(self) -> Tensor:
        """Take the hyperbolic tangent (:eq:`tanh-derivative`).

        >>> Tensor(0.0).tanh()
        Tensor(0.)
        """
        y = np.tanh(as_real(self).data)
        return record("tanh", y, (self, lambda g: g * (1 - y * y)))

    def abs(self) -> Tensor:
        """Take the absolute value. The derivative at 0 is taken to be 0.

        >>> Tensor(-2.0).abs()
        Tensor(2.)
        """
        x = self.data
        return record("abs", np.abs(x), (self, lambda g: g * np.sign(x)))

    __abs__ = abs

    # Reductions take PyTorch's ``dim`` and ``keepdim``, or NumPy's ``axis`` and ``keepdims``.

    def sum(self, dim: Axes = None, keepdim: bool = False, **numpy_names: Any) -> Tensor:
        """Add up along ``dim``; every term receives the whole gradient.

        >>> Tensor([[1.0, 3.0], [5.0, 2.0]]).sum(dim=1)
        Tensor([4., 7.])
        """
        dim, keepdim = reductions.settings(dim, keepdim, **numpy_names)
        x, total = self.data, self.data.sum(dim, keepdims=True)
        value = total if keepdim else total.squeeze(dim)
        return record("sum", value, (self, lambda g: spread(g.reshape(total.shape), x)))

    def mean(self, dim: Axes = None, keepdim: bool = False, **numpy_names: Any) -> Tensor:
        """Average along ``dim``.

        >>> Tensor([[1.0, 3.0], [5.0, 2.0]]).mean(dim=1)
        Tensor([2. , 3.5])
        """
        dim, keepdim = reductions.settings(dim, keepdim, **numpy_names)
        x, total = self.data, self.data.sum(dim, keepdims=True)
        count = x.size // max(total.size, 1)
        value = (total if keepdim else total.squeeze(dim)) / count
        return record("mean", value, (self, lambda g: spread(g.reshape(total.shape) / count, x)))

    def std(
        self, dim: Axes = None, unbiased: bool = True, keepdim: bool = False, **numpy_names: Any
    ) -> Tensor:
        """Take the standard deviation along ``dim``. ``unbiased`` divides by n - 1, not by n.

        >>> Tensor([1.0, 3.0, 5.0]).std()
        Tensor(2.)
        """
        dim, keepdim = reductions.settings(dim, keepdim, **numpy_names)
        value, derivative = reductions.deviation(self.data, dim, keepdim, unbiased)
        return record("std", value, (self, derivative))

    def amax(self, dim: Axes = None, keepdim: bool = False, **numpy_names: Any) -> Tensor:
        """Take the largest value along one or several axes; ties share the gradient."""
        dim, keepdim = reductions.settings(dim, keepdim, **numpy_names)
        value, derivative = reductions.extreme("max", self.data, dim, keepdim)
        return record("max", value, (self, derivative))

    def max(self, dim: int | None = None, keepdim: bool = False, **numpy_names: Any) -> Any:
        """Take the largest value of all or, along ``dim``, the pair ``(values, indices)``.

        >>> Tensor([[1.0, 3.0], [5.0, 2.0]]).max(dim=1)
        Winners(values=Tensor([3., 5.]), indices=Tensor([1, 0]))
        """
        return _select("max", self, *reductions.settings(dim, keepdim, **numpy_names))

    def min(self, dim: int | None = None, keepdim: bool = False, **numpy_names: Any) -> Any:
        """Take the smallest value, in the manner of :meth:`max`."""
        return _select("min", self, *reductions.settings(dim, keepdim, **numpy_names))

    # Rearranging: the gradient is arranged back. Where it can, the result shares its memory.

    def _rearranged(self, operation: str, value: np.ndarray, back: Derivative) -> Tensor:
        return record(operation, value, (self, back)).viewing(self)

    def __getitem__(self, index: Any) -> Tensor:
        x, index = self.data, numpy_index(index)
        return self._rearranged("index", x[index], lambda g: scattered(g, index, like=x))

    def reshape(self, *shape: Any) -> Tensor:
        """Give the same values another shape. ``view`` is another name for this.

        >>> Tensor(np.ones((2, 3, 4))).reshape(6, -1).shape
        (6, 4)
        """
        before = self.shape
        return self._rearranged("reshape", self.data.reshape(*shape), lambda g: g.reshape(before))

    view = reshape

    def squeeze(self, dim: int | None = None) -> Tensor:
        """Drop all axes of length 1, or the axis ``dim`` if it has that length."""
        stays = dim is not None and self.shape[dim] != 1
        return self.reshape(self.shape if stays else self.data.squeeze(dim).shape)

    def unsqueeze(self, dim: int) -> Tensor:
        """Insert an axis of length 1."""
        return self.reshape(np.expand_dims(self.data, dim).shape)

    def flatten(self, start_dim: int = 0) -> Tensor:
        """Merge all axes from ``start_dim`` on.

        >>> Tensor(np.ones((2, 3, 4))).flatten(1).shape
        (2, 12)
        """
        start = normalize_axis_index(start_dim, max(self.ndim, 1), "start_dim")
        return self.reshape(*self.shape[:start], math.prod(self.shape[start:]))

    def permute(self, *dims: Any) -> Tensor:
        """Reorder the axes.

        >>> Tensor(np.ones((2, 3, 4))).permute(2, 0, 1).shape
        (4, 2, 3)
        """
        value = self.data.transpose(*dims)
        back = np.argsort(np.ravel(dims) % self.ndim)
        return self._rearranged("permute", value, lambda g: g.transpose(back))

    def transpose(self, dim0: int, dim1: int) -> Tensor:
        """Swap two axes.

        >>> Tensor(np.ones((2, 3, 4))).transpose(0, 1).shape
        (3, 2, 4)
        """
        value = self.data.swapaxes(dim0, dim1)
        return self._rearranged("transpose", value, lambda g: g.swapaxes(dim0, dim1))

    @property
    def T(self) -> Tensor:
        """The tensor with its axes reversed."""
        return self._rearranged("transpose", self.data.T, lambda g: g.T)


def as_tensor(value: TensorLike, like: Tensor | None = None) -> Tensor:
    """Wrap a value, without a copy. Constant numbers and integers adopt the type of ``like``.

    >>> as_tensor(np.float64(2), like=Tensor(np.ones(3, np.float32))).dtype
    dtype('float32')
    """
    tensor = value if isinstance(value, Tensor) else Tensor.wrap(real_numbers(value))
    if like is None or tensor.requires_grad:
        return tensor
    if not gives_way(tensor.data, like.data, is_tensor=tensor is value):
        return tensor
    converted = Tensor.wrap(tensor.data.astype(like.dtype))
    converted.name = tensor.name
    return converted


def as_real(value: TensorLike) -> Tensor:
    """Wrap a value and turn integers into floats, so that sums of pixels cannot wrap around.

    >>> as_real([1, 2])
    Tensor([1., 2.])
    """
    tensor = as_tensor(value)
    return tensor if tensor.dtype.kind == "f" else Tensor.wrap(tensor.data.astype(float))


def operands(first: TensorLike, second: TensorLike) -> tuple[Tensor, Tensor]:
    """Wrap both sides of an operation, so that neither widens float32 without need.

    >>> operands([1, 2], np.ones(2, np.float32))[0].dtype
    dtype('float32')
    """
    if isinstance(second, Tensor) and not isinstance(first, Tensor):
        first = as_tensor(first, like=second)
    left = as_tensor(first)
    right = as_tensor(second, like=left)
    return as_tensor(left, like=right), right


def cat(tensors: Sequence[TensorLike], dim: int = 0) -> Tensor:
    """Join tensors along an existing axis; each receives its own piece of the gradient.

    >>> cat([Tensor([1.0]), Tensor([2.0, 3.0])])
    Tensor([1., 2., 3.])
    """
    real = next((t for t in map(as_tensor, tensors) if t.dtype.kind == "f"), None)
    parts = [as_tensor(tensor, like=real) for tensor in tensors]
    value = np.concatenate([part.data for part in parts], axis=dim)
    cuts = np.cumsum([0] + [part.shape[dim] for part in parts])

    def piece(i: int) -> Derivative:
        return lambda g: g.swapaxes(0, dim)[cuts[i] : cuts[i + 1]].swapaxes(0, dim)

    return record("cat", value, *((part, piece(i)) for i, part in enumerate(parts)))


def stack(tensors: Sequence[TensorLike], dim: int = 0) -> Tensor:
    """Join tensors of one shape along a new axis.

    >>> stack([Tensor([1.0, 2.0]), Tensor([3.0, 4.0])], dim=1).shape
    (2, 2)
    """
    parts = [as_tensor(tensor) for tensor in tensors]
    return cat([part.unsqueeze(dim) for part in parts], dim)


def _vector_product(a: Tensor, b: Tensor) -> Tensor:
    """Treat a vector as a row on the left of ``@`` and as a column on its right."""
    x = a.data[None, :] if a.ndim == 1 else a.data
    y = b.data[:, None] if b.ndim == 1 else b.data
    added = (-2,) * (a.ndim == 1) + (-1,) * (b.ndim == 1)
    column = (-1,) * (b.ndim == 1)
    return record(
        "matmul",
        (x @ y).squeeze(added),
        (a, lambda g: np.expand_dims(g, added) @ y.mT),
        (b, lambda g: (x.mT @ np.expand_dims(g, added)).squeeze(column)),
    )


def _select(name: str, x: Tensor, dim: Axes, keepdim: bool) -> Tensor | reductions.Winners:
    if dim is None:
        value, derivative = reductions.extreme(name, x.data, dim, keepdim)
        return record(name, value, (x, derivative))
    value, indices, derivative = reductions.first_extreme(name, x.data, dim, keepdim)
    return reductions.Winners(record(name, value, (x, derivative)), Tensor.wrap(indices))
