"""A data set as a pair of arrays, and the steps that prepare it for training."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np


class Dataset(NamedTuple):
    """Inputs ``x`` of shape (n, ...) and their targets ``y``. Unpacks as ``x, y = data``."""

    x: np.ndarray
    y: np.ndarray

    def take(self, rows: np.ndarray | slice) -> Dataset:
        """Select examples by indices, a mask or a slice."""
        return Dataset(self.x[rows], self.y[rows])

    def flat(self) -> Dataset:
        """Turn each input into one row of features."""
        return Dataset(self.x.reshape(len(self.x), -1), self.y)


def from_pixels(pixels: np.ndarray, labels: np.ndarray, white: int = 255) -> Dataset:
    """Turn pixels from 0 to ``white`` into float32 images (n, channels, height, width) in [0, 1].

    Gray images are (n, height, width). With four axes, the last holds the channels if it has 1, 3
    or 4 entries, and otherwise the second. ``labels`` holds a class number per image.

    >>> from_pixels(np.zeros((2, 32, 24, 3)), np.array([0, 1])).x.shape
    (2, 3, 32, 24)
    """
    images, labels = _channels_first(np.asarray(pixels)), np.asarray(labels)
    if labels.shape not in ((len(images),), (len(images), 1)):
        raise ValueError(f"{len(images)} images need a label each, got the shape {labels.shape}")
    if labels.dtype.kind == "f" and not np.all(np.isfinite(labels) & (labels == labels.round())):
        raise ValueError("labels must be whole numbers")
    darkest, brightest = images.min(initial=0), images.max(initial=0)
    if not 0 <= darkest <= brightest <= white:
        raise ValueError(f"pixels must lie from 0 to white={white}, got {darkest} to {brightest}")
    if images.dtype.kind == "f" and 0 < brightest <= 1 < white:
        raise ValueError("these pixels already lie in [0, 1]: pass white=1")
    return Dataset(np.divide(images, white, dtype=np.float32), labels.ravel().astype(np.int64))


def _channels_first(pixels: np.ndarray) -> np.ndarray:
    if pixels.ndim == 3:
        return pixels[:, None]
    for axis in (3, 1):
        if pixels.ndim == 4 and pixels.shape[axis] in (1, 3, 4):
            return np.ascontiguousarray(np.moveaxis(pixels, axis, 1))
    raise ValueError(
        "pixels must be (n, height, width), or (n, height, width, channels) with 1, 3 or 4 "
        f"channels, got {pixels.shape}"
    )


def require_finite(values: np.ndarray, name: str) -> None:
    """Refuse NaN and infinity, naming the first row that holds one."""
    bad = ~np.isfinite(values)
    if bad.any():
        first = np.unravel_index(bad.argmax(), bad.shape)
        raise ValueError(f"row {first[0]} of {name} holds {values[first]}; remove or fill it")


def split(data: Dataset, sizes: Sequence[int], rng: np.random.Generator) -> tuple[Dataset, ...]:
    """Shuffle, cut off one part per size, and return these parts followed by the rest.

    >>> data = Dataset(np.zeros((10, 3)), np.arange(10))
    >>> [len(part.x) for part in split(data, [6, 3], np.random.default_rng(0))]
    [6, 3, 1]
    """
    if min(sizes) < 1 or sum(sizes) > len(data.x):
        raise ValueError(f"sizes must be positive and sum to at most {len(data.x)}, got {sizes}")
    order = rng.permutation(len(data.x))
    return tuple(data.take(rows) for rows in np.split(order, np.cumsum(sizes)))


def standardize(train: Dataset, *others: Dataset, per_feature: bool = False) -> tuple[Dataset, ...]:
    """Give the training inputs mean 0 and variance 1, and map the others in the same way.

    Only ``train`` enters the statistics, so that nothing leaks from held-out data. They are taken
    over all pixels together, or for each feature by itself. A constant feature is only centered.

    >>> train, test = Dataset(np.array([1.0, 5.0]), ...), Dataset(np.array([7.0]), ...)
    >>> [part.x for part in standardize(train, test)]
    [array([-1.,  1.]), array([2.])]
    """
    require_finite(train.x, "the training inputs")  # the mean would spread a NaN to every row
    axis = 0 if per_feature else None
    mean = train.x.mean(axis, dtype=np.float64)
    # Rounding leaves a constant feature a tiny deviation, so we recognize it by its range.
    deviation = np.where(np.ptp(train.x, axis) > 0, train.x.std(axis, dtype=np.float64), 1)
    dtype = np.result_type(train.x, np.float32)
    return tuple(Dataset(((x - mean) / deviation).astype(dtype), y) for x, y in (train, *others))


def corrupt_labels(data: Dataset, share: float, rng: np.random.Generator) -> Dataset:
    """Give a random ``share`` of the examples one of the other labels, to provoke overfitting."""
    if not 0 <= share <= 1:
        raise ValueError(f"share must lie in [0, 1], got {share}")
    labels, classes = data.y.copy(), data.y.max() + 1
    rows = rng.choice(len(labels), round(share * len(labels)), replace=False)
    labels[rows] = (labels[rows] + rng.integers(1, classes, len(rows))) % classes
    return Dataset(data.x, labels)
