"""The runs behind the exam's last tasks: its training loops, and its learning curves."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional as F

from dlbook.chapters.exam_1 import figures
from dlbook.experiments.exams import learning_curves
from dlbook.notebook import device, figure, generator, insert, precision, seed
from dlbook.pytorch.devices import seeded
from dlbook.pytorch.networks.dense import mlp


class Trained(NamedTuple):
    """The last validation error, the final loss, and the batches that BatchNorm has counted."""

    error: float
    loss: float
    batches: int


def try_loop(loop: Callable[..., list[float]]) -> Trained:
    """Run one of the page's loops for two epochs of 50 batches, on ten examples."""
    with seeded(seed(3)):
        model = mlp((10, 32, 10), batchnorm=True, dropout=0.1).to(device(), precision())
    x, y = torch.eye(10, device=device(), dtype=precision()), torch.arange(10, device=device())
    errors = loop(model, [(x, y)] * 50, x, y, epochs=2)
    batches = next(int(count) for name, count in model.named_buffers() if "batches" in name)
    return Trained(errors[-1], F.cross_entropy(model.eval()(x), y).item(), batches)


def three_penalties() -> tuple[np.ndarray, np.ndarray, float]:
    """Draw the runs A, B and C.

    Returns their last training losses (3,), their last validation losses (3,), and the lowest
    validation loss of B.
    """
    losses = learning_curves([0.5, 0.0, 15.0], 500, generator(4))
    figure("curves", figures.loss_panels(losses))
    last, overfitting = losses[..., -1], losses[1, 1]
    training, validation = last.T
    insert(last=last, gap=validation[1] - training[1])
    insert(best_epoch=overfitting.argmin() + 1, best=overfitting.min())
    return training, validation, overfitting.min()
