"""The checks of what a budget of random trials buys."""

from functools import cache
from itertools import product

import numpy as np

from dlbook.chapters.choosing_optimizers import formulas
from dlbook.notebook import Case, check

ENUMERATION = "<<counting all sequences of trials || Abzählen aller Versuchsfolgen>>"


@cache
def counted_searches() -> list[Case]:
    """Three searches: a share q of good settings, n trials, the share P of sequences that hit."""
    cases = []
    for good, settings, n in (3, 10, 4), (1, 7, 3), (2, 11, 2):
        hits = [min(ranks) < good for ranks in product(range(settings), repeat=n)]
        cases.append(Case(dict(q=good / settings, n=n, P=np.mean(hits))))
    return cases


def best_of_n() -> None:
    """Compare the chance of a hit with the share of all sequences of trials that have one."""
    check(formulas.BEST_OF_N, counted_searches(), reference=ENUMERATION)


def trials() -> None:
    """Compare the trials needed for a counted chance with the length of the counted sequences."""
    check(formulas.TRIALS, counted_searches(), reference=ENUMERATION)
