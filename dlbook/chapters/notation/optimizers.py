"""The book's update rules, penalties and schedules, translated into PyTorch's arguments."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import torch
from torch.nn import functional as F
from torch.optim import SGD, Adam, AdamW, Optimizer, RMSprop
from torch.optim.lr_scheduler import CosineAnnealingLR, LambdaLR, LinearLR, LRScheduler, StepLR

from dlbook.chapters.notation.examples import inputs
from dlbook.chapters.notation.translation import Translation
from dlbook.experiments.descent import Gradient, Trajectory, descend, torch_descend
from dlbook.notebook import device, insert, precision, tensor
from dlbook.scratch import rules, schedules
from dlbook.scratch.gradcheck import central_difference

START, STEPS = (1.0, -2.0), 12


def slope(w: np.ndarray) -> np.ndarray:
    """The gradient of a bumpy bowl over two weights."""
    return np.array([1.0, 4.0]) * w + np.sin(3 * w)


def ours(rule: rules.Rule, gradient: Gradient = slope, **settings: Any) -> Trajectory:
    """Descend with one of the book's rules."""
    return descend(rule, gradient, START, STEPS, **settings)


def theirs(optimizer: type[Optimizer], gradient: Gradient = slope, **settings: Any) -> Trajectory:
    """Descend with one of PyTorch's optimizers."""
    return torch_descend(
        optimizer, gradient, START, STEPS, device=device(), dtype=precision(), **settings
    )


def history(run: Trajectory, *states: str) -> np.ndarray:
    """The weights and the named states after each step, (1 + states, steps, 2)."""
    return np.array([run.weights[1:], *(run.states[name] for name in states)])


def paths(original: Trajectory, right: Trajectory, wrong: Trajectory) -> Translation:
    """Compare three runs by their weights."""
    return Translation(original.weights, right.weights, wrong.weights)


def adam_names() -> Translation:
    """Adam's weights and moments with ``betas`` as (α, β), and as (β, α)."""
    alpha, beta = 0.6, 0.8
    book = ours(rules.adam, lr=0.1, alpha=alpha, beta=beta, eps=0.1)
    right, wrong = (
        history(theirs(Adam, lr=0.1, betas=betas, eps=0.1), "exp_avg", "exp_avg_sq")
        for betas in [(alpha, beta), (beta, alpha)]
    )
    return Translation(history(book, "mu", "v"), right, wrong)


def rmsprop_names() -> Translation:
    """RMSprop's weights and second moment with ``alpha`` as β, and as 1 − β."""
    beta = 0.8
    book = ours(rules.rmsprop, lr=0.1, beta=beta, eps=0.1)
    right, wrong = (
        history(theirs(RMSprop, lr=0.1, alpha=alpha, eps=0.1), "square_avg")
        for alpha in (beta, 1 - beta)
    )
    return Translation(history(book, "v"), right, wrong)


def rmsprop_defaults() -> None:
    """The values of ``alpha`` and ``eps`` that PyTorch's RMSprop comes with."""
    defaults = RMSprop([tensor(0.0)]).defaults
    insert(rms_alpha=defaults["alpha"], rms_eps=defaults["eps"])


def mse_gradient(w: np.ndarray) -> np.ndarray:
    """The gradient of PyTorch's ``mse_loss`` for a linear regression."""
    data, weights = inputs(), tensor(w).requires_grad_()
    loss = F.mse_loss(tensor(data.X) @ weights, tensor(data.y))
    return torch.autograd.grad(loss, weights)[0].numpy(force=True)


def half_gradient(w: np.ndarray) -> np.ndarray:
    """The gradient of half the mean squared error for the same regression."""
    data = inputs()
    return central_difference(lambda w: np.mean((data.X @ w - data.y) ** 2) / 2, w)


def adam_without_half() -> Translation:
    """Adam on ``mse_loss`` at the same rate, and at half."""
    right, wrong = (theirs(Adam, mse_gradient, lr=lr) for lr in (0.1, 0.1 / 2))
    return paths(ours(rules.adam, half_gradient, lr=0.1), right, wrong)


def penalized(factor: float) -> Gradient:
    """The gradient of the bowl plus ``factor`` times the sum of the squared weights."""
    return lambda w: slope(w) + central_difference(lambda w: factor * np.sum(w**2), w)


def penalty_with_half() -> Translation:
    """The penalty λ/2 ‖w‖², with ``weight_decay`` as λ and as λ/2."""
    right, wrong = (theirs(SGD, lr=0.1, weight_decay=decay) for decay in (0.3, 0.3 / 2))
    return paths(ours(rules.sgd, penalized(0.3 / 2), lr=0.1), right, wrong)


def coupled_decay() -> Translation:
    """Adam on a penalized loss, against ``weight_decay`` in PyTorch's Adam and in its AdamW."""
    right, wrong = (theirs(optimizer, lr=0.1, weight_decay=0.3) for optimizer in (Adam, AdamW))
    return paths(ours(rules.adam, penalized(0.3 / 2), lr=0.1), right, wrong)


def decoupled_decay() -> Translation:
    """The book's AdamW, against ``weight_decay`` in PyTorch's AdamW and in its Adam."""
    right, wrong = (theirs(optimizer, lr=0.1, weight_decay=0.3) for optimizer in (AdamW, Adam))
    return paths(ours(rules.adamw, lr=0.1, weight_decay=0.3), right, wrong)


def averaged_to_summed() -> Translation:
    """Averaged momentum, against SGD at the rate η(1 − α) and SGD with ``dampening``."""
    eta, alpha = 0.2, 0.7
    right = theirs(SGD, lr=eta * (1 - alpha), momentum=alpha)
    wrong = theirs(SGD, lr=eta, momentum=alpha, dampening=alpha)
    return paths(ours(rules.momentum, lr=eta, alpha=alpha), right, wrong)


def scheduled(scheduler: Callable[[Optimizer], LRScheduler], lr: float, steps: int) -> np.ndarray:
    """The number t of each step and the rate that a scheduler gives it, (steps, 2)."""
    optimizer = SGD([tensor(0.0)], lr=lr)
    plan, used = scheduler(optimizer), []
    for _ in range(steps):
        used.append((plan.last_epoch + 1, optimizer.param_groups[0]["lr"]))
        optimizer.step()
        plan.step()
    return np.array(used)


def schedulers() -> Translation:
    """Four schedulers after t − 1 calls, against the book's schedules at step t and at t + 1."""
    lr, steps = 0.2, 9
    pairs: list[tuple[Callable[[int, float], float], Callable[[Optimizer], LRScheduler]]] = [
        (schedules.inverse_sqrt, partial(LambdaLR, lr_lambda=lambda calls: (calls + 1) ** -0.5)),
        (
            partial(schedules.step_decay, step_size=3, gamma=0.5),
            partial(StepLR, step_size=3, gamma=0.5),
        ),
        (
            partial(schedules.cosine, total_steps=steps, min_lr=0.01),
            partial(CosineAnnealingLR, T_max=steps, eta_min=0.01),
        ),
        (
            partial(schedules.warmup, warmup_steps=4),
            partial(LinearLR, start_factor=1 / 4, total_iters=4 - 1),
        ),
    ]

    def in_the_book(shift: int) -> np.ndarray:
        numbers = range(1, steps + 1)
        return np.array([[(t, rate(t + shift, lr)) for t in numbers] for rate, _ in pairs])

    used = np.array([scheduled(scheduler, lr, steps) for _, scheduler in pairs])
    return Translation(used, in_the_book(shift=0), in_the_book(shift=1))
