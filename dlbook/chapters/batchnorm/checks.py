"""The checks of batch normalization, on one unit and a batch of six."""

from functools import cache

import numpy as np
import torch
from numpy.typing import ArrayLike

from dlbook.chapters.batchnorm import formulas
from dlbook.notebook import Case, check, device, precision
from dlbook.scratch import nn
from dlbook.scratch.functional.normalization import normalize_over
from dlbook.scratch.tensor import Tensor

MOMENTS = "<<PyTorch's var_mean || var_mean von PyTorch>>"
LAYER = "<<PyTorch's BatchNorm1d || BatchNorm1d von PyTorch>>"
SETTINGS = dict(B=6, eps=0.3, gamma=1.7, beta_BN=-0.6, alpha=0.8)


def tensor(values: ArrayLike) -> torch.Tensor:
    """Values on the device, in its widest float."""
    return torch.tensor(values, dtype=precision(), device=device())


@cache
def batch(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    """The inputs z (6, 1), and the gradients d (6, 1) that arrive at their outputs."""
    z, d = rng.normal(1.5, 2, size=(2, 6, 1))
    return z, d


def symbols(z: np.ndarray, **others: object) -> dict[str, object]:
    """The inputs of a formula: the settings, the batch, and what PyTorch derives from it."""
    variance, mean = torch.var_mean(tensor(z), correction=0)
    z_hat = torch.nn.functional.batch_norm(tensor(z), None, None, training=True, eps=0.3)
    return dict(SETTINGS, z=z, z_bar=mean, sigma_B=variance.sqrt(), z_hat=z_hat, **others)


def layers() -> tuple[nn.BatchNorm1d, torch.nn.BatchNorm1d]:
    """Our layer and PyTorch's, with :data:`SETTINGS` and the same running statistics."""
    ours = nn.BatchNorm1d(1, eps=0.3, momentum=0.2, dtype=float)
    theirs = torch.nn.BatchNorm1d(1, eps=0.3, momentum=0.2, device=device(), dtype=precision())
    state: dict[str, ArrayLike] = dict(
        weight=[1.7], bias=[-0.6], running_mean=[0.4], running_var=[2.25], num_batches_tracked=0
    )
    ours.load_state_dict({name: np.array(value) for name, value in state.items()})
    theirs.load_state_dict({name: tensor(value) for name, value in state.items()})
    return ours, theirs


def mean(rng: np.random.Generator) -> None:
    """Compare the batch's mean with PyTorch's."""
    z, _ = batch(rng)
    _, ours, _ = normalize_over(Tensor(z), (0,), eps=0.3)
    _, theirs = torch.var_mean(tensor(z), correction=0)
    case = Case(symbols(z), theirs, implementations={"NumPy": ours})
    check(formulas.MEAN, case, reference=MOMENTS)


def variance(rng: np.random.Generator) -> None:
    """Compare the batch's variance with PyTorch's, which here divides by B."""
    z, _ = batch(rng)
    _, _, ours = normalize_over(Tensor(z), (0,), eps=0.3)
    theirs, _ = torch.var_mean(tensor(z), correction=0)
    case = Case(symbols(z), theirs, implementations={"NumPy": ours})
    check(formulas.VARIANCE, case, reference=MOMENTS)


def normalize(rng: np.random.Generator) -> None:
    """Compare the normalized values with PyTorch's batch_norm without scale and shift."""
    z, _ = batch(rng)
    ours, _, _ = normalize_over(Tensor(z), (0,), eps=0.3)
    theirs = torch.nn.functional.batch_norm(tensor(z), None, None, training=True, eps=0.3)
    case = Case(symbols(z), theirs, over=dict(i=range(1, 7)), implementations={"NumPy": ours})
    check(formulas.NORMALIZE, case, reference=LAYER)


def affine(rng: np.random.Generator) -> None:
    """Compare the scaled and shifted values with the output of PyTorch's layer in training."""
    z, _ = batch(rng)
    ours, theirs = layers()
    case = Case(
        symbols(z), theirs(tensor(z)), over=dict(i=range(1, 7)), implementations={"NumPy": ours(z)}
    )
    check(formulas.AFFINE, case, reference=LAYER)


def backward(rng: np.random.Generator) -> None:
    """Compare the gradient at the inputs with what PyTorch's autograd finds."""
    z, d = batch(rng)
    ours, theirs = layers()
    our_z, their_z = Tensor(z, requires_grad=True), tensor(z).requires_grad_()
    ours(our_z).backward(d)
    theirs(their_z).backward(tensor(d))
    case = Case(
        symbols(z, d=d),
        their_z.grad,
        over=dict(i=range(1, 7)),
        implementations={"NumPy": our_z.grad},
    )
    check(
        formulas.BACKWARD,
        case,
        reference="<<PyTorch's gradient of BatchNorm1d || PyTorchs Gradient von BatchNorm1d>>",
    )


def running(rng: np.random.Generator) -> None:
    """Compare the running statistics with those that PyTorch's layer holds after a batch."""
    z, _ = batch(rng)
    ours, theirs = layers()
    ours(z)
    theirs(tensor(z))
    mean, variance = theirs.get_buffer("running_mean"), theirs.get_buffer("running_var")
    # The batch is step 2. Step 1 holds what the layers start with, and step 0 is for the mutants.
    means, deviations = [0, 0.4, mean.item()], [1, 1.5, variance.item() ** 0.5]
    case = Case(
        symbols(z, t=2, z_bar_run=means, sigma_run=deviations),
        (mean, variance),
        implementations={"NumPy": (ours.running_mean.data, ours.running_var.data)},
    )
    check(formulas.RUNNING, case, reference=LAYER)


def inference(rng: np.random.Generator) -> None:
    """Compare the output with that of PyTorch's layer in evaluation, after a batch of training."""
    z, _ = batch(rng)
    ours, theirs = layers()
    ours(z)
    theirs(tensor(z))
    ours.eval()
    theirs.eval()
    mean, variance = theirs.get_buffer("running_mean"), theirs.get_buffer("running_var")
    inputs = symbols(z, z_bar_run=mean, sigma_run=variance.sqrt())
    case = Case(inputs, theirs(tensor(z)), implementations={"NumPy": ours(z)})
    check(formulas.INFERENCE, case, reference=LAYER)
