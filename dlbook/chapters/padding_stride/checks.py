"""The geometry of sliding windows, compared with what PyTorch's convolutions do."""

from itertools import product

import numpy as np
import torch

from dlbook.chapters.padding_stride import formulas
from dlbook.chapters.padding_stride.measurements import keeping_paddings, real_field, real_size
from dlbook.experiments.padding_stride import measured_field
from dlbook.notebook import Case, check, device, generator, precision
from dlbook.scratch import functional as F


def strided() -> None:
    """Compare the formula and our convolution with PyTorch's, for two strides and paddings."""
    rng = generator(0)
    x, w, b = rng.normal(size=(1, 1, 7, 9)), rng.normal(size=(1, 1, 3, 3)), np.array([0.7])
    image, kernel, bias = (torch.tensor(a, dtype=precision(), device=device()) for a in (x, w, b))
    # The formula reads the image beyond its edges, where it is zero.
    padded = np.pad(x[0, 0], 20)
    framed = {i: dict(enumerate(row, start=-20)) for i, row in enumerate(padded, start=-20)}
    cases = [
        Case(
            dict(x=framed, w=w[0, 0], b=b[0], k=3, s=s, P=P),
            torch.conv2d(image, kernel, bias, s, P)[0, 0, :3, :4],
            over=dict(i=range(3), j=range(4)),
            implementations={"conv2d": F.conv2d(x, w, b, s, P).data[0, 0, :3, :4]},
        )
        for s, P in ((2, 1), (3, 2))
    ]
    check(formulas.STRIDED, cases, reference="<<PyTorch's conv2d || conv2d von PyTorch>>")


def output_size() -> None:
    """Compare the formula and our function with the size of PyTorch's outputs."""
    cases = [
        Case(
            dict(m=m, k=k, P=P, s=s),
            real_size(m, k, P, s),
            implementations={"output_size": F.output_size(m, k, s, P)},
        )
        for m, k, P, s in product((6, 7, 28), (1, 2, 3, 5), (0, 1, 2), (1, 2, 3))
    ]
    check(
        formulas.OUTPUT_SIZE,
        cases,
        kind="count",
        reference="<<the shapes of PyTorch's conv2d || die Formen von conv2d in PyTorch>>",
    )


def same_padding() -> None:
    """Compare the formula with the padding that a search finds to keep the size."""
    cases = [
        Case(dict(m=m, k=k), keeping_paddings(m, k)[0])
        for m, k in product((9, 12), (1, 3, 5, 7, 9))
    ]
    check(
        formulas.SAME_PADDING,
        cases,
        kind="count",
        reference="<<a search over PyTorch's conv2d || eine Suche über conv2d von PyTorch>>",
    )


def receptive_field() -> None:
    """Compare the formula with the pixels that get a gradient, after each layer of four stacks."""
    stacks = [  # each layer is (kernel size, stride)
        [(3, 2), (5, 3), (2, 1), (4, 2)],
        [(5, 1), (2, 2), (5, 1), (2, 2)],
        [(7, 2), (3, 2), (3, 1)],
        [(3, 1), (3, 1), (3, 1)],
    ]
    cases = [
        Case(
            dict(k=[k for k, _ in layers], s=[s for _, s in layers], L=L),
            real_field(layers[:L]),
            implementations={"NumPy": measured_field(layers[:L], 60)},
        )
        for layers in stacks
        for L in range(1, len(layers) + 1)
    ]
    check(
        formulas.RECEPTIVE_FIELD,
        cases,
        kind="count",
        reference="<<the pixels with a gradient in PyTorch || die Pixel mit Gradient in PyTorch>>",
    )
