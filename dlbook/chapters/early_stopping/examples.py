"""The hand calculations and exercises of the page ``early-stopping``."""

from collections.abc import Iterable

import numpy as np

from dlbook.chapters.early_stopping.figures import EPOCH
from dlbook.notebook import insert, table
from dlbook.scratch import nn
from dlbook.scratch.early_stopping import EarlyStopping


def stop_and_best(losses: Iterable[float], patience: int) -> tuple[int, int]:
    """The epoch after which these validation losses end the training, and the best until then."""
    stopping = EarlyStopping(patience)
    for loss in losses:
        if stopping.update(nn.Identity(), loss):
            break
    return stopping.epoch, stopping.best_epoch


def patience_by_hand() -> tuple[list[tuple[int, int]], list[str]]:
    """Follow eight epochs: the last and the best one at a patience of 3 and 1, and the counter."""
    losses = [0.90, 0.70, 0.62, 0.64, 0.60, 0.63, 0.66, 0.71]
    stopping, counters = EarlyStopping(3), []
    for loss in losses:
        stopping.update(nn.Identity(), loss)
        counters.append(str(stopping.waited))
    table(
        "hand",
        [EPOCH, *map(str, range(1, len(losses) + 1))],
        [
            ["<<validation loss || Validierungsverlust>>", *losses],
            ["<<counter || Zähler>>", *counters],
        ],
        ".2f",
    )
    patient, hasty = stop_and_best(losses, 3), stop_and_best(losses, 1)
    insert(patient=patient, hasty=hasty)
    return [patient, hasty], counters


def shrinkage_by_hand() -> None:
    """What stopping and the matching ridge penalty keep of a steep and of a flat direction."""
    h, lr, steps = np.array([2, 0.02]), 0.1, 20
    lam = 1 / (lr * steps)
    insert(kept=1 - (1 - lr * h) ** steps, hand_lam=lam, ridge_kept=h / (h + lam))


def counting_patience() -> list[tuple[int, int]]:
    """The last and the best of ten epochs, at a patience of 2 and of 3."""
    losses = [0.80, 0.55, 0.57, 0.54, 0.58, 0.56, 0.53, 0.59, 0.60, 0.61]
    two, three = stop_and_best(losses, 2), stop_and_best(losses, 3)
    insert(listed=losses, two=two, three=three)
    insert(listed_best=[losses[best - 1] for _, best in (two, three)])
    return [two, three]


def exercises() -> None:
    """The numbers in the other solutions."""

    w_star, h, lr, steps = 3, 2, 0.25, 3
    kept = 1 - (1 - lr * h) ** np.arange(1, steps + 1)
    insert(walk=w_star * kept, same_lam=h / kept[-1] - h, rough_lam=1 / (lr * steps))

    curvatures = np.array([1, 0.01])
    insert(needed=np.ceil(np.log(0.1) / np.log(1 - 0.1 * curvatures)).astype(int))

    confidence = np.array([[0.8, 0.2], [0.99, 0.01]])
    insert(confident=-np.log(confidence) @ [0.9, 0.1])
