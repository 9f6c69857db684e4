"""Calculations by hand with changing numbers: a block's gradient, parameters and variance."""

from itertools import product

import numpy as np
import torch
from torch import nn
from torch.autograd.functional import jacobian

from dlbook.chapters.residual.formulas import (
    NORMALIZED_VARIANCE,
    RESIDUAL_GRADIENT,
    RESIDUAL_VARIANCE,
)
from dlbook.notebook import evaluated
from dlbook.practice import Answer, Variant
from dlbook.pytorch.summary import count_parameters

TRANSPOSE = (
    "<<The backward pass multiplies by the transpose of the Jacobian. || "
    "Der Rückwärtsdurchlauf multipliziert mit der Transponierten der Jacobi-Matrix.>>"
)
GATE = (
    "<<An inactive hidden unit lets no gradient pass. || "
    "Ein inaktives verborgenes Neuron lässt keinen Gradienten durch.>>"
)
NO_SKIP = (
    "<<That is the branch alone. The direct path is missing. || "
    "Das ist der Zweig allein. Es fehlt der direkte Pfad.>>"
)
ADDS_INPUT = (
    "<<On the way back, the skip connection carries the gradient, not the input. || "
    "Auf dem Rückweg trägt die Skip-Verbindung den Gradienten, nicht die Eingabe.>>"
)
BIAS = "<<These convolutions have no bias. || Diese Faltungen haben keinen Bias.>>"
SECOND_INPUT = (
    "<<The second convolution already receives the new number of channels. || "
    "Die zweite Faltung erhält bereits die neue Kanalzahl.>>"
)
STATISTICS = (
    "<<Running means and variances are not learned, so they are not parameters. || "
    "Laufende Mittelwerte und Varianzen werden nicht gelernt und sind keine Parameter.>>"
)
SCALE_ONLY = (
    "<<Each channel has a shift as well as a scale. || "
    "Jeder Kanal hat neben der Skalierung auch eine Verschiebung.>>"
)
THIRD_NORMALIZATION = (
    "<<The shortcut has a normalization too. || Auch die Skip-Verbindung wird normalisiert.>>"
)
LINEAR = (
    "<<Each branch scales the variance that it receives, and that has already grown. || "
    "Jeder Zweig skaliert die Varianz, die er erhält, und die ist schon gewachsen.>>"
)
DOUBLING = (
    "<<A normalized branch has variance 1, however large its input is. || "
    "Ein normalisierter Zweig hat die Varianz 1, wie groß seine Eingabe auch ist.>>"
)


def backward(rng: np.random.Generator) -> Variant | None:
    """Send a gradient back through a block in which one of two hidden units is active."""
    x, g = rng.choice([1, 2, 3], (2, 2))
    V, W = rng.choice([-2, -1, 1, 2], (2, 2, 2))
    if (z := V @ x).prod() >= 0 or g[0] == g[1]:
        return None
    gate = np.diag(1 * (z > 0))
    J = W @ gate @ V
    inputs = dict(I=np.eye(2), J=[J], L=1, dloss_dx=[g, g])
    alone = evaluated(RESIDUAL_GRADIENT, "no skip connection", **inputs)
    whole = evaluated(RESIDUAL_GRADIENT, **inputs)

    def autograd(skip: int) -> torch.Tensor:
        at, first, last, weights = (torch.tensor(1.0 * array) for array in (x, V, W, g))
        return jacobian(lambda x: weights @ (skip * x + last @ torch.relu(first @ x)), at)

    answers = {}
    for i in range(2):
        slips = {TRANSPOSE: (J @ g)[i], GATE: (g @ W @ V)[i]}
        answers[f"branch{i + 1}"] = Answer(alone[i], autograd(0)[i], wrong=slips)
        wrong = {NO_SKIP: alone[i], ADDS_INPUT: alone[i] + x[i]}
        wrong |= {text: value + g[i] for text, value in slips.items()}
        answers[f"block{i + 1}"] = Answer(whole[i], autograd(1)[i], wrong=wrong)
    return Variant(dict(x=x, g=g, V=V, W=W, z=z, gate=gate, J=J), answers)


def changing_shape(rng: np.random.Generator) -> Variant:
    """Count the parameters of a block that halves the maps and adds channels."""
    c_in, m = int(rng.choice([4, 5, 6, 8, 10, 12, 16, 20, 30, 40, 64])), rng.choice([14, 16, 28])
    c_out, k = c_in * int(rng.choice([2, 3])), 3
    with torch.device("meta"):
        layers = [(c_in, c_out, k), (c_out, c_out, k), (c_in, c_out, 1)]
        convolutions = nn.Sequential(*(nn.Conv2d(*layer, bias=False) for layer in layers))
        normalizations = nn.Sequential(*(nn.BatchNorm2d(c_out) for _ in layers))
    branch, shortcut, norms = 9 * c_in * c_out + 9 * c_out**2, c_in * c_out, 6 * c_out
    answers = dict(
        branch=Answer(
            branch,
            count_parameters(convolutions[:2]),
            wrong={SECOND_INPUT: 18 * c_in * c_out, BIAS: branch + 2 * c_out},
        ),
        shortcut=Answer(
            shortcut, count_parameters(convolutions[2]), wrong={BIAS: shortcut + c_out}
        ),
        norms=Answer(
            norms,
            count_parameters(normalizations),
            wrong={STATISTICS: 2 * norms, SCALE_ONLY: 3 * c_out, THIRD_NORMALIZATION: 4 * c_out},
        ),
        total=Answer(branch + shortcut + norms, count_parameters(convolutions + normalizations)),
    )
    return Variant(dict(k=k, c_in=c_in, c_out=c_out, m_in=2 * m, m_out=m), answers)


def enumerated(start: float, depth: int, c: float | None) -> np.ndarray:
    """All outcomes of blocks with one weight of random sign; without ``c`` they normalize."""
    x, *signs = np.transpose(list(product((-1, 1), repeat=depth + 1)))
    x = x * start**0.5
    for sign in signs:
        x = x + sign * (x / x.std() if c is None else c**0.5 * x)
    return x


def variance(rng: np.random.Generator) -> Variant | None:
    """Follow the variance through a few blocks, with and without normalized branches."""
    start, depth = int(rng.choice([1, 2, 4, 8])), int(rng.integers(2, 6))
    c = float(rng.choice([0.1, 0.2, 0.5, 1, 2]))
    if (depth > 3 and c < 1) or (1 + c) ** depth == 16:  # a share of 6.25 rounds either way
        return None
    inputs = dict(x=[[-(start**0.5), start**0.5]], c=c, L=depth, l=depth)
    grown, measured = evaluated(RESIDUAL_VARIANCE, **inputs), enumerated(start, depth, c).var()
    wrong = {
        NO_SKIP: evaluated(RESIDUAL_VARIANCE, "the branch alone counts", **inputs),
        LINEAR: evaluated(RESIDUAL_VARIANCE, "each block adds the same", **inputs),
    }
    answers = dict(
        grown=Answer(grown, measured, wrong=wrong),
        share=Answer(100 * start / grown, 100 * start / measured, decimals=1),
        normalized=Answer(
            evaluated(NORMALIZED_VARIANCE, **inputs),
            enumerated(start, depth, None).var(),
            wrong={DOUBLING: evaluated(RESIDUAL_VARIANCE, **inputs | dict(c=1))},
        ),
    )
    return Variant(dict(start=start, depth=depth, c=c), answers)
