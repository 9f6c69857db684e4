"""The functions that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Callable, Iterator
from itertools import accumulate

import numpy as np

from dlbook.practice import Lab

Array = np.ndarray


def rnn_forward(x: Array, h: Array, U: Array, W: Array, b: Array) -> Array:
    """<<The state after each step. || Der Zustand nach jedem Schritt.>>"""
    states = []
    for x_t in x:
        h = np.tanh(U @ h + W @ x_t + b)
        states.append(h)
    return np.array(states)


def scan(step: Callable[[Array, Array], Array], h: Array, inputs: Array) -> Array:
    return np.array(list(accumulate(inputs, step, initial=h))[1:])


def sequences(rng: np.random.Generator) -> Iterator[tuple[Array, ...]]:
    """One unit, a start and a bias, unequal sizes, a single step, and inputs that saturate."""
    yield np.array([[1.0], [0.0]]), np.zeros(1), np.array([[0.5]]), np.ones((1, 1)), np.zeros(1)
    U, W = np.array([[0.0, 1.0], [0.5, 0.0]]), np.array([[1.0], [-1.0]])
    yield np.array([[1.0], [0.0], [2.0]]), np.array([0.5, -1.0]), U, W, np.array([0.0, 0.5])
    for T, n_in, n, size in [(5, 2, 3, 1), (1, 4, 2, 1), (4, 3, 2, 1000)]:
        shapes = [(T, n_in), (n,), (n, n), (n, n_in), (n,)]
        x, *others = (rng.normal(0, 0.7, shape).round(1) for shape in shapes)
        yield size * x, *others


RNN_FORWARD = Lab(
    rnn_forward,
    alternative=lambda x, h, U, W, b: scan(lambda h, z: np.tanh(h @ U.T + z), h, x @ W.T + b),
    cases=sequences,
    mistakes={
        "<<Every step reads the initial state. Pass the new one on. || "
        "Jeder Schritt liest den Anfangszustand. Reichen Sie den neuen weiter.>>": (
            lambda x, h, U, W, b: np.tanh(U @ h + x @ W.T + b)
        ),
        "<<You start from zero instead of h. || Sie starten bei null statt bei h.>>": (
            lambda x, h, U, W, b: rnn_forward(x, 0 * h, U, W, b)
        ),
        "<<You multiply the state by the transpose of U. || "
        "Sie multiplizieren den Zustand mit der Transponierten von U.>>": (
            lambda x, h, U, W, b: rnn_forward(x, h, U.T, W, b)
        ),
        "<<The bias is missing. || Der Bias fehlt.>>": (
            lambda x, h, U, W, b: rnn_forward(x, h, U, W, 0 * b)
        ),
        "<<The tanh is missing. || Der tanh fehlt.>>": (
            lambda x, h, U, W, b: scan(lambda h, z: U @ h + z, h, x @ W.T + b)
        ),
        "<<You return only the last state. || Sie geben nur den letzten Zustand zurück.>>": (
            lambda x, h, U, W, b: rnn_forward(x, h, U, W, b)[-1]
        ),
        "<<The initial state does not belong in the result. || "
        "Der Anfangszustand gehört nicht ins Ergebnis.>>": (
            lambda x, h, U, W, b: np.vstack([h, rnn_forward(x, h, U, W, b)])
        ),
    },
)


def attention(q: Array, k: Array, v: Array) -> Array:
    """<<A weighted mean of v per query. || Ein gewichtetes Mittel von v je Query.>>"""
    scores = q @ k.T / np.sqrt(q.shape[1])
    e = np.exp(scores - scores.max(axis=1, keepdims=True))
    return e / e.sum(axis=1, keepdims=True) @ v


def softmax(scores: Array) -> Array:
    return np.exp(scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True))


def one_shift(q: Array, k: Array, v: Array, shift: Callable[[Array], float]) -> Array:
    """Attention that subtracts the same number from the scores of all queries."""
    scores = q @ k.T / q.shape[1] ** 0.5
    e = np.exp(scores - shift(scores))
    return e / e.sum(axis=1, keepdims=True) @ v


def tokens(rng: np.random.Generator) -> Iterator[tuple[Array, ...]]:
    """One query, square matrices, four unequal sizes, and rows of scores that lie far apart."""
    values = np.array([[10.0], [20.0]])
    yield np.array([[1.0, 1, 0, 0]]), np.array([[1.0, 1, 0, 0], [0, 0, 1, 1]]), values
    yield np.array([[1.0, 0], [1, 2]]), np.array([[2.0, 0], [1, 1]]), np.array([[1.0, 0], [3, 5]])
    yield tuple(rng.normal(size=shape).round(1) for shape in [(2, 3), (5, 3), (5, 4)])
    yield np.array([[1.0], [-1.0]]), np.array([[1000.0], [1001.0]]), values


ATTENTION = Lab(
    attention,
    alternative=lambda q, k, v: np.array([softmax(k @ row / len(row) ** 0.5) @ v for row in q]),
    cases=tokens,
    mistakes={
        "<<The scores are not scaled. || Die Scores sind nicht skaliert.>>": (
            lambda q, k, v: softmax(q @ k.T) @ v
        ),
        "<<You divide by d instead of its root. || Sie teilen durch d statt durch die Wurzel.>>": (
            lambda q, k, v: softmax(q @ k.T / q.shape[1]) @ v
        ),
        "<<d is the length of a key, not the number of keys. || "
        "d ist die Länge eines Keys, nicht die Anzahl der Keys.>>": (
            lambda q, k, v: softmax(q @ k.T / len(k) ** 0.5) @ v
        ),
        "<<Your softmax runs over the queries. The weights of each query have to add up to one. || "
        "Ihr Softmax läuft über die Queries. Die Gewichte jeder Query müssen eins ergeben.>>": (
            lambda q, k, v: softmax(k @ q.T / q.shape[1] ** 0.5).T @ v
        ),
        "<<The exponential overflows. Subtract each row's largest score first. || "
        "Die Exponentialfunktion läuft über. Ziehen Sie zuerst das Maximum jeder Zeile ab.>>": (
            lambda q, k, v: one_shift(q, k, v, lambda scores: 0)
        ),
        "<<You subtract one maximum from all scores. Each query needs its own. || "
        "Sie ziehen von allen Scores dasselbe Maximum ab. Jede Query braucht ihr eigenes.>>": (
            lambda q, k, v: one_shift(q, k, v, np.max)
        ),
    },
)
