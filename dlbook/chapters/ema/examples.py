"""The numbers of the worked examples and of the exercises' solutions."""

import numpy as np
import torch

from dlbook.chapters.ema.memory import impulse
from dlbook.experiments.ema import moving_average, window_mean
from dlbook.notebook import device, insert, precision, tensor


def by_hand() -> None:
    """Average four values, with and without correction."""
    values, decay = np.array([8.0, 4.0, 12.0, 8.0]), 0.75
    mu, share = moving_average(values, decay), moving_average(np.ones(4), decay)
    insert(hand_values=values, hand_decay=decay, hand_mean=values.mean())
    insert(hand_mu=mu, hand_share=share, hand_hat=mu / share)


def batchnorm_running_mean(momentum: float, batches: list[list[float]]) -> torch.Tensor:
    """The running mean (1,) of a fresh ``BatchNorm1d`` with one feature, after some batches."""
    layer = torch.nn.BatchNorm1d(1, momentum=momentum, device=device(), dtype=precision())
    for batch in tensor(batches):
        layer(batch[:, None])
    return layer.get_buffer("running_mean")


def three_values() -> None:
    """Average three values, and find the weight that each has at the end."""
    values, decay = np.array([10.0, 20.0, 5.0]), 0.8
    mu, share = moving_average(values, decay), moving_average(np.ones(3), decay)
    weights = moving_average(np.eye(3), decay)[-1]
    insert(task_values=values, task_decay=decay)
    insert(task=mu, task_hat=mu / share, task_weights=weights)


def wanted_half_life() -> list[float]:
    """Choose decay rates for epochs of 500 and 125 steps; return what an epoch leaves of each."""
    decays = {steps: 0.5 ** (1 / steps) for steps in (500, 125)}
    insert(wanted=decays[500], wanted_tau=1 / (1 - decays[500]), rebatched=decays[125])
    return [moving_average(np.zeros(n), decay, start=1.0)[-1] for n, decay in decays.items()]


def outlier() -> int:
    """How far a single value of 100 lifts an average; return when its trace falls below 1."""
    values = np.r_[np.zeros(19), 100 * impulse(60)]
    trace = moving_average(values, 0.9)[19:]
    steps = int(np.argmax(trace < 1))
    insert(outlier=trace[0], outlier_steps=steps, outlier_window=window_mean(values, 19).max())
    insert(outlier_bound=np.log(1 / trace[0]) / np.log(trace[1] / trace[0]))
    return steps


def derivations() -> None:
    """What is left of a start value after 100 steps, and the best horizon for a flat ramp."""
    insert(first_share=moving_average(np.zeros(100), 0.99, start=1.0)[-1])
    insert(best=(1 / (4 * 0.01**2)) ** (1 / 3))
