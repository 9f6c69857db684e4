"""The shortest exact fit as the reader writes it, and the mistakes that the grader knows."""

from collections.abc import Iterator

import numpy as np

from dlbook.practice import Lab

NO_INVERSE = (
    "<<You combine the rows with the targets themselves. Solve for the coefficients first. || "
    "Sie kombinieren die Zeilen mit den Zielwerten selbst. Bestimmen Sie erst die Koeffizienten.>>"
)
ONE_BY_ONE = (
    "<<You fit each example on its own. That works only if the rows are perpendicular. || "
    "Sie passen jedes Beispiel für sich an. Das geht nur bei zueinander senkrechten Zeilen.>>"
)


def minimum_norm(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    """<<The shortest w with x @ w == y. || Das kürzeste w mit x @ w == y.>>"""
    c = np.linalg.solve(x @ x.T, y)
    return x.T @ c


def systems(rng: np.random.Generator) -> Iterator[tuple[np.ndarray, np.ndarray]]:
    """One example, a square system, wide ones, and tiny features.

    With a feature that is always zero, the normal equations fail alike on every machine. Without
    it, rounding would decide between an error and arbitrary numbers.
    """
    wide = np.array([[1.0, 1.0, 0.0, 0.0], [0.0, 1.0, 0.0, 1.0]])
    yield np.array([[1.0, 2.0]]), np.array([5.0])
    yield np.array([[1.0, 2.0], [1.0, -1.0]]), np.array([4.0, 1.0])
    yield wide, np.array([3.0, 9.0])
    yield np.insert(rng.normal(size=(3, 6)).round(1), 4, 0, axis=1), np.array([1.0, -2.0, 0.5])
    yield 1e-5 * wide, np.array([3.0, 9.0])


def by_orthonormal_basis(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    basis, triangle = np.linalg.qr(x.T)
    return basis @ np.linalg.solve(triangle.T, y)


def one_by_one(x: np.ndarray, y: np.ndarray) -> np.ndarray:
    return x.T @ (y / (x**2).sum(axis=1))


MINIMUM_NORM = Lab(
    minimum_norm,
    alternative=by_orthonormal_basis,
    cases=systems,
    mistakes={
        "<<Your way needs d ≤ n. With more features, the matrix that you use has no inverse. || "
        "Ihr Weg setzt d ≤ n voraus. Bei mehr Merkmalen hat Ihre Matrix keine Inverse.>>": (
            lambda x, y: np.linalg.solve(x.T @ x, x.T @ y)
        ),
        "<<You return the coefficients of the rows. The weights are their combination. || "
        "Sie geben die Koeffizienten der Zeilen zurück. Die Gewichte sind deren "
        "Linearkombination.>>": lambda x, y: np.linalg.solve(x @ x.T, y),
        "<<You use only the first n features. That fits exactly, but is not the shortest fit. || "
        "Sie nutzen nur die ersten n Merkmale. Das passt exakt, ist aber nicht die kürzeste "
        "Lösung.>>": (
            lambda x, y: np.pad(np.linalg.solve(x[:, : len(x)], y), (0, x.shape[1] - len(x)))
        ),
        "<<In NumPy, / and ** -1 invert each entry, not the matrix. || "
        "In NumPy bilden / und ** -1 den Kehrwert jedes Eintrags, nicht die Inverse.>>": (
            lambda x, y: x.T @ (x @ x.T) ** -1 @ y
        ),
        "<<A small constant on the diagonal is a ridge penalty, and spoils the exact fit. || "
        "Eine kleine Konstante auf der Diagonalen ist ein Ridge-Strafterm und verdirbt die exakte "
        "Anpassung.>>": lambda x, y: x.T @ np.linalg.solve(x @ x.T + 1e-8 * np.eye(len(x)), y),
        NO_INVERSE: lambda x, y: x.T @ y,
        ONE_BY_ONE: one_by_one,
    },
)
