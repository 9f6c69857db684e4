"""Calculations by hand with changing numbers: what a layer, a stack and a module cost."""

import numpy as np
import torch
from torch import nn

from dlbook.chapters.architectures.formulas import CONVOLUTION_COST, STACKED_KERNELS, WEIGHTS
from dlbook.experiments.architectures import counted_multiply_adds, measured_stack
from dlbook.notebook import evaluated
from dlbook.practice import Answer, Variant
from dlbook.pytorch.networks.inception import Inception
from dlbook.pytorch.summary import count_parameters

NO_BIAS = "<<Each filter also has a bias. || Jeder Filter hat auch einen Bias.>>"
ONE_CHANNEL = "<<A filter spans all input channels. || Ein Filter umfasst alle Eingabekanäle.>>"
ONE_SIDE = "<<Padding is added on both sides. || Das Padding kommt auf beiden Seiten hinzu.>>"
FIRST_WINDOW = (
    "<<You count the steps, and leave out the first window. || "
    "Sie zählen die Schritte und lassen das erste Fenster aus.>>"
)
USED_ONCE = (
    "<<Each weight is used at every position of the output. || "
    "Jedes Gewicht wird an jeder Position der Ausgabe benutzt.>>"
)
INPUT_SIZE = (
    "<<What counts are the positions of the output, not those of the input. || "
    "Es zählen die Positionen der Ausgabe, nicht die der Eingabe.>>"
)
SIZES_ADD = (
    "<<Neighboring windows overlap: a layer widens the field by less than its kernel size. || "
    "Nachbarfenster überlappen: Eine Schicht verbreitert das Feld um weniger als ihre Kerngröße.>>"
)
CHANNELS_ONCE = (
    "<<The channels count twice, as inputs and as outputs. || "
    "Die Kanäle zählen zweimal, als Eingänge und als Ausgänge.>>"
)
REDUCTIONS_OUT = (
    "<<The reductions stay inside their branches and do not reach the output. || "
    "Die Reduktionen bleiben innerhalb ihrer Zweige und gehen nicht in die Ausgabe ein.>>"
)
FREE_REDUCTION = (
    "<<The 1×1 convolution in front has parameters too. || "
    "Auch die 1×1-Faltung davor hat Parameter.>>"
)
UNREDUCED = (
    "<<The large kernel reads only the reduced channels. || "
    "Der große Kern liest nur die reduzierten Kanäle.>>"
)
FREE_POOLING = (
    "<<Pooling has no parameters, but the 1×1 convolution after it does. || "
    "Das Pooling hat keine Parameter, die 1×1-Faltung danach aber schon.>>"
)


def first_layer(rng: np.random.Generator) -> Variant | None:
    """A large kernel with a stride on a color image."""
    choices = [32, 40, 48, 64], [5, 7, 11], [2, 3, 4], [1, 2, 3], [8, 10, 16, 20]
    m, k, s, P, filters = (int(rng.choice(values)) for values in choices)
    if (side := (m + 2 * P - k) // s + 1) > 20 or k // 2 < P:
        return None
    C = 3
    layer, inputs = nn.Conv2d(C, filters, k, s, P), dict(k=k, C_in=C, C_out=filters, m_out=side)
    weights = evaluated(WEIGHTS, **inputs)
    answers = dict(
        side=Answer(
            side,
            layer(torch.zeros(C, m, m)).shape[-1],
            wrong={FIRST_WINDOW: side - 1, ONE_SIDE: (m + P - k) // s + 1},
        ),
        parameters=Answer(
            weights + filters,
            count_parameters(layer),
            wrong={NO_BIAS: weights, ONE_CHANNEL: weights / C + filters},
        ),
        work=Answer(
            evaluated(CONVOLUTION_COST, **inputs),
            counted_multiply_adds(layer, (C, m, m)),
            wrong={
                USED_ONCE: evaluated(CONVOLUTION_COST, "each weight is used once", **inputs),
                INPUT_SIZE: evaluated(CONVOLUTION_COST, **inputs | dict(m_out=m)),
            },
        ),
    )
    return Variant(dict(C=C, m=m, k=k, s=s, P=P, filters=filters), answers)


def large_kernel(rng: np.random.Generator) -> Variant:
    """Replace one large kernel by a stack of 3×3 layers that sees as far."""
    r, C = int(rng.choice([5, 7, 9, 11, 13, 15])), int(rng.choice([4, 5, 8, 10, 20]))
    k, s = 3, 1
    depth = (r - 1) // (k - 1)
    needed = next(L for L in range(1, r) if measured_stack(L, k, 1, s)[0] == r)
    stack, single = (evaluated(STACKED_KERNELS, L=L, k=n, C=C) for L, n in [(depth, k), (1, r)])
    answers = dict(
        depth=Answer(depth, needed, wrong={SIZES_ADD: np.ceil(r / k)}),
        stack=Answer(stack, measured_stack(depth, k, C)[1], wrong={CHANNELS_ONCE: stack / C}),
        single=Answer(single, measured_stack(1, r, C)[1], wrong={CHANNELS_ONCE: single / C}),
    )
    return Variant(dict(k=k, s=s, r=r, C=C), answers)


def inception_module(rng: np.random.Generator) -> Variant:
    """Count the channels and the parameters of a small Inception module."""
    choices = [19, 24, 29, 39, 49], [8, 10, 12], [4, 5, 6], [10, 12, 20], [2, 3], [4, 6, 8], [4, 5]
    C, one, to_three, three, to_five, five, pool = (int(rng.choice(values)) for values in choices)
    module = Inception(C, one, (to_three, three), (to_five, five), pool)
    out, large = one + three + five + pool, five * (25 * to_five + 1)
    reduction = to_five * (C + 1)
    others = [one * (C + 1), to_three * (C + 1) + three * (9 * to_three + 1), pool * (C + 1)]
    total = sum(others) + reduction + large
    answers = dict(
        out=Answer(
            out,
            module(torch.zeros(1, C, 1, 1)).shape[1],
            wrong={REDUCTIONS_OUT: out + to_three + to_five},
        ),
        branch=Answer(
            reduction + large,
            count_parameters(module.five),
            wrong={
                FREE_REDUCTION: large,
                UNREDUCED: reduction + five * (25 * C + 1),
                NO_BIAS: reduction + large - to_five - five,
            },
        ),
        total=Answer(
            total,
            count_parameters(module),
            wrong={FREE_POOLING: total - others[2], NO_BIAS: total - out - to_three - to_five},
        ),
    )
    wide = module.three, module.five
    widths = dict(one=one, three=[to_three, three], five=[to_five, five], pool=pool)
    kernels = [max(p.shape[-1] for p in branch.parameters() if p.ndim == 4) for branch in wide]
    return Variant(dict(C=C, kernels=kernels, each=C + 1, others=others, **widths), answers)
