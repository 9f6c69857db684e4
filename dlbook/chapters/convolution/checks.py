"""The formulas of the convolutional layer, compared with PyTorch."""

from functools import cache
from itertools import product

import numpy as np
import torch

from dlbook.chapters.convolution import formulas
from dlbook.experiments.convolution import feature_map
from dlbook.notebook import Case, check, device, generator, precision
from dlbook.pytorch.summary import count_parameters
from dlbook.scratch import functional as F
from dlbook.scratch.tensor import Tensor


@cache
def random_arrays() -> dict[str, np.ndarray]:
    """Inputs and weights by name. No input is square, so that swapped indices show."""
    rng = generator(0)
    shapes = {
        "image": (1, 1, 5, 6),
        "kernel": (1, 1, 3, 3),
        "pattern": (3, 4),
        "channels": (1, 4, 4, 5),
        "filters": (2, 4, 3, 3),
    }
    return {name: rng.normal(size=shape) for name, shape in shapes.items()}


def on_device(array: np.ndarray) -> torch.Tensor:
    """The array as a PyTorch tensor that collects its gradient."""
    return torch.tensor(array, dtype=precision(), device=device(), requires_grad=True)


def convolution() -> None:
    """Compare the formula and both NumPy convolutions with PyTorch's, on one channel."""
    x, w, b = random_arrays()["image"], random_arrays()["kernel"], np.array([0.7])
    case = Case(
        dict(x=x[0, 0], w=w[0, 0], b=b[0], k=3),
        torch.conv2d(on_device(x), on_device(w), on_device(b)),
        over=dict(i=range(3), j=range(4)),
        implementations={"conv2d_loops": F.conv2d_loops(x, w, b), "conv2d": F.conv2d(x, w, b)},
    )
    check(formulas.CONVOLUTION, case, reference="<<PyTorch's conv2d || conv2d von PyTorch>>")


def equivariance() -> None:
    """Compare shifting and then convolving with convolving and then shifting."""
    image = np.pad(random_arrays()["pattern"], [(2, 3), (2, 4)])
    kernel = random_arrays()["kernel"][0, 0]
    inputs = dict(
        x=image,
        conv=lambda x: feature_map(x, kernel),
        shift=lambda x: np.roll(x, (1, 2), axis=(0, 1)),
    )
    check(
        formulas.EQUIVARIANCE,
        Case(inputs),
        kind="identity",
        reference="<<both sides on an image with an empty margin || "
        "beide Seiten auf einem Bild mit leerem Rand>>",
    )


def channels() -> None:
    """Compare the formula and both NumPy convolutions with PyTorch's: 4 channels, 2 filters."""
    x, w, b = random_arrays()["channels"], random_arrays()["filters"], np.array([0.7, -1.3])
    case = Case(
        dict(x=x[0], w=w, b=b, k=3, C_in=4),
        torch.conv2d(on_device(x), on_device(w), on_device(b)),
        over=dict(f=range(2), i=range(2), j=range(3)),
        implementations={"conv2d_loops": F.conv2d_loops(x, w, b), "conv2d": F.conv2d(x, w, b)},
    )
    check(formulas.CHANNELS, case, reference="<<PyTorch's conv2d || conv2d von PyTorch>>")


def parameters() -> None:
    """Compare the formula with the number of parameters of real layers."""
    cases = [
        Case(dict(C_in=c_in, C_out=c_out, k=k), count_parameters(torch.nn.Conv2d(c_in, c_out, k)))
        for c_in, c_out, k in product((1, 3, 6), (2, 16), (1, 3, 5))
    ]
    check(
        formulas.PARAMETERS,
        cases,
        kind="count",
        reference="<<the parameters of nn.Conv2d || die Parameter von nn.Conv2d>>",
    )


def backward(rng: np.random.Generator) -> None:
    """Compare the three gradients and our autograd's with PyTorch's, at every pixel and weight."""
    x, w, b = rng.normal(size=(1, 1, 5, 5)), rng.normal(size=(1, 1, 3, 3)), np.array([0.4])
    delta = rng.normal(size=(1, 1, 3, 3))

    theirs = [on_device(array) for array in (x, w, b)]
    torch.conv2d(theirs[0], theirs[1], theirs[2]).backward(on_device(delta))
    ours = [Tensor(array, requires_grad=True) for array in (x, w, b)]
    F.conv2d(ours[0], ours[1], ours[2]).backward(delta)

    def entries(leaves: list, u: int, v: int, p: int, q: int) -> tuple:
        dx, dw, db = (leaf.grad for leaf in leaves)
        return dw[0, 0, u, v], db[0], dx[0, 0, p, q]

    # The formula reads the error signal beyond its edges, where it is zero.
    padded = np.pad(delta[0, 0], 4)
    framed = {i: dict(enumerate(row, start=-4)) for i, row in enumerate(padded, start=-4)}
    cases = []
    # An inner pixel off the diagonal goes first, so that mutants fail early.
    for p, q in sorted(np.ndindex(5, 5), key=lambda pixel: pixel != (2, 1)):
        place = dict(u=p % 3, v=q % 3, p=p, q=q)
        inputs = dict(x=x[0, 0], w=w[0, 0], delta=framed, m=5, k=3, **place)
        computed = {"conv2d": entries(ours, **place)}
        cases.append(Case(inputs, entries(theirs, **place), implementations=computed))
    check(
        formulas.BACKWARD,
        cases,
        reference="<<PyTorch's autograd || Autograd von PyTorch>>",
        exempt={
            "delta[i, j] -> delta[j, i]": "<<The sum of a square map equals that of its transpose."
            " || Eine quadratische Karte hat dieselbe Summe wie ihre Transponierte.>>"
        },
    )
