"""Both passes of BatchNorm for the reader to write, and the mistakes that the grader knows."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from dlbook.practice import Lab
from dlbook.scratch import functional as F
from dlbook.scratch.tensor import Tensor

WRONG_DIVISORS: dict[str, Callable[..., Any]] = {
    "<<You divide the sum of squares by B - 1. For normalizing, divide by B. || "
    "Sie teilen die Quadratsumme durch B - 1. Beim Normalisieren wird durch B geteilt.>>": (
        lambda z, eps: np.sqrt(z.var(axis=0, ddof=1) + eps)
    ),
    "<<Your ε is outside the root. Unlike in Adam, it is added to the variance. || "
    "Ihr ε steht außerhalb der Wurzel. Anders als bei Adam wird es zur Varianz addiert.>>": (
        lambda z, eps: z.std(axis=0) + eps
    ),
    "<<Your denominator lacks ε, so a constant unit gives 0/0. || "
    "In Ihrem Nenner fehlt ε, sodass ein konstantes Neuron auf 0/0 führt.>>": (
        lambda z, eps: z.std(axis=0)
    ),
    "<<You divide by the variance instead of its root. || "
    "Sie teilen durch die Varianz statt durch ihre Wurzel.>>": lambda z, eps: z.var(axis=0) + eps,
}


def batchnorm_forward(z: np.ndarray, gamma: np.ndarray, beta: np.ndarray, eps: float) -> np.ndarray:
    """<<The output y in training. || Die Ausgabe y im Training.>>"""
    z_hat = (z - z.mean(axis=0)) / np.sqrt(z.var(axis=0) + eps)
    return gamma * z_hat + beta


def batches(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    """One unit, two, a large ε, a wide and a square batch, and a constant and a distant unit."""
    two = np.array([[1.0, 0.0], [1.0, 8.0], [5.0, 2.0], [5.0, 14.0]])
    yield np.array([[1.0], [5.0]]), np.array([3.0]), np.array([1.0]), 1e-5
    yield two, np.array([3.0, -1.0]), np.array([1.0, 2.0]), 1e-5
    yield two, np.array([3.0, -1.0]), np.array([1.0, 2.0]), 5.0
    for units in 5, 3:
        yield rng.normal(1, 2, (3, units)).round(1), *rng.normal(size=(2, units)).round(1), 1e-5
    extreme = np.array([[3.0, 1001.0], [3.0, 1002.0], [3.0, 1006.0]])
    yield extreme, np.array([2.0, 0.5]), np.array([-1.0, 0.0]), 1e-5


def forward_over(*arguments: Any, axis: int | None) -> np.ndarray:
    z, gamma, beta, eps = arguments
    mean, variance = z.mean(axis, keepdims=True), z.var(axis, keepdims=True)
    return gamma * (z - mean) / np.sqrt(variance + eps) + beta


def forward_with(*arguments: Any, divisor: Callable[..., Any]) -> np.ndarray:
    z, gamma, beta, eps = arguments
    return gamma * (z - z.mean(axis=0)) / divisor(z, eps) + beta


def by_library(z: Any, gamma: Any, beta: Any, eps: float) -> Tensor:
    return F.batch_norm(z, None, None, gamma, beta, training=True, eps=eps)


BATCHNORM_FORWARD = Lab(
    batchnorm_forward,
    alternative=lambda *arguments: by_library(*arguments).data,
    cases=batches,
    mistakes={
        "<<You average over the units of each example. That is LayerNorm. || "
        "Sie mitteln über die Neuronen jedes Beispiels. Das ist LayerNorm.>>": partial(
            forward_over, axis=1
        ),
        "<<You average over the whole array. Each unit has its own statistics. || "
        "Sie mitteln über das ganze Array. Jedes Neuron hat seine eigenen Statistiken.>>": partial(
            forward_over, axis=None
        ),
        "<<You only normalize. Scale and shift are missing. || "
        "Sie normalisieren nur. Skalierung und Verschiebung fehlen.>>": (
            lambda z, gamma, beta, eps: batchnorm_forward(z, gamma**0, 0 * beta, eps)
        ),
        "<<You shift before you scale. The shift comes last. || "
        "Sie verschieben vor dem Skalieren. Die Verschiebung kommt zuletzt.>>": (
            lambda z, gamma, beta, eps: batchnorm_forward(z, gamma, gamma * beta, eps)
        ),
        **{text: partial(forward_with, divisor=wrong) for text, wrong in WRONG_DIVISORS.items()},
    },
)


def batchnorm_backward(
    dy: np.ndarray, z: np.ndarray, gamma: np.ndarray, eps: float
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """<<The gradients dz, dgamma, dbeta. || Die Gradienten dz, dgamma, dbeta.>>"""
    s = np.sqrt(z.var(axis=0) + eps)
    z_hat = (z - z.mean(axis=0)) / s
    dgamma, dbeta = (dy * z_hat).sum(axis=0), dy.sum(axis=0)
    dz = gamma / s * (dy - (dbeta + z_hat * dgamma) / len(z))
    return dz, dgamma, dbeta


def arriving_gradients(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    """A loss that sees one output, then the batches of the forward pass with random gradients."""
    yield np.eye(4, 1), np.array([[1.0], [7.0], [9.0], [15.0]]), np.array([2.0]), 1e-5
    for z, gamma, _, eps in list(batches(rng))[1:]:
        yield rng.normal(size=z.shape).round(1), z, gamma, eps


def by_tape(dy: np.ndarray, z: np.ndarray, gamma: np.ndarray, eps: float) -> tuple[Any, ...]:
    inputs = [Tensor(values, requires_grad=True) for values in (z, gamma, 0 * gamma)]
    by_library(inputs[0], inputs[1], inputs[2], eps).backward(dy)
    return tuple(tensor.grad for tensor in inputs)


def backward_with(
    *arguments: Any,
    divisor: Callable[..., Any] = lambda z, eps: np.sqrt(z.var(axis=0) + eps),
    routes: tuple[float, float] = (1, 1),
    within: Callable[..., Any] = np.mean,
    shared: Callable[..., Any] = np.sum,
) -> tuple[np.ndarray, ...]:
    """The backward pass, with weights for the ``routes`` through the mean and the variance."""
    dy, z, gamma, eps = arguments
    s = divisor(z, eps)
    z_hat = (z - z.mean(axis=0)) / s
    indirect = routes[0] * within(dy, 0) + routes[1] * z_hat * within(dy * z_hat, 0)
    return gamma / s * (dy - indirect), shared(dy * z_hat, 0), shared(dy, 0)


BATCHNORM_BACKWARD = Lab(
    batchnorm_backward,
    alternative=by_tape,
    cases=arriving_gradients,
    parts=("dz", "dgamma", "dbeta"),
    mistakes={
        "<<You treat mean and variance as constants, but both depend on z. || "
        "Sie behandeln Mittelwert und Varianz als Konstanten, doch beide hängen von z ab.>>": (
            partial(backward_with, routes=(0, 0))
        ),
        "<<The route through the variance is missing. || Der Weg über die Varianz fehlt.>>": (
            partial(backward_with, routes=(1, 0))
        ),
        "<<The route through the mean is missing. || Der Weg über den Mittelwert fehlt.>>": (
            partial(backward_with, routes=(0, 1))
        ),
        "<<In dz, both sums over the batch lack their factor 1/B. || "
        "In dz fehlt beiden Summen über den Batch der Faktor 1/B.>>": partial(
            backward_with, within=np.sum
        ),
        "<<You average dgamma and dbeta. A shared parameter gets the sum over the batch. || "
        "Sie mitteln dgamma und dbeta. Ein gemeinsamer Parameter erhält die Summe.>>": partial(
            backward_with, shared=np.mean
        ),
        "<<Your dz lacks the scale γ, which the gradient passes first. || "
        "In Ihrem dz fehlt der Faktor γ, den der Gradient zuerst durchläuft.>>": (
            lambda dy, z, gamma, eps: batchnorm_backward(dy, z, gamma**0, eps)
        ),
        **{text: partial(backward_with, divisor=wrong) for text, wrong in WRONG_DIVISORS.items()},
    },
)
