"""Errors against the size of a model."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import NullLocator

from dlbook.figures.curves import curves, spread
from dlbook.figures.style import canvas
from dlbook.notebook.palette import BLUE, GRAY, INK, ORANGE, RED

SIZE = "<<features || Merkmale>> $d$"
COEFFICIENTS = "<<coefficients || Koeffizienten>> $d$"
TEST_ERROR = "<<test error in % || Testfehlerrate in %>>"


def size_axis(axes: Axes, n: int, ticks: Sequence[int], **settings: Any) -> None:
    """Give axes a logarithmic model size, and mark the interpolation threshold."""
    axes.axvline(n, color=GRAY, linestyle=":", linewidth=1)
    axes.set(xscale="log", xlabel=SIZE, **settings)
    axes.set_xticks(ticks, [str(tick) for tick in ticks])
    axes.xaxis.set_minor_locator(NullLocator())
    axes.yaxis.set_minor_locator(NullLocator())


def trade_off(sizes: Sequence[int], bias: np.ndarray, variance: np.ndarray, noise: float) -> Figure:
    """Squared bias, variance and their sum with the noise's variance, against the model's size."""
    figure, axes = canvas(width=5.8)
    axes.axhline(noise, color=GRAY, linewidth=1, label="<<noise || Rauschen>> $\\sigma^2$")
    parts = {
        "<<test error || Testfehler>>": bias + variance + noise,
        "<<bias || Bias>>$^2$": bias,
        "<<variance || Varianz>>": variance,
    }
    curves(axes, sizes, parts, xlabel=COEFFICIENTS, xticks=sizes, ylim=(-0.01, max(0.7, 3 * noise)))
    axes.set_ylabel("<<squared error || quadratischer Fehler>>")
    return figure


def fits(
    x: np.ndarray,
    y: np.ndarray,
    at: np.ndarray,
    truth: np.ndarray,
    fitted: Mapping[int, np.ndarray],
    risks: np.ndarray,
) -> tuple[Figure, Callable[[int], None]]:
    """Data beside the error curve, and a function that draws a size's fits (points, samples)."""
    figure, (left, right) = canvas(2, width_ratios=(1.3, 1))
    sizes = list(fitted)
    left.plot(at, truth, "--", color=GRAY, label="$f$")
    left.plot(x, y, "o", color=INK, label="<<data || Daten>>")
    fit = Line2D([], [], color=BLUE, label="$\\hat f$")
    left.set(xlim=(-1.04, 1.04), ylim=(-2.6, 2.6), xlabel="$x$", ylabel="$y$", xticks=[-1, 0, 1])
    left.legend(handles=[*left.lines, fit], loc="upper center", ncols=3)
    right.plot(sizes, risks, color=BLUE)
    label = "<<expected test error || erwarteter Testfehler>>"
    size_axis(right, len(x), [1, 4, len(x), 50, 300], yscale="log", ylabel=label)
    right.set_xlabel(COEFFICIENTS)
    right.set_yticks([0.1, 0.3, 1, 3], ["0.1", "0.3", "1", "3"])

    def draw(d: int) -> None:
        left.plot(at, fitted[d][:, 1:], color=ORANGE, linewidth=0.7, alpha=0.7)
        left.plot(at, fitted[d][:, 0], color=BLUE)
        right.plot(d, risks[sizes.index(d)], "o", color=RED, markersize=7)

    return figure, draw


def whole_curve(
    widths: Sequence[int], n: int, train: np.ndarray, test: np.ndarray, norm: np.ndarray
) -> Figure:
    """Error rates and weight norms, each of the shape (seeds, widths)."""
    figure, (left, right) = canvas(2, width_ratios=(1.3, 1))
    errors = {"<<test || Test>>": 100 * test, "<<training || Training>>": 100 * train}
    curves(left, widths, errors, ylabel="<<error rate in % || Fehlerrate in %>>")
    spread(right, widths, norm, color=BLUE)
    right.set(yscale="log", ylabel="<<norm of the weights || Norm der Gewichte>>")
    for axes in (left, right):
        size_axis(axes, n, [10, 50, n, max(widths)])
    return figure


def theory_and_simulation(
    n: int,
    sizes: Sequence[int],
    theories: Mapping[str, np.ndarray],
    simulations: Mapping[str, np.ndarray],
) -> Figure:
    """A panel per title: the risk for d = 1, 2, ... as a line, and means at ``sizes`` as dots."""
    figure, panels = canvas(len(theories), sharey=True)
    for axes, (title, theory) in zip(panels, theories.items(), strict=True):
        finite = np.minimum(theory, 1e3)  # so that the line leaves the panel at the pole
        axes.plot(np.arange(1, len(theory) + 1), finite, label="<<theory || Theorie>>")
        axes.plot(sizes, simulations[title], "o", label="<<simulation || Simulation>>")
        size_axis(axes, n, [1, 3, 10, n, len(theory)], yscale="log", ylim=(0.05, 30), title=title)
    panels[0].set_ylabel("<<excess risk || Exzessrisiko>> $R$")
    panels[0].legend(loc="upper left")
    return figure


def with_ridge(widths: Sequence[int], n: int, errors: Mapping[float, np.ndarray]) -> Figure:
    """Test error rates (seeds, widths) by the strength of the penalty."""
    figure, axes = canvas(width=5.8)
    curves(axes, widths, {f"$\\lambda={ridge:g}$": 100 * runs for ridge, runs in errors.items()})
    size_axis(axes, n, [10, 50, n, max(widths)], yscale="log", ylabel=TEST_ERROR)
    axes.set_yticks([2, 5, 10, 20, 50, 100], ["2", "5", "10", "20", "50", "100"])
    return figure
