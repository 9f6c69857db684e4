"""The numbers of the examples by hand, the pitfalls and the exercises."""

from functools import partial

import numpy as np

from dlbook.chapters.learning_rates.figures import COSINE
from dlbook.chapters.learning_rates.results import numpy_rates, predicted_variance
from dlbook.experiments.descent import descend
from dlbook.notebook import insert, table
from dlbook.scratch import rules, schedules


def floor_by_hand() -> None:
    """The noise floor at two rates that lie a factor of ten apart."""
    variances = [predicted_variance(eta, h=2, sigma=3) for eta in (0.1, 0.01)]
    ratio = variances[0] / variances[1]
    insert(example=variances, example_spread=np.sqrt(variances), example_ratio=ratio)


def rates_by_hand() -> None:
    """Each schedule at some steps, and what is left of a rate under two schedules at once."""
    rates = numpy_rates()
    rows = [[t, *(rate[t - 1] for rate in rates.values())] for t in (1, 4, 40, 41, 51, 100)]
    table("hand", ["$t$", *rates], rows, ["", ".4f", ".4f", ".4f", ".4f"])
    alone = schedules.cosine(81, 1.0, 100)
    insert(halfway=rates[COSINE][50], alone=alone, stacked=schedules.step_decay(81, alone, 40))


def without_base_rate() -> float:
    """The size of the weight after five steps at the rate 1/√t, on a curvature of 50."""
    run = descend(rules.sgd, lambda w: 50 * w, 1.0, 5, partial(schedules.inverse_sqrt, lr=1.0))
    size = abs(run.weights[-1])
    insert(bare=size)
    return size


def halving_rate() -> float:
    """Where a weight that starts at 1 comes to rest if every step halves the rate."""
    end = descend(rules.sgd, lambda w: w, 1.0, 100, lambda t: 0.1 * 0.5 ** (t - 1)).weights[-1]
    insert(halved=end)
    return end
