"""The experiments of the page ``dropout``."""

from collections.abc import Iterable, Sequence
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
    failing = 0.3
    quoted = np.array(
        [[np.interp(failing, shares, run) for run in runs] for runs in curves.values()]
    )
    insert(failing=failing, robust_p=p, changed=quoted.mean(axis=1))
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
        ensemble_p=p,
        members=masks,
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
        largest_p=networks.rates[-1],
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


def sensor_errors(fits: Iterable[np.ndarray], x: np.ndarray) -> list[float]:
    """The expected errors of fits to the sensors ``x``: missed signal and two noises."""
    insert(examples=len(x))
    return [(w.sum() - 1) ** 2 + 0.2**2 * (w @ w) + 0.5**2 for w in fits]


def by_agreement(model: nn.Sequential, task: Task, votes: np.ndarray) -> list[float]:
    """The validation error where enough of the votes agree with the full network, and elsewhere."""
    quorum, (x, y) = 0.8, task.validation
    rates = [layer.p for layer in model.modules() if isinstance(layer, nn.Dropout)]
    insert(voting_p=rates[-1], votes=len(votes), quorum=quorum)
    answer = model.eval()(x).argmax(1)
    agreed = np.count_nonzero(votes == answer, axis=0) / len(votes) >= quorum
    return [1 - np.mean(answer[group] == y[group]) for group in (agreed, ~agreed)]
