"""The corrected average that the reader writes, and the mistakes that the grader knows."""

from collections.abc import Iterator

import numpy as np

from dlbook.experiments.ema import moving_average
from dlbook.practice import Lab


def corrected_ema(values: np.ndarray, alpha: float) -> np.ndarray:
    """<<The corrected average after each value. || Der korrigierte Mittelwert nach jedem Wert.>>"""
    mu, corrected = 0.0, []
    for t, value in enumerate(values, start=1):
        mu = alpha * mu + (1 - alpha) * value
        corrected.append(mu / (1 - alpha**t))
    return np.array(corrected)


def streams(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, float]]:
    """Short streams, no memory at all, a memory far beyond the stream, and a long stream."""
    yield np.array([8.0, 1.0]), 0.75
    yield np.array([10.0, -20.0, 5.0]), 0.8
    yield np.array([3.0]), 0.9
    yield np.array([2.0, -1.0, 4.0]), 0.0
    yield np.array([1.0, 2.0, 6.0, 3.0]), 0.9999
    yield rng.normal(2, 1, size=1200).round(1), 0.5


def weighted_means(values: np.ndarray, alpha: float) -> np.ndarray:
    weights = alpha ** np.arange(len(values))
    return np.convolve(values, weights)[: len(values)] / weights.cumsum()


def divisors(values: np.ndarray, alpha: float, first: int = 1) -> np.ndarray:
    return 1 - alpha ** (first + np.arange(len(values)))


def fed_back(values: np.ndarray, alpha: float) -> np.ndarray:
    averages = [0.0]
    for value, divisor in zip(values, divisors(values, alpha), strict=True):
        averages.append((alpha * averages[-1] + (1 - alpha) * value) / divisor)
    return np.array(averages[1:])


CORRECTED_EMA = Lab(
    corrected_ema,
    alternative=weighted_means,
    cases=streams,
    mistakes={
        "<<These are the raw averages. The start at zero still pulls on them. || "
        "Das sind die rohen Mittelwerte. Der Start bei null verzerrt sie noch.>>": moving_average,
        "<<You count the steps from 0, so your first divisor is zero. || "
        "Sie zählen die Schritte ab 0, Ihr erster Divisor ist deshalb null.>>": (
            lambda values, alpha: moving_average(values, alpha) / divisors(values, alpha, first=0)
        ),
        "<<You always divide by 1 − α. That is the weight of the data after one step only. || "
        "Sie teilen immer durch 1 − α. Dieses Gewicht haben die Daten nur im ersten Schritt.>>": (
            lambda values, alpha: moving_average(values, alpha) / (1 - alpha)
        ),
        "<<You go on with the corrected value. The stored average has to stay raw. || "
        "Sie rechnen mit dem korrigierten Wert weiter. Gespeichert wird der rohe Mittelwert.>>": (
            fed_back
        ),
        "<<The shares are swapped: α belongs to the old average. || "
        "Die Anteile sind vertauscht: α gehört zum alten Mittelwert.>>": (
            lambda values, alpha: moving_average(values, 1 - alpha) / divisors(values, alpha)
        ),
        "<<The new value enters whole. It should get only the share that the old average gives up. "
        "|| Der neue Wert geht ganz ein. Ihm steht nur zu, was der alte Mittelwert abgibt.>>": (
            lambda values, alpha: corrected_ema(values, alpha) / (1 - alpha)
        ),
        "<<You start at the first value. The correction is made for a start at zero. || "
        "Sie starten beim ersten Wert. Die Korrektur setzt den Start bei null voraus.>>": (
            lambda values, alpha: moving_average(values, alpha, values[0]) / divisors(values, alpha)
        ),
        "<<You return only the last average. There should be one for each value. || "
        "Sie geben nur den letzten Mittelwert zurück. Verlangt ist einer zu jedem Wert.>>": (
            lambda values, alpha: corrected_ema(values, alpha)[-1]
        ),
    },
)
