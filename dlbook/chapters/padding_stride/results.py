"""What padding and stride do to a feature map, and how the receptive field grows."""

from functools import partial
from itertools import product

import numpy as np

from dlbook.chapters.padding_stride import figures
from dlbook.chapters.padding_stride.measurements import keeping_paddings, real_size
from dlbook.experiments.convolution import DIAGONAL, IMAGE, feature_map
from dlbook.experiments.padding_stride import Layers, coverage, influence, measured_field
from dlbook.notebook import Slider, explorer, figure, insert


def shrinking() -> None:
    """Apply 5×5 kernels without padding to a digit for as long as one fits."""
    sides = [28]
    while sides[-1] >= 5:
        sides.append(real_size(sides[-1], 5))
    insert(shrinking=" → ".join(map(str, sides)), most_layers=len(sides) - 1)


def window_counts() -> np.ndarray:
    """Count the 3×3 windows over each pixel; return the counts (6, 6) at stride 2."""
    plain, padded, strided = coverage(6, 3), coverage(6, 3, padding=1), coverage(6, 3, stride=2)
    insert(corner=plain[0, 0], inner=plain[2, 2], padded_corner=padded[0, 0])
    counts = {"$P=0$, $s=1$": plain, "$P=1$, $s=1$": padded, "$P=0$, $s=2$": strided}
    figure("coverage", figures.counts(counts))
    return strided


def four_settings() -> dict[tuple[int, int], np.ndarray]:
    """The feature map of the running example for each pair (padding, stride)."""
    maps = {(P, s): feature_map(IMAGE, DIAGONAL, s, P) for P, s in product((0, 1), (1, 2))}
    figure("settings", figures.settings(IMAGE, 3, maps))
    blurred = feature_map(np.ones((6, 6)), np.ones((3, 3)) / 9, padding=1)
    insert(
        new_corner=maps[1, 1][0, 0],
        sizes={f"p{P}s{s}": len(z) for (P, s), z in maps.items()},
        flat=blurred[:2, :2],
    )
    return maps


def output_sizes() -> None:
    """Give the sizes that the text quotes, and let the reader try other settings."""
    insert(
        overpadded=real_size(7, 3, P=3),
        even=[real_size(6, 4, P) for P in (1, 2)],
        stem=real_size(224, 7, P=3, s=2),
    )
    explorer(
        "windows",
        *figures.geometry(6, partial(real_size, 6)),
        Slider("<<kernel size || Kerngröße>> k", [2, 3, 4, 5], 3),
        Slider("<<padding || Padding>> P", [0, 1, 2], 1),
        Slider("<<stride || Stride>> s", [1, 2, 3], 2),
    )


def paddings_that_keep_size() -> list[tuple[int, int]]:
    """Pair each kernel size with the number of paddings that keep the size, for two images."""
    return [(k, len(keeping_paddings(m, k))) for m, k in product((9, 12), range(1, 10))]


def cones() -> None:
    """Draw what one unit sees through three layers, without and with strides."""
    stacks = {
        "<<stride 1, 1, 1 || Stride 1, 1, 1>>": [(3, 1), (3, 1), (3, 1)],
        "<<stride 2, 2, 1 || Stride 2, 2, 1>>": [(3, 2), (3, 2), (3, 1)],
    }
    figure("cones", figures.cones(stacks, 23))


def predicted_field(layers: Layers) -> int:
    """The receptive field of a stack according to :eq:`receptive-field`."""
    kernels, strides = np.transpose(layers)
    return 1 + int((kernels - 1) @ np.cumprod([1, *strides[:-1]]))


def field_growth() -> tuple[dict[str, tuple[list[int], list[int]]], np.ndarray]:
    """Predicted and measured fields of three designs by depth, and one unit's gradient (25, 25)."""
    designs = {
        "$s=1$": [(3, 1)] * 6,
        "$s=2$ <<in every second layer || in jeder zweiten Schicht>>": [(3, 1), (3, 2)] * 3,
        "$s=2$ <<in every layer || in jeder Schicht>>": [(3, 2)] * 4,
    }
    growth = {}
    for name, layers in designs.items():
        stacks = [layers[:depth] for depth in range(1, len(layers) + 1)]
        predicted = [predicted_field(stack) for stack in stacks]
        growth[name] = predicted, [measured_field(stack, 60) for stack in stacks]
    ten_layers = [(3, 1)] * 10
    gradient = influence(ten_layers, 25)
    center = gradient[7:18, 7:18]
    figure("fields", figures.fields(growth, gradient))
    insert(
        wide=measured_field(ten_layers, 25),
        central=center.sum(),
        area=center.size / np.count_nonzero(gradient),
        slow=next(L for L in range(1, 200) if predicted_field([(3, 1)] * L) >= 224),
        fast=next(L for L in range(1, 20) if predicted_field([(3, 2)] * L) >= 224),
    )
    return growth, gradient
