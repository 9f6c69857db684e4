"""Three ways to teach a network that angle and size do not matter, and one way to mislead it."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from dlbook.data.dataset import Dataset
from dlbook.experiments.overfitting import Task, train
from dlbook.experiments.warping import straighten, warp
from dlbook.scratch import functional as F
from dlbook.scratch import nn
from dlbook.scratch.tensor import Tensor

LARGEST_ANGLE, SCALES, STRENGTH = 45, (0.7, 1.2), 3.0


def repose(
    images: np.ndarray, rng: np.random.Generator, limit: float = LARGEST_ANGLE
) -> np.ndarray:
    """Give each image a random size, and an angle of at most ``limit`` degrees."""
    angle = rng.uniform(-limit, limit, len(images))
    return warp(images, angle, rng.uniform(*SCALES, len(images)))


def consistency(outputs: Tensor, moved_outputs: Tensor) -> Tensor:
    """The mean squared distance between two batches of outputs (:eq:`consistency-loss`)."""
    return ((moved_outputs - outputs) ** 2).sum(1).mean()


def consistent_loss(
    model: nn.Module,
    x: np.ndarray,
    y: np.ndarray,
    rng: np.random.Generator,
    limit: float = LARGEST_ANGLE,
    strength: float = STRENGTH,
) -> Tensor:
    """The cross-entropy, plus a penalty for answering differently on copies."""
    logits, moved = model(x), model(repose(x, rng, limit))
    penalty = consistency(F.softmax(logits), F.softmax(moved))
    return F.cross_entropy(logits, y) + strength * penalty


def three_ways(
    task: Task, seed: int, limit: float = LARGEST_ANGLE, strength: float = STRENGTH
) -> list[Callable[[np.ndarray], Tensor]]:
    """Maps from images to logits: plain, and with preprocessing, penalty and augmentation."""
    straightened = Dataset(straighten(task.train.x), task.train.y)
    upright = train(task._replace(train=straightened), seed).model
    return [
        train(task, seed).model,
        lambda images: upright(straighten(images)),
        train(task, seed, objective=partial(consistent_loss, limit=limit, strength=strength)).model,
        train(task, seed, augment=partial(repose, limit=limit)).model,
    ]


def upend(images: np.ndarray, rng: np.random.Generator, share: float) -> np.ndarray:
    """Turn each image by 180 degrees with probability ``share``."""
    chosen = rng.random((len(images), 1, 1, 1)) < share
    return np.where(chosen, images[..., ::-1, ::-1], images)


def upended_confusion(
    task: Task, seed: int, share: float, spared: Sequence[int] = ()
) -> np.ndarray:
    """Train with :func:`upend`; for each true digit, the shares of the answers in the test.

    The digits in ``spared`` stay upright, while the same images of all others are turned.
    """

    def loss(model: nn.Module, x: np.ndarray, y: np.ndarray, rng: np.random.Generator) -> Tensor:
        upright = np.isin(y, spared).reshape(-1, 1, 1, 1)
        return F.cross_entropy(model(np.where(upright, x, upend(x, rng, share))), y)

    model = train(task, seed, objective=loss).model
    counts = np.zeros((10, 10))
    np.add.at(counts, (task.test.y, model(task.test.x).argmax(1)), 1)
    return counts / counts.sum(axis=1, keepdims=True)
