"""Small calculations on Adam's steps, random search and memory."""

from collections.abc import Callable, Mapping

import numpy as np
import torch

from dlbook.chapters.choosing_optimizers import figures
from dlbook.experiments.descent import replay
from dlbook.notebook import device, figure, insert
from dlbook.scratch import rules


def late_updates() -> np.ndarray:
    """Adam's updates (2,) in step 5,000, under constant gradients of 0.01 and 100."""
    updates = replay(rules.adam, np.tile([0.01, 100.0], (5000, 1))).updates[-1]
    insert(late=-updates)
    return updates


def trials_needed(P: float, q: float) -> int:
    """The fewest random trials that hit a share ``q`` of the settings with the chance ``P``."""
    return int(np.ceil(np.log(1 - P) / np.log(1 - q)))


def search_by_hand() -> None:
    """The chances of five trials, the trials for 95%, and a uniform draw's share of small rates."""
    insert(miss=0.8**5, hit=1 - 0.8**5, low_share=(0.01 - 1e-4) / (10 - 1e-4))
    insert(sure=trials_needed(0.95, 0.2), top=trials_needed(0.95, 0.05))


def memory(optimizers: Mapping[str, Callable[..., torch.optim.Optimizer]]) -> dict[str, float]:
    """Measure the bytes per parameter of weight, gradient and each optimizer's state together."""
    state_bytes = {}
    for name, build in optimizers.items():
        w = torch.ones(1000, device=device())
        w.grad = torch.ones_like(w)
        optimizer = build([w])
        optimizer.step()
        per_weight = [s for s in optimizer.state[w].values() if torch.is_tensor(s) and s.ndim]
        state_bytes[name] = sum(state.nbytes for state in per_weight) / len(w)
    figure("memory", figures.memory(state_bytes))
    total = {name: 8 + size for name, size in state_bytes.items()}
    insert(total=total)
    return total
