"""The functions that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Callable, Iterator
from itertools import pairwise

import numpy as np

from dlbook.practice import Lab

Arrays = list[np.ndarray]


def backprop_deltas(weights: Arrays, zs: Arrays, delta: np.ndarray) -> Arrays:
    """<<All error signals of a tanh network. || Alle Fehlersignale eines tanh-Netzes.>>"""
    deltas = [delta]
    for k in reversed(range(len(zs) - 1)):
        slopes = 1 - np.tanh(zs[k]) ** 2
        deltas.insert(0, slopes * (deltas[0] @ weights[k + 1]))
    return deltas


def recursively(weights: Arrays, zs: Arrays, delta: np.ndarray) -> Arrays:
    if len(zs) == 1:
        return [delta]
    later = recursively(weights[1:], zs[1:], delta)
    return [np.einsum("ij,bi->bj", weights[1], later[0]) / np.cosh(zs[0]) ** 2, *later]


def networks(rng: np.random.Generator) -> Iterator[tuple[Arrays, Arrays, np.ndarray]]:
    """A fork, square layers, unequal ones, one layer alone, saturated units, and a deep stack."""
    fork = [np.array([[1.0]]), np.array([[2.0], [1.0]])]
    yield fork, [np.zeros((1, 1)), np.zeros((1, 2))], np.array([[3.0, 1.0]])
    square = [np.eye(2), np.array([[1.0, 2.0], [0.0, -1.0]])]
    yield square, [np.array([[0.0, 1.0]]), np.array([[2.0, -1.0]])], np.array([[1.0, 3.0]])
    for widths, size in [([2, 3, 4, 2], 1), ([3, 2], 1), ([2, 4, 3], 500), ([2, 3] * 10, 1)]:
        weights = [rng.normal(size=(n_out, n_in)).round(1) for n_in, n_out in pairwise(widths)]
        zs = [rng.normal(0, 0.7, (5, n)).round(1) for n in widths[1:]]
        zs[0][0] *= size
        yield weights, zs, rng.normal(size=zs[-1].shape).round(1)


def slope(z: np.ndarray) -> np.ndarray:
    return 1 - np.tanh(z) ** 2


def stepping(step: Callable[..., np.ndarray]) -> Callable[..., Arrays]:
    """A backward pass in which ``step(weights, zs, k, delta)`` leads from index k + 1 to k."""

    def backward(weights: Arrays, zs: Arrays, delta: np.ndarray) -> Arrays:
        deltas = [delta]
        for k in reversed(range(len(zs) - 1)):
            deltas.append(step(weights, zs, k, deltas[-1]))
        return deltas[::-1]

    return backward


BACKPROP_DELTAS = Lab(
    backprop_deltas,
    alternative=recursively,
    cases=networks,
    mistakes={
        "<<The slopes of tanh are missing. || Die Steigungen von tanh fehlen.>>": stepping(
            lambda Ws, zs, k, delta: delta @ Ws[k + 1]
        ),
        "<<The slope needs the activation, and zs holds pre-activations. || "
        "Die Steigung braucht die Aktivierung; in zs stehen die Voraktivierungen.>>": stepping(
            lambda Ws, zs, k, delta: (1 - zs[k] ** 2) * (delta @ Ws[k + 1])
        ),
        "<<With examples in rows, the way back needs no transpose. || "
        "Stehen die Beispiele in Zeilen, wird auf dem Rückweg nicht transponiert.>>": stepping(
            lambda Ws, zs, k, delta: slope(zs[k]) * (delta @ Ws[k + 1].T)
        ),
        "<<The error comes back through the next layer's weights, not the layer's own. || "
        "Der Fehler kommt über die Gewichte der nächsten Schicht, nicht die eigenen.>>": stepping(
            lambda Ws, zs, k, delta: slope(zs[k]) * (delta @ Ws[k])
        ),
        "<<You take the slopes of the next layer. Each layer needs its own. || "
        "Sie nehmen die Steigungen der nächsten Schicht. Jede braucht ihre eigenen.>>": stepping(
            lambda Ws, zs, k, delta: (slope(zs[k + 1]) * delta) @ Ws[k + 1]
        ),
        "<<The given error signal already contains the last layer's slope. || "
        "Im gegebenen Fehlersignal steckt die Steigung der letzten Schicht schon.>>": (
            lambda Ws, zs, delta: backprop_deltas(Ws, zs, slope(zs[-1]) * delta)
        ),
        "<<Your list starts with the last layer. || "
        "Ihre Liste beginnt mit der letzten Schicht.>>": (
            lambda Ws, zs, delta: backprop_deltas(Ws, zs, delta)[::-1]
        ),
    },
)


def clip_by_norm(gradients: Arrays, limit: float) -> Arrays:
    """<<Cap the joint norm at limit. || Die gemeinsame Norm auf limit begrenzen.>>"""
    norm = np.sqrt(sum(np.sum(g**2) for g in gradients))
    factor = limit / max(norm, limit)
    return [factor * g for g in gradients]


def joint_norm(gradients: Arrays) -> np.floating:
    return np.linalg.norm(np.concatenate([g.ravel() for g in gradients]))


def shortened(gradients: Arrays, limit: float, norm: float | np.floating) -> Arrays:
    return [g / norm * limit for g in gradients] if norm > limit else gradients


def long_and_short(rng: np.random.Generator) -> Iterator[tuple[Arrays, float]]:
    """Too long, short enough, too long only together, unequal shapes, zero, and exploded."""
    yield [np.array([3.0, -4.0])], 1.0
    yield [np.array([3.0, -4.0])], 10.0
    yield [np.array([3.0]), np.array([0.0, 4.0])], 4.0
    yield [rng.normal(size=shape).round(1) for shape in [(2, 3), (2,), (2, 1, 2, 2)]], 0.5
    yield [np.zeros((2, 3)), np.zeros(2)], 1.0
    yield [np.array([[3e15, -4e15]]), np.array([1e12])], 2.0


CLIP_BY_NORM = Lab(
    clip_by_norm,
    alternative=lambda gs, limit: shortened(gs, limit, joint_norm(gs)),
    cases=long_and_short,
    mistakes={
        "<<You also lengthen short gradients. || Sie verlängern auch kurze Gradienten.>>": (
            lambda gs, limit: [g * limit / joint_norm(gs) for g in gs]
        ),
        "<<You clip each array by its own norm, which turns the whole gradient. || "
        "Sie kürzen jedes Array für sich. Das dreht den gesamten Gradienten.>>": (
            lambda gs, limit: [clip_by_norm([g], limit)[0] for g in gs]
        ),
        "<<You cut off single entries. All need the same factor. || "
        "Sie schneiden einzelne Einträge ab. Alle brauchen denselben Faktor.>>": (
            lambda gs, limit: [g.clip(-limit, limit) for g in gs]
        ),
        "<<A gradient of zero makes you divide 0 by 0. || "
        "Ist der Gradient null, teilen Sie 0 durch 0.>>": (
            lambda gs, limit: [g / joint_norm(gs) * np.minimum(joint_norm(gs), limit) for g in gs]
        ),
        "<<Your norm lacks its root. || Ihrer Norm fehlt die Wurzel.>>": (
            lambda gs, limit: shortened(gs, limit, joint_norm(gs) ** 2)
        ),
        "<<You add up the norms of the arrays. It is their squares that add up. || "
        "Sie addieren die Normen der Arrays. Es addieren sich aber deren Quadrate.>>": (
            lambda gs, limit: shortened(gs, limit, sum(joint_norm([g]) for g in gs))
        ),
    },
)
