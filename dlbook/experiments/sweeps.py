"""Train a small dense network at many learning rates and seeds at once, on the digits."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from dlbook.data.dataset import Dataset, split, standardize
from dlbook.data.embedded import digits
from dlbook.experiments import side_by_side
from dlbook.scratch import functional as F
from dlbook.scratch.rules import Rule
from dlbook.scratch.scores import comparable
from dlbook.scratch.tensor import Tensor, no_grad


def digit_splits(rng: np.random.Generator) -> tuple[Dataset, ...]:
    """Standardized rows of 64 pixels: 1,000 to train on, 400 to validate, the rest to test."""
    return standardize(*split(digits().flat(), [1000, 400], rng))


@dataclass(frozen=True)
class Network:
    """A dense classifier that starts from He's initialization, times ``scale``.

    With ``batchnorm``, hidden layers always use the statistics of the examples at hand.
    """

    widths: tuple[int, ...] = (64, 32, 10)
    activation: Callable[[Tensor], Tensor] = F.relu
    batchnorm: bool = False
    scale: float = 1.0

    def start(self, seeds: int, rng: np.random.Generator) -> list[np.ndarray]:
        """For each layer in turn: transposed weights, bias and BatchNorm's scale, (seeds, ...)."""
        parameters: list[np.ndarray] = []
        for n_in, n_out in pairwise(self.widths):
            hidden = len(parameters) < 3 * (len(self.widths) - 2)
            deviation = (self.scale if hidden else 1) * np.sqrt(2 / n_in)
            parameters.append(rng.normal(0, deviation, (seeds, n_in, n_out)))
            parameters += [np.zeros((seeds, 1, n_out)), np.ones((seeds, 1, n_out))]
        return [parameter.astype(np.float32) for parameter in parameters]

    def log_probabilities(self, parameters: Sequence[Tensor], x: np.ndarray) -> Tensor:
        """Map inputs (..., examples, pixels) to (rates, seeds, examples, classes)."""
        gammas = parameters[2:-1:3] if self.batchnorm else ()
        zs = side_by_side.forward(x, parameters[::3], parameters[1::3], self.activation, gammas)
        return F.log_softmax(zs[-1], dim=-1)


class Sweep(NamedTuple):
    """Mini-batch losses (rates, seeds, steps); final scores (data sets, rates, seeds).

    A run that has diverged has an infinite loss.
    """

    step_loss: np.ndarray
    loss: np.ndarray
    error: np.ndarray


def sweep(
    rule: Rule,
    rates: ArrayLike,
    data: Sequence[Dataset],
    *,
    seed: int,
    seeds: int = 5,
    steps: int = 200,
    batch_size: int = 32,
    network: Network = Network(),
    schedule: Callable[[int], float] = lambda t: 1.0,
    **settings: Any,
) -> Sweep:
    """Train on the first data set with ``rates * schedule(t)``, then score on each data set."""
    rng = np.random.default_rng(seed)
    one_hot = np.eye(network.widths[-1], dtype=np.float32)

    def batch_loss(parameters: list[Tensor]) -> Tensor:
        x, y = data[0].take(rng.integers(len(data[0].x), size=(seeds, batch_size)))
        return (network.log_probabilities(parameters, x) * (one_hot[y] / -batch_size)).sum((2, 3))

    parameters, step_loss = side_by_side.train(
        network.start(seeds, rng), batch_loss, rule, rates, steps, schedule, **settings
    )
    losses, errors = [], []
    with no_grad(), np.errstate(all="ignore"):  # some networks may have diverged
        for x, y in data:
            final = network.log_probabilities(parameters, x).data
            losses.append(-final[..., np.arange(len(y)), y].mean(axis=-1))
            errors.append(side_by_side.error_rates(final, y))
    return Sweep(comparable(step_loss), comparable(losses), np.stack(errors))


def tuned(loss: np.ndarray) -> int:
    """The index of the rate whose median over the seeds is lowest, in a loss (rates, seeds)."""
    return int(np.median(loss, axis=1).argmin())


def select(validation: np.ndarray, test: np.ndarray) -> np.ndarray:
    """The test error of the trial (first axis) that validates best.

    >>> float(select(np.array([0.3, 0.1, 0.2]), np.array([0.3, 0.2, 0.1])))
    0.2
    """
    winner = validation.argmin(axis=0, keepdims=True)
    return np.take_along_axis(test, winner, axis=0)[0]
