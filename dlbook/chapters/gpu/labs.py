"""The function that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Callable, Iterator

import numpy as np

from dlbook.practice import Lab

Array = np.ndarray
Gradient = Callable[[Array, Array], Array]


def accumulated_gradient(gradient: Gradient, x: Array, y: Array, size: int) -> Array | float:
    """<<The batch's gradient, in pieces. || Der Gradient des Batches, in Stücken.>>"""
    pieces = (slice(i, i + size) for i in range(0, len(x), size))
    total = sum(len(x[p]) * gradient(x[p], y[p]) for p in pieces)
    return total / len(x)


def device_with_room_for(size: int) -> Gradient:
    """The gradient of a linear model's mean squared error, where all its weights are one."""

    def gradient(x: Array, y: Array) -> Array:
        """<<the mean gradient of one piece || der mittlere Gradient eines Stücks>>"""
        if len(x) > size:
            raise MemoryError(f"{len(x)} > size")
        return 2 * x.T @ (x.sum(axis=1) - y) / len(x)

    return gradient


def batches(rng: np.random.Generator) -> Iterator[tuple[Gradient, Array, Array, int]]:
    """Equal pieces, a short last one, a batch that fits at once, and single examples."""
    x = np.array([[1.0], [2.0], [3.0], [4.0]])
    for examples in (4, 3):
        yield device_with_room_for(2), x[:examples], np.zeros(examples), 2
    for examples, size in [(11, 4), (3, 8), (5, 1), (129, 32)]:
        inputs, targets = rng.normal(size=(examples, 3)), rng.normal(size=examples)
        yield device_with_room_for(size), inputs.round(1), targets.round(1), size


def pieces(gradient: Gradient, x: Array, y: Array, size: int) -> Array:
    """The mean gradient of each piece."""
    return np.array([gradient(x[i : i + size], y[i : i + size]) for i in range(0, len(x), size)])


ACCUMULATED_GRADIENT = Lab(
    accumulated_gradient,
    alternative=lambda gradient, x, y, size: pieces(gradient, x, y, 1).mean(axis=0),
    cases=batches,
    mistakes={
        "<<All your pieces count the same, but the last may have fewer examples. || "
        "Bei Ihnen zählt jedes Stück gleich viel, doch das letzte kann kürzer sein.>>": (
            lambda gradient, x, y, size: pieces(gradient, x, y, size).mean(axis=0)
        ),
        "<<You add up means. Each has to count with its share of the batch. || "
        "Sie addieren Mittelwerte. Jeder darf nur mit seinem Anteil am Batch zählen.>>": (
            lambda gradient, x, y, size: pieces(gradient, x, y, size).sum(axis=0)
        ),
        "<<You weight every piece as a full one. The last may be shorter. || "
        "Sie gewichten jedes Stück wie ein volles. Das letzte kann kürzer sein.>>": (
            lambda gradient, x, y, size: pieces(gradient, x, y, size).sum(axis=0) * size / len(x)
        ),
        "<<You treat each result as a sum, but it is already the mean of its piece. || "
        "Sie behandeln jedes Ergebnis als Summe; es ist aber schon das Mittel seines Stücks.>>": (
            lambda gradient, x, y, size: pieces(gradient, x, y, size).sum(axis=0) / len(x)
        ),
        "<<The whole batch does not fit into memory. || "
        "Der ganze Batch passt nicht in den Speicher.>>": lambda gradient, x, y, size: gradient(
            x, y
        ),
    },
)
