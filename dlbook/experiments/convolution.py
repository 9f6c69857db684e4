"""The small example of the chapters on convolution, and what tying weights does to learning."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import ArrayLike

from dlbook.scratch.functional import conv2d_loops

#: A long diagonal and a short vertical stroke.
IMAGE = np.array(
    [
        [1, 0, 0, 0, 1, 0],
        [0, 1, 0, 0, 1, 0],
        [0, 0, 1, 0, 1, 0],
        [0, 0, 0, 1, 0, 0],
        [0, 0, 0, 0, 1, 0],
        [0, 0, 0, 0, 0, 1],
    ]
)
DIAGONAL = np.array([[1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
VERTICAL = np.array([[-1, 1, -1], [-1, 1, -1], [-1, 1, -1]])


def feature_map(
    image: ArrayLike, kernel: ArrayLike, stride: int = 1, padding: int = 0
) -> np.ndarray:
    """Convolve one image (height, width) with one kernel, without a bias.

    >>> feature_map([[1, 2, 3]], [[1, -1]])
    array([[-1., -1.]])
    """
    x, w = np.asarray(image)[None, None], np.asarray(kernel)[None, None]
    return conv2d_loops(x, w, stride=stride, padding=padding)[0, 0]


def zero_extended(image: np.ndarray, margin: int) -> dict[int, dict[int, float]]:
    """An image by row and column, which reads as zero up to ``margin`` pixels beyond its edges.

    >>> zero_extended(np.array([[5.0]]), margin=1)[0]
    {-1: 0.0, 0: 5.0, 1: 0.0}
    """
    rows = np.pad(image, margin).tolist()
    return {i: dict(enumerate(row, start=-margin)) for i, row in enumerate(rows, start=-margin)}


def dense_matrix(kernel: ArrayLike, size: int) -> np.ndarray:
    """The weights (outputs, pixels) of the dense layer that does the same as a kernel.

    A column of a matrix is its response to a unit vector: here, to an image with one lit pixel.
    """
    single_pixels = np.eye(size**2).reshape(-1, size, size)
    return np.column_stack([feature_map(image, kernel).ravel() for image in single_pixels])


def fitting_errors(
    target: np.ndarray, counts: list[int], rng: np.random.Generator, k: int = 3
) -> tuple[np.ndarray, np.ndarray]:
    """Fit a dense and a convolutional layer to a linear map, on each count of noise images.

    ``target`` is (outputs, pixels). On white noise, the expected squared error of a linear map is
    the squared distance of its matrix from the target's; both come back as shares of ‖target‖².
    """
    size = round(target.shape[1] ** 0.5)
    basis = np.array([dense_matrix(unit, size) for unit in np.eye(k * k).reshape(-1, k, k)])
    errors = []
    for count in counts:
        x = rng.normal(size=(count, size * size))
        y = x @ target.T
        windows = sliding_window_view(x.reshape(-1, size, size), (k, k), axis=(1, 2))
        kernel = np.linalg.lstsq(windows.reshape(-1, k * k), y.ravel())[0]
        fits = np.linalg.lstsq(x, y)[0].T, np.tensordot(kernel, basis, 1)
        errors.append([np.sum((fit - target) ** 2) for fit in fits])
    dense, convolutional = np.transpose(errors) / np.sum(target**2)
    return dense, convolutional
