"""The check of the result that the exam's derivation asks for."""

import numpy as np

from dlbook.chapters.exam_2 import formulas
from dlbook.chapters.exam_2.results import decayed_descent
from dlbook.notebook import Case, check


def decayed_path() -> None:
    """Compare both lines with the end and the first five steps of PyTorch's SGD with decay."""
    cases = []
    for h, c, lam, eta in [(4, 3, 2, 0.05), (1.5, -2, 0.6, 0.7)]:
        w = decayed_descent(h, c, lam, eta)
        inputs = dict(w=w, h=h, c=c, lam=lam, eta=eta)
        cases.append(Case(inputs, (np.full(5, w[-1]), w[1:6]), over=dict(t=range(1, 6))))
    check(
        formulas.DECAYED_PATH,
        cases,
        reference="<<PyTorch's SGD with weight decay || SGD mit Weight Decay in PyTorch>>",
    )
