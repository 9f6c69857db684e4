"""Snapshots of a computation graph, for drawing it and for stepping through its backward pass."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from dlbook.scratch.backprop import backpropagate, topological_order
from dlbook.scratch.tensor import Tensor


@dataclass(frozen=True, eq=False)
class Node:
    """One tensor of a graph. ``parents`` are positions in the list of nodes.

    ``depth`` is the length of the longest path from an input. ``gradient`` is ``None`` for a
    constant, and for a node that the backward pass has not reached yet.
    """

    name: str
    operation: str
    parents: tuple[int, ...]
    depth: int
    value: np.ndarray
    gradient: np.ndarray | None


@dataclass(frozen=True, eq=False)
class Step:
    """The graph just after node number ``active`` has passed its gradient to its parents."""

    active: int
    nodes: list[Node]


def trace(output: Tensor, gradient: ArrayLike | None = None) -> list[Node]:
    """List the graph of ``output``, inputs first, with all values and finished gradients.

    Call it before ``backward()``, which frees the graph. No ``grad`` is changed.

    >>> x = Tensor(3.0, requires_grad=True)
    >>> [(n.operation, n.parents, float(n.value), float(n.gradient)) for n in trace(x * x)]
    [('input', (), 3.0, 6.0), ('mul', (0, 0), 9.0, 1.0)]
    """
    finished = dict(backpropagate(output, {output: output.start_gradient(gradient)}))
    return _snapshot(topological_order(output), finished)


def backward_steps(output: Tensor, gradient: ArrayLike | None = None) -> list[Step]:
    """Take a snapshot after each operation of the backward pass. No ``grad`` is changed.

    A node that is used twice shows a partial sum until its last share has arrived.

    >>> x = Tensor(3.0, requires_grad=True)
    >>> [float(step.nodes[0].gradient) for step in backward_steps(x * x + x)]
    [1.0, 7.0]
    """
    order, steps = topological_order(output), []
    position = {tensor: i for i, tensor in enumerate(order)}
    waiting, finished = {output: output.start_gradient(gradient)}, {}
    for tensor, tensor_gradient in backpropagate(output, waiting):
        finished[tensor] = tensor_gradient
        if tensor.parents:
            steps.append(Step(position[tensor], _snapshot(order, finished | waiting)))
    return steps


def _snapshot(order: list[Tensor], gradients: dict[Tensor, np.ndarray]) -> list[Node]:
    position = {tensor: i for i, tensor in enumerate(order)}
    nodes: list[Node] = []
    for tensor in order:
        parents = tuple(position[parent] for parent in tensor.parents)
        depth = max((nodes[i].depth + 1 for i in parents), default=0)
        gradient = np.array(gradients[tensor]) if tensor in gradients else None
        value = tensor.data.copy()  # an update would change it in place
        nodes.append(Node(tensor.name, tensor.operation, parents, depth, value, gradient))
    return nodes
