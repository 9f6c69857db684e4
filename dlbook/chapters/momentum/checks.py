"""The formulas of momentum, against PyTorch's SGD and against runs that diverge."""

from functools import cache

import numpy as np
import torch

from dlbook.chapters.momentum import formulas
from dlbook.chapters.momentum.results import ravine_limits
from dlbook.experiments.descent import Trajectory, replay, torch_descend, torch_replay
from dlbook.experiments.momentum import largest_rate
from dlbook.notebook import Case, check, device, generator, precision
from dlbook.scratch import rules

BISECTION = (
    "<<bisection between converging and diverging runs || "
    "Bisektion zwischen konvergenten und divergenten Läufen>>"
)
DAMPED = (
    "<<torch.optim.SGD with dampening, after one zero gradient || "
    "torch.optim.SGD mit dampening, nach einem Nullgradienten>>"
)
ETA, ALPHA = 0.45, 0.7


@cache
def gradients() -> np.ndarray:
    """Eight random gradients of three weights."""
    return generator(1).normal(size=(8, 3))


@cache
def our_run() -> Trajectory:
    """The book's momentum on these gradients."""
    return replay(rules.momentum, gradients(), 0.3, lr=ETA, alpha=ALPHA)


def torch_sgd(g: np.ndarray, start: float = 0.0, **settings: float) -> Trajectory:
    """PyTorch's SGD on the gradients ``g``, on the book's device."""
    return torch_replay(torch.optim.SGD, g, start, device=device(), dtype=precision(), **settings)


@cache
def damped_run() -> tuple[np.ndarray, np.ndarray]:
    """The weights and averages (9, 3) of PyTorch's SGD with dampening, from step 0 on."""
    # A leading zero gradient absorbs the first step, which PyTorch does not dampen.
    g = np.vstack([np.zeros(3), gradients()])
    run = torch_sgd(g, 0.3, lr=ETA, momentum=ALPHA, dampening=ALPHA)
    return run.weights[1:], run.states["momentum_buffer"]


def descent_path() -> None:
    """Compare the recursion and its closed form with PyTorch's SGD on a parabola."""
    run = torch_descend(
        torch.optim.SGD, lambda w: 3 * w, 1.7, 6, lr=0.2, device=device(), dtype=precision()
    )
    check(
        formulas.DESCENT_PATH,
        Case(dict(w=run.weights, eta=0.2, h=3), over=dict(t=range(1, 7))),
        reference="<<a run of torch.optim.SGD || ein Lauf von torch.optim.SGD>>",
    )


def descent_stability() -> None:
    """Compare the bound with the rates at which descent diverges on three parabolas."""
    curvatures = np.array([50.0, 0.7, 3.0])
    limits = largest_rate(rules.sgd, curvatures)
    cases = [
        Case(dict(eta=eta, h=h), inside=dict(eta=0.9 * eta))
        for eta, h in zip(limits, curvatures, strict=True)
    ]
    check(formulas.DESCENT_STABILITY, cases, kind="condition", reference=BISECTION)


def average() -> None:
    """Compare the average of the gradients with the buffer of PyTorch's dampened SGD."""
    _, mu = damped_run()
    case = Case(
        dict(mu=mu, g=gradients(), alpha=ALPHA),
        over=dict(t=range(1, 9)),
        implementations={"NumPy": our_run().states["mu"]},
    )
    check(formulas.AVERAGE, case, reference=DAMPED)


def update() -> None:
    """Compare the update with the weights of PyTorch's dampened SGD."""
    w, mu = damped_run()
    case = Case(
        dict(w=w, mu=mu, eta=ETA),
        over=dict(t=range(1, 9)),
        implementations={"NumPy": our_run().weights[1:]},
    )
    check(formulas.UPDATE, case, reference=DAMPED)


def velocity() -> None:
    """Compare each step of PyTorch's dampened SGD with what the step before predicts."""
    w, _ = damped_run()
    case = Case(dict(w=w, g=gradients(), eta=ETA, alpha=ALPHA), over=dict(t=range(2, 9)))
    check(formulas.VELOCITY, case, kind="identity", reference=DAMPED)


def conversion() -> None:
    """Compare the conversion with PyTorch's buffer, and the rate that fits it to our steps."""
    ours = our_run()
    buffer = torch_sgd(gradients(), lr=1.0, momentum=ALPHA).states["momentum_buffer"]
    fitted_rate = -(ours.updates * buffer).sum(axis=1) / (buffer**2).sum(axis=1)
    inputs = dict(mu=ours.states["mu"], eta=ETA, alpha=ALPHA)
    check(
        formulas.CONVERSION,
        Case(inputs, (buffer, fitted_rate), over=dict(t=range(1, 9))),
        reference="<<PyTorch's buffer, and the rate that turns it into our steps || "
        "PyTorchs Puffer und die Lernrate, die aus ihm unsere Schritte macht>>",
    )


def nesterov() -> None:
    """Compare the step that looks ahead with the weights of PyTorch's Nesterov momentum."""
    g = gradients()
    settings = dict(lr=0.135, momentum=ALPHA, nesterov=True)  # the rate is η (1 - α)
    w = torch_sgd(g, **settings).weights
    check(
        formulas.NESTEROV,
        Case(
            dict(w=w, mu=our_run().states["mu"], g=g, eta=ETA, alpha=ALPHA),
            over=dict(t=range(1, 9)),
            implementations={"NumPy": replay(rules.sgd, g, **settings).weights[1:]},
        ),
        reference="<<torch.optim.SGD with nesterov=True || torch.optim.SGD mit nesterov=True>>",
    )


def stability() -> None:
    """Compare the bound with the rates at which momentum diverges, for eleven decay rates."""
    decays, limits = ravine_limits()
    cases = [
        Case(dict(eta=eta, h=50, alpha=alpha), inside=dict(eta=0.9 * eta))
        for eta, alpha in zip(limits, decays, strict=True)
    ]
    check(formulas.STABILITY, cases, kind="condition", reference=BISECTION)
