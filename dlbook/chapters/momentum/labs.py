"""The step with momentum that the reader writes, and the mistakes that the grader knows."""

from collections.abc import Iterator

import numpy as np

from dlbook.practice import Lab
from dlbook.scratch.rules import ema


def momentum_step(
    w: np.ndarray, g: np.ndarray, mu: np.ndarray, lr: float, alpha: float
) -> tuple[np.ndarray, np.ndarray]:
    """<<The new weights and the new average. || Die neuen Gewichte und der neue Mittelwert.>>"""
    mu = alpha * mu + (1 - alpha) * g
    return w - lr * mu, mu


def steps(
    rng: np.random.Generator,
) -> Iterator[tuple[np.ndarray, np.ndarray, np.ndarray, float, float]]:
    """From rest, in motion, coasting without a gradient, a matrix, and a very long memory."""
    yield np.array([5.0]), np.array([8.0]), np.zeros(1), 0.5, 0.75
    yield np.array([1.0, -2.0]), np.array([10.0, -20.0]), np.array([5.0, 10.0]), 0.1, 0.8
    yield np.array([1.0, 0.0]), np.zeros(2), np.array([2.0, -4.0]), 0.5, 0.9
    for shape, lr, alpha in ((2, 3), 0.3, 0.6), ((3, 1, 2), 20.0, 0.999):
        w, g, mu = rng.normal(size=(3, *shape)).round(1)
        yield w, g, mu, lr, alpha


def along(w: np.ndarray, mu: np.ndarray, lr: float) -> tuple[np.ndarray, np.ndarray]:
    return w - lr * mu, mu


MOMENTUM_STEP = Lab(
    momentum_step,
    alternative=lambda w, g, mu, lr, alpha: along(w, g + alpha * (mu - g), lr),
    cases=steps,
    mistakes={
        "<<This is PyTorch's summed form. In an average, the new gradient gets only a share. || "
        "Das ist PyTorchs summierte Form. Im Mittelwert zählt der neue Gradient nur anteilig.>>": (
            lambda w, g, mu, lr, alpha: along(w, alpha * mu + g, lr)
        ),
        "<<The shares are swapped: α belongs to the old average. || "
        "Die Anteile sind vertauscht: α gehört zum alten Mittelwert.>>": (
            lambda w, g, mu, lr, alpha: along(w, ema(g, mu, alpha), lr)
        ),
        "<<You step along the old average. Update it first. || "
        "Ihr Schritt folgt dem alten Mittelwert. Schreiben Sie ihn zuerst fort.>>": (
            lambda w, g, mu, lr, alpha: (w - lr * mu, ema(mu, g, alpha))
        ),
        "<<Your average is right, but you step along the gradient. || "
        "Ihr Mittelwert stimmt, aber Ihr Schritt folgt dem Gradienten.>>": (
            lambda w, g, mu, lr, alpha: (w - lr * g, ema(mu, g, alpha))
        ),
        "<<You step uphill. Like the gradient, its average points to where the loss rises. || "
        "Sie gehen bergauf. Wie der Gradient zeigt auch sein Mittelwert in Richtung Anstieg.>>": (
            lambda w, g, mu, lr, alpha: along(w, ema(mu, g, alpha), -lr)
        ),
        "<<The weights are right, but you return the old average. || "
        "Die Gewichte stimmen, aber Sie geben den alten Mittelwert zurück.>>": (
            lambda w, g, mu, lr, alpha: (w - lr * ema(mu, g, alpha), mu)
        ),
        "<<Return the average as well: the next step needs it. || "
        "Geben Sie auch den Mittelwert zurück: Der nächste Schritt braucht ihn.>>": (
            lambda w, g, mu, lr, alpha: w - lr * ema(mu, g, alpha)
        ),
        "<<The order is wrong: first the weights, then the average. || "
        "Die Reihenfolge stimmt nicht: erst die Gewichte, dann der Mittelwert.>>": (
            lambda w, g, mu, lr, alpha: momentum_step(w, g, mu, lr, alpha)[::-1]
        ),
    },
)
