"""The formulas of the moving average, each against an independent reference."""

from functools import cache

import numpy as np
import torch

from dlbook.chapters.ema import formulas
from dlbook.chapters.ema.memory import impulse, measured_memory
from dlbook.experiments import ema as experiments
from dlbook.experiments.ema import moving_average, tracking_error
from dlbook.notebook import Case, check, device, generator, independent, precision
from dlbook.scratch.rules import Array, debias

LERP = "<<PyTorch's linear interpolation || lineare Interpolation von PyTorch>>"
IMPULSE = (
    "<<the weights, measured by averaging a single 1 among zeros || "
    "die Gewichte, gemessen am Mittel einer einzelnen 1 zwischen Nullen>>"
)
ENUMERATION = (
    "<<all outcomes of a few independent draws || alle Ausgänge weniger unabhängiger Ziehungen>>"
)
SIMULATION = "<<a simulation of many independent runs || Simulation vieler unabhängiger Läufe>>"


@cache
def random_values() -> np.ndarray:
    """Eight values to average."""
    return generator(2).normal(1, 2, size=8)


@cache
def all_outcomes() -> np.ndarray:
    """Every outcome (4, 16) of four independent draws with mean 2 and standard deviation 1.5."""
    return independent(g=[[0.5, 3.5]] * 4)["g"]


def torch_averages(values: np.ndarray, decay: float, start: float = 0.0) -> np.ndarray:
    """The averages (steps + 1, ...) from step 0 on, by ``torch.lerp``."""
    tensor = torch.tensor(values, dtype=precision(), device=device())
    averages = [torch.full_like(tensor[0], start)]
    for value in tensor:
        averages.append(averages[-1].lerp(value, 1 - decay))
    return torch.stack(averages).numpy(force=True)


@cache
def interpolated_case() -> Case:
    """Eight steps of PyTorch's average and of ours, from a start that is not zero."""
    g = random_values()
    return Case(
        dict(mu=torch_averages(g, 0.7, start=1.5), g=g, alpha=0.7),
        over=dict(t=range(1, 9)),
        implementations={"NumPy": moving_average(g, 0.7, start=1.5)},
    )


def full_mean() -> None:
    """Compare both forms of the full mean with NumPy's mean of the first values."""
    g = random_values()
    means = [g[:t].mean() for t in range(1, 9)]
    check(
        formulas.FULL_MEAN,
        Case(dict(g=g, m=means), over=dict(t=range(2, 8))),
        reference="<<NumPy's mean of the first values || NumPys Mittelwert der ersten Werte>>",
    )


def window_mean() -> None:
    """Compare the means of windows of two lengths with a convolution by a box."""
    g = random_values()
    cases = [
        Case(
            dict(g=g, n=n),
            np.convolve(g, np.ones(n) / n)[n + 1 : 7],
            over=dict(t=range(n + 2, 8)),
            implementations={"NumPy": experiments.window_mean(g, n)[n + 1 : 7]},
        )
        for n in (3, 4)
    ]
    reference = "<<convolution with a box || Faltung mit einem Rechteck>>"
    check(formulas.WINDOW_MEAN, cases, reference=reference)


def recursion() -> None:
    """Compare the recursion with eight steps of ``torch.lerp``."""
    check(formulas.RECURSION, interpolated_case(), reference=LERP)


def nudge() -> None:
    """Compare the move toward the new value with eight steps of ``torch.lerp``."""
    check(formulas.NUDGE, interpolated_case(), reference=LERP)


def unrolled() -> None:
    """Compare the weighted sum of the start and all values with eight steps of ``torch.lerp``."""
    check(formulas.UNROLLED, interpolated_case(), reference=LERP)


def substituted() -> None:
    """Compare each stage of the substitution with the third step of ``torch.lerp``."""
    g = random_values()
    mu = torch_averages(g, 0.7, start=1.5)
    check(formulas.SUBSTITUTED, Case(dict(mu=mu, g=g, alpha=0.7)), reference=LERP)


def geometric() -> None:
    """Compare the geometric sum with the running sum of the measured weights."""
    sums = moving_average(impulse(5), 0.9).cumsum()
    case = Case(dict(S=sums, alpha=0.9), over=dict(n=range(1, 6)))
    check(formulas.GEOMETRIC, case, reference=IMPULSE)


def horizon() -> None:
    """Compare the horizon times the measured weight of the newest value with 1."""
    memory = measured_memory()
    newest = memory.weights[:, 0]
    check(
        formulas.HORIZON,
        Case(dict(alpha=memory.decays), np.ones(4), through=lambda tau: tau() * newest),
        kind="definition",
        reference="<<a window of this length, with the newest value's weight, has total weight 1"
        " || ein Fenster dieser Länge mit dem Gewicht des jüngsten Wertes "
        "hat das Gesamtgewicht 1>>",
    )


def horizon_mass() -> None:
    """Compare the weight within one horizon with the sum of the measured weights."""
    memory = measured_memory()
    check(formulas.HORIZON_MASS, Case(dict(alpha=memory.decays), memory.mass), reference=IMPULSE)


def horizon_limit() -> None:
    """Compare the limit 1 - 1/e with the measured weight within one horizon, up to 1/(eτ)."""
    memory = measured_memory()
    tau = memory.horizons
    case = Case(dict(tau=tau, e=np.e), memory.mass, bound=1 / (np.e * tau))
    check(formulas.HORIZON_LIMIT, case, kind="approximation", reference=IMPULSE)


def half_life() -> None:
    """Compare the half-life with the age of half weight that a root finder returns."""
    memory = measured_memory()
    check(
        formulas.HALF_LIFE,
        Case(dict(alpha=memory.decays), memory.half_life),
        reference="<<a numerical search for the age of half weight || "
        "numerische Suche nach dem Alter mit halbem Gewicht>>",
    )


def aging() -> None:
    """Compare the series and its fixed point with the mean age under the measured weights."""
    weights, ages = moving_average(impulse(100), 0.4), np.arange(100)
    check(
        formulas.AGING,
        Case(dict(alpha=0.4, k_bar=weights @ ages)),
        reference=IMPULSE,
        exempt={"1 -> 0": "<<The term k = 0 is zero. || Der Term k = 0 ist null.>>"},
    )


def mean_age() -> None:
    """Compare the closed form with the mean age under the measured weights."""
    memory = measured_memory()
    case = Case(dict(alpha=memory.decays, tau=memory.horizons), memory.mean_age)
    check(formulas.MEAN_AGE, case, reference=IMPULSE)


def equal_window() -> None:
    """Compare the window of equal noise with one over the sum of the squared measured weights."""
    memory = measured_memory()
    case = Case(dict(alpha=memory.decays, tau=memory.horizons), memory.equal_window)
    check(formulas.EQUAL_WINDOW, case, reference=IMPULSE)


def variance_sum() -> None:
    """Compare the variance in the first four steps with that over all outcomes."""
    variances = moving_average(all_outcomes(), 0.7).var(axis=1)
    case = Case(dict(alpha=0.7, sigma=1.5), variances, over=dict(t=range(1, 5)))
    check(formulas.VARIANCE_SUM, case, kind="expectation", reference=ENUMERATION)


def variance() -> None:
    """Compare the long-run variance with that of 40,000 averages of pure noise."""
    noise = generator(3).normal(0, 1.5, size=(30, 40_000))
    settled = moving_average(noise, 0.6)[-1]
    case = Case(dict(alpha=0.6, sigma=1.5), samples=settled**2)
    check(formulas.VARIANCE, case, kind="expectation", reference=SIMULATION)


def tracking() -> None:
    """Compare squared lag plus variance with the squared errors of 40,000 runs on a noisy ramp."""
    errors = tracking_error(np.array([0.6]), slope=0.4, noise=0.7, runs=40_000, rng=generator(4))
    case = Case(dict(alpha=0.6, sigma=0.7, c=0.4, k_bar=1.5), samples=errors[:, 0])
    check(formulas.TRACKING, case, kind="expectation", reference=SIMULATION)


def expectation() -> None:
    """Compare the expected average of drifting values with its mean over all outcomes."""
    drifting = all_outcomes() + np.array([[0.0], [1.0], [-2.5], [4.0]])
    means = moving_average(drifting, 0.7).mean(axis=1)
    case = Case(dict(g=drifting, alpha=0.7), means, over=dict(t=range(1, 5)))
    check(formulas.EXPECTATION, case, kind="expectation", reference=ENUMERATION)


def bias() -> None:
    """Compare the bias with the mean over all outcomes, and its correction with a weighted mean."""
    g = all_outcomes()
    steps: Array = np.arange(1, 5)
    means = torch_averages(g, 0.7)[1:].mean(axis=1)
    weighted = [np.average(g[:t], axis=0, weights=0.7 ** np.arange(t)[::-1]) for t in steps]
    mu = moving_average(g, 0.7)
    check(
        formulas.BIAS,
        Case(
            dict(g=g[0], mu=mu, alpha=0.7),
            (means, np.array(weighted)),
            over=dict(t=range(1, 5)),
            implementations={"NumPy": (mu.mean(axis=1), debias(mu, 0.7, steps[:, None]))},
        ),
        kind="expectation",
        reference="<<all outcomes of four independent draws; NumPy's weighted mean || "
        "alle Ausgänge von vier unabhängigen Ziehungen; NumPys gewichtetes Mittel>>",
    )


def normalized() -> None:
    """Compare the weighted mean with the recursion followed by its bias correction."""
    g = all_outcomes()
    steps: Array = np.arange(1, 5)[:, None]
    corrected = debias(moving_average(g, 0.7), 0.7, steps)
    check(
        formulas.NORMALIZED,
        Case(dict(g=g, alpha=0.7), corrected, over=dict(t=range(1, 5))),
        reference="<<the recursion with bias correction || die Rekursion mit Bias-Korrektur>>",
    )
