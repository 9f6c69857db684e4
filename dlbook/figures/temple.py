"""The photo on which the book shows what filters and pooling do."""

import numpy as np

from dlbook.data.embedded import PHOTO_CREDITS, photo

CREDIT = PHOTO_CREDITS["china"]


def temple() -> np.ndarray:
    """The temple in gray (120, 120), each pixel the mean of 3×3 pixels of the photo."""
    square = photo("china", gray=True)[30:390, 20:380]
    return square.reshape(120, 3, 120, 3).mean(axis=(1, 3))
