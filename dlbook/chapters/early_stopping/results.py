"""The experiments of the page ``early-stopping``."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from dlbook.chapters.early_stopping import figures
from dlbook.chapters.early_stopping.examples import stop_and_best
from dlbook.chapters.early_stopping.regression import RATE, wave_data, wave_regression
from dlbook.data.dataset import Dataset
from dlbook.experiments import overfitting
from dlbook.experiments.overfitting import Task
from dlbook.experiments.shrinkage import cosines, descend, squared_error, wave
from dlbook.figures.overfitting import fit_explorer
from dlbook.notebook import Slider, explorer, figure, generator, insert, seed

PATIENCE = 10


class Progress(NamedTuple):
    """The measurements of :func:`dlbook.experiments.overfitting.progress`, seeds first."""

    train_loss: np.ndarray
    train_error: np.ndarray
    held_loss: np.ndarray
    held_error: np.ndarray
    norm: np.ndarray
    true_share: np.ndarray
    wrong_share: np.ndarray


class Memorization(NamedTuple):
    """The progress at each seed's best and last epoch, and its norms (seeds, epochs + 1)."""

    best: Progress
    last: Progress
    norms: np.ndarray
    best_epochs: np.ndarray


def memorization(tasks: Sequence[Task]) -> Memorization:
    """Train to the end on partly wrong labels, and find where early stopping would have ended."""
    runs = [
        overfitting.train(task, seed(i), measure=overfitting.progress)
        for i, task in enumerate(tasks)
    ]
    measured = np.moveaxis(np.array([run.measured for run in runs]), -1, 0)
    curves = Progress(*measured)
    stops, bests = np.array([stop_and_best(losses[1:], PATIENCE) for losses in curves.held_loss]).T
    best, last = Progress(*measured[:, np.arange(len(runs)), bests]), Progress(*measured[..., -1])
    insert(
        size=overfitting.TRAIN,
        held=overfitting.VALIDATION,
        tested=overfitting.TEST,
        wrong=overfitting.WRONG_SHARE,
        hidden=overfitting.HIDDEN,
        epochs=overfitting.EPOCHS,
        batch=overfitting.BATCH_SIZE,
        patience=PATIENCE,
        rate=overfitting.RATE,
        parameters=sum(w.numel() for w in runs[0].model.parameters()),
        last_train=last.train_error.mean(),
        last_held=last.held_error.mean(),
        best_held=best.held_error.mean(),
        best=bests[0],
        stop=stops[0],
        mean_best=bests.mean(),
        best_range=[bests.min(), bests.max()],
        true_best=best.true_share.mean(),
        wrong_best=best.wrong_share.mean(),
        norms=[curves.norm[:, 0].mean(), best.norm.mean(), last.norm.mean()],
    )
    figure("task", figures.labeled_digits(tasks[0].train.take(slice(14)), tasks[0].truth[:14]))
    losses = curves.train_loss[0], curves.held_loss[0]
    figure("curves", figures.learning_curves(*losses, bests[0], stops[0]))
    shares = curves.true_share, curves.wrong_share
    figure("memorizing", figures.memorizing(curves.norm, *shares, np.median(bests)))
    return Memorization(best, last, curves.norm, bests)


def three_sizes() -> tuple[np.ndarray, np.ndarray]:
    """Fit 2, 4 and 16 cosines: the mean squared errors (3,) on the old and on new points."""
    points, fresh, redrawn = wave_data()
    counts, grid = (2, 4, 16), np.linspace(0, 1, 120)

    def fitted(data: Dataset, count: int) -> np.ndarray:
        return np.linalg.lstsq(cosines(data.x, count), data.y)[0]

    def errors(data: Dataset, count: int) -> list[np.ndarray]:
        w, unseen = fitted(data, count), fresh.take(slice(None, None, 5))
        return [squared_error(cosines(x, count), y, w) for x, y in (data, unseen)]

    fits = {count: cosines(grid, count) @ fitted(points, count) for count in counts}
    figure("fits", figures.three_fits(points, grid, wave(grid), fits))
    old, new = np.mean([[errors(data, count) for count in counts] for data in redrawn], axis=0).T
    insert(old=old, new=new)
    return old, new


def slow_learning(tasks: Sequence[Task]) -> float:
    """The mean best epoch at a fifth of the usual learning rate."""
    rate = overfitting.RATE / 5
    epochs = [
        overfitting.train(task, seed(i), lr=rate, patience=PATIENCE).epoch
        for i, task in enumerate(tasks)
    ]
    mean = float(np.mean(epochs))
    insert(slow_rate=rate, slow_epoch=mean)
    return mean


def luckiest_error() -> float:
    """The mean lowest error that a few examples show among many equally good models."""
    models, error, examples = 20, 0.2, 500
    measured = generator(4).binomial(examples, error, (2000, models)) / examples
    luckiest = measured.min(axis=1).mean()
    insert(luckiest=luckiest, models=models, true_error=error, judged=examples)
    return luckiest


def descent_on_wave() -> np.ndarray:
    """Run gradient descent on the regression: the validation error at each stop of the slider."""
    points, fresh, _ = wave_data()
    x, y, curvatures, axes, w_star = wave_regression()
    stops = [1, 2, 3, 5, 10, 20, 30, 50, 100, 200, 300, 500, 1000, 2000, 5000, 10_000, 20_000]
    path = descend(x, y, RATE, stops[-1])

    times = [10, 100, 1000]
    figure("shrinkage", figures.shrinkage(curvatures, RATE, times, path[times] @ axes / w_star))

    weights, grid = path[stops], np.linspace(0, 1, 120)
    errors = squared_error(x, y, weights), squared_error(cosines(fresh.x), fresh.y, weights)
    fits = weights @ cosines(grid).T
    drawing = fit_explorer(points, grid, wave(grid), stops, fits, errors, figures.EPOCH)
    explorer("epochs", *drawing, Slider(figures.EPOCH, stops, 30))
    return errors[1]
