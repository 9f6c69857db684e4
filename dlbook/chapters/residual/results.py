"""Deep networks with and without skip connections: their errors, gradients and variances."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
import torch

from dlbook.chapters.residual import figures
from dlbook.data.dataset import Dataset, split, standardize
from dlbook.data.embedded import digits
from dlbook.experiments.architectures import CONTEST
from dlbook.experiments.residual import (
    BATCH_SIZE,
    STEPS,
    Trial,
    deepened,
    gradient_norms,
    skip_variances,
    trained,
)
from dlbook.figures.published import published_errors
from dlbook.notebook import device, figure, generator, insert, seed, table
from dlbook.pytorch.evaluation import evaluate, predict
from dlbook.pytorch.networks.residual import small_resnet
from dlbook.pytorch.summary import count_parameters

DEPTHS = (20, 56)
LABELS = {
    "plain": "<<plain network || schlichtes Netz>>",
    "skip": "<<residual network || Residualnetz>>",
}
LAYERS = "<<layers || Schichten>>"


def contest() -> dict[str, float]:
    """Draw the published errors against size and depth; return the parameters in millions."""
    millions = {entry.name: entry.parameters() / 1e6 for entry in CONTEST}
    size_label = "<<parameters of one network (millions) || Parameter eines Netzes (Mio.)>>"
    against: dict[str, Sequence[float]] = {
        size_label: list(millions.values()),
        LAYERS: [entry.depth for entry in CONTEST],
    }
    errors = [entry.top5_error for entry in CONTEST]
    figure("published", published_errors(list(millions), errors, against))
    return millions


@cache
def train_and_test() -> tuple[Dataset, ...]:
    """The small digits, standardized: 320 for training and the rest for testing."""
    return standardize(*split(digits(), [320], generator()))


def three_seeds() -> list[int]:
    return [seed(number) for number in range(3)]


class Comparison(NamedTuple):
    """By network, such as "plain20" or "skip56": trials, training errors and last losses (3,)."""

    trials: dict[str, list[Trial]]
    error: dict[str, np.ndarray]
    last_loss: dict[str, np.ndarray]


def degradation() -> Comparison:
    """Train both kinds at both depths. Only the deep plain network gets a search for its rate."""
    (train, test), seeds = train_and_test(), three_seeds()
    rate, rates = 0.04, (0.0025, 0.01, 0.04, 0.16)

    def on_seeds(depth: int, residual: bool, rate: float, seeds: list[int]) -> list[Trial]:
        return [trained(depth, residual, rate, train, number, device()) for number in seeds]

    search = [trained(56, False, candidate, train, seeds[0], device()) for candidate in rates]
    best = min(search, key=lambda trial: trial.error)
    trials = {
        "plain20": on_seeds(20, False, rate, seeds),
        "plain56": [best, *on_seeds(56, False, best.rate, seeds[1:])],
        "skip20": on_seeds(20, True, rate, seeds),
        "skip56": on_seeds(56, True, rate, seeds),
    }
    error = {key: np.array([trial.error for trial in group]) for key, group in trials.items()}
    losses = {key: np.array([trial.losses for trial in group]) for key, group in trials.items()}
    insert(
        n_train=len(train.x),
        n_test=len(test.x),
        steps=STEPS,
        batch=BATCH_SIZE,
        rate=rate,
        rates=rates,
        chosen=best.rate,
        error={key: [by_seed.min(), by_seed.max()] for key, by_seed in error.items()},
    )
    loss_curves(losses)
    error_table(trials, test)
    return Comparison(trials, error, {key: curves[:, -1] for key, curves in losses.items()})


def loss_curves(losses: Mapping[str, np.ndarray]) -> None:
    """Draw the training losses (seeds, epochs), with a panel for each kind of network."""
    titles = {
        "plain": "<<without skip connections || ohne Skip-Verbindungen>>",
        "skip": "<<with skip connections || mit Skip-Verbindungen>>",
    }
    panels = {
        title: {f"{depth} {LAYERS}": losses[f"{kind}{depth}"] for depth in DEPTHS}
        for kind, title in titles.items()
    }
    labels = "<<epoch || Epoche>>", "<<training loss || Trainingsverlust>>"
    figure("losses", figures.panels(panels, *labels))


def error_table(trials: Mapping[str, list[Trial]], test: Dataset) -> None:
    """List each network's parameters and its median errors."""
    header = [
        "<<network || Netz>>",
        LAYERS,
        "<<parameters || Parameter>>",
        "<<training error || Trainingsfehler>>",
        "<<test error || Testfehler>>",
    ]
    rows = []
    for kind, label in LABELS.items():
        for depth in DEPTHS:
            group = trials[f"{kind}{depth}"]
            train_error = np.median([trial.error for trial in group])
            test_error = np.median([evaluate(trial.model, test).error for trial in group])
            rows.append([label, depth, count_parameters(group[0].model), train_error, test_error])
    table("errors", header, rows, ["", "d", "d", ".1%", ".1%"])


def deep_copy_of_best(trials: Sequence[Trial]) -> tuple[torch.Tensor, torch.Tensor]:
    """Grow the best plain network from 20 to 56 layers; return the logits after and before."""
    train, _ = train_and_test()
    shallow = min(trials, key=lambda trial: trial.error).model
    deep = deepened(shallow, extra=6)
    small_resnet(56, False).load_state_dict(deep.state_dict())  # raises unless the layers match
    insert(built=evaluate(deep, train).error)
    return predict(deep, train.x), predict(shallow, train.x)


def first_gradients() -> dict[str, np.ndarray]:
    """Draw gradient norms before training; return first over last layer's (seeds,) at depth 56."""
    train, _ = train_and_test()
    batch = train.take(slice(64))

    def on_seeds(depth: int, residual: bool) -> np.ndarray:
        return np.array(
            [gradient_norms(depth, residual, batch, number, device()) for number in three_seeds()]
        )

    norms = {depth: {kind: on_seeds(depth, kind == "skip") for kind in LABELS} for depth in DEPTHS}
    drawing = figures.panels(
        {
            f"{depth} {LAYERS}": {label: norms[depth][kind] for kind, label in LABELS.items()}
            for depth in DEPTHS
        },
        "<<convolution, counted from the input || Faltung, ab der Eingabe gezählt>>",
        "<<norm of the weight gradient || Norm des Gewichtsgradienten>>",
    )
    figure("gradients", drawing)
    tilt = {kind: by_layer[:, 0] / by_layer[:, -1] for kind, by_layer in norms[56].items()}
    insert(tilt=[np.median(tilt["plain"]), np.median(tilt["skip"])], scalar=[0.1**10, 1.1**10])
    return tilt


def variance_growth(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """Send noise through 30 blocks of three designs; return final variances (3,) and the theory."""
    depth = 30
    x, level = rng.normal(size=(5, 64, 100)), np.arange(depth + 1)
    normalized = "<<normalized branch || normalisierter Zweig>>"
    measured = {
        "$c=1$": skip_variances(x, depth, 1, rng),
        normalized: skip_variances(x, depth, 1, rng, normalized=True),
        "$c=1/L$": skip_variances(x, depth, 1 / depth, rng),
    }
    theory = [2.0**level, 1.0 + level, (1 + 1 / depth) ** level]
    figure("variances", figures.variances(measured, theory))
    insert(doubled=2.0**depth)
    final = [np.median(variances[:, -1]) for variances in measured.values()]
    return np.array(final), np.array(theory)[:, -1]
