"""When a setting of PyTorch counts as the translation of one of the book's symbols."""

from typing import NamedTuple

import numpy as np
import torch


class Translation(NamedTuple):
    """A result in one convention, and what the right and a tempting wrong translation give."""

    original: np.ndarray | torch.Tensor | float
    right: np.ndarray | torch.Tensor | float
    wrong: np.ndarray | torch.Tensor | float


def converts(translation: Translation) -> bool:
    """Whether the right translation agrees with the original, and the wrong one does not.

    >>> converts(Translation(1.0, 1.0, 2.0)), converts(Translation(1.0, 1.0, 1.0))
    (True, False)
    """
    original, *others = (torch.as_tensor(values).numpy(force=True) for values in translation)
    right, wrong = (np.allclose(original, other, rtol=1e-4, atol=1e-5) for other in others)
    return right and not wrong
