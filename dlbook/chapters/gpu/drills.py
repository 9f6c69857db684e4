"""The chapter's calculations by hand, with numbers that change."""

import math
from itertools import count, pairwise

import numpy as np
import torch

from dlbook.chapters.gpu import formulas, references
from dlbook.experiments.gpu import counted_operations
from dlbook.notebook import evaluated
from dlbook.practice import Answer, Variant


def work_of_an_epoch(rng: np.random.Generator) -> Variant:
    """The operations of a dense network with one hidden layer."""
    widths = [int(rng.choice([100, 200, 300, 400])), int(rng.choice([20, 50, 80])), 10]
    examples, layers = int(rng.choice([10_000, 20_000, 50_000])), list(pairwise(widths))

    def billions(pitfall: str = "") -> float:
        costs = (
            evaluated(formulas.MATMUL_COST, pitfall, B=examples, n_in=n_in, n_out=n_out)
            for n_in, n_out in layers
        )
        return sum(costs) / 1e9

    forward, step = np.sum([counted_operations(1, *layer) for layer in layers], axis=0)
    weights = sum(map(math.prod, layers))
    halved = "<<A multiply-add is two operations. || Ein Multiply-Add zählt doppelt.>>"
    one_product = (
        "<<The backward pass needs two products, not one. || "
        "Der Rückwärtsdurchlauf braucht zwei Produkte, nicht eines.>>"
    )
    no_backward = "<<The backward pass is missing. || Der Rückwärtsdurchlauf fehlt.>>"
    spared = 2 * widths[0] * widths[1] * examples / 1e9
    saved = (
        "<<The first layer can save a product, but here all three count. || "
        "Die erste Schicht kann ein Produkt einsparen, hier zählen aber alle drei.>>"
    )
    answers = dict(
        forward=Answer(2 * weights, forward, wrong={halved: weights}),
        epoch=Answer(
            billions(),
            step * examples / 1e9,
            wrong={
                one_product: billions("backward costs as much as forward"),
                no_backward: billions() / 3,
                halved: billions() / 2,
                saved: billions() - spared,
            },
        ),
    )
    return Variant(dict(n=widths, examples=examples, weights=weights, spared=spared), answers)


def largest_batch(rng: np.random.Generator) -> Variant | None:
    """The photos that fit beside the parameters, with Adam and with plain SGD."""
    millions, photo, gigabytes = (
        int(rng.choice(sizes)) for sizes in [(25, 50, 100, 150, 200), (30, 40, 70, 90), (4, 8, 16)]
    )
    memory = 1000 * gigabytes
    if any((memory - size * millions) % photo == 0 for size in (8, 16)):
        return None  # so that the task always asks to round down

    def room(size: int) -> int:
        return (memory - size * millions) // photo

    def answer(size: int, kind: type[torch.optim.Adam | torch.optim.SGD], **wrong: int) -> Answer:
        taken = references.bytes_per_parameter(kind) * millions
        largest = next(B for B in count() if taken + (B + 1) * photo > memory)
        common = {
            "<<You count only the weights. || Sie zählen nur die Gewichte.>>": room(4),
            "<<Round down: this batch no longer fits. || "
            "Runden Sie ab: Dieser Batch passt nicht mehr.>>": room(size) + 1,
        }
        return Answer(room(size), largest, wrong=common | wrong)

    moments = "<<Adam also keeps two moments. || Adam speichert außerdem zwei Momente.>>"
    answers = dict(
        adam=answer(16, torch.optim.Adam, **{moments: room(8)}), sgd=answer(8, torch.optim.SGD)
    )
    values = dict(millions=millions, photo=photo, gigabytes=gigabytes, memory=memory)
    return Variant(values, answers)


def lost_update(rng: np.random.Generator) -> Variant | None:
    """A small step down from a power of two, in both formats of 16 bits."""
    power, update = int(rng.integers(-1, 4)), rng.choice([1, 2, 3, 4, 5, 6, 8]) / 1000
    weight, answers, values = 2.0**power, {}, {}
    nearest = (
        "<<The result is rounded to the nearest number, which may lie on either side. || "
        "Gerundet wird auf die nächste Zahl, und die kann auf beiden Seiten liegen.>>"
    )
    for name, dtype, digits in [("brain", torch.bfloat16, 8), ("half", torch.float16, 11)]:
        gap = 2.0 ** (power - digits)
        gaps = update / gap
        if abs(gaps % 1 - 0.5) < 0.05:
            return None
        answers[name] = Answer(
            round(gaps),
            references.gaps_moved(weight, update, dtype),
            wrong={nearest: math.floor(gaps) + math.ceil(gaps) - round(gaps)},
        )
        values[name] = dict(power=power - digits, gaps=gaps, after=weight - round(gaps) * gap)
    return Variant(dict(weight=weight, update=update, b=values["brain"], h=values["half"]), answers)
