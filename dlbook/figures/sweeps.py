"""The outcome of training as a function of the learning rate."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

from dlbook.figures.curves import curves

CEILING = 3.0  # a little above the loss of guessing among ten classes
RATE = r"<<learning rate || Lernrate>> $\eta$"
STEP = "<<step || Schritt>> $t$"
STEP_SIZE = r"<<step size || Schrittweite>> $\Delta_t/\eta$"
TRAINING_LOSS = "<<training loss || Trainingsverlust>>"


def over_rates(
    axes: Axes, rates: ArrayLike, losses: Mapping[str, np.ndarray], **settings: Any
) -> None:
    """Draw losses (rates, seeds) on logarithmic axes, with failed runs at :data:`CEILING`."""
    capped = {label: np.minimum(loss, CEILING).T for label, loss in losses.items()}
    defaults = dict(xlabel=RATE, ylabel=TRAINING_LOSS, xscale="log", yscale="log")
    curves(axes, rates, capped, **defaults | settings)
