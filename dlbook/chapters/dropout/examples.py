"""The hand calculations and exercises of the page ``dropout``."""

import numpy as np

from dlbook.chapters.dropout import figures
from dlbook.notebook import figure, insert
from dlbook.scratch import functional as F
from dlbook.scratch.tensor import Tensor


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
    insert(noisy_z=dropped[0] @ w, clean_z=batch[0] @ w, back=F.dropout(w, p, mask=mask[0]).data)
    insert(first=batch[0], first_mask=mask[0], first_dropped=dropped[0], outgoing=w)


def exercises() -> None:
    """The numbers in the solutions."""
    a = Tensor(np.array([3.0, 6, 0, 9]), requires_grad=True)
    dropped = F.dropout(a, 0.25, mask=[1, 0, 1, 1])
    dropped.backward(np.array([3.0, 3, -6, 1.5]))
    insert(ex_out=dropped.data, ex_back=a.grad)

    masks = [[0, 0], [1, 0], [0, 1], [1, 1]]
    z = F.dropout(np.tile([2.0, 1.0], (4, 1)), 0.5, mask=masks).data @ [1, -2]
    insert(four=z, four_mean=z.mean(), four_var=z.var(), four_relu=np.maximum(z, 0).mean())

    candidates = np.array([[2.0, 0], [1, 1], [5, -3]])
    optimum = np.linalg.solve(np.ones((2, 2)) + np.eye(2), [2, 2])
    insert(costs=(candidates**2).sum(axis=1), optimum=optimum[0])

    insert(all_gone=0.5**4, unseen=0.5**32)
