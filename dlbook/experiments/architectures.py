"""Take the classic networks apart, and train a LeNet."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch import nn
from torch.utils.flop_counter import FlopCounterMode

from dlbook.experiments.recipes import Recipe, Splits, train
from dlbook.pytorch.evaluation import predict
from dlbook.pytorch.networks.inception import googlenet
from dlbook.pytorch.networks.residual import resnet152
from dlbook.pytorch.networks.stacked import alexnet, vgg16
from dlbook.pytorch.summary import count_parameters, summarize
from dlbook.scratch.scores import comparable

KINDS = {
    "Conv2d": "convolution",
    "MaxPool2d": "max",
    "AdaptiveAvgPool2d": "mean",
    "Linear": "dense",
    "Inception": "inception",
    "Block": "block",
}


class Stage(NamedTuple):
    """A step of a network that has weights or changes the shape; ``window`` reads "3×3/2"."""

    kind: str
    window: str
    shape: tuple[int, ...]
    parameters: int
    multiply_adds: int


def stages(
    model: nn.Module | Callable[[], nn.Module],
    input_shape: Sequence[int],
    blocks: type[nn.Module] | tuple[type[nn.Module], ...] = (),
) -> list[Stage]:
    """List the input and the stages of a real model, without activations and normalization.

    >>> stages(nn.Conv2d(1, 4, kernel_size=3, stride=2), (1, 9, 9))[1][:3]
    ('convolution', '3×3/2', (4, 4, 4))
    """
    found = [Stage("input", "", tuple(input_shape), 0, 0)]
    for _, kind, shape, parameters, cost, module in summarize(model, input_shape, blocks).layers:
        if kind in KINDS:
            found.append(Stage(KINDS[kind], _window(module), shape, parameters, cost))
        else:  # BatchNorm's parameters count toward the layer before it
            found[-1] = found[-1]._replace(parameters=found[-1].parameters + parameters)
    return found


def _window(layer: nn.Module) -> str:
    if not isinstance(layer, nn.Conv2d | nn.MaxPool2d):
        return ""
    kernel, stride = np.max(layer.kernel_size), np.max(layer.stride)
    return f"{kernel}×{kernel}" + (f"/{stride}" if stride > 1 else "")


def counted_multiply_adds(model: nn.Module, input_shape: Sequence[int]) -> int:
    """Let PyTorch's own counter watch one example; it counts a multiply-add as two operations."""
    with FlopCounterMode(display=False) as counter:
        model(torch.zeros(1, *input_shape))
    return counter.get_total_flops() // 2


def measured_stack(depth: int, kernel: int, channels: int, stride: int = 1) -> tuple[int, int]:
    """Build a stack of convolutions, and find its receptive field by gradient and its weights.

    >>> measured_stack(depth=2, kernel=3, channels=1)
    (5, 18)
    """
    stack = nn.Sequential(
        *(nn.Conv2d(channels, channels, kernel, stride, bias=False) for _ in range(depth))
    )
    for weight in stack.parameters():
        nn.init.ones_(weight)  # positive weights cannot cancel
    size = depth * kernel * stride**depth + 2
    image = torch.zeros(channels, size, size, requires_grad=True)
    (gradient,) = torch.autograd.grad(stack(image)[0, 0, 0], image)
    return int(gradient[0, 0].count_nonzero()), count_parameters(stack)


class Entry(NamedTuple):
    """A published result on ILSVRC's test set, and one of the kind of network that achieved it."""

    name: str
    year: int
    top5_error: float
    ensemble: int
    extra_data: bool
    depth: int
    build: Callable[[], nn.Module]

    def parameters(self) -> int:
        with torch.device("meta"):
            return count_parameters(self.build())


#: From Krizhevsky et al. (2012), Szegedy et al. (2015, table 2) and He et al. (2016).
CONTEST = (
    Entry("AlexNet", 2012, 0.153, ensemble=7, extra_data=True, depth=8, build=alexnet),
    Entry("VGG-16", 2014, 0.0732, ensemble=7, extra_data=False, depth=16, build=vgg16),
    Entry("GoogLeNet", 2014, 0.0667, ensemble=7, extra_data=False, depth=22, build=googlenet),
    Entry("ResNet-152", 2015, 0.0357, ensemble=6, extra_data=False, depth=152, build=resnet152),
)


class Tuned(NamedTuple):
    """The chosen rate, and per seed the loss of each step and the decision on each test image."""

    rate: float
    losses: np.ndarray
    decisions: np.ndarray


def tuned_runs(
    recipe: Recipe, data: Splits, rates: Sequence[float], seeds: Sequence[int], device: torch.device
) -> Tuned:
    """Choose the learning rate by the first seed's validation loss, then train the other seeds."""
    tried = {
        rate: train(recipe._replace(lr=rate), data, seed=seeds[0], device=device) for rate in rates
    }
    rate = min(tried, key=lambda rate: float(comparable(tried[rate][1].validation_loss[-1])))
    runs = [tried[rate]]
    runs += [train(recipe._replace(lr=rate), data, seed=seed, device=device) for seed in seeds[1:]]
    return Tuned(
        rate,
        np.array([history.step_loss for _, history in runs]),
        np.array([predict(model, data.test.x).argmax(1).numpy(force=True) for model, _ in runs]),
    )
