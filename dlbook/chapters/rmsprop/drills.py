"""RMSprop by hand: on a parabola, after unequal histories, and under a constant gradient."""

from typing import Any

import numpy as np
import torch

from dlbook.chapters.rmsprop import formulas, references
from dlbook.experiments.descent import descend, torch_descend, torch_replay
from dlbook.notebook import drill, evaluated
from dlbook.practice import Answer, Variant
from dlbook.scratch import rules

AVERAGE_SLIPS = {
    "no-square": "<<The gradient has to be squared. || Der Gradient muss quadriert werden.>>",
    "summed": "<<That is AdaGrad's sum. RMSprop takes a moving average. || "
    "Das ist die Summe von AdaGrad. RMSprop bildet einen gleitenden Mittelwert.>>",
}
UPDATE_SLIPS = {
    "no-root": "<<The root is missing. || Die Wurzel fehlt.>>",
    "old-average": "<<You divide by the old average. Update it first. || "
    "Sie teilen durch den alten Mittelwert. Schreiben Sie ihn zuerst fort.>>",
}
UNBIASED = (
    "<<The average starts at zero and is still too small, so the step exceeds η. || "
    "Der Mittelwert startet bei null und ist noch zu klein, der Schritt übersteigt also η.>>"
)


def wrong_weights(**inputs: Any) -> dict[str, float]:
    """The new weight after each typical slip in the update, with ε = 0."""
    slips = UPDATE_SLIPS.items()
    return {text: evaluated(formulas.UPDATE, slip, eps=0, **inputs) for slip, text in slips}


def two_steps(rng: np.random.Generator) -> Variant:
    """Two steps on w², with a decay rate that gives the first average a whole root."""
    start, eta = rng.choice([-1, 1]) * rng.integers(3, 10), rng.choice([0.25, 0.5, 1])
    problem, beta = ((lambda w: 2 * w), float(start), 2), 0.75
    run = descend(rules.rmsprop, *problem, lr=eta, beta=beta, eps=0.0)
    theirs = torch_descend(torch.optim.RMSprop, *problem, lr=eta, alpha=beta, eps=0.0)
    w, g, v = run.weights, run.gradients, dict(enumerate([0, *run.states["v"]]))
    answers = {}
    for t, decimals in (1, None), (2, 3):
        inputs = dict(w=w, g=g, v=v, t=t, eta=eta, beta=beta)
        slips = AVERAGE_SLIPS.items()
        wrong = {text: evaluated(formulas.AVERAGE, slip, **inputs) for slip, text in slips}
        answers[f"v_{t}"] = Answer(v[t], theirs.states["square_avg"][t - 1], wrong=wrong)
        answers[f"w_{t}"] = Answer(w[t], theirs.weights[t], decimals, wrong_weights(**inputs))
    return Variant(dict(start=start, eta=eta, beta=beta, g=g), answers)


def two_histories(rng: np.random.Generator) -> Variant:
    """The same gradient, after large gradients and after small ones."""
    old = np.array([rng.choice([50, 100, 200, 400]), rng.choice([0.01, 0.04, 0.1])])
    g, eta, beta = rng.choice([-3.0, -2.0, 2.0, 3.0]), 0.1, 0.9
    w, state = rules.rmsprop(0.0, g, dict(v=old), t=1, lr=eta, beta=beta, eps=0.0)
    theirs, _ = references.rmsprop_step(np.zeros(2), np.full(2, g), old, eta, beta, 0.0)
    answers = {}
    for i, name in enumerate("ab"):
        wrong = wrong_weights(w=[0], g=[g], v={0: old[i], 1: state["v"][i]}, t=1, eta=eta)
        for quantity, factor, decimals in ("rate", -1 / g, 4), ("step", -1, 3):
            scaled = {text: factor * weight for text, weight in wrong.items()}
            answer = Answer(factor * w[i], factor * theirs[i], decimals, scaled)
            answers[f"{quantity}_{name}"] = answer
    return Variant(dict(old=old, g=g, v=state["v"], eta=eta, beta=beta), answers)


def steady_gradient(rng: np.random.Generator) -> Variant:
    """The first and a later step under a constant gradient, beside AdaGrad's."""
    eta, beta = rng.choice([0.1, 0.2, 0.6]), rng.choice([0.84, 0.91, 0.96, 0.99])
    g, t = rng.integers(2, 10), rng.choice([4, 9, 16])
    inputs = dict(eta=eta, beta=beta, g=g, t=t)
    rmsprop = -torch_replay(torch.optim.RMSprop, [g] * t, lr=eta, alpha=beta, eps=0.0).updates
    adagrad = -torch_replay(torch.optim.Adagrad, [g] * t, lr=eta, eps=0.0).updates
    wrong = {UNBIASED: evaluated(formulas.FIRST_STEP, "the-learning-rate-itself", **inputs)}
    no_root = {UPDATE_SLIPS["no-root"]: eta * g / (t * g**2)}
    answers = dict(
        first=Answer(evaluated(formulas.FIRST_STEP, **inputs), rmsprop[0], 3, wrong),
        later=Answer(evaluated(formulas.CONSTANT, **inputs), rmsprop[-1], 3, wrong),
        adagrad=Answer(evaluated(formulas.ADAGRAD_DECAY, **inputs), adagrad[-1], 3, no_root),
    )
    return Variant(inputs, answers)


def provide() -> None:
    """Draw the variants of the page's drills."""
    drill("rmsprop-two-steps-parabola", two_steps)
    drill("rmsprop-one-gradient-two-histories", two_histories)
    drill("rmsprop-steady-gradient", steady_gradient)
