"""What PyTorch makes of the arguments of the lab and of the drills."""

import numpy as np
import torch


def rmsprop_step(
    w: np.ndarray, g: np.ndarray, v: np.ndarray, lr: float, beta: float, eps: float
) -> tuple[np.ndarray, np.ndarray]:
    """One step of torch.optim.RMSprop, whose average so far is v."""
    weights, average = torch.tensor(w), torch.tensor(v)
    optimizer = torch.optim.RMSprop([weights], lr, alpha=beta, eps=eps)
    optimizer.state[weights] = dict(step=torch.tensor(0.0), square_avg=average)
    weights.grad = torch.tensor(g)
    optimizer.step()
    return weights.numpy(), average.numpy()
