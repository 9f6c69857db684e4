"""The hand calculations of the page ``early-stopping``, with numbers that change."""

from functools import partial

import numpy as np
import torch

from dlbook.chapters.early_stopping import formulas, labs, references
from dlbook.chapters.early_stopping.examples import stop_and_best
from dlbook.experiments.descent import torch_descend
from dlbook.notebook import check_lab, drill, evaluated
from dlbook.practice import Answer, Variant
from dlbook.scratch.gradcheck import central_difference

CURVATURE = (
    "<<The square's derivative brings a factor 2, which belongs to the curvature. || "
    "Die Ableitung des Quadrats bringt den Faktor 2, und der gehört zur Krümmung.>>"
)
REST = (
    "<<That is the distance still to go, not the weight. || "
    "Das ist der verbleibende Abstand, nicht das Gewicht.>>"
)
NO_CURVATURE = (
    "<<That is λ/h. Multiply by the curvature. || "
    "Das ist λ/h. Multiplizieren Sie mit der Krümmung.>>"
)
THUMB = (
    "<<That is the rule of thumb, not the exact value. || "
    "Das ist die Faustregel, nicht der exakte Wert.>>"
)
ALWAYS_RIGHT = (
    "<<Where the classifier errs, the true class gets only the probability 1 − q. || "
    "Wo der Klassifikator irrt, erhält die wahre Klasse nur die Wahrscheinlichkeit 1 − q.>>"
)
BASE_TEN = "<<Use the natural logarithm. || Verwenden Sie den natürlichen Logarithmus.>>"
CERTAINTY = (
    "<<With certainty, a single error makes the loss infinite. || "
    "Bei völliger Sicherheit macht ein einziger Fehler den Verlust unendlich.>>"
)


def counting_patience(rng: np.random.Generator) -> Variant | None:
    """Ten different losses. The longer patience finds a better epoch, and still runs out."""
    losses = (0.5 + 0.3 * np.linspace(-1, 0.8, 10) ** 2 + rng.uniform(0, 0.2, 10)).round(2).tolist()
    short = int(rng.integers(1, 3))
    patiences = dict(short=short, long=short + int(rng.integers(1, 3)))
    ends = {name: stop_and_best(losses, patience) for name, patience in patiences.items()}
    (_, early), (last, late) = ends.values()
    if len(set(losses)) < 10 or early == late or last - late < patiences["long"]:
        return None
    answers = {}
    for name, patience in patiences.items():
        (stop, best), reference = ends[name], references.plateau(losses, patience)
        wrong = {
            text: rule(losses, patience) for text, rule in labs.STOPPING_EPOCH.mistakes.items()
        }
        stops = {text: wrong[text][1] for text in (labs.PREDECESSOR, labs.NO_RESET)}
        bests = {text: wrong[text][0] for text in (labs.KEEPS_LAST, labs.HINDSIGHT)}
        answers[f"{name}_stop"] = Answer(
            stop, reference[1], wrong={labs.TOO_LATE: stop + 1} | stops
        )
        answers[f"{name}_best"] = Answer(best, reference[0], wrong=bests)
    records = 1 + np.flatnonzero(losses == np.minimum.accumulate(losses))
    return Variant(dict(patiences, losses=losses, records=records), answers)


def three_steps(rng: np.random.Generator) -> Variant:
    """Descend a steep parabola, and find the penalty that ends at the same weight."""
    a, w_star = int(rng.choice([2, 4, 5])), int(rng.integers(2, 10))
    h, eta = 2 * a, rng.choice([0.4, 0.5, 0.6, 0.8]) / (2 * a)
    gradient = partial(central_difference, lambda w: a * np.sum((w - w_star) ** 2), step=0.25)
    path = torch_descend(torch.optim.SGD, gradient, [0], 3, lr=eta).weights
    weight = partial(evaluated, formulas.STOPPING_SHRINKAGE, eta=eta, h=h, w_star=w_star)
    strength = partial(evaluated, formulas.RIDGE_STRENGTH, h=h, w_star=w_star, w_lam=weight(t=3))
    answers = {
        name: Answer(
            weight(t=t),
            path[t, 0],
            wrong={REST: weight("the rest, not the share", t=t), CURVATURE: weight(t=t, h=a)},
        )
        for name, t in dict(first=1, third=3).items()
    }
    rough = evaluated(formulas.RULE_OF_THUMB, eta=eta, t=3)
    answers["lam"] = Answer(
        strength(),
        -gradient(path[3])[0] / path[3, 0],  # the penalty's pull cancels the gradient there
        decimals=3,
        wrong={NO_CURVATURE: strength("no curvature"), CURVATURE: strength(h=a), THUMB: rough},
    )
    values = dict(a=a, h=h, eta=eta, w_star=w_star, factor=1 - eta * h, rough=rough)
    return Variant(values, answers)


def rising_loss(rng: np.random.Generator) -> Variant | None:
    """One hit rate under a modest and under an exaggerated confidence."""
    hits = int(rng.integers(12, 19))
    percents = dict(modest=int(rng.choice([60, 70, 80])), bold=int(rng.choice([95, 98, 99])))
    p, losses = hits / 20, references.confident_losses(hits)
    if losses[percents["bold"]] <= losses[percents["modest"]] or percents["modest"] == 5 * hits:
        return None
    answers = {}
    for name, percent in percents.items():
        loss = partial(evaluated, formulas.CONFIDENCE, p=p, q=percent / 100)
        wrong = {ALWAYS_RIGHT: loss("always right"), BASE_TEN: loss() / np.log(10)}
        answers[name] = Answer(loss(), losses[percent], decimals=2, wrong=wrong)
    answers["ideal"] = Answer(p, int(losses.argmin()) / 100, wrong={CERTAINTY: 1})
    q = np.array([*percents.values()]) / 100
    return Variant(dict(p=p, missed=1 - p, q=q, rest=1 - q), answers)


def provide() -> None:
    """Check the lab, and draw the variants of each drill."""
    check_lab(labs.STOPPING_EPOCH, references.plateau)
    drill("early-stopping-counting-patience", counting_patience)
    drill("early-stopping-three-steps-their-penalty", three_steps)
    drill("early-stopping-rising-loss-constant-error", rising_loss)
