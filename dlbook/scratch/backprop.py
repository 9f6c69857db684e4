"""The backward pass: one walk over the graph, from the output to the inputs."""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np

from dlbook.scratch.node import GraphNode

AnyNode = TypeVar("AnyNode", bound=GraphNode)  # in practice, a Tensor


def topological_order(output: AnyNode) -> list[AnyNode]:
    """List all tensors that ``output`` depends on, each after its parents.

    An explicit stack stands in for recursion, which a deep graph would exhaust.

    >>> from dlbook.scratch.tensor import Tensor
    >>> x = Tensor(1.0, requires_grad=True)
    >>> [node.operation for node in topological_order(x.exp() * x)]
    ['input', 'exp', 'mul']
    """
    order, seen = [], {output}
    stack = [(output, iter(output.parents))]
    while stack:
        _, parents = stack[-1]
        parent = next(parents, None)
        if parent is None:
            order.append(stack.pop()[0])
        elif parent not in seen:
            seen.add(parent)
            stack.append((parent, iter(parent.parents)))
    return order


def unbroadcast(gradient: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    """Sum a gradient over the axes along which an input of this shape was repeated.

    >>> unbroadcast(np.ones((2, 3)), (3,))
    array([2., 2., 2.])
    """
    if gradient.shape == shape:
        return gradient
    padded = (1,) * (gradient.ndim - len(shape)) + shape
    repeated = tuple(axis for axis, size in enumerate(padded) if size == 1)
    return gradient.sum(axis=repeated).reshape(shape)


def backpropagate(
    output: AnyNode, gradients: dict[AnyNode, np.ndarray]
) -> Iterator[tuple[AnyNode, np.ndarray]]:
    """Apply the chain rule (:eq:`chain-rule`) and yield each node with its finished gradient.

    ``gradients`` starts with the gradient of ``output``, and holds the running sums of the nodes
    that are still waiting.

    >>> from dlbook.scratch.tensor import Tensor
    >>> x = Tensor(3.0, requires_grad=True)
    >>> y = x * x
    >>> [(node.operation, float(g)) for node, g in backpropagate(y, {y: np.array(1.0)})]
    [('mul', 1.0), ('input', 6.0)]
    """
    order = [node for node in topological_order(output) if node.requires_grad]
    for node in order:
        node.require_intact()
    while order:
        node = order.pop()
        gradient = gradients.pop(node)
        for parent, derivative in zip(node.parents, node.derivatives, strict=True):
            if parent.requires_grad:
                share = unbroadcast(derivative(gradient), parent.data.shape)
                total = gradients[parent] + share if parent in gradients else share
                gradients[parent] = np.asarray(total, parent.data.dtype)
        yield node, gradient
