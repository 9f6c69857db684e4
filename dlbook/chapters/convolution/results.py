"""Convolution on real images, and how much data shared weights save."""

from typing import NamedTuple

import numpy as np
from scipy.constants import giga
from torch.nn import Linear

from dlbook.chapters.convolution import figures
from dlbook.chapters.convolution.examples import PHOTO_SIDE
from dlbook.data.embedded import mnist5k
from dlbook.experiments.convolution import dense_matrix, fitting_errors
from dlbook.figures.grids import gallery
from dlbook.figures.temple import CREDIT, temple
from dlbook.notebook import figure, generator, insert
from dlbook.scratch import functional as F


def dense_layer_on_images(digit: int, shift: int) -> None:
    """Count a dense layer's weights on a photo, and show how little a moved digit overlaps."""
    weights = Linear(PHOTO_SIDE**2, 1000, device="meta").weight
    units, pixels = weights.shape
    insert(photo=PHOTO_SIDE, pixels=pixels, units=units)
    insert(dense_weights=weights.numel(), dense_gb=weights.nbytes / giga)
    image = mnist5k().x[digit, 0]
    moved = np.roll(image, shift, axis=1)
    insert(overlap=np.sum(image * moved) / np.sum(image**2))
    images = {
        f"<<the digit || die Ziffer>> {digit}": image,
        f"<<moved by {shift} pixels || um {shift} Pixel verschoben>>": moved,
        "<<difference || Differenz>>": moved - image,
    }
    figure("shift", gallery(images))


def edges(smoothing: list[int], difference: list[int]) -> None:
    """Apply the outer product of two lists to a photo as a kernel, and its transpose too."""
    image, sobel = temple(), np.outer(smoothing, difference)
    across, down = (F.conv2d(image[None, None], w[None, None]).data[0, 0] for w in (sobel, sobel.T))
    insert(credit=CREDIT, sobel=sobel)
    images = {
        "<<photo || Foto>>": image,
        "<<vertical edges || senkrechte Kanten>>": across,
        "<<horizontal edges || waagerechte Kanten>>": down,
    }
    figure("edges", gallery(images, height=2.6))


class Errors(NamedTuple):
    """The relative test errors (seeds, numbers of training images) of the two kinds of layer."""

    dense: np.ndarray
    convolution: np.ndarray


def data_needed(size: int, k: int, seeds: int) -> tuple[Errors, Errors, np.ndarray]:
    """Fit both layers to a rule that all positions share, and to another rule at each position.

    The third result is the dense layer's error in theory, for each number of training images.
    """
    counts = sorted({1, 2, 4, 8, *range(2 * size, size * (size + 3), size)})
    connected = dense_matrix(np.ones((k, k)), size)
    shared_runs, local_runs = [], []
    for run in range(seeds):
        rng = generator(10 + run)
        shared_rule = dense_matrix(rng.normal(size=(k, k)), size)
        shared_runs.append(fitting_errors(shared_rule, counts, rng, k))
        local_rule = connected * rng.normal(size=connected.shape)
        local_runs.append(fitting_errors(local_rule, counts, rng, k))
    shared, local = (Errors(*np.stack(runs, axis=1)) for runs in (shared_runs, local_runs))
    theory = np.maximum(1 - np.array(counts) / size**2, 0)

    insert(inputs=size, outputs=size - k + 1, k=k, taps=k**2)
    insert(positions=connected.shape[0], unknowns=connected.shape[1])
    insert(floor=np.median(local.convolution[:, -1]))
    panels = {
        "<<same rule everywhere || überall dieselbe Regel>>": shared,
        "<<another rule at each position || an jeder Position eine andere Regel>>": local,
    }
    figure("data", figures.data_needed(counts, panels, theory, size**2))
    return shared, local, theory
