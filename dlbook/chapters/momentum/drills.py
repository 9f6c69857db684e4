"""Steps, limits and conversions of momentum by hand, with numbers that change."""

from functools import partial

import numpy as np
import torch
from scipy.optimize import brentq

from dlbook.chapters.momentum import formulas
from dlbook.chapters.momentum.tuning import slowest_factor
from dlbook.experiments.descent import replay, torch_descend, torch_replay
from dlbook.notebook import evaluated
from dlbook.practice import Answer, Variant
from dlbook.scratch import rules

SLIPS = {
    "summed": "<<The gradient lacks its factor 1 − α. || Dem Gradienten fehlt der Faktor 1 − α.>>",
    "roles swapped": "<<The shares are swapped: α belongs to the old average. || "
    "Die Anteile sind vertauscht: α gehört zum alten Mittelwert.>>",
}
HALF_GRADIENT = (
    "<<Differentiating the square gives a factor of 2. || "
    "Beim Ableiten des Quadrats entsteht ein Faktor 2.>>"
)
FLAT_DIRECTION = (
    "<<You took the smaller curvature. The larger one sets the limit. || "
    "Sie haben die kleinere Krümmung genommen. Die Grenze setzt die größere.>>"
)
OTHER_FORM = (
    "<<That is the limit of the other form of momentum. || "
    "Das ist die Grenze für die andere Form des Momentums.>>"
)
WRONG_DIRECTION = (
    "<<You converted in the wrong direction. PyTorch's rate is the smaller one. || "
    "Sie haben in die falsche Richtung umgerechnet. PyTorchs Lernrate ist die kleinere.>>"
)
SAME_RATE = (
    "<<PyTorch sums the gradients, so the two rates are not equal. || "
    "PyTorch summiert die Gradienten, die beiden Lernraten sind also nicht gleich.>>"
)


def rolled(
    h: float, start: float, eta: float, alpha: float, pitfall: str = ""
) -> dict[str, list[float]]:
    """Gradients, averages and weights of three steps on a parabola, by the formulas."""
    g: list[float] = []
    mu, w = [0.0], [start]
    for t in 1, 2, 3:
        g.append(h * w[-1])
        mu.append(evaluated(formulas.AVERAGE, pitfall, mu=mu, g=g, alpha=alpha, t=t))
        w.append(evaluated(formulas.UPDATE, w=w, mu=mu, eta=eta, t=t))
    return dict(g=g, mu=mu, w=w)


def three_steps(rng: np.random.Generator) -> Variant | None:
    """Three steps on ``c * w**2``, if they stay small and need no finer unit than a quarter."""
    c, start = int(rng.integers(2, 7)), int(rng.choice([2, 4, 8, 16]))
    eta, alpha = rng.choice([0.25, 0.5]), rng.choice([0.5, 0.75])
    run = rolled(2 * c, start, eta, alpha)
    if any(x % 0.25 or abs(x) > 100 for numbers in run.values() for x in numbers):
        return None
    slips = {text: rolled(2 * c, start, eta, alpha, pitfall) for pitfall, text in SLIPS.items()}
    slips[HALF_GRADIENT] = rolled(c, start, eta, alpha)
    descent = partial(torch_descend, torch.optim.SGD, lambda w: 2 * c * w, start, 3)
    heavy = descent(lr=eta * (1 - alpha), momentum=alpha).weights
    answers = {
        f"w{t}": Answer(run["w"][t], heavy[t], wrong={k: v["w"][t] for k, v in slips.items()})
        for t in (1, 2, 3)
    }
    answers["plain"] = Answer(
        evaluated(formulas.DESCENT_PATH, w=[start], eta=eta, h=2 * c, t=3),
        reference=descent(lr=eta).weights[3],
    )
    return Variant(dict(run, c=c, h=2 * c, eta=eta, alpha=alpha, rest=1 - alpha), answers)


def stable_rates(rng: np.random.Generator) -> Variant:
    """The limits of the rate in a ravine, for plain descent and both forms of momentum."""
    c = rng.permutation([rng.choice([2, 3, 4]), rng.choice([5, 10, 20, 25, 50])])
    alpha, h = rng.choice([0.5, 0.6, 0.75, 0.8, 0.9]), 2 * c

    def limit(bound: float, decay: float, summed: bool, other: float | None = None) -> Answer:
        found = brentq(lambda eta: slowest_factor(eta, decay, h, summed) - 1, 1e-3, 10)
        wrong = {HALF_GRADIENT: bound / c.max(), FLAT_DIRECTION: bound / h.min()}
        wrong |= {OTHER_FORM: other / h.max()} if other else {}
        return Answer(bound / h.max(), found, wrong=wrong)

    averaged = evaluated(formulas.STABILITY, alpha=alpha)
    summed = evaluated(formulas.SUMMED_STABILITY, alpha=alpha)
    answers = dict(
        plain=limit(evaluated(formulas.DESCENT_STABILITY), 0, summed=False),
        averaged=limit(averaged, alpha, summed=False, other=summed),
        summed=limit(summed, alpha, summed=True, other=averaged),
    )
    return Variant(dict(c=c, h=h, steepest=h.max(), alpha=alpha), answers)


def step_ratio(alpha: float) -> float:
    """PyTorch's second step over ours, at the same rate and for the same gradients."""
    theirs = torch_replay(torch.optim.SGD, [1.0, 3.0], lr=1.0, momentum=alpha)
    return theirs.updates[1] / replay(rules.momentum, [1.0, 3.0], lr=1.0, alpha=alpha).updates[1]


def one_change(rng: np.random.Generator) -> Variant:
    """What a larger ``momentum`` does to the rate of the averaged form, and how to undo it."""
    lr = rng.choice([0.01, 0.02, 0.04, 0.05])
    old, new = rng.choice([0.5, 0.8, 0.9]), rng.choice([0.95, 0.98, 0.99])
    before, after = (
        Answer(
            lr / (1 - alpha),
            reference=lr * step_ratio(alpha),
            wrong={WRONG_DIRECTION: lr * (1 - alpha), SAME_RATE: lr},
        )
        for alpha in (old, new)
    )
    inputs = dict(eta=before.value, alpha=new)
    restored = Answer(
        evaluated(formulas.TORCH_RATE, **inputs),
        reference=lr * before.reference / after.reference,
        wrong={
            SAME_RATE: evaluated(formulas.TORCH_RATE, "same rate", **inputs),
            WRONG_DIRECTION: before.value / (1 - new),
        },
    )
    answers = dict(before=before, after=after, restored=restored)
    return Variant(dict(lr=lr, old=old, new=new), answers)
