"""Moving averages by hand, with numbers that change."""

import numpy as np
from scipy.optimize import brentq

from dlbook.chapters.ema import formulas
from dlbook.chapters.ema.checks import torch_averages
from dlbook.chapters.ema.memory import impulse
from dlbook.experiments.ema import moving_average
from dlbook.notebook import evaluated
from dlbook.practice import Answer, Variant

SLIPS = {
    "summed": "<<The new value lacks its factor 1 − α. || Dem neuen Wert fehlt der Faktor 1 − α.>>",
    "roles swapped": "<<The shares are swapped: α belongs to the old average. || "
    "Die Anteile sind vertauscht: α gehört zum alten Mittelwert.>>",
}
ONE_STEP_DIVISOR = (
    "<<The divisor changes with each step. You took that of the first. || "
    "Der Divisor ändert sich mit jedem Schritt. Sie haben den des ersten genommen.>>"
)
MULTIPLIED = (
    "<<You multiplied by the weight of the data. Divide by it. || "
    "Sie haben mit dem Gewicht der Daten multipliziert, statt dadurch zu teilen.>>"
)
HALF_LIFE_AS_HORIZON = (
    "<<An epoch is the half-life here, not the horizon. || "
    "Eine Epoche ist hier die Halbwertszeit, nicht der Horizont.>>"
)
MORE_STEPS = (
    "<<With larger batches an epoch has fewer steps, not more. || "
    "Mit größeren Batches hat eine Epoche weniger Schritte, nicht mehr.>>"
)
ROUNDED_DOWN = (
    "<<After this many steps the average is still above 1. Round up. || "
    "Nach so vielen Schritten liegt der Mittelwert noch über 1. Runden Sie auf.>>"
)
HORIZON_AS_WINDOW = (
    "<<You took the horizon. The window with the same noise is longer. || "
    "Sie haben den Horizont genommen. Das Fenster mit demselben Rauschen ist länger.>>"
)


def averages(g: np.ndarray, alpha: float, pitfall: str = "") -> list[float]:
    """The averages from step 0 on, by the recursion or by one of its pitfalls."""
    mu = [0.0]
    for t in range(1, len(g) + 1):
        mu.append(evaluated(formulas.RECURSION, pitfall, mu=mu, g=g, alpha=alpha, t=t))
    return mu


def raw_average(g: np.ndarray, alpha: float) -> Answer:
    """The average after all values."""
    wrong = {text: averages(g, alpha, pitfall)[-1] for pitfall, text in SLIPS.items()}
    return Answer(averages(g, alpha)[-1], torch_averages(g, alpha)[-1], wrong=wrong)


def three_steps(rng: np.random.Generator) -> Variant:
    """Three raw averages, and the correction of the last."""
    alpha, unit = [(0.6, 5), (0.75, 4), (0.8, 5), (0.9, 10)][rng.integers(4)]
    g = unit * rng.choice(range(1, 7), 3, replace=False)
    answers = {f"mu{t}": raw_average(g[:t], alpha) for t in (1, 2, 3)}
    mu, weights = answers["mu3"].value, (1 - alpha) * alpha ** np.array([2, 1, 0])
    answers["corrected"] = Answer(
        evaluated(formulas.BIAS, mu={3: mu}, alpha=alpha, t=3),
        reference=np.average(g, weights=weights),
        decimals=2,
        wrong={ONE_STEP_DIVISOR: mu / (1 - alpha), MULTIPLIED: mu * (1 - alpha**3)},
    )
    return Variant(dict(alpha=alpha, rest=1 - alpha, g=g, weights=weights), answers)


def halving_decay(steps: int) -> float:
    """Search for the decay rate at which an average forgets half of its start in some steps."""
    return brentq(lambda alpha: moving_average(np.zeros(steps), alpha, 1.0)[-1] - 0.5, 0.5, 1)


def choosing_decay_rate(rng: np.random.Generator) -> Variant:
    """The decay rate whose half-life is an epoch, before and after the batches grow."""
    steps, factor = 40 * int(rng.integers(1, 11)), int(rng.choice([2, 4, 5, 8]))
    alpha, found = 0.5 ** (1 / steps), halving_decay(steps)
    answers = dict(
        alpha=Answer(alpha, found, 4, {HALF_LIFE_AS_HORIZON: 1 - 1 / steps}),
        tau=Answer(
            evaluated(formulas.HORIZON, alpha=alpha),
            reference=1 / moving_average(impulse(1), found)[0],
            decimals=0,
            wrong={HALF_LIFE_AS_HORIZON: steps},
        ),
        rebatched=Answer(
            alpha**factor, halving_decay(steps // factor), 4, {MORE_STEPS: alpha ** (1 / factor)}
        ),
    )
    return Variant(dict(steps=steps, factor=factor), answers)


def outlier(rng: np.random.Generator) -> Variant:
    """What one large value does to an average, and to the window of equal noise."""
    alpha, height = rng.choice([0.6, 0.75, 0.8, 0.9, 0.95]), 20 * int(rng.integers(2, 11))
    peak = raw_average(np.array([height]), alpha)
    bound = np.log(1 / peak.value) / np.log(alpha)
    tau = evaluated(formulas.HORIZON, alpha=alpha)
    n = evaluated(formulas.EQUAL_WINDOW, tau=tau)
    weights = moving_average(impulse(400), alpha)
    squares = weights @ weights  # the variance under unit noise, and so a window's equal weight
    answers = dict(
        peak=peak,
        steps=Answer(
            np.ceil(bound), np.argmax(height * weights < 1), wrong={ROUNDED_DOWN: np.floor(bound)}
        ),
        n=Answer(n, 1 / squares, wrong={HORIZON_AS_WINDOW: tau}),
        level=Answer(height / n, height * squares, 2, {HORIZON_AS_WINDOW: height / tau}),
    )
    return Variant(dict(alpha=alpha, rest=1 - alpha, height=height, bound=bound), answers)
