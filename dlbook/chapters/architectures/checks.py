"""The costs of convolutions, compared with counts on real layers."""

from dataclasses import replace
from itertools import count, product

import numpy as np
from torch import nn

from dlbook.chapters.architectures import drills, formulas, labs, references
from dlbook.chapters.architectures.measurements import classics, weights_of
from dlbook.experiments.architectures import counted_multiply_adds, measured_stack
from dlbook.notebook import Case, check, check_lab, drill, generator
from dlbook.pytorch.summary import summarize

REAL_WEIGHTS = "<<the weights of real layers || die Gewichte echter Schichten>>"


def convolution_cost() -> None:
    """Count the weights of real layers, and let PyTorch count their multiply-adds."""
    settings = [(9, 3, 1, 2, 5), (14, 5, 2, 3, 7), (6, 1, 1, 4, 3), (23, 11, 4, 3, 2)]
    cases, ours = [], []
    for m, k, stride, c_in, c_out in settings:
        layer, shape = nn.Conv2d(c_in, c_out, k, stride), (c_in, m, m)
        summary = summarize(layer, shape)
        measured = dict(
            M=counted_multiply_adds(layer, shape),
            N=layer.weight.numel(),
            m_out=summary.layers[0].shape[-1],
        )
        cases.append(Case(measured | dict(k=k, C_in=c_in, C_out=c_out)))
        ours.append(replace(cases[-1], implementations={"summarize": summary.multiply_adds}))
    counter = "<<PyTorch's operation counter || der Operationszähler von PyTorch>>"
    check(formulas.CONVOLUTION_COST, ours, kind="count", reference=counter)
    check(formulas.USES, cases, kind="count", reference=counter)
    check(formulas.WEIGHTS, cases, kind="count", reference=REAL_WEIGHTS)


def stacked_kernels() -> None:
    """Compare the formulas with the measured receptive field and the weights of real stacks."""

    def stack(L: int, k: int, C: int, s: int) -> Case:
        r, N = measured_stack(L, k, C, s)
        return Case(dict(r=r, N=N, L=L, k=k, C=C, s=s))

    check(
        formulas.STACKED_KERNELS,
        [stack(L, k, C, s=1) for L, k, C in product((1, 3, 4), (3, 5), (2, 7))],
        kind="count",
        outside=stack(2, 3, 2, s=2),
        reference="<<the gradients and the weights of real stacks || "
        "die Gradienten und die Gewichte echter Stapel>>",
    )


def equal_work() -> None:
    """Evaluate both sides for the maps that leave VGG-16's first three stages."""
    convolutions = classics()["vgg"].only("convolution").stages
    shapes = [convolutions[layer].shape for layer in (1, 3, 6)]
    check(
        formulas.EQUAL_WORK,
        [Case(dict(m=m, C=C)) for C, m, _ in shapes],
        kind="identity",
        reference="<<both sides for the maps of VGG-16 || beide Seiten für die Karten von VGG-16>>",
        exempt={"C <-> m": "<<Both are squared alike. || Beide gehen quadratisch ein.>>"},
    )


def bottleneck_saving() -> None:
    """Compare the formula with the weights of real layers, with and without a 1×1 reduction."""
    cases = []
    for c_in, c_r, c_out, k in [(192, 16, 32, 5), (192, 96, 128, 3), (7, 2, 11, 3)]:
        reduced, direct = weights_of((c_in, c_r, 1), (c_r, c_out, k)), weights_of((c_in, c_out, k))
        cases.append(Case(dict(q=reduced / direct, C_in=c_in, C_r=c_r, C_out=c_out, k=k)))
    check(formulas.BOTTLENECK_SAVING, cases, reference=REAL_WEIGHTS)


def break_even() -> None:
    """Widen a bottleneck until its two layers have as many weights as the direct one."""

    def saves(c_in: int, c_r: int, c_out: int, k: int) -> bool:
        return weights_of((c_in, c_r, 1), (c_r, c_out, k)) < weights_of((c_in, c_out, k))

    cases = []
    for c_in, c_out, k in [(12, 4, 3), (50, 3, 5)]:
        c_r = next(c_r for c_r in count(1) if not saves(c_in, c_r, c_out, k))
        inputs = dict(C_r=c_r, C_in=c_in, C_out=c_out, k=k)
        boundary = dict(C_r=c_r), saves(c_in, c_r, c_out, k)
        cases.append(Case(inputs, inside=dict(C_r=c_r - 1), boundary=boundary))
    check(formulas.BREAK_EVEN, cases, kind="condition", reference=REAL_WEIGHTS)


def full_rank() -> None:
    """Measure the rank of random weights, with a column for each input channel."""
    rng, cases = generator(), []
    for c_in, c_out, k in [(5, 2, 3), (23, 2, 3), (17, 3, 2)]:
        w = rng.normal(size=(c_out, c_in, k, k))
        rank = np.linalg.matrix_rank(np.moveaxis(w, 1, -1).reshape(-1, c_in))
        cases.append(Case(dict(R=rank, C_in=c_in, C_out=c_out, k=k)))
    ranks = "<<the rank of random weights || der Rang zufälliger Gewichte>>"
    check(formulas.FULL_RANK, cases, kind="count", reference=ranks)


def practice() -> None:
    """Provide the drills and the labs."""
    drill("architectures-alexnets-first-layer", drills.first_layer)
    drill("architectures-replacing-large-kernel", drills.large_kernel)
    drill("architectures-counting-inception-module", drills.inception_module)
    check_lab(labs.COUNT_PARAMETERS, references.counted)
    check_lab(labs.TRAIN_CNN, references.trained)
