"""The activation functions and a derivative against PyTorch's."""

from functools import partial

import numpy as np
import torch
from scipy.special import ndtr

from dlbook.chapters.activations import formulas
from dlbook.experiments.signals import slope
from dlbook.notebook import Case, check, device, precision
from dlbook.scratch import functional as F


def points() -> tuple[np.ndarray, torch.Tensor]:
    """Points on both sides of zero and at zero, for NumPy and on the book's device."""
    z = np.array([-3, -0.6, 0, 0.4, 2.5])
    return z, torch.tensor(z, device=device(), dtype=precision())


def tanh_as_sigmoid() -> None:
    """Compare the stretched sigmoid and our tanh with PyTorch's tanh."""
    z, z_torch = points()
    inputs = dict(z=z, sigma=lambda z: F.sigmoid(z).data)
    check(
        formulas.TANH_AS_SIGMOID,
        Case(inputs, z_torch.tanh(), implementations={"NumPy": F.tanh(z)}),
        reference="<<PyTorch's tanh || tanh von PyTorch>>",
    )


def relu() -> None:
    """Compare the formula and our ReLU with PyTorch's."""
    z, z_torch = points()
    check(
        formulas.RELU,
        Case(dict(z=z), z_torch.relu(), implementations={"NumPy": F.relu(z)}),
        reference="<<PyTorch's ReLU || ReLU von PyTorch>>",
    )


def leaky_relu() -> None:
    """Compare the formula and our leaky ReLU with PyTorch's, for two leaks."""
    cases = []
    for kappa in (0.01, 0.3):
        for z, z_torch in zip(*points(), strict=True):
            expected = torch.nn.functional.leaky_relu(z_torch, kappa)
            ours = F.leaky_relu([z], kappa)
            cases.append(Case(dict(z=z, kappa=kappa), expected, implementations={"NumPy": ours}))
    reference = "<<PyTorch's leaky_relu || leaky_relu von PyTorch>>"
    check(formulas.LEAKY_RELU, cases, reference=reference)


def leaky_relu_derivative() -> None:
    """Compare the formula and our backward pass with PyTorch's, for two leaks."""
    cases = []
    for kappa in (0.01, 0.3):
        for z, z_torch in zip(*points(), strict=True):
            expected = torch.func.grad(torch.nn.functional.leaky_relu)(z_torch, kappa)
            ours = slope(partial(F.leaky_relu, negative_slope=kappa), [z])
            cases.append(Case(dict(z=z, kappa=kappa), expected, implementations={"NumPy": ours}))
    reference = "<<PyTorch's autograd || Autograd von PyTorch>>"
    check(formulas.LEAKY_RELU_DERIVATIVE, cases, reference=reference)


def gelu() -> None:
    """Compare the formula, with SciPy's normal distribution, and our GELU with PyTorch's."""
    z, z_torch = points()
    expected = torch.nn.functional.gelu(z_torch)
    check(
        formulas.GELU,
        Case(dict(z=z, Phi=ndtr), expected, implementations={"NumPy": F.gelu(z)}),
        reference="<<PyTorch's GELU || GELU von PyTorch>>",
    )
