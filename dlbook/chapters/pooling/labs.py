"""The functions that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Iterator

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from dlbook.practice import Lab

Array = np.ndarray


def max_pool_forward(x: Array, k: int) -> Array:
    """<<The maximum of each window. || Das Maximum jedes Fensters.>>"""
    n, c, height, width = x.shape
    rows, columns = height // k, width // k
    covered = x[:, :, : rows * k, : columns * k]
    return covered.reshape(n, c, rows, k, columns, k).max(axis=(3, 5))


def maps(rng: np.random.Generator) -> Iterator[tuple[Array, int]]:
    """No window has a tie, but the winner of one may equal a loser of another."""
    yield np.array([[[[1.0, 3], [6, 2]]]]), 2
    yield np.array([[[[1.0, 3, 0, 6], [6, 2, 8, 4]]]]), 2
    yield np.array([[[[-4.0, -1], [-2, -3]]]]), 2
    yield np.array([[[[1.0, 3, 9], [6, 2, 7], [8, 0, 4]]]]), 2
    for shape, k in [((1, 2, 2, 4), 2), ((2, 1, 4, 2), 2), ((2, 3, 7, 11), 3), ((1, 1, 2, 3), 1)]:
        size = np.prod(shape)
        yield rng.permutation(size).reshape(shape) - size / 2, k


def windows(x: Array, k: int, stride: int) -> Array:
    return sliding_window_view(x, (k, k), axis=(2, 3))[:, :, ::stride, ::stride]


def with_incomplete_windows(x: Array, k: int) -> Array:
    missing = [(0, 0), (0, 0), *((0, -side % k) for side in x.shape[2:])]
    return max_pool_forward(np.pad(x, missing, "edge"), k)


def in_runs(x: Array, k: int) -> Array:
    n, c, rows, columns = max_pool_forward(x, k).shape
    return x[:, :, : rows * k, : columns * k].reshape(n, c, rows, columns, -1).max(axis=-1)


MAX_POOL_FORWARD = Lab(
    max_pool_forward,
    alternative=lambda x, k: windows(x, k, stride=k).max(axis=(4, 5)),
    cases=maps,
    mistakes={
        "<<You take the mean of each window, not its maximum. || "
        "Sie bilden den Mittelwert jedes Fensters statt seines Maximums.>>": (
            lambda x, k: windows(x, k, stride=k).mean(axis=(4, 5))
        ),
        "<<Your windows overlap, but they should start k entries apart. || "
        "Ihre Fenster überlappen sich, sollen aber im Abstand k beginnen.>>": (
            lambda x, k: windows(x, k, stride=1).max(axis=(4, 5))
        ),
        "<<Your maximum starts at 0, but all entries of a window may be negative. || "
        "Ihr Maximum beginnt bei 0, doch alle Einträge eines Fensters können negativ sein.>>": (
            lambda x, k: np.maximum(max_pool_forward(x, k), 0)
        ),
        "<<You keep the incomplete windows at the border. Drop them. || "
        "Sie behalten die unvollständigen Fenster am Rand. Lassen Sie sie weg.>>": (
            with_incomplete_windows
        ),
        "<<Your reshape groups entries that follow each other in a row, not squares. || "
        "Ihr reshape fasst aufeinanderfolgende Einträge einer Zeile zusammen, keine Quadrate.>>": (
            in_runs
        ),
        "<<Your maximum also runs over images or channels. Pool each map on its own. || "
        "Ihr Maximum läuft auch über Bilder oder Kanäle. Poolen Sie jede Karte für sich.>>": (
            lambda x, k: max_pool_forward(np.broadcast_to(x.max(axis=(0, 1)), x.shape), k)
        ),
    },
)


def max_pool_backward(x: Array, k: int, grad: Array) -> Array:
    """<<The gradient dx. || Der Gradient dx.>>"""
    height, width = k * grad.shape[2], k * grad.shape[3]
    # <<each picks one entry of every window || je ein Eintrag aus jedem Fenster>>
    places = [np.s_[..., u:height:k, v:width:k] for u, v in np.ndindex(k, k)]
    winners = np.argmax([x[place] for place in places], axis=0)
    dx = np.zeros(x.shape)
    for number, place in enumerate(places):
        dx[place] = grad * (winners == number)
    return dx


def signals(rng: np.random.Generator) -> Iterator[tuple[Array, int, Array]]:
    """The maps of the forward pass, with error signals of either sign."""
    for x, k in maps(rng):
        yield x, k, rng.choice([-40.0, -20, 10, 30, 50], max_pool_forward(x, k).shape)


def spread(y: Array, x: Array, k: int) -> Array:
    """Each window's number on all of its entries, and zero on those of no window."""
    dropped = [(0, 0), (0, 0), *((0, side % k) for side in x.shape[2:])]
    return np.pad(np.kron(y, np.ones((k, k))), dropped)


def too_small(x: Array, k: int, grad: Array) -> Array:
    return max_pool_backward(x, k, grad)[:, :, : k * grad.shape[2], : k * grad.shape[3]]


def one_winner(x: Array, k: int, grad: Array) -> Array:
    largest = max_pool_forward(x, k).max(axis=(0, 1), keepdims=True)
    return spread(grad, x, k) * (x == spread(largest, x, k))


MAX_POOL_BACKWARD = Lab(
    max_pool_backward,
    alternative=lambda x, k, grad: spread(grad, x, k) * (x == spread(max_pool_forward(x, k), x, k)),
    cases=signals,
    mistakes={
        "<<You share the signal evenly, as mean pooling does. || "
        "Sie verteilen das Signal gleichmäßig wie beim Mittelwert-Pooling.>>": (
            lambda x, k, grad: spread(grad, x, k) / k**2
        ),
        "<<Every entry of a window gets the signal. Only the winner affects the output. || "
        "Jeder Eintrag eines Fensters erhält das Signal. Nur der Sieger wirkt auf die Ausgabe.>>": (
            lambda x, k, grad: spread(grad, x, k)
        ),
        "<<You mark the winners, but do not pass grad on to them. || "
        "Sie markieren die Sieger, geben grad aber nicht an sie weiter.>>": (
            lambda x, k, grad: max_pool_backward(x, k, np.ones(grad.shape))
        ),
        "<<You multiply by the winner's value. The local derivative is 1. || "
        "Sie multiplizieren mit dem Wert des Siegers. Die lokale Ableitung ist 1.>>": (
            lambda x, k, grad: x * max_pool_backward(x, k, grad)
        ),
        "<<dx is smaller than x. Entries outside all windows have the gradient 0. || "
        "dx ist kleiner als x. Einträge außerhalb aller Fenster haben den Gradienten 0.>>": (
            too_small
        ),
        "<<You look for one winner among all images and channels. Each map has its own. || "
        "Sie suchen einen Sieger unter allen Bildern und Kanälen. Jede Karte hat eigene.>>": (
            one_winner
        ),
    },
)
