"""The stopping rule as the reader writes it, and the mistakes that the grader knows."""

import operator
from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from dlbook.practice import Lab

PREDECESSOR = (
    "<<You compare each loss with its predecessor, not with the best so far. || "
    "Sie vergleichen jeden Verlust mit seinem Vorgänger statt mit dem bisherigen Bestwert.>>"
)
TOO_LATE = (
    "<<You wait one epoch too long. Training ends when the counter reaches the patience. || "
    "Sie warten eine Epoche zu lange. Schluss ist, sobald der Zähler die Geduld erreicht.>>"
)
NO_RESET = (
    "<<Your counter keeps running after a new best. It has to return to zero. || "
    "Ihr Zähler läuft nach einem neuen Bestwert weiter. Er muss auf null zurück.>>"
)
HINDSIGHT = (
    "<<Your best epoch comes after the stop, so it was never trained. || "
    "Ihre beste Epoche liegt hinter dem Abbruch, sie wurde also nie trainiert.>>"
)
KEEPS_LAST = (
    "<<You keep the last epoch instead of returning to the best. || "
    "Sie behalten die letzte Epoche, statt zur besten zurückzukehren.>>"
)


def stopping_epoch(losses: Sequence[float], patience: int) -> tuple[int, int]:
    """<<The best and the last epoch. || Die beste und die letzte Epoche.>>"""
    lowest, best = np.inf, 0
    for epoch, loss in enumerate(losses, 1):
        if loss < lowest:
            lowest, best = loss, epoch
        if epoch - best == patience:
            return best, epoch
    return best, len(losses)


def runs(rng: np.random.Generator) -> Iterator[tuple[list[float], int]]:
    """A turn, a run that never stops, false hopes, a tie, a late best, and a long run."""
    yield [0.9, 0.5, 0.6, 0.7], 1
    yield [0.9, 0.7, 0.5], 2
    yield [0.9, 0.5, 0.6], 3
    yield [0.5, 0.8, 0.7, 0.6, 0.9], 2
    yield [0.9, 1.0, 0.6, 0.7, 0.8, 0.9], 2
    yield [0.9, 0.5, 0.5, 0.6, 0.7], 2
    yield [0.9, 0.5, 0.6, 0.7, 0.1], 2
    yield [5000.0, 3000.0, 4000.0, 6000.0, 7000.0], 2
    yield (np.linspace(-1, 1, 20) ** 2 + rng.uniform(0.3, 0.7, 20)).round(2).tolist(), 4


def by_looking_back(losses: Sequence[float], patience: int) -> tuple[int, int]:
    so_far = [(int(np.argmin(losses[:t])) + 1, t) for t in range(1, len(losses) + 1)]
    return next((pair for pair in so_far if pair[1] - pair[0] >= patience), so_far[-1])


def counted(
    losses: Sequence[float],
    patience: int,
    beats: Callable[[float, float], bool] = operator.lt,
    forgets: bool = False,
    resets: bool = True,
) -> tuple[int, int]:
    """The rule with a counter, and with a switch for each way to get it wrong."""
    to_beat, best, waited = np.inf, 0, 0
    for epoch, loss in enumerate(losses, 1):
        if beats(loss, to_beat):
            to_beat, best, waited = loss, epoch, 0 if resets else waited
        else:
            to_beat, waited = loss if forgets else to_beat, waited + 1
        if waited == patience:
            return best, epoch
    return best, len(losses)


STOPPING_EPOCH = Lab(
    stopping_epoch,
    alternative=by_looking_back,
    cases=runs,
    mistakes={
        PREDECESSOR: partial(counted, forgets=True),
        NO_RESET: partial(counted, resets=False),
        TOO_LATE: lambda losses, patience: stopping_epoch(losses, patience + 1),
        HINDSIGHT: lambda losses, patience: (
            np.argmin(losses) + 1,
            stopping_epoch(losses, patience)[1],
        ),
        KEEPS_LAST: lambda *run: (stopping_epoch(*run)[1],) * 2,
        "<<A loss that only equals the best so far is no new best. || "
        "Ein Verlust, der dem Bestwert nur gleichkommt, ist kein neuer Bestwert.>>": (
            partial(counted, beats=operator.le)
        ),
        "<<You count the epochs from 0. The first one is epoch 1. || "
        "Sie zählen die Epochen ab 0. Die erste ist Epoche 1.>>": (
            lambda *run: np.subtract(stopping_epoch(*run), 1)
        ),
        "<<The two results are swapped: the best epoch comes first. || "
        "Die beiden Ergebnisse sind vertauscht: Die beste Epoche kommt zuerst.>>": (
            lambda *run: stopping_epoch(*run)[::-1]
        ),
        "<<You return nothing if the list ends before the patience does. || "
        "Sie geben nichts zurück, wenn die Liste vor der Geduld zu Ende geht.>>": (
            lambda losses, patience: (
                pair if np.ptp(pair := stopping_epoch(losses, patience)) == patience else None
            )
        ),
    },
)
