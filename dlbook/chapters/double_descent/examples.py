"""The hand calculations and exercises of the page ``double-descent``."""

import numpy as np

from dlbook.experiments.double_descent import expected_risk, least_squares
from dlbook.notebook import insert


def shortest_fits() -> None:
    """Fit one example with one, two and three features."""
    rows, y = ([1.0], [1.0, 2], [1.0, 2, 1]), np.array([6.0])
    weights = [least_squares(np.array([row]), y) for row in rows]
    insert(by_hand=weights, squares=[w @ w for w in weights])


def exercises() -> None:
    """The numbers in the solutions."""
    truth, noise_variance = 5, 0.25
    predictions = {"a": np.array([3.5, 4.5, 4, 4]), "b": np.array([3.0, 7, 4, 6])}
    parts = {
        name: [f_hat.mean(), f_hat.var(), np.mean((f_hat - truth) ** 2) + noise_variance]
        for name, f_hat in predictions.items()
    }
    insert(parts=parts, predictions=predictions)

    x, y = np.array([[1.0, 1, 0], [0, 1, 1]]), np.array([3.0, 6])
    shortest, other = least_squares(x, y), np.array([3.0, 0, 6])
    insert(
        rows=x,
        gram=x @ x.T,
        c=np.linalg.solve(x @ x.T, y),
        shortest=shortest.round(9),
        shortest_square=shortest @ shortest,
        other_square=other @ other,
        rest=(other - shortest).round(9),
    )

    unit = np.full(100, 0.1)
    insert(more_data=[expected_risk(unit, n, 100, 0.5) for n in (50, 90, 110, 400)])

    w, example = np.array([3.0, -1]), np.array([[1.0, 2]])
    for _ in range(100):
        w = w - 0.1 * example.T @ (example @ w - 6)
    insert(end=w, end_square=w @ w)
