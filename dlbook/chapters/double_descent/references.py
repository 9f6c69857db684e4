"""What PyTorch and SciPy answer to the lab and the drills."""

import numpy as np
import torch
from scipy import stats


def pseudoinverse(x: np.ndarray, y: np.ndarray) -> torch.Tensor:
    """The shortest exact fit, from a singular value decomposition."""
    return torch.linalg.pinv(torch.tensor(x).double()) @ torch.tensor(y).double()


def excess_risk(n: int, d: int, length: float, sigma: float) -> float:
    """The risk from the distributions of an inverted Gram matrix and of a random projection."""
    amplified = np.trace(stats.invwishart.mean(max(n, d), np.eye(min(n, d))))
    missed = stats.beta.mean((d - n) / 2, n / 2) if d > n else 0
    return length**2 * missed + sigma**2 * amplified
