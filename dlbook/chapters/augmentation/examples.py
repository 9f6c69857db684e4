"""The hand calculation of the page ``augmentation``.

A point (u, v) is the complex number u + iv here, so a factor of i turns it by 90 degrees.
"""

from dlbook.notebook import insert


def coordinates(point: complex) -> list[float]:
    """The pair (u, v). Adding zero keeps a minus sign off a coordinate of zero."""
    return [point.real + 0.0, point.imag + 0.0]


def moved_point() -> None:
    """Turn a point by 90 degrees, double it, and shift it to the right."""
    point, factor = complex(2, 1), 2
    turned = 1j * factor * point
    insert(point=coordinates(point), factor=factor)
    insert(turned=coordinates(turned), landed=coordinates(turned + 1))
