"""The choice of a rate that the reader writes, and the mistakes that the grader knows."""

import statistics
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from dlbook.practice import Lab
from dlbook.scratch.scores import comparable


def best_rate(rates: np.ndarray, losses: np.ndarray) -> float:
    """<<The rate with the lowest median loss. || Die Lernrate mit dem kleinsten Median.>>"""
    ranked = np.where(np.isnan(losses), np.inf, losses)
    return rates[np.median(ranked, axis=1).argmin()]


def by_sorting(rates: np.ndarray, losses: np.ndarray) -> float:
    return min(zip(map(statistics.median, comparable(losses)), rates, strict=True))[1]


def sweeps(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """A clear winner, lucky and unlucky seeds, then rates at which some or all seeds fail."""
    two, nan = np.array([0.01, 0.1]), np.nan
    yield two, np.array([[0.8, 0.9, 0.7], [0.3, 0.2, 0.4]])
    yield two, np.array([[0.5, 0.4, 0.6], [0.1, 0.7, 0.8]])
    yield two, np.array([[0.5, 0.4, 0.6], [0.3, 2.0, 0.2]])
    yield two, np.array([[0.5, 0.4, 0.6], [0.1, 0.2, 0.9]])
    yield two, np.array([[0.5, 0.4, 0.6], [nan, 0.1, nan]])
    yield two, np.array([[0.5, 0.4, 0.6], [0.2, nan, 0.3]])
    yield two, np.array([[0.5, 0.4, 0.6], [nan, 0.9, nan]])
    yield two, np.array([[nan, 0.4, 0.6], [0.2, 0.1, 0.3]])
    valley = np.array([[2.0], [1.0], [0.2], [0.6], [np.inf], [nan]])
    yield np.logspace(-4, 1, 6), (valley + rng.uniform(0, 0.3, (6, 5))).round(2)


def lowest(rates: np.ndarray, losses: np.ndarray, score: Callable[..., Any]) -> float:
    return rates[score(losses, axis=1).argmin()]


def median_of_survivors(losses: np.ndarray, axis: int, if_none: float = np.inf) -> np.ndarray:
    return np.ma.median(np.ma.masked_array(losses, np.isnan(losses)), axis).filled(if_none)


BEST_RATE = Lab(
    best_rate,
    alternative=by_sorting,
    cases=sweeps,
    mistakes={
        "<<A diverged run wins: one nan makes the median nan, and argmin picks that. || "
        "Ein divergierter Lauf gewinnt: Ein nan macht den Median zu nan, und argmin wählt ihn.>>": (
            partial(lowest, score=np.median)
        ),
        "<<You leave the diverged runs out. They have to count against their rate. || "
        "Sie lassen divergierte Läufe weg. Diese müssen aber gegen ihre Lernrate zählen.>>": (
            partial(lowest, score=median_of_survivors)
        ),
        "<<You leave the diverged runs out, and a rate at which all diverge even wins. || "
        "Sie lassen divergierte Läufe weg, und eine Lernrate, bei der alle divergieren, gewinnt "
        "sogar.>>": partial(lowest, score=partial(median_of_survivors, if_none=np.nan)),
        "<<You discard a rate as soon as one seed diverges. The median can bear that. || "
        "Sie verwerfen eine Lernrate, sobald ein Seed divergiert. Der Median verkraftet das.>>": (
            lambda rates, losses: rates[np.nanargmin(np.median(losses, axis=1))]
        ),
        "<<You turn nan into 0, which makes a diverged run the best. || "
        "Sie machen aus nan eine 0 und damit aus einem divergierten Lauf den besten.>>": (
            lambda rates, losses: best_rate(rates, np.nan_to_num(losses))
        ),
        "<<You take the mean, so a single bad seed decides. || "
        "Sie bilden den Mittelwert, sodass ein einziger schlechter Seed entscheidet.>>": (
            lambda rates, losses: lowest(rates, comparable(losses), np.mean)
        ),
        "<<You pick the best single run, and so reward a lucky seed. || "
        "Sie wählen den besten Einzellauf und belohnen so bloßes Glück beim Seed.>>": (
            lambda rates, losses: lowest(rates, comparable(losses), np.min)
        ),
        "<<You judge each rate by its worst seed. || "
        "Sie beurteilen jede Lernrate nach ihrem schlechtesten Seed.>>": (
            lambda rates, losses: lowest(rates, comparable(losses), np.max)
        ),
        "<<You return the position of the rate instead of the rate. || "
        "Sie geben die Position der Lernrate zurück statt der Lernrate selbst.>>": (
            lambda rates, losses: best_rate(np.arange(len(rates)), losses)
        ),
    },
)
