"""The side of a tensor that has no derivative: reading and comparing its values."""

import operator
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

# With an array on the left of an operator, NumPy is asked first, and hands over to these.
_REFLECTED = {
    np.add: "__radd__",
    np.subtract: "__rsub__",
    np.multiply: "__rmul__",
    np.divide: "__rtruediv__",
    np.power: "__rpow__",
    np.matmul: "__rmatmul__",
    np.less: "__gt__",
    np.less_equal: "__ge__",
    np.greater: "__lt__",
    np.greater_equal: "__le__",
    np.equal: "__eq__",
    np.not_equal: "__ne__",
}


def _without_derivative(function: Callable[..., Any]) -> Callable[..., Any]:
    return lambda self, *others: self.wrap(function(self._data, *plain(others)))


class Values:
    """Access to a tensor's array. Results are numbers or constant tensors, outside any graph.

    NumPy's functions take a tensor for its values, and return arrays.

    >>> from dlbook.scratch.tensor import Tensor
    >>> x = Tensor([[1.0, 3.0, 2.0]])
    >>> x.shape, x.numel(), x.argmax(1), x > 2
    ((1, 3), 3, Tensor([1]), Tensor([[False,  True, False]]))
    >>> f"{x.mean():.2f}"
    '2.00'
    """

    _data: np.ndarray
    requires_grad = False
    wrap: Callable[[ArrayLike], Any]  # makes a constant tensor

    @property
    def shape(self) -> tuple[int, ...]:
        """The length of each axis."""
        return self._data.shape

    @property
    def ndim(self) -> int:
        """The number of axes."""
        return self._data.ndim

    @property
    def dtype(self) -> np.dtype:
        """The NumPy type of the values."""
        return self._data.dtype

    def size(self, dim: int | None = None) -> Any:
        """Return the shape, or the length of the axis ``dim``."""
        return self.shape if dim is None else self.shape[dim]

    def item(self) -> float:
        """Return the only value as a Python number."""
        return self._data.item()

    def tolist(self) -> Any:
        """Return the values as nested lists."""
        return self._data.tolist()

    def numpy(self) -> np.ndarray:
        """Return the array, without a copy."""
        return self._data

    def numel(self) -> int:
        """Count the values."""
        return self._data.size

    def argmax(self, dim: int | None = None, keepdim: bool = False) -> Any:
        """Return the position of the largest value along ``dim``."""
        return self.wrap(np.argmax(self._data, dim, keepdims=keepdim))

    def any(self, dim: int | None = None) -> Any:
        """Tell whether some value along ``dim`` is true."""
        return self.wrap(self._data.any(dim))

    def all(self, dim: int | None = None) -> Any:
        """Tell whether every value along ``dim`` is true."""
        return self.wrap(self._data.all(dim))

    __lt__ = _without_derivative(operator.lt)
    __le__ = _without_derivative(operator.le)
    __gt__ = _without_derivative(operator.gt)
    __ge__ = _without_derivative(operator.ge)
    __eq__ = _without_derivative(operator.eq)
    __ne__ = _without_derivative(operator.ne)
    __and__ = _without_derivative(operator.and_)
    __or__ = _without_derivative(operator.or_)
    __xor__ = _without_derivative(operator.xor)
    __invert__ = _without_derivative(operator.invert)
    __hash__ = object.__hash__  # as keys, tensors are told apart by identity

    def __bool__(self) -> bool:
        return bool(self._data)

    def __float__(self) -> float:
        return float(self.item())

    def __int__(self) -> int:
        return int(self.item())

    def __index__(self) -> int:
        return operator.index(self._data)

    def __format__(self, spec: str) -> str:
        if self.ndim > 0 and spec:
            raise TypeError(f"cannot format shape {self.shape} as one number; write x.item()")
        return format(self.item(), spec) if self.ndim == 0 else str(self)

    def __len__(self) -> int:
        if self.ndim == 0:
            raise TypeError("a single number has no length and no rows; write x.item()")
        return len(self._data)

    def __iter__(self: Any) -> Iterator[Any]:
        return (self[i] for i in range(len(self)))

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(self._data, dtype=dtype, copy=copy)

    def __array_function__(self, function: Any, types: Any, inputs: Any, options: Any) -> Any:
        # Or np.std(x) and np.size(x) would call our methods, which mean something else.
        return function(*plain(inputs), **plain(options))

    def __array_ufunc__(self, function: Any, method: str, *inputs: Any, **options: Any) -> Any:
        is_operator = function in _REFLECTED and method == "__call__" and not options
        if is_operator and not isinstance(inputs[0], Values):
            return getattr(self, _REFLECTED[function])(inputs[0])
        if any(isinstance(x, Values) and x.requires_grad for x in inputs):
            raise TypeError(
                f"NumPy's {function.__name__} has no gradient; write a tensor's own operation, "
                "such as x.exp(), or x.data for the values alone"
            )
        return getattr(function, method)(*plain(inputs), **plain(options))


def plain(value: Any) -> Any:
    """Replace tensors by their arrays, also inside lists, tuples and dictionaries."""
    if isinstance(value, dict):
        return {name: plain(item) for name, item in value.items()}
    if isinstance(value, list | tuple):
        items = [plain(item) for item in value]
        return items if isinstance(value, list) else tuple(items)
    return value._data if isinstance(value, Values) else value


def real_numbers(value: Any) -> np.ndarray:
    """Return a value as an array, and refuse what cannot be the data of a tensor."""
    array = np.asarray(value)
    if isinstance(value, list | tuple) and any(isinstance(item, Values) for item in value):
        raise TypeError("array holds tensors, whose graphs would be lost; write stack(tensors)")
    if array.dtype.kind not in "fiub":
        raise TypeError(f"array must hold real numbers, got dtype {array.dtype}")
    return array
