"""The check of the result that the exam's derivation asks for."""

import numpy as np

from dlbook.chapters.exam_1 import formulas
from dlbook.notebook import Case, check, independent
from dlbook.scratch import functional as F


def dropout_gain() -> None:
    """Compare the formula with the variance over all outcomes of a unit behind ReLU and dropout."""
    cases = []
    for n, masks, scale in [(3, [0, 1, 1, 1], 0.7), (2, [0, 0, 1], 1.3)]:
        outcomes = independent(w=[[-scale, scale]] * n, z=[[-3, 0, 3]] * n, mask=[masks] * n)
        w, z, p = outcomes["w"], outcomes["z"], 1 - sum(masks) / len(masks)
        u = np.sum(w * F.dropout(F.relu(z), p, mask=outcomes["mask"]).data, axis=0)
        cases.append(Case(dict(n=n, p=p, w=w[0], z=z[0]), expected=u.var()))
    check(
        formulas.DROPOUT_GAIN,
        cases,
        kind="expectation",
        reference="<<all outcomes of a small layer || alle Ergebnisse einer kleinen Schicht>>",
    )
