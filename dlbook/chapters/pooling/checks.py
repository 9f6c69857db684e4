"""Both kinds of pooling, compared with PyTorch's."""

from collections.abc import Callable

import numpy as np
import torch

from dlbook.chapters.pooling import formulas
from dlbook.notebook import Case, check, device, precision
from dlbook.scratch import functional as F
from dlbook.scratch.tensor import Tensor


def pooling_cases(
    ours: Callable[..., Tensor], theirs: Callable[..., torch.Tensor], rng: np.random.Generator
) -> list[Case]:
    """Pool random maps in both libraries, with windows that overlap, touch or leave gaps."""
    cases = []
    for k, s in ((3, 2), (2, 2), (2, 3), (3, 1)):
        a = rng.normal(size=(1, 1, 12, 14))
        expected = theirs(torch.tensor(a, dtype=precision(), device=device()), k, s)
        case = Case(
            dict(a=a[0, 0], k=k, s=s),
            expected[0, 0, :3, :4],
            over=dict(i=range(3), j=range(4)),
            implementations={"NumPy": ours(a, k, s).data[0, 0, :3, :4]},
        )
        cases.append(case)
    return cases


def max_pooling(rng: np.random.Generator) -> None:
    """Compare the formula and our max pooling with PyTorch's, on random maps."""
    check(
        formulas.MAX_POOLING,
        pooling_cases(F.max_pool2d, torch.nn.functional.max_pool2d, rng),
        reference="<<PyTorch's max_pool2d || max_pool2d von PyTorch>>",
    )


def mean_pooling(rng: np.random.Generator) -> None:
    """Compare the formula and our mean pooling with PyTorch's, on random maps."""
    check(
        formulas.MEAN_POOLING,
        pooling_cases(F.avg_pool2d, torch.nn.functional.avg_pool2d, rng),
        reference="<<PyTorch's avg_pool2d || avg_pool2d von PyTorch>>",
    )
