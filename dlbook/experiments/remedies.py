"""All remedies against overfitting on one task, each with the same tuning budget."""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from dlbook.experiments.overfitting import RATE, Learner, Task, score, train
from dlbook.experiments.warping import jitter


class Setting(NamedTuple):
    """The learning rate, and the strength of each remedy; zero switches it off."""

    lr: float = RATE
    patience: int = 0
    decay: float = 0.0
    p: float = 0.0
    jitter: float = 0.0


RATES = (0.003, 0.01)
CANDIDATES = {
    "fixed": [Setting()],
    "rate": [Setting(lr) for lr in (0.0003, 0.0006, 0.001, 0.003, 0.01, 0.03)],
    "stopping": [Setting(lr, patience=k) for lr, k in product((0.001, *RATES), (5, 20))],
    "decay": [Setting(lr, decay=decay) for lr, decay in product(RATES, (1, 3, 6))],
    "dropout": [Setting(lr, p=p) for lr, p in product(RATES, (0.3, 0.5, 0.7))],
    "augmentation": [Setting(lr, jitter=size) for lr, size in product(RATES, (0.5, 1, 1.5))],
    "all": [
        Setting(lr, 20, decay, p, size)
        for lr, (decay, p, size) in product(RATES, [(0.1, 0.1, 1), (0.3, 0.2, 0.7), (1, 0.3, 0.5)])
    ],
}


def run(task: Task, seed: int, setting: Setting) -> Learner:
    """Train once with a setting."""
    lr, patience, decay, p, size = setting
    augment = (lambda x, rng: jitter(x, size, rng)) if size else None
    return train(task, seed, lr=lr, patience=patience, decay=decay, p=p, augment=augment)


def compare(tasks: Sequence[Task], seed: int) -> tuple[dict[str, Setting], dict[str, np.ndarray]]:
    """Tune on the first task's validation data; then train on each other task, and test.

    Returns each method's chosen setting and its test scores (tasks - 1, loss and error).
    """
    tuning, *others = tasks
    chosen, scores = {}, {}
    for name, candidates in CANDIDATES.items():
        errors = [score(run(tuning, seed, c).model, tuning.validation).error for c in candidates]
        chosen[name] = candidates[int(np.argmin(errors))]
        finals = [run(task, seed + i, chosen[name]).model for i, task in enumerate(others, 1)]
        scores[name] = np.array([score(model, tuning.test) for model in finals])
    return chosen, scores
