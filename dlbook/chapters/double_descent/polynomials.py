"""Polynomials of every size on twelve noisy points of a curve."""

import numpy as np

from dlbook.chapters.double_descent import figures
from dlbook.experiments.double_descent import polynomial_fit
from dlbook.notebook import Slider, explorer, figure, generator, insert

COUNT, NOISE = 12, 0.3
SIZES = (1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 16, 20, 30, 50, 100, 300)


def curve(x: np.ndarray) -> np.ndarray:
    """The function behind the points."""
    return np.sin(3 * x) + x**2 / 2


def responses() -> tuple[np.ndarray, np.ndarray, dict[int, np.ndarray]]:
    """The inputs, a fine grid, and for each size the matrix (grid, inputs) from targets to fit."""
    x, grid = np.linspace(-1, 1, COUNT), np.linspace(-1, 1, 161)
    # A fit is linear in the targets, so its response to unit vectors describes it exactly.
    return x, grid, {d: polynomial_fit(x, np.eye(COUNT), d, grid) for d in SIZES}


def trade_off() -> np.ndarray:
    """The expected test error for each of ``SIZES``, as the sum of bias, variance and noise."""
    x, grid, matrices = responses()
    bias = np.array([np.mean((S @ curve(x) - curve(grid)) ** 2) for S in matrices.values()])
    variance = np.array([NOISE**2 * np.mean(np.sum(S**2, axis=1)) for S in matrices.values()])
    total = bias + variance + NOISE**2
    below = SIZES.index(COUNT)
    figure("trade-off", figures.trade_off(SIZES[:below], bias[:below], variance[:below], NOISE**2))
    insert(
        total=dict(zip(SIZES, total, strict=True)),
        best_size=SIZES[total.argmin()],
        best_total=total.min(),
    )
    return total


def fits(risks: np.ndarray) -> None:
    """Let a slider show each size's fits to five draws of the noise, beside its risk."""
    x, grid, matrices = responses()
    targets = curve(x)[:, None] + NOISE * generator(11).normal(size=(COUNT, 5))
    fitted = {d: S @ targets for d, S in matrices.items()}
    drawing = figures.fits(x, targets[:, 0], grid, curve(grid), fitted, risks)
    explorer("fits", *drawing, Slider("<<model size || Modellgröße>> d", SIZES, COUNT))
