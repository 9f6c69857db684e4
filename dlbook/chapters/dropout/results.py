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


class Networks(NamedTuple):
    """A network for each task and each drop probability, and its scores (tasks, rates)."""

    rates: Sequence[float]
    models: list[list[nn.Sequential]]
    train_errors: np.ndarray
    held_errors: np.ndarray
    wrong_shares: np.ndarray

    def column(self, p: float) -> int:
        """The place of a drop probability among those that were trained."""
        if p not in self.rates:
            raise ValueError(f"no network was trained with p = {p}: add it to rates={self.rates}")
        return self.rates.index(p)


def train_networks(tasks: Sequence[Task], rates: Sequence[float]) -> Networks:
    """Train on each task with each drop probability."""
    models, final = overfitting.vary(tasks, seed(), "p", rates)
    _, train_errors, _, held_errors, _, _, wrong_shares = final
    insert(hidden=overfitting.HIDDEN, size=overfitting.TRAIN)
    return Networks(rates, models, train_errors, held_errors, wrong_shares)


def failing_units(tasks: Sequence[Task], networks: Networks, p: float, most: float) -> np.ndarray:
    """The shares (2, tasks) of answers that change if 30% of the units fail, at 0 and at ``p``."""
    shares, rng = np.linspace(0, most, 8).round(6).tolist(), generator(2)

    def changed(rate: float) -> np.ndarray:
        pairs, column = zip(networks.models, tasks, strict=True), networks.column(rate)
        return np.array(
            [changed_answers(row[column], task.validation.x, shares, rng) for row, task in pairs]
        )

    curves = {
        "<<trained without dropout || ohne Dropout trainiert>>": changed(0),
        f"<<trained with || trainiert mit>> $p = {p:g}$": changed(p),
    }
    figure("failures", figures.failures(shares, curves))
    quoted = np.array([[np.interp(0.3, shares, run) for run in runs] for runs in curves.values()])
    insert(changed=quoted.mean(axis=1))
    return quoted


def training_mode(layer: torch.nn.Module) -> tuple[int, bool]:
    """How many masks a layer draws for 8 examples, and whether it drops under ``no_grad``."""
    with seeded(seed(5), device()):
        rows = layer.train()(torch.ones(8, 100, device=device()))
        with torch.no_grad():
            output = layer(torch.ones(100, device=device()))
    return len(np.unique(rows.numpy(force=True), axis=0)), bool((output == 0).any())


def ensembles(tasks: Sequence[Task], networks: Networks, p: float, masks: int) -> np.ndarray:
    """By how much the mean of thinned networks errs more than the full one, (tasks, masks)."""
    pairs, column = zip(networks.models, tasks, strict=True), networks.column(p)
    errors = np.array([ensemble_errors(row[column], task.validation, masks) for row, task in pairs])
    full = networks.held_errors[:, column]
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
    """Means over the seeds for each drop probability, and the index of the best one."""

    held_error: np.ndarray
    gap: np.ndarray
    memorized: np.ndarray
    best: int


def rate_sweep(networks: Networks) -> RateSweep:
    """Compare training and validation error over the drop probabilities."""
    errors = np.array([networks.train_errors, networks.held_errors])
    gaps, label = 100 * (errors[1] - errors[0]), "<<gap (points) || Lücke (Prozentpunkte)>>"
    figure("sweep", strength_sweep(networks.rates, errors, gaps, label, xlabel=figures.DROP))

    (train_error, held_error), memorized = errors.mean(axis=1), networks.wrong_shares.mean(axis=0)
    best = held_error.argmin()
    insert(
        chosen=networks.rates[best],
        held=held_error[[0, best, -1]],
        memorized=memorized[[0, best]],
        survivors=(1 - networks.rates[-1]) * overfitting.HIDDEN,
    )
    return RateSweep(held_error, held_error - train_error, memorized, best)


def noisy_readout(task: Task, largest_p: float, masks: int) -> tuple[np.ndarray, np.ndarray]:
    """The squared error of a linear odd-or-even model as pixels drop: simulated, and in theory."""
    (pixels, labels), rng = task.train.flat(), generator(6)
    x, y = pixels.astype(float), 2.0 * (labels % 2) - 1
    w = np.linalg.solve(x.T @ x + 30 * np.eye(x.shape[1]), x.T @ y)
    clean, weight = np.mean((y - x @ w) ** 2), w**2 @ np.mean(x**2, axis=0)

    def simulated(p: float) -> float:
        return np.mean([(y - F.dropout(x, p, rng=rng).data @ w) ** 2 for _ in range(masks)])

    rates = np.linspace(0, largest_p, 9)
    measured = np.array([simulated(p) for p in rates])
    figure("penalty", figures.penalty(rates, measured, clean, weight))
    return measured, clean + weight * rates / (1 - rates)
