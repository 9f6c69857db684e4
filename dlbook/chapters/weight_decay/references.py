"""scikit-learn's ridge and lasso, with the strength scaled as in the book."""

import numpy as np
from sklearn.linear_model import Lasso, Ridge


def sklearn_ridge(x: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """The weights (d,). scikit-learn sums this loss over the examples, where we average."""
    return Ridge(len(x) * lam, fit_intercept=False).fit(x, y).coef_


def sklearn_lasso(x: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """The weights (d,), iterated almost to the rounding error."""
    return Lasso(lam, fit_intercept=False, tol=1e-13, max_iter=10_000).fit(x, y).coef_
