"""The formulas of AdaGrad and RMSprop, against PyTorch's optimizers."""

from functools import cache

import numpy as np
import torch

from dlbook.chapters.rmsprop import formulas
from dlbook.chapters.rmsprop.results import RAVINE_RATE, ravine_run
from dlbook.experiments.descent import NARROW, Trajectory, replay, torch_replay
from dlbook.notebook import Case, check, device, generator, precision
from dlbook.scratch import rules

ADAGRAD = "<<the path of torch.optim.Adagrad || der Pfad von torch.optim.Adagrad>>"
PATH = "<<the path of torch.optim.RMSprop || der Pfad von torch.optim.RMSprop>>"
STATE = "<<the state of torch.optim.RMSprop || der Zustand von torch.optim.RMSprop>>"
ETA, BETA, EPS = 0.3, 0.7, 0.1  # coarse, so that a wrong formula shows


@cache
def gradients() -> np.ndarray:
    """Twenty random gradients of three weights."""
    return generator(2).normal(0.5, 2, size=(20, 3))


@cache
def our_run() -> Trajectory:
    """The book's RMSprop on these gradients."""
    return replay(rules.rmsprop, gradients(), 1.5, lr=ETA, beta=BETA, eps=EPS)


def torch_adagrad(g: np.ndarray, eps: float, start: float = 0.0) -> Trajectory:
    """PyTorch's AdaGrad on the gradients ``g``, on the book's device."""
    return torch_replay(
        torch.optim.Adagrad, g, start, lr=ETA, eps=eps, device=device(), dtype=precision()
    )


def torch_rmsprop(g: np.ndarray, eps: float, start: float = 0.0) -> Trajectory:
    """PyTorch's RMSprop, which calls the decay rate ``alpha``, on the gradients ``g``."""
    settings = dict(lr=ETA, alpha=BETA, eps=eps)
    return torch_replay(
        torch.optim.RMSprop, g, start, device=device(), dtype=precision(), **settings
    )


def adagrad() -> None:
    """Compare the update with the weights of PyTorch's AdaGrad on random gradients."""
    g = gradients()
    w = torch_adagrad(g, EPS, start=1.5).weights
    ours = replay(rules.adagrad, g, start=1.5, lr=ETA, eps=EPS)
    case = Case(
        dict(w=w, g=g, eta=ETA, eps=EPS),
        over=dict(t=range(1, 21)),
        implementations={"NumPy": ours.weights[1:]},
    )
    check(formulas.ADAGRAD, case, reference=ADAGRAD)


def adagrad_decay() -> None:
    """Compare the shrinking step with those of PyTorch's AdaGrad under a constant gradient."""
    steps = -torch_adagrad(np.full(20, 2.5), eps=0.0).updates
    case = Case(dict(g=2.5, eta=ETA), steps, over=dict(t=range(1, 21)))
    check(formulas.ADAGRAD_DECAY, case, reference=ADAGRAD)


def average() -> None:
    """Compare the average of the squared gradients with the state of PyTorch's RMSprop."""
    g = gradients()
    v = torch_rmsprop(g, EPS).states["square_avg"]
    case = Case(
        dict(v=np.r_[np.zeros_like(v[:1]), v], g=g, beta=BETA),
        over=dict(t=range(1, 21)),
        implementations={"NumPy": our_run().states["v"]},
    )
    check(formulas.AVERAGE, case, reference=STATE)


def update() -> None:
    """Compare the update with the weights of PyTorch's RMSprop on random gradients."""
    g = gradients()
    theirs = torch_rmsprop(g, EPS, start=1.5)
    case = Case(
        dict(w=theirs.weights, v=theirs.states["square_avg"], g=g, eta=ETA, eps=EPS),
        over=dict(t=range(1, 21)),
        implementations={"NumPy": our_run().weights[1:]},
    )
    check(formulas.UPDATE, case, reference=PATH)


def invariance() -> None:
    """Compare the step for some gradients with PyTorch's for gradients seven times as large."""
    g = gradients()
    v = torch_rmsprop(g, eps=0.0).states["square_avg"]
    steps = -torch_rmsprop(7 * g, eps=0.0).updates
    check(
        formulas.INVARIANCE,
        Case(dict(g=g, v=v, c=7.0, eta=ETA), steps, over=dict(t=range(1, 21))),
        reference="<<torch.optim.RMSprop on scaled gradients || "
        "torch.optim.RMSprop mit skalierten Gradienten>>",
    )


def first_step() -> None:
    """Compare the size of the first step with PyTorch's, for gradients of three sizes."""
    g = np.array([[2.5, -0.3, 0.05]])
    ours = replay(rules.rmsprop, g, lr=ETA, beta=BETA, eps=0.0)
    case = Case(
        dict(g=g, eta=ETA, beta=BETA),
        abs(torch_rmsprop(g, eps=0.0).updates[0]),
        implementations={"NumPy": abs(ours.updates[0])},
    )
    check(formulas.FIRST_STEP, case, reference=PATH)


def constant() -> None:
    """Compare the closed form with the steps of PyTorch's RMSprop under a constant gradient."""
    steps = -torch_rmsprop(np.full(20, 2.5), eps=0.0).updates
    case = Case(dict(eta=ETA, beta=BETA), steps, over=dict(t=range(1, 21)))
    check(formulas.CONSTANT, case, reference=PATH)


def hovering() -> None:
    """Compare the limit 2/h with both effective rates after 2,000 steps in the ravine."""
    effective = RAVINE_RATE / np.sqrt(ravine_run().states["v"][-1])
    check(
        formulas.HOVERING,
        Case(dict(eta=RAVINE_RATE, h=NARROW.curvatures), effective),
        reference="<<the end of a long run in the ravine || "
        "das Ende eines langen Laufs in der Schlucht>>",
    )
