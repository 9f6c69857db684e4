"""The chapter's calculations by hand, with numbers that change."""

from functools import partial
from itertools import product

import numpy as np
from torch import nn

from dlbook.chapters.initialization import formulas
from dlbook.chapters.initialization.references import bound
from dlbook.experiments.signals import wide_limit
from dlbook.notebook import evaluated
from dlbook.practice import Answer, Variant
from dlbook.scratch import functional as F

FAN_OUT = "<<You divide by the outputs, not the inputs. || Sie teilen durch Fan-out statt Fan-in.>>"
NO_ROOT = (
    "<<That is the variance. Take its root. || Das ist die Varianz. Ziehen Sie noch die Wurzel.>>"
)
NO_HALF = "<<ReLU halves the second moment. || ReLU halbiert das zweite Moment.>>"
LECUN = "<<You used LeCun's variance. || Sie haben die Varianz nach LeCun verwendet.>>"
NO_MEAN = (
    "<<The second moment counts, and it includes the squared mean. || "
    "Es zählt das zweite Moment, und dazu gehört das Quadrat des Mittelwerts.>>"
)


def he_std(n_in: int, **wrong: float) -> Answer:
    """The standard deviation of He's weights, with further wrong answers."""
    variance = evaluated(formulas.HE, n_in=n_in)
    return Answer(
        variance**0.5,
        bound(nn.init.kaiming_uniform_, n_in, n_out=3) / 3**0.5,
        decimals=3,
        wrong={NO_ROOT: variance, LECUN: evaluated(formulas.LECUN, n_in=n_in) ** 0.5, **wrong},
    )


def three_schemes(rng: np.random.Generator) -> Variant | None:
    """One dense layer under LeCun, Glorot and He."""
    n_in = int(rng.choice([10, 20, 25, 40, 50, 80, 100, 200]))
    n_out = int(rng.choice([40, 50, 80, 100, 200, 250])) - n_in
    if n_out < 10 or n_out == n_in:
        return None
    fans = dict(n_in=n_in, n_out=n_out)
    glorot, r = evaluated(formulas.GLOROT, **fans), bound(nn.init.xavier_uniform_, **fans)
    summed = "<<Divide by the mean of both counts. || Teilen Sie durch das Mittel beider Zahlen.>>"
    no_three = (
        "<<That is the standard deviation. A uniform distribution reaches further. || "
        "Das ist die Standardabweichung. Die Gleichverteilung reicht weiter.>>"
    )
    answers = dict(
        lecun=Answer(
            evaluated(formulas.LECUN, **fans),
            bound(partial(nn.init.kaiming_uniform_, nonlinearity="linear"), **fans) ** 2 / 3,
            wrong={FAN_OUT: evaluated(formulas.LECUN, "fan-out", **fans)},
        ),
        glorot=Answer(
            glorot,
            r**2 / 3,
            wrong={LECUN: evaluated(formulas.GLOROT, "lecun", **fans), summed: glorot / 2},
        ),
        std=he_std(n_in, **{FAN_OUT: evaluated(formulas.HE, "fan-out", **fans) ** 0.5}),
        r=Answer((3 * glorot) ** 0.5, r, decimals=3, wrong={no_three: glorot**0.5}),
    )
    return Variant(dict(fans, forward=n_in * glorot, backward=n_out * glorot), answers)


def ten_layers(rng: np.random.Generator) -> Variant:
    """A ReLU network whose weights are too small or too large."""
    std, start = rng.choice([0.05, 0.1, 0.2]), int(rng.integers(1, 5))
    n = round(2 * rng.choice([0.5, 0.8, 1.2, 1.5, 2]) / std**2)

    def variance(L: int, c: float = 0.5, pitfall: str = "") -> float:
        inputs = dict(L=L, c=c, n=n, w=[-std, std], z={1: [-1, 1]})
        return evaluated(formulas.VARIANCE_DEPTH, pitfall, **inputs)

    L = 11
    by_quadrature = wide_limit(F.relu, n * std**2, depth=L)
    growth = by_quadrature / by_quadrature[0]
    unsquared = (
        "<<Square the standard deviation of the weights. || "
        "Quadrieren Sie die Standardabweichung der Gewichte.>>"
    )
    too_many = (
        "<<Only ten matrices lie between layers 1 and 11. || "
        "Zwischen den Schichten 1 und 11 liegen nur zehn Matrizen.>>"
    )
    answers = dict(
        factor=Answer(
            variance(2), growth[1], wrong={NO_HALF: variance(2, c=1), unsquared: n * std / 2}
        ),
        last=Answer(
            start * variance(L) ** 0.5,
            start * growth[-1] ** 0.5,
            decimals=2,
            wrong={
                NO_ROOT: start**2 * variance(L),
                NO_HALF: start * variance(L, c=1) ** 0.5,
                too_many: start * variance(L, pitfall="one layer too many") ** 0.5,
            },
        ),
        right=he_std(n),
    )
    return Variant(dict(n=n, std=std, start=start, L=L), answers)


def raw_pixels(rng: np.random.Generator) -> Variant | None:
    """A LeCun layer on gray values that nobody has standardized."""
    mean, std = 10 * int(rng.integers(6, 19)), int(rng.choice([10, 20, 30, 40, 50]))
    if 2 * mean % std:
        return None
    gray, w = np.array([mean - std, mean + std]), [-0.5, 0.5]

    def variance(a: np.ndarray, pitfall: str = "") -> float:
        return evaluated(formulas.VARIANCE_FORWARD, pitfall, n_in=4, w=w, a=a)

    z = np.outer(np.sum(list(product(w, repeat=4)), axis=1), gray)  # four pixels, always equal
    pitfall = "variance for second moment"
    answers = dict(
        raw=Answer(
            variance(gray) ** 0.5,
            z.std(),
            decimals=0,
            wrong={NO_MEAN: variance(gray, pitfall) ** 0.5, NO_ROOT: variance(gray)},
        ),
        divided=Answer(
            variance(gray / std), (z / std).var(), wrong={NO_MEAN: variance(gray / std, pitfall)}
        ),
    )
    return Variant(dict(mean=mean, std=std, moment=round(variance(gray))), answers)
