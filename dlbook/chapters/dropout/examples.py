"""The hand calculations and exercises of the page ``dropout``."""

import numpy as np

from dlbook.chapters.dropout import figures
from dlbook.notebook import figure, insert
from dlbook.scratch import functional as F


def thinned_networks() -> None:
    """Draw what two examples see of a small network."""
    first = [[1, 1, 0, 1], [1, 0, 1, 0, 0, 1], [0, 1, 1, 0, 1, 0], [1, 1]]
    second = [[0, 1, 1, 1], [0, 1, 1, 0, 1, 1], [1, 0, 0, 1, 0, 1], [1, 1]]
    figure("thinned", figures.thinned([first, second]))


def masked_batch() -> None:
    """Mask a batch, and follow its first example to the next unit and back."""
    batch = np.array([[2.0, 4, 1, 3], [1, 3, 5, 2], [4, 1, 2, 6]])
    mask = np.array([[1, 0, 1, 0], [0, 1, 1, 1], [1, 0, 0, 1]])
    w, p = np.array([1.0, -1, 2, 1]), 0.5
    dropped = F.dropout(batch, p, mask=mask).data
    figure("batch", figures.masked_batch(batch, mask, dropped))
    insert(hand_p=p)
    insert(noisy_z=dropped[0] @ w, clean_z=batch[0] @ w, back=F.dropout(w, p, mask=mask[0]).data)
    insert(first=batch[0], first_mask=mask[0], first_dropped=dropped[0], outgoing=w)


def twin_costs() -> None:
    """What three exact fits to two equal inputs cost under dropout, and the best weights."""
    candidates, p = np.array([[2.0, 0], [1, 1], [5, -3]]), 0.5
    strength = p / (1 - p)
    insert(pairs=candidates, twin_p=p)
    optimum = np.linalg.solve(np.ones((2, 2)) + strength * np.eye(2), [2, 2])
    insert(costs=strength * (candidates**2).sum(axis=1), optimum=optimum[0])
