"""Sizes, outputs and receptive fields by hand, with numbers that change."""

from itertools import pairwise

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view

from dlbook.chapters.padding_stride.examples import spacings
from dlbook.chapters.padding_stride.formulas import OUTPUT_SIZE, RECEPTIVE_FIELD, STRIDED
from dlbook.chapters.padding_stride.measurements import real_field, real_size
from dlbook.experiments.convolution import zero_extended
from dlbook.experiments.padding_stride import Layers
from dlbook.notebook import tensor
from dlbook.notebook.drills import evaluated
from dlbook.practice import Answer, Variant
from dlbook.pytorch.summary import count_parameters

PITFALLS = {
    "steps only": "<<One window is missing. Count the steps, then add 1. || "
    "Ein Fenster fehlt. Zählen Sie die Schritte und addieren Sie dann 1.>>",
    "padding once": "<<The padding is added on both sides. || "
    "Das Padding kommt auf beiden Seiten hinzu.>>",
    "rounded up": "<<A window that sticks out is dropped, so round down. || "
    "Ein überstehendes Fenster entfällt; runden Sie also ab.>>",
    "strides ignored": "<<Earlier strides move a layer's inputs apart. || "
    "Frühere Strides rücken die Eingaben einer Schicht auseinander.>>",
    "own stride": "<<A stride only affects the layers after it. || "
    "Ein Stride wirkt sich erst auf die Schichten danach aus.>>",
}
STRIDE_ONE = "<<The window moves by two pixels. || Das Fenster rückt um zwei Pixel weiter.>>"
NO_FRAME = (
    "<<The first window starts in the frame, above and left of the image. || "
    "Das erste Fenster beginnt im Rahmen, links oberhalb des Bildes.>>"
)
NO_BIASES = "<<The biases are missing. || Die Bias-Werte fehlen.>>"
POOLING_STRIDE = (
    "<<A stride is missing. That of the pooling counts too. || "
    "Ein Stride fehlt. Auch der des Poolings zählt.>>"
)
NO_REMAINDER = (
    "<<That fits exactly, but up to s − 1 rows may be left over. || "
    "Das passt genau, es dürfen aber bis zu s − 1 Zeilen übrig bleiben.>>"
)
WHOLE_STEP = (
    "<<With s rows left over, one more window would fit. || "
    "Bei s übrigen Zeilen hätte noch ein Fenster Platz.>>"
)


def one_of_each(rng: np.random.Generator, *options: list[int] | range) -> list[int]:
    """Draw a number from each list."""
    return [int(rng.choice(numbers)) for numbers in options]


def size(m: int, k: int, P: int, s: int, pitfall: str) -> Answer:
    """The side of one output. The other pitfalls would mostly give the same wrong numbers."""
    inputs = dict(m=m, k=k, P=P, s=s)
    wrong = {PITFALLS[p]: evaluated(OUTPUT_SIZE, p, **inputs) for p in (pitfall, "steps only")}
    return Answer(evaluated(OUTPUT_SIZE, **inputs), real_size(m, k, P, s), wrong=wrong)


def output_sizes(rng: np.random.Generator) -> Variant:
    """Plain, padded, strided, both, and pooling with a row left over."""
    m, k, P, large, s = one_of_each(rng, range(20, 41, 2), [5, 7], [2, 3], [7, 9, 11], [3, 4])
    wide, even, odd = one_of_each(rng, range(50, 100), range(14, 65, 2), range(7, 30, 2))
    plain, halving, pool = dict(P=0, s=1), dict(k=3, P=1, s=2), 2
    answers = dict(
        a=size(m, k, plain["P"], plain["s"], "steps only"),
        b=size(m, k, P, plain["s"], "padding once"),
        c=size(wide, large, plain["P"], s, "rounded up"),
        d=size(even, halving["k"], halving["P"], halving["s"], "rounded up"),
        e=size(odd, pool, 0, pool, "rounded up"),
    )
    values = dict(m=m, k=k, P=P, wide=wide, large=large, s=s, even=even, odd=odd, pool=pool)
    return Variant(values | dict(plain=plain, halving=halving), answers)


def feature_map(rng: np.random.Generator) -> Variant:
    """A 3×3 kernel on a 4×4 image, with padding 1 and stride 2."""
    x, w = rng.integers(0, 5, (4, 4)), rng.permutation([-2, -1, 0, 0, 0, 1, 1, 1, 2]).reshape(3, 3)
    P, s = 1, 2
    theirs = torch.conv2d(tensor(x[None]), tensor(w[None, None]), None, s, P)[0]
    answers = {}
    for i, j in np.ndindex(2, 2):
        inputs = dict(x=zero_extended(x, P), w=w, b=0, k=3, s=s, P=P, i=i, j=j)
        wrong = {
            STRIDE_ONE: evaluated(STRIDED, **inputs | dict(s=1)),
            NO_FRAME: evaluated(STRIDED, **inputs | dict(P=0)),
        }
        answers[f"z{i}{j}"] = Answer(evaluated(STRIDED, **inputs), theirs[i, j], wrong=wrong)
    padded = np.pad(x, P)
    products = sliding_window_view(padded, (3, 3))[::s, ::s] * w
    rows = products.sum(axis=-1).reshape(4, 3)
    values = dict(x=x, w=w, P=P, s=s, padded=padded, products=products[0, 0], rows=rows)
    return Variant(values, answers)


def field(layers: Layers) -> Answer:
    """The receptive field of a stack."""
    k, s = np.transpose(layers)
    inputs = dict(k=k, s=s, L=len(layers))
    pitfalls = RECEPTIVE_FIELD.pitfalls
    wrong = {PITFALLS[name]: evaluated(RECEPTIVE_FIELD, name, **inputs) for name in pitfalls}
    return Answer(evaluated(RECEPTIVE_FIELD, **inputs), real_field(layers), wrong=wrong)


def network(rng: np.random.Generator) -> Variant:
    """Three convolutions with same padding, and pooling after the first."""
    m, k, s, last, first = one_of_each(rng, [32, 64, 96], [3, 5, 7], [1, 2], [1, 2], [4, 8, 10])
    layers, filters = [(k, 2), (3, 2), (3, s), (3, last)], [first, 2 * first, 4 * first]
    convolutions = [(*pair, 3) for pair in pairwise(filters)]
    convolutions.insert(0, (3, first, k))
    counts = [c_out * (c_in * kernel**2 + 1) for c_in, c_out, kernel in convolutions]
    theirs = sum(count_parameters(torch.nn.Conv2d(*layer)) for layer in convolutions)
    measured, side = m, m // (4 * s * last)
    for kernel, stride in layers:
        measured = real_size(measured, kernel, kernel // 2, stride)
    answers = dict(
        side=Answer(side, measured, wrong={POOLING_STRIDE: 2 * side}),
        total=Answer(sum(counts), theirs, wrong={NO_BIASES: sum(counts) - sum(filters)}),
        r2=field(layers[:2]),
        r4=field(layers),
    )
    kernels, strides = np.transpose(layers)
    values = dict(m=m, k=kernels, P=kernels // 2, s=strides, filters=filters, counts=counts)
    return Variant(values | dict(d=spacings(layers), r3=real_field(layers[:3])), answers)


def reverse(rng: np.random.Generator) -> Variant:
    """The range of inputs, and that of kernels, which give one output size."""
    s, k, first, second = one_of_each(rng, [2, 3], [3, 5], range(4, 10), range(5, 12))
    (widest,) = one_of_each(rng, [5, 6, 7])
    P = 1
    smallest, m = s * (first - 1) + k - 2 * P, s * (second - 1) + widest - 2 * P
    inputs = [side for side in range(k, 40) if real_size(side, k, P, s) == first]
    kernels = [kernel for kernel in range(1, 10) if real_size(m, kernel, P, s) == second]
    answers = dict(
        smallest=Answer(smallest, min(inputs), wrong={PITFALLS["padding once"]: smallest + P}),
        largest=Answer(
            smallest + s - 1, max(inputs), wrong={NO_REMAINDER: smallest, WHOLE_STEP: smallest + s}
        ),
        narrowest=Answer(
            widest - s + 1, min(kernels), wrong={NO_REMAINDER: widest, WHOLE_STEP: widest - s}
        ),
        widest=Answer(widest, max(kernels), wrong={PITFALLS["padding once"]: widest - P}),
    )
    return Variant(dict(P=P, s=s, k=k, m=m, first=first, second=second), answers)
