"""The checks of the page ``dropout``."""

import numpy as np
import torch

from dlbook.chapters.dropout import formulas
from dlbook.notebook import Case, check, device, generator, independent, precision, seed
from dlbook.pytorch.devices import seeded
from dlbook.scratch import functional as F


def dropout() -> None:
    """Compare the formula with PyTorch's dropout, under the mask that PyTorch drew."""
    a = generator(3).normal(size=(6, 10))
    activations, cases = torch.tensor(a, dtype=precision(), device=device()), []
    for p in (0.2, 0.65):
        with seeded(seed(3), device()):
            dropped = torch.nn.functional.dropout(activations, p)
        mask = (dropped != 0).numpy(force=True)
        ours = F.dropout(a, p, mask=mask)
        cases.append(Case(dict(a=a, r=mask, p=p), dropped, implementations={"NumPy": ours}))
    check(
        formulas.DROPOUT,
        cases,
        reference="<<PyTorch's dropout, with the mask that it drew || "
        "Dropout von PyTorch mit der dort gezogenen Maske>>",
    )


def variance() -> None:
    """Compare mean and variance with those of five equally likely outcomes, some of them lost."""
    cases = []
    for a, lost in ((3.0, 1), (-0.7, 3)):
        p = lost / 5
        a_tilde = F.dropout(np.full(5, a), p, mask=np.arange(5) >= lost)
        cases.append(Case(dict(a=a, p=p, a_tilde=a_tilde)))
    check(
        formulas.VARIANCE,
        cases,
        kind="expectation",
        reference="<<all outcomes of the mask, enumerated || Aufzählung aller Ausgänge der Maske>>",
    )


def penalty(rng: np.random.Generator) -> None:
    """Compare loss plus penalty with the mean loss over all masks on five random examples."""
    inputs, targets = rng.normal(0.5, [[1.0], [2.0], [0.5]], (3, 5)), rng.normal(size=5)
    w, p = np.array([[0.8], [-1.3], [2.1]]), 0.25
    outcomes = independent(r=[[0, 1, 1, 1]] * 3, example=range(5))
    example = outcomes["example"].astype(int)
    x, y = inputs[:, example], targets[example]
    x_tilde = F.dropout(x, p, mask=outcomes["r"])
    one_vector = (
        "<<Both names stand for one vector, in bold as a whole and plain for an entry. || "
        "Beide Namen stehen für denselben Vektor, fett als Ganzes und mager für einen Eintrag.>>"
    )
    check(
        formulas.PENALTY,
        Case(dict(x=x, x_j=x, x_tilde=x_tilde, y=y, w=w, w_j=w, p=p, d=3)),
        kind="expectation",
        exempt={"w <-> w_j": one_vector, "x <-> x_j": one_vector},
        reference="<<all masks on all examples, enumerated || "
        "Aufzählung aller Masken auf allen Beispielen>>",
    )
