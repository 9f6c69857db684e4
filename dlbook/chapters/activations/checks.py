"""The activation functions and their derivatives against PyTorch's."""

from collections.abc import Callable
from functools import partial

import numpy as np
import torch
from scipy.special import ndtr
from torch.nn import functional

from dlbook.chapters.activations import formulas
from dlbook.experiments.signals import slope
from dlbook.notebook import Case, Estimate, check, generator, tensor
from dlbook.scratch import functional as F

POINTS = np.array([-3, -0.6, 0, 0.4, 2.5])
AUTOGRAD = "<<PyTorch's autograd || Autograd von PyTorch>>"
Function = Callable[[torch.Tensor], torch.Tensor]


def values(function: Function) -> Callable[[np.ndarray], np.ndarray]:
    """A function of PyTorch, for NumPy's arrays."""
    return lambda z: function(tensor(z)).numpy(force=True)


def slopes(function: Function) -> Callable[[np.ndarray], torch.Tensor]:
    """The derivative of a function of PyTorch, by autograd."""

    def derivative(z: np.ndarray) -> torch.Tensor:
        leaf = tensor(z, requires_grad=True)
        return torch.autograd.grad(function(leaf).sum(), leaf)[0]

    return derivative


def tanh() -> None:
    """Compare each form of tanh, and ours, with PyTorch's."""
    inputs = dict(z=tensor(POINTS), tanh=values(torch.tanh), sigma=values(torch.sigmoid))
    case = Case(inputs, implementations={"NumPy": F.tanh(POINTS)})
    for formula in (formulas.TANH, formulas.TANH_AS_SIGMOID):
        check(formula, case, reference="<<PyTorch's tanh || tanh von PyTorch>>")


def slopes_at_zero() -> None:
    """Compare the slopes of tanh and the sigmoid with autograd's."""
    case = Case(dict(tanh_prime=slopes(torch.tanh), sigma_prime=slopes(torch.sigmoid)))
    check(formulas.TANH_SLOPE, case, reference=AUTOGRAD)
    check(formulas.SIGMOID_SLOPE, case, reference=AUTOGRAD)


def relu() -> None:
    """Compare the formula and our ReLU with PyTorch's."""
    inputs = dict(z=tensor(POINTS), ReLU=values(torch.relu))
    case = Case(inputs, implementations={"NumPy": F.relu(POINTS)})
    check(formulas.RELU, case, reference="<<PyTorch's ReLU || ReLU von PyTorch>>")


def relu_derivative() -> None:
    """Compare the slope of each branch, and our backward pass, with autograd."""
    far_left, left, kink, right, far_right = (
        Case(
            dict(z=z, ReLU_prime=slopes(torch.relu)), implementations={"NumPy": slope(F.relu, [z])}
        )
        for z in POINTS
    )
    check(formulas.ACTIVE_SLOPE, [right, far_right], outside=[left, kink], reference=AUTOGRAD)
    convention = "<<The kink has no derivative, and PyTorch takes 0. || "
    convention += "Im Knick gibt es keine Ableitung, und PyTorch nimmt 0.>>"
    check(
        formulas.INACTIVE_SLOPE,
        [far_left, left],
        outside=right,
        exempt={"given z < 0 -> z <= 0": convention},
        reference=AUTOGRAD,
    )


def leaky_relu() -> None:
    """Compare the formulas and our leaky ReLU with PyTorch's, for two leaks."""
    cases = []
    for kappa in (0.01, 0.3):
        phi = values(torch.nn.LeakyReLU(kappa))
        for z in POINTS:
            inputs = dict(phi=phi, z=tensor(z), kappa=kappa)
            cases.append(Case(inputs, implementations={"NumPy": F.leaky_relu([z], kappa)}))
    reference = "<<PyTorch's leaky ReLU || Leaky ReLU von PyTorch>>"
    exempt = {
        "z > 0 -> z >= 0": "<<Both branches are 0 at the kink. || Im Knick sind beide Äste 0.>>"
    }
    check(formulas.LEAKY_RELU, cases, exempt=exempt, reference=reference)
    check(formulas.LEAKY_FROM_RELUS, cases, reference=reference)


def leaky_relu_derivative() -> None:
    """Compare the formula and our backward pass with PyTorch's, for two leaks and at the kink."""
    cases = []
    for kappa in (0.01, 0.3):
        phi_prime = slopes(torch.nn.LeakyReLU(kappa))
        for z in POINTS:
            inputs = dict(phi_prime=phi_prime, z=tensor(z), kappa=kappa)
            ours = slope(partial(F.leaky_relu, negative_slope=kappa), [z])
            cases.append(Case(inputs, implementations={"NumPy": ours}))
    check(formulas.LEAKY_RELU_DERIVATIVE, cases, reference=AUTOGRAD)


def two_relus() -> None:
    """Add and subtract two of PyTorch's ReLUs, on both sides of zero."""
    case = Case(dict(z=tensor(POINTS), ReLU=values(torch.relu)))
    for formula in (formulas.IDENTITY_FROM_RELUS, formulas.ABSOLUTE_FROM_RELUS):
        check(formula, case, kind="identity", reference="<<PyTorch's ReLU || ReLU von PyTorch>>")


def gelu() -> None:
    """Compare the formulas, with SciPy's normal distribution, and our GELU with PyTorch's."""
    inputs = dict(z=tensor(POINTS), Phi=ndtr)
    inputs.update(GELU=values(functional.gelu), GELU_prime=slopes(functional.gelu))
    value = Case(inputs, implementations={"NumPy": F.gelu(POINTS)})
    derivative = Case(inputs, implementations={"NumPy": slope(F.gelu, POINTS)})
    check(formulas.GELU, value, reference="<<PyTorch's GELU || GELU von PyTorch>>")
    check(formulas.GELU_DERIVATIVE, derivative, reference=AUTOGRAD)


def zero_share() -> None:
    """Count how often a unit outputs zero if its weighted sum is standard normal."""
    sums = tensor(generator(0).normal(size=20_000))
    cases = [Case(dict(p_0=Estimate((sums + b).relu() == 0), b=b, Phi=ndtr)) for b in (-1, 0.4)]
    reference = "<<the zeros of a simulated unit || die Nullen eines simulierten Neurons>>"
    check(formulas.ZERO_SHARE, cases, kind="expectation", reference=reference)


def after_step() -> None:
    """Let PyTorch's SGD take the unit's first step, at two learning rates."""
    x, first, second = tensor([1, 2]), [], []
    for eta in (0.15, 0.7):
        w, b = tensor(2, requires_grad=True), tensor(0, requires_grad=True)
        functional.mse_loss((w * x + b).relu(), x).backward()
        torch.optim.SGD([w, b], lr=eta).step()
        z = w * x + b
        first.append(Case(dict(z=z[0], x=x[0], eta=eta)))
        second.append(Case(dict(z=z[1], x=x[1], eta=eta)))
    reference = "<<a step of PyTorch's SGD || ein Schritt mit SGD von PyTorch>>"
    check(formulas.AFTER_STEP, first + second, reference=reference)
    check(formulas.FIRST_AFTER_STEP, first, outside=second, reference=reference)
    check(formulas.SECOND_AFTER_STEP, second, outside=first, reference=reference)
