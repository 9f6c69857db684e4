"""Schedules and the noise floor by hand, with numbers that change."""

import numpy as np
from scipy.linalg import solve_discrete_lyapunov
from scipy.optimize import brentq
from torch.optim.lr_scheduler import CosineAnnealingLR, LambdaLR, StepLR

from dlbook.chapters.learning_rates import formulas
from dlbook.experiments.learning_rates import torch_rates
from dlbook.formulas.formula import Formula
from dlbook.notebook import evaluated
from dlbook.practice import Answer, Variant
from dlbook.scratch.rules import sgd

SLIPS = {
    "no initial rate": "<<The base rate is missing. || Die Basislernrate fehlt.>>",
    "one step early": "<<You cut one step too early: before step t, only t − 1 are done. || "
    "Sie senken einen Schritt zu früh: Vor dem Schritt t sind erst t − 1 getan.>>",
    "not rounded down": "<<Only complete stages count, so round down. || "
    "Es zählen nur volle Stufen, runden Sie also ab.>>",
    "not halved": "<<1 + cos runs from 2 to 0, so it has to be halved. || "
    "1 + cos läuft von 2 bis 0 und muss deshalb halbiert werden.>>",
    "noise of one step": "<<That is the noise of one step. Part of the earlier noise remains. || "
    "Das ist das Rauschen eines Schritts. Vom früheren bleibt aber ein Teil übrig.>>",
    "not squared": "<<The variance of the noise is σ², not σ. || "
    "Die Varianz des Rauschens ist σ², nicht σ.>>",
}
PROPORTIONAL = (
    "<<The variance is proportional to the rate only for small rates. Solve for η exactly. || "
    "Proportional zur Lernrate ist die Varianz nur, solange η klein ist. Lösen Sie exakt auf.>>"
)
EPOCHS_AS_CALLS = (
    "<<The scheduler knows no epochs. It counts its calls. || "
    "Der Scheduler kennt keine Epochen. Er zählt seine Aufrufe.>>"
)


def answer(
    formula: Formula, reference: float, decimals: int | None = None, **inputs: float
) -> Answer:
    """A formula's value, with that of each of its pitfalls as a wrong answer."""
    wrong = {SLIPS[name]: evaluated(formula, name, **inputs) for name in formula.pitfalls}
    return Answer(evaluated(formula, **inputs), reference, decimals, wrong)


def three_schedules(rng: np.random.Generator) -> Variant | None:
    """One step under three schedules: its root is whole, and its angle has a simple cosine."""
    t, lr = int(rng.choice([9, 16, 25, 100])), rng.choice([0.2, 0.4, 0.6, 1.2])
    size, gamma = int(rng.choice([3, 4, 5, 8, 10, 25, 30, 40, 50])), rng.choice([0.1, 0.5])
    degrees = int(rng.choice([60, 90, 120]))
    stages, (total, rest) = (t - 1) // size, divmod(180 * (t - 1), degrees)
    if rest or stages not in (2, 3) or round(1000 * lr) % t**0.5:
        return None
    inputs = dict(t=t, eta_0=lr, S=size, gamma=gamma, T=total, eta_min=0)
    root = torch_rates(LambdaLR, lr, t, lr_lambda=lambda done: (done + 1) ** -0.5)
    staged = torch_rates(StepLR, lr, t, step_size=size, gamma=gamma)
    cosine = torch_rates(CosineAnnealingLR, lr, t, T_max=total)
    answers = dict(
        root=answer(formulas.INVERSE_SQRT, root[-1], None, **inputs),
        staged=answer(formulas.STEP, staged[-1], None, **inputs),
        cosine=answer(formulas.COSINE, cosine[-1], None, **inputs),
    )
    wave = round(np.cos(np.radians(degrees)), 9)
    return Variant(dict(inputs, done=t - 1, stages=stages, wave=wave), answers)


def settled_variance(eta: float, h: float, sigma: float) -> float:
    """Measure what a step makes of a weight and of noise; SciPy finds the variance that stays."""
    factor, kick = sgd(1.0, h, {}, 1, lr=eta)[0], sgd(0.0, sigma, {}, 1, lr=eta)[0]
    return solve_discrete_lyapunov([[factor]], [[kick**2]]).item()


def target_floor(rng: np.random.Generator) -> Variant | None:
    """The variance that a rate leaves, and the rate that leaves a smaller one."""
    h, sigma = int(rng.choice([2, 4, 5])), int(rng.choice([2, 3, 4]))
    eta, target = rng.choice([0.4, 1.0, 1.2, 1.5]) / h, rng.choice([0.01, 0.02, 0.05])
    inputs = dict(eta=eta, h=h, sigma=sigma, V=target)
    variance = answer(formulas.NOISE_FLOOR, settled_variance(eta, h, sigma), None, **inputs)
    if variance.value < 4 * target or round(1000 * variance.value, 6) % 1:
        return None
    needed = Answer(
        evaluated(formulas.TARGET_RATE, **inputs),
        reference=brentq(lambda rate: settled_variance(rate, h, sigma) - target, 1e-4, eta),
        decimals=4,
        wrong={PROPORTIONAL: eta * target / variance.value},
    )
    return Variant(inputs, dict(variance=variance, needed=needed))


def training_freezes(rng: np.random.Generator) -> Variant:
    """A StepLR that is meant to count epochs, and is called after each update."""
    lr, size = rng.choice([0.1, 0.2, 0.4, 0.5]), int(rng.choice([5, 10, 20]))
    batches, t = size * int(rng.choice([6, 8, 10])), size * int(rng.choice([3, 4]))
    rates = torch_rates(StepLR, lr, batches + 1, step_size=size)
    intended = np.repeat(rates, batches)  # each of these rates should have lasted an epoch
    answers = dict(
        rate=answer(formulas.STEP, rates[t - 1], t=t, eta_0=lr, S=size, gamma=0.1),
        cuts=Answer(batches // size, np.count_nonzero(np.diff(rates)), wrong={EPOCHS_AS_CALLS: 0}),
        right=Answer(size * batches, np.sum(intended == lr), wrong={EPOCHS_AS_CALLS: size}),
    )
    values = dict(lr=lr, size=size, batches=batches, t=t, done=t - 1, stages=(t - 1) // size)
    return Variant(dict(values, left=rates[-1]), answers)
