"""The costs of convolutions, compared with counts on real layers."""

from itertools import product

from torch import nn

from dlbook.chapters.architectures import formulas
from dlbook.chapters.architectures.measurements import weights_of
from dlbook.experiments.architectures import counted_multiply_adds, measured_stack
from dlbook.notebook import Case, check
from dlbook.pytorch.summary import summarize


def convolution_cost() -> None:
    """Compare the formula and our summary with the multiply-adds that PyTorch counts."""
    settings = [(9, 3, 1, 2, 5), (14, 5, 2, 3, 7), (6, 1, 1, 4, 3), (23, 11, 4, 3, 2)]
    cases = []
    for m, k, stride, c_in, c_out in settings:
        layer, shape = nn.Conv2d(c_in, c_out, k, stride), (c_in, m, m)
        summary = summarize(layer, shape)
        case = Case(
            dict(m_out=summary.layers[0].shape[-1], k=k, C_in=c_in, C_out=c_out),
            counted_multiply_adds(layer, shape),
            implementations={"summarize": summary.multiply_adds},
        )
        cases.append(case)
    check(
        formulas.CONVOLUTION_COST,
        cases,
        kind="count",
        reference="<<PyTorch's operation counter on real layers || "
        "PyTorchs Operationszähler an echten Schichten>>",
    )


def stacked_kernels() -> None:
    """Compare the formulas with the measured receptive field and the weights of real stacks."""
    cases = [
        Case(dict(L=L, k=k, C=C), measured_stack(L, k, C))
        for L, k, C in product((1, 3, 4), (3, 5), (2, 7))
    ]
    check(
        formulas.STACKED_KERNELS,
        cases,
        kind="count",
        reference="<<pixels with a gradient, and weights, of real stacks || "
        "Pixel mit Gradient und Gewichte echter Stapel>>",
    )


def bottleneck_saving() -> None:
    """Compare the formula with the weights of real layers, with and without a 1×1 reduction."""
    cases = []
    for c_in, c_r, c_out, k in [(192, 16, 32, 5), (192, 96, 128, 3), (7, 2, 11, 3)]:
        reduced, direct = weights_of((c_in, c_r, 1), (c_r, c_out, k)), weights_of((c_in, c_out, k))
        cases.append(Case(dict(C_in=c_in, C_r=c_r, C_out=c_out, k=k), reduced / direct))
    check(
        formulas.BOTTLENECK_SAVING,
        cases,
        reference="<<ratio of the weights of real layers || "
        "Verhältnis der Gewichte echter Schichten>>",
    )
