"""PyTorch's answers to the labs of the page ``dropout``."""

import numpy as np
import torch

from dlbook.chapters.dropout import labs
from dlbook.notebook import check_lab, seed
from dlbook.pytorch.devices import seeded


def forward(a: np.ndarray, p: float, training: bool, rng: np.random.Generator) -> labs.Pair:
    """The operator behind ``nn.Dropout``, which also returns its mask."""
    a_tilde, r = torch.native_dropout(torch.tensor(a), p, training)
    return a_tilde.numpy(), r.numpy()


def backward(grad: np.ndarray, r: np.ndarray, p: float) -> np.ndarray:
    """Autograd through a forward pass with the given mask."""
    a = torch.ones(grad.shape, dtype=torch.float64, requires_grad=True)
    a_tilde = a.masked_fill(torch.tensor(~r), 0) / (1 - p)
    return torch.autograd.grad(a_tilde, a, torch.tensor(grad))[0].numpy()


def check_labs() -> None:
    """Provide both labs."""
    with seeded(seed(8), torch.device("cpu")):
        check_lab(labs.DROPOUT_FORWARD, forward)
    check_lab(labs.DROPOUT_BACKWARD, backward)
