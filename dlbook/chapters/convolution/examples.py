"""Convolutions that are small enough to do by hand, and the solutions of the exercises."""

import numpy as np
from scipy.signal import convolve2d
from torch.nn import Conv2d

from dlbook.chapters.convolution import figures
from dlbook.experiments.convolution import DIAGONAL, IMAGE, VERTICAL, dense_matrix, feature_map
from dlbook.figures.grids import shape_text
from dlbook.notebook import Slider, explorer, figure, insert
from dlbook.pytorch.summary import count_parameters
from dlbook.scratch import functional as F
from dlbook.scratch.tensor import Tensor

SMALL_IMAGE = np.array([[1, 2, 3], [4, 5, 6], [7, 8, 9]])
SMALL_KERNEL = np.array([[1, 2], [3, 4]])
ISOLATED_PIXEL = np.array([[0, 0, 0], [0, 1, 0], [0, 0, 0]])


def detectors() -> tuple[np.ndarray, np.ndarray]:
    """Slide the diagonal and the vertical kernel over the image; return their maps (4, 4)."""
    diagonals, verticals = feature_map(IMAGE, DIAGONAL), feature_map(IMAGE, VERTICAL)
    insert(
        first=diagonals[0, 0], second=diagonals[0, 1], crowded=diagonals[2, 2], side=len(diagonals)
    )
    position = Slider("<<kernel position || Position des Kerns>>", range(1, 17), 1)
    explorer("sliding", *figures.sliding(IMAGE, DIAGONAL, diagonals), position)
    responses = {
        "<<diagonal kernel || Kern für Diagonalen>>": (DIAGONAL, diagonals),
        "<<vertical kernel || Kern für Senkrechte>>": (VERTICAL, verticals),
    }
    figure("detectors", figures.detectors(IMAGE, responses))
    return diagonals, verticals


def flipped_kernel() -> None:
    """Set the layer's cross-correlation beside the convolution of mathematics."""
    insert(
        nine=SMALL_IMAGE,
        small=SMALL_KERNEL,
        correlated=feature_map(SMALL_IMAGE, SMALL_KERNEL),
        convolved=convolve2d(SMALL_IMAGE, SMALL_KERNEL, "valid"),
    )


def tied_weights() -> None:
    """Write a 2×2 kernel on a 4×4 image as the matrix of a dense layer."""
    matrix = dense_matrix(SMALL_KERNEL, 4)
    weights = matrix[matrix != 0]
    insert(entries=matrix.size, nonzero=weights.size, distinct=len(np.unique(weights)))
    figure("matrix", figures.tied_weights(matrix))


def two_channels() -> None:
    """Apply one filter to two channels, and size up 64 filters on a photo of 512×512 pixels."""
    x = np.array([[[1, 2, 0], [0, 1, 3], [2, 1, 0]], [[0, 1, 1], [2, 0, 1], [1, 1, 2]]])
    w, bias = np.array([[[1, 0], [0, 2]], [[0, -1], [1, 0]]]), 1
    parts = np.array([feature_map(channel, kernel) for channel, kernel in zip(x, w, strict=True)])
    total = F.conv2d_loops(x[None], w[None], np.array([bias]))
    insert(parts=parts[:, 0, 0], total=total[0, 0, 0, 0])
    figure("channels", figures.channel_sum(x, w, parts, bias))
    insert(sixty_four=count_parameters(Conv2d(1, 64, 3)), map_values=64 * 510**2)


def forward_exercise() -> None:
    """Convolve a 4×4 image, add the bias −2 and apply the ReLU."""
    image = np.array([[1, 0, 2, 1], [0, 3, 1, 0], [2, 1, 0, 1], [1, 0, 2, 3]])
    kernel = np.array([[1, 0, -1], [0, 2, 0], [-1, 0, 1]])
    sums = feature_map(image, kernel)
    insert(
        task=image,
        task_kernel=kernel,
        task_products=image[:3, :3] * kernel,
        task_sum=sums[0, 0],
        task_z=sums - 2,
        task_a=np.maximum(sums - 2, 0),
    )


def counting_exercise() -> None:
    """Find shapes and parameters of two layers, and what the first would need without sharing."""
    first = F.conv2d(np.zeros((1, 3, 32, 32)), np.zeros((16, 3, 5, 5)))
    second = F.conv2d(first, np.zeros((32, 16, 3, 3)))
    units = first.numel()
    insert(
        shapes=[shape_text(z.shape[1:]) for z in (first, second)],
        counts=[count_parameters(Conv2d(3, 16, 5)), count_parameters(Conv2d(16, 32, 3))],
        units=units,
        as_dense=units * (3 * 32 * 32 + 1),
        as_local=units * (3 * 5 * 5 + 1),
        mixing=count_parameters(Conv2d(64, 16, 1)),
    )


def backward_exercise() -> None:
    """Send an error signal back through the small kernel on the small image."""
    delta = np.array([[1.0, 0], [-1, 2]])
    arrays = SMALL_IMAGE[None, None], SMALL_KERNEL[None, None], np.zeros(1)
    x, w, b = (Tensor(array.astype(float), requires_grad=True) for array in arrays)
    F.conv2d(x, w, b).backward(delta[None, None])
    dx, dw, db = (np.asarray(leaf.grad) for leaf in (x, w, b))
    insert(signal=delta, dx=dx[0, 0], dw=dw[0, 0], db=db[0])


def detector_exercise() -> np.ndarray:
    """Try a kernel for isolated pixels on all binary windows; return those (n, 3, 3) it accepts."""
    kernel = 2 * ISOLATED_PIXEL - 1
    insert(lonely=kernel)
    windows = np.array(list(np.ndindex(*[2] * 9))).reshape(-1, 3, 3)
    return windows[np.sum(windows * kernel, axis=(1, 2)) > 0]
