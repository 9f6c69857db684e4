"""Both kinds of pooling, compared with PyTorch's."""

from collections.abc import Callable

import numpy as np
import torch
from torch.nn.functional import avg_pool2d, max_pool2d

from dlbook.chapters.pooling import formulas
from dlbook.notebook import Case, check, generator, tensor
from dlbook.scratch import functional as F
from dlbook.scratch.tensor import Tensor

AUTOGRAD = "<<PyTorch's autograd || Autograd von PyTorch>>"
RELU = "<<PyTorch's ReLU || die ReLU von PyTorch>>"


def pooling_cases(ours: Callable[..., Tensor], theirs: Callable[..., torch.Tensor]) -> list[Case]:
    """Pool random maps in both libraries, with windows that overlap, touch or leave gaps."""
    rng, cases = generator(0), []
    for k, s in ((3, 2), (2, 2), (2, 3), (3, 1)):
        a = rng.normal(size=(1, 1, 12, 14))
        y = theirs(tensor(a), k, s)
        case = Case(
            dict(y=y[0, 0], a=a[0, 0], k=k, s=s),
            over=dict(i=range(3), j=range(4)),
            implementations={"NumPy": ours(a, k, s).data[0, 0, :3, :4]},
        )
        cases.append(case)
    return cases


def max_pooling() -> None:
    """Compare the formula and our max pooling with PyTorch's, on random maps."""
    check(
        formulas.MAX_POOLING,
        pooling_cases(F.max_pool2d, max_pool2d),
        reference="<<PyTorch's max_pool2d || max_pool2d von PyTorch>>",
    )


def mean_pooling() -> None:
    """Compare the formula and our mean pooling with PyTorch's, on random maps."""
    check(
        formulas.MEAN_POOLING,
        pooling_cases(F.avg_pool2d, avg_pool2d),
        reference="<<PyTorch's avg_pool2d || avg_pool2d von PyTorch>>",
    )


def one_window(pool: Callable[..., torch.Tensor], window: list[list[int]]) -> Case:
    """Pool a single window, and differentiate the output with respect to each entry."""
    a, k = tensor([window], requires_grad=True), len(window)
    y = pool(a, k).squeeze()
    (gradient,) = torch.autograd.grad(y, a)
    inputs = dict(y=y, a=a.flatten(), dy_da=gradient.flatten(), k=k, n_max=(a == a.max()).sum())
    return Case(inputs, over=dict(u=range(1, k**2 + 1)))


def gradients() -> None:
    """Differentiate both kinds of pooling. A tie breaks the rule for the maximum."""
    windows, tie = [[[1, 3], [6, 2]], [[4, 0, 2], [-1, 5, 7], [3, 3, 1]]], [[1, 6], [6, 2]]
    means = [one_window(avg_pool2d, window) for window in windows]
    maxima = [one_window(max_pool2d, window) for window in windows]
    check(formulas.MEAN_GRADIENT, means, reference=AUTOGRAD)
    check(formulas.MAX_GRADIENT, maxima, outside=one_window(max_pool2d, tie), reference=AUTOGRAD)


def invariance() -> None:
    """Take global max pooling for f, and a cyclic shift of a column of pixels for T."""
    inputs = dict(
        f=lambda x: torch.nn.functional.adaptive_max_pool2d(tensor(x[None]), 1),
        T=np.roll(np.eye(5), 2, axis=0),
        x=generator(0).normal(size=(5, 1)),
    )
    check(
        formulas.INVARIANCE,
        Case(inputs),
        kind="definition",
        reference="<<PyTorch's global max pooling under a cyclic shift || "
        "globales Max-Pooling in PyTorch bei einer zyklischen Verschiebung>>",
    )


def relu(z: float) -> float:
    """PyTorch's ReLU of one number."""
    return torch.relu(tensor(z)).item()


def relu_commutes() -> None:
    """Try windows whose largest entry comes first, comes last, or is negative."""
    windows = [[3, -5, 1], [1, -2, 4], [-1, -2, -3]]
    cases = [Case(dict(z=z, n=3, ReLU=relu)) for z in windows]
    check(formulas.RELU_COMMUTES, cases, kind="identity", reference=RELU)


def mean_kernel() -> None:
    """Read each weight as the response of mean pooling to a single lit pixel."""
    cases = []
    for k in (2, 3):
        w = avg_pool2d(tensor(np.eye(k**2).reshape(-1, k, k)), k).reshape(k, k)
        cases.append(Case(dict(w=w, k=k), over=dict(u=range(k), v=range(k))))
    check(
        formulas.MEAN_KERNEL,
        cases,
        reference="<<PyTorch's avg_pool2d || avg_pool2d von PyTorch>>",
        exempt={"w[u, v] -> w[v, u]": "<<All weights are equal. || Alle Gewichte sind gleich.>>"},
    )


def max_from_relu() -> None:
    """Try pairs in either order and of either sign."""
    check(
        formulas.MAX_FROM_RELU,
        [Case(dict(a=a, b=b, ReLU=relu)) for a, b in [(3, -5), (2, 7), (-1, -4)]],
        kind="identity",
        reference=RELU,
        exempt={"a <-> b": "<<The maximum is symmetric. || Das Maximum ist symmetrisch.>>"},
    )
