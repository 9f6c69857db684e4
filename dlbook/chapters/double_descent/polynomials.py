"""Polynomials of every size on a few noisy points of a curve."""

import numpy as np

from dlbook.chapters.double_descent import figures
from dlbook.experiments.double_descent import polynomial_fit
from dlbook.notebook import Slider, explorer, figure, generator, insert


def curve(x: np.ndarray) -> np.ndarray:
    """The function behind the points."""
    return np.sin(3 * x) + x**2 / 2


def responses(count: int) -> tuple[np.ndarray, np.ndarray, dict[int, np.ndarray]]:
    """The inputs, a fine grid, and for each size the matrix (grid, inputs) from targets to fit."""
    x, grid = np.linspace(-1, 1, count), np.linspace(-1, 1, 161)
    sizes = sorted({*range(1, count + 3), 16, 20, 30, 50, 100, 300})
    # A fit is linear in the targets, so its response to unit vectors describes it exactly.
    return x, grid, {d: polynomial_fit(x, np.eye(count), d, grid) for d in sizes}


def error_terms(count: int, noise: float) -> tuple[list[int], np.ndarray, np.ndarray, np.ndarray]:
    """The sizes, and for each the squared bias, the variance and the expected test error."""
    x, grid, matrices = responses(count)
    bias = np.array([np.mean((S @ curve(x) - curve(grid)) ** 2) for S in matrices.values()])
    variance = np.array([noise**2 * np.mean(np.sum(S**2, axis=1)) for S in matrices.values()])
    return list(matrices), bias, variance, bias + variance + noise**2


def trade_off(count: int, noise: float) -> tuple[list[int], np.ndarray]:
    """Draw the three terms below the threshold; return all sizes and their expected errors."""
    sizes, bias, variance, total = error_terms(count, noise)
    below = sizes.index(count)
    figure("trade-off", figures.trade_off(sizes[:below], bias[:below], variance[:below], noise**2))
    insert(
        count=count,
        noise=noise,
        largest=sizes[-1],
        peak_total=total[below],
        last_total=total[-1],
        best_size=sizes[total.argmin()],
        best_total=total.min(),
    )
    return sizes, total


def fits(count: int, noise: float) -> None:
    """Let a slider show each size's fits to five draws of the noise, beside its risk."""
    x, grid, matrices = responses(count)
    sizes, *_, risks = error_terms(count, noise)
    targets = curve(x)[:, None] + noise * generator(11).normal(size=(count, 5))
    fitted = {d: S @ targets for d, S in matrices.items()}
    drawing = figures.fits(x, targets[:, 0], grid, curve(grid), fitted, risks)
    insert(shown=count)
    explorer("fits", *drawing, Slider("<<model size || Modellgröße>> d", sizes, count))


def test_error(x: np.ndarray, seen: slice, y: np.ndarray, d: int, noise: float) -> float:
    """The expected error on all of ``x`` of the fit to the targets ``y`` at ``x[seen]``."""
    return float(np.mean((polynomial_fit(x[seen], y, d, x) - curve(x)) ** 2) + noise**2)
