"""Slopes and dead units by hand. The references need float64, so they stay on the CPU."""

import numpy as np
import torch

from dlbook.chapters.activations import formulas
from dlbook.chapters.activations.checks import switching_rate
from dlbook.notebook import evaluated
from dlbook.practice import Answer, Variant

NO_LEAK = (
    "<<That is plain ReLU. The leak keeps a part. || "
    "Das ist die gewöhnliche ReLU. Die Reststeigung lässt einen Teil übrig.>>"
)
VALUE_FOR_SLOPE = (
    "<<You multiplied by the function's value instead of its slope. || "
    "Sie haben mit dem Funktionswert multipliziert statt mit der Steigung.>>"
)
SLOPE_ALONE = (
    "<<That is the slope alone. Multiply it by the given derivative. || "
    "Das ist nur die Steigung. Multiplizieren Sie sie mit der gegebenen Ableitung.>>"
)
ALL_ONES = (
    "<<An input with a negative weight should be 0, not 1. || "
    "Ein Eingang mit negativem Gewicht sollte 0 sein, nicht 1.>>"
)
NO_BIAS = "<<The bias is missing. || Der Bias fehlt.>>"
LOWEST_BIAS = (
    "<<This unit has the lowest bias, but its weights make up for that. || "
    "Dieses Neuron hat den kleinsten Bias, aber seine Gewichte gleichen das aus.>>"
)
FIXED_BIAS = "<<The step moves the bias too. || Der Schritt verschiebt auch den Bias.>>"
ONE_INPUT = (
    "<<At this rate the other input still keeps the unit alive. || "
    "Bei dieser Lernrate hält die andere Eingabe das Neuron noch am Leben.>>"
)


def both_passes(rng: np.random.Generator) -> Variant:
    """An inactive and an active unit under three activation functions."""
    z = np.array([rng.choice([-4.0, -3.0, -2.0]), rng.choice([0.5, 1.5, 2.0])])
    g, kappa = rng.choice([-3.0, -2.0, 2.0, 4.0, 5.0], 2, replace=False), rng.choice([0.01, 0.1])
    leaf, leaky = torch.tensor(z, requires_grad=True), torch.nn.LeakyReLU(kappa)
    relu_back, leaky_back, tanh_back = (
        torch.autograd.grad(phi(leaf), leaf, torch.tensor(g))[0]
        for phi in (torch.relu, leaky, torch.tanh)
    )

    def leak(pitfall: str = "") -> float:
        return evaluated(formulas.LEAKY_RELU_DERIVATIVE, pitfall, z=z[0], kappa=kappa)

    a, tanh = evaluated(formulas.LEAKY_RELU, z=z[0], kappa=kappa), np.tanh(z[1])
    left = {NO_LEAK: 0, VALUE_FOR_SLOPE: g[0] * leak("value for slope"), SLOPE_ALONE: leak()}
    squashed = {VALUE_FOR_SLOPE: g[1] * tanh, SLOPE_ALONE: 1 - tanh**2}
    answers = dict(
        relu=Answer(g[1], relu_back[1], wrong={VALUE_FOR_SLOPE: g[1] * z[1], SLOPE_ALONE: 1}),
        a=Answer(a, leaky(leaf)[0], wrong={NO_LEAK: 0}),
        leaky=Answer(g[0] * leak(), leaky_back[0], wrong=left),
        squashed=Answer(g[1] * (1 - tanh**2), tanh_back[1], 2, squashed),
    )
    return Variant(dict(z=z, g=g, kappa=kappa, tanh=tanh), answers)


def dead_or_alive(rng: np.random.Generator) -> Variant | None:
    """Three units on the unit square, of which one is dead. The reference tries a grid."""
    W = rng.choice([-3.0, -2.0, -1.0, 1.0, 2.0], (3, 2))
    b = rng.choice([-3.5, -2.5, -1.5, -0.5, 0.5], 3, replace=False)
    best = (W > 0).astype(float)
    largest = (W * best).sum(axis=1) + b
    # The lowest bias mostly gives the dead unit away, so keep few such variants.
    if (largest < 0).sum() != 1 or (largest.argmin() == b.argmin() and rng.random() < 0.85):
        return None
    ticks = torch.linspace(0, 1, 5).double()
    z = torch.cartesian_prod(ticks, ticks) @ torch.tensor(W).T + torch.tensor(b)
    answers = {
        name: Answer(
            largest[i], z[:, i].max(), wrong={ALL_ONES: W[i].sum() + b[i], NO_BIAS: W[i] @ best[i]}
        )
        for i, name in enumerate(["first", "second", "third"])
    }
    silent = (z.relu() == 0).all(0).nonzero() + 1
    answers["dead"] = Answer(largest.argmin() + 1, silent, wrong={LOWEST_BIAS: b.argmin() + 1})
    return Variant(dict(W=W, b=b, best=best), answers)


def fatal_rate(rng: np.random.Generator) -> Variant | None:
    """The learning rates at which one step switches a unit off, for the inputs 1 and 2."""
    w, b, g_w, g_b = (int(rng.integers(*bounds)) for bounds in [(1, 4), (0, 3), (2, 8), (1, 5)])
    unit, inputs = dict(w=w, b=b, g_w=g_w, g_b=g_b), (1, 2)
    rates, fixed = (
        [evaluated(formulas.SWITCHING_RATE, pitfall, x=x, **unit) for x in inputs]
        for pitfall in ("", "fixed bias")
    )
    if abs(rates[0] - rates[1]) < 0.03 or max(rates) > 1:
        return None
    found = [switching_rate(x=x, **unit) for x in inputs]
    answers = dict(
        first=Answer(rates[0], found[0], 3, {FIXED_BIAS: fixed[0]}),
        second=Answer(rates[1], found[1], 3, {FIXED_BIAS: fixed[1]}),
        fatal=Answer(max(rates), max(found), 3, {ONE_INPUT: min(rates)}),
    )
    return Variant(dict(unit, x=inputs), answers)
