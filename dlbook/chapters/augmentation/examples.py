"""The hand calculations and exercises of the page ``augmentation``.

A point (u, v) is the complex number u + iv here, so a factor of i turns it by 90 degrees.
"""

import numpy as np

from dlbook.experiments.invariance import consistency
from dlbook.notebook import insert
from dlbook.scratch.tensor import Tensor


def coordinates(point: complex) -> list[float]:
    """The pair (u, v). Adding zero keeps a minus sign off a coordinate of zero."""
    return [point.real + 0.0, point.imag + 0.0]


def moved_point() -> None:
    """Turn a point by 90 degrees, double it, and shift it to the right."""
    turned = 2j * complex(2, 1)
    insert(turned=coordinates(turned), landed=coordinates(turned + 1))


def exercises() -> None:
    """The numbers in the solutions."""
    factor, shift = 0.5j, 1j
    forth, back = factor * complex(4, -2) + shift, (complex(0, 2) - shift) / factor
    insert(forth=coordinates(forth), back=coordinates(back))

    signal, w = np.array([3.0, 0, 6]), np.array([1.0, 2, 6])
    rolled = [w @ np.roll(signal, k) for k in range(3)]
    insert(rolled=rolled, rolled_mean=np.mean(rolled), flat_weight=w.mean())

    before, after = np.array([[0.9, 0.1], [0.3, 0.7]]), np.array([[0.6, 0.4], [0.3, 0.7]])
    insert(consistent=consistency(Tensor(before), Tensor(after)).item())
