"""The numbers of the training step by hand, and of the exercises."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from dlbook.notebook import insert, tensor
from dlbook.scratch import functional as F
from dlbook.scratch.tensor import Tensor


class BackwardPass(NamedTuple):
    """PyTorch's gradients, and the loss of the same weights before and after it found them."""

    gradients: list[np.ndarray]
    loss_before: float
    loss_after: float


def step_by_hand(
    x: np.ndarray, y: float, weights: Sequence[np.ndarray], gradients: Sequence[np.ndarray]
) -> BackwardPass:
    """Update W1, b1, W2 and b2 with the page's gradients, and let PyTorch find its own."""

    def loss_of(parameters: Sequence[torch.Tensor]) -> torch.Tensor:
        W1, b1, W2, b2 = parameters
        return ((W2 @ (W1 @ tensor(x) + b1).relu() + b2 - y) ** 2).sum()

    rate, leaves = 0.01, [tensor(w, requires_grad=True) for w in weights]
    before = loss_of(leaves)
    before.backward()
    updated = [w - rate * g for w, g in zip(weights, gradients, strict=True)]
    insert(x=x, y=y, W1=weights[0], b1=weights[1], W2=weights[2], b2=weights[3], before=before)
    insert(g1=gradients[0], g2=gradients[2], new1=updated[0], new2=updated[2])
    W1, b1, W2, b2 = updated
    insert(rate=rate, new_y_hat=F.linear(F.relu(F.linear(x, W1, b1)), W2, b2).data[0])
    insert(after=loss_of([tensor(w) for w in updated]))
    found = [w.grad.numpy(force=True) for w in leaves if w.grad is not None]
    return BackwardPass(found, before.item(), loss_of(leaves).item())


def softmax_exercises() -> None:
    """The cross-entropy of three logits with its gradient, and the softmax at its extremes."""
    z = Tensor([2.0, 1.0, -1.0], requires_grad=True)
    loss = F.cross_entropy(z, 1)
    loss.backward()
    powers = np.exp(z.data)
    insert(logits=z.data, one_hot=np.eye(3)[1])
    insert(powers=powers, total=powers.sum(), p=F.softmax(z).data, ce=loss.data, ce_slope=z.grad)
    insert(
        uniform=F.cross_entropy(np.zeros(10), 0).data,
        ceiling=F.softmax(np.eye(10)[0]).data[0],
        floor=F.cross_entropy(np.eye(10)[0], 0).data,
        huge=F.softmax([1000.0, 1001.0]).data,
    )


def logistic_exercise() -> None:
    """One step of gradient descent for a single unit, on an example of class 1."""
    x = np.array([1.0, 2.0])
    w, b = Tensor([1.0, -0.5], requires_grad=True), Tensor(0.0, requires_grad=True)
    rate = 0.2
    first = F.binary_cross_entropy_with_logits(w @ x + b, 1.0)
    first.backward()
    new_w, new_b = (old.data - rate * np.asarray(old.grad) for old in (w, b))
    new_z = new_w @ x + new_b
    second = F.binary_cross_entropy_with_logits(new_z, 1.0)
    insert(unit_x=x, unit_w=w.data, unit_b=b.data, unit_rate=rate, unit_z=(w @ x + b).data)
    insert(first=first.data, w_slope=w.grad, b_slope=b.grad)
    insert(new_w=new_w, new_b=new_b, new_z=new_z, second=second.data)
