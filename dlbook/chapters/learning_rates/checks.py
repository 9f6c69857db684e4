"""The checks of the noise floor and of the four schedules."""

from functools import cache

import numpy as np
import torch

from dlbook.chapters.learning_rates import formulas
from dlbook.chapters.learning_rates.figures import COSINE, ROOT, STEPS, WARM
from dlbook.chapters.learning_rates.results import numpy_rates, pytorch_rates
from dlbook.experiments.descent import descend, torch_replay
from dlbook.experiments.learning_rates import noisy_parabola
from dlbook.notebook import Case, check, device, independent, precision
from dlbook.scratch import rules

SIMULATION = "<<the ends of 20,000 runs of SGD || die Endpunkte von 20 000 SGD-Läufen>>"


def variance_step() -> None:
    """Compare the recursion with the variance over all 16 ways that four steps can go."""
    noise = iter(independent(xi=[[-1.3, 1.3]] * 4)["xi"])
    w = descend(rules.sgd, lambda w: 3 * w + next(noise), np.full(16, 2.0), 4, lr=0.2).weights
    check(
        formulas.VARIANCE_STEP,
        Case(dict(w=w, eta=0.2, h=3, sigma=1.3), over=dict(t=range(1, 5))),
        kind="expectation",
        reference="<<all 16 runs of four steps with noise ±σ || "
        "alle 16 Läufe aus vier Schritten mit Rauschen ±σ>>",
    )


@cache
def settled_runs(rng: np.random.Generator) -> list[tuple[dict[str, float], np.ndarray]]:
    """Two settings of SGD on a noisy parabola, each with the last weights (20000,) of its runs."""
    runs = []
    for eta, h, sigma in (0.2, 3.0, 1.7), (2.5, 0.6, 0.4):
        weights = noisy_parabola(eta, h, sigma, np.zeros(20_000), 30, rng)
        runs.append((dict(eta=eta, h=h, sigma=sigma), weights[-1]))
    return runs


def noise_floor(rng: np.random.Generator) -> None:
    """Compare the predicted variance with the mean squared weight of settled runs."""
    cases = [Case(setting, samples=w**2) for setting, w in settled_runs(rng)]
    check(formulas.NOISE_FLOOR, cases, kind="expectation", reference=SIMULATION)


def loss_floor(rng: np.random.Generator) -> None:
    """Compare the predicted loss with the mean loss of settled runs."""
    cases = [Case(setting, samples=setting["h"] * w**2 / 2) for setting, w in settled_runs(rng)]
    check(formulas.LOSS_FLOOR, cases, kind="expectation", reference=SIMULATION)


def inverse_sqrt() -> None:
    """Compare the schedule with the steps that AdaGrad takes when every gradient is -1."""
    adagrad = torch_replay(
        torch.optim.Adagrad, -np.ones(100), lr=0.4, eps=0, device=device(), dtype=precision()
    )
    case = Case(
        dict(eta_0=0.4),
        adagrad.updates,
        over=dict(t=range(1, 101)),
        implementations={"NumPy": numpy_rates()[ROOT], "PyTorch": pytorch_rates()[ROOT]},
    )
    check(
        formulas.INVERSE_SQRT,
        case,
        reference="<<the steps of torch.optim.Adagrad under a constant gradient || "
        "die Schritte von torch.optim.Adagrad bei konstantem Gradienten>>",
    )


def step() -> None:
    """Compare step decay with the first 100 rates of PyTorch's StepLR."""
    case = Case(
        dict(eta_0=0.4, gamma=0.1, S=40),
        pytorch_rates()[STEPS],
        over=dict(t=range(1, 101)),
        implementations={"NumPy": numpy_rates()[STEPS]},
    )
    check(formulas.STEP, case, reference="<<PyTorch's StepLR || StepLR von PyTorch>>")


def cosine() -> None:
    """Compare cosine decay with the 100 rates of PyTorch's CosineAnnealingLR."""
    case = Case(
        dict(eta_0=0.4, eta_min=0.02, T=100),
        pytorch_rates()[COSINE],
        over=dict(t=range(1, 101)),
        implementations={"NumPy": numpy_rates()[COSINE]},
    )
    check(
        formulas.COSINE,
        case,
        reference="<<PyTorch's CosineAnnealingLR || CosineAnnealingLR von PyTorch>>",
        exempt={
            "t - 1 -> 1 - t": "<<The cosine is even. || Der Kosinus ist eine gerade Funktion.>>"
        },
    )


def warmup() -> None:
    """Compare the warm-up with the first 100 rates of PyTorch's LinearLR."""
    case = Case(
        dict(eta_0=0.4, T_warm=20),
        pytorch_rates()[WARM],
        over=dict(t=range(1, 101)),
        implementations={"NumPy": numpy_rates()[WARM]},
    )
    check(formulas.WARMUP, case, reference="<<PyTorch's LinearLR || LinearLR von PyTorch>>")
