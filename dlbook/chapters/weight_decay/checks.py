"""The checks of the page ``weight-decay``."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch

from dlbook.chapters.weight_decay import formulas
from dlbook.chapters.weight_decay.references import sklearn_lasso, sklearn_ridge
from dlbook.experiments import shrinkage
from dlbook.experiments.descent import torch_replay
from dlbook.notebook import Case, check, device, generator, precision
from dlbook.scratch import optim, penalties
from dlbook.scratch.gradcheck import central_difference
from dlbook.scratch.nn import Parameter
from dlbook.scratch.rules import debias
from dlbook.scratch.tensor import Tensor

START, TARGET = (1.5, -2.0, 0.7), (0.2, 1.0, -3.0)


def slope(formula: Callable[..., float]) -> np.ndarray:
    """The gradient of a penalized loss at START, if the loss is the squared distance to TARGET."""
    return central_difference(lambda w: formula(w=w, loss=np.sum((w - TARGET) ** 2)), START, 0.25)


def our_gradient(penalty: Callable[..., Tensor], lam: float) -> np.ndarray | None:
    """The same gradient, from our backward pass through a penalty."""
    w = Parameter(np.array(START))
    loss = ((w - np.array(TARGET)) ** 2).sum() + penalty([w], lam)
    loss.backward()
    return w.grad


def our_steps(
    kind: Callable[..., optim.Optimizer], gradients: np.ndarray, **settings: Any
) -> list[np.ndarray]:
    """The weights after each step that one of our optimizers takes from START."""
    w = Parameter(np.array(START))
    optimizer, path = kind([w], **settings), []
    for gradient in gradients:
        w.grad = gradient
        optimizer.step()
        path.append(w.data.copy())
    return path


def l2_penalty() -> None:
    """Compare the penalized loss's gradient with a step of PyTorch's SGD with weight decay."""
    lam = 0.3
    w = torch.tensor(START, dtype=precision(), device=device(), requires_grad=True)
    loss = ((w - w.new_tensor(TARGET)) ** 2).sum()
    loss.backward()
    torch.optim.SGD([w], lr=1, weight_decay=lam).step()
    check(
        formulas.L2_PENALTY,
        Case(
            dict(lam=lam, d=3),
            w.new_tensor(START) - w,
            through=slope,
            implementations={"NumPy": our_gradient(penalties.l2_penalty, lam)},
        ),
        kind="definition",
        reference="<<its gradient is the step of PyTorch's SGD with weight_decay || "
        "sein Gradient ist der Schritt von PyTorchs SGD mit weight_decay>>",
    )


def l1_penalty() -> None:
    """Compare the penalized loss's gradient with PyTorch's, through its 1-norm."""
    lam = 0.3
    w = torch.tensor(START, dtype=precision(), device=device(), requires_grad=True)
    loss = ((w - w.new_tensor(TARGET)) ** 2).sum() + lam * torch.linalg.vector_norm(w, 1)
    loss.backward()
    check(
        formulas.L1_PENALTY,
        Case(
            dict(lam=lam, d=3),
            w.grad,
            through=slope,
            implementations={"NumPy": our_gradient(penalties.l1_penalty, lam)},
        ),
        kind="definition",
        reference="<<its gradient, by PyTorch's autograd and 1-norm || "
        "sein Gradient, mit Autograd und 1-Norm von PyTorch>>",
    )


def decay_update() -> None:
    """Compare the update with eight steps of PyTorch's SGD on random gradients."""
    g = generator(1).normal(size=(8, 3))
    settings = dict(lr=0.2, weight_decay=0.7)
    run = torch_replay(torch.optim.SGD, g, START, device=device(), dtype=precision(), **settings)
    check(
        formulas.DECAY_UPDATE,
        Case(
            dict(w=run.weights, g=g, eta=0.2, lam=0.7),
            run.weights[1:],
            over=dict(t=range(1, 9)),
            implementations={"NumPy": our_steps(optim.SGD, g, **settings)},
        ),
        reference="<<PyTorch's SGD with weight_decay || SGD von PyTorch mit weight_decay>>",
    )


def adamw_update() -> None:
    """Compare the update with eight steps of PyTorch's AdamW, whose moments it is given."""
    g = generator(1).normal(size=(8, 3))
    settings = dict(lr=0.2, betas=(0.6, 0.8), eps=0.1, weight_decay=0.7)
    run = torch_replay(torch.optim.AdamW, g, START, device=device(), dtype=precision(), **settings)
    mu_hat = [debias(mu, 0.6, t) for t, mu in enumerate(run.states["exp_avg"], 1)]
    v_hat = [debias(v, 0.8, t) for t, v in enumerate(run.states["exp_avg_sq"], 1)]
    check(
        formulas.ADAMW_UPDATE,
        Case(
            dict(w=run.weights, mu_hat=mu_hat, v_hat=v_hat, eta=0.2, lam=0.7, eps=0.1),
            run.weights[1:],
            over=dict(t=range(1, 9)),
            implementations={"NumPy": our_steps(optim.AdamW, g, **settings)},
        ),
        reference="<<PyTorch's AdamW || AdamW von PyTorch>>",
    )


def ridge_solution() -> None:
    """Compare the solution with scikit-learn's, on 60, 8 and 5 examples of eight features."""
    (x, y), _ = shrinkage.sparse_problem(generator(2))
    cases = [
        Case(
            dict(X=x[:n], y=y[:n], n=n, d=8, lam=0.3),
            sklearn_ridge(x[:n], y[:n], 0.3),
            implementations={"NumPy": shrinkage.ridge(x[:n], y[:n], 0.3)},
        )
        for n in (60, 8, 5)
    ]
    check(
        formulas.RIDGE_SOLUTION,
        cases,
        reference="<<scikit-learn's ridge regression || Ridge-Regression von scikit-learn>>",
    )


def soft_threshold() -> None:
    """Compare the threshold with scikit-learn's lasso, on orthogonal features of curvatures h."""
    w_star = np.array([2.0, -1.3, 0.2, -0.1, 0.6])
    h, lam = np.array([0.5, 2.0, 1.5, 0.7, 3.0]), 0.4
    x = np.diag(np.sqrt(len(h) * h))
    ours = [penalties.soft_threshold(w, size) for w, size in zip(w_star, lam / h, strict=True)]
    check(
        formulas.SOFT_THRESHOLD,
        Case(
            dict(w_star=w_star, h=h, lam=lam),
            sklearn_lasso(x, x @ w_star, lam),
            implementations={"NumPy": ours},
        ),
        reference="<<scikit-learn's lasso on orthogonal features || "
        "Lasso von scikit-learn auf orthogonalen Merkmalen>>",
    )
