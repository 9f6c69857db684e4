"""The small random inputs and layers on which the page compares conventions."""

from typing import NamedTuple

import numpy as np
from torch import nn

from dlbook.notebook import device, generator, precision, seed, tensor
from dlbook.pytorch.devices import seeded


class Inputs(NamedTuple):
    """An input for each comparison that needs one."""

    z: np.ndarray  # a batch of one unit's pre-activations
    A: np.ndarray  # a batch for the dense layer
    image: np.ndarray
    kernel: np.ndarray
    X: np.ndarray  # the features of a regression
    y: np.ndarray  # and its targets
    batches: np.ndarray  # five batches like z
    activations: np.ndarray  # nowhere zero, so that a zero shows what dropout removed


def inputs() -> Inputs:
    """Draw the inputs, the same ones at every call."""
    rng = generator(1)
    return Inputs(
        z=rng.normal(2, 3, size=(6, 1)),
        A=rng.normal(size=(4, 3)),
        image=rng.normal(size=(9, 10)),
        kernel=rng.normal(size=(4, 4)),
        X=rng.normal(size=(7, 2)),
        y=rng.normal(size=7),
        batches=rng.normal(2, 3, size=(5, 6, 1)),
        activations=rng.uniform(1, 2, size=(4000, 3)),
    )


def dense_layer() -> nn.Linear:
    """A layer from 3 inputs to 5 outputs, with the same weights at every call."""
    with seeded(seed(2)):
        return nn.Linear(3, 5).to(device(), precision())


def running_statistics(batches: np.ndarray, momentum: float) -> np.ndarray:
    """PyTorch's running mean and variance (2, batches + 1), at the start and after each batch."""
    norm = nn.BatchNorm1d(1, momentum=momentum).to(device(), precision())
    statistics = [(0.0, 1.0)]
    for batch in batches:
        norm(tensor(batch))
        state = norm.state_dict()
        statistics.append((state["running_mean"].item(), state["running_var"].item()))
    return np.transpose(statistics)
