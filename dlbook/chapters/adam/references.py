"""What PyTorch makes of the arguments of the lab."""

from typing import Any

import numpy as np
import torch


def adam_step(*arguments: Any) -> tuple[np.ndarray, ...]:
    """One step of torch.optim.Adam, which has made t - 1 steps before."""
    w, g, mu, v = map(torch.tensor, arguments[:4])
    t, lr, alpha, beta, eps = arguments[4:]
    optimizer = torch.optim.Adam([w], lr, (alpha, beta), eps)
    optimizer.state[w] = dict(step=torch.tensor(t - 1.0), exp_avg=mu, exp_avg_sq=v)
    w.grad = g
    optimizer.step()
    return w.numpy(), mu.numpy(), v.numpy()
