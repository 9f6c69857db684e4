"""Checks of arguments, so that a mistake stops at once with the name of its cause."""

import math
from collections.abc import Collection
from numbers import Integral
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

Size: TypeAlias = int | tuple[int, int]


def require_range(low: float, high: float, /, *, closed: bool = True, **values: float) -> None:
    """Require finite values from ``low`` to ``high``, the latter included if ``closed``.

    >>> require_range(0, 1, p=1.5)
    Traceback (most recent call last):
    ValueError: p must lie in [0, 1], got 1.5
    """
    for name, value in values.items():
        if not (low <= value < high or (closed and value == high)):
            bracket = "]" if closed else ")"
            raise ValueError(f"{name} must lie in [{low}, {high}{bracket}, got {value}")


def require_non_negative(**values: float) -> None:
    """Require finite values that are at least zero.

    >>> require_non_negative(lr=-0.1)
    Traceback (most recent call last):
    ValueError: lr must lie in [0, inf), got -0.1
    """
    require_range(0, math.inf, closed=False, **values)


def require_count(minimum: int = 1, /, **values: Any) -> None:
    """Require whole numbers that are at least ``minimum``.

    >>> require_count(groups=0)
    Traceback (most recent call last):
    ValueError: groups must be an integer of at least 1, got 0
    """
    for name, value in values.items():
        if not isinstance(value, int | Integral) or value < minimum:
            raise ValueError(f"{name} must be an integer of at least {minimum}, got {value!r}")


def require_choice(choices: Collection[str], /, **values: str) -> None:
    """Require each value to be one of ``choices``.

    >>> require_choice(["mean", "sum"], reduction="max")
    Traceback (most recent call last):
    ValueError: reduction must be one of ['mean', 'sum'], got 'max'
    """
    for name, value in values.items():
        if value not in choices:
            raise ValueError(f"{name} must be one of {list(choices)}, got {value!r}")


def require_shape(shape: tuple[int, ...], /, **arrays: Any) -> None:
    """Require each array or tensor, unless it is ``None``, to have exactly this shape.

    >>> require_shape((3,), bias=np.zeros(2))
    Traceback (most recent call last):
    ValueError: bias must have shape (3,), got (2,)
    """
    for name, array in arrays.items():
        if array is not None and array.shape != shape:
            raise ValueError(f"{name} must have shape {shape}, got {array.shape}")


def require_finite(name: str, rows: ArrayLike) -> None:
    """Require an array without NaN and infinity, and name the first row that holds one.

    >>> require_finite("the inputs", [[1.0, 2.0], [3.0, np.nan]])
    Traceback (most recent call last):
    ValueError: the inputs must be finite, but row 1 holds nan
    """
    values = np.atleast_1d(np.asarray(rows))
    finite = np.isfinite(values)
    if not finite.all():
        first = np.unravel_index(finite.argmin(), values.shape)
        raise ValueError(f"{name} must be finite, but row {first[0]} holds {values[first]}")


def pair(name: str, size: Any, minimum: int = 1) -> tuple[int, int]:
    """Read one integer, or two, as (height, width).

    >>> pair("stride", 2)
    (2, 2)
    """
    sizes = tuple(size) if isinstance(size, tuple | list) else (size, size)
    if len(sizes) != 2:
        raise ValueError(f"{name} must be an integer or a pair of integers, got {size!r}")
    for value in sizes:
        require_count(minimum, **{name: value})
    return int(sizes[0]), int(sizes[1])
