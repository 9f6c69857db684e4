"""The step of Adam that the reader writes, and the mistakes that the grader knows."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from dlbook.practice import Lab
from dlbook.scratch import rules


def adam_step(
    w: np.ndarray,
    g: np.ndarray,
    mu: np.ndarray,
    v: np.ndarray,
    t: int,
    lr: float,
    alpha: float,
    beta: float,
    eps: float,
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """<<The new w, mu and v after step t. || Die neuen w, mu und v nach Schritt t.>>"""
    mu = alpha * mu + (1 - alpha) * g
    v = beta * v + (1 - beta) * g**2
    mu_hat = mu / (1 - alpha**t)
    v_hat = v / (1 - beta**t)
    return w - lr * mu_hat / (np.sqrt(v_hat) + eps), mu, v


def by_rule(
    w: np.ndarray, g: np.ndarray, mu: np.ndarray, v: np.ndarray, *settings: Any
) -> tuple[np.ndarray, ...]:
    w, state = rules.adam(w, g, dict(mu=mu, v=v), *settings)
    return w, state["mu"], state["v"]


def steps(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    """A first and a second step, a large ε, a matrix, gradients as small as ε, and a late step."""
    defaults = 0.9, 0.999, 1e-8
    yield *np.array([[1.0], [4.0], [0.0], [0.0]]), 1, 0.1, 0.5, 0.75, 0.0
    yield *np.array([[1.0, 2.0], [3.0, -2.0], [2.0, 1.0], [4.0, 8.0]]), 2, 0.1, 0.5, 0.75, 0.0
    yield *np.array([[1.0, 2.0], [3.0, -0.5], [0.0, 0.0], [0.0, 0.0]]), 1, 0.1, 0.5, 0.75, 1.0
    w, g, mu, root = rng.normal(size=(4, 2, 3)).round(1)
    yield w, g, mu, root**2, 5, 0.3, *defaults
    yield np.zeros(3), np.array([0.0, 1e-8, -1e4]), np.zeros(3), np.zeros(3), 1, 0.1, *defaults
    yield w, g, mu, root**2, 5000, 0.3, *defaults


def mistaken(
    *arguments: Any,
    square: Callable[..., Any] = np.square,
    average: Callable[..., Any] = rules.ema,
    factors: Callable[..., Any] = lambda alpha, beta, t: (1 - alpha**t, 1 - beta**t),
    ratio: Callable[..., Any] = lambda mu, v, eps: mu / (np.sqrt(v) + eps),
    stores_hats: bool = False,
) -> tuple[np.ndarray, ...]:
    """Adam's step, any part of which can be replaced by a wrong one."""
    w, g, mu, v, t, lr, alpha, beta, eps = arguments
    raw = average(mu, g, alpha), average(v, square(g), beta)
    hats = [moment / factor for moment, factor in zip(raw, factors(alpha, beta, t), strict=True)]
    return w - lr * ratio(*hats, eps), *(hats if stores_hats else raw)


ADAM_STEP = Lab(
    adam_step,
    alternative=by_rule,
    cases=steps,
    parts=("w", "mu", "v"),
    mistakes={
        "<<Your ε is inside the root. It is added after the root is taken. || "
        "Ihr ε steht unter der Wurzel. Es wird erst nach dem Wurzelziehen addiert.>>": partial(
            mistaken, ratio=lambda mu, v, eps: mu / np.sqrt(v + eps)
        ),
        "<<Your step uses the raw moments: the bias correction is missing. || "
        "Ihr Schritt verwendet die rohen Momente: Die Bias-Korrektur fehlt.>>": partial(
            mistaken, factors=lambda alpha, beta, t: (1, 1)
        ),
        "<<You correct only the first moment. The second starts at zero too. || "
        "Sie korrigieren nur das erste Moment. Auch das zweite startet bei null.>>": partial(
            mistaken, factors=lambda alpha, beta, t: (1 - alpha**t, 1)
        ),
        "<<Your correction fits only the first step. It has to fade as t grows. || "
        "Ihre Korrektur passt nur im ersten Schritt. Sie muss mit wachsendem t abklingen.>>": (
            partial(mistaken, factors=lambda alpha, beta, t: (1 - alpha, 1 - beta))
        ),
        "<<Your correction is one step ahead: t already counts from 1. || "
        "Ihre Korrektur ist einen Schritt voraus: t zählt bereits ab 1.>>": partial(
            mistaken, factors=lambda alpha, beta, t: (1 - alpha ** (t + 1), 1 - beta ** (t + 1))
        ),
        "<<You return the corrected moments. The next step needs the raw ones. || "
        "Sie geben die korrigierten Momente zurück. Der nächste Schritt braucht die rohen.>>": (
            partial(mistaken, stores_hats=True)
        ),
        "<<Your v averages the gradient, not its square. || "
        "Ihr v mittelt den Gradienten statt seines Quadrats.>>": partial(
            mistaken, square=lambda g: g
        ),
        "<<The decay rate belongs to the old average, not to the new value. || "
        "Der Abklingfaktor gehört zum alten Mittelwert, nicht zum neuen Wert.>>": partial(
            mistaken, average=lambda old, new, decay: rules.ema(new, old, decay)
        ),
        "<<You divide by the second moment instead of its root. || "
        "Sie teilen durch das zweite Moment statt durch seine Wurzel.>>": partial(
            mistaken, ratio=lambda mu, v, eps: mu / (v + eps)
        ),
        "<<Your denominator lacks ε, so a gradient of zero gives 0/0. || "
        "In Ihrem Nenner fehlt ε, sodass ein Gradient von null auf 0/0 führt.>>": partial(
            mistaken, ratio=lambda mu, v, eps: mu / np.sqrt(v)
        ),
        "<<You step uphill. The step is subtracted from the weights. || "
        "Sie gehen bergauf. Der Schritt wird von den Gewichten abgezogen.>>": partial(
            mistaken, ratio=lambda mu, v, eps: -mu / (np.sqrt(v) + eps)
        ),
    },
)
