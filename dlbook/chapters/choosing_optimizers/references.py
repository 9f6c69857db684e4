"""What PyTorch makes of the arguments of the lab."""

import numpy as np
import torch


def best_rate(rates: np.ndarray, losses: np.ndarray) -> float:
    """Sorting puts nan last, so the middle of an odd number of seeds is their median."""
    medians = torch.tensor(losses).sort().values[:, losses.shape[1] // 2]
    return rates[int(medians.argsort()[0])]
