"""Adam by hand: the first step, two steps on a parabola, and the mean step under noise."""

import numpy as np
import torch

from dlbook.chapters.adam import formulas
from dlbook.chapters.adam.examples import columns_of
from dlbook.experiments.descent import descend, torch_descend, torch_replay
from dlbook.notebook import drill, evaluated
from dlbook.practice import Answer, Variant
from dlbook.scratch import rules

PLAIN = (
    "<<That is gradient descent. Adam divides by the size of the gradient. || "
    "Das ist der Gradientenabstieg. Adam teilt durch den Betrag des Gradienten.>>"
)
SLIPS = {
    "raw-moments": "<<The bias correction is missing. || Die Bias-Korrektur fehlt.>>",
    "raw-second-moment": "<<The second moment needs its correction too. || "
    "Auch das zweite Moment muss korrigiert werden.>>",
    "epsilon-under-the-root": "<<The ε belongs outside the root. || "
    "Das ε gehört nicht unter die Wurzel.>>",
}
NO_EPSILON = (
    "<<This gradient is so small that ε counts. || Dieser Gradient ist so klein, dass ε zählt.>>"
)
NO_SQUARE = "<<The gradient has to be squared. || Der Gradient muss quadriert werden.>>"
STORED_HATS = (
    "<<The recursion continues from the raw moment, not the corrected one. || "
    "Die Rekursion setzt beim rohen Moment an, nicht beim korrigierten.>>"
)
CENTERED = (
    "<<The second moment holds the squared mean as well as the variance. || "
    "Das zweite Moment enthält neben der Varianz auch das Quadrat des Erwartungswerts.>>"
)
NO_ROOT = (
    "<<The batch size divides the variance, not the standard deviation. || "
    "Durch die Batchgröße wird die Varianz geteilt, nicht die Standardabweichung.>>"
)


def first_step(rng: np.random.Generator) -> Variant:
    """A large gradient, a small one, and one of about the size of ε."""
    eta, multiple = rng.choice([0.1, 0.2, 0.4]), rng.choice([1, 3, 4, 9])
    large, small = 100 * rng.integers(2, 10), rng.integers(2, 10) / 1000
    eps = 1e-8
    gradients = [large, -small, multiple * eps]
    theirs = -torch_replay(torch.optim.Adam, [gradients], lr=eta).updates[0]
    answers = {}
    for name, g, reference in zip("abc", gradients, theirs, strict=True):
        inputs = dict(g=[g], eta=eta, eps=eps, t=1, w=[0.0], mu_hat=[g], v_hat=[g**2])
        inputs |= dict(mu=[0.1 * g], v=[0.001 * g**2])
        wrong = {text: -evaluated(formulas.UPDATE, slip, **inputs) for slip, text in SLIPS.items()}
        wrong |= {PLAIN: eta * g, NO_EPSILON: eta * np.sign(g)}
        answers[name] = Answer(evaluated(formulas.FIRST_STEP, **inputs), reference, 3, wrong)
    plain = -torch_replay(torch.optim.SGD, [large], lr=eta).updates[0]
    answers["plain"] = Answer(eta * large, plain)
    return Variant(dict(eta=eta, large=large, small=small, multiple=multiple, eps=eps), answers)


def two_steps(rng: np.random.Generator) -> Variant:
    """Two steps on w², with decay rates that keep the raw moments short."""
    start, eta = rng.choice([-1, 1]) * rng.integers(2, 9), rng.choice([0.5, 1])
    problem = (lambda w: 2 * w), float(start), 2
    alpha, beta = 0.5, 0.75
    run = descend(rules.adam, *problem, lr=eta, alpha=alpha, beta=beta, eps=0.0)
    theirs = torch_descend(torch.optim.Adam, *problem, lr=eta, betas=(alpha, beta), eps=0.0)
    w, g, found = run.weights, run.gradients, columns_of(run, alpha=alpha, beta=beta)
    inputs = dict(found, w=w, t=2, eta=eta, alpha=alpha, beta=beta, eps=0)
    from_hats = inputs | dict(mu=found["mu_hat"], v=found["v_hat"])
    wrong_mu = {STORED_HATS: evaluated(formulas.FIRST_MOMENT, **from_hats)}
    wrong_v = {
        STORED_HATS: evaluated(formulas.SECOND_MOMENT, **from_hats),
        NO_SQUARE: rules.ema(rules.ema(0, g[0], beta), g[1], beta),
    }
    slips = "raw-moments", "raw-second-moment"
    wrong_w = {SLIPS[slip]: evaluated(formulas.UPDATE, slip, **inputs) for slip in slips}
    answers = dict(
        w_1=Answer(w[1], theirs.weights[1], wrong={PLAIN: start - eta * g[0]}),
        mu_2=Answer(found["mu"][1], theirs.states["exp_avg"][1], wrong=wrong_mu),
        v_2=Answer(found["v"][1], theirs.states["exp_avg_sq"][1], wrong=wrong_v),
        w_2=Answer(w[2], theirs.weights[2], 3, wrong_w),
    )
    return Variant(dict(found, start=start, eta=eta, alpha=alpha, beta=beta), answers)


def larger_batch(rng: np.random.Generator) -> Variant:
    """The mean step in units of η, before and after the batch grows."""
    mean, factor = rng.choice([0.1, 0.2, 0.5, 2]), rng.choice([4, 9])
    sigma = mean * factor**0.5 * rng.choice([1, 1.5, 2, 3])

    def step(noise: float, pitfall: str = "") -> float:
        return evaluated(formulas.SIGNAL_TO_NOISE, pitfall, g=[mean, mean], sigma=noise, eta=1)

    def enumerated(batches: int) -> float:
        """The ratio of the moments, over all means of so many gradients of mean ± sigma."""
        signs = 2 * np.indices([2] * batches).reshape(batches, -1) - 1
        g = mean + sigma * signs.mean(axis=0)
        return g.mean() / np.sqrt(np.mean(g**2))

    calmer = sigma / factor**0.5
    wrong = {CENTERED: step(calmer, "centered"), NO_ROOT: step(sigma / factor)}
    answers = dict(
        before=Answer(step(sigma), enumerated(1), 3, {CENTERED: step(sigma, "centered")}),
        after=Answer(step(calmer), enumerated(factor), 3, wrong),
    )
    return Variant(dict(mean=mean, sigma=sigma, factor=factor, calmer=calmer), answers)


def provide() -> None:
    """Draw the variants of the page's drills."""
    drill("adam-first-step", first_step)
    drill("adam-two-steps-parabola", two_steps)
    drill("adam-larger-batch", larger_batch)
