"""The experiments of the page ``double-descent`` on digits and on Gaussian data."""

from typing import NamedTuple

import numpy as np

from dlbook.chapters.double_descent import figures
from dlbook.data.embedded import digits
from dlbook.experiments.double_descent import Sweep, excess_risks, expected_risk, random_features
from dlbook.notebook import figure, generator, insert

EXAMPLES, RIDGES = 300, (0, 1, 100)
WIDTHS = (10, 20, 40, 70, 100, 150, 200, 250, 280, 300, 320, 360, 450, 600, 1000, 3000)
PEAK = WIDTHS.index(EXAMPLES)


def width_sweep() -> dict[int, Sweep]:
    """Fit random features to digits: for each of ``RIDGES``, results (seeds, widths)."""
    data = digits()
    runs = np.array(
        [random_features(data, EXAMPLES, WIDTHS, RIDGES, generator(i)) for i in range(5)]
    )
    sweeps = {ridge: Sweep(*runs[:, :, row].swapaxes(0, 1)) for row, ridge in enumerate(RIDGES)}
    insert(
        rate=dict(zip(WIDTHS, np.median(sweeps[0].test_error, axis=0), strict=True)),
        length=dict(zip(WIDTHS, np.median(sweeps[0].norm, axis=0), strict=True)),
    )
    return sweeps


def whole_curve(sweep: Sweep) -> None:
    """Draw both error rates and the weight norm against the width."""
    curves = sweep.train_error, sweep.test_error, sweep.norm
    figure("digits", figures.whole_curve(WIDTHS, EXAMPLES, *curves))


def with_ridge(sweeps: dict[int, Sweep]) -> np.ndarray:
    """Draw the test errors (ridges, seeds, widths) under each penalty, and return them."""
    errors = np.array([sweep.test_error for sweep in sweeps.values()])
    figure("ridge", figures.with_ridge(WIDTHS, EXAMPLES, dict(zip(sweeps, errors, strict=True))))
    insert(ridged=np.median(errors[..., PEAK], axis=1))
    return errors


class Risks(NamedTuple):
    """The theory for 1 to 200 features under both signals; simulation over theory, (2, sizes)."""

    even: np.ndarray
    ordered: np.ndarray
    ratios: np.ndarray


def gaussian_risks() -> Risks:
    """Fit ever more of 200 Gaussian features to 40 examples, in theory and in a simulation."""
    n, noise, rng = 40, 0.2, generator(23)
    sizes, simulated = range(1, 201), [1, 2, 3, 5, 8, 13, 20, 30, 50, 70, 110, 200]
    signals = {
        "<<signal spread evenly || Signal gleichmäßig verteilt>>": np.ones(200),
        "<<signal mostly in the first features || Signal vor allem in den ersten Merkmalen>>": (
            1 / np.array(sizes)
        ),
    }
    theories, means = {}, {}
    for name, signal in signals.items():
        truth = signal / np.linalg.norm(signal)
        theories[name] = np.array([expected_risk(truth, n, d, noise) for d in sizes])
        trials = [excess_risks(truth, n, d, noise, 200, rng) for d in simulated]
        means[name] = np.array([risks.mean() for risks in trials])
    figure("theory", figures.theory_and_simulation(n, simulated, theories, means))

    even, ordered = theories.values()
    insert(
        even_end=even[-1],
        ordered_best=sizes[ordered.argmin()],
        ordered_low=ordered.min(),
        ordered_end=ordered[-1],
    )
    ratios = [means[name] / theories[name][np.isin(sizes, simulated)] for name in signals]
    return Risks(even, ordered, np.array(ratios))
