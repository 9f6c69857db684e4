"""The function that the reader writes in this chapter, and the mistakes that the grader knows."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from dlbook.practice import Lab

Arrays = tuple[np.ndarray, ...]


def residual_backward(x: np.ndarray, V: np.ndarray, W: np.ndarray, grad: np.ndarray) -> Arrays:
    """<<dx, dV, dW of a residual block. || dx, dV, dW eines Residualblocks.>>"""
    z = x @ V.T
    h = np.maximum(z, 0)
    total = x + h @ W.T
    dtotal = grad * (total > 0)
    dz = (dtotal @ W) * (z > 0)
    return dtotal + dz @ V, dz.T @ x, dtotal.T @ h


def blocks(rng: np.random.Generator) -> Iterator[Arrays]:
    """One unit, the chapter's block, batches with wider and narrower branches, and no branch."""
    yield np.array([[1.0]]), np.array([[2.0]]), np.array([[3.0]]), np.array([[4.0]])
    V, W = np.array([[1.0, -1], [1, 1]]), np.array([[1, 0.5], [1, -1]])
    yield np.array([[1.0, 2.0]]), V, W, np.array([[2.0, 3.0]])
    for batch, n, hidden in [(3, 2, 2), (4, 2, 3), (5, 4, 1)]:
        shapes = (batch, n), (hidden, n), (n, hidden), (batch, n)
        yield tuple(rng.normal(size=shape) for shape in shapes)  # unrounded, so off ReLU's kink
    yield np.array([[1.0, -2.0]]), V, 0 * W, np.array([[2.0, 3.0]])


def by_jacobians(x: np.ndarray, V: np.ndarray, W: np.ndarray, grad: np.ndarray) -> Arrays:
    dx, dV, dW = [], np.zeros_like(V), np.zeros_like(W)
    for row, g in zip(x, grad, strict=True):
        gate = np.diag(V @ row > 0)
        block = np.eye(len(row)) + W @ gate @ V
        delta = np.where(block @ row > 0, g, 0)
        dx.append(block.T @ delta)
        dV += np.outer(gate @ W.T @ delta, row)
        dW += np.outer(delta, gate @ V @ row)
    return np.array(dx), dV, dW


def slipped(slip: str, x: np.ndarray, V: np.ndarray, W: np.ndarray, grad: np.ndarray) -> Arrays:
    """The backward pass with one slip in it."""
    z = x @ V.T
    h = np.maximum(z, 0)
    outer = {"no outer gate": 1, "gate of the branch": h @ W.T > 0}.get(slip, x + h @ W.T > 0)
    dtotal = grad * outer
    dz = (dtotal @ W) * (1 if slip == "no inner gate" else z > 0)
    direct = {"no skip": 0, "skip past the gate": grad, "skip of one": 1}.get(slip, dtotal)
    count = len(x) if slip == "mean" else 1
    return direct + dz @ V, dz.T @ x / count, dtotal.T @ (z if slip == "z for h" else h) / count


RESIDUAL_BACKWARD = Lab(
    residual_backward,
    alternative=by_jacobians,
    cases=blocks,
    parts=("dx", "dV", "dW"),
    mistakes={
        "<<Your dx holds only what comes back through the branch. x is used twice. || "
        "Ihr dx enthält nur, was durch den Zweig zurückkommt. x wird zweimal verwendet.>>": (
            partial(slipped, "no skip")
        ),
        "<<You add 1 to dx. The skip connection's derivative is 1, "
        "but the chain rule multiplies it by the gradient that arrives. || "
        "Sie addieren 1 zu dx. Die Skip-Verbindung hat zwar die Ableitung 1, "
        "doch die Kettenregel multipliziert sie mit dem ankommenden Gradienten.>>": (
            partial(slipped, "skip of one")
        ),
        "<<Your skip connection bypasses the last ReLU. That ReLU comes after the addition. || "
        "Ihre Skip-Verbindung umgeht die letzte ReLU. Diese kommt aber erst nach der Addition.>>": (
            partial(slipped, "skip past the gate")
        ),
        "<<The ReLU after the addition is missing from your backward pass. || "
        "In Ihrem Rückwärtsdurchlauf fehlt die ReLU nach der Addition.>>": (
            partial(slipped, "no outer gate")
        ),
        "<<The last ReLU sees the sum with x, not the branch alone. || "
        "Die letzte ReLU sieht die Summe mit x, nicht den Zweig allein.>>": (
            partial(slipped, "gate of the branch")
        ),
        "<<The ReLU inside the branch is missing from your backward pass. || "
        "In Ihrem Rückwärtsdurchlauf fehlt die ReLU im Zweig.>>": partial(slipped, "no inner gate"),
        "<<Your dW uses the hidden values before the ReLU. W multiplies those after it. || "
        "Ihr dW verwendet die verborgenen Werte vor der ReLU. W sieht die Werte danach.>>": (
            partial(slipped, "z for h")
        ),
        "<<You average dV and dW over the batch. The examples' contributions add up. || "
        "Sie mitteln dV und dW über den Batch. Die Beiträge der Beispiele addieren sich.>>": (
            partial(slipped, "mean")
        ),
    },
)
