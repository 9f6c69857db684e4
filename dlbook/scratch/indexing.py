"""Picking entries with ``x[index]``, and sending their gradient back to where they came from."""

from typing import Any

import numpy as np

from dlbook.scratch.values import plain


def numpy_index(index: Any) -> tuple[Any, ...]:
    """Spell an index so that NumPy picks what PyTorch would.

    >>> numpy_index(0)
    (0, Ellipsis)
    """
    parts = [_copied(part) for part in plain(index if isinstance(index, tuple) else (index,))]
    arrays = [i for i, part in enumerate(parts) if isinstance(part, np.ndarray)]
    picks = [i for i, part in enumerate(parts) if isinstance(part, np.ndarray | int)]
    if arrays and arrays[0] > 0 and arrays != picks and picks[-1] - picks[0] >= len(picks):
        raise IndexError(
            "NumPy and PyTorch order the axes of this index differently; "
            "write it in two steps, such as x[0][:, columns] for x[0, :, columns]"
        )
    # With the three dots, a single entry too is a view of the array instead of a copy.
    return tuple(parts) if any(part is ... for part in parts) else (*parts, ...)


def scattered(g: np.ndarray, index: tuple[Any, ...], like: np.ndarray) -> np.ndarray:
    """Return the gradient of ``like``, given the gradient ``g`` of ``like[index]``.

    >>> scattered(np.ones(3), numpy_index([0, 2, 2]), like=np.zeros(3))
    array([1., 0., 2.])
    """
    gradient = np.zeros_like(like)
    if any(isinstance(part, np.ndarray) for part in index):
        np.add.at(gradient, index, g)  # an assignment would count a repeated index once
    else:
        gradient[index] = g
    return gradient


def _copied(part: Any) -> Any:
    """Copy an array of positions, which may change before the backward pass."""
    if part is None or part is ... or isinstance(part, int | slice):
        return part
    array = np.array(part)
    if array.size == 0 and array.dtype.kind == "f":  # NumPy reads [] as floats
        return array.astype(int)
    return array.item() if array.ndim == 0 else array
