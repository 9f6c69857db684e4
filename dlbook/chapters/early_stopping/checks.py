"""The checks of the page ``early-stopping``."""

import torch
from sklearn.linear_model import Ridge

from dlbook.chapters.early_stopping import formulas
from dlbook.chapters.early_stopping.regression import RATE, wave_regression
from dlbook.experiments import shrinkage
from dlbook.notebook import Case, check, device, precision


def stopping_shrinkage() -> None:
    """Compare the share kept after t steps with PyTorch's SGD, along the Hessian's axes."""
    x, y, curvatures, axes, w_star = wave_regression()
    w = torch.zeros(16, dtype=precision(), device=device(), requires_grad=True)
    sgd, path = torch.optim.SGD([w], RATE), []
    for _ in range(12):
        sgd.zero_grad()
        loss = torch.nn.functional.mse_loss(w.new_tensor(x) @ w, w.new_tensor(y)) / 2
        loss.backward()
        sgd.step()
        path.append(w.detach() @ w.new_tensor(axes))
    check(
        formulas.STOPPING_SHRINKAGE,
        Case(
            dict(eta=RATE, h=curvatures, w_star=w_star),
            torch.stack(path),
            over=dict(t=range(1, 13)),
            implementations={"NumPy": shrinkage.descend(x, y, RATE, 12)[1:] @ axes},
        ),
        reference="<<PyTorch's SGD on a regression with 16 features || "
        "SGD von PyTorch auf einer Regression mit 16 Merkmalen>>",
    )


def ridge_shrinkage() -> None:
    """Compare the share that ridge keeps with scikit-learn's fit, along the Hessian's axes."""
    x, y, curvatures, axes, w_star = wave_regression()
    cases = [
        Case(
            dict(lam=lam, h=curvatures, w_star=w_star),
            Ridge(len(x) * lam, fit_intercept=False).fit(x, y).coef_ @ axes,
            implementations={"NumPy": shrinkage.ridge(x, y, lam) @ axes},
        )
        for lam in (0.003, 0.4)
    ]
    check(
        formulas.RIDGE_SHRINKAGE,
        cases,
        reference="<<scikit-learn's ridge regression || Ridge-Regression von scikit-learn>>",
    )
