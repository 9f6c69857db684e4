"""Counting, merging and folding by hand. The references need float64, so they stay on the CPU."""

from bisect import bisect_right
from math import ceil

import numpy as np
import torch
from torch.nn import functional

from dlbook.chapters.deep_networks import formulas
from dlbook.notebook import evaluated
from dlbook.practice import Answer, Variant
from dlbook.pytorch.networks.dense import mlp
from dlbook.pytorch.summary import count_parameters

NO_BIASES = "<<Each unit also has a bias. || Jedes Neuron hat auch einen Bias.>>"
ONE_MATRIX_MORE = (
    "<<Between the hidden layers lies one matrix fewer than there are such layers. || "
    "Zwischen den verborgenen Schichten liegt eine Matrix weniger, als es solche Schichten gibt.>>"
)
ROUNDED_UP = (
    "<<This width just exceeds the budget: round down. || "
    "Diese Breite überschreitet das Budget knapp: Runden Sie ab.>>"
)
BY_ROWS = (
    "<<You multiplied by a row of the first matrix instead of a column. || "
    "Sie haben mit einer Zeile der ersten Matrix multipliziert statt mit einer Spalte.>>"
)
BIASES_ADDED = (
    "<<The first bias has to pass through the second layer's weights. || "
    "Der erste Bias muss durch die Gewichte der zweiten Schicht laufen.>>"
)
NO_SECOND_BIAS = "<<The second bias is missing. || Der zweite Bias fehlt.>>"
NOT_FOLDED = "<<Beyond 1/2, the tent falls again. || Rechts von 1/2 fällt das Zelt wieder.>>"
SLOPES_ADDED = (
    "<<The chain rule multiplies the slopes; it does not add them. || "
    "Die Kettenregel multipliziert die Steigungen, sie addiert sie nicht.>>"
)
WRONG_SIDE = (
    "<<Check the sign: each tent's input decides whether it rises or falls. || "
    "Prüfen Sie das Vorzeichen: Ob ein Zelt steigt oder fällt, entscheidet seine Eingabe.>>"
)


def budget(rng: np.random.Generator) -> Variant:
    """The size of a classifier for 8×8 digits, and the widest shallow one that is no larger."""
    inputs, outputs = 64, 10
    width, layers = int(rng.choice([10, 12, 16, 20, 30, 32, 40, 50])), int(rng.integers(2, 6))

    def counted(hidden: int, pitfall: str = "") -> float:
        n = [inputs, *[width] * hidden, outputs]
        return evaluated(formulas.PARAMETER_COUNT, pitfall, n=n, L=hidden + 1)

    total, theirs = counted(layers), count_parameters(mlp([64, *[width] * layers, 10]))
    widest = bisect_right(range(1, 256), theirs, key=lambda n: count_parameters(mlp([64, n, 10])))
    wrong = {NO_BIASES: counted(layers, "no biases"), ONE_MATRIX_MORE: counted(layers + 1)}
    answers = dict(
        total=Answer(total, theirs, wrong=wrong),
        wide=Answer((total - 10) // 75, widest, wrong={ROUNDED_UP: ceil((total - 10) / 75)}),
    )
    values = dict(inputs=inputs, outputs=outputs, width=width, layers=layers)
    return Variant(values | dict(between=layers - 1, fan=width + 1), answers)


def merging(rng: np.random.Generator) -> Variant:
    """Two affine layers as one. PyTorch finds it from their outputs at 0 and the unit vectors."""
    entries = [-3.0, -2.0, -1.0, 1.0, 2.0, 3.0]
    W1, (b1, W2, (b2, _)) = rng.choice(entries, (2, 2), replace=False), rng.choice(entries, (3, 2))
    hidden = functional.linear(*map(torch.tensor, (np.eye(3, 2), W1, b1)))
    *corners, origin = hidden @ torch.tensor(W2) + b2
    answers = {
        f"w_{j + 1}": Answer(W2 @ W1[:, j], corner - origin, wrong={BY_ROWS: W2 @ W1[j]})
        for j, corner in enumerate(corners)
    }
    wrong = {BIASES_ADDED: b1.sum() + b2, NO_SECOND_BIAS: W2 @ b1}
    answers["b"] = Answer(W2 @ b1 + b2, origin, wrong=wrong)
    return Variant(dict(W1=W1, b1=b1, W2=W2, b2=b2), answers)


def three_tents(rng: np.random.Generator) -> Variant | None:
    """The way of a point through three tents, none of which it meets at the peak."""
    if (percent := rng.integers(1, 100)) % 25 == 0 or (percent % 2 and percent % 5):
        return None
    x = start = percent / 100
    theirs = leaf = torch.tensor(start, requires_grad=True)
    answers, slopes = {}, []
    for name in ("first", "second", "third"):
        slopes.append(2 if x < 0.5 else -2)
        doubled, x = 2 * x, evaluated(formulas.TENT, x=x)
        theirs = 2 * theirs.relu() - 4 * (theirs - 0.5).relu()
        answers[name] = Answer(x, theirs, wrong={NOT_FOLDED: doubled})
    slope, (autograd,) = np.prod(slopes), torch.autograd.grad(theirs, leaf)
    answers["slope"] = Answer(
        slope, autograd, wrong={SLOPES_ADDED: sum(slopes), WRONG_SIDE: -slope}
    )
    return Variant(dict(x=start, slopes=slopes), answers)
