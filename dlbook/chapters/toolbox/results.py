"""The first experiments: two losses, three learning rates, two trained networks and a contest."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch

from dlbook.chapters.toolbox import figures
from dlbook.experiments.toolbox import best_guessers, expected_best_error, plane, spirals
from dlbook.notebook import figure, generator, insert
from dlbook.pytorch.devices import as_input
from dlbook.scratch import functional as F
from dlbook.scratch import nn, rules
from dlbook.scratch.tensor import Tensor


class Winner(NamedTuple):
    """The mean error rates of the best guesser, for each number of candidates."""

    validation: np.ndarray
    test: np.ndarray
    theory: np.ndarray


def four_steps(widths: Sequence[int]) -> None:
    """Show a small network beside the training loop."""
    figure("steps", figures.four_steps(widths))


def losses_of_a_logit(reach: float) -> None:
    """Show both losses of an example of class 1, and their slopes where it is most wrong."""
    logits = Tensor(np.linspace(-reach, reach, 61), requires_grad=True)
    p = F.sigmoid(logits)
    losses = {
        r"<<cross-entropy || Kreuzentropie>> $-\ln p$": -p.log(),
        "<<squared || quadratisch>> $(p-1)^2$": (p - 1) ** 2,
    }
    wrong_slopes = []
    for loss in losses.values():
        logits.grad = None
        loss.sum().backward(retain_graph=True)
        wrong_slopes.append(np.asarray(logits.grad)[0])
    insert(wrong_logit=logits.data[0], wrong_slopes=wrong_slopes)
    sure, unsure = [5.0, 0.0], [0.1, 0.0]
    insert(sure_logits=sure, sure=F.softmax(sure).data[0])
    insert(unsure_logits=unsure, unsure=F.softmax(unsure).data[0])
    values = {name: loss.data for name, loss in losses.items()}
    figure("losses", figures.losses_of_a_logit(logits.data, p.data, values))


def descent(rates: Sequence[float], start: float, steps: int) -> np.ndarray:
    """Descend on the loss w². Returns the share of the distance that is left, for each rate."""
    paths = {}
    for rate in rates:
        path = [np.array(start)]
        for t in range(1, steps + 1):
            path.append(rules.sgd(path[-1], 2 * path[-1], {}, t, lr=rate)[0])
        paths[rate] = np.array(path)
    figure("descent", figures.descents(paths))
    return np.array([abs(paths[rate][-1] / start) for rate in rates])


def regression(
    ours: nn.Module, theirs: torch.nn.Module, data: figures.Data, losses: dict[str, np.ndarray]
) -> tuple[float, float]:
    """Show both fits to the wave. Returns the squared error within the data and far beyond."""
    x = np.linspace(-4, 4, 161)
    truth = np.sin(2 * x)
    fits = {
        "NumPy": ours(x[:, None]).data[:, 0],
        "PyTorch": theirs(as_input(theirs, x[:, None])).numpy(force=True)[:, 0],
        r"$\sin 2x$": truth,
    }
    misses = (fits["NumPy"] - truth) ** 2
    covered, far = np.ceil(abs(data[0]).max()), 3
    inside, outside = misses[abs(x) <= covered].mean(), misses[abs(x) > far].mean()
    insert(covered=covered, far=far, farthest=x[-1], width=next(theirs.parameters()).shape[0])
    insert(inside=inside, outside=outside)
    figure("curve", figures.fitted_curve(data, x, fits, losses))
    return inside, outside


def classification(
    ours: nn.Module,
    theirs: torch.nn.Module,
    data: figures.Data,
    losses: dict[str, np.ndarray],
    rng: np.random.Generator,
) -> dict[str, np.ndarray]:
    """Show both classifiers. Returns their probabilities (rows, columns, classes) on a grid."""

    def error_rate(x: np.ndarray, labels: np.ndarray) -> float:
        return np.mean(ours(x).data.argmax(1) != labels)

    grid = plane(2.2, 50)
    p = {
        "NumPy": F.softmax(ours(grid), dim=-1).data,
        "PyTorch": theirs(as_input(theirs, grid)).softmax(-1).numpy(force=True),
    }
    fresh = spirals(3000, classes=3, turns=0.5, noise=0.3, rng=rng)
    insert(train_error=error_rate(*data), test_error=error_rate(*fresh))
    insert(fresh=len(fresh[0]), tints=figures.TINTS)
    figure("regions", figures.decision_regions(data, grid, p, losses))
    return p


def selection(examples: int, repeats: int) -> Winner:
    """Pick the best of ever more coin-tossing classifiers on some validation examples."""
    candidates = [1, 3, 10, 30, 100, 300]
    errors = best_guessers(candidates, examples, repeats, rng=generator(2))
    validation, test = (error.mean(axis=0) for error in errors)
    theory = expected_best_error(candidates, examples)
    quoted = candidates.index(100)
    insert(guessers=candidates[quoted], judges=examples, repeats=repeats)
    insert(winner=validation[quoted], honest=test[quoted])
    figure("selection", figures.selection(candidates, validation, test, theory))
    return Winner(validation, test, theory)
