"""The start of a moving average, with and without bias correction."""

import numpy as np
from matplotlib.axes import Axes

from dlbook.figures.sweeps import STEP
from dlbook.notebook.palette import BLUE, INK, ORANGE


def raw_and_corrected(
    axes: Axes, raw: np.ndarray, corrected: np.ndarray, theory: np.ndarray, symbol: str
) -> None:
    """Draw mean and standard deviation of raw and corrected averages (steps, runs)."""
    steps = np.arange(1, len(raw) + 1)
    for runs, color, label in (
        (raw, ORANGE, f"<<raw || roh>>, ${symbol}_t$"),
        (corrected, BLUE, rf"<<corrected || korrigiert>>, $\hat{{{symbol}}}_t$"),
    ):
        mean, deviation = runs.mean(axis=1), runs.std(axis=1)
        axes.plot(steps, mean, color=color, linewidth=2.4, label=label)
        band = mean - deviation, mean + deviation
        axes.fill_between(steps, *band, color=color, alpha=0.18, linewidth=0, rasterized=True)
    axes.plot(steps, theory, "--", color=INK, linewidth=1, label="<<theory || Theorie>>")
    axes.set(xlabel=STEP, ylabel="<<mean over runs || Mittel über die Läufe>>")
    axes.legend(loc="lower right")
