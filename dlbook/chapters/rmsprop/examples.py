"""The numbers of the worked examples and of the exercises' solutions."""

import numpy as np

from dlbook.experiments.descent import replay
from dlbook.notebook import insert
from dlbook.scratch import rules


def by_hand() -> bool:
    """Two steps for two weights whose gradients differ by a factor of 100; are they equal?"""
    run = replay(rules.rmsprop, [[4.0, 0.04], [2.0, 0.02]], 1.0, lr=0.1, beta=0.75, eps=0.0)
    v = run.states["v"]
    insert(hand_v=v, hand_root=np.sqrt(v), hand_rate=0.1 / np.sqrt(v))
    insert(hand_step=-run.updates, hand_w=run.weights)
    return np.allclose(*run.weights.T)


def without_square() -> np.ndarray:
    """Divide alternating gradients by their plain average; return the last two quotients."""
    gradients = np.resize([3.0, -3.0], 200)
    mu = replay(rules.momentum, gradients, alpha=0.9).states["mu"]
    v = replay(rules.rmsprop, gradients, beta=0.9).states["v"]
    quotients = (gradients / mu)[-2:]
    insert(
        alternating_root=np.sqrt(v[-1]),
        alternating_mean=abs(mu[-1]),
        alternating_step=quotients[-1],
    )
    return quotients


def after_shock() -> tuple[int, np.ndarray]:
    """The steps until RMSprop recovers from one large gradient, and AdaGrad's 500 after it."""
    gradients = np.r_[100.0, np.ones(500)]
    run = replay(rules.rmsprop, gradients, lr=1.0, beta=0.9)
    recovered = 1 + int(np.argmax(-run.updates[1:] >= 0.5))
    v = run.states["v"]
    # The excess of v over 1 falls geometrically, so its logarithm can be interpolated.
    bound = np.interp(-np.log(4 - 1), -np.log(v[:100] - 1), np.arange(100))
    insert(shocked=v[0], recovered=recovered, recovery_bound=bound)
    return recovered, -replay(rules.adagrad, gradients, lr=1.0).updates[1:]
