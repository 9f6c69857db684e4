"""Thinned versions of a trained network of :mod:`dlbook.experiments.overfitting`."""

from collections.abc import Sequence

import numpy as np

from dlbook.data.dataset import Dataset
from dlbook.scratch import functional as F
from dlbook.scratch import nn
from dlbook.scratch.scores import mistakes


def ensemble_errors(model: nn.Sequential, data: Dataset, size: int) -> np.ndarray:
    """The error of the mean prediction of 1, 2, ..., ``size`` thinned networks."""
    model.train()
    votes = np.cumsum([F.softmax(model(data.x)).data for _ in range(size)], axis=0)
    model.eval()
    return np.mean(mistakes(votes, data.y), axis=-1)


def changed_answers(
    model: nn.Sequential, x: np.ndarray, shares: Sequence[float], rng: np.random.Generator
) -> np.ndarray:
    """The share of answers that change when each share of the hidden units fails at random."""
    hidden, output = model[:-1](x).data, model[-1]
    answers = output(hidden).argmax(1)
    damaged = [output(F.dropout(hidden, share, rng=rng)).argmax(1) for share in shares]
    return np.mean(np.array(damaged) != answers, axis=-1)
