"""The functions that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from dlbook.practice import Lab
from dlbook.scratch import rules

Step = tuple[np.ndarray, np.ndarray, np.ndarray]

SUMMED = (
    "<<Our loss is a mean, so λ has to be multiplied by the number of examples. || "
    "Unser Verlust ist ein Mittelwert, deshalb wird λ mit der Zahl der Beispiele multipliziert.>>"
)
DOUBLED = (
    "<<Your penalty is twice as strong as it should be: its ½ cancels the derivative's 2. || "
    "Ihr Strafterm ist doppelt so stark wie verlangt: Sein Faktor ½ kürzt die 2 der Ableitung.>>"
)
WRONG_SIGN = (
    "<<Your sign pushes the weights away from zero. || "
    "Ihr Vorzeichen treibt die Gewichte von der Null weg.>>"
)
NO_RATE = (
    "<<The decay has to be multiplied by the learning rate too. || "
    "Auch der Zerfall muss mit der Lernrate multipliziert werden.>>"
)


def ridge(x: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """<<The weights of ridge regression. || Die Gewichte der Ridge-Regression.>>"""
    n, d = x.shape
    return np.linalg.solve(x.T @ x + n * lam * np.eye(d), x.T @ y)


def regressions(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray, float]]:
    """One feature, two, no penalty, identical sensors, more features than examples, a huge λ."""
    x, y = np.array([[1.0, 0.0], [1.0, 1.0], [1.0, 2.0]]), np.array([1.0, 3.0, 2.0])
    yield np.array([[1.0], [2.0]]), np.array([2.0, 4.0]), 2.5
    yield x, y, 1.0
    yield x, y, 0.0
    yield np.array([[1.0, 1.0], [2.0, 2.0]]), np.array([2.0, 4.0]), 0.5
    yield rng.normal(size=(2, 4)).round(1), np.array([1.0, -2.0]), 0.1
    yield rng.normal(size=(6, 3)).round(1), rng.normal(size=6).round(1), 1000.0


def by_added_examples(x: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    rows = np.sqrt(len(x) * lam) * np.eye(x.shape[1])
    return np.linalg.lstsq(np.vstack([x, rows]), np.append(y, np.zeros(len(rows))))[0]


RIDGE = Lab(
    ridge,
    alternative=by_added_examples,
    cases=regressions,
    mistakes={
        SUMMED: lambda x, y, lam: ridge(x, y, lam / len(x)),
        DOUBLED: lambda x, y, lam: ridge(x, y, 2 * lam),
        "<<Your penalty is half as strong as it should be: the ½ cancels in the gradient. || "
        "Ihr Strafterm ist nur halb so stark wie verlangt: Das ½ kürzt sich im Gradienten.>>": (
            lambda x, y, lam: ridge(x, y, lam / 2)
        ),
        "<<You multiply λ by the number of features, not of examples. || "
        "Sie multiplizieren λ mit der Zahl der Merkmale statt mit der der Beispiele.>>": (
            lambda x, y, lam: ridge(x, y, lam * x.shape[1] / len(x))
        ),
        "<<You add the penalty to every entry of the matrix. It belongs on the diagonal. || "
        "Sie addieren den Strafterm zu jedem Eintrag der Matrix. Er gehört auf die Diagonale.>>": (
            lambda x, y, lam: np.linalg.solve(x.T @ x + len(x) * lam, x.T @ y)
        ),
        "<<In NumPy, / and ** -1 invert each entry, not the matrix. || "
        "In NumPy bilden / und ** -1 den Kehrwert jedes Eintrags, nicht die Inverse.>>": (
            lambda x, y, lam: (x.T @ x + len(x) * lam * np.eye(x.shape[1])) ** -1 @ x.T @ y
        ),
    },
)


def adamw_step(
    w: np.ndarray,
    g: np.ndarray,
    mu: np.ndarray,
    v: np.ndarray,
    t: int,
    lr: float,
    alpha: float,
    beta: float,
    eps: float,
    lam: float,
) -> Step:
    """<<The new w, mu and v. || Die neuen Werte w, mu und v.>>"""
    mu = alpha * mu + (1 - alpha) * g
    v = beta * v + (1 - beta) * g**2
    mu_hat, v_hat = mu / (1 - alpha**t), v / (1 - beta**t)
    w = (1 - lr * lam) * w - lr * mu_hat / (np.sqrt(v_hat) + eps)
    return w, mu, v


def steps(rng: np.random.Generator) -> Iterator[tuple[Any, ...]]:
    """A first step, a zero gradient, a later step with a coarse ε, tiny gradients, no decay."""
    one, zero = np.ones(1), np.zeros(1)
    yield one, 2 * one, zero, zero, 1, 0.1, 0.9, 0.99, 1e-8, 0.5
    yield -2 * one, zero, zero, zero, 1, 0.1, 0.9, 0.99, 1e-8, 0.5
    yield *np.array([[1.0, -2.0], [3.0, 0.5], [1.0, -1.0], [4.0, 1.0]]), 3, 0.2, 0.5, 0.8, 0.1, 2.0
    yield one, 1e-8 * one, zero, zero, 1, 0.1, 0.9, 0.999, 1e-8, 0.01
    w, g, mu, root = rng.normal(size=(4, 2, 3)).round(1)
    yield w, g, mu, root**2, 1000, 0.01, 0.9, 0.999, 1e-8, 0.1
    yield w, g, mu, root**2, 2, 0.01, 0.9, 0.999, 1e-8, 0.0


def by_rule(*arguments: Any, **switches: bool) -> Step:
    w, g, mu, v, t, lr, alpha, beta, eps, lam = arguments
    settings = dict(alpha=alpha, beta=beta, eps=eps, **switches)
    w, state = rules.adamw(w, g, dict(mu=mu, v=v), t, lr, lam, **settings)
    return w, state["mu"], state["v"]


def with_decay(mistaken: Callable[[float, float], float]) -> Callable[..., Step]:
    """A step that takes ``mistaken(lam, lr)`` for λ."""
    return lambda *arguments: by_rule(*arguments[:-1], mistaken(arguments[-1], arguments[5]))


def coupled(w: np.ndarray, g: np.ndarray, *rest: Any, also_decays: bool = False) -> Step:
    *others, lam = rest
    return by_rule(w, g + lam * w, *others, lam * also_decays)


def decay_last(*arguments: Any) -> Step:
    w, mu, v = by_rule(*arguments[:-1], 0)
    return (1 - arguments[5] * arguments[-1]) * w, mu, v


def corrected_state(*arguments: Any) -> Step:
    (w, mu, v), (t, _, alpha, beta) = adamw_step(*arguments), arguments[4:8]
    return w, rules.debias(mu, alpha, t), rules.debias(v, beta, t)


def eps_in_root(*arguments: Any) -> Step:
    w, *_, lr, _, _, eps, lam = arguments
    _, mu_hat, v_hat = corrected_state(*arguments)
    return (1 - lr * lam) * w - lr * mu_hat / np.sqrt(v_hat + eps), *adamw_step(*arguments)[1:]


ADAMW_STEP = Lab(
    adamw_step,
    alternative=by_rule,
    cases=steps,
    mistakes={
        "<<That is Adam with an L2 penalty: your decay enters the moments. || "
        "Das ist Adam mit L2-Strafterm: Ihr Zerfall geht in die Momente ein.>>": coupled,
        "<<You regularize twice, in the gradient and in the weights. || "
        "Sie regularisieren doppelt, im Gradienten und an den Gewichten.>>": (
            partial(coupled, also_decays=True)
        ),
        "<<You shrink Adam's step too. The decay applies to the old weights alone. || "
        "Sie verkleinern auch Adams Schritt. Der Zerfall trifft nur die alten Gewichte.>>": (
            decay_last
        ),
        NO_RATE: with_decay(lambda lam, lr: lam / lr),
        WRONG_SIGN: with_decay(lambda lam, lr: -lam),
        "<<That is plain Adam: the decay is missing. || Das ist Adam ohne Zerfall.>>": with_decay(
            lambda lam, lr: 0
        ),
        "<<The bias correction is missing. || Die Bias-Korrektur fehlt.>>": (
            partial(by_rule, bias_correction=False)
        ),
        "<<You return the corrected moments. The next step needs the uncorrected ones. || "
        "Sie geben die korrigierten Momente zurück. Der nächste Schritt braucht die "
        "unkorrigierten.>>": corrected_state,
        "<<Your ε is inside the root. || Ihr ε steht unter der Wurzel.>>": eps_in_root,
    },
)
