"""The numbers of the examples by hand, the pitfalls and the exercises."""

import numpy as np
import torch

from dlbook.notebook import device, insert
from dlbook.scratch import functional as F
from dlbook.scratch.functional.normalization import normalize_over
from dlbook.scratch.tensor import Tensor


def defaults() -> None:
    """The settings of PyTorch's layer."""
    layer = torch.nn.BatchNorm1d(1)
    assert layer.momentum is not None
    insert(eps=layer.eps, momentum=layer.momentum, alpha=1 - layer.momentum)


def by_hand() -> None:
    """Normalize the batch 1, 2, 3, 4, then scale it by 2 and shift it by 1."""
    z = [1.0, 2.0, 3.0, 4.0]
    z_hat, (mean,), (variance,) = normalize_over(Tensor(z), (0,), eps=0.0)
    insert(mean=mean, variance=variance, deviation=variance**0.5, unbiased=np.var(z, ddof=1))
    column = z_hat.data[:, None]
    insert(hat=column, y=2 * column + 1)


def equal_values(eps: float) -> np.ndarray:
    """Normalize a batch of four equal values."""
    with np.errstate(invalid="ignore", divide="ignore"):
        return normalize_over(Tensor([3.0] * 4), (0,), eps)[0].data


def running_statistics(layer: torch.nn.BatchNorm1d, z: np.ndarray) -> None:
    """What a layer has kept of the batch z (4, 1), beside one whose ``momentum`` is set to α."""
    mistaken = torch.nn.BatchNorm1d(1, momentum=0.9).to(device())
    mistaken(torch.tensor(z, device=device()))
    insert(
        run_mean=layer.get_buffer("running_mean").item(),
        run_variance=layer.get_buffer("running_var").item(),
        mistaken=mistaken.get_buffer("running_mean").item(),
    )


def both_modes() -> None:
    """Train on the batch 1, 1, 5, 5, then infer a single 5 with the running statistics."""
    batch = np.array([[1.0], [1.0], [5.0], [5.0]])
    running = np.zeros(1), np.ones(1)
    outputs = F.batch_norm(batch, *running, weight=[3.0], bias=[1.0], training=True, eps=0.0)
    inferred = F.batch_norm([[5.0]], *running, weight=[3.0], bias=[1.0], eps=0.0)
    insert(first=[batch.mean(), batch.var()], outputs=outputs.data.ravel())
    insert(running=np.ravel(running), inferred=inferred.item())


def counting() -> None:
    """Count what a layer for 16 channels learns and stores, and the values behind each mean."""
    layer = torch.nn.BatchNorm2d(16)
    insert(
        learned=sum(parameter.numel() for parameter in layer.parameters()),
        stored=sum(layer.get_buffer(name).numel() for name in ("running_mean", "running_var")),
        per_channel=32 * 8 * 8,
    )


def backward_by_hand() -> tuple[np.ndarray, np.ndarray]:
    """The batch 1, 2, 3, 4 and its gradient, if the loss is the first normalized value."""
    z, d = Tensor([1.0, 2.0, 3.0, 4.0], requires_grad=True), np.array([1.0, 0, 0, 0])
    z_hat, _, variance = normalize_over(z, (0,), eps=0.0)
    z_hat.backward(d)
    gradient = np.asarray(z.grad)
    insert(sums=[d.mean(), (d * z_hat.data).mean()])
    insert(bracket=gradient[:, None] * variance**0.5, gradient=gradient[:, None])
    return z.data, gradient
