"""What PyTorch answers to the lab and the drills."""

from collections.abc import Sequence

import torch
from torch.nn.functional import binary_cross_entropy


def plateau(losses: Sequence[float], patience: int) -> tuple[int, int]:
    """The best epoch, and the one in which PyTorch's scheduler gives up on the learning rate."""
    sgd, best = torch.optim.SGD([torch.zeros(1)], lr=1), 0
    # PyTorch's patience counts the bad epochs that it lets pass, ours the one that ends the run.
    scheduler = torch.optim.lr_scheduler.ReduceLROnPlateau(sgd, patience=patience - 1, threshold=0)
    for epoch, loss in enumerate(losses, 1):
        scheduler.step(loss)
        if sgd.param_groups[0]["lr"] < 1:
            return best, epoch
        if scheduler.num_bad_epochs == 0:
            best = epoch
    return best, len(losses)


def confident_losses(hits: int) -> torch.Tensor:
    """The cross-entropy at the confidences 0, 0.01, ..., 1, if ``hits`` of 20 answers are right."""
    q, right = torch.meshgrid(
        torch.arange(101).double() / 100, (torch.arange(20) < hits).double(), indexing="ij"
    )
    return binary_cross_entropy(q, right, reduction="none").mean(dim=1)
