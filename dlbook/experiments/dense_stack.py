"""Train many small dense classifiers at once: one for each learning rate and seed."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from dlbook.data.dataset import Dataset
from dlbook.experiments import side_by_side
from dlbook.experiments.signals import Activation
from dlbook.scratch import functional as F
from dlbook.scratch.rules import sgd
from dlbook.scratch.tensor import Tensor, no_grad


class Stack(NamedTuple):
    """Networks side by side: weights (rates, seeds, n_in, n_out), biases (rates, seeds, 1, n_out).

    The weights are stored transposed, so that one matrix product serves all networks.
    """

    weights: list[Tensor]
    biases: list[Tensor]
    phi: Activation

    def pre_activations(self, x: np.ndarray) -> list[Tensor]:
        """Return each layer's z (rates, seeds, examples, units); the last holds the logits."""
        return side_by_side.forward(x, self.weights, self.biases, self.phi)

    def error(self, data: Dataset) -> np.ndarray:
        """Return the error rates (rates, seeds)."""
        with no_grad(), np.errstate(all="ignore"):
            return side_by_side.error_rates(self.pre_activations(data.x)[-1].data, data.y)


def train_stack(
    widths: Sequence[int],
    phi: Activation,
    variance: Callable[[tuple[int, int]], float],
    data: Dataset,
    *,
    rates: Sequence[float],
    steps: int,
    seeds: Sequence[int],
    batch_size: int = 32,
) -> tuple[Stack, np.ndarray]:
    """Run gradient descent on mini-batches, from normal weights and zero biases.

    ``variance`` maps a layer's shape (n_out, n_in) to the variance of its weights. Returns the
    networks and the loss of each step (rates, seeds, steps).
    """
    rngs = [np.random.default_rng(seed) for seed in seeds]
    start = []
    for n_in, n_out in pairwise(widths):
        draws = np.stack([rng.normal(size=(n_in, n_out)) for rng in rngs])
        start += [np.sqrt(variance((n_out, n_in))) * draws, np.zeros((len(seeds), 1, n_out))]
    one_hot = np.eye(widths[-1], dtype=np.float32)[data.y]

    def stack(parameters: list[Tensor]) -> Stack:
        return Stack(parameters[::2], parameters[1::2], phi)

    def batch_loss(parameters: list[Tensor]) -> Tensor:
        rows = np.stack([rng.integers(len(data.x), size=batch_size) for rng in rngs])
        log_p = F.log_softmax(stack(parameters).pre_activations(data.x[rows])[-1], dim=-1)
        return -(log_p * one_hot[rows]).sum(-1).mean(-1)

    parameters, losses = side_by_side.train(start, batch_loss, sgd, rates, steps)
    return stack(parameters), losses
