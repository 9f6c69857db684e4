"""What a run of the book can be told from outside: language, device and a shift of all seeds."""

import os
import sys
from typing import TYPE_CHECKING, Any

import numpy as np

from dlbook.pairs import LANGUAGES, PAIR

if TYPE_CHECKING:
    import torch

SEEDS_PER_SHIFT = 100_003  # so that a shift shares no seed with another


def languages() -> tuple[str, ...]:
    """The languages in which figures are drawn: both, unless a notebook has chosen one."""
    chosen = os.environ.get("DLBOOK_LANGUAGE")
    return (chosen,) if chosen else LANGUAGES


def in_notebook() -> bool:
    """Whether a reader runs the cells, who may change them and wants to see what happens."""
    return len(languages()) == 1


def set_language(language: str) -> None:
    """Show figures and tables in ``"en"`` or ``"de"``."""
    if language not in LANGUAGES:
        raise ValueError(f"language must be one of {LANGUAGES}, not {language!r}")
    os.environ["DLBOOK_LANGUAGE"] = language


def bilingual(text: str) -> str:
    """Return ``text`` if it is given in both languages; an exported notebook has only one."""
    if not in_notebook() and not PAIR.search(text):
        raise ValueError(f"write this text as <<English || Deutsch>>: {text!r}")
    return text


def seed(number: int = 0) -> int:
    """The book's seed of this number, moved by ``DLBOOK_SEED_SHIFT``."""
    return number + SEEDS_PER_SHIFT * int(os.environ.get("DLBOOK_SEED_SHIFT", "0"))


def generator(number: int = 0) -> np.random.Generator:
    """A NumPy generator that starts from :func:`seed`."""
    return np.random.default_rng(seed(number))


def device() -> "torch.device":
    """The device named by ``DLBOOK_DEVICE``, or the CPU. CUDA gets no TF32 and a fixed order."""
    import torch

    from dlbook.pytorch.devices import require_device

    torch.backends.cudnn.allow_tf32 = torch.backends.cuda.matmul.allow_tf32 = False
    torch.backends.cudnn.deterministic = True
    return require_device(os.environ.get("DLBOOK_DEVICE", "cpu"))


def precision() -> "torch.dtype":
    """The widest float of :func:`device`: float64, but float32 on Apple's GPUs."""
    import torch

    return torch.float32 if device().type == "mps" else torch.float64


def tensor(values: Any, requires_grad: bool = False) -> "torch.Tensor":
    """A PyTorch tensor on :func:`device`, in :func:`precision`."""
    import torch

    return torch.tensor(values, dtype=precision(), device=device(), requires_grad=requires_grad)


def seed_globally() -> None:
    """Make even a cell that passes no generator repeatable, and subject to the shift."""
    np.random.seed(seed())  # noqa: NPY002
    if "torch" in sys.modules:
        sys.modules["torch"].manual_seed(seed())


def slow_imports(code: str) -> list[str]:
    """The libraries that are worth importing once for all the chapters with this code."""
    wanted = {
        "figure(": ["matplotlib.figure", "matplotlib.backends.backend_svg"],
        "check(": ["scipy.integrate"],
        "torch": ["torch", "torch._dynamo"],  # every optimizer imports the latter
    }
    used = [word for word in wanted if word in code or "dlbook.chapters" in code]
    return ["numpy", *(name for word in used for name in wanted[word])]
