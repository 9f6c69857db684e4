"""The function that the reader writes in this chapter, and the mistakes that the grader knows."""

import math
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from dlbook.practice import Lab

Shape = tuple[int, ...]
Initializer = Callable[[Shape, np.random.Generator], np.ndarray]


def he_init(shape: Shape, rng: np.random.Generator) -> np.ndarray:
    """<<Random weights for a ReLU network. || Zufällige Gewichte für ein ReLU-Netz.>>"""
    n_in = np.prod(shape[1:])
    return rng.normal(0, np.sqrt(2 / n_in), size=shape)


def signs(shape: Shape, rng: np.random.Generator) -> np.ndarray:
    """Two values are enough for the right mean and variance."""
    return rng.choice([-1, 1], shape) * (2 * shape[0] / math.prod(shape)) ** 0.5


def layers(rng: np.random.Generator) -> Iterator[tuple[Shape, np.random.Generator]]:
    """Layers of 70,000 weights or more, so that one draw shows the variance to about 0.5%."""
    for shape in [(200, 400), (1600, 50), (40_000, 2), (512, 16, 3, 3), (3000, 1, 5, 5)]:
        yield shape, rng


def statistics(function: Initializer, shape: Shape, rng: np.random.Generator) -> Any:
    """The shape, the mean in standard deviations, and the variance from unit to unit."""
    if (drawn := function(shape, rng)) is None:
        return None
    W = np.atleast_1d(drawn)
    mean = round(W.mean() / (W.std() or 1), 1) + 0.0  # never a negative zero
    return np.array(W.shape), mean, W.var(axis=0).mean().round(12)


def normal(variance: Callable[[int], float]) -> Initializer:
    """An initializer whose variance is a function of the fan-in."""
    return lambda shape, rng: rng.normal(0, variance(math.prod(shape[1:])) ** 0.5, shape)


HE_INIT = Lab(
    he_init,
    alternative=signs,
    cases=layers,
    observe=statistics,
    parts=(
        "<<shape || Form>>",
        "<<mean in standard deviations || Mittelwert in Standardabweichungen>>",
        "<<variance || Varianz>>",
    ),
    tolerance=0.05,  # at least six standard errors between two normal draws
    mistakes={
        "<<You scale by the variance where the standard deviation belongs. || "
        "Sie skalieren mit der Varianz, wo die Standardabweichung hingehört.>>": normal(
            lambda n_in: (2 / n_in) ** 2
        ),
        "<<This is LeCun's variance. ReLU halves the second moment. || "
        "Das ist die Varianz nach LeCun. ReLU halbiert das zweite Moment.>>": normal(
            lambda n_in: 1 / n_in
        ),
        "<<The factor 2 belongs under the root. || Der Faktor 2 gehört unter die Wurzel.>>": normal(
            lambda n_in: 4 / n_in
        ),
        "<<The first axis counts the units, not the inputs of one unit. || "
        "Die erste Achse zählt die Neuronen, nicht die Eingänge eines Neurons.>>": (
            lambda shape, rng: rng.normal(0, (2 / shape[0]) ** 0.5, shape)
        ),
        "<<Dense layers are right. A filter also sums over its rows and columns. || "
        "Vollverbundene Schichten stimmen. Ein Filter summiert auch über Zeilen und Spalten.>>": (
            lambda shape, rng: rng.normal(0, (2 / shape[1]) ** 0.5, shape)
        ),
        "<<Dense layers are right. A filter sums over more than one axis. || "
        "Vollverbundene Schichten stimmen. Ein Filter summiert über mehr als eine Achse.>>": (
            lambda shape, rng: rng.normal(0, (2 / shape[-1]) ** 0.5, shape)
        ),
        "<<The bound of a uniform distribution is not its standard deviation. || "
        "Die Grenze einer Gleichverteilung ist nicht ihre Standardabweichung.>>": normal(
            lambda n_in: 2 / n_in / 3
        ),
        "<<Your weights are all positive. Their mean has to be zero. || "
        "Ihre Gewichte sind alle positiv. Ihr Erwartungswert muss null sein.>>": (
            lambda shape, rng: rng.random(shape) * (2 / math.prod(shape[1:])) ** 0.5
        ),
        "<<All units get the same weights, so they stay equal forever. || "
        "Alle Neuronen erhalten dieselben Gewichte und bleiben deshalb für immer gleich.>>": (
            lambda shape, rng: np.zeros(shape)
        ),
    },
)
