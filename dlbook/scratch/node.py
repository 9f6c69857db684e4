"""A tensor's place in the computation graph: all that the backward pass knows about it.

A derivative uses the values of the forward pass, and does not copy them. So each change of a
tensor is counted, and the backward pass refuses a graph whose values have changed.
"""

from collections.abc import Callable
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from dlbook.scratch.values import Values, real_numbers

Derivative: TypeAlias = Callable[[np.ndarray], np.ndarray]

recording = ContextVar("recording", default=True)


@dataclass
class Memory:
    """How often some values were changed, and whether several tensors look at them."""

    changes: int = 0
    shared: bool = False


class GraphNode(Values):
    """Values with the ``operation`` that made them, its ``parents`` and their ``derivatives``."""

    name = ""
    operation = "input"
    parents: tuple[Self, ...] = ()
    derivatives: tuple[Derivative, ...] = ()
    retains_grad = False
    memory = Memory()  # stands for all that were never changed or shared
    changes_seen = 0
    _grad: np.ndarray | None = None

    @property
    def data(self) -> np.ndarray:
        """The values: always a NumPy array, even if a tensor is assigned."""
        return self._data

    @data.setter
    def data(self, values: ArrayLike) -> None:
        array = real_numbers(values)
        self._data = (
            array.astype(self.dtype) if self.requires_grad and array.dtype.kind != "f" else array
        )
        self.note_change()

    @property
    def grad(self) -> np.ndarray | None:
        """The gradient: a NumPy array, or ``None`` before the backward pass."""
        return self._grad

    @grad.setter
    def grad(self, gradient: ArrayLike | None) -> None:
        array = None if gradient is None else np.asarray(gradient, self._data.dtype)
        if array is not None and array.shape != self._data.shape:
            raise ValueError(f"grad must have shape {self.shape}; to clear it, assign None")
        self._grad = array

    def connect(
        self, operation: str, parents: tuple[Self, ...], derivatives: tuple[Derivative, ...]
    ) -> None:
        """Become the result of an operation."""
        self.requires_grad, self.operation = True, operation
        self.parents, self.derivatives = parents, derivatives
        self.changes_seen = self._changes()

    def require_intact(self) -> None:
        """Require that the derivatives still exist, and that their values are unchanged."""
        if self.operation == "input":
            if self._data.dtype.kind != "f":
                raise TypeError("integers have no gradient; write x = x.float() first")
        elif not self.parents:
            raise RuntimeError("backward() has freed this graph; pass retain_graph=True to keep it")
        elif self._changes() != self.changes_seen:
            raise RuntimeError(
                f"a tensor was changed in place after '{self.operation}' had used or made it. Call "
                "backward() before you change it, or write x = x + y for x += y"
            )

    def viewing(self, source: "GraphNode") -> Self:
        """If ``source`` has the same memory, count the changes of both together."""
        if np.may_share_memory(self.data, source.data):
            self.memory = source._own_memory()
            self.memory.shared = True
            self.changes_seen = self._changes()
        return self

    def note_change(self) -> None:
        """Count one change of the values."""
        self._own_memory().changes += 1

    def _own_memory(self) -> Memory:
        if self.memory is GraphNode.memory:
            self.memory = Memory()
        return self.memory

    def _changes(self) -> int:
        total = self.memory.changes  # counts only grow, so their sum shows any change
        for parent in self.parents:
            total += parent.memory.changes
        return total

    def __setstate__(self, state: dict[str, Any]) -> None:
        for name, value in state.items():  # a pickled model may say data and grad
            setattr(self, name, value)
