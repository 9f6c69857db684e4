"""The hand calculations of the page ``double-descent``, with numbers that change."""

from functools import partial

import numpy as np

from dlbook.chapters.double_descent import formulas, labs, references
from dlbook.notebook import check_lab, drill, evaluated
from dlbook.practice import Answer, Variant

SAMPLE_VARIANCE = (
    "<<The four outcomes are all there are, so divide by 4, not by 3. || "
    "Die vier Ergebnisse sind alle, die es gibt; teilen Sie also durch 4, nicht durch 3.>>"
)
AROUND_TRUTH = (
    "<<The variance measures the distance from the model's own mean, not from the truth. || "
    "Die Varianz misst den Abstand vom eigenen Mittelwert des Modells, nicht von der Wahrheit.>>"
)
NO_NOISE = "<<The noise of the target is missing. || Das Rauschen des Zielwerts fehlt.>>"
PLAIN_SIGMA = (
    "<<The noise enters with its variance, the square of σ. || "
    "Das Rauschen geht mit seiner Varianz ein, dem Quadrat von σ.>>"
)
NO_BIAS = (
    "<<Beyond the threshold there is a bias too. || Jenseits der Schwelle kommt der Bias hinzu.>>"
)
NO_MINUS_ONE = "<<The denominator lacks its −1. || Im Nenner fehlt die −1.>>"
WITH_NOISE = (
    "<<That is the test error. The excess risk leaves out the new target's noise. || "
    "Das ist der Testfehler. Das Exzessrisiko lässt das Rauschen des neuen Zielwerts weg.>>"
)
NOT_SQUARED = "<<That is the norm, not its square. || Das ist die Norm, nicht ihr Quadrat.>>"


def bias_and_variance(rng: np.random.Generator) -> Variant | None:
    """A biased, steady model against an unbiased, unsteady one. Either may win."""
    f, sigma = int(rng.integers(5, 10)), rng.choice([0.5, 2])
    means = dict(a=f + rng.choice([-2, -1, 1, 2]), b=f)
    spreads = dict(
        a=rng.permutation(rng.choice([[-1, 0, 0, 1], [-1, -1, 1, 1]])),
        b=rng.permutation(rng.choice([[-2, -1, 1, 2], [-2, 0, 0, 2], [-3, -1, 1, 3]])),
    )
    predictions = {name: means[name] + spread for name, spread in spreads.items()}
    answers = {}
    for name, f_hat in predictions.items():
        error = partial(evaluated, formulas.BIAS_VARIANCE, f_hat=f_hat, f=f, sigma=sigma)
        answers[f"variance_{name}"] = Answer(
            np.mean(spreads[name] ** 2),
            np.mean(np.subtract.outer(f_hat, f_hat) ** 2) / 2,
            wrong={SAMPLE_VARIANCE: f_hat.var(ddof=1), AROUND_TRUTH: np.mean((f_hat - f) ** 2)},
        )
        answers[f"error_{name}"] = Answer(
            error(),
            np.mean(np.subtract.outer([f - sigma, f + sigma], f_hat) ** 2),
            wrong={NO_NOISE: error("no noise"), PLAIN_SIGMA: error("plain sigma")},
        )
    lead = answers["error_b"].value - answers["error_a"].value
    values = dict(predictions, f=f, sigma=sigma, mean=means, spread=spreads)
    return Variant(dict(values, winner="A" if lead > 0 else "B"), answers) if lead else None


def shortest_solution(rng: np.random.Generator) -> Variant | None:
    """Two short rows that are not perpendicular, and a solution in whole numbers."""
    X, c = rng.choice([-1, 0, 1, 1, 2], (2, 3)), rng.choice([-2, -1, 1, 2, 3], 2)
    gram, rest = X @ X.T, np.cross(*X)
    y = gram @ c
    if gram[0, 1] == 0 or not rest.any() or not X.any(axis=0).all() or abs(y).max() > 12:
        return None
    fit, reference = (
        partial(evaluated, formulas.MINIMUM_NORM, X=X, y=y),
        references.pseudoinverse(X, y),
    )
    w, other = fit(), X.T @ c + rest
    wrong = {labs.NO_INVERSE: fit("no inverse"), labs.ONE_BY_ONE: labs.one_by_one(X, y)}
    answers = {
        name: Answer(w[j], reference[j], wrong={text: v[j] for text, v in wrong.items()})
        for j, name in enumerate(["first", "second", "third"])
    }
    answers["square"] = Answer(w @ w, reference.norm() ** 2, wrong={NOT_SQUARED: np.sqrt(w @ w)})
    values = dict(X=X, y=y, gram=gram, c=c, other=other, rest=rest, other_square=other @ other)
    return Variant(dict(values, w=X.T @ c), answers)


def more_data(rng: np.random.Generator) -> Variant | None:
    """Two sizes of the training set on either side of the peak; the inner ones are worse."""
    d, length, sigma = int(rng.choice([40, 50, 80, 100])), rng.choice([1, 2]), rng.choice([0.5, 2])
    below, above = rng.choice([4, 5, 6, 10], 2)
    sizes = dict(few=d // 2, below=d - below, above=d + above, many=d * rng.integers(2, 5))
    answers = {}
    for name, n in sizes.items():
        formula = formulas.RISK_OVER if n < d else formulas.RISK_UNDER
        risk = partial(evaluated, formula, n=n, d=d, w_star=[length], sigma=sigma)
        wrong = {NO_BIAS: risk("no bias")} if n < d else {}
        wrong |= {
            NO_MINUS_ONE: risk("no minus one"),
            PLAIN_SIGMA: risk(sigma=np.sqrt(sigma)),
            WITH_NOISE: risk() + sigma**2,
        }
        answers[name] = Answer(risk(), references.excess_risk(n, d, length, sigma), 2, wrong)
    if answers["few"].value >= min(answers["below"].value, answers["above"].value):
        return None
    gaps = {name: abs(n - d) - 1 for name, n in sizes.items()}
    values = dict(d=d, length=length, sigma=sigma, n=sizes, gap=gaps)
    return Variant(dict(values, signal=length**2, noise=sigma**2), answers)


def provide() -> None:
    """Check the lab, and draw the variants of each drill."""
    check_lab(labs.MINIMUM_NORM, references.pseudoinverse)
    drill("double-descent-bias-variance-hand", bias_and_variance)
    drill("double-descent-shortest-solution", shortest_solution)
    drill("double-descent-more-data-can-hurt", more_data)
