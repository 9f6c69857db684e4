"""What PyTorch makes of the lab's and the drills' layers."""

from collections.abc import Callable

import numpy as np
import torch
from torch import nn


def he_init(shape: tuple[int, ...], rng: np.random.Generator) -> torch.Tensor:
    """PyTorch's uniform He weights."""
    generator = torch.Generator().manual_seed(int(rng.integers(2**31)))
    return nn.init.kaiming_uniform_(torch.empty(shape), generator=generator)


def bound(initializer: Callable[..., torch.Tensor], n_in: int, n_out: int) -> float:
    """The factor by which a uniform initializer stretches the draws from [-1, 1]."""
    weights, generator = torch.empty(n_out, n_in, dtype=torch.float64), torch.Generator()
    drawn = initializer(weights, generator=generator.manual_seed(0)).norm()
    return float(drawn / weights.uniform_(-1, 1, generator=generator.manual_seed(0)).norm())
