"""Adam's formulas, against PyTorch's Adam, enumerations and simulations."""

from functools import cache

import numpy as np
import torch

from dlbook.chapters.adam import formulas
from dlbook.chapters.adam.results import steps_under_noise
from dlbook.experiments.adaptive import adam_curvature_limit
from dlbook.experiments.descent import Trajectory, replay, torch_replay
from dlbook.notebook import Case, check, device, generator, independent, precision
from dlbook.scratch import rules

STATE = "<<the state of torch.optim.Adam || der Zustand von torch.optim.Adam>>"
PATH = "<<the path of torch.optim.Adam || der Pfad von torch.optim.Adam>>"
ENUMERATION = (
    "<<all outcomes of a few independent draws || alle Ausgänge weniger unabhängiger Ziehungen>>"
)
WEIGHTED = (
    "<<NumPy's weighted mean of the values so far || "
    "NumPys gewichtetes Mittel der bisherigen Werte>>"
)
SIMULATION = (
    "<<a simulation of Adam on independent noise || Simulation von Adam bei unabhängigem Rauschen>>"
)
ETA, ALPHA, BETA, EPS = 0.3, 0.6, 0.8, 0.1  # coarse, so that a wrong formula shows


@cache
def gradients() -> np.ndarray:
    """Twenty random gradients of three weights."""
    return generator(2).normal(0.5, 2, size=(20, 3))


@cache
def our_run() -> Trajectory:
    """The book's Adam on these gradients."""
    return replay(rules.adam, gradients(), 1.5, lr=ETA, alpha=ALPHA, beta=BETA, eps=EPS)


def torch_adam(g: np.ndarray, start: float = 0.0) -> Trajectory:
    """PyTorch's Adam on the gradients ``g``, on the book's device."""
    settings = dict(lr=ETA, betas=(ALPHA, BETA), eps=EPS)
    return torch_replay(torch.optim.Adam, g, start, device=device(), dtype=precision(), **settings)


def torch_moments(g: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The raw first and second moment of PyTorch's Adam after each of the gradients ``g``."""
    states = torch_adam(g).states
    return states["exp_avg"], states["exp_avg_sq"]


def weighted_means(values: np.ndarray, decay: float) -> np.ndarray:
    """After each of ``values`` (steps, ...), their mean so far with weights ``decay**age``."""
    return np.array(
        [
            np.average(values[:t], axis=0, weights=decay ** np.arange(t)[::-1])
            for t in range(1, len(values) + 1)
        ]
    )


@cache
def constant_gradient_case() -> Case:
    """Eight steps without correction under a constant gradient, from PyTorch's raw moments."""
    g = np.full(8, 2.5)
    mu, v = torch_moments(g)
    ours = replay(rules.adam, g, lr=ETA, alpha=ALPHA, beta=BETA, eps=0.0, bias_correction=False)
    return Case(
        dict(mu=mu, v=v, g=2.5, eta=ETA, alpha=ALPHA, beta=BETA, eps=EPS),
        ETA * mu / np.sqrt(v),
        over=dict(t=range(1, 9)),
        implementations={"NumPy": -ours.updates},
    )


def first_moment() -> None:
    """Compare the average of the gradients with the state of PyTorch's Adam."""
    g = gradients()
    mu, _ = torch_moments(g)
    case = Case(
        dict(mu=np.r_[np.zeros_like(mu[:1]), mu], g=g, alpha=ALPHA),
        over=dict(t=range(1, 21)),
        implementations={"NumPy": our_run().states["mu"]},
    )
    check(formulas.FIRST_MOMENT, case, reference=STATE)


def second_moment() -> None:
    """Compare the average of the squared gradients with the state of PyTorch's Adam."""
    g = gradients()
    mu, v = torch_moments(g)
    case = Case(
        dict(v=np.r_[np.zeros_like(v[:1]), v], mu=mu, g=g, beta=BETA),
        over=dict(t=range(1, 21)),
        implementations={"NumPy": our_run().states["v"]},
    )
    check(formulas.SECOND_MOMENT, case, reference=STATE)


def uncentered() -> None:
    """Compare the mean square with squared mean plus variance, over four equally likely values."""
    case = Case(dict(g=[-1.0, 0.5, 4.0, 6.0]))
    check(formulas.UNCENTERED, case, kind="identity", reference=ENUMERATION)


def unrolled() -> None:
    """Compare both weighted sums with the moments of PyTorch's Adam in its first six steps."""
    g = gradients()
    mu, v = torch_moments(g)
    case = Case(dict(g=g, alpha=ALPHA, beta=BETA), (mu[:6], v[:6]), over=dict(t=range(1, 7)))
    check(formulas.UNROLLED, case, reference=STATE)


def expected() -> None:
    """Compare the expected moments with PyTorch's, averaged over all outcomes of four draws."""
    outcomes = independent(g=[[-0.5, 3.5]] * 4)["g"]
    mu, v = torch_moments(outcomes)
    case = Case(
        dict(g=outcomes[0], alpha=ALPHA, beta=BETA),
        (mu.mean(axis=1), v.mean(axis=1)),
        over=dict(t=range(1, 5)),
    )
    check(formulas.EXPECTED, case, kind="expectation", reference=ENUMERATION)


def bias_first() -> None:
    """Compare the corrected first moment with the weighted mean of the gradients so far."""
    g = gradients()
    steps: rules.Array = np.arange(1, 21)[:, None]
    mu, v = torch_moments(g)
    case = Case(
        dict(mu=mu, v=v, alpha=ALPHA, beta=BETA, eps=EPS),
        weighted_means(g, ALPHA),
        over=dict(t=range(1, 21)),
        implementations={"NumPy": rules.debias(our_run().states["mu"], ALPHA, steps)},
    )
    check(formulas.BIAS_FIRST, case, reference=WEIGHTED)


def bias_second() -> None:
    """Compare the corrected second moment with the weighted mean of the squares so far."""
    g = gradients()
    steps: rules.Array = np.arange(1, 21)[:, None]
    mu, v = torch_moments(g)
    case = Case(
        dict(mu=mu, v=v, alpha=ALPHA, beta=BETA, eps=EPS),
        weighted_means(g**2, BETA),
        over=dict(t=range(1, 21)),
        implementations={"NumPy": rules.debias(our_run().states["v"], BETA, steps)},
    )
    check(formulas.BIAS_SECOND, case, reference=WEIGHTED)


def update() -> None:
    """Compare the update, made from weighted means, with the weights of PyTorch's Adam."""
    g = gradients()
    w = torch_adam(g, start=1.5).weights
    mu, v = torch_moments(g)  # for the pitfalls, which forget the correction
    mu_hat, v_hat = weighted_means(g, ALPHA), weighted_means(g**2, BETA)
    case = Case(
        dict(w=w, mu=mu, v=v, mu_hat=mu_hat, v_hat=v_hat, eta=ETA, eps=EPS),
        over=dict(t=range(1, 21)),
        implementations={"NumPy": our_run().weights[1:]},
    )
    check(formulas.UPDATE, case, reference=PATH)


def first_step() -> None:
    """Compare the first step with PyTorch's, for gradients of three sizes."""
    g = np.array([[2.0, -0.3, 0.05]])
    step = -torch_adam(g).updates[0]
    check(formulas.FIRST_STEP, Case(dict(g=g, eta=ETA, eps=EPS), step), reference=PATH)


def raw_ratio() -> None:
    """Compare the ratio of the biased moments with PyTorch's, under a constant gradient."""
    check(formulas.RAW_RATIO, constant_gradient_case(), reference=STATE)


def uncorrected_step() -> None:
    """Compare the closed form with the ratio of PyTorch's raw moments under a constant gradient."""
    check(formulas.UNCORRECTED_STEP, constant_gradient_case(), reference=STATE)


def moment_ratio() -> None:
    """Compare the forms of the ratio on gradients that lie one σ above or below their mean."""
    means, sigmas = np.array([[1.5], [0.4]]), np.array([[0.7], [2.0]])
    case = Case(dict(g=means + sigmas * [-1, 1], sigma=sigmas))
    check(formulas.MOMENT_RATIO, case, kind="identity", reference=ENUMERATION)


def signal_to_noise() -> None:
    """Compare the predicted mean step with that of 100 runs per signal-to-noise ratio."""
    noise = steps_under_noise()
    ratios, means = noise.ratios[1:], noise.mean[1:]  # the formula divides by the signal
    g = noise.sigma * (ratios[:, None] + [-1, 1])
    # The bound allows five standard errors, and a relative error of 2/t from the scatter of v.
    bound = 5 * means.std(axis=1) / np.sqrt(100) + noise.lr * 2 / noise.skipped
    case = Case(dict(g=g, sigma=noise.sigma, eta=noise.lr), means.mean(axis=1), bound=bound)
    check(formulas.SIGNAL_TO_NOISE, case, kind="approximation", reference=SIMULATION)


def jitter() -> None:
    """Compare the predicted size of the steps with that of 100 runs on pure noise."""
    noise = steps_under_noise()
    squares = noise.square[0]
    # The bound allows five standard errors, and a relative error of 2/t from the scatter of v.
    bound = 5 * np.sqrt(squares).std() / np.sqrt(100) + noise.lr * 2 / noise.skipped
    case = Case(dict(alpha=0.9, eta=noise.lr), np.sqrt(squares.mean()), bound=bound)
    check(formulas.JITTER, case, kind="approximation", reference=SIMULATION)


def stability() -> None:
    """Compare the bound with the curvature at which Adam leaves the minimum of a parabola."""
    edge = adam_curvature_limit(lr=ETA, alpha=ALPHA, eps=0.07)
    check(
        formulas.STABILITY,
        Case(dict(eta=ETA, eps=0.07, alpha=ALPHA, h=edge), inside=dict(h=edge / 2)),
        kind="condition",
        reference="<<the curvature at which runs of Adam leave the minimum || "
        "die Krümmung, ab der Läufe von Adam das Minimum verlassen>>",
    )
