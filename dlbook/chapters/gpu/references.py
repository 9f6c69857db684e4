"""What PyTorch computes for the lab and the drills."""

import numpy as np
import torch


def whole_gradient(gradient: object, x: np.ndarray, y: np.ndarray, size: int) -> torch.Tensor:
    """Autograd on the undivided batch, for the lab's linear model."""
    w = torch.ones(x.shape[1], dtype=torch.float64, requires_grad=True)
    loss = torch.nn.functional.mse_loss(torch.tensor(x) @ w, torch.tensor(y))
    return torch.autograd.grad(loss, w)[0]


def bytes_per_parameter(kind: type[torch.optim.Adam | torch.optim.SGD]) -> float:
    """Take a step, and weigh the weights, their gradient and the state that has their shape."""
    w = torch.ones(5, requires_grad=True)
    optimizer = kind([w])
    w.sum().backward()
    optimizer.step()
    kept = [w, w.grad, *optimizer.state[w].values()]
    return sum(t.nbytes for t in kept if t is not None and t.shape == w.shape) / len(w)


def gaps_moved(weight: float, update: float, dtype: torch.dtype) -> float:
    """By how many neighboring numbers a subtraction lowers a weight."""
    w = torch.tensor(weight, dtype=dtype)
    return (weight - (w - update).item()) / (weight - torch.nextafter(w, 0 * w).item())
