"""Choose a device, put arrays on it, and seed its random numbers."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor, nn


def present_devices() -> list[str]:
    """Name the kinds of device that this machine has, the CPU first."""
    return [kind for kind in ("cpu", "cuda", "mps") if torch.get_device_module(kind).is_available()]


def require_device(name: str | torch.device) -> torch.device:
    """Return the device of that name. One that is absent is an error, never replaced.

    >>> require_device("cpu")
    device(type='cpu')
    """
    kind, colon, index = str(name).partition(":")
    count = torch.get_device_module(kind).device_count() if kind in present_devices() else 0
    if (index if colon else "0") not in map(str, range(count)):
        present = ", ".join(present_devices())
        raise ValueError(f"device {str(name)!r} is not available; this machine has: {present}")
    return torch.device(name)


def as_input(model: nn.Module, values: np.ndarray | Tensor) -> Tensor:
    """Put values on the model's device: real numbers in its precision, integers as int64."""
    weight = next(model.parameters())
    # PyTorch takes neither reversed nor read-only arrays, so NumPy copies those.
    tensor = (
        values
        if isinstance(values, Tensor)
        else torch.from_numpy(np.require(values, None, ["C", "W"]))
    )
    return tensor.to(weight.device, weight.dtype if tensor.is_floating_point() else torch.int64)


@contextmanager
def seeded(seed: int, device: str | torch.device = "cpu") -> Iterator[None]:
    """Seed PyTorch on the CPU and on ``device`` for one block, and restore its state afterwards.

    Initializers and dropout take no generator, so this is how they get an explicit seed. Within
    the block, cuDNN uses only algorithms that add in a fixed order, so the seed repeats a run.

    >>> with seeded(0):
    ...     first = nn.Linear(2, 2)
    >>> with seeded(0):
    ...     torch.equal(first.weight, nn.Linear(2, 2).weight)
    True
    """
    device = torch.device(device)
    on_cpu = device.type == "cpu"
    with torch.random.fork_rng([] if on_cpu else [device], device_type=device.type):
        (torch.default_generator.manual_seed if on_cpu else torch.manual_seed)(int(seed))
        before, torch.backends.cudnn.deterministic = torch.backends.cudnn.deterministic, True
        try:
            yield
        finally:
            torch.backends.cudnn.deterministic = before
