"""The record of a training run, and the rule that stops it early."""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Any

from torch import nn

from dlbook.scratch import early_stopping


@dataclass
class History:
    """What a run measured: two lists with an entry per step, and the others per epoch."""

    step_loss: list[float] = field(default_factory=list)
    learning_rate: list[float] = field(default_factory=list)
    #: The mean over the epoch's batches, taken while the weights changed, in training mode.
    train_loss: list[float] = field(default_factory=list)
    validation_loss: list[float] = field(default_factory=list)
    validation_error: list[float] = field(default_factory=list)
    #: The time since training began.
    seconds: list[float] = field(default_factory=list)
    #: What the function ``measure`` returned.
    measured: list[Any] = field(default_factory=list)
    #: The epoch, counted from 1, whose weights early stopping restored.
    best_epoch: int | None = None


class EarlyStopping:
    """Apply :class:`dlbook.scratch.early_stopping.EarlyStopping` to one model.

    If no epoch has a finite loss, the starting weights count as the best, at epoch 0.
    """

    def __init__(self, model: nn.Module, patience: int) -> None:
        self.model, self.rule = model, early_stopping.EarlyStopping(patience)
        self.rule.best_state = deepcopy(model.state_dict())

    def should_stop(self, epoch: int, loss: float) -> bool:
        """Note an epoch's loss, and say whether ``patience`` epochs brought no improvement."""
        # The rule counts its calls, but a caller may validate only every few epochs.
        self.rule.epoch = epoch - 1
        self.rule.waited = self.rule.epoch - self.rule.best_epoch
        return self.rule.update(self.model, loss)

    def restore(self) -> int:
        """Load the best weights and buffers, and return their epoch."""
        self.rule.restore(self.model)
        return self.rule.best_epoch
