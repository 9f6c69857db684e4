"""The descents behind the exam's tasks on weight decay and on three optimizers in a ravine."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from torch.optim import SGD, Adam, AdamW, Optimizer

from dlbook.chapters.exam_2 import figures
from dlbook.experiments.descent import Gradient, Quadratic, descend, torch_descend
from dlbook.notebook import device, figure, insert, precision
from dlbook.scratch import rules
from dlbook.scratch.penalties import soft_threshold

H, C = 4, 3  # curvature and minimum of the parabola that is penalized
RAVINE, START, STEPS = Quadratic((2.0, 17.5)), (-10.0, 4.0), 25
RATE, ALPHA = 0.1, 0.8  # of gradient descent and momentum in the ravine
ADAM_RATE = 1.0
AROUND_LIMIT = (0.97, 1.03)  # shares of the largest stable rate


def torch_path(
    optimizer: type[Optimizer], gradient: Gradient, start: ArrayLike, steps: int, **settings: Any
) -> np.ndarray:
    """The weights (steps + 1, ...) under one of PyTorch's optimizers, on the book's device."""
    return torch_descend(
        optimizer, gradient, start, steps, device=device(), dtype=precision(), **settings
    ).weights


def decay_alone() -> tuple[list[float], list[float]]:
    """A weight without gradient after a step of Adam and of AdamW: ours, then PyTorch's."""
    w, lr, decay = 2.0, 0.1, 0.2
    coupled, _ = rules.adam(w, decay * w, {}, 1, lr=lr)
    decoupled, _ = rules.adamw(w, 0.0, {}, 1, lr=lr, weight_decay=decay)
    insert(decay=dict(w=w, lr=lr, lam=decay), coupled=coupled, decoupled=decoupled)
    theirs = [
        torch_path(optimizer, np.zeros_like, w, 1, lr=lr, weight_decay=decay)[1]
        for optimizer in (Adam, AdamW)
    ]
    return [coupled, decoupled], theirs


def decayed_descent(h: float, c: float, lam: float, eta: float, steps: int = 120) -> np.ndarray:
    """The path of PyTorch's SGD with weight decay on the loss h (w − c)² / 2."""
    return torch_path(SGD, lambda w: h * (w - c), 0.7, steps, lr=eta, weight_decay=lam)


def decay_limit() -> list[float]:
    """How far from the minimum the descent ends, just below and just above the limiting rate."""
    lam = 2
    target, limit = decayed_descent(H, C, lam, eta=0.05)[-1], 2 / (H + lam)
    insert(parabola=dict(h=H, c=C, lam=lam), target=target, limit=limit)
    return [abs(decayed_descent(H, C, lam, share * limit)[-1] - target) for share in AROUND_LIMIT]


def lasso_minimum(h: float, c: float, lam: float) -> float:
    """The weight on a fine grid at which h (w − c)² / 2 + λ |w| is least."""
    w = np.arange(-8000, 8001) / 2000
    return w[np.argmin(h / 2 * (w - c) ** 2 + lam * abs(w))]


def lasso_threshold() -> tuple[float, float, float]:
    """The L1 minimum below the threshold, by search and by soft thresholding, and the one at it."""
    threshold = H * C
    insert(threshold=threshold)
    below, at = (lasso_minimum(H, C, lam) for lam in (threshold - 1, threshold))
    return below, float(soft_threshold(C, (threshold - 1) / H)), at


def three_paths() -> tuple[np.ndarray, np.ndarray]:
    """Draw Adam, gradient descent and momentum; return each library's paths (3, steps + 1, 2)."""
    task = RAVINE.gradient, START, STEPS
    ours = [
        descend(rules.adam, *task, lr=ADAM_RATE).weights,
        descend(rules.sgd, *task, lr=RATE).weights,
        descend(rules.momentum, *task, lr=RATE, alpha=ALPHA).weights,
    ]
    theirs = [
        torch_path(Adam, *task, lr=ADAM_RATE),
        torch_path(SGD, *task, lr=RATE),
        torch_path(SGD, *task, lr=RATE * (1 - ALPHA), momentum=ALPHA),
    ]
    figure("paths", figures.path_panels(RAVINE, ours))
    insert(path_steps=STEPS, start=START, rate=RATE, alpha=ALPHA, adam_rate=ADAM_RATE)
    after = [path[1] for path in ours]
    insert(after=after, shortened=np.mean((after[2] - START) / (after[1] - START)))
    return np.array(ours), np.array(theirs)


def rate_limits() -> list[np.ndarray]:
    """Read the curvatures off one step, and bound the rates of gradient descent and momentum.

    Returns the final losses of the two methods just below their bounds, and just above.
    """
    factors = descend(rules.sgd, RAVINE.gradient, START, 1, lr=RATE).weights[1] / START
    flat, steep = curvatures = (1 - factors) / RATE
    limits = np.array([2, 2 * (1 + ALPHA) / (1 - ALPHA)]) / steep
    insert(factors=factors, curvatures=curvatures, condition=steep / flat, limits=limits)
    guess = 16  # the curvature for those who have found none
    insert(guess=guess, substitute=limits * steep / guess)
    alphas = np.array([[0.0], [ALPHA]])
    runs = [
        descend(
            rules.momentum, RAVINE.gradient, START, 300, lr=share * limits[:, None], alpha=alphas
        )
        for share in AROUND_LIMIT
    ]
    return [RAVINE(run.weights[-1]) for run in runs]


def adam_on_scaled_loss() -> np.ndarray:
    """Adam's path (steps + 1, 2) in the ravine, with the loss multiplied by 10."""
    scale = 10
    insert(loss_scale=scale)
    run = descend(rules.adam, lambda w: scale * RAVINE.gradient(w), START, STEPS, lr=ADAM_RATE)
    return run.weights
