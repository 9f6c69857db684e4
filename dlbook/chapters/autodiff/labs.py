"""The functions that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from dlbook.practice import Lab

Arrays = tuple[np.ndarray, np.ndarray, np.ndarray]
Scalar = Callable[[Any], Any]


def dense_backward(x: np.ndarray, w: np.ndarray, grad: np.ndarray) -> Arrays:
    """<<dx, dw, db for z = x @ w.T + b. || dx, dw, db für z = x @ w.T + b.>>"""
    return grad @ w, grad.T @ x, grad.sum(axis=0)


def layers(rng: np.random.Generator) -> Iterator[Arrays]:
    """One unit, a square layer in which a wrong transpose still fits, and unequal sizes."""
    yield np.array([[1.0, 2.0]]), np.array([[3.0, -1.0]]), np.array([[2.0]])
    for batch, n_in, n_out in [(2, 2, 2), (2, 3, 1), (4, 3, 2), (1, 2, 3), (5, 1, 4)]:
        x, w, grad = (
            rng.choice([-3.0, -2.0, -1.0, 1.0, 2.0, 4.0], shape)
            for shape in [(batch, n_in), (n_out, n_in), (batch, n_out)]
        )
        yield x, w, grad


def example_by_example(x: np.ndarray, w: np.ndarray, grad: np.ndarray) -> Arrays:
    dw = np.sum([np.outer(delta, a) for delta, a in zip(grad, x, strict=True)], axis=0)
    return np.array([w.T @ delta for delta in grad]), dw, np.ones(len(x)) @ grad


DENSE_BACKWARD = Lab(
    dense_backward,
    alternative=example_by_example,
    cases=layers,
    parts=("dx", "dw", "db"),
    mistakes={
        "<<Your dw is transposed. A gradient has the shape of what it belongs to. || "
        "Ihr dw ist transponiert. Ein Gradient hat die Form der Größe, zu der er gehört.>>": (
            lambda x, w, grad: (grad @ w, x.T @ grad, grad.sum(axis=0))
        ),
        "<<You average over the batch. The shares add up; any mean is already in grad. || "
        "Sie mitteln über den Batch. Die Beiträge addieren sich; "
        "eine Mittelung steckt schon in grad.>>": (
            lambda x, w, grad: (grad @ w, grad.T @ x / len(x), grad.mean(axis=0))
        ),
        "<<Your db is a mean. The shares of a value that is used many times add up. || "
        "Ihr db ist ein Mittelwert. Bei mehrfacher Verwendung addieren sich die Beiträge.>>": (
            lambda x, w, grad: (grad @ w, grad.T @ x, grad.mean(axis=0))
        ),
        "<<Your db has a row per example, but all examples share one bias. || "
        "Ihr db hat eine Zeile pro Beispiel, aber alle Beispiele teilen sich einen Bias.>>": (
            lambda x, w, grad: (grad @ w, grad.T @ x, grad)
        ),
        "<<For db you sum over the units instead of the examples. || "
        "Für db summieren Sie über die Neuronen statt über die Beispiele.>>": (
            lambda x, w, grad: (grad @ w, grad.T @ x, grad.sum(axis=1))
        ),
        "<<For db you sum over everything, but each unit has a bias of its own. || "
        "Für db summieren Sie über alles, aber jedes Neuron hat seinen eigenen Bias.>>": (
            lambda x, w, grad: (grad @ w, grad.T @ x, grad.sum())
        ),
        "<<For dx you transpose w as in the forward pass. The way back leads from out to in. || "
        "Für dx transponieren Sie w wie im Vorwärtsdurchlauf. Zurück geht es von out nach in.>>": (
            lambda x, w, grad: (grad @ w.T, grad.T @ x, grad.sum(axis=0))
        ),
    },
)


def numerical_gradient(f: Scalar, x: np.ndarray, eps: float) -> np.ndarray:
    """<<Central differences of f at x. || Zentrale Differenzenquotienten von f bei x.>>"""
    gradient = np.zeros(x.shape)
    for index in np.ndindex(x.shape):
        step = np.zeros(x.shape)
        step[index] = eps
        gradient[index] = (f(x + step) - f(x - step)) / (2 * eps)
    return gradient


def cubes(x: Any) -> Any:
    """lambda x: (x**3).sum()"""
    return (x**3).sum()


def product(x: Any) -> Any:
    """lambda x: x[0] * x[1] ** 2"""
    return x[0] * x[1] ** 2


def coupled(x: Any) -> Any:
    """lambda x: x.sum() * (x**2).sum()"""
    return x.sum() * (x**2).sum()


def functions(rng: np.random.Generator) -> Iterator[tuple[Scalar, np.ndarray, float]]:
    """Long steps, which tell the quotients apart, then more axes and a short step."""
    yield cubes, np.array([2.0]), 1.0
    yield product, np.array([3.0, -1.0]), 0.5
    yield coupled, np.array([1.0, 0.0, -3.0]), 0.1
    yield coupled, np.array([[1.0, 2.0, 0.0], [-1.0, 4.0, 3.0]]), 0.1
    yield coupled, rng.normal(size=(2, 1, 3)).round(1), 1e-5


def by_entry(quotient: Scalar, x: np.ndarray, eps: float) -> np.ndarray:
    """Apply ``quotient`` to a step along each entry of x."""
    steps = eps * np.eye(x.size).reshape(-1, *x.shape)
    return np.reshape([quotient(step) for step in steps], x.shape)


def never_restored(f: Scalar, x: np.ndarray, eps: float) -> np.ndarray:
    def quotient(step: np.ndarray) -> Any:
        x[...] -= step
        return (f(x + 2 * step) - f(x)) / (2 * eps)

    return by_entry(quotient, x, eps)


def by_row(f: Scalar, x: np.ndarray, eps: float) -> np.ndarray:
    gradient = np.zeros(x.shape)
    for row in range(len(x)):
        step = np.zeros(x.shape)
        step[row] = eps
        gradient[row] = (f(x + step) - f(x - step)) / (2 * eps)
    return gradient


NUMERICAL_GRADIENT = Lab(
    numerical_gradient,
    alternative=lambda f, x, eps: by_entry(lambda h: f(x + h) - f(x - h), x, eps) / eps / 2,
    cases=functions,
    mistakes={
        "<<Your quotient is one-sided. The central one steps to both sides of x. || "
        "Ihr Quotient ist einseitig. Der zentrale geht von x aus nach beiden Seiten.>>": (
            lambda f, x, eps: by_entry(lambda h: (f(x + h) - f(x)) / eps, x, eps)
        ),
        "<<Your result is twice the right one. How far apart are the two points? || "
        "Sie erhalten das Doppelte. Wie weit liegen die beiden Stellen auseinander?>>": (
            lambda f, x, eps: 2 * numerical_gradient(f, x, eps)
        ),
        "<<You multiply by eps instead of dividing. Check the denominator's parentheses. || "
        "Sie multiplizieren mit eps, statt zu teilen. Prüfen Sie die Klammern des Nenners.>>": (
            lambda f, x, eps: eps**2 * numerical_gradient(f, x, eps)
        ),
        "<<You move all entries at once. A partial derivative moves only one. || "
        "Sie verschieben alle Einträge zugleich. Eine partielle Ableitung ändert nur einen.>>": (
            lambda f, x, eps: (f(x + eps) - f(x - eps)) / (2 * eps)
        ),
        "<<An entry stays shifted when you go on to the next. || "
        "Ein Eintrag bleibt verschoben, wenn Sie zum nächsten übergehen.>>": never_restored,
        "<<Both function values are equal. Are your two points the same array? || "
        "Beide Funktionswerte sind gleich. Sind Ihre zwei Stellen dasselbe Array?>>": (
            lambda f, x, eps: np.zeros(x.shape)
        ),
        "<<In a matrix you move a whole row at once. Visit each entry. || "
        "In einer Matrix verschieben Sie ganze Zeilen. Gehen Sie jeden Eintrag einzeln durch.>>": (
            by_row
        ),
    },
)
