"""The numbers of the worked examples and of the exercises' solutions."""

import numpy as np
import torch

from dlbook.chapters.ema.memory import impulse
from dlbook.experiments.ema import moving_average
from dlbook.notebook import device, insert


def by_hand() -> None:
    """Average four values, with and without correction."""
    values = np.array([8.0, 4.0, 12.0, 8.0])
    mu, share = moving_average(values, 0.75), moving_average(np.ones(4), 0.75)
    insert(hand_mu=mu, hand_share=share, hand_hat=mu / share, hand_mean=values.mean())


def batchnorm_running_mean(momentum: float, batch: list[float]) -> float:
    """The running mean of a fresh ``BatchNorm1d`` with one feature, after one batch."""
    layer = torch.nn.BatchNorm1d(1, momentum=momentum, device=device())
    layer(torch.tensor(batch, device=device())[:, None])
    return layer.get_buffer("running_mean").item()


def three_values() -> None:
    """Average three values, and find the weight that each has at the end."""
    mu, share = moving_average(np.array([10.0, 20.0, 5.0]), 0.8), moving_average(np.ones(3), 0.8)
    weights = moving_average(np.eye(3), 0.8)[-1]
    insert(task=mu, task_share=share, task_hat=mu / share, task_weights=weights)


def wanted_half_life() -> None:
    """The decay rate for a half-life of 500 steps, and for a quarter as many."""
    decay = 0.5 ** (1 / 500)
    insert(wanted=decay, wanted_tau=1 / (1 - decay), rebatched=decay**4)


def outlier() -> None:
    """How far a single value of 100 lifts an average, and when its trace falls below 1."""
    trace = moving_average(100 * impulse(60), 0.9)
    insert(outlier=trace[0], outlier_steps=np.argmax(trace < 1))
    insert(outlier_bound=np.log(0.1) / np.log(0.9), outlier_window=100 / 19)


def exercises() -> None:
    """Provide the numbers of all solutions."""
    three_values()
    wanted_half_life()
    outlier()
    insert(first_share=0.99**100, best=(1 / (4 * 0.01**2)) ** (1 / 3))
