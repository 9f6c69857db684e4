"""What PyTorch computes for the labs and the drills."""

import numpy as np
import torch


def rnn_forward(
    x: np.ndarray, h: np.ndarray, U: np.ndarray, W: np.ndarray, b: np.ndarray
) -> torch.Tensor:
    """The states of ``nn.RNN``, with its second bias at zero."""
    layer = torch.nn.RNN(x.shape[1], len(h), dtype=torch.float64)
    weights = zip(layer.state_dict(), map(torch.tensor, [W, U, b, 0 * b]), strict=True)
    layer.load_state_dict(dict(weights))
    return layer(torch.tensor(x), torch.tensor(h[None]))[0]


def attention(q: np.ndarray, k: np.ndarray, v: np.ndarray) -> torch.Tensor:
    """The output of ``scaled_dot_product_attention``."""
    Q, K, V = (torch.tensor(matrix[None], dtype=torch.float64) for matrix in (q, k, v))
    return torch.nn.functional.scaled_dot_product_attention(Q, K, V)[0]
