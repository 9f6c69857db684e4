"""The numbers of the worked parameter count, and of the exercises."""

from itertools import count

import numpy as np

from dlbook.experiments.deep_networks import tent
from dlbook.notebook import insert
from dlbook.pytorch.networks.dense import mlp
from dlbook.pytorch.summary import count_parameters
from dlbook.scratch import nn
from dlbook.scratch.training import predict


def parameter_count() -> None:
    """The size of a classifier for 28×28 images, and the share of its first layer."""
    counts = [size for size in map(count_parameters, mlp([784, 256, 128, 10])) if size]
    insert(total=sum(counts), first_share=counts[0] / sum(counts))


def budget_exercise() -> None:
    """The widest single hidden layer that has no more parameters than three narrow ones."""
    budget = count_parameters(mlp([64, 32, 32, 32, 10]))
    affordable = [n for n in range(1, 99) if count_parameters(mlp([64, n, 10])) <= budget]
    insert(narrow_total=budget, wide=max(affordable))


def merging_exercise() -> None:
    """Two affine layers as one."""
    A, a = np.array([[1, 2], [0, -1], [3, 1]]), np.array([1, 0, -2])
    B, b = np.array([[2, 1, -1]]), 3
    insert(A=A, a=a, B=B, b=b, merged=B @ A, merged_bias=(B @ a + b)[0])


def sawtooth_exercise(three_layers: nn.Module) -> None:
    """The way of 0.3 through three tent maps, and the slope of their network there."""
    orbit = [np.array(0.3)]
    for _ in range(3):
        orbit.append(tent(orbit[-1]))
    here, nearby = predict(three_layers, np.array([[0.3], [0.301]]))[:, 0]
    insert(orbit=orbit, slope=(nearby - here) / 0.001)


def width_exercise() -> None:
    """The least width at which the bound for two hidden layers allows 2²⁰ pieces."""
    insert(least_width=next(n for n in count(1) if (n + 1) ** 2 >= 2**20))


def best_affine_fit(X: np.ndarray, y: np.ndarray) -> np.ndarray:
    """Return the weights, followed by the bias, with the least squared error."""
    fit, squares, *_ = np.linalg.lstsq(np.column_stack([X, np.ones(len(X))]), y.ravel())
    insert(least_loss=squares[0] / len(X))
    return fit
