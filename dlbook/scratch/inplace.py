"""Changing a tensor in place, as in ``w -= lr * w.grad``: all its names see the change."""

import copy
import operator
from collections.abc import Callable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from dlbook.scratch.indexing import numpy_index
from dlbook.scratch.node import GraphNode, recording
from dlbook.scratch.values import plain

_UPDATE = "to update a weight, put the line under `with no_grad():`"


def _in_place(function: Callable[[Any, Any], Any], sign: str) -> Callable[[Any, Any], Any]:
    return lambda self, other: self._apply(function, sign, other)


class InPlace(GraphNode):
    """The operators ``+=``, ``-=``, ``*=``, ``/=`` and ``**=``, and ``x[index] = value``.

    >>> from dlbook.scratch.tensor import Tensor, no_grad
    >>> weights = [Tensor(1.0, requires_grad=True)]
    >>> with no_grad():
    ...     for w in weights:
    ...         w -= 0.25
    >>> weights
    [Tensor(0.75, requires_grad=True)]
    """

    __iadd__ = _in_place(operator.add, "+")
    __isub__ = _in_place(operator.sub, "-")
    __imul__ = _in_place(operator.mul, "*")
    __itruediv__ = _in_place(operator.truediv, "/")
    __ipow__ = _in_place(operator.pow, "**")
    __iand__ = _in_place(operator.and_, "&")
    __ior__ = _in_place(operator.or_, "|")
    __ixor__ = _in_place(operator.xor, "^")

    def overwrite(self, values: ArrayLike) -> None:
        """Write new values into the same memory, outside any graph."""
        np.copyto(self.data, plain(values))
        self.note_change()

    def __setitem__(self, index: Any, value: Any) -> None:
        if self._is_recorded_with(value):
            raise RuntimeError(
                "x[index] = value has no gradient; write stack(rows), cat(parts) or x * mask, "
                f"or, {_UPDATE}"
            )
        self.data[numpy_index(index)] = plain(value)
        self.note_change()

    def _is_recorded_with(self, other: Any) -> bool:
        return recording.get() and (self.requires_grad or getattr(other, "requires_grad", False))

    def _apply(self, function: Callable[[Any, Any], Any], sign: str, other: Any) -> Self:
        if not self._is_recorded_with(other):
            self.overwrite(self._fitted(function(self, other), sign))
            return self
        if self.memory.shared or (self.requires_grad and self.operation == "input"):
            raise RuntimeError(
                f"x {sign}= y cannot be recorded if x is an input or shares its memory; {_UPDATE}, "
                f"and otherwise write x = x {sign} y"
            )
        # The old values live on in a node of their own, and this tensor becomes the result.
        former = copy.copy(self)
        former.memory, former.retains_grad = copy.copy(self.memory), False
        result = function(former, former if other is self else other)
        self.data = self._fitted(result, sign)
        self.connect(result.operation, result.parents, result.derivatives)
        return self

    def _fitted(self, result: GraphNode, sign: str) -> np.ndarray:
        if result.shape != self.shape or not np.can_cast(result.dtype, self.dtype, "same_kind"):
            raise ValueError(
                f"x {sign}= y cannot turn {self.dtype} of shape {self.shape} into {result.dtype} "
                f"of shape {result.shape}; write x = x {sign} y"
            )
        return result.data.astype(self.dtype, copy=False)
