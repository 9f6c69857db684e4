"""What a classifier's outputs score, also when it has diverged and answers NaN."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike


class Score(NamedTuple):
    """The mean loss, and the share of wrong decisions (NaN unless the targets are labels)."""

    loss: float
    error: float


def mistakes(outputs: Any, labels: Any, axis: int = -1) -> Any:
    """Tell which decisions are wrong, for arrays or PyTorch's tensors with classes along ``axis``.

    NaN is always wrong, where ``argmax`` alone would count it as a vote for class 0.

    >>> mistakes(np.array([[2.0, 1.0], [1.0, 2.0], [np.nan, np.nan]]), np.zeros(3)).tolist()
    [False, True, True]
    """
    return (outputs.argmax(axis) != labels) | (outputs != outputs).any(axis)


def comparable(loss: ArrayLike) -> np.ndarray:
    """Give a diverged run an infinite loss, so that it ranks behind every other.

    >>> comparable([np.nan, 2.0]).tolist()
    [inf, 2.0]
    """
    return np.where(np.isfinite(loss), loss, np.inf).astype(float)
