"""The chapter's calculations by hand, with numbers that change."""

import math

import numpy as np
import torch

from dlbook.chapters.exploding_vanishing import formulas, references
from dlbook.chapters.exploding_vanishing.labs import slope
from dlbook.notebook import evaluated
from dlbook.practice import Answer, Variant


def along_path(rng: np.random.Generator) -> Variant | None:
    """A path's output and one derivative, and the depth at which a larger weight overflows."""
    w, large = rng.choice([-0.8, -0.5, 0.5, 0.6, 0.8, 1.2, 1.5]), int(rng.integers(3, 10))
    x, L, largest = int(rng.integers(2, 6)), int(rng.integers(4, 7)), np.finfo("float32").max.item()
    limit = math.log(largest / x, large)
    if not 0.1 < limit % 1 < 0.9:
        return None
    path = dict(w=w, L=L, x=x)
    weights = torch.full((L,), w, dtype=torch.float64, requires_grad=True)
    output = weights.prod() * x
    with np.errstate(over="ignore"):
        signal = np.cumprod([x] + [large] * 100, dtype=np.float32)
    y = evaluated(formulas.PATH_GAIN, **path)
    summed = (
        "<<The weights multiply, they do not add up. || "
        "Die Gewichte werden multipliziert, nicht addiert.>>"
    )
    shared = (
        "<<That is the derivative if all weights change together. Only the first does. || "
        "So lautet die Ableitung, wenn sich alle Gewichte ändern. Gefragt ist nur das erste.>>"
    )
    itself = (
        "<<The first weight drops out of its own derivative. || "
        "Das erste Gewicht fällt aus seiner eigenen Ableitung heraus.>>"
    )
    early = "<<At this depth the output still fits. || Bei dieser Tiefe läuft noch nichts über.>>"
    derivative = evaluated(formulas.PATH_DERIVATIVE, **path)
    answers = dict(
        y=Answer(y, output, 2, {summed: evaluated(formulas.PATH_GAIN, "a sum", **path)}),
        derivative=Answer(
            derivative,
            torch.autograd.grad(output, weights)[0][0],
            decimals=2,
            wrong={shared: L * derivative, itself: y},
        ),
        depth=Answer(math.ceil(limit), np.isinf(signal).argmax(), wrong={early: int(limit)}),
    )
    return Variant(dict(path, others=L - 1, large=large, largest=largest, limit=limit), answers)


def two_ways_to_clip(rng: np.random.Generator) -> Variant | None:
    """A gradient of two entries, whose norm is a whole number."""
    sides = rng.permutation(rng.choice([(3, 4), (6, 8), (12, 16), (15, 20), (7, 24)]))
    g, c = sides * rng.choice([-1, 1], 2), int(rng.integers(2, 6))
    if c >= max(sides):
        return None
    ours = evaluated(formulas.CLIPPING, g=g, c=c)
    (theirs,) = references.clip_by_norm([g.astype(float)], c)
    norm, cut = math.hypot(*g), g.clip(-c, c)
    entrywise = (
        "<<You cut off the entry. Both entries get the same factor. || "
        "Sie schneiden den Eintrag ab. Beide Einträge erhalten denselben Faktor.>>"
    )
    unit = "<<That gives the norm 1 instead of c. || So wird die Norm 1 statt c.>>"
    answers = {
        name: Answer(ours[i], theirs[i], wrong={entrywise: cut[i], unit: g[i] / norm})
        for i, name in enumerate(["first", "second"])
    }
    return Variant(dict(g=g, c=c, norm=norm, cut=cut), answers)


def one_step_back(rng: np.random.Generator) -> Variant | None:
    """Two tanh units, one of which has routes to the loss that cancel."""
    x, arriving, column = rng.choice([-3, -2, -1, 1, 2, 3], (3, 2))
    a, i = rng.choice([-0.8, -0.5, 0.2, 0.5, 0.6, 0.8], 2, replace=False), int(rng.integers(2))
    W = np.column_stack([column, [arriving[1], -arriving[0]]])[:, [i, 1 - i]]
    if column @ arriving == 0 or W[0, 1] == W[1, 0] or x[0] == x[1]:
        return None
    z = np.arctanh(a)
    layer = dict(l=1, z={1: z}, phi_prime=slope)

    def step(pitfall: str = "") -> np.ndarray:
        return evaluated(formulas.BACKPROP_DELTA, pitfall, W={2: W}, delta={2: arriving}, **layer)

    def weight(pitfall: str = "") -> float:
        entry = dict(i=i + 1, j=2 - i, delta={1: step()}, a={0: x})
        return evaluated(formulas.ONE_WEIGHT, pitfall, **entry, **layer)

    W_1 = torch.zeros(2, 2, dtype=torch.float64, requires_grad=True)
    z_1 = W_1 @ torch.tensor(x).double() + torch.tensor(z)
    loss = torch.tensor(arriving @ W).double() @ z_1.tanh()
    deltas, gradient = torch.autograd.grad(loss, [z_1, W_1])
    mistakes = {
        "<<The slope of tanh is missing. || Die Steigung von tanh fehlt.>>": step("no derivative"),
        "<<Transpose the matrix. || Transponieren Sie die Matrix.>>": step("no transpose"),
    }
    answers = {
        name: Answer(step()[k], deltas[k], wrong={text: v[k] for text, v in mistakes.items()})
        for k, name in enumerate(["first", "second"])
    }
    twice = (
        "<<The error signal already contains the slope. || "
        "Im Fehlersignal steckt die Steigung schon.>>"
    )
    answers["gradient"] = Answer(weight(), gradient[i, 1 - i], wrong={twice: weight("slope-twice")})
    values = dict(x=x, a=a, W=W, arriving=arriving, sums=W.T @ arriving, i=i + 1, j=2 - i)
    return Variant(dict(values, delta_i=step()[i], x_j=x[1 - i]), answers)
