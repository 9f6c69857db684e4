"""Deep networks with and without skip connections: training, gradients and variances."""

from copy import deepcopy
from typing import NamedTuple

import numpy as np
import torch
from torch import nn

from dlbook.data.dataset import Dataset
from dlbook.pytorch.devices import seeded
from dlbook.pytorch.evaluation import evaluate
from dlbook.pytorch.networks.residual import small_resnet
from dlbook.pytorch.probes import probe
from dlbook.pytorch.schedules import one_cycle
from dlbook.pytorch.training import fit

STEPS, BATCH_SIZE = 90, 32


class Trial(NamedTuple):
    """A trained network, its peak learning rate, each epoch's loss and its final training error."""

    model: nn.Sequential
    rate: float
    losses: list[float]
    error: float


Run = Trial  # a released name


def trained(
    depth: int,
    residual: bool,
    rate: float,
    data: Dataset,
    seed: int,
    device: torch.device,
    steps: int = STEPS,
) -> Trial:
    """Train by SGD with momentum. Under one seed, both twins start from the same weights."""
    with seeded(seed):
        model = small_resnet(depth, residual).to(device)
    sgd = torch.optim.SGD(model.parameters(), rate, momentum=0.9, weight_decay=1e-4, fused=True)
    history = fit(
        model, data, sgd, seed=seed, steps=steps, batch_size=BATCH_SIZE, schedule=one_cycle
    )
    return Trial(model, rate, history.train_loss, evaluate(model, data).error)


def deepened(plain: nn.Sequential, extra: int) -> nn.Sequential:
    """Add ``extra`` blocks that change nothing to each stage of a plain ``small_resnet``."""
    original = list(plain)
    layers, blocks, head = original[:3], original[3:-3], original[-3:]
    per_stage = len(blocks) // 3
    for number, block in enumerate(blocks, start=1):
        layers.append(block)
        if number % per_stage == 0:
            layers += [_identity_like(block) for _ in range(extra)]
    return nn.Sequential(*layers, *head).eval()


def _identity_like(block: nn.Module) -> nn.Module:
    """A block's input comes out of a ReLU, so further ReLUs leave it as it is."""
    copy = deepcopy(block)
    # The first convolution may change the shape; the second never does.
    copy.get_submodule("branch").register_module("0", deepcopy(block.get_submodule("branch.3")))
    for layer in copy.modules():
        if isinstance(layer, nn.Conv2d):
            nn.init.dirac_(layer.weight)
        elif isinstance(layer, nn.BatchNorm2d):
            layer.reset_parameters()
            layer.running_var = torch.full_like(layer.weight, 1 - layer.eps)
    return copy


def gradient_norms(
    depth: int, residual: bool, batch: Dataset, seed: int, device: torch.device
) -> np.ndarray:
    """The norm of each convolution's weight gradient before training, first layer first."""
    with seeded(seed):
        model = small_resnet(depth, residual).to(device)
    gradients = [reading.weight_gradient for reading in probe(model, *batch, kinds=nn.Conv2d)]
    return np.array([gradient.norm for gradient in gradients if gradient is not None])


def skip_signals(
    x: np.ndarray, depth: int, gain: float, rng: np.random.Generator, normalized: bool = False
) -> np.ndarray:
    """Send x (nets, batch, width) through random blocks; return x and each block's output.

    Each branch is dense, ReLU, dense, and multiplies the variance by ``gain``. If ``normalized``,
    it ends in a BatchNorm.
    """
    nets, _, width = x.shape
    signals = [x]
    for _ in range(depth):
        inner, outer = rng.normal(size=(2, nets, width, width)) / np.sqrt(width)
        branch = np.sqrt(gain) * np.maximum(np.sqrt(2) * x @ inner, 0) @ outer
        if normalized:
            branch = (branch - branch.mean(1, keepdims=True)) / branch.std(1, keepdims=True)
        x = x + branch
        signals.append(x)
    return np.stack(signals)


def skip_variances(
    x: np.ndarray, depth: int, gain: float, rng: np.random.Generator, normalized: bool = False
) -> np.ndarray:
    """The mean squares (nets, depth + 1) of :func:`skip_signals`."""
    return np.mean(skip_signals(x, depth, gain, rng, normalized) ** 2, axis=(2, 3)).T
