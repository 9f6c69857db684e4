"""The step of RMSprop that the reader writes, and the mistakes that the grader knows."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from dlbook.practice import Lab
from dlbook.scratch import rules


def rmsprop_step(
    w: np.ndarray, g: np.ndarray, v: np.ndarray, lr: float, beta: float, eps: float
) -> tuple[np.ndarray, np.ndarray]:
    """<<The new w and v after one step. || Die neuen w und v nach einem Schritt.>>"""
    v = beta * v + (1 - beta) * g**2
    return w - lr * g / (np.sqrt(v) + eps), v


def by_rule(w: np.ndarray, g: np.ndarray, v: np.ndarray, *settings: Any) -> tuple[np.ndarray, ...]:
    w, state = rules.rmsprop(w, g, dict(v=v), 1, *settings)
    return w, state["v"]


def steps(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    """A first step, a later one, a large ε, a matrix, and gradients from zero to huge."""
    yield *np.array([[1.0], [4.0], [0.0]]), 0.1, 0.75, 0.0
    yield *np.array([[1.0, 2.0], [2.0, -3.0], [4.0, 9.0]]), 0.1, 0.75, 0.0
    yield *np.array([[1.0, 2.0], [4.0, -6.0], [0.0, 0.0]]), 0.3, 0.75, 1.0
    w, g, root = rng.normal(size=(3, 2, 3)).round(1)
    yield w, g, root**2, 0.01, 0.9, 1e-8
    yield np.zeros(3), np.array([0.0, 1e-7, -1e4]), np.zeros(3), 0.01, 0.99, 1e-8


def mistaken(
    *arguments: Any,
    average: Callable[..., Any] = lambda v, g, beta: rules.ema(v, g**2, beta),
    divisor: Callable[..., Any] = lambda v, eps: np.sqrt(v) + eps,
    stale: bool = False,
) -> tuple[np.ndarray, np.ndarray]:
    """RMSprop's step, any part of which can be replaced by a wrong one."""
    w, g, old, lr, beta, eps = arguments
    v = average(old, g, beta)
    return w - lr * g / divisor(old if stale else v, eps), v


RMSPROP_STEP = Lab(
    rmsprop_step,
    alternative=by_rule,
    cases=steps,
    parts=("w", "v"),
    mistakes={
        "<<Your ε is inside the root. It is added after the root is taken. || "
        "Ihr ε steht unter der Wurzel. Es wird erst nach dem Wurzelziehen addiert.>>": partial(
            mistaken, divisor=lambda v, eps: np.sqrt(v + eps)
        ),
        "<<You divide by the mean square instead of its root. || "
        "Sie teilen durch den Mittelwert der Quadrate statt durch seine Wurzel.>>": partial(
            mistaken, divisor=lambda v, eps: v + eps
        ),
        "<<Your denominator lacks ε, so a gradient of zero gives 0/0. || "
        "In Ihrem Nenner fehlt ε, sodass ein Gradient von null auf 0/0 führt.>>": partial(
            mistaken, divisor=lambda v, eps: np.sqrt(v)
        ),
        "<<You step uphill. The step is subtracted from the weights. || "
        "Sie gehen bergauf. Der Schritt wird von den Gewichten abgezogen.>>": partial(
            mistaken, divisor=lambda v, eps: -np.sqrt(v) - eps
        ),
        "<<Your step uses the old v. Update the average first. || "
        "Ihr Schritt verwendet das alte v. Schreiben Sie zuerst den Mittelwert fort.>>": partial(
            mistaken, stale=True
        ),
        "<<Your v averages the gradient, not its square. || "
        "Ihr v mittelt den Gradienten statt seines Quadrats.>>": partial(
            mistaken, average=rules.ema
        ),
        "<<You add up the squares and never forget one. That is AdaGrad. || "
        "Sie summieren die Quadrate, ohne je eines zu vergessen. Das ist AdaGrad.>>": partial(
            mistaken, average=lambda v, g, beta: v + g**2
        ),
        "<<The new square enters in full. The two shares have to add up to one. || "
        "Das neue Quadrat geht voll ein. Beide Anteile müssen zusammen eins ergeben.>>": partial(
            mistaken, average=lambda v, g, beta: beta * v + g**2
        ),
        "<<The decay rate belongs to the old average, not to the new square. || "
        "Der Abklingfaktor gehört zum alten Mittelwert, nicht zum neuen Quadrat.>>": partial(
            mistaken, average=lambda v, g, beta: rules.ema(g**2, v, beta)
        ),
    },
)
