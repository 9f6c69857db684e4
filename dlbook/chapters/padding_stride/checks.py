"""The geometry of sliding windows, compared with what PyTorch's convolutions do."""

from itertools import count, product

import numpy as np
import torch

from dlbook.chapters.padding_stride import formulas
from dlbook.chapters.padding_stride.measurements import real_field, real_size, seen_pixels
from dlbook.experiments.architectures import counted_multiply_adds
from dlbook.experiments.convolution import zero_extended
from dlbook.experiments.padding_stride import measured_field
from dlbook.notebook import Case, check, generator, tensor
from dlbook.scratch import functional as F

SHAPES = "<<the size of PyTorch's outputs || die Größe der Ausgaben von PyTorch>>"
GRADIENT = (
    "<<the pixels that get a gradient in PyTorch || "
    "die Pixel, die in PyTorch einen Gradienten erhalten>>"
)

STACKS = [  # each layer is (kernel size, stride)
    [(3, 2), (5, 3), (2, 1), (4, 2)],
    [(5, 1), (2, 2), (5, 1), (2, 2)],
    [(7, 2), (3, 2), (3, 1)],
    [(3, 1), (3, 1), (3, 1)],
]


def padded_size() -> None:
    """Count the rows of padded images."""
    cases = [
        Case(dict(m_prime=len(torch.nn.ZeroPad2d(P)(torch.ones(m, m))), m=m, P=P))
        for m, P in [(6, 1), (7, 3)]
    ]
    check(formulas.PADDED_SIZE, cases, kind="count", reference=SHAPES)


def strided() -> None:
    """Compare the formula and our convolution with PyTorch's, for two strides and paddings."""
    rng = generator(0)
    x, w, b = rng.normal(size=(1, 1, 7, 9)), rng.normal(size=(1, 1, 3, 3)), np.array([0.7])
    cases = []
    for s, P in [(2, 1), (3, 2)]:
        z = torch.conv2d(tensor(x), tensor(w), tensor(b), s, P)
        case = Case(
            dict(z=z[0, 0], x=zero_extended(x[0, 0], 20), w=w[0, 0], b=b[0], k=3, s=s, P=P),
            over=dict(i=range(3), j=range(4)),
            implementations={"conv2d": F.conv2d(x, w, b, s, P).data[0, 0, :3, :4]},
        )
        cases.append(case)
    check(formulas.STRIDED, cases, reference="<<PyTorch's conv2d || conv2d von PyTorch>>")


def overlap() -> None:
    """Count the pixels that both the first and the second output depend on."""

    def windows(k: int, s: int) -> Case:
        first, second = (set(seen_pixels([(k, s)], unit)) for unit in (0, 1))
        return Case(dict(n=len(first & second), k=k, s=s))

    cases = [windows(3, 2), windows(5, 1), windows(3, 3)]
    check(formulas.OVERLAP, cases, kind="count", outside=windows(3, 4), reference=GRADIENT)


def work() -> None:
    """Count the multiply-adds of a layer with same padding, with and without a stride."""

    def layers(m: int, s: int) -> Case:
        M_1, M_s = (
            counted_multiply_adds(torch.nn.Conv2d(2, 5, 3, stride, padding=1), (2, m, m))
            for stride in (1, s)
        )
        return Case(dict(M_s=M_s, M_1=M_1, m=m, s=s))

    check(
        formulas.WORK,
        [layers(8, 2), layers(12, 3)],
        kind="count",
        outside=layers(7, 2),
        reference="<<PyTorch's operation counter || der Operationszähler von PyTorch>>",
    )


def output_size() -> None:
    """Compare the formula and our function with the size of PyTorch's outputs."""
    cases = [
        Case(
            dict(m_out=real_size(m, k, P, s), m=m, k=k, P=P, s=s),
            implementations={"output_size": F.output_size(m, k, s, P)},
        )
        for m, k, P, s in product((6, 7, 28), (1, 2, 3, 5), (0, 1, 2), (1, 2, 3))
    ]
    check(formulas.OUTPUT_SIZE, cases, kind="count", reference=SHAPES)


def unstrided_size() -> None:
    """Compare the formula with the size of PyTorch's outputs at stride 1."""

    def layer(m: int, k: int, P: int, s: int) -> Case:
        return Case(dict(m_out=real_size(m, k, P, s), m=m, k=k, P=P, s=s))

    cases, outside = [layer(6, 3, 1, s=1), layer(9, 4, 3, s=1)], layer(6, 3, 1, s=2)
    check(formulas.UNSTRIDED_SIZE, cases, kind="count", outside=outside, reference=SHAPES)


def same_padding() -> None:
    """Search for the smallest padding with which the output does not shrink."""

    def search(m: int, k: int, s: int) -> Case:
        P = next(P for P in count() if real_size(m, k, P, s) >= m)
        return Case(dict(P=P, m=m, k=k, s=s))

    check(
        formulas.SAME_PADDING,
        [search(m, k, s=1) for m, k in product((9, 12), (1, 3, 5, 7, 9))],
        kind="count",
        outside=[search(9, k=3, s=2), search(9, k=4, s=1)],
        reference="<<a search over paddings in PyTorch || eine Suche über Paddings in PyTorch>>",
    )


def rounded_up() -> None:
    """Measure the outputs of odd kernels with same padding, at three strides."""

    def layer(m: int, k: int, P: int, s: int) -> Case:
        q = next(q for q in count() if 1 <= m - q * s <= s)
        return Case(dict(m_out=real_size(m, k, P, s), m=m, k=k, P=P, s=s, q=q))

    cases = [layer(m, k, k // 2, s) for m, k, s in product(range(5, 12), (1, 3, 5), (1, 2, 3))]
    for formula in (formulas.ROUNDED_UP, formulas.ROUNDED_UP_PROOF):
        check(formula, cases, kind="count", outside=layer(8, 3, P=0, s=2), reference=SHAPES)


def field_steps() -> None:
    """Measure in each layer how wide a field is, and where that of the next unit starts."""
    cases = []
    for layers in STACKS:
        stacks = [layers[:depth] for depth in range(len(layers) + 1)]
        r = [real_field(stack) for stack in stacks]
        d = [seen_pixels(stack, unit=1)[0] for stack in stacks]
        k, s = np.transpose(layers)
        cases.append(Case(dict(r=r, d=d, k=k, s=s), over=dict(l=range(1, len(stacks)))))
    check(formulas.FIELD_STEP, cases, kind="count", reference=GRADIENT)
    check(formulas.SPACING_STEP, cases, kind="count", reference=GRADIENT)


def receptive_field() -> None:
    """Compare the formula with the pixels that get a gradient, after each layer of four stacks."""
    cases = []
    for layers in STACKS:
        depths = range(1, len(layers) + 1)
        r = [real_field(layers[:L]) for L in depths]
        k, s = np.transpose(layers)
        ours = {"NumPy": [measured_field(layers[:L], 60) for L in depths]}
        cases.append(Case(dict(r=r, k=k, s=s), over=dict(L=depths), implementations=ours))
    check(formulas.RECEPTIVE_FIELD, cases, kind="count", reference=GRADIENT)


def doubling_field() -> None:
    """Measure the fields of one to four equal layers."""

    def stack(L: int, k: int, s: int) -> Case:
        r = [real_field([(k, s)] * depth) for depth in range(1, L + 1)]
        return Case(dict(r=r, L=L, k=k, s=s))

    check(
        formulas.DOUBLING_FIELD,
        [stack(L, k=3, s=2) for L in range(1, 5)],
        kind="count",
        outside=[stack(3, k=4, s=2), stack(3, k=3, s=1)],
        reference=GRADIENT,
    )


def dilated_kernel() -> None:
    """Measure how far one dilated kernel reaches."""
    cases = [
        Case(dict(k_prime=real_field([(k, 1)], dilation=D), k=k, D=D))
        for k, D in [(3, 1), (3, 4), (5, 2)]
    ]
    check(formulas.DILATED_KERNEL, cases, kind="count", reference=GRADIENT)
