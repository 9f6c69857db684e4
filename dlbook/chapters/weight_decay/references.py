"""Ridge, lasso and AdamW from scikit-learn and PyTorch, with the strength scaled as in the book."""

from typing import Any

import numpy as np
import torch
from sklearn.linear_model import Lasso, Ridge
from torch.nn.functional import mse_loss


def sklearn_ridge(x: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """The weights (d,). scikit-learn sums this loss over the examples, where we average."""
    return Ridge(len(x) * lam, fit_intercept=False).fit(x, y).coef_


def sklearn_lasso(x: np.ndarray, y: np.ndarray, lam: float) -> np.ndarray:
    """The weights (d,), iterated almost to the rounding error."""
    return Lasso(lam, fit_intercept=False, tol=1e-13, max_iter=10_000).fit(x, y).coef_


def torch_ridge(x: np.ndarray, y: np.ndarray, lam: float) -> torch.Tensor:
    """One Newton step from zero, which ends in the minimum of a quadratic loss."""

    def loss(w: torch.Tensor) -> torch.Tensor:
        return mse_loss(torch.tensor(x) @ w, torch.tensor(y)) / 2 + lam / 2 * w @ w

    zero = torch.zeros(x.shape[1], dtype=torch.float64)
    derivatives = torch.autograd.functional
    return -torch.linalg.solve(derivatives.hessian(loss, zero), derivatives.jacobian(loss, zero))


def torch_adamw(*arguments: Any) -> tuple[torch.Tensor, ...]:
    """One step of PyTorch's AdamW, with the arguments and results of the lab."""
    w, g, mu, v = map(torch.tensor, arguments[:4])
    t, lr, alpha, beta, eps, lam = arguments[4:]
    adamw, w.grad = torch.optim.AdamW([w], lr, (alpha, beta), eps, lam), g
    adamw.state[w] = dict(step=torch.tensor(t - 1.0), exp_avg=mu, exp_avg_sq=v)
    adamw.step()
    return w, mu, v
