"""The stages of the classic networks and the weights of small stacks, read from real models."""

from functools import cache
from typing import NamedTuple

import torch
from torch import nn

from dlbook.experiments.architectures import Stage, stages
from dlbook.pytorch.networks.inception import GoogLeNet, Inception, googlenet
from dlbook.pytorch.networks.lenet import lenet5
from dlbook.pytorch.networks.stacked import alexnet, vgg16
from dlbook.pytorch.summary import count_parameters

PHOTO = (3, 224, 224)


class Network(NamedTuple):
    """A network's name and its stages, the first of which is the input."""

    name: str
    stages: list[Stage]

    def only(self, kind: str) -> "Network":
        """The part that consists of one kind of stage, such as "dense" or "convolution"."""
        return Network(self.name, [stage for stage in self.stages if stage.kind == kind])

    @property
    def depth(self) -> int:
        """The layers with weights on the longest path, which has two in an Inception module."""
        layers = {"convolution": 1, "dense": 1, "inception": 2}
        return sum(layers.get(stage.kind, 0) for stage in self.stages)

    @property
    def parameters(self) -> int:
        return sum(stage.parameters for stage in self.stages)

    @property
    def multiply_adds(self) -> int:
        return sum(stage.multiply_adds for stage in self.stages)


@cache
def classics() -> dict[str, Network]:
    """The four networks, by the key under which the page knows their figures and values."""
    return {
        "lenet": Network("LeNet-5", stages(lenet5, (1, 28, 28))),
        "alex": Network("AlexNet", stages(alexnet, PHOTO)),
        "vgg": Network("VGG-16", stages(vgg16, PHOTO)),
        "google": Network("GoogLeNet", stages(googlenet, PHOTO, Inception)),
    }


@cache
def full_googlenet() -> GoogLeNet:
    """GoogLeNet with its auxiliary heads, with shapes but no values."""
    with torch.device("meta"):
        return googlenet(auxiliary=True)


def weights_of(*layers: tuple[int, int, int]) -> int:
    """Count the weights of convolutions, each given as (channels in, channels out, kernel size)."""
    return sum(count_parameters(nn.Conv2d(c_in, c_out, k, bias=False)) for c_in, c_out, k in layers)
