"""The checks of the page ``double-descent``."""

import numpy as np

from dlbook.chapters.double_descent import formulas
from dlbook.chapters.double_descent.polynomials import curve
from dlbook.experiments.double_descent import excess_risks, least_squares, polynomial_fit
from dlbook.notebook import Case, check, generator, independent

GAUSSIAN = (
    "<<least squares on simulated Gaussian data || "
    "kleinste Quadrate auf simulierten gaußschen Daten>>"
)


def simulated(w_star: np.ndarray, n: int, sigma: float, rng: np.random.Generator) -> Case:
    """The excess risks of 40,000 fits, each to ``n`` fresh Gaussian examples."""
    d = len(w_star)
    risks = excess_risks(w_star, n, d, sigma, 40_000, rng)
    return Case(dict(w_star=w_star, n=n, d=d, sigma=sigma), samples=risks)


def bias_variance() -> None:
    """Compare both sides at one place, over all outcomes of a noise that is +0.6 or -0.6."""
    sigma, x, place = 0.6, np.linspace(-1, 1, 6), np.array([0.35])
    noise = independent(train=[[-sigma, sigma]] * len(x), test=[-sigma, sigma])
    targets, f = curve(x)[:, None] + noise["train"], curve(place)[0]
    fits = [polynomial_fit(x, targets, d, place)[0] for d in (2, 3, 9)]
    check(
        formulas.BIAS_VARIANCE,
        [Case(dict(f=f, y=f + noise["test"], sigma=sigma, f_hat=f_hat)) for f_hat in fits],
        kind="identity",
        reference="<<polynomial fits to all outcomes of two-valued noise || "
        "Polynomanpassungen an alle Ausgänge eines zweiwertigen Rauschens>>",
    )


def minimum_norm() -> None:
    """Compare the shortest exact fit with LAPACK's, for wide and for square matrices."""
    rng, cases = generator(10), []
    for n, d in ((3, 7), (4, 4), (2, 9)):
        X, y = rng.normal(size=(n, d)), rng.normal(size=n)
        if n == d:
            X += 6 * np.eye(n)  # a random square matrix can be nearly singular
        ours = {"least_squares": least_squares(X, y)}
        cases.append(Case(dict(X=X, y=y), np.linalg.lstsq(X, y)[0], implementations=ours))
    check(
        formulas.MINIMUM_NORM,
        cases,
        reference="<<LAPACK's least squares by SVD || kleinste Quadrate per SVD aus LAPACK>>",
    )


def risk_under() -> None:
    """Compare the risk with the mean of simulated fits of 3 weights to 15 examples."""
    case = simulated(np.array([1.0, -2, 0.5]), n=15, sigma=1.5, rng=generator(20))
    check(formulas.RISK_UNDER, case, kind="expectation", reference=GAUSSIAN)


def risk_over() -> None:
    """Compare the risk with the mean of simulated fits of 15 weights to 3 examples."""
    mostly_bias = simulated(np.linspace(-1, 1, 15), n=3, sigma=0.5, rng=generator(21))
    mostly_noise = simulated(np.full(15, 0.05), n=3, sigma=1.5, rng=generator(22))
    check(formulas.RISK_OVER, [mostly_bias, mostly_noise], kind="expectation", reference=GAUSSIAN)
