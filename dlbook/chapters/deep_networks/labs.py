"""The function that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from dlbook.practice import Lab

Layers = list[np.ndarray]


def mlp_forward(x: np.ndarray, weights: Layers, biases: Layers) -> np.ndarray:
    """<<The output of a ReLU network. || Die Ausgabe eines ReLU-Netzes.>>"""
    a = x
    for w, b in zip(weights[:-1], biases[:-1], strict=True):
        a = np.maximum(a @ w.T + b, 0)
    return a @ weights[-1].T + biases[-1]


def networks(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, Layers, Layers]]:
    """One layer, two, square ones in which a wrong transpose still fits, and unequal ones."""
    yield np.array([[1.0, 2.0]]), [np.array([[1.0, -3.0]])], [np.array([2.0])]
    yield (
        np.array([[3.0], [-2.0]]),
        [np.array([[1.0], [-1.0]]), np.array([[2.0, -4.0]])],
        [np.array([1.0, 2.0]), np.array([-1.0])],
    )
    for batch, widths in [(2, [2, 2, 2]), (4, [3, 5, 4, 2]), (1, [2, 6, 3, 5, 4, 3])]:
        weights = [rng.normal(size=(n_out, n_in)).round(1) for n_in, n_out in pairwise(widths)]
        biases = [rng.normal(size=width).round(1) for width in widths[1:]]
        yield rng.normal(size=(batch, widths[0])).round(1), weights, biases


def by_recursion(x: np.ndarray, weights: Layers, biases: Layers) -> np.ndarray:
    z = np.einsum("ij,nj->ni", weights[0], x) + biases[0]
    return by_recursion(z * (z > 0), weights[1:], biases[1:]) if weights[1:] else z


def without_relu(x: np.ndarray, weights: Layers, biases: Layers) -> np.ndarray:
    for w, b in zip(weights, biases, strict=True):
        x = x @ w.T + b
    return x


def bias_after_relu(x: np.ndarray, weights: Layers, biases: Layers) -> np.ndarray:
    for w, b in zip(weights[:-1], biases[:-1], strict=True):
        x = np.maximum(x @ w.T, 0) + b
    return x @ weights[-1].T + biases[-1]


MLP_FORWARD = Lab(
    mlp_forward,
    alternative=by_recursion,
    cases=networks,
    mistakes={
        "<<You apply ReLU to the last layer too. Its outputs may be negative. || "
        "Sie wenden ReLU auch auf die letzte Schicht an. Deren Ausgaben dürfen negativ sein.>>": (
            lambda x, weights, biases: np.maximum(mlp_forward(x, weights, biases), 0)
        ),
        "<<Without an activation function, your layers collapse into one. || "
        "Ohne Aktivierungsfunktion fallen Ihre Schichten zu einer zusammen.>>": without_relu,
        "<<The bias belongs to the pre-activation: add it before the ReLU. || "
        "Der Bias gehört zur Voraktivierung: Addieren Sie ihn vor der ReLU.>>": bias_after_relu,
        "<<The biases are missing. || Die Bias-Werte fehlen.>>": (
            lambda x, weights, biases: mlp_forward(x, weights, [0 * b for b in biases])
        ),
        "<<You read the weights as (in, out), but each row belongs to one unit. || "
        "Sie lesen die Gewichte als (in, out), doch jede Zeile gehört zu einem Neuron.>>": (
            lambda x, weights, biases: mlp_forward(x, [w.T for w in weights], biases)
        ),
        "<<You apply ReLU to the input too. It belongs only behind hidden layers. || "
        "Sie wenden ReLU auch auf die Eingabe an. ReLU folgt nur auf verborgene Schichten.>>": (
            lambda x, weights, biases: mlp_forward(np.maximum(x, 0), weights, biases)
        ),
    },
)
