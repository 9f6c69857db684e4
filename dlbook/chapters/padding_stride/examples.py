"""Sizes and receptive fields by hand, and the solutions of the exercises."""

from math import prod

import numpy as np
from torch.nn import Conv2d

from dlbook.chapters.padding_stride.measurements import real_size
from dlbook.experiments.convolution import feature_map
from dlbook.experiments.padding_stride import Layers, measured_field
from dlbook.notebook import insert, table
from dlbook.pytorch.summary import count_parameters


def spacings(layers: Layers) -> list[int]:
    """For each layer, how many pixels lie between two of its inputs."""
    return [prod(s for _, s in layers[:below]) for below in range(len(layers))]


def fields(layers: Layers) -> list[int]:
    """The measured receptive field after each layer."""
    return [measured_field(layers[:depth], 60) for depth in range(1, len(layers) + 1)]


def digit_network() -> None:
    """Follow the receptive field through two convolutions, each with its pooling."""
    layers = [(5, 1), (2, 2), (5, 1), (2, 2)]
    header = [
        "<<layer || Schicht>>",
        "$k$",
        "$s$",
        "<<spacing of its inputs || Abstand ihrer Eingaben>>",
        "<<field || Feld>> $r$",
    ]
    columns = zip(layers, spacings(layers), fields(layers), strict=True)
    rows = [
        [number, k, s, spacing, field]
        for number, ((k, s), spacing, field) in enumerate(columns, start=1)
    ]
    table("digits", header, rows)
    insert(digit_field=measured_field(layers, 28))


def size_exercises() -> tuple[list[int], list[int]]:
    """Find output sizes from settings (m, k, P, s); return all m and k that fit two given sizes."""
    settings = (32, 5, 0, 1), (32, 5, 2, 1), (227, 11, 0, 4), (28, 3, 1, 2), (13, 2, 0, 2)
    inputs = [m for m in range(3, 40) if real_size(m, 3, P=1, s=2) == 8]
    kernels = [k for k in range(1, 33) if real_size(32, k, P=1, s=2) == 15]
    insert(answers=[real_size(*setting) for setting in settings], inputs=inputs, kernels=kernels)
    return inputs, kernels


def forward_exercise() -> None:
    """Convolve a 4×4 image with padding 1 and stride 2."""
    image = np.array([[1, 2, 0, 1], [3, 1, 1, 0], [0, 2, 4, 1], [1, 0, 1, 2]])
    kernel = np.array([[0, 1, 0], [1, -2, 1], [0, 1, 0]])
    output = feature_map(image, kernel, stride=2, padding=1)
    insert(task=image, task_kernel=kernel, task_padded=np.pad(image, 1), task_z=output)


def network_exercise() -> None:
    """Find sizes, parameters and fields of three convolutions, with pooling after the first."""
    layers = [(7, 2), (3, 2), (3, 1), (3, 2)]
    sides = [64]
    for k, s in layers:
        sides.append(real_size(sides[-1], k, k // 2, s))
    first, *others = map(count_parameters, [Conv2d(3, 16, 7), Conv2d(16, 32, 3), Conv2d(32, 64, 3)])
    insert(
        sides=sides,
        counts=[first, 0, *others],  # pooling has no parameters
        exam_fields=fields(layers),
        spacings=spacings(layers),
    )
