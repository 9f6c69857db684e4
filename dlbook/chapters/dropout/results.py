"""The experiments of the page ``dropout``."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from dlbook.chapters.dropout import figures
from dlbook.experiments import overfitting
from dlbook.experiments.dropout import changed_answers, ensemble_errors
from dlbook.experiments.overfitting import Task
from dlbook.figures.overfitting import strength_sweep
from dlbook.notebook import device, figure, generator, insert, seed
from dlbook.pytorch.devices import seeded
from dlbook.scratch import functional as F
from dlbook.scratch import nn

RATES = (0, 0.2, 0.35, 0.5, 0.65, 0.8, 0.9)
HALF = RATES.index(0.5)


class Networks(NamedTuple):
    """A network for each task and each of ``RATES``, and its scores (tasks, rates)."""

    models: list[list[nn.Sequential]]
    train_errors: np.ndarray
    held_errors: np.ndarray
    wrong_shares: np.ndarray


def train_networks(tasks: Sequence[Task]) -> Networks:
    """Train on each task with each of ``RATES``."""
    models, final = overfitting.vary(tasks, seed(), "p", RATES)
    _, train_errors, _, held_errors, _, _, wrong_shares = final
    insert(hidden=overfitting.HIDDEN, size=overfitting.TRAIN)
    return Networks(models, train_errors, held_errors, wrong_shares)


def failing_units(tasks: Sequence[Task], networks: Networks) -> np.ndarray:
    """The shares (2, tasks) of answers that change if 30% of the units fail, at p = 0 and 0.5."""
    shares, rng = [0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7], generator(2)

    def changed(column: int) -> np.ndarray:
        pairs = zip(networks.models, tasks, strict=True)
        return np.array(
            [changed_answers(row[column], task.validation.x, shares, rng) for row, task in pairs]
        )

    curves = {
        "<<trained without dropout || ohne Dropout trainiert>>": changed(0),
        "<<trained with dropout || mit Dropout trainiert>>": changed(HALF),
    }
    figure("failures", figures.failures(shares, curves))
    quoted = np.array(list(curves.values()))[..., shares.index(0.3)]
    insert(changed=quoted.mean(axis=1))
    return quoted


def training_mode(layer: torch.nn.Module) -> tuple[int, bool]:
    """How many masks a layer draws for 8 examples, and whether it drops under ``no_grad``."""
    with seeded(seed(5), device()):
        rows = layer.train()(torch.ones(8, 100, device=device()))
        with torch.no_grad():
            output = layer(torch.ones(100, device=device()))
    return len(np.unique(rows.numpy(force=True), axis=0)), bool((output == 0).any())


def ensembles(tasks: Sequence[Task], networks: Networks) -> np.ndarray:
    """By how much the mean of 1 to 64 thinned networks errs more than the full one, (tasks, 64)."""
    pairs = zip(networks.models, tasks, strict=True)
    errors = np.array([ensemble_errors(row[HALF], task.validation, 64) for row, task in pairs])
    full = networks.held_errors[:, HALF]
    excess = errors - full[:, None]
    figure("ensemble", figures.ensemble(excess))
    insert(
        one_mask=errors[:, 0].mean(),
        many_masks=errors[:, -1].mean(),
        full=full.mean(),
        subnetworks=2.0**overfitting.HIDDEN,
    )
    return excess


class RateSweep(NamedTuple):
    """Means over the seeds for each of ``RATES``, and the index of the best rate."""

    held_error: np.ndarray
    gap: np.ndarray
    memorized: np.ndarray
    best: int


def rate_sweep(networks: Networks) -> RateSweep:
    """Compare training and validation error over the drop probabilities."""
    errors = np.array([networks.train_errors, networks.held_errors])
    gaps, label = 100 * (errors[1] - errors[0]), "<<gap (points) || Lücke (Prozentpunkte)>>"
    figure("sweep", strength_sweep(RATES, errors, gaps, label, xlabel=figures.DROP))

    (train_error, held_error), memorized = errors.mean(axis=1), networks.wrong_shares.mean(axis=0)
    best = held_error.argmin()
    insert(
        chosen=RATES[best],
        held=held_error[[0, best, -1]],
        memorized=memorized[[0, best]],
        survivors=(1 - RATES[-1]) * overfitting.HIDDEN,
    )
    return RateSweep(held_error, held_error - train_error, memorized, best)


def noisy_readout(task: Task, rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The squared error of a linear odd-or-even model as pixels drop: simulated, and in theory."""
    pixels, labels = task.train.flat()
    x, y = pixels.astype(float), 2.0 * (labels % 2) - 1
    w = np.linalg.solve(x.T @ x + 30 * np.eye(x.shape[1]), x.T @ y)
    clean, weight = np.mean((y - x @ w) ** 2), w**2 @ np.mean(x**2, axis=0)

    def simulated(p: float) -> float:
        return np.mean([(y - F.dropout(x, p, rng=rng).data @ w) ** 2 for _ in range(40)])

    rates = np.linspace(0, 0.8, 9)
    measured = np.array([simulated(p) for p in rates])
    figure("penalty", figures.penalty(rates, measured, clean, weight))
    return measured, clean + weight * rates / (1 - rates)
