"""Budgets by hand: the trials of a search, an optimizer's memory, and a grid against chance."""

from collections.abc import Mapping
from functools import partial
from itertools import product

import numpy as np
from scipy.special import bdtrc

from dlbook.chapters.choosing_optimizers import formulas
from dlbook.notebook import drill, evaluated
from dlbook.practice import Answer, Variant

ADDED = (
    "<<Chances do not add up: that counts searches with several hits several times. || "
    "Die Chancen addieren sich nicht: So zählen Suchen mit mehreren Treffern mehrfach.>>"
)
MISSED = (
    "<<That is the chance that all trials miss. || "
    "Das ist die Wahrscheinlichkeit, dass alle Versuche danebengehen.>>"
)
ROUNDED_DOWN = "<<That falls just short. Round up. || Das reicht knapp nicht. Runden Sie auf.>>"
ONE_SHORT = (
    "<<A number per parameter is missing. Count value, gradient and each moving average. || "
    "Pro Parameter fehlt eine Zahl. Zählen Sie Wert, Gradient und jeden gleitenden Mittelwert.>>"
)
REPEATED = (
    "<<A grid repeats each value in several runs. || "
    "Ein Gitter wiederholt jeden Wert in mehreren Läufen.>>"
)
SEPARATELY = "<<Both have to hit in the same trial. || Beide müssen im selben Versuch treffen.>>"


def chance_of_hit(q: float, n: int, wrong: Mapping[str, float] | None = None) -> Answer:
    """The chance of a hit in n trials, beside the tail of the binomial distribution."""
    added = evaluated(formulas.BEST_OF_N, "chances-add-up", q=q, n=n)
    slips = {ADDED: added, MISSED: evaluated(formulas.ALL_MISS, q=q, n=n), **(wrong or {})}
    return Answer(evaluated(formulas.BEST_OF_N, q=q, n=n), bdtrc(0, n, q), 3, slips)


def trials(rng: np.random.Generator) -> Variant:
    """The chance of a few trials, and the trials for a given chance."""
    q, n = rng.choice([0.05, 0.1, 0.15, 0.25]), rng.choice([3, 4, 6, 8, 10])
    P = rng.choice([0.9, 0.95, 0.99])
    bound = evaluated(formulas.TRIALS, P=P, q=q)
    first_to_reach = 1 + np.argmax(bdtrc(0, np.arange(1, 200), q) >= P)
    needed = Answer(np.ceil(bound), first_to_reach, wrong={ROUNDED_DOWN: np.floor(bound)})
    return Variant(dict(q=q, n=n, P=P), dict(hit=chance_of_hit(q, n), needed=needed))


def will_fit(measured: Mapping[str, float], rng: np.random.Generator) -> Variant | None:
    """Gigabytes of three optimizers, given the bytes per parameter ``measured`` in PyTorch."""
    millions, free = 100 * rng.integers(3, 10), rng.choice([6, 8, 10, 12])
    copies, one_copy = dict(SGD=2, Momentum=3, Adam=4), 4 * millions / 1000
    if any(np.isclose(count * one_copy, free) for count in copies.values()):
        return None
    theirs = {name: measured[name] * millions / 1000 for name in copies}
    answers = {}
    for name, count in copies.items():
        wrong = {ONE_SHORT: (count - 1) * one_copy}
        answers[name.lower()] = Answer(count * one_copy, theirs[name], wrong=wrong)
    fitting = sum(count * one_copy < free for count in copies.values())
    answers["fitting"] = Answer(fitting, sum(size < free for size in theirs.values()))
    return Variant(dict(millions=millions, billions=millions / 1000, free=free), answers)


def grid_or_random(rng: np.random.Generator) -> Variant | None:
    """A full grid, and as many random trials if one hyperparameter matters and if two do."""
    side, dimensions = rng.integers(2, 6, size=2)
    q, n = rng.choice([0.05, 0.1, 0.15, 0.2]), side**dimensions
    if not 8 <= n <= 32:
        return None
    tried = {point[0] for point in product(range(side), repeat=dimensions)}
    separately = evaluated(formulas.BEST_OF_N, q=q, n=n) ** 2
    answers = dict(
        side=Answer(round(n ** (1 / dimensions)), len(tried), wrong={REPEATED: n}),
        one=chance_of_hit(q, n),
        two=chance_of_hit(q**2, n, {SEPARATELY: separately}),
    )
    return Variant(dict(n=n, dimensions=dimensions, q=q, both=q**2), answers)


def provide(bytes_per_parameter: Mapping[str, float]) -> None:
    """Draw the variants of the page's drills."""
    drill("choosing-optimizers-ten-trials", trials)
    drill("choosing-optimizers-will-fit", partial(will_fit, bytes_per_parameter))
    drill("choosing-optimizers-grid-or-random", grid_or_random)
