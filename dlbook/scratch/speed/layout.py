"""Where the numbers of an array lie in memory.

Images have the shape (batch, channels, height, width), but convolution and pooling *store* them
with the batch axis last. One pixel of all images is then one run of memory, and every copy, sum and
comparison works on long runs instead of a kernel's few columns. NumPy's elementwise functions
keep that layout, so a network pays for the rearrangement once.

An array's *strides* say how many bytes lie between neighbors along each axis. Choosing them by
hand shows the same memory as overlapping windows, without a copy.
"""

from typing import TypeAlias

import numpy as np

Pair: TypeAlias = tuple[int, int]


def batch_last(images: np.ndarray) -> np.ndarray:
    """Store (batch, channels, height, width) as (channels, height, width, batch).

    >>> batch_last(np.zeros((8, 3, 4, 5))).shape
    (3, 4, 5, 8)
    """
    return np.ascontiguousarray(images.transpose(1, 2, 3, 0))


def batch_first(images: np.ndarray) -> np.ndarray:
    """Undo :func:`batch_last` for the eye only: no number moves in memory.

    >>> batch_first(np.zeros((3, 4, 5, 8))).shape
    (8, 3, 4, 5)
    """
    return images.transpose(3, 0, 1, 2)


def spread(g: np.ndarray, like: np.ndarray) -> np.ndarray:
    """Broadcast ``g`` to the shape of ``like``, and store it in the same layout."""
    repeated = np.empty_like(like)
    repeated[...] = g
    return repeated


def average(x: np.ndarray, axes: tuple[int, ...]) -> np.ndarray:
    """Return ``x.mean(axes, keepdims=True)``, which on a small batch mostly reads its arguments."""
    total = x.sum(axes, keepdims=True)
    return total / (x.size // total.size)


def window_view(
    padded: np.ndarray, kernel: Pair, positions: Pair, stride: Pair, dilation: Pair
) -> np.ndarray:
    """Set the strides for :meth:`dlbook.scratch.functional.windows.Windows.view`."""
    channel, row, column, image = padded.strides
    within = row * dilation[0], column * dilation[1]
    between = row * stride[0], column * stride[1]
    shape = len(padded), *kernel, *positions, padded.shape[-1]
    return np.ndarray(shape, padded.dtype, padded, 0, (channel, *within, *between, image))


def window_matrices(
    padded: np.ndarray, groups: int, kernel: Pair, positions: Pair, stride: Pair, dilation: Pair
) -> np.ndarray:
    """Build :meth:`dlbook.scratch.functional.windows.Windows.matrices` with few copies.

    Windows above one another share pixels, so their matrices overlap in memory: a 5×5 kernel
    copies each pixel 5 times, not 25.
    """
    channels, height, _, batch = padded.shape
    (rows, columns), (kernel_height, kernel_width) = positions, kernel
    one_row = window_view(padded, (1, kernel_width), (height, columns), (1, stride[1]), dilation)
    pieces = one_row.reshape(groups, channels // groups, kernel_width, height, columns, batch)
    strips = np.ascontiguousarray(pieces.transpose(0, 3, 1, 2, 4, 5))
    group, row, *within = strips.strides
    shape = groups, rows, kernel_height, *strips.shape[2:]
    strides = group, row * stride[0], row * dilation[0], *within
    stacked = np.ndarray(shape, strips.dtype, strips, 0, strides)
    return stacked.reshape(groups, rows, -1, columns * batch)
