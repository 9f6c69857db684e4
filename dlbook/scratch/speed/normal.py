"""The normal distribution from a table: ``math.erfc`` would cost a Python call for each value."""

import functools
import math

import numpy as np

_REACH, _DENSITY = 16, 512  # the table of normal_cdf: from -16 to 16, in steps of 1/512


def normal_cdf(x: np.ndarray) -> np.ndarray:
    """Return the distribution function of a standard normal variable, which NumPy lacks.

    Four terms of the Taylor series around the nearest point of a table are right to 1e-15.

    >>> normal_cdf(np.array([0.0, 1.96])).round(3)
    array([0.5  , 0.975])
    """
    x = np.clip(x, -_REACH, _REACH)
    steps = np.rint(np.nan_to_num(x) * _DENSITY)
    a, index = steps / _DENSITY, steps.astype(int) + _REACH * _DENSITY
    d = x - a
    series = 1 + d * (-a / 2 + d * ((a * a - 1) / 6 + d * (3 - a * a) * a / 24))
    return _normal_table()[index].astype(x.dtype) + normal_density(a) * d * series


@functools.cache
def _normal_table() -> np.ndarray:
    grid = np.arange(-_REACH * _DENSITY, _REACH * _DENSITY + 1) / _DENSITY
    return np.array([math.erfc(-a / math.sqrt(2)) / 2 for a in grid])


def normal_density(x: np.ndarray) -> np.ndarray:
    """Return the density of a standard normal variable, the derivative of :func:`normal_cdf`."""
    return np.exp(-0.5 * x * x) / math.sqrt(2 * math.pi)
