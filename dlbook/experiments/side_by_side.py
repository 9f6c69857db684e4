"""Run dense networks side by side: one for each learning rate and seed.

Every parameter gets two leading axes, rates and seeds, so that one matrix product serves all runs.
Runs of one seed share their start and their mini-batches: they differ in the rate alone.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from dlbook.experiments.signals import Activation
from dlbook.scratch.functional.normalization import normalize_over
from dlbook.scratch.rules import Rule, State
from dlbook.scratch.scores import mistakes
from dlbook.scratch.tensor import Tensor


def forward(
    x: np.ndarray,
    weights: Sequence[Tensor],
    biases: Sequence[Tensor],
    phi: Activation,
    gammas: Sequence[Tensor] = (),
) -> list[Tensor]:
    """Return each layer's z (rates, seeds, examples, units); the last holds the logits.

    The weights are transposed. As many layers as there are ``gammas`` use batch normalization.
    """
    zs: list[Tensor] = []
    for layer, (weight, bias) in enumerate(zip(weights, biases, strict=True)):
        z = (phi(zs[-1]) if zs else Tensor(x)) @ weight
        if layer < len(gammas):
            z = gammas[layer] * normalize_over(z, axes=(2,))[0]
        zs.append(z + bias)
    return zs


def train(
    start: Sequence[np.ndarray],
    batch_loss: Callable[[list[Tensor]], Tensor],
    rule: Rule,
    rates: ArrayLike,
    steps: int,
    schedule: Callable[[int], float] = lambda t: 1.0,
    **settings: Any,
) -> tuple[list[Tensor], np.ndarray]:
    """Train a copy of the parameters ``start``, each (seeds, rows, columns), at every rate.

    ``batch_loss(parameters)`` draws a mini-batch per seed and returns the losses (rates, seeds).
    Returns the final parameters and the loss of each step (rates, seeds, steps).
    """
    lr = np.asarray(rates, dtype=np.float32).reshape(-1, 1, 1, 1)
    parameters = [
        Tensor(np.stack([w] * len(lr), dtype=np.float32), requires_grad=True) for w in start
    ]
    states: list[State] = [{} for _ in parameters]
    losses = []
    with np.errstate(all="ignore"):  # some rates are meant to diverge
        for t in range(1, steps + 1):
            loss = batch_loss(parameters)
            losses.append(loss.data)
            loss.sum().backward()
            rate = lr * float(schedule(t))
            for i, w in enumerate(parameters):
                if w.grad is not None:
                    moved, states[i] = rule(w.data, w.grad, states[i], t, rate, **settings)
                    parameters[i] = Tensor(moved, requires_grad=True)
    return parameters, np.stack(losses, axis=-1)


def error_rates(outputs: np.ndarray, labels: np.ndarray) -> np.ndarray:
    """The share of wrong decisions among outputs (rates, seeds, examples, classes)."""
    return mistakes(outputs, labels).mean(axis=-1)
