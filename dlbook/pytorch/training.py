"""The training loop: one for every experiment and every device."""

import time
from collections.abc import Callable, Iterator
from contextlib import nullcontext
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional as F
from tqdm import tqdm

from dlbook.pytorch.acceleration import accelerate, autocast, channels_last, set_rates
from dlbook.pytorch.devices import require_device, seeded
from dlbook.pytorch.evaluation import Examples, Loss, evaluate, place
from dlbook.pytorch.history import EarlyStopping, History
from dlbook.pytorch.schedules import Schedule, constant


def fit(
    model: nn.Module,
    data: Examples,
    optimizer: torch.optim.Optimizer,
    *,
    seed: int,
    epochs: int | None = None,
    steps: int | None = None,
    batch_size: int = 128,
    device: str | torch.device | None = None,
    loss: Loss = F.cross_entropy,
    penalty: Callable[[nn.Module, Tensor], Tensor] | None = None,
    schedule: Schedule = constant,
    augment: Callable[[Tensor], Tensor] | None = None,
    clip: float | None = None,
    validation: Examples | None = None,
    patience: int | None = None,
    measure: Callable[[nn.Module], Any] | None = None,
    mixed_precision: bool = False,
    progress: bool = False,
) -> History:
    """Train ``model`` in place for some ``epochs`` or ``steps``, and leave it in evaluation mode.

    :param seed: decides the order of the examples, the augmentation and the dropout masks.
    :param device: where model and data go; by default, where the model is.
    :param penalty: ``penalty(model, inputs)`` is added to the loss of each batch.
    :param schedule: ``schedule(t, total)`` multiplies the learning rate at step t = 1, 2, ...
    :param clip: the largest norm that the gradient may have.
    :param patience: stop after so many epochs without a lower validation loss; restore the best.
    :param measure: ``measure(model)`` is recorded after each epoch.
    :param mixed_precision: on CUDA, run the forward pass in bfloat16.
    """
    _check_settings(epochs, steps, batch_size, clip, patience, validation)
    _check_optimizer(optimizer, model)
    if device is not None:
        model.to(require_device(device))
    x, y = place(model, data)  # all data move to the device once
    validation = None if validation is None else place(model, validation, "validation")
    batch_size = min(batch_size, len(x))
    total = steps or (epochs or 0) * (len(x) // batch_size)
    rates = [float(group["lr"]) for group in optimizer.param_groups]

    def train_step(rows: Tensor) -> Tensor:
        inputs = x.index_select(0, rows)
        inputs = channels_last(augment(inputs) if augment else inputs)
        optimizer.zero_grad()
        with autocast(x.device, mixed_precision):
            value = loss(model(inputs), y[rows])
            objective = value + penalty(model, inputs) if penalty else value
        objective.backward()
        if clip:
            nn.utils.clip_grad_norm_(model.parameters(), clip)
        optimizer.step()
        return value.detach()

    step = accelerate(train_step, optimizer)
    stopping = EarlyStopping(model, patience) if patience else None
    history, start = History(), time.perf_counter()
    # Even a disabled bar takes a lock between processes, which a forked worker would leak.
    display = tqdm(total=total, unit="step") if progress else nullcontext()
    with seeded(seed, x.device), display as bar:
        for epoch, batches in enumerate(shuffled(len(x), batch_size, total, seed), start=1):
            model.train()
            losses = []
            for rows in batches.to(x.device):
                factor = schedule(len(history.learning_rate) + 1, total)
                set_rates(optimizer, rates, factor)
                history.learning_rate.append(rates[0] * factor)
                losses.append(step(rows))
                if bar:
                    bar.update()
            model.eval()
            set_rates(optimizer, rates)
            history.step_loss += torch.stack(losses).tolist()  # only now do we wait for the device
            history.train_loss.append(sum(history.step_loss[-len(losses) :]) / len(losses))
            if validation is not None:
                score = evaluate(model, validation, loss)
                history.validation_loss.append(score.loss)
                history.validation_error.append(score.error)
                if bar:
                    bar.set_postfix_str(f"epoch {epoch}, validation error {score.error:.2%}")
            if measure:
                history.measured.append(measure(model))
            history.seconds.append(time.perf_counter() - start)
            if stopping and stopping.should_stop(epoch, score.loss):
                break
    history.best_epoch = stopping.restore() if stopping else None
    return history


def shuffled(count: int, batch_size: int, steps: int, seed: int) -> Iterator[Tensor]:
    """Yield the row numbers of each epoch, of shape (batches, batch_size), for ``steps`` batches.

    Rows that do not fill a batch sit that epoch out: a tiny batch would upset BatchNorm. NumPy
    draws the order, so that it is the same on every device.

    >>> [tuple(epoch.shape) for epoch in shuffled(10, batch_size=3, steps=7, seed=0)]
    [(3, 3), (3, 3), (1, 3)]
    """
    rng, per_epoch = np.random.default_rng(seed), count // batch_size
    for done in range(0, steps, per_epoch):
        rows = rng.permutation(count)[: min(per_epoch, steps - done) * batch_size]
        yield torch.from_numpy(rows).view(-1, batch_size)


def _check_optimizer(optimizer: torch.optim.Optimizer, model: nn.Module) -> None:
    updated = {weight for group in optimizer.param_groups for weight in group["params"]}
    if updated.isdisjoint(model.parameters()):
        raise ValueError("the optimizer holds none of this model's parameters")


def _check_settings(
    epochs: int | None,
    steps: int | None,
    batch_size: int,
    clip: float | None,
    patience: int | None,
    validation: Examples | None,
) -> None:
    if (epochs is None) == (steps is None):
        raise ValueError("give either epochs or steps")
    numbers = dict(epochs=epochs, steps=steps, batch_size=batch_size, clip=clip, patience=patience)
    for name, number in numbers.items():
        if number is not None and not number > 0:
            raise ValueError(f"{name} must be positive, got {number}")
    if patience and validation is None:
        raise ValueError("patience needs validation data")
