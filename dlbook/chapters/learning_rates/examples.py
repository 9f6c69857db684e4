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
    h, sigma, rates = 2, 3, (0.1, 0.01)
    insert(hand=dict(h=h, sigma=sigma, rates=rates))
    variances = [predicted_variance(eta, h, sigma) for eta in rates]
    ratio = variances[0] / variances[1]
    insert(example=variances, example_spread=np.sqrt(variances), example_ratio=ratio)


def rates_by_hand() -> None:
    """Each schedule at some steps, and what is left of a rate under two schedules at once."""
    rates = numpy_rates()
    rows = [[t, *(rate[t - 1] for rate in rates.values())] for t in (1, 4, 40, 41, 51, 100)]
    table("hand", ["$t$", *rates], rows, ["", ".4f", ".4f", ".4f", ".4f"])
    late, total, size, middle = 81, 100, 40, 51
    insert(both=dict(t=late, total=total, size=size), middle=middle)
    alone = schedules.cosine(late, 1.0, total)
    insert(
        halfway=rates[COSINE][middle - 1],
        alone=alone,
        stacked=schedules.step_decay(late, alone, size),
    )


def without_base_rate() -> float:
    """The size of the weight after five steps at the rate 1/√t, on a curvature of 50."""
    h = 50
    run = descend(rules.sgd, lambda w: h * w, 1.0, 5, partial(schedules.inverse_sqrt, lr=1.0))
    size = abs(run.weights[-1])
    insert(bare=size, bare_curvature=h)
    return size


def halving_rate() -> float:
    """Where a weight that starts at 1 comes to rest if every step halves the rate."""
    start, lr = 1.0, 0.1
    end = descend(rules.sgd, lambda w: w, start, 100, lambda t: lr * 0.5 ** (t - 1)).weights[-1]
    insert(halved=end, halving=dict(start=start, lr=lr, bound=start * (1 - 2 * lr)))
    return end
